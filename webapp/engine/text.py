"""From text to terms: Manning, Raghavan and Schütze, section 2.2."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from importlib import import_module
from itertools import groupby
from pkgutil import iter_modules
from typing import Any, Literal

import snowballstemmer

_ASCII_WORD = re.compile("[A-Za-z0-9]+")
_FIRST = ("english", "porter", "none")
# snowballstemmer's own functions hand over to PyStemmer where that is installed, and its stems
# differ from version to version. A key must not depend on that, so we use the modules themselves.
_LANGUAGES = {
    module.name.removesuffix("_stemmer")
    for module in iter_modules(snowballstemmer.__path__)
    if module.name.endswith("_stemmer")
}
STEMMERS = (*_FIRST, *sorted(_LANGUAGES - set(_FIRST)))

Folding = Literal["full", "simple"]


def pieces(text: str) -> list[tuple[str, bool]]:
    """The whole text as (run, is it a word). A word is a run of letters, digits and marks."""
    runs = groupby(
        unicodedata.normalize("NFC", text), lambda c: unicodedata.category(c)[0] in "LNM"
    )
    return [("".join(run), is_word) for is_word, run in runs]


def words(text: str) -> list[str]:
    """The words as they are written, capitals included."""
    if text.isascii():  # the same words, in a tenth of the time
        return _ASCII_WORD.findall(text)
    return [run for run, is_word in pieces(text) if is_word]


def lower_case(text: str, stemmer: str) -> str:
    """In Turkish, I is the capital of the dotless ı."""
    if stemmer == "turkish":
        text = unicodedata.normalize("NFC", text).replace("I", "ı")
    return text.lower()


@lru_cache(maxsize=20_000)
def folded(word: str, stemmer: str, folding: Folding = "full") -> str:
    """All ways to write a word give one form. Simple folding only puts it in lower case.

    Full folding also reads a ligature such as ﬁ as its letters, and İ as the capital of i."""
    if folding == "simple":
        return word.lower()
    if word.isascii():
        return lower_case(word, stemmer)
    letters = unicodedata.normalize("NFKC", word)
    if words(letters) != [letters]:  # ½ would fall apart, into a term that nobody can type
        letters = word
    return lower_case(letters, stemmer).replace("i\N{COMBINING DOT ABOVE}", "i")


def folding_matters(text: str, stemmer: str) -> bool:
    """Says whether full and simple folding differ on any word of the text."""
    if text.isascii() and stemmer != "turkish":
        return False
    return any(folded(word, stemmer) != word.lower() for word in set(words(text)))


@lru_cache(maxsize=20_000)
def stem(word: str, stemmer: str, folding: Folding = "full") -> str:
    word = folded(word, stemmer, folding)
    # A new instance each time, because one is not thread-safe.
    return word if stemmer == "none" else str(_algorithm(stemmer)().stemWord(word))


@cache
def _algorithm(stemmer: str) -> Any:
    if (language := stemmer.lower()) not in _LANGUAGES:
        raise KeyError(f"There is no stemmer “{stemmer}”.")
    module = import_module(f"snowballstemmer.{language}_stemmer")
    return getattr(module, f"{language.title().replace('_', '')}Stemmer")


def terms(
    text: str, stemmer: str, stop_words: Collection[str] = (), folding: Folding = "full"
) -> list[str]:
    stopped = {folded(word, stemmer, folding) for word in stop_words}
    kept = (word for word in words(text) if folded(word, stemmer, folding) not in stopped)
    return [term for word in kept if (term := stem(word, stemmer, folding))]


def length_feature(size: float, pivot: int) -> str:
    """A number of words as the recap sheet's table has it: <7, =7 or >7."""
    return f"{'<' if size < pivot else '=' if size == pivot else '>'}{pivot}"


def repeated(tokens: Iterable[str]) -> list[str]:
    return [token for token, count in Counter(tokens).items() if count > 1]
