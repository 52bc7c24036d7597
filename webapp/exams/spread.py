"""How alike an exam's papers are in their work, and how different in their answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import median

from webapp.exams.blueprint import Question
from webapp.exams.boxes import laid_out
from webapp.exams.exam import Exam, Paper, Plan, Task
from webapp.exams.shape import measure
from webapp.marking.cells import NumberCell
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


_Found = tuple[int, str, dict[tuple[str, str], tuple[str, float | None]]]


def spread(exam: Exam, workers: Workers) -> list[Spread]:
    papers = [version[0] for version in exam.versions]
    rows = [*workers.map("Comparing the papers", partial(_of_paper, exam.plan), papers)]
    avoided, spreads = set(exam.avoided), []
    for number, question in enumerate(exam.blueprint.questions, 1):
        work, numbers, boxes = zip(*(row[number - 1] for row in rows), strict=True)
        answers = []
        for place in dict.fromkeys(place for own in boxes for place in own):
            texts, values = zip(*(own[place] for own in boxes if place in own), strict=True)
            answers.append(Answers(place[0], place[1], texts, [x for x in values if x is not None]))
        reused = sum(each in avoided for each in numbers)
        spreads.append(Spread(number, question, work, numbers, reused, answers))
    return spreads


def _of_paper(plan: Plan, paper: Paper) -> list[_Found]:
    return [*map(_of_task, plan.tasks(paper))]


def _of_task(task: Task) -> _Found:
    variant = measure(task.problem)
    results = [part for part in task.parts if part.step.result] or task.parts[-1:]
    boxes = {
        (box.label, cell.place.step.title): (
            cell.shown,
            cell.value if type(cell) is NumberCell else None,
        )
        for block in laid_out(replace(task, parts=results), task.problem.key)
        for box in block.every_box
        if (cell := box.cell) and not box.name
    }
    return variant.work, variant.numbers, boxes
