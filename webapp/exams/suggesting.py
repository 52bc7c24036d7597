"""What a script should say next, if it goes on rightly from what has been entered."""

from collections.abc import Mapping

from webapp.exams.exam import Task
from webapp.marking.cells import DecisionCell, NumberCell
from webapp.marking.judge_decisions import own, scored
from webapp.marking.sheet import Sheet, Work


def followed_through(task: Task, entered: Mapping[str, str]) -> tuple[Sheet, dict[str, str]]:
    """The sheet along that way, and an answer for each of its cells that is yet to be entered."""
    decided: dict[str, str] = {}
    while True:
        sheet = task.problem.mark(Work({**entered, **decided}))
        for cell in sheet.cells.values():
            if type(cell) is DecisionCell and cell.key not in entered and cell.key not in decided:
                answer = cell.decision.key(*scored(cell.inputs, own))
                # A blank decision goes on with the key. Where a slip leads elsewhere, so must we.
                if answer != cell.taken:
                    decided[cell.key] = cell.kind.show(answer)
                    break
        else:
            break
    return sheet, {
        key: cell.quantity.precision.show(cell.literal.value)
        if isinstance(cell, NumberCell)
        else cell.kind.show(cell.taken)
        for key, cell in sheet.cells.items()
        if key not in entered
    }
