"""The range that honest rounding gives, for those who mark without the sheet: people and quizzes.

The marker itself is narrower wherever it has seen the student's work.
"""

from collections.abc import Sequence
from functools import cache

from webapp.marking.cells import NumberCell
from webapp.marking.habits import COARSE, FROM_PRINT, WITH_SHARES, Habit, widen
from webapp.marking.lines import Line
from webapp.marking.precision import Precision
from webapp.marking.ranges import Span
from webapp.marking.sheet import Sheet


def accepted(key: Sheet) -> dict[str, Span]:
    """For each asked number that has a value, its least and greatest as a student writes them."""
    numbers = key.numbers
    habits = _habits([cell.exact for cell in numbers])
    return {
        cell.key: _range(cell, habits)
        for cell in numbers
        if cell.place.asked and cell.value is not None
    }


def _habits(lines: Sequence[Line]) -> tuple[Habit, ...]:
    """Those that can matter on this sheet. Each costs a run through all of it."""
    samples = {line.formula: line for line in lines if line.value}.values()
    has_shares = any(line.has_shares() for line in samples)
    return COARSE + WITH_SHARES * has_shares + FROM_PRINT * any(line.printed for line in lines)


def _range(cell: NumberCell, habits: Sequence[Habit]) -> Span:
    line, precision = cell.exact, cell.quantity.precision
    if precision.exact or (not line.value and cell.place.step.sparse):
        return line.number, line.number
    # Terms that cancel exactly need not cancel once they are rounded.
    ends = [*(line.handed_on() if line.value else line.reach(None)), *map(line.worked_by, habits)]
    low, high = widen(*widen(min(ends), max(ends), precision), precision, 1)
    if precision.enough:
        low, high = widen(low, high, _figures(precision.enough))
    return precision.shorten(low), precision.shorten(high)


@cache
def _figures(digits: int) -> Precision:
    return Precision(digits, significant=True)
