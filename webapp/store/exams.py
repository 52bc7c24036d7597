"""Exams and their papers."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from webapp.assignments.question_traces import own_questions_in, question_traces
from webapp.errors import BadInput
from webapp.exams.design.roster import Student
from webapp.exams.exam import Exam, Paper, Plan
from webapp.store.database import Database, Missing
from webapp.store.prepared import Prepared
from webapp.store.tables import (
    assignments,
    digests,
    exams,
    members,
    paper_releases,
    papers,
    planned_releases,
)

_PLAN = Prepared(select(exams.c.plan).where(exams.c.id == bindparam("exam")))


@dataclass(frozen=True)
class Listed:
    id: int
    title: str
    created: float
    papers: int
    course_id: int | None


def listed(database: Database, account_id: int) -> list[Listed]:
    """The paper exams that are this account's, or of a course on whose staff it is."""
    current = (papers.c.exam_id == exams.c.id) & ~papers.c.withdrawn
    count = select(func.count()).where(current).scalar_subquery()
    taught = select(members.c.course_id).filter_by(account_id=account_id, student_id=None)
    query = (
        select(exams.c.id, exams.c.title, exams.c.created, count, exams.c.course_id)
        .where((exams.c.owner_id == account_id) | exams.c.course_id.in_(taught))
        .where(exams.c.id.not_in(select(assignments.c.exam_id)))
        .order_by(exams.c.id.desc())
    )
    with database.reading() as connection:
        return [Listed(*row) for row in connection.execute(query)]


def add(connection: Connection, exam: Exam, owner_id: int | None, course_id: int | None) -> int:
    whose = {"owner_id": owner_id, "course_id": course_id}
    new = insert(exams).values(created=time.time(), revision=0, **whose, **_columns(exam))
    exam_id: int = connection.execute(new.returning(exams.c.id)).scalar_one()
    _write_papers(connection, exam_id, exam, known=())
    # These hold its own questions back from practice.
    if traces := {t for each in own_questions_in(exam.blueprint) for t in question_traces(each)}:
        connection.execute(insert(digests), [{"exam_id": exam_id, "digest": t} for t in traces])
    return exam_id


def load(database: Database, exam_id: int) -> Exam:
    return _load(database, exam_id)[0]


def course_of(database: Database, exam_id: int) -> int | None:
    with database.glancing() as connection:
        found: int | None = connection.scalar(select(exams.c.course_id).filter_by(id=exam_id))
        return found


@lru_cache(maxsize=64)
def kept_plan(database: Database, exam_id: int, version: object) -> Plan:
    """A plan holds its questions' pictures, so it is too large to read at every step check."""
    return Plan.model_validate_json(database.one(_PLAN, exam=exam_id).plan)


def one_paper(connection: Connection, exam_id: int, code: str) -> tuple[Plan, Paper]:
    """Enough to mark a script, whatever the size of the class."""
    plan = connection.scalar(select(exams.c.plan).where(exams.c.id == exam_id))
    row = connection.execute(select(papers).filter_by(exam_id=exam_id, code=code)).first()
    if not (plan and row):
        raise Missing
    return Plan.model_validate(json.loads(plan)), paper_in(row)


def change(
    database: Database,
    exam_id: int,
    changing: Callable[[Exam], Exam],
    also: Callable[[Connection, Exam, Exam], None] | None = None,
) -> Exam:
    """Drawing papers is too slow to hold the lock. If somebody came first, it is done again.
    `also` gets the old and the new exam, to write what must change in the same transaction."""
    while True:
        old, revision = _load(database, exam_id)
        new = changing(old)
        as_read = update(exams).filter_by(id=exam_id, revision=revision)
        with database.writing() as connection:
            if connection.execute(as_read.values(revision=revision + 1, **_columns(new))).rowcount:
                _write_papers(connection, exam_id, new, known=[*old.by_code])
                if also:
                    also(connection, old, new)
                return new


def set_plan(connection: Connection, exam_id: int, plan: Plan) -> None:
    values = {"plan": plan.model_dump_json(), "revision": exams.c.revision + 1}
    connection.execute(update(exams).filter_by(id=exam_id).values(values))


def share(database: Database, exam_id: int, course_id: int | None, account_id: int) -> None:
    """Only the one who made it can take it away from a course's staff."""
    own = update(exams).filter_by(id=exam_id, owner_id=account_id)
    with database.writing() as connection:
        if not connection.execute(own.values(course_id=course_id)).rowcount:
            raise BadInput("Only the instructor who made this exam can move it.")
        for table in (paper_releases, planned_releases):  # they were meant for another class
            connection.execute(delete(table).filter_by(exam_id=exam_id))


def remove(database: Database, exam_id: int) -> None:
    with database.writing() as connection:
        connection.execute(delete(exams).filter_by(id=exam_id))


def student_columns(student: Student | None) -> dict[str, str | None]:
    return {
        "student_id": student.id if student else None,
        "student_name": student.name if student else None,
    }


def student_in(row: Any) -> Student | None:
    return Student(id=row.student_id, name=row.student_name) if row.student_id else None


def _load(database: Database, exam_id: int) -> tuple[Exam, int]:
    with database.reading() as connection:
        row = connection.execute(select(exams).filter_by(id=exam_id)).first()
        own = select(papers).filter_by(exam_id=exam_id).order_by(papers.c.position)
        rows = connection.execute(own).all()
    if not row:
        raise Missing
    exam = Exam(
        **json.loads(row.plan),
        roster=json.loads(row.roster),
        avoided=json.loads(row.avoided),
        papers=[paper_in(each) for each in rows if not each.withdrawn],
        withdrawn=[paper_in(each) for each in rows if each.withdrawn],
    )
    return exam, row.revision


def _columns(exam: Exam) -> dict[str, str]:
    return {
        "title": exam.blueprint.title,
        "plan": exam.plan.model_dump_json(),
        "roster": exam.roster.model_dump_json(),
        "avoided": json.dumps(exam.avoided),
    }


def paper_in(row: Any) -> Paper:
    return Paper(code=row.code, student=student_in(row), problems=json.loads(row.problems))


def _write_papers(connection: Connection, exam_id: int, exam: Exam, known: Sequence[str]) -> None:
    """A paper's problems are written once, and never again."""
    new, moved, old = [], [], set(known)
    for position, paper in enumerate((*exam.papers, *exam.withdrawn)):
        place = {"position": position, "withdrawn": position >= len(exam.papers)}
        if paper.code in old:
            moved.append(place | {"paper": paper.code})
        else:
            own = {"exam_id": exam_id, "code": paper.code, "problems": json.dumps(paper.problems)}
            new.append(place | own | student_columns(paper.student))
    if new:
        connection.execute(insert(papers), new)
    if moved:
        connection.execute(
            update(papers).filter_by(exam_id=exam_id, code=bindparam("paper")), moved
        )
