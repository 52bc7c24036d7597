"""Which cells an online form has. They follow from the student's own decisions alone."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from webapp.exams.exam import Task
from webapp.exams.suggesting import is_written
from webapp.exercises.tree_quantities import TREE
from webapp.marking.cells import UNANSWERED, Cell, DecisionCell
from webapp.marking.hiding import hidden
from webapp.marking.sheet import Sheet


@dataclass(frozen=True)
class Form:
    sheet: Sheet
    listed: list[Cell]
    hidden: Mapping[str, str]  # by key: the title of the panel that it waits for

    @property
    def cells(self) -> list[Cell]:
        return [cell for cell in self.listed if cell.key not in self.hidden]


def form_of(task: Task, answers: Mapping[str, str]) -> Form:
    sheet = task.mark(answers)
    has_tree = any(part.step.follows == TREE for part in task.parts)
    listed = [c for c in sheet.cells.values() if c.place.asked or (has_tree and is_written(c))]
    keys = {cell.key for cell in listed}

    def is_open(cell: DecisionCell) -> bool:
        return cell.key in keys and cell.mark.verdict in UNANSWERED

    return Form(sheet, listed, hidden(sheet.cells.values(), is_open))


def shaping(cells: Iterable[Cell]) -> dict[str, str]:
    """The answers that decide which cells there are."""
    decisions = (cell for cell in cells if type(cell) is DecisionCell)
    return {cell.key: cell.text for cell in decisions if cell.decision.shapes}
