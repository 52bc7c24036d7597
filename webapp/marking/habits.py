"""The ways in which honest students round the work that we do not see."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from webapp.marking.precision import Precision
from webapp.marking.ranges import Rounding, Span


@dataclass(frozen=True, eq=False)
class Habit:
    """One way to round, kept up through all unseen work. It gives each input one value."""

    cut: bool
    fewer: int = 1
    terms: bool = False
    shares: bool = False
    printed: Literal["reworked", "copied", "shortened"] = "reworked"
    long: bool = False  # also shortens what was typed as a fraction, or with more digits

    def shorten(self, x: float, precision: Precision) -> float:
        return precision.shorten(x, self.fewer, self.cut)


_WAYS = (False, True)

# All cells at one digit fewer, with or without the terms of their sums.
COARSE = tuple(Habit(cut, terms=terms) for cut in _WAYS for terms in _WAYS)
# The same for a student who writes 5/14 as 0.36 or as 0.357 before going on.
WITH_SHARES = tuple(
    Habit(cut, fewer, terms, shares=True) for cut in _WAYS for fewer in (1, 0) for terms in _WAYS
)
# The same for a student who starts from values that the problem prints.
FROM_PRINT = tuple(
    Habit(habit.cut, terms=habit.terms, printed=printed)
    for habit in COARSE
    for printed in ("copied", "shortened")
)
# The same for a student who writes 5/14 in a cell, and goes on with 0.36 or 0.357.
FROM_LONG = (
    *(Habit(habit.cut, terms=habit.terms, long=True) for habit in COARSE),
    Habit(cut=False, fewer=0, long=True),
)


@lru_cache(maxsize=16_384)
def widen(low: float, high: float, precision: Precision, fewer: int = 0) -> Span:
    """A range, with whatever rounding or cutting its values would give."""
    return (
        min(low, precision.shorten(low, fewer=fewer, cut=low > 0)),
        max(high, precision.shorten(high, fewer=fewer, cut=high < 0)),
    )


@cache
def any_rounding(precision: Precision, fewer: int) -> Rounding:
    """Each term of a sum, and each step of a product, may or may not have been rounded."""

    def drifted(low: float, high: float) -> Span:
        return low - precision.unit(low) / 2, high + precision.unit(high) / 2

    return Rounding(term=lambda low, high: widen(low, high, precision, fewer), running=drifted)


@cache
def any_order(precision: Precision) -> Rounding:
    """Each step of a product may be rounded, with the factors taken in any order."""
    if not precision.significant:
        return any_rounding(precision, 0)
    # Ranges of inputs leave slack for another order, but a habit's single values do not.
    # Another order gives products with other leading digits, and a leading 1 loses the most.
    drift = precision.unit(1) / 2

    def drifted(low: float, high: float) -> Span:
        return low - abs(low) * drift, high + abs(high) * drift

    return Rounding(running=drifted)


@cache
def habitual_rounding(precision: Precision, habit: Habit) -> Rounding:
    @lru_cache(maxsize=2048)
    def shortened(low: float, high: float) -> Span:
        first = habit.shorten(low, precision) if low else low
        return first, first if high == low else habit.shorten(high, precision)

    return Rounding(shortened if habit.terms else None, shortened if habit.shares else None)
