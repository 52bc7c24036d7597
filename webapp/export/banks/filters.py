"""Moodle's filters turn “(y)” into a picture, and “$$…$$” into mathematics, as Canvas does too.

They look for plain runs of text, so a tag around one sign of such a run keeps it as it is.
"""

import re

# These signs cover TeX's delimiters and all the emoticons that Moodle comes with.
_TRIGGER = re.compile(
    r"""[$\\]
    | -(?<=[:;^|}8BPVx]-)          # a nose
    | [()o](?<=:.)                 # a mouth, or a clown's nose
    | \((?=(?:[hny ]|grr|heart|martin)\))""",
    re.VERBOSE,
)


def would_change(text: str) -> bool:
    return bool(_TRIGGER.search(text))


def shielded(html: str) -> str:
    return _TRIGGER.sub(r"<span>\g<0></span>", html)
