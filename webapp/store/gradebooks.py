"""A course's gradebook is read from stored totals, so opening it marks nothing again."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from webapp.assignments.enrolling import id_on
from webapp.assignments.gradebook.entries import Entry, Item, Status
from webapp.assignments.gradebook.scheme import Scheme
from webapp.assignments.gradebook.table import Gradebook, Row
from webapp.assignments.timing import Rules, State
from webapp.errors import BadInput
from webapp.exams.design.roster import Roster, Student
from webapp.exams.exam import Plan
from webapp.parallel import Workers
from webapp.store import attempts, exams, members, tables, totals
from webapp.store.attempts import Attempt
from webapp.store.courses import roster_of
from webapp.store.database import Database, Missing
from webapp.store.tables import assignments, courses, excusals, paper_releases, scan_files

_WorkOut = Callable[[Database, int, Collection[int], Workers], None]
_PLACES = 6  # With the 2 that are shown, 3.33 of 6.67 would be less than half.
_NOT_STARTED = {
    State.EARLY: Entry(Status.NOT_STARTED),
    State.OPEN: Entry(Status.NOT_STARTED),
    State.MISSED: Entry(Status.MISSED),
}


@dataclass(frozen=True)
class Reading:
    book: Gradebook
    roster: Roster
    # For an item and a way of working totals out, the members or the scripts that wait for it.
    waiting: Mapping[tuple[Item, _WorkOut], Collection[int]]

    @property
    def is_complete(self) -> bool:
        return all(work_out is totals.work_out_running for _, work_out in self.waiting)


def read(
    database: Database, course_id: int, member_id: int | None = None, exam_id: int | None = None
) -> Reading:
    """Read all of it, or one row, or one column. A total that is not stored is unknown."""
    with database.reading() as connection:
        found = [row for row in _exams(connection, course_id) if exam_id in (None, row.id)]
        drafts = [_item(row, _plan(database, row)) for row in found if row.published is False]
        reader = _Reader(database, connection, course_id, member_id)
        return reader.read([row for row in found if row.published is not False], drafts)


def items(database: Database, course_id: int) -> list[Item]:
    """List the course's items, and the assignments that will be items once they are published."""
    with database.glancing() as connection:
        return [_item(row, _plan(database, row)) for row in _exams(connection, course_id)]


def read_completed(
    database: Database,
    course_id: int,
    workers: Workers,
    member_id: int | None = None,
    wanted: Callable[[Item], bool] = lambda _: True,
    *,
    with_running: bool = False,
) -> Reading:
    """First work out the missing totals of the wanted items. A fault in one holds no other up."""
    reading = read(database, course_id, member_id)
    waiting = [
        (item, work_out, ids)
        for (item, work_out), ids in reading.waiting.items()
        if wanted(item) and (with_running or work_out is not totals.work_out_running)
    ]
    for item, work_out, ids in waiting:
        try:
            work_out(database, item.id, ids, workers)
        except (BadInput, Missing) as error:
            logging.getLogger(__name__).error("Exam %s has no totals: %s", item.id, error)
    return read(database, course_id, member_id) if waiting else reading


def scheme_of(connection: Connection, course_id: int) -> Scheme:
    if not (text := connection.scalar(select(courses.c.scheme).filter_by(id=course_id))):
        raise Missing
    return Scheme.model_validate_json(text)


def change_scheme(database: Database, course_id: int, edit: Callable[[Scheme], Scheme]) -> None:
    """The edit is made to what is stored at that moment, so it undoes nobody else's."""
    with database.writing() as connection:
        edited = edit(scheme_of(connection, course_id)).model_dump_json()
        connection.execute(update(courses).filter_by(id=course_id).values(scheme=edited))


def excuse(database: Database, course_id: int, member_id: int, exam_id: int, wanted: bool) -> None:
    place = {"exam_id": exam_id, "member_id": member_id}
    with database.writing() as connection:
        members.one(connection, course_id=course_id, id=member_id, role="student")
        if not connection.scalar(
            select(tables.exams.c.id).filter_by(id=exam_id, course_id=course_id)
        ):
            raise Missing
        connection.execute(delete(excusals).filter_by(**place))
        if wanted:
            connection.execute(insert(excusals).values(place))


