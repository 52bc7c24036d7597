"""Assignments: exams that are sat online, with their rules and each student's paper."""

import json
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Any

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select, update

from webapp.assignments.issuing import issues
from webapp.assignments.timing import GRACE, MoreTime, Rules, Timing
from webapp.errors import BadInput
from webapp.exams.design.blueprint import Blueprint, Question
from webapp.exams.design.building import Order, build
from webapp.exams.design.dealing import Hand, hand_of
from webapp.exams.design.roster import Roster, Student
from webapp.exams.exam import Exam, Plan
from webapp.exams.papers.codes import new_code
from webapp.parallel import Workers
from webapp.problems.registry import UnknownExercise
from webapp.problems.variants.rng import Rng
from webapp.problems.variants.themes import Themes
from webapp.store import exams, members, tables
from webapp.store.attempts import change, grade_to_amend, lock, of_students
from webapp.store.attempts import read as read_attempt
from webapp.store.database import Database, Missing
from webapp.store.prepared import Prepared
from webapp.store.tables import allowances, assignments, attempts, courses, digests, papers

_exams = tables.exams.c
_OVERTAKEN = "Somebody else has just changed this, so nothing was saved. Reload the page."


@dataclass(frozen=True)
class Assignment:
    id: int
    course_id: int
    course: str
    zone: str
    plan: Plan
    rules: Rules
    published: bool
    released: float | None

    @property
    def title(self) -> str:
        return self.plan.blueprint.title

    @property
    def has_shared_problem(self) -> bool:
        """Say whether a problem is the same for every student who gets it."""
        return any(map(_is_fixed, self.plan.blueprint.all_questions))


_ASSIGNMENTS = select(
    assignments, _exams.course_id, _exams.created, _exams.revision, courses.c.title, courses.c.zone
).select_from(assignments.join(tables.exams).join(courses))
_ONE = _ASSIGNMENTS.where(_exams.id == bindparam("exam"))
_LOAD = Prepared(_ONE)
_WITH_PLAN = _ONE.add_columns(_exams.plan)


def add(
    database: Database,
    course_id: int,
    design: Blueprint,
    rules: Rules,
    workers: Workers,
    themes: Themes | None,
) -> int:
    """Unpublished. Its one unnamed paper is the staff's preview."""
    exam, _ = build(design, Order([None], Roster()), workers, themes)
    with database.writing() as connection:
        exam_id = add_built(connection, course_id, exam, rules)
    give_papers(database, exam_id, workers, themes)
    return exam_id


def add_built(connection: Connection, course_id: int, exam: Exam, rules: Rules) -> int:
    exam_id = exams.add(connection, exam, None, course_id)
    row = {"exam_id": exam_id, "rules": rules.model_dump_json(), "published": False}
    connection.execute(insert(assignments).values(questions=len(exam.frames), **row))
    return exam_id


def load(database: Database, exam_id: int) -> Assignment:
    return _with_kept_plan(database, database.one(_LOAD, exam=exam_id))


def read(connection: Connection, exam_id: int) -> Assignment:
    if row := connection.execute(_WITH_PLAN, {"exam": exam_id}).first():
        return _assignment(row, Plan.model_validate_json(row.plan))
    raise Missing


def of_course(database: Database, course_id: int) -> list[Assignment]:
    query = _ASSIGNMENTS.where(_exams.course_id == course_id).order_by(_exams.id.desc())
    with database.glancing() as connection:
        rows = connection.execute(query).all()
    return [_with_kept_plan(database, row) for row in rows]


def set_rules(
    database: Database, exam_id: int, rules: Rules, replacing: Rules | None = None
) -> None:
    """With `replacing`, the change is refused if the stored rules are no longer those."""
    with database.writing() as connection:
        old = read(connection, exam_id).rules
        if replacing and replacing != old:
            raise BadInput(_OVERTAKEN)
        if rules.late_days < max(old.late_days, old.late_days_used):
            used = max((each.days_late for each in of_students(connection, exam_id)), default=0)
            rules = rules.model_copy(update={"late_days_used": used})
        _set(connection, exam_id, rules=rules.model_dump_json())


def publish(database: Database, exam_id: int, published: bool) -> None:
    sat = select(attempts).join(tables.members).where(tables.members.c.role == "student")
    with database.writing() as connection:
        if not published and connection.scalar(
            select(exists(sat.where(attempts.c.exam_id == exam_id)))
        ):
            raise BadInput("A student has started, so it cannot be hidden. Change its dates.")
        _set(connection, exam_id, published=published)


def allow(
    database: Database,
    exam_id: int,
    member_id: int,
    allowance: MoreTime,
    replacing: MoreTime | None = None,
) -> None:
    """The student's late penalty follows at once. `replacing` is as in `set_rules`."""
    place = {"exam_id": exam_id, "member_id": member_id}
    with database.writing() as connection:
        attempt = read_attempt(connection, exam_id, member_id)
        if replacing and replacing != attempt.timing.allowance:
            raise BadInput(_OVERTAKEN)
        if attempt.is_started and allowance != attempt.timing.allowance:
            attempt = lock(connection, exam_id, member_id)
            reopened = attempt.timing.allowing(allowance).reopened
            grade = grade_to_amend(connection, attempt)
            change(connection, attempt, reopened=reopened, terms=None, grade=grade)
        connection.execute(delete(allowances).filter_by(**place))
        if allowance != MoreTime():
            connection.execute(insert(allowances).values(place | vars(allowance)))


