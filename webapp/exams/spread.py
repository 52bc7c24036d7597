"""How alike an exam's papers are in their work, and how different in their answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import median

from webapp.exams.blueprint import Question
from webapp.exams.boxes import Block, blank, laid_out
from webapp.exams.exam import Exam, Paper, Plan, Task
from webapp.exams.shape import measure
from webapp.marking.cells import Cell, NumberCell
from webapp.parallel import Workers


@dataclass(frozen=True)
class Answers:
    """What stands in one box of the results, over all versions."""

    label: str
    title: str
    texts: Sequence[str]
    values: Sequence[float]

    @property
    def different(self) -> int:
        return len(set(self.texts))

    @property
    def commonest(self) -> tuple[str, float]:
        text, count = Counter(self.texts).most_common(1)[0]
        return text, count / len(self.texts)

    @property
    def range(self) -> str:
        xs = self.values
        return f"{min(xs):.3g} to {max(xs):.3g}, median {median(xs):.3g}" if xs else ""


@dataclass(frozen=True)
class Spread:
    number: int
    question: Question
    work: Sequence[int]
    numbers: Sequence[str]
    reused: int  # versions with the numbers of an exam that was to be avoided
    answers: Sequence[Answers]
    labels: Sequence[str]  # of the boxes that any paper has, in their order

    @property
    def different(self) -> int:
        return len(set(self.numbers))

    @property
    def warnings(self) -> Iterator[str]:
        start = f"Question {self.number} ({self.question.exercise})"
        if self.question.given is not None:
            if len(self.numbers) > 1:
                yield f"{start} is a fixed problem, the same on every paper."
            return
        if self.different < len(self.numbers):
            yield (
                f"{start} has too few variants for this class: {len(self.numbers):,} papers share "
                f"{self.different:,} sets of numbers, though their data differ. Another level, "
                "other conventions or more steps may give more."
            )
        if self.reused:
            yield (
                f"{start} has too few variants for a resit: {self.reused:,} papers have numbers "
                "that the earlier exam had, from other data."
            )


@dataclass(frozen=True)
class _Found:
    work: int
    numbers: str
    results: dict[tuple[str, str], tuple[str, float | None]]  # by label and title
    labels: dict[str, tuple[int, ...]]  # each with its place on the paper


def spread(exam: Exam, workers: Workers) -> list[Spread]:
    papers = [version[0] for version in exam.versions]
    rows = [*workers.map("Comparing the papers", partial(_of_paper, exam.plan), papers)]
    avoided, spreads = set(exam.avoided), []
    for number, question in enumerate(exam.blueprint.questions, 1):
        found = [row[number - 1] for row in rows]
        answers = []
        for label, title in dict.fromkeys(place for each in found for place in each.results):
            given = [each.results[label, title] for each in found if (label, title) in each.results]
            values = [x for _, x in given if x is not None]
            answers.append(Answers(label, title, [text for text, _ in given], values))
        places = {label: place for each in found for label, place in each.labels.items()}
        spreads.append(
            Spread(
                number,
                question,
                [each.work for each in found],
                [each.numbers for each in found],
                sum(each.numbers in avoided for each in found),
                answers,
                sorted(places, key=places.__getitem__),
            )
        )
    return spreads


def _of_paper(plan: Plan, paper: Paper) -> list[_Found]:
    return [*map(_of_task, plan.tasks(paper))]


def _of_task(task: Task) -> _Found:
    variant = measure(task.problem)
    last = [part for part in task.parts if part.step.result] or task.parts[-1:]
    results = {
        (box.label, cell.place.step.title): (cell.shown, _number(cell))
        for block in laid_out(replace(task, parts=last), task.problem.key)
        for box in block.every_box
        if (cell := box.cell) and not box.name
    }
    return _Found(variant.work, variant.numbers, results, dict(_labels(blank(task))))


def _number(cell: Cell) -> float | None:
    return cell.value if type(cell) is NumberCell else None


def _labels(blocks: Sequence[Block]) -> Iterator[tuple[str, tuple[int, ...]]]:
    for index, block in enumerate(blocks):
        if block.essay:
            yield f"{block.parts[0].label} points", (index,)
        rows = [block.boxes, *(row for table in block.tables for _, row in table.rows)]
        for down, row in enumerate(rows):
            yield from ((box.label, (index, down, n)) for n, box in enumerate(row) if box)
