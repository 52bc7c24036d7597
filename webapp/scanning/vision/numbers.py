"""A handwritten number is read within the grammar of numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from webapp.scanning.readings import Look, Reading
from webapp.scanning.vision.ink import Blot, Ink
from webapp.scanning.vision.recogniser import Recogniser

_LOOK_ALIKE = {
    "0": "0OoDQ〇○°Ооο",
    "1": "1lI|i!\\丨",
    "2": "2Zz",
    "3": "3Зз",
    "4": "4Чч",
    "5": "5Ss",
    "6": "6bб",
    "7": "7>T",
    "8": "8B&",
    "9": "9gq",
    ".": ".,·•，。、．_:",
    "-": "-−–—一",
    "/": "/",
    "e": "eE",
    "%": "%",
    "": " ",
}
_ALPHABET = {sign: meant for meant, signs in _LOOK_ALIKE.items() for sign in signs}
_WHOLE = r"(?:0|[1-9]\d*)"
_NUMBER = re.compile(
    rf"-?(?:(?:{_WHOLE}|{_WHOLE}?\.\d+)(?:e-?\d+|%)?|{_WHOLE}/[1-9]\d*|[1-9]\d?\d?(?:\.\d{{3}})+)"
)
_SURE = 0.55  # of the probability of all numbers
_LIKELY = 0.05  # of that of all texts, since a lone 0 is like a hundred other signs


def read_number(ink: Ink, recogniser: Recogniser) -> Reading:
    if halves := _above_and_below_a_bar(ink):
        top, bottom = (_read_line(each, recogniser) for each in halves)
        look = top.look if bottom.look is Look.CLEAR else bottom.look
        return Reading(look, f"{top.text}/{bottom.text}")
    reading = _read_line(ink, recogniser)
    is_struck = ink.has_strike or any(map(_is_joined, _tall(ink)))
    return reading._replace(look=Look.CORRECTED) if is_struck or ink.lines()[1:] else reading


def _read_line(ink: Ink, recogniser: Recogniser) -> Reading:
    signs = _columns(_tall(ink))
    point = _signs_before_the_point(ink, signs)
    numbers: dict[str, float] = defaultdict(float)
    texts = recogniser.texts(ink.framed(), _ALPHABET)
    for text, probability in texts.items():
        spellings = _mended(_with_slash(text, signs), len(signs), point)
        if number := next(filter(_NUMBER.fullmatch, spellings), None):
            numbers[number] += probability
    if not numbers:
        return Reading(Look.UNCLEAR, max(texts, key=texts.__getitem__))
    best = max(numbers, key=numbers.__getitem__)
    # A sign that the recogniser has passed over may be the student's correction.
    is_whole = len(best.replace(".", "").replace("%", "%%%")) >= len(signs)
    is_sure = numbers[best] >= max(_LIKELY, _SURE * sum(numbers.values()))
    return Reading(Look.CLEAR if is_sure and is_whole else Look.UNCLEAR, best)


def _mended(text: str, signs: int, point: int | None) -> Iterator[str]:
    """The recogniser's usual faults are a lost point, and a slash for a slanting 1."""
    bare = text.replace(".", "")
    digits = bare.removeprefix("-")
    if point is not None and len(digits) == signs:
        text = f"{bare.removesuffix(digits)}{digits[:point]}.{digits[point:]}"
    text = text.rstrip(".")
    yield text
    yield (text := text.replace("/", "1"))
    if point == 1:
        yield re.sub(r"^(-?0)(?=\d+$)", r"\1.", text)


def _with_slash(text: str, signs: list[Blot]) -> str:
    """A 1 that is well taller than all the digits around it is a fraction's slash."""
    if not (text.isdigit() and len(text) == len(signs) > 2):
        return text
    *_, second, tallest = sorted(range(len(signs)), key=lambda index: signs[index].height)
    is_slash = text[tallest] == "1" and signs[tallest].height > 1.2 * signs[second].height
    return (
        f"{text[:tallest]}/{text[tallest + 1 :]}"
        if is_slash and 0 < tallest < len(text) - 1
        else text
    )


def _tall(ink: Ink) -> list[Blot]:
    tallest = max(blot.height for blot in ink.blots)
    return [blot for blot in ink.blots if blot.height > 0.5 * tallest]


def _columns(blots: list[Blot]) -> list[Blot]:
    """Return a blot for each sign. One whose middle is over another belongs to that."""
    found: list[Blot] = []
    for blot in blots:
        if not found or blot.x + blot.width / 2 > found[-1].right:
            found.append(blot)
    return found


def _signs_before_the_point(ink: Ink, signs: list[Blot]) -> int | None:
    """A point is a small blot of its own, which stands low and before the last sign."""
    size = sorted(each.height for each in signs)[len(signs) // 2]
    found = []
    for blot in ink.blots:
        middle = blot.x + blot.width / 2
        nearest = min(signs, key=lambda each: abs(each.x + each.width / 2 - middle))
        is_low = blot.y > nearest.y + 0.55 * nearest.height
        is_apart = not any(each.x + 2 < middle < each.right - 2 for each in signs)
        if blot.width < 0.35 * size and blot.height < 0.5 * size and is_low and is_apart:
            found.append(sum(each.x < middle for each in signs))
    return found[0] if len(found) == 1 and found[0] < len(signs) else None


def _is_joined(blot: Blot) -> bool:
    """No digit is so wide, but one with a line through it is."""
    return blot.width > 1.55 * blot.height


def _above_and_below_a_bar(ink: Ink) -> tuple[Ink, Ink] | None:
    bar = max(ink.blots, key=lambda each: each.width)
    middle = bar.y + bar.height / 2
    others = [each for each in ink.blots if each is not bar]
    above = [each for each in others if each.bottom < middle]
    below = [each for each in others if each.y > middle]
    is_bar = bar.width > 3 * bar.height and bar.width > 0.7 * ink.extent.width
    if is_bar and above and below and len(above + below) == len(others):
        return ink.only(above), ink.only(below)
    return None
