"""A question's answer boxes come in blocks, each of which is made by its steps' layout."""

from collections.abc import Iterator, Mapping

from webapp.exams.tasks import Task
from webapp.marking.definitions import Step
from webapp.marking.layouts.blocks import Block
from webapp.marking.layouts.layout import Layout, PaperQuestion
from webapp.marking.sheet import Sheet


def blank(task: Task) -> list[Block]:
    """Return the boxes that the paper prints."""
    return [
        _essay(question, question.key) or layout.blank(question)
        for layout, question in by_block(task)
    ]


def count(task: Task) -> int:
    """Count the boxes that the paper prints. Free text has a space, and no box."""
    return sum(len(block.every_box) for block in blank(task))


def laid_out(task: Task, sheet: Sheet) -> list[Block]:
    """Return the boxes as this sheet fills them."""
    return [
        _essay(question, sheet) or layout.filled(question, sheet)
        for layout, question in by_block(task)
    ]


def given(task: Task) -> list[Block]:
    """Return the steps whose values the paper prints, unless the statement has them."""
    problem = task.problem
    if not (steps := [s for s in problem.shown if not (s.printed and problem.printed)]):
        return []  # and the key need not be worked out
    present = {cell.place.step for cell in problem.key.cells.values()}
    labels = {step: "" for step in steps if step in present}
    return [layout.filled(question, problem.key) for layout, question in _by_block(task, labels)]


def by_block(task: Task) -> Iterator[tuple[Layout, PaperQuestion]]:
    """Give the layout of each block of the question, and what it needs to know."""
    return _by_block(task, {part.step: part.label for part in task.parts})


def _by_block(task: Task, labels: Mapping[Step, str]) -> Iterator[tuple[Layout, PaperQuestion]]:
    groups: dict[Layout | Step, list[Step]] = {}
    for step in labels:
        groups.setdefault(step.layout if step.layout.repeats_steps else step, []).append(step)
    problem, sizes = task.problem, task.frame.sizes
    for steps in groups.values():
        yield (
            steps[0].layout,
            PaperQuestion(task.number, steps, labels, sizes, problem.key, task.mark),
        )


def _essay(question: PaperQuestion, sheet: Sheet) -> Block | None:
    for written in sheet.essays.values():
        if written.place.step in question.steps:
            return Block("essay", question.steps, written.essay.question, essay=written)
    return None
