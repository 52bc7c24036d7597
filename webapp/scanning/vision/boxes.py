"""Each box of a straightened page gets its reading."""

from webapp.scanning.readings import Look, Reading
from webapp.scanning.survey import PrintedBox, Survey
from webapp.scanning.vision.aligning import Grey
from webapp.scanning.vision.ink import Blot, ink_in, share_inked
from webapp.scanning.vision.numbers import read_number
from webapp.scanning.vision.recogniser import Recogniser
from webapp.scanning.vision.words import read_words

_UNDEFINED = "undefined"
_TICKED, _FILLED_IN = 0.12, 0.9  # shares of a tick box; one that is filled in may be taken back


def read_page(
    page: Grey, number: int, survey: Survey, recogniser: Recogniser
) -> dict[str, Reading]:
    return {
        box.label: _read(page, box, survey.words[box.question], recogniser)
        for box in survey.on(number)
    }


def _read(page: Grey, box: PrintedBox, words: frozenset[str], recogniser: Recogniser) -> Reading:
    if box.places[1:]:
        return Reading(Look.UNCLEAR)
    if box.kind == "ticks":
        return _ticked({letter: share_inked(page, rect) for letter, rect in box.ticks.items()})
    if not (ink := ink_in(page, box.places[0].rect)):
        return Reading(Look.ASTRAY)
    if not ink.blots:
        return Reading(Look.EMPTY)
    if box.kind == "free text":
        return Reading(Look.UNCLEAR)
    if ink.is_dash:
        reading = Reading(Look.CLEAR, "-")
    elif ink.is_flat:
        reading = Reading(Look.UNCLEAR)
    elif box.kind == "words":
        reading = read_words(ink, recogniser, words)
    elif (reading := read_number(ink, recogniser)).look is not Look.CLEAR and _is_long(ink.extent):
        as_word = read_words(ink, recogniser, frozenset([_UNDEFINED]))
        reading = as_word if as_word.text == _UNDEFINED else reading
    return reading._replace(look=Look.OVER_THE_EDGE) if ink.is_over_the_edge else reading


def _is_long(extent: Blot) -> bool:
    return extent.width > 3 * extent.height


def _ticked(shares: dict[str, float]) -> Reading:
    text = ", ".join(letter for letter, share in shares.items() if _TICKED <= share < _FILLED_IN)
    if any(share >= _FILLED_IN for share in shares.values()):
        return Reading(Look.CORRECTED, text)
    if any(0 < share < _TICKED for share in shares.values()):
        return Reading(Look.UNCLEAR, text)
    return Reading(Look.CLEAR if text else Look.EMPTY, text)
