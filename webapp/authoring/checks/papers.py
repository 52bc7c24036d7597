"""These checks set an exercise as an exam's question, on paper and in question banks."""

import json
import random
import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from typing import Any, cast
from xml.etree import ElementTree

import typst

from webapp.authoring.checks.faults import Fault, describe
from webapp.authoring.checks.sample import OneProcess, Sample
from webapp.authoring.checks.students import HONEST, answers_of
from webapp.exams.answer_entry.suggesting import followed_through
from webapp.exams.answer_entry.transcribing import read_scripts
from webapp.exams.exam import Task
from webapp.exams.grading.results import results
from webapp.exams.papers.boxes import laid_out
from webapp.exams.scripts import Script
from webapp.export import papers, typesetting
from webapp.export.banks import bank
from webapp.export.feedback import feedback_data
from webapp.export.keys import key_data
from webapp.export.spreadsheets import as_csv
from webapp.marking.answer_types.base import AnswerType
from webapp.marking.cells import Key, Verdict
from webapp.marking.definitions import Decision, Step
from webapp.marking.judge_decisions import exact, scored
from webapp.marking.rounding.accepted import accepted
from webapp.marking.score import score
from webapp.marking.sheet import Sheet, Work
from webapp.problems.variants.vetting import LEVELS, Level

_POISON = 666
_DECIMAL = re.compile(r"\d+\.\d+")


def printing(sample: Sample) -> None:
    """A paper, its key and a student’s feedback can be printed."""
    exam = sample.exam(level := _levels(sample)[-1])
    paper, task = exam.papers[0], next(sample.tasks(level))
    wrong = dict.fromkeys(task.problem.key.cells, "7")
    documents = {
        "papers": papers.paper_data(exam, paper),
        "keys": key_data(exam, [paper]),
        "feedback": feedback_data(exam, paper, Script(paper.code, paper.student, [wrong])),
    }
    for template, data in documents.items():
        try:
            typesetting.require_glyphs(template, papers.heading_data(exam) | {"papers": [data]})
        except typst.TypstError as error:
            if "could not be displayed" not in error.diagnostic:
                raise
            raise Fault(
                f"The {template} cannot be printed: {error.message}.",
                "If a character has no glyph, write another. Stepmark’s own fonts have Latin, "
                "Greek, Cyrillic and mathematics.",
            ) from None


def secrecy(sample: Sample) -> None:
    """A paper gives nothing away."""
    for level in _levels(sample):
        printed: Counter[str] = Counter()
        for task in sample.tasks(level):
            clean = papers.question_data(task)
            for before, after in _differences(clean, papers.question_data(poisoned(task))):
                raise Fault(
                    f"The paper prints {before!r}, and with other answers {after!r}.",
                    "Its boxes, captions and prompts must not follow from an answer. Name the "
                    "cells by their place, as in “first choice”, or use a layout that hides them.",
                )
            printed.update(_keys_printed(task, clean))
        # One value may be in a statement by chance, but not on every paper.
        for key in (key for key in printed if printed[key] == len(sample.exam(level).papers)):
            cell = task.problem.key.cells[key]
            raise Fault(
                f"Every paper prints the answer to {describe(cell)}, here {cell.shown}.",
                "Take it out of the statement, the prompts and the captions.",
            )


def boxes(sample: Sample) -> None:
    """Answers in a paper’s boxes earn what they earn in practice."""
    rng = random.Random(1)
    for level in _levels(sample):
        exam = sample.exam(level)
        automatic = sum(part.points for part in exam.parts[0] if not part.step.manual)
        for seed, (paper, task) in enumerate(zip(exam.papers, sample.tasks(level), strict=True)):
            answers = _script(task, seed, rng)
            written = _in_boxes(task, answers)
            table = as_csv([["paper", *written], [paper.code, *written.values()]])
            scripts, notes = read_scripts(exam, table, OneProcess())
            on_paper = results(exam, scripts, OneProcess()).grades[0].points / automatic
            # A paper rounds its steps' points, so they weigh a little otherwise than their marks.
            worth = {part.step: part.points for part in task.parts}
            steps = score(task.problem.mark(Work(answers))).steps
            earned = sum(float(each.share * worth.get(each.step, 0)) for each in steps)
            in_practice = earned / float(automatic)
            if notes or abs(float(on_paper) - in_practice) > 1e-6:
                raise Fault(
                    f"Work that earns {in_practice:.0%} in practice earns "
                    f"{float(on_paper):.0%} on paper. {' '.join(notes)}",
                    "Each cell needs a box of its own. In a step, no two cells may have the same "
                    "row and column.",
                )


def marking_by_hand(sample: Sample) -> None:
    """The key’s ranges, and what an assistant is shown after a slip, are right."""
    for task in sample.tasks():
        _require_true_ranges(task, sample.size(quick=4, usual=1, thorough=1))
        if sample.effort == "quick":
            break
    task = next(sample.tasks())
    numbers = [cell for cell in task.problem.key.numbers if cell.place.asked and cell.value][::4]
    for cell in numbers[: sample.size(quick=1, usual=3, thorough=None)]:
        entered = {cell.key: f"{abs(cell.value or 0) * 2 + 1:.0f}"}
        expected = followed_through(task, entered)[1]
        for other in task.problem.mark(Work(expected | entered)).cells.values():
            is_as_meant = other.mark.right or not other.place.asked
            if not (other.mark.verdict is Verdict.WRONG if other.key == cell.key else is_as_meant):
                raise Fault(
                    f"After “{entered[cell.key]}” in {describe(cell)}, an assistant is shown "
                    f"“{other.text}” for {describe(other)}, which is {other.mark.verdict}.",
                    "Pass the cells that `sheet.ask` returns into later formulas.",
                )


