"""A script's total is stored with its basis, and is worked out again once that has changed."""

import hashlib
from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from webapp.assignments.stored_grades import StoredGrade, as_checked, settle
from webapp.exams.exam import Paper, Plan
from webapp.exams.grading.grades import Grade, Total, mark_script
from webapp.exams.points import exactly, rounded
from webapp.exams.scripts import Script
from webapp.parallel import Workers
from webapp.store import assignments, attempts, grades, scripts, tables
from webapp.store.attempts import Attempt
from webapp.store.database import Database, Missing
from webapp.store.tables import entries, totals


class _Total(NamedTuple):
    script_id: int
    basis: str
    points: float | None
    unmarked: int


def online_basis(attempt: Attempt, *, is_over: bool) -> str:
    return f"{'over' if is_over else 'checked'} {attempt.row.revision}"


def paper_rows(connection: Connection, exam_id: int) -> Sequence[Any]:
    """Return an exam's scripts, each with its last entry and its stored total."""
    own = tables.scripts.c
    last = select(func.max(entries.c.id)).filter_by(script_id=own.id).scalar_subquery()
    query = select(tables.scripts, last.label("last_entry"), *totals.c[_Total._fields[1:]])
    query = query.select_from(tables.scripts.outerjoin(totals)).where(own.exam_id == exam_id)
    return connection.execute(query.order_by(own.id)).all()


def paper_bases(plan: Plan, rows: Sequence[Any]) -> dict[int, str]:
    """Map the id of each script to its basis. An adjustment is no part of that."""
    overrides: dict[str, list[str]] = {}
    for each in plan.overrides:
        overrides.setdefault(each.student, []).append(each.model_dump_json())
    dropped = [(each.question, each.alternative, each.step) for each in plan.dropped]
    return {
        row.id: hashlib.sha256(
            repr((row.last_entry, dropped, overrides.get(row.student_id))).encode()
        ).hexdigest()
        for row in rows
    }


def work_out_finished(
    database: Database, exam_id: int, member_ids: Collection[int], workers: Workers
) -> None:
    """Only an attempt that has no stored grade is marked."""
    _, graded = grades.of_some(database, exam_id, member_ids, workers)
    _store(database, [_online(g.attempt, g.stored_grade, is_over=True) for g in graded])


def work_out_running(
    database: Database, exam_id: int, member_ids: Collection[int], workers: Workers
) -> None:
    with database.reading() as connection:
        plan = assignments.read(connection, exam_id).plan
        running, submissions = attempts.started_by(connection, exam_id, member_ids), []
        for each in running:
            checked = [{**each.tries[n].checked} if n in each.tries else {} for n in plan.numbers]
            submission = grades.submission_of(connection, each, each.late_policy)
            submissions.append(as_checked(submission, checked))
    marked = workers.map("Grading", partial(settle, plan), submissions)
    _store(database, [_online(*pair, is_over=False) for pair in zip(running, marked, strict=True)])


def work_out_on_paper(
    database: Database, exam_id: int, script_ids: Collection[int], workers: Workers
) -> None:
    with database.reading() as connection:
        if not (text := connection.scalar(select(tables.exams.c.plan).filter_by(id=exam_id))):
            raise Missing
        plan = Plan.model_validate_json(text)
        bases = paper_bases(plan, paper_rows(connection, exam_id))
        sat = scripts.with_papers(connection, plan, script_ids)
    marked = workers.map("Grading", partial(_on_paper, plan), [*sat.values()])
    _store(database, [_Total(n, bases[n], *found) for n, found in zip(sat, marked, strict=True)])


def count_outdated(database: Database, exam_id: int, plan: Plan, found: Sequence[Grade]) -> int:
    """Count a paper exam's stored totals that another release's marking has made."""
    fresh = {(g.code, g.student and g.student.id): rounded(g.tally.points) for g in found}
    with database.glancing() as connection:
        rows = paper_rows(connection, exam_id)
    bases = paper_bases(plan, rows)
    return sum(
        fresh.get((row.code, row.student_id), rounded(row.points)) != rounded(row.points)
        for row in rows
        if row.basis == bases[row.id] and row.points is not None
    )


def _online(attempt: Attempt, grade: StoredGrade, *, is_over: bool) -> _Total:
    tally = Total.of(grade.questions)
    points: Fraction = tally.points - exactly(grade.penalty)
    basis = online_basis(attempt, is_over=is_over)
    return _Total(attempt.id, basis, float(points), len(tally.unmarked))


def _on_paper(plan: Plan, sat: tuple[Paper, Script]) -> tuple[float | None, int]:
    if not any(sat[1].answers):
        return None, 0
    tally = Total.of(mark_script(plan, *sat))
    return float(tally.points), len(tally.unmarked)


def _store(database: Database, found: Sequence[_Total]) -> None:
    ids = [each.script_id for each in found]
    with database.writing() as connection:
        # A student may have been erased meanwhile.
        present = {
            *connection.scalars(select(tables.scripts.c.id).where(tables.scripts.c.id.in_(ids)))
        }
        connection.execute(delete(totals).where(totals.c.script_id.in_(ids)))
        if rows := [each._asdict() for each in found if each.script_id in present]:
            connection.execute(insert(totals), rows)
