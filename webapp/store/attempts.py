"""Where each student stands with an assignment, and what starts, ends and reopens an attempt."""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, delete, exists, func, insert, or_, select, update

from webapp.assignments.stored_grades import Basis, LatePolicy, StoredGrade
from webapp.assignments.timing import MoreTime, Rules, State, Timing
from webapp.assignments.tries import Tries
from webapp.caching import cached_property
from webapp.errors import BadInput
from webapp.exams.design.roster import Student
from webapp.exams.exam import Override, Paper
from webapp.store import accounts, tables
from webapp.store.database import Database, Missing
from webapp.store.exams import student_columns
from webapp.store.prepared import Prepared
from webapp.store.tables import allowances, assignments, attempts, members, papers, scripts

_TRIES = TypeAdapter(dict[int, Tries])


class NoPaper(Missing):
    """The student joined after the variants were drawn, so one must be drawn for them first."""


@dataclass(frozen=True)
class Attempt:
    """Until it is started, it has a member and a timing, and no more."""

    exam_id: int
    member_id: int
    student: Student | None  # none in a preview
    timing: Timing
    row: Any

    @property
    def id(self) -> int:
        if self.row.id is None:
            raise Missing
        return int(self.row.id)

    @property
    def is_started(self) -> bool:
        return self.timing.started is not None

    @property
    def zone(self) -> str:
        return str(self.row.zone)

    @property
    def saved(self) -> float | None:
        saved: float | None = self.row.saved
        return saved

    @cached_property
    def tries(self) -> dict[int, Tries]:
        """By question."""
        return _TRIES.validate_json(self.row.tries or "{}")

    @property
    def late_policy(self) -> LatePolicy:
        """Those that it was graded under."""
        return _late_policy(self.row.terms) if self.row.terms else LatePolicy.of(self.timing)

    @property
    def has_old_terms(self) -> bool:
        """Whether a regrade could change its late penalty."""
        return not self.late_policy.charges_like(LatePolicy.of(self.timing), self.saved or 0)

    @property
    def days_late(self) -> int:
        """Its last save came so many days late, by today's dates."""
        return LatePolicy.of(self.timing).day_of(self.saved or 0)

    @cached_property
    def stored_grade(self) -> StoredGrade | None:
        return StoredGrade.model_validate_json(self.row.grade) if self.row.grade else None


def _own(table: Any) -> Any:
    return (table.c.exam_id == assignments.c.exam_id) & (table.c.member_id == members.c.id)


def _joined(*, is_started: bool) -> Any:
    return (
        select(
            *(column for column in attempts.c if column.name not in ("exam_id", "member_id")),
            assignments.c.exam_id,
            assignments.c.questions,
            assignments.c.rules,
            tables.courses.c.zone,
            members.c.id.label("member_id"),
            members.c.student_id,
            members.c.name,
            members.c.extra_percent,
            allowances.c.minutes,
            allowances.c.until,
        )
        .select_from(assignments.join(tables.exams).join(tables.courses))
        .join(members, members.c.course_id == tables.exams.c.course_id)
        .join(attempts, _own(attempts), isouter=not is_started)
        .outerjoin(allowances, _own(allowances))
    )


# Built once: building a query costs more than running it.
_WHOSE = assignments.c.exam_id == bindparam("exam"), members.c.id == bindparam("member")
_ALL = _joined(is_started=False)
ONE = _ALL.where(*_WHOSE)
_LOCKED = _joined(is_started=True).where(*_WHOSE).with_for_update(of=attempts)
_UPDATE = update(attempts).filter_by(id=bindparam("attempt"), revision=bindparam("as_read"))
_PAPER = (
    select(papers.c.code, papers.c.problems)
    .select_from(scripts.join(papers))
    .where(scripts.c.id == bindparam("attempt"))
)
_LOAD, _LOAD_PAPER = Prepared(ONE), Prepared(_PAPER)
_CODES = select(papers.c.code).filter_by(exam_id=bindparam("exam")).order_by(papers.c.position)
_OWN_CODE = _CODES.where(papers.c.student_id == bindparam("student_id"))
_PREVIEWS_CODE = _CODES.where(papers.c.student_id.is_(None))
_NEW_SCRIPT, _NEW_ATTEMPT = insert(scripts).returning(scripts.c.id), insert(attempts)


