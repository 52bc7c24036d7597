"""The range that honest rounding gives, for those who mark without the sheet: people and quizzes.

The marker itself is narrower wherever it has seen the student's work.
"""

from collections.abc import Sequence

from webapp.marking.cells import NumberCell
from webapp.marking.habits import COARSE, FROM_PRINT, WITH_SHARES, Habit, widen
from webapp.marking.lines import Line
from webapp.marking.ranges import Span
from webapp.marking.sheet import Sheet


def accepted(key: Sheet) -> dict[str, Span]:
    """For each asked number that has a value, its least and greatest as a student writes them."""
    numbers = [cell for cell in key.cells.values() if type(cell) is NumberCell]
    habits = _habits([cell.exact for cell in numbers])
    return {
        cell.key: _range(cell.exact, habits)
        for cell in numbers
        if cell.place.asked and cell.value is not None
    }


def _habits(lines: Sequence[Line]) -> tuple[Habit, ...]:
    """Those that can matter on this sheet. Each costs a run through all of it."""
    samples = {line.formula: line for line in lines if line.value}.values()
    has_shares = any(line.has_shares() for line in samples)
    return COARSE + WITH_SHARES * has_shares + FROM_PRINT * any(line.printed for line in lines)


def _range(line: Line, habits: Sequence[Habit]) -> Span:
    if line.precision.exact or not line.value:
        return line.number, line.number
    ends = [*line.handed_on(), *(line.worked_by(habit) for habit in habits)]
    low, high = widen(*widen(min(ends), max(ends), line.precision), line.precision, 1)
    return line.precision.shorten(low), line.precision.shorten(high)