def give_papers(
    database: Database,
    exam_id: int,
    workers: Workers,
    themes: Themes | None,
    only: Sequence[Student] = (),
) -> None:
    """To these students, or to all of the course, if they have none."""
    with database.reading() as connection:
        assignment = read(connection, exam_id)
        people = [] if only else members.listed(connection, assignment.course_id, active=True)
        enrolled = [*only, *(each.student for each in people)]
        having = set(_holders(connection, exam_id).values())
        if not (late := [student for student in enrolled if student and student.id not in having]):
            return
        taken, plan = _digests(connection, exam_id), assignment.plan
        dealt = _hands(connection, exam_id) if plan.blueprint.has_pools else []
    drawn = issues(plan, len(late), taken, workers, themes, dealt)
    with database.writing() as connection:
        read(connection, exam_id)
        holders, rng = _holders(connection, exam_id), Rng("codes", secrets.randbits(128))
        having, rows, new = set(holders.values()), [], set()
        for student, issue in zip(late, drawn, strict=True):
            if student.id not in having:  # another request may have been first
                holders[code := new_code(rng, holders)] = student.id
                own = {"exam_id": exam_id, "code": code, "problems": json.dumps(issue.problems)}
                place = {"position": len(holders), "withdrawn": False}
                rows.append(own | place | exams.student_columns(student))
                new |= issue.digests
        if rows:
            connection.execute(insert(papers), rows)
        if new := new - _digests(connection, exam_id):
            connection.execute(insert(digests), [{"exam_id": exam_id, "digest": d} for d in new])


def give_course_papers(
    database: Database, course_id: int, workers: Workers, themes: Themes | None
) -> None:
    for each in of_course(database, course_id):
        with suppress(UnknownExercise):  # a student without a paper gets one at the start
            give_papers(database, each.id, workers, themes)


def guarded(database: Database, now: float) -> tuple[tuple[int, int], ...]:
    """The assignments whose keys must stay secret, each with the number of its digests."""
    count = select(func.count()).where(digests.c.exam_id == assignments.c.exam_id)
    query = select(assignments, courses.c.zone, count.scalar_subquery().label("digests"))
    query = query.select_from(assignments.join(tables.exams).join(courses))
    query = query.where(assignments.c.published)
    with database.reading() as connection:
        rows = connection.execute(query.order_by(assignments.c.exam_id)).all()
        return tuple(
            (row.exam_id, row.digests)
            for row in rows
            if row.released is None or (last_cutoff(connection, row) or inf) + GRACE > now
        )


def digests_of(database: Database, exam_ids: Sequence[int]) -> frozenset[str]:
    with database.glancing() as connection:
        return frozenset(_digests(connection, *exam_ids))


def _is_fixed(asked: Question) -> bool:
    variables = asked.question.variables.values() if asked.question else ()
    has_fixed_data = asked.stands_alone or asked.given is not None
    return has_fixed_data and not any(each.is_drawn for each in variables)


def last_cutoff(connection: Connection, row: Any) -> float | None:
    """Nobody can work after this time. The row is an assignment's, with its course's zone."""
    most = select(func.max(allowances.c.minutes), func.max(allowances.c.until))
    minutes, until = connection.execute(most.filter_by(exam_id=row.exam_id)).one()
    latest = select(func.max(attempts.c.reopened)).filter_by(exam_id=row.exam_id)
    rules, allowance = Rules.model_validate_json(row.rules), MoreTime(minutes or 0, until)
    course = select(_exams.course_id).filter_by(id=row.exam_id).scalar_subquery()
    standing = select(func.max(tables.members.c.extra_percent)).filter_by(course_id=course)
    reopened, percent = connection.scalar(latest), connection.scalar(standing) or 0
    return Timing(rules, allowance, reopened=reopened, zone=row.zone, extra_percent=percent).cutoff


def _holders(connection: Connection, exam_id: int) -> dict[str, str | None]:
    query = select(papers.c.code, papers.c.student_id).filter_by(exam_id=exam_id)
    return {row.code: row.student_id for row in connection.execute(query)}


def _hands(connection: Connection, exam_id: int) -> list[Hand]:
    """The preview has no student, so it does not count towards an even deal."""
    own = select(papers.c.problems).filter_by(exam_id=exam_id).order_by(papers.c.position)
    stored = connection.scalars(own.where(papers.c.student_id.is_not(None)))
    return [hand_of(json.loads(each)) for each in stored]


def _digests(connection: Connection, *exam_ids: int) -> set[str]:
    return set(connection.scalars(select(digests.c.digest).where(digests.c.exam_id.in_(exam_ids))))


def _set(connection: Connection, exam_id: int, **values: Any) -> None:
    connection.execute(update(assignments).filter_by(exam_id=exam_id).values(values))


def _with_kept_plan(database: Database, row: Any) -> Assignment:
    return _assignment(row, exams.kept_plan(database, row.exam_id, (row.created, row.revision)))


def _assignment(row: Any, plan: Plan) -> Assignment:
    rules = Rules.model_validate_json(row.rules)
    course = row.course_id, row.title, row.zone
    return Assignment(row.exam_id, *course, plan, rules, bool(row.published), row.released)
