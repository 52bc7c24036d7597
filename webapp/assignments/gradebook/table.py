"""A student's entries add up to a percentage in each group, and to a total."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from webapp.assignments.gradebook.entries import Entry, Item, Status
from webapp.assignments.gradebook.scheme import Group, Scheme
from webapp.caching import cached_property
from webapp.exams.design.roster import Student
from webapp.exams.points import rounded


class Threshold(StrEnum):
    MET = "met"
    OPEN = "still open"
    NOT_MET = "not met"


class _Result(NamedTuple):
    item_id: int
    points: float
    out_of: float


@dataclass(frozen=True)
class GroupResult:
    group: Group
    points: float
    out_of: float
    dropped: frozenset[int]  # the ids of items
    is_final: bool
    threshold: Threshold | None

    @property
    def percent(self) -> float | None:
        return rounded(100 * self.points / self.out_of) if self.out_of else None


@dataclass(frozen=True)
class Row:
    member_id: int
    student: Student
    entries: Mapping[int, Entry]  # by item


@dataclass(frozen=True)
class Standing:
    """What is pending does not count yet, so until it is final the total is one so far."""

    row: Row
    groups: Sequence[GroupResult]
    percent: float | None
    grade: str
    is_final: bool

    @cached_property
    def dropped(self) -> frozenset[int]:
        return frozenset().union(*(each.dropped for each in self.groups))


@dataclass(frozen=True)
class Gradebook:
    scheme: Scheme
    items: Sequence[Item]
    rows: Sequence[Row]
    # By item, the scripts of a paper exam that are of nobody on the course's roster.
    strays: Mapping[int, Sequence[str]] = field(default_factory=dict)
    drafts: Sequence[Item] = ()  # the assignments that are not published yet

    @cached_property
    def groups(self) -> list[tuple[Group, list[Item]]]:
        """List the groups that have items."""
        found = (
            (group, [each for each in self.items if self.group_of(each) == group])
            for group in self.scheme.groups
        )
        return [(group, items) for group, items in found if items]

    @cached_property
    def uncounted(self) -> list[Item]:
        return [each for each in self.items if not self.group_of(each)]

    @cached_property
    def awaited(self) -> list[Item]:
        """List the drafts that will count."""
        return [each for each in self.drafts if self.group_of(each)]

    @cached_property
    def empty_groups(self) -> list[Group]:
        """List the groups that have a weight, and no item yet."""
        filled = [group for group, _ in self.groups]
        return [group for group in self.scheme.groups if group.weight and group not in filled]

    @cached_property
    def standings(self) -> list[Standing]:
        return [*map(self._standing, self.rows)]

    def group_of(self, item: Item) -> Group | None:
        return self.scheme.group_of(item.id, item.kind)

    def statuses(self, item: Item) -> Counter[Status]:
        return Counter(row.entries[item.id].status for row in self.rows)

    def as_released(self) -> "Gradebook":
        """Return what the students may see. No sum in it rests on a grade that is not released."""
        rows = [
            replace(row, entries={i.id: row.entries[i.id].as_released(i) for i in self.items})
            for row in self.rows
        ]
        boundaries = self.scheme.boundaries if self.scheme.shows_grades else []
        scheme = self.scheme.model_copy(update={"boundaries": boundaries})
        return Gradebook(scheme, self.items, rows, drafts=self.drafts)

    def _standing(self, row: Row) -> Standing:
        results = [
            _group_result(group, items, row, [i for i in self.awaited if self.group_of(i) == group])
            for group, items in self.groups
        ]
        is_final = not (self.awaited or self.empty_groups) and all(g.is_final for g in results)
        counted = [each for each in results if each.out_of]
        # A group in which nothing counts gives its weight to the others.
        weights = [(g.group.weight or 0) if self.scheme.has_weights else g.out_of for g in counted]
        if not sum(weights):
            return Standing(row, results, None, "", is_final)
        shares = (weight * g.points / g.out_of for weight, g in zip(weights, counted, strict=True))
        percent = rounded(100 * sum(shares) / sum(weights))  # a boundary goes by what is shown
        return Standing(row, results, percent, self.scheme.grade_for(percent), is_final)


def _group_result(
    group: Group, items: Sequence[Item], row: Row, drafts: Sequence[Item]
) -> GroupResult:
    pairs = [(item, row.entries[item.id]) for item in items]
    counted = [_Result(i.id, entry.points or 0, i.out_of) for i, entry in pairs if entry.counts]
    pending = [item for item, entry in pairs if entry.is_pending] + [*drafts]
    kept = _without_the_lowest(counted, group.dropped)
    dropped = frozenset(each.item_id for each in counted) - {each.item_id for each in kept}
    return GroupResult(
        group, *_sums(kept), dropped, not pending, _threshold(group, counted, pending)
    )


def _without_the_lowest(results: Sequence[_Result], count: int) -> list[_Result]:
    """Those go whose loss leaves the best percentage, and one result always stays.

    Dropping the lowest percentages could punish a student for doing better in a large item. So the
    results are ranked by how far they lift the share reached so far, until it rises no more
    (Dinkelbach's method).
    """
    if not (count := min(count, max(len(results) - 1, 0))):
        return [*results]
    share = -1.0
    while True:
        kept = sorted(results, key=partial(_lift, share))[count:]
        points, out_of = _sums(kept)
        if points / out_of <= share:
            return kept
        share = points / out_of


def _lift(share: float, result: _Result) -> float:
    return result.points - share * result.out_of


def _threshold(
    group: Group, counted: Sequence[_Result], pending: Sequence[Item]
) -> Threshold | None:
    """It is decided once neither no points nor full points in what is pending would change it."""
    if group.threshold is None:
        return None
    reached = set()
    for share in (0, 1):
        imagined = [_Result(item.id, share * item.out_of, item.out_of) for item in pending]
        points, out_of = _sums(_without_the_lowest([*counted, *imagined], group.dropped))
        if out_of:
            reached.add(rounded(100 * points / out_of) >= group.threshold)
    if len(reached) != 1:
        return Threshold.OPEN
    return Threshold.MET if reached.pop() else Threshold.NOT_MET


def _sums(results: Sequence[_Result]) -> tuple[float, float]:
    return sum(each.points for each in results), sum(each.out_of for each in results)