def banks(sample: Sample) -> None:
    """Question banks for Moodle and Canvas can be exported."""
    for level in _levels(sample):
        exam = sample.exam(level)
        documents = [bank(exam, "moodle", OneProcess()).data]
        with zipfile.ZipFile(BytesIO(bank(exam, "canvas", OneProcess()).data)) as archive:
            documents += [
                archive.read(name) for name in archive.namelist() if name.endswith(".xml")
            ]
        for document in documents:
            ElementTree.fromstring(document)


def poisoned(task: Task) -> Task:
    """Return the task with a key in which every asked decision and number is another."""
    exercise = task.problem.exercise

    def solve(given: Any, conventions: Any, sheet: Sheet) -> None:
        exercise.solve(given, conventions, cast(Sheet, _Poisoner(sheet, task.problem.asked)))
        for cell in sheet.numbers:
            if cell.place.asked:
                cell.exact.value = cell.exact.number = _POISON

    return replace(task, problem=replace(task.problem, exercise=replace(exercise, solve=solve)))


class _Poisoner:
    """This stands between a solution and its sheet, and gives each asked decision a wrong key."""

    def __init__(self, sheet: Sheet, asked: Collection[Step]) -> None:
        self._sheet, self._asked, self._is_asked = sheet, asked, False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sheet, name)

    def begin(self, step: Step, *panel: Any, **named: Any) -> None:
        self._is_asked = step in self._asked
        self._sheet.begin(step, *panel, **named)

    @contextmanager
    def forfeit(self) -> Iterator[None]:
        """No student answers in here, so a solution need not expect a wrong decision."""
        was_asked, self._asked = self._asked, ()
        self._is_asked = False
        with self._sheet.forfeit():
            yield
        self._asked = was_asked

    def decide(
        self, parts: Key, decision: Decision, kind: AnswerType, *inputs: Any, **named: Any
    ) -> Any:
        if self._is_asked:
            right = decision.key(*scored(inputs, exact))
            others = (kind.read(text) for text in reversed(kind.near_misses(right)))
            wrong = next((other for other in others if other != right), right)
            decision = replace(decision, key=lambda *_: wrong)
        return self._sheet.decide(parts, decision, kind, *inputs, **named)


def _levels(sample: Sample) -> Sequence[Level]:
    return ["standard"] if sample.effort == "quick" else LEVELS


def _differences(one: Any, other: Any) -> Iterator[tuple[Any, Any]]:
    """Yield the smallest parts in which two JSON values differ."""
    if isinstance(one, dict) and isinstance(other, dict):
        one, other = [*one.items()], [*other.items()]
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        for pair in zip(one, other, strict=False):
            yield from _differences(*pair)
        if len(one) != len(other):
            yield f"{len(one)} boxes", f"{len(other)} boxes"
    elif one != other:
        yield one, other


def _keys_printed(task: Task, paper: Mapping[str, Any]) -> Iterator[str]:
    """Yield the key of each asked cell whose decimals the paper prints, unless they are data."""

    def decimals(value: Any) -> set[float]:
        return {round(float(each), 2) for each in _DECIMAL.findall(json.dumps(value))}

    words = [item for item in paper["statement"] if "svg" not in item]  # no coordinates
    words += [block["prompt"] for block in paper["blocks"]]
    printed = decimals(words) - decimals(task.problem.data())
    for cell in task.problem.key.numbers:
        if cell.place.asked and cell.value and round(cell.value, 2) in printed:
            yield cell.key


def _script(task: Task, seed: int, rng: random.Random) -> dict[str, str]:
    """The first paper gets right work, and each other one a slip."""
    numbers = [cell for cell in task.problem.key.numbers if cell.place.asked and cell.value]
    slipped = rng.sample(numbers, 1) if seed and numbers else []
    slips = {cell.key: f"{abs(cell.value or 0) * 2 + 1:.3f}" for cell in slipped}
    return answers_of(task.problem, HONEST["rounds to 2"], seed, slips)


def _in_boxes(task: Task, answers: Mapping[str, str]) -> dict[str, str]:
    blocks = laid_out(task, task.problem.mark(Work(answers)))
    boxes = (box for block in blocks for box in block.every_box)
    return {box.label: box.name or answers.get(box.cell.key, "") for box in boxes if box.cell}


def _require_true_ranges(task: Task, every: int) -> None:
    problem = task.problem
    ranges = accepted(problem.key)
    for name, habits in [*HONEST.items()][::every]:
        if habits.scale or name == "mixes everything":  # the marker follows these by their work
            continue
        for key, text in answers_of(problem, habits).items():
            if key in ranges and not ranges[key][0] <= float(text or 0) <= ranges[key][1]:
                raise Fault(
                    f"An honest student (“{name}”) wrote {text} in "
                    f"{describe(problem.key.cells[key])}, outside the range that the key prints.",
                    "Rounding moves this value far. Ask for its parts first, or give them the "
                    "precision FIGURES.",
                )
