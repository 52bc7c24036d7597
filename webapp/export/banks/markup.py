"""HTML that needs no style sheet, and in which a user's text can never become a gap."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby

from webapp.exercises.exercise import Problem
from webapp.export.banks.gaps import Pick, Row
from webapp.export.rendering import statement

_TABLE = '<table border="1" cellpadding="4" style="border-collapse: collapse; margin: 1em 0">'
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_OURS_ALONE = re.compile(r' (?!scope=|colspan=)[\w-]+="[^"]*"')


def xml(source: str) -> str:
    """Text for an element or an attribute."""
    return escape(_NOT_IN_XML.sub(" ", source), quote=False).replace('"', "&quot;")


def cdata(html: str) -> str:
    """In our HTML a `>` only ends a tag, so it cannot end the section."""
    return f"<![CDATA[{html}]]>"


@lru_cache(maxsize=4096)
def text(source: str) -> str:
    return _inert(escape(source, quote=False))


def paragraph(*sentences: str) -> str:
    said = " ".join(filter(None, sentences))
    return f"<p>{text(said)}</p>" if said else ""


def heading(title: str) -> str:
    return f"<h4>{text(title)}</h4>"


def listing(lines: Iterable[str]) -> str:
    return f"<ul>{''.join(f'<li>{text(line)}</li>' for line in lines)}</ul>"


def problem_html(problem: Problem) -> str:
    html = re.sub(r'<span class="tag">([^<]*)</span>', r"<em>\1</em>", str(statement(problem)))
    html = _OURS_ALONE.sub("", re.sub(r">\s*\n\s*<(?=/?(?:t[a-z]+|caption|div|p)\b)", "><", html))
    return _inert(html.replace("<table>", _TABLE)) + paragraph(*problem.rules)


def tables(rows: Sequence[Row], gaps: Iterator[str]) -> str:
    """`gaps` has what stands for each gap, in their order."""
    html = []
    for columns, members in groupby(rows, lambda row: row.columns):
        html.append(_TABLE)
        if columns:
            names = "".join(f'<th scope="col">{text(column)}</th>' for column in columns)
            html.append(f"<tr><td></td>{names}</tr>")
        for row in members:
            entries = [text(x) if isinstance(x, str) else next(gaps) for x in row.entries]
            html.append(f'<tr><th scope="row">{text(row.heading)}</th>')
            html.append(f"<td>{'</td><td>'.join(entries)}</td></tr>")
            if type(first := row.entries[0]) is Pick and first.legend:
                html.append(
                    f'<tr><td colspan="{len(entries) + 1}">{listing(first.legend)}</td></tr>'
                )
        html.append("</table>")
    return "".join(html)


def _inert(html: str) -> str:
    """A gap begins with a bracket. An entity alone would not do: sanitisers decode it."""
    html = _NOT_IN_XML.sub(" ", html)
    return html.replace("{", "<span>&#123;</span>").replace("[", "<span>&#91;</span>")
