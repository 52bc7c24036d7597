"""A question's short form asks for its telling steps only, so a paper has fewer boxes to mark."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import takewhile

from webapp.exams.design.questions import Question
from webapp.exams.design.shape import steps_to_answer
from webapp.marking.cells import Cell, NumberCell, are_counts, cells_among
from webapp.marking.definitions import Mistake, Step
from webapp.marking.judge_numbers import mistaken_lines
from webapp.marking.layouts.term_rows import TERM_LIST, TERM_ROWS
from webapp.problems.exercise import Problem

_FEW_COUNTS = 8

Cells = Mapping[Step, Sequence[Cell]]


def shortened(question: Question) -> Question:
    """Return the question with other `steps` and `printed`. It asks for no step that it did not."""
    problem = question.variant(0)
    cells: dict[Step, list[Cell]] = {step: [] for step in steps_to_answer(problem)}
    for cell in problem.key.cells.values():
        if cell.place.asked:
            cells[cell.place.step].append(cell)
    bulk = {step for step in cells if _is_bulk(step, cells)}
    asked = _telling(problem, cells, bulk)
    # The instructor may have asked for working alone, and then that is what the question is about.
    if len(asked) == len(cells) or not any(step.result for step in asked):
        return question
    tables = {step for step in bulk if step.layout is TERM_LIST or are_counts(cells[step])}
    printed = {*problem.shown, *_printable(problem, tables - asked, asked)}
    members = {
        "steps": [step.id for step in problem.exercise.steps if step in asked],
        "printed": [step.id for step in problem.exercise.steps if step in printed],
    }
    return question.model_copy(update=members)


def _is_bulk(step: Step, cells: Cells) -> bool:
    """Is it a table in which one small task is done many times?"""
    if step.printed or step.sparse or step.layout is TERM_LIST:
        return True
    if step.layout.repeats_steps:
        working = (each for each in cells if each.layout is step.layout and not each.result)
        return step is max(working, key=lambda each: len(cells[each]), default=None)
    return are_counts(cells[step]) and (step.layout is TERM_ROWS or len(cells[step]) > _FEW_COUNTS)


def _telling(problem: Problem, cells: Cells, bulk: Collection[Step]) -> set[Step]:
    asked = {step for step in cells if _must_be_asked(step, cells[step])}
    # Later steps come first, since what a slip would spoil depends on which of them are asked.
    for step in reversed([*cells]):
        if step in asked or step in bulk:
            continue
        # The marker carries a slip only from a box. In rough work, it may cost one step at most.
        spoilt = [each for each in asked if _rests_on(cells[each], step, asked)]
        if spoilt[1:] or _can_show(cells[step], problem.exercise.main_mistakes):
            asked.add(step)
    return asked


def _must_be_asked(step: Step, cells: Sequence[Cell]) -> bool:
    is_instructors_own = step.is_formula_secret
    # A table with a telltale mistake is the method itself, and its result could be guessed.
    if step.result or step.manual or step.telltale or is_instructors_own:
        return True
    # A choice that is left blank follows the key, and not the student's own way.
    return step.layout is not TERM_LIST and any(type(cell) is not NumberCell for cell in cells)


def _rests_on(cells: Sequence[Cell], step: Step, asked: Collection[Step]) -> bool:
    """Do these cells use the step's values, with no box in between?"""
    waiting, seen = [*cells], set()
    while waiting:
        for source in cells_among(waiting.pop().inputs):
            is_note = not source.key
            if source.place.step is step and not is_note:
                return True
            if source not in seen and (is_note or source.place.step not in asked):
                seen.add(source)
                waiting.append(source)
    return False


def _can_show(cells: Sequence[Cell], mistakes: Collection[Mistake]) -> bool:
    numbers = (cell for cell in cells if type(cell) is NumberCell)
    return any(line.value != c.value for c in numbers for _, line in mistaken_lines(c, mistakes))


def _printable(problem: Problem, steps: set[Step], asked: Collection[Step]) -> Iterator[Step]:
    """A printed step must end before any asked one begins. The statement may have it already."""
    order = [cell.place.step for cell in problem.key.cells.values()]
    start = len([*takewhile(lambda step: step not in asked, order)])
    return (step for step in steps.difference(order[start:]) if not step.printed)