def load(database: Database, exam_id: int, member_id: int) -> Attempt:
    return from_row(database.one(_LOAD, exam=exam_id, member=member_id))


def read(connection: Connection, exam_id: int, member_id: int, query: Any = ONE) -> Attempt:
    if row := connection.execute(query, {"exam": exam_id, "member": member_id}).first():
        return from_row(row)
    raise Missing


def of_students(connection: Connection, exam_id: int) -> list[Attempt]:
    which = assignments.c.exam_id == exam_id, members.c.role == "student", members.c.active
    return [*map(from_row, connection.execute(_ALL.where(*which).order_by(members.c.id)))]


def started_by(connection: Connection, exam_id: int, member_ids: Collection[int]) -> list[Attempt]:
    query = _ALL.where(attempts.c.exam_id == exam_id, members.c.id.in_(member_ids))
    return [*map(from_row, connection.execute(query))]


def with_totals(
    connection: Connection, exam_ids: Sequence[int], member_id: int | None
) -> list[Attempt]:
    """Return the students' attempts at these assignments, started or not.

    Their rows have the columns of `totals`, in place of the tries and the grade, which are large.
    """
    light = [column for column in _ALL.selected_columns if column.name not in ("tries", "grade")]
    query = _ALL.with_only_columns(*light, *tables.totals.c["basis", "points", "unmarked"])
    query = query.outerjoin(tables.totals, tables.totals.c.script_id == attempts.c.id)
    which = assignments.c.exam_id.in_(exam_ids), members.c.role == "student", members.c.active
    if member_id:
        query = query.where(members.c.id == member_id)
    return [*map(from_row, connection.execute(query.where(*which)))]


def not_handed_in(connection: Connection, exam_ids: Sequence[int]) -> list[Attempt]:
    """Return the students' attempts that are running, or whose time has simply run out."""
    which = attempts.c.exam_id.in_(exam_ids), attempts.c.submitted.is_(None)
    return [*map(from_row, connection.execute(_ALL.where(*which, members.c.role == "student")))]


def of_class(database: Database, exam_id: int) -> list[Attempt]:
    with database.glancing() as connection:
        return of_students(connection, exam_id)


def of_member(database: Database, member_id: int) -> dict[int, Attempt]:
    with database.glancing() as connection:
        rows = connection.execute(_ALL.where(members.c.id == member_id))
        return {row.exam_id: from_row(row) for row in rows}


def paper_of(connection: Connection, attempt: Attempt) -> Paper:
    return _paper(attempt, *connection.execute(_PAPER, {"attempt": attempt.id}).one())


def load_paper(database: Database, attempt: Attempt) -> Paper:
    return _paper(attempt, *database.one(_LOAD_PAPER, attempt=attempt.id))


@contextmanager
def locked(
    database: Database, exam_id: int, member_id: int
) -> Iterator[tuple[Connection, Attempt]]:
    """Changes to one started attempt take turns, and hold no other's up."""
    with database.writing(in_turn=False) as connection:
        yield connection, lock(connection, exam_id, member_id)


def lock(connection: Connection, exam_id: int, member_id: int) -> Attempt:
    return read(connection, exam_id, member_id, _LOCKED)


def change(connection: Connection, attempt: Attempt, **values: Any) -> bool:
    """It locks the attempt. False, with nothing done, if that has changed since it was read."""
    revision = attempt.row.revision
    place = {"attempt": attempt.id, "as_read": revision, "revision": revision + 1}
    return bool(connection.execute(_UPDATE, place | values).rowcount)


def overrides_of(connection: Connection, attempt: Attempt) -> list[Override]:
    states = connection.scalars(select(tables.overrides.c.state).filter_by(attempt_id=attempt.id))
    return [*map(Override.model_validate_json, states)]


def grade_to_amend(connection: Connection, attempt: Attempt) -> str | None:
    """Return the grade to store with a change by the staff. Call it before making that change.

    The grade notes what it rested on, so that the change can be worked in when it is next needed.
    """
    stored_grade = attempt.stored_grade
    if stored_grade and not stored_grade.basis:
        last = connection.scalar(
            select(func.max(tables.entries.c.id)).filter_by(script_id=attempt.id)
        )
        overrides = overrides_of(connection, attempt)
        basis = Basis(terms=attempt.late_policy, last_entry=last or 0, overrides=overrides)
        stored_grade = stored_grade.model_copy(update={"basis": basis})
    return stored_grade.model_dump_json() if stored_grade else None


