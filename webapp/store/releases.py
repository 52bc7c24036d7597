"""An exam's grades are released at once or at a set time, whether it is online or on paper."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select, update

from webapp.assignments.timing import GRACE
from webapp.store import attempts, tables
from webapp.store.assignments import last_cutoff
from webapp.store.database import Database
from webapp.store.tables import assignments, courses, exams, paper_releases, planned_releases


@dataclass(frozen=True)
class PlannedRelease:
    at: float
    waits: bool  # for the last student's deadline


def release(database: Database, exam_id: int, released: bool) -> None:
    with database.writing() as connection:
        _release(connection, exam_id, time.time() if released else None)


def released(connection: Connection, exam_id: int) -> float | None:
    online, on_paper = (
        select(table.c.released).filter_by(exam_id=exam_id)
        for table in (assignments, paper_releases)
    )
    since: float | None = connection.scalar(online) or connection.scalar(on_paper)
    return since


def of_exam(database: Database, exam_id: int) -> tuple[float | None, PlannedRelease | None]:
    with database.reading() as connection:
        return released(connection, exam_id), planned(connection, exam_id)


def planned(connection: Connection, exam_id: int) -> PlannedRelease | None:
    row = connection.execute(select(planned_releases).filter_by(exam_id=exam_id)).first()
    return PlannedRelease(row.at, row.waits) if row else None


def plan(connection: Connection, exam_id: int, wanted: PlannedRelease | None) -> None:
    connection.execute(delete(planned_releases).filter_by(exam_id=exam_id))
    if wanted and not released(connection, exam_id):
        connection.execute(insert(planned_releases).values(exam_id=exam_id, **vars(wanted)))


def release_those_due(database: Database, now: float) -> list[int]:
    """Return the ids of the courses in which grades have just been released."""
    due = select(exams.c.id, exams.c.course_id).join(planned_releases)
    with database.glancing() as connection:
        rows = connection.execute(due.where(planned_releases.c.at <= now)).all()
        ready = [row for row in rows if _is_ready(connection, row.id, now)]
    for row in ready:
        with database.writing() as connection:
            if _is_ready(connection, row.id, now):  # an instructor may have been quicker
                _release(connection, row.id, now)
    return [row.course_id for row in ready if row.course_id]


def _is_ready(connection: Connection, exam_id: int, now: float) -> bool:
    if not (wanted := planned(connection, exam_id)) or wanted.at > now:
        return False
    query = select(assignments, courses.c.zone).select_from(assignments.join(exams).join(courses))
    if not (online := connection.execute(query.where(exams.c.id == exam_id)).first()):
        return True
    if not online.published:  # or publishing it later would show its solutions at once
        return False
    if wanted.waits and (last_cutoff(connection, online) or 0) + GRACE > now:
        return False
    undecided = attempts.late_savers(connection, exam_id, undecided=True)
    students = attempts.of_students(connection, exam_id)
    return not any(each.has_old_terms or each.member_id in undecided for each in students)


def _release(connection: Connection, exam_id: int, since: float | None) -> None:
    """A paper exam's totals are worked out afresh, so that they are those of its own pages."""
    connection.execute(delete(planned_releases).filter_by(exam_id=exam_id))
    online = update(assignments).filter_by(exam_id=exam_id).values(released=since)
    if connection.execute(online).rowcount:
        return
    connection.execute(delete(paper_releases).filter_by(exam_id=exam_id))
    if since:
        connection.execute(insert(paper_releases).values(exam_id=exam_id, released=since))
        own = select(tables.scripts.c.id).filter_by(exam_id=exam_id)
        connection.execute(delete(tables.totals).where(tables.totals.c.script_id.in_(own)))
