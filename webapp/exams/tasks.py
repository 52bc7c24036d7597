"""A task is a question as one paper has it: in its frame, and with its points shared out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from string import ascii_lowercase
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from webapp.errors import BadInput
from webapp.exams.apportioning import in_halves, in_proportion
from webapp.exams.design.questions import Question, numbered
from webapp.exams.design.records import Record
from webapp.exams.points import exactly
from webapp.marking.definitions import Step
from webapp.marking.layouts.reading import is_dash
from webapp.marking.sheet import Sheet, Work
from webapp.problems.exercise import Exercise, Problem
from webapp.problems.reading import read_steps
from webapp.problems.registry import UnknownExercise, is_installed

ALTERNATIVE = "alternative"  # a problem from a pool has its place there under this name

_Room = Annotated[int, Field(ge=0, le=20_000)]


class Frame(Record):
    """A frame fixes what a question has on every paper, so that no paper's shape tells its answers.

    Any further member is a size that one of the question's layouts has named.
    """

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, _Room]

    steps: Annotated[list[str], Field(min_length=1)]
    work: int  # the usual number of entries
    # An exam that was made without this keeps its exact shares, and its file stays as it is.
    half_points: bool = Field(default=False, exclude_if=lambda is_set: not is_set)
    # Every `exam.json` has these three sizes, whatever its layouts are.
    terms: _Room = 0
    nodes: _Room = 0
    leaves: _Room = 0

    @property
    def sizes(self) -> dict[str, int]:
        return {name: size for name, size in self if name not in ("steps", "work", "half_points")}


def place_of(problem: Mapping[str, Any]) -> int:
    """Return which of its pool's alternatives a paper's problem is, from 1, or else 0."""
    place: int = problem.get(ALTERNATIVE, 0)
    return place


@dataclass(frozen=True)
class Part:
    """A part is a step as a question asks for it."""

    label: str  # such as 1b; a plan's list names a pool's alternative too, as in 1.2b
    number: int
    step: Step
    points: Fraction
    alternative: int = 0  # its question's place in a pool
    heading: str = ""  # that question's, where a plan lists it

    @property
    def title(self) -> str:
        return f"{self.heading}: {self.step.title}" if self.heading else self.step.title


@dataclass(frozen=True)
class Alternative:
    """This is what a paper may have as one of its questions. Only a pool has several."""

    number: int
    place: int  # in the pool, from 1; 0 outside one
    question: Question
    frame: Frame

    @property
    def label(self) -> str:
        return numbered(self.number, self.place)

    def require_exercise(self) -> None:
        """An exercise from outside may have been taken off the server."""
        if not is_installed(name := self.question.exercise):
            raise UnknownExercise(
                f"Question {self.label} needs the exercise “{name}”, which is not installed. "
                "All saved work is kept, and will open again once it is installed."
            )

    @property
    def parts(self) -> list[Part]:
        """List its parts as the plan does, so that no other alternative's has the same label."""
        self.require_exercise()
        parts = self._parts_on_paper(self.question.resolved)
        if not self.place:
            return parts
        return [
            replace(part, label=self.label + _letters(index), heading=self.question.heading)
            for index, part in enumerate(parts)
        ]

    def task(self, data: Mapping[str, Any]) -> "Task":
        problem = self.question.issued(data)
        if not set(self.frame.steps) <= {step.id for step in problem.asked}:
            raise BadInput("steps: the exam asks for more than these")
        parts = self._parts_on_paper(problem.exercise)
        return Task(self.number, self.question, self.frame, parts, problem, self.place)

    def _parts_on_paper(self, exercise: Exercise) -> list[Part]:
        steps, points = tuple(self.frame.steps), self.question.points
        half_points = self.frame.half_points
        return [*_shared_out(self.number, self.place, exercise, steps, points, half_points)]


@dataclass(frozen=True)
class Task:
    """A task is one question on one paper."""

    number: int
    question: Question
    frame: Frame
    parts: Sequence[Part]
    problem: Problem
    alternative: int = 0  # its question's place in a pool

    def parts_of(self, steps: Collection[Step]) -> list[Part]:
        return [part for part in self.parts if part.step in steps]

    def mark(self, answers: Mapping[str, str]) -> Sheet:
        """On paper, a dash in place of a number says that there is nothing to put there."""
        sheet = self.problem.mark(Work(answers))
        dashes = {cell.key: "" for cell in sheet.numbers if cell.text and is_dash(cell.text)}
        return self.problem.mark(Work({**answers, **dashes})) if dashes else sheet


@lru_cache(maxsize=256)
def _shared_out(
    number: int,
    place: int,
    exercise: Exercise,
    names: tuple[str, ...],
    points: float,
    half_points: bool,
) -> tuple[Part, ...]:
    steps = read_steps(exercise, names) or ()
    share_out = in_halves if half_points else in_proportion
    shares = share_out(exactly(points), [step.marks for step in steps])
    return tuple(
        Part(f"{number}{_letters(index)}", number, step, shares[index], place)
        for index, step in enumerate(steps)
    )


def _letters(index: int) -> str:
    rounds, place = divmod(index, len(ascii_lowercase))
    return (_letters(rounds - 1) if rounds else "") + ascii_lowercase[place]
