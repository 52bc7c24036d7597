"""A question of a script as an assistant sees it: what is entered, and what should come next."""

from collections.abc import Mapping
from dataclasses import dataclass

from webapp.caching import cached_property
from webapp.exams.boxes import Block, Box, laid_out
from webapp.exams.exam import Part, Plan, Task
from webapp.exams.grading import StepGrade, mark
from webapp.exams.points import points_key
from webapp.exams.scripts import STRAY
from webapp.exams.suggesting import followed_through
from webapp.export.solutions import range_text
from webapp.marking.accepted import accepted
from webapp.marking.cells import NumberCell, Verdict
from webapp.views.forms import element_id


@dataclass(frozen=True)
class Field:
    key: str
    text: str
    state: str  # "expected", or the verdict on what was entered
    note: str
    is_number: bool


class EntrySheet:
    def __init__(self, plan: Plan, task: Task, entered: Mapping[str, str]) -> None:
        self.task, self.entered = task, entered
        self.marked = mark(plan, task, entered)
        self._sheet, self._expected = followed_through(task, entered)
        self._ranges = accepted(task.problem.key)

    @cached_property
    def blocks(self) -> list[Block]:
        return laid_out(self.task, self._sheet)

    @property
    def strays(self) -> list[str]:
        """Entries that the student's terms and splits do not lead to. They are kept."""
        places = {*self._sheet.cells, *self._sheet.essays, *map(self.points_key, self.task.parts)}
        return [
            f"{k.removeprefix(STRAY)}: {t}"
            for k, t in self.entered.items()
            if t and k not in places
        ]

    def shape(self, block: Block) -> str:
        """While it stays the same, the page updates the block's fields where they are."""
        return element_id("shape", "\0".join(cell.key for cell in block.cells))

    def grade(self, part: Part) -> StepGrade:
        return next(step for step in self.marked.steps if step.label == part.label)

    def points_key(self, part: Part) -> str:
        return points_key(part.step.id)

    def field(self, box: Box) -> Field | None:
        if not (cell := box.cell):
            return None
        key, is_number = self.task.problem.key.cells.get(cell.key), type(cell) is NumberCell
        if cell.key in self._expected:
            text = self._expected[cell.key]
            if key and key.shown == text:
                return Field(cell.key, text, "expected", range_text(key, self._ranges), is_number)
            return Field(
                cell.key, text, "expected follows", f"key {key.shown}" if key else "", is_number
            )
        found = cell.mark
        if found.verdict is Verdict.UNREADABLE:
            note = found.message
        else:
            said = [found.verdict, found.mistake and found.mistake.name]
            said.append(f"read as {found.read_as}" if found.read_as else "")
            said.append(f"key {key.shown}" if key and found.verdict is not Verdict.CORRECT else "")
            note = " · ".join(each for each in said if isinstance(each, str) and each)
        return Field(cell.key, self.entered[cell.key], found.verdict, note, is_number)
