"""A practice page's work: which cells are in view, and what has been checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from webapp.exercises.exercise import Part, Problem
from webapp.marking.cells import UNANSWERED, Cell, DecisionCell
from webapp.marking.hiding import hidden
from webapp.marking.score import Score, score, withheld_credit
from webapp.marking.sheet import Sheet, Work
from webapp.views.essay import EssaySection
from webapp.views.forms import field_name
from webapp.views.grid import by_panel, in_parts
from webapp.views.progress import Progress
from webapp.views.section import Section


@dataclass(frozen=True)
class Worksheet:
    problem: Problem
    answers: Mapping[str, str]
    progress: Progress
    sheet: Sheet
    hidden: Mapping[str, str]
    acted_on: str

    @cached_property
    def sections(self) -> list[Section]:
        progress = self.progress
        panels = by_panel(_listed(self.sheet, self.problem, progress))
        withheld = withheld_credit(self.sheet)
        checked = [
            c for cells in panels if cells[0].place.panel.id in progress.checked for c in cells
        ]
        sections = []
        for cells in panels:
            place = cells[0].place
            panel, shown = place.panel, [cell for cell in cells if cell.key not in self.hidden]
            # A panel that every variant has gives nothing away by being there.
            if not (shown or panel.id == place.step.id):
                continue
            sections.append(
                Section(
                    panel,
                    place.step,
                    shown,
                    self.answers,
                    withheld,
                    waits_for="" if shown else self.hidden[cells[0].key],
                    checked=panel.id in progress.checked,
                    hints=progress.hints.get(panel.id, 0),
                    practice=checked,
                )
            )
        return sections

    @cached_property
    def essays(self) -> list[EssaySection]:
        if _is_brief(self.problem, self.progress):
            return []
        return [EssaySection(each, self.answers) for each in self.sheet.essays.values()]

    @property
    def parts(self) -> list[tuple[Part, list[Section | EssaySection]]]:
        return in_parts(self.problem.exercise, self.sections, self.essays, lambda s: s.step)

    @property
    def figure(self) -> Any:
        if not (draw := self.problem.exercise.figure):
            return None
        cells = [cell for cell in self.sheet.cells.values() if cell.key not in self.hidden]
        return draw(cells, {cell.key for cell in cells if _is_secret(cell)})

    @property
    def announcement(self) -> str:
        return next((s.status for s in self.sections if s.panel.id == self.acted_on), "")

    @property
    def kept(self) -> dict[str, str]:
        """Answers that have no field just now, such as those below a split that was changed."""
        fields = {cell.key for s in self.sections if not s.revealed for cell in s.cells}
        fields.update(key for essay in self.essays for key in essay.keys)
        return {field_name(k): text for k, text in self.answers.items() if text and k not in fields}

    @cached_property
    def is_over(self) -> bool:
        results_only = _results_only(self.problem, self.progress)
        # Free text holds the score back only where there is nothing else to do.
        marked = [
            section.is_done
            for section in self.sections
            if not results_only or any(cell.place.step.result for cell in section.cells)
        ]
        return self.progress.finished or all(marked or [e.revealed for e in self.essays])

    @cached_property
    def score(self) -> Score:
        whole = score(self.sheet)
        if not _results_only(self.problem, self.progress):
            return whole
        return Score(tuple(each for each in whole.steps if each.step.result), whole.withheld)


def work_on(
    problem: Problem, answers: Mapping[str, str], progress: Progress, action: str = ""
) -> Worksheet:
    """The worksheet after an action such as `check:idf`. With none, it is only marked again."""
    verb, _, panel = action.partition(":")
    progress = progress.after(verb, panel)
    sheet = problem.mark(Work(answers, progress.revealed, progress.filled))
    waiting = hidden(sheet.cells.values())
    if verb in ("check", "check-all", "fill", "finish"):
        shown = [c for c in _listed(sheet, problem, progress) if c.key not in waiting]
        if not panel:
            begun = [cell for cell in shown if verb == "finish" or cell.text.strip()]
            progress = progress.checking(cell.place.panel.id for cell in begun)
        progress = progress.noting(c for c in shown if c.place.panel.id in progress.checked)
    return Worksheet(problem, answers, progress, sheet, waiting, panel)


def _results_only(problem: Problem, progress: Progress) -> bool:
    return progress.results_only and any(step.result for step in problem.asked)


def _is_brief(problem: Problem, progress: Progress) -> bool:
    return _results_only(problem, progress) and not progress.opened


def _is_secret(cell: Cell) -> bool:
    if isinstance(cell, DecisionCell):
        return cell.is_open
    return cell.mark.verdict in UNANSWERED and not cell.place.revealed


def _listed(sheet: Sheet, problem: Problem, progress: Progress) -> Sequence[Cell]:
    brief = _is_brief(problem, progress)
    return [c for c in sheet.cells.values() if c.place.asked and (c.place.step.result or not brief)]
