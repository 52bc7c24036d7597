"""Terms, classes, rankings and paths are read, and matched against the words of their question."""

import re
import string
from collections import defaultdict
from difflib import get_close_matches
from functools import lru_cache

from webapp.scanning.readings import Look, Reading
from webapp.scanning.vision.ink import Ink
from webapp.scanning.vision.recogniser import Recogniser

_SIGNS = string.ascii_letters + string.digits + " ,.:;=<>≤≥+-/()[]{}#$*_'|"
_ALPHABET = {sign: sign for sign in _SIGNS} | dict(
    zip("，、；：＞＜＝（）−–—", ",,;:><=()---", strict=True)
)
_SHAPES = str.maketrans("oli|/zhysbg", "01111244569")  # what a hand cannot tell apart
_WORD = re.compile(r"[\w|/]*\w[\w|/]*")
_SURE = 0.5


def read_words(ink: Ink, recogniser: Recogniser, known: frozenset[str]) -> Reading:
    texts, is_sure = [], True
    for line in ink.lines():
        found: dict[str, float] = defaultdict(float)
        for text, probability in recogniser.texts(line.framed(), _alphabet(known)).items():
            found[_WORD.sub(lambda word: _matched(word[0], known), _closed_up(text, known))] += (
                probability
            )
        best = max(found, key=found.__getitem__)
        texts.append(best)
        is_sure &= sum(p for text, p in found.items() if _bare(text) == _bare(best)) >= _SURE
    text = " ".join(texts).strip()
    if ink.has_strike:
        return Reading(Look.CORRECTED, text)
    return Reading(Look.CLEAR if is_sure and text else Look.UNCLEAR, text)


def _closed_up(text: str, known: frozenset[str]) -> str:
    """A wide gap within a known word is no space."""
    words: list[str] = []
    for word in text.split():
        is_rest = words and _shape((words[-1] + word).strip(",;")) in _by_shape(known)
        if is_rest and not {words[-1], word} <= known:
            words[-1] += word
        else:
            words.append(word)
    return " ".join(words)


def _bare(text: str) -> str:
    return text.lower().replace(" ", "")


@lru_cache(maxsize=64)
def _alphabet(known: frozenset[str]) -> dict[str, str]:
    return _ALPHABET | {letter: letter for word in known for letter in word}


@lru_cache(maxsize=4_096)
def _matched(word: str, known: frozenset[str]) -> str:
    """The beginning of a known word stays as it is, since it may be a stem."""
    if word in known or word.isdigit():
        return word
    by_shape = _by_shape(known)
    if len(alike := by_shape.get(shape := _shape(word), [])) == 1:
        return alike[0]
    if "/" not in word and shape.isdigit() and any(map(str.isdigit, word)):
        return shape
    if alike or len(word) < 4 or any(each.lower().startswith(word.lower()) for each in known):
        return word
    close = get_close_matches(shape, by_shape, 1, 0.8)
    return by_shape[close[0]][0] if close else word


@lru_cache(maxsize=64)
def _by_shape(known: frozenset[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for word in {each.lower(): each for each in sorted(known)}.values():
        found[_shape(word)].append(word)
    return {**found}


def _shape(word: str) -> str:
    return word.lower().translate(_SHAPES)
