"""A question of an attempt, as its form shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from webapp.courses.showing import Form, form_of, shaping
from webapp.courses.timing import Rules
from webapp.courses.tries import Tries
from webapp.exams.exam import Part, Task
from webapp.exercises import exercise
from webapp.exercises.tree_quantities import TREE
from webapp.export.papers import Data, given_data
from webapp.marking.cells import BLANK, UNANSWERED, Cell, DecisionCell, Verdict
from webapp.marking.score import withheld_credit
from webapp.views.essay import EssaySection
from webapp.views.forms import field_name
from webapp.views.grid import by_panel, in_parts
from webapp.views.section import Section


@dataclass(frozen=True)
class ExamSection(Section):
    """Its cells have no mark but "unreadable", which rests on the text alone."""

    @cached_property
    def verdicts(self) -> dict[str, str]:
        return {cell.key: cell.mark.verdict for cell in self.cells if cell.mark is not BLANK}

    @property
    def state(self) -> str:
        return "open" if self.cells else "waiting"

    @property
    def status(self) -> str:
        return ""


@dataclass(frozen=True)
class HomeworkSection(Section):
    offered: int = 0
    tries_left: int | None = None
    final: Sequence[str] = ()

    @property
    def most_hints(self) -> int:
        return min(super().most_hints, self.offered)

    @property
    def can_check(self) -> bool:
        return any(cell.key not in self.final for cell in self.cells)

    @property
    def final_names(self) -> list[str]:
        return [*map(field_name, self.final)]

    @property
    def status(self) -> str:
        if self.is_done or self.tries_left is None:
            return super().status
        if left := self.tries_left:
            return f"{super().status} {left} {'tries' if left > 1 else 'try'} left."
        said = super().status.replace("Try again, or go", "Go")
        return f"{said} No tries are left, so what is checked is final."


class QuestionView:
    """What a page shows of a question, given its form and a way to make that form's sections."""

    def __init__(self, task: Task, form: Form, answers: Mapping[str, str]) -> None:
        self.task, self.form, self.answers = task, form, answers

    def section(self, cells: Sequence[Cell], **common: Any) -> Section:
        raise NotImplementedError

    @cached_property
    def sections(self) -> list[Section]:
        found = []
        for cells in by_panel(self.form.listed):
            place, shown = cells[0].place, [c for c in cells if c.key not in self.form.hidden]
            # A panel that every variant has gives nothing away by being there.
            if shown or place.panel.id == place.step.id:
                waits_for = "" if shown else self.form.hidden[cells[0].key]
                found.append(
                    self.section(shown, panel=place.panel, step=place.step, waits_for=waits_for)
                )
        return found

    @property
    def parts(self) -> list[tuple[exercise.Part, list[Section | EssaySection]]]:
        essays = [EssaySection(each, self.answers) for each in self.form.sheet.essays.values()]
        return in_parts(self.task.problem.exercise, self.sections, essays, lambda s: s.step)

    @property
    def given(self) -> list[Data]:
        return given_data(self.task)

    @property
    def tree(self) -> Any:
        """As far as the student has decided it."""
        cells = [cell for cell in self.form.cells if cell.place.step.follows == TREE]
        if not (cells and (draw := self.task.problem.exercise.figure)):
            return None
        return draw(cells, {cell.key for cell in cells if cell.mark.verdict in UNANSWERED})

    def worth(self, section: Section | EssaySection) -> Part | None:
        """A tree's steps are spread over its nodes, and have no panel of their own."""
        own = (part for part in self.task.parts if part.step.id == section.panel.id)
        return next(own, None)

    def shapes(self, section: Section) -> bool:
        return any(type(cell) is DecisionCell and cell.decision.shapes for cell in section.cells)


class ExamQuestion(QuestionView):
    def __init__(self, task: Task, answers: Mapping[str, str]) -> None:
        # The form is laid out without the student's numbers: even a heading could follow from
        # which of a score's forms they fit best.
        self._read = task.mark(answers).cells if answers else {}
        super().__init__(task, form_of(task, shaping(self._read.values())), answers)

    def section(self, cells: Sequence[Cell], **common: Any) -> Section:
        unmarked = [replace(cell, mark=self._mark(cell)) for cell in cells]
        return ExamSection(
            cells=unmarked, answers=self.answers, withheld={}, checked=True, **common
        )

    def _mark(self, cell: Cell) -> Any:
        read = self._read.get(cell.key)
        return read.mark if read and read.mark.verdict is Verdict.UNREADABLE else BLANK


class HomeworkQuestion(QuestionView):
    """Its fields hold what was checked. The page's script puts later changes over that."""

    def __init__(self, task: Task, tries: Tries, rules: Rules) -> None:
        super().__init__(task, form_of(task, tries.checked), tries.checked)
        self._tries, self._rules = tries, rules
        self._withheld = withheld_credit(self.form.sheet)

    def section(self, cells: Sequence[Cell], **common: Any) -> Section:
        tries, rules, panel = self._tries, self._rules, common["panel"].id
        return HomeworkSection(
            cells=cells,
            answers=self.answers,
            withheld=self._withheld,
            checked=panel in tries.used,
            hints=min(tries.hints.get(panel, 0), rules.hints),
            offered=rules.hints,
            tries_left=rules.tries and max(rules.tries - tries.used.get(panel, 0), 0),
            final=tries.final_in(panel, rules.tries),
            **common,
        )


def question_view(
    task: Task, answers: Mapping[str, str], tries: Tries, rules: Rules
) -> QuestionView:
    return (
        ExamQuestion(task, answers)
        if rules.kind == "exam"
        else HomeworkQuestion(task, tries, rules)
    )
