"""Other honest ways to a value, on which a student rounds something that has no cell."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from webapp.marking.definitions import Formula, Mistake
from webapp.marking.precision import FIGURES, TWO_DECIMALS, Precision

_FIGURES = (FIGURES, Precision(4, significant=True))
_DECIMALS = tuple(Precision(decimals) for decimals in (3, 4, 5))
JOTTINGS = (*_FIGURES, *_DECIMALS, TWO_DECIMALS)

ROUNDED_TOO_EARLY = Mistake(
    "rounded-too-early",
    "Rounded too early",
    "The method is right, but a rounding on the way has changed the result. Keep more digits.",
)


def jottings_for(precision: Precision, *, seen: bool) -> tuple[Precision, ...]:
    """List the precisions at which a student may work towards a value that is asked at this one."""
    if precision is not TWO_DECIMALS:
        return JOTTINGS
    # These are large numbers made of small shares, which have few digits left at three decimals.
    # That passes where it is shown. Assumed of unseen work, it would let nearly any result through.
    return _FIGURES + _DECIMALS if seen else _FIGURES


def values_by(
    detours: Sequence[Formula], inputs: Sequence[Any], jottings: Sequence[Precision]
) -> Iterator[float]:
    """Work out each detour at each precision."""
    for detour in detours:
        for jotting in jottings:
            with suppress(ArithmeticError):
                if math.isfinite(value := detour(jotting.shorten, *inputs)):
                    yield value