class _Reader:
    def __init__(
        self, database: Database, connection: Connection, course_id: int, member_id: int | None
    ) -> None:
        self._database, self._connection = database, connection
        self._course_id, self._member_id, self._now = course_id, member_id, time.time()
        self._roster = roster_of(connection, course_id)
        which = {"role": "student", "active": True} | ({"id": member_id} if member_id else {})
        self._students = members.listed(connection, course_id, **which)
        self._entries: dict[int, dict[int, Entry]] = {each.id: {} for each in self._students}
        self._waiting: dict[tuple[Item, _WorkOut], list[int]] = defaultdict(list)
        self._strays: dict[int, list[str]] = defaultdict(list)

    def read(self, exam_rows: list[Any], drafts: list[Item]) -> Reading:
        online: dict[int, list[Attempt]] = defaultdict(list)
        exam_ids = [row.id for row in exam_rows]
        for attempt in attempts.with_totals(self._connection, exam_ids, self._member_id):
            online[attempt.exam_id].append(attempt)
        columns = []
        for row in exam_rows:
            plan = _plan(self._database, row)
            columns.append(item := _item(row, plan))
            if plan.missing_exercises:
                self._fill(item, lambda _: Entry(Status.UNKNOWN))
            elif row.rules:
                self._read_online(item, plan, online[item.id])
            else:
                self._read_on_paper(item, plan)
        self._excuse()
        rows = [Row(m.id, m.student, self._entries[m.id]) for m in self._students if m.student]
        scheme = scheme_of(self._connection, self._course_id)
        book = Gradebook(scheme, columns, rows, self._strays, drafts)
        return Reading(book, self._roster, self._waiting)

    def _read_online(self, item: Item, plan: Plan, found: list[Attempt]) -> None:
        adjusted = _adjustments(plan)
        for attempt in found:
            row, state = attempt.row, attempt.timing.state(self._now)
            points = _with(row.points, adjusted["student", row.student_id])
            if state in _NOT_STARTED:
                entry = _NOT_STARTED[state]
            elif state is State.WORKING:
                if item.sends_early and row.basis != totals.online_basis(attempt, is_over=False):
                    self._waiting[item, totals.work_out_running].append(attempt.member_id)
                entry = Entry(Status.WORKING, points, row.saved, ends=attempt.timing.cutoff)
            elif row.basis != totals.online_basis(attempt, is_over=True):
                self._waiting[item, totals.work_out_finished].append(attempt.member_id)
                entry = Entry(Status.UNKNOWN)
            else:
                status = Status.UNMARKED if row.unmarked else Status.GRADED
                entry = Entry(status, points, row.saved, attempt.has_old_terms)
            self._entries[attempt.member_id][item.id] = entry

    def _read_on_paper(self, item: Item, plan: Plan) -> None:
        whose, found = self._ids_on_the_roster(item), {}
        rows = [row for row in totals.paper_rows(self._connection, item.id) if row.last_entry]
        bases, adjusted = totals.paper_bases(plan, rows), _adjustments(plan)
        wanted = {each.student_id for each in self._students}
        for row in rows:
            student_id = whose(exams.student_in(row))
            if self._member_id and student_id not in wanted:
                continue
            if row.basis != bases[row.id]:
                self._waiting[item, totals.work_out_on_paper].append(row.id)
                found[student_id] = Entry(Status.UNKNOWN)
            elif row.points is None:
                continue
            elif student_id is None or student_id in found:
                self._strays[item.id].append(row.student_id or f"paper {row.code}")
            else:
                more = adjusted["student", row.student_id] + adjusted["paper", row.code]
                status = Status.UNMARKED if row.unmarked else Status.GRADED
                found[student_id] = Entry(status, _with(row.points, more))
        papers = select(*tables.papers.c["student_id", "student_name"]).filter_by(exam_id=item.id)
        named = {
            whose(exams.student_in(r)) for r in self._connection.execute(papers) if r.student_id
        }
        unread = select(scan_files.c.id).filter_by(exam_id=item.id)
        is_reading = self._connection.scalar(unread.where(scan_files.c.done < scan_files.c.pages))
        absent = Entry(Status.MISSED if item.is_released and not is_reading else Status.NOT_ENTERED)

        def entry_of(student_id: str | None) -> Entry:
            is_expected = student_id in named or not named
            return found.get(student_id, absent if is_expected else Entry(Status.NO_PAPER))

        self._fill(item, entry_of)

    def _ids_on_the_roster(self, item: Item) -> Callable[[Student | None], str | None]:
        query = select(tables.exams.c.roster).filter_by(id=item.id)
        theirs = Roster.model_validate_json(self._connection.execute(query).scalar_one())
        return lambda student: id_on(self._roster, student, theirs) if student else None

    def _fill(self, item: Item, entry_of: Callable[[str | None], Entry]) -> None:
        for each in self._students:
            self._entries[each.id][item.id] = entry_of(each.student_id)

    def _excuse(self) -> None:
        query = select(excusals).join(tables.members).filter_by(course_id=self._course_id)
        for exam_id, member_id in self._connection.execute(query):
            if exam_id in self._entries.get(member_id, ()):
                self._entries[member_id][exam_id] = Entry(Status.EXCUSED)


def _exams(connection: Connection, course_id: int) -> list[Any]:
    own = tables.exams.c["id", "origin", "created", "revision"]
    on_paper = paper_releases.c.released.label("released_on_paper")
    query = select(*own, *assignments.c["rules", "published", "released"], on_paper)
    query = query.select_from(tables.exams.outerjoin(assignments).outerjoin(paper_releases))
    query = query.where(tables.exams.c.course_id == course_id).order_by(tables.exams.c.id)
    return [*connection.execute(query)]


def _plan(database: Database, row: Any) -> Plan:
    return exams.kept_plan(database, row.id, (row.created, row.revision))


def _item(row: Any, plan: Plan) -> Item:
    rules = Rules.model_validate_json(row.rules) if row.rules else None
    return Item(
        row.id,
        row.origin or row.id,
        plan.blueprint.title,
        rules.kind if rules else "paper",
        round(float(plan.printed_points if plan.missing_exercises else plan.out_of), _PLACES),
        is_released=bool(row.released or row.released_on_paper),
        sends_early=bool(rules and rules.sends_early),
    )


def _adjustments(plan: Plan) -> dict[tuple[str, str | None], float]:
    found: dict[tuple[str, str | None], float] = defaultdict(float)
    for each in plan.adjustments:
        found[("student", each.student) if each.student else ("paper", each.paper)] += each.points
    return found


def _with(points: float | None, adjustment: float) -> float | None:
    return None if points is None else round(max(points + adjustment, 0.0), _PLACES)
