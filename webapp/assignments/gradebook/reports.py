"""An instructor is told what is still open in a gradebook, and how its totals are spread."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from webapp.assignments.gradebook.entries import Item, Status
from webapp.assignments.gradebook.scheme import Boundary, Scheme
from webapp.assignments.gradebook.table import Gradebook
from webapp.exams.design.roster_reading import some

_BAND = 5  # percent
_WARNINGS = {
    Status.UNMARKED: "Students whose work is not fully marked: {n:,}.",
    Status.NOT_ENTERED: (
        "Students whose script has not been entered: {n:,}. Once you release the grades, they "
        "count as absent, with 0."
    ),
    Status.NO_PAPER: "Students who have no paper, and for whom it does not count: {n:,}.",
    Status.UNKNOWN: "Grades that could not be worked out: {n:,}. Its own page says why.",
}


class GradeCount(NamedTuple):
    boundary: Boundary
    students: int
    just_below: int  # within one percentage point of it


def warnings(book: Gradebook) -> Iterator[tuple[Item, str]]:
    for item in book.items:
        statuses = book.statuses(item)
        for status, message in _WARNINGS.items():
            if statuses[status]:
                yield item, message.format(n=statuses[status])
        if stale := sum(row.entries[item.id].has_old_terms for row in book.rows):
            yield item, f"Late penalties that go by earlier dates, until you regrade: {stale:,}."
        if strays := book.strays.get(item.id):
            yield (
                item,
                f"These scripts are of nobody on the roster, and are left out: {some(strays)}.",
            )
    for item in book.awaited:
        yield (
            item,
            "No total is final until you publish this, delete it, or move it out of the total.",
        )


def totals(book: Gradebook) -> list[float]:
    return [each.percent for each in book.standings if each.percent is not None]


def histogram(percents: list[float]) -> list[tuple[int, int]]:
    """Return the start of each band of totals with its count. The last band has 100% and more."""
    counts = Counter(min(int(each // _BAND) * _BAND, 100 - _BAND) for each in percents)
    return [(start, counts[start]) for start in range(0, 100, _BAND)]


def grade_counts(scheme: Scheme, percents: list[float]) -> list[GradeCount]:
    counts = Counter(map(scheme.grade_for, percents))
    return [
        GradeCount(each, counts[each.grade], sum(0 < each.least - p <= 1 for p in percents))
        for each in scheme.boundaries
    ]