def start(database: Database, exam_id: int, member_id: int, now: float, token: str = "") -> None:
    """`token` is the sign-in, which must not run out in the middle."""
    with database.writing() as connection:
        attempt = read(connection, exam_id, member_id)
        if attempt.is_started:
            return
        if (state := attempt.timing.state(now)) is not State.OPEN:
            raise BadInput("It is not open yet." if state is State.EARLY else "It has closed.")
        student = student_columns(attempt.student)
        own = _OWN_CODE if attempt.student else _PREVIEWS_CODE
        if not (code := connection.scalar(own, {"exam": exam_id, **student})):
            raise NoPaper
        script_id = connection.scalar(_NEW_SCRIPT, {"exam_id": exam_id, "code": code, **student})
        row = {"id": script_id, "started": now, "tries": "{}"}
        place = {"exam_id": exam_id, "member_id": member_id, "revision": 0, "size": 0}
        connection.execute(_NEW_ATTEMPT, row | place)
        accounts.prolong(connection, token)


def discard_preview(database: Database, exam_id: int, member_id: int) -> None:
    with locked(database, exam_id, member_id) as (connection, attempt):
        if not attempt.student:
            connection.execute(delete(scripts).filter_by(id=attempt.id))


def close(database: Database, exam_id: int, member_id: int, now: float) -> bool:
    """Whether it is over. If so, it stays so when the dates change, until it is reopened."""
    with locked(database, exam_id, member_id) as (connection, attempt):
        is_over = attempt.timing.state(now) is State.OVER
        if is_over and attempt.timing.submitted is None:
            change(connection, attempt, submitted=attempt.timing.cutoff)
        return is_over


def set_tries(database: Database, attempt: Attempt, number: int, tries: Tries) -> bool:
    """Marking is too slow to hold the lock. False if the attempt has changed since it was read."""
    text = _TRIES.dump_json(attempt.tries | {number: tries}).decode()
    with database.writing(in_turn=False) as connection:
        return change(connection, attempt, tries=text)


def with_late_saves(
    database: Database, exam_id: int, member_id: int | None = None, *, undecided: bool = False
) -> set[int]:
    """The members who have a save that came late, and has not been overtaken or counted since.

    With `undecided`, the saves that an instructor has chosen to leave out are passed over too.
    """
    with database.glancing() as connection:
        return late_savers(connection, exam_id, member_id, undecided=undecided)


def late_savers(
    connection: Connection, exam_id: int, member_id: int | None = None, *, undecided: bool
) -> set[int]:
    late, later = tables.entries.alias(), tables.entries.alias()
    same = (late.c[name] == later.c[name] for name in ("script_id", "question", "key"))
    counts = later.c.void.is_(None)
    settles = or_(counts, later.c.void == "declined") if undecided else counts
    settled = exists().where(*same, settles, later.c.stamp >= late.c.stamp)
    query = select(attempts.c.member_id).join(late, late.c.script_id == attempts.c.id)
    which = attempts.c.exam_id == exam_id, late.c.void == "late"
    if member_id:
        query = query.where(attempts.c.member_id == member_id)
    return set(connection.scalars(query.where(*which, ~settled)))


def _paper(attempt: Attempt, code: str, problems: str) -> Paper:
    return Paper(code=code, student=attempt.student, problems=json.loads(problems))


@lru_cache(maxsize=256)
def _rules(text: str, is_preview: bool) -> Rules:
    rules = Rules.model_validate_json(text)
    return rules.model_copy(update={"opens": None, "closes": None}) if is_preview else rules


@lru_cache(maxsize=256)
def _late_policy(text: str) -> LatePolicy:
    return LatePolicy.model_validate_json(text)


def from_row(row: Any) -> Attempt:
    student = Student(id=row.student_id, name=row.name) if row.student_id else None
    rules, allowance = _rules(row.rules, not student), MoreTime(row.minutes or 0, row.until)
    times = row.started, row.submitted, row.reopened
    timing = Timing(rules, allowance, *times, row.zone, row.extra_percent)
    return Attempt(row.exam_id, row.member_id, student, timing, row)
