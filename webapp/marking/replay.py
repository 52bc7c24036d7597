"""Running a solution along a student's own decisions."""

from collections.abc import Callable, Collection
from copy import copy
from dataclasses import replace

from webapp.marking.cells import BLANK, CARRIED_MESSAGE, Cell, DecisionCell, Verdict
from webapp.marking.definitions import Step
from webapp.marking.sheet import Sheet, Work

MOST_KEPT = 1_000  # cells: the sheet of a larger problem is not worth its memory


class Replay:
    """Marks work on one problem. A student who checks a step has seldom changed those above it,
    so the last sheet is kept to lend them."""

    def __init__(
        self, solve: Callable[[Sheet], None], asked: Collection[Step], shown: Collection[Step] = ()
    ) -> None:
        self._solve, self._asked, self._shown = solve, asked, shown
        self._last: dict[bool, Sheet] = {}

    def __call__(self, work: Work) -> Sheet:
        sheet = self._run(work, corrected=False)
        if any(map(_is_detour, sheet.decisions)):
            return _compared(sheet, self._run(work, corrected=True))
        return sheet

    def _run(self, work: Work, *, corrected: bool) -> Sheet:
        earlier = self._last.get(corrected)
        sheet = Sheet(self._asked, work, corrected=corrected, earlier=earlier, shown=self._shown)
        self._solve(sheet)
        sheet.close()
        if len(sheet.cells) <= MOST_KEPT:
            self._last[corrected] = sheet
        return sheet


def _is_detour(cell: Cell) -> bool:
    return type(cell) is DecisionCell and cell.mark.verdict in (Verdict.WRONG, Verdict.CARRIED)


def _compared(sheet: Sheet, corrected: Sheet) -> Sheet:
    """After a wrong decision, only what is right without it is correct. The rest is carried."""
    result = copy(sheet)
    result.cells = {}
    detours: frozenset[str] = frozenset()
    for key, cell in sheet.cells.items():
        mark = cell.mark
        other = corrected.cells[key].mark if key in corrected.cells else BLANK
        if other.verdict is Verdict.CORRECT or (other.right and not mark.right):
            mark = other
        elif mark.verdict is Verdict.CORRECT:
            mark = replace(mark, verdict=Verdict.CARRIED, message=CARRIED_MESSAGE, rests_on=detours)
        result.cells[key] = cell if mark is cell.mark else replace(cell, mark=mark)
        if _is_detour(cell):
            detours |= cell.mark.rests_on if cell.mark.right else {key}
    return result
