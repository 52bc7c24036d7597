"""A grading scheme says how a course's assignments and exams add up to a grade."""

import re
from collections.abc import Mapping

from pydantic import Field

from webapp.errors import BadInput
from webapp.exams.design.records import Record

MOST_GROUPS = 20
MOST_BOUNDARIES = 40

# A grade such as “1,3” has a comma of its own, so a comma separates only after a letter or a sign.
_BOUNDARY = re.compile(
    r"(?P<grade>.{1,30}?)(?:[\s:;=≥>|]+|(?<=\D),\s*|,\s+)(?:from\s+)?"
    r"(?P<least>\d{1,3}(?:[.,]\d+)?)\s*%?"
)


class Group(Record):
    id: str
    name: str
    weight: float | None = None  # in percent. If no group has one, every point counts the same.
    dropped: int = 0  # so many of each student's lowest results do not count
    threshold: float | None = None  # the percentage that a student must reach in it


class Boundary(Record):
    grade: str
    least: float  # percent


def _usual_groups() -> list[Group]:
    return [Group(id="homework", name="Homework"), Group(id="exams", name="Exams")]


class Scheme(Record):
    groups: list[Group] = Field(default_factory=_usual_groups)
    places: dict[int, str] = Field(default_factory=dict)  # an exam's group, or "" if it has none
    boundaries: list[Boundary] = Field(default_factory=list)  # the best grade comes first
    shows_grades: bool = False  # to the students

    @property
    def has_weights(self) -> bool:
        return any(group.weight is not None for group in self.groups)

    def group_of(self, exam_id: int, kind: str) -> Group | None:
        wanted = self.places.get(exam_id, "homework" if kind == "homework" else "exams")
        return next((group for group in self.groups if group.id == wanted), None)

    def grade_for(self, percent: float) -> str:
        return next((each.grade for each in self.boundaries if percent >= each.least), "")

    def for_copies(self, new_ids: Mapping[int, int]) -> "Scheme":
        """Next term's boundaries are tried before its students see them."""
        places = {new_ids[old]: group for old, group in self.places.items() if old in new_ids}
        return self.model_copy(update={"places": places, "shows_grades": False})


def read_boundaries(text: str) -> list[Boundary]:
    """Each line has a grade, and then the percentage from which it is given."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_BOUNDARIES:
        raise BadInput(f"Give at most {MOST_BOUNDARIES} grades.")
    found = sorted(map(_boundary, lines), key=lambda each: -each.least)
    for index, each in enumerate(found):
        for better in found[:index]:
            if better.grade == each.grade:
                raise BadInput(f"The grade “{each.grade}” is there twice.")
            if better.least == each.least:
                raise BadInput(f"“{better.grade}” and “{each.grade}” start at the same percentage.")
    if found and found[-1].least:
        raise BadInput(
            f"Nothing says which grade is given below {found[-1].least:g}%. "
            "Add a line such as “F 0”."
        )
    return found


def as_lines(boundaries: list[Boundary]) -> str:
    return "\n".join(f"{each.grade} {each.least:g}" for each in boundaries)


def _boundary(line: str) -> Boundary:
    found = _BOUNDARY.fullmatch(line[:100])
    if not found or (least := float(found["least"].replace(",", "."))) > 100:
        raise BadInput(
            f"“{line[:40]}” is not a grade and then a percentage from 0 to 100, such as “B+ 82.5”."
        )
    return Boundary(grade=found["grade"].strip(), least=least)
