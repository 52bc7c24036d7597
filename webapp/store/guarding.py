"""The server must know this much of the assignments, so that it does not solve them."""

import json
import time
from collections.abc import Sequence

from sqlalchemy import exists, insert, select

from webapp.assignments.timing import Rules, State
from webapp.assignments.traces import likenesses
from webapp.exams.exam import Plan
from webapp.problems.reading import read_problem
from webapp.problems.registry import EXERCISES
from webapp.store import assignments, attempts, tables
from webapp.store.database import Database


def exercises_being_sat(database: Database, exam_ids: Sequence[int], now: float) -> frozenset[str]:
    """Return the exercises of those timed exams at which a student is working."""
    plans = [assignments.load(database, n).plan for n in being_sat(database, exam_ids, now)]
    names = frozenset(each.exercise for plan in plans for each in plan.blueprint.all_questions)
    return names.intersection(EXERCISES)  # the server cannot solve one that is not installed


def being_sat(database: Database, exam_ids: Sequence[int], now: float) -> set[int]:
    query = select(tables.assignments).where(tables.assignments.c.exam_id.in_(exam_ids))
    with database.reading() as connection:
        rows = connection.execute(query).all()
        exams = [row.exam_id for row in rows if Rules.model_validate_json(row.rules).kind == "exam"]
        return {
            attempt.exam_id
            for attempt in attempts.not_handed_in(connection, exams)
            if attempt.timing.cutoff is not None and attempt.timing.state(now) is State.WORKING
        }


def foreign_to(database: Database, account_id: int, exam_ids: Sequence[int]) -> list[int]:
    """Return those of these exams that an account of the staff is kept from as a student is.

    The operator's own instructors are trusted with all. An LMS makes anybody a teacher who has a
    course there, even one who is a student in the next.
    """
    of_lms = exists().where(tables.lms_accounts.c.account_id == account_id)
    theirs = select(tables.members.c.course_id).filter_by(account_id=account_id)
    others = tables.exams.c.id.in_(exam_ids), tables.exams.c.course_id.not_in(theirs)
    with database.glancing() as connection:
        return [*connection.scalars(select(tables.exams.c.id).where(of_lms, *others))]


def renew_digests(database: Database) -> None:
    """Add this release's likenesses to each unfinished assignment that another release drew."""
    drafts = select(tables.assignments.c.exam_id).filter_by(published=False)
    with database.glancing() as connection:
        exam_ids = [*connection.scalars(drafts)]
    exam_ids += [exam_id for exam_id, _ in assignments.guarded(database, time.time())]
    for exam_id in exam_ids:
        known = assignments.digests_of(database, [exam_id])
        plan = assignments.load(database, exam_id).plan
        # Its first paper tells for all, unless the others have other alternatives of a pool.
        if not plan.blueprint.has_pools and _likenesses(database, exam_id, plan, 1) <= known:
            continue
        found = _likenesses(database, exam_id, plan)
        with database.writing() as connection:  # another server may be doing the same
            query = select(tables.digests.c.digest).filter_by(exam_id=exam_id)
            if new := found - set(connection.scalars(query)):
                rows = [{"exam_id": exam_id, "digest": digest} for digest in new]
                connection.execute(insert(tables.digests), rows)


def _likenesses(
    database: Database, exam_id: int, plan: Plan, papers: int | None = None
) -> set[str]:
    """The preview, which has no student, is not guarded."""
    columns = tables.papers.c
    which = columns.exam_id == exam_id, columns.student_id.is_not(None)
    query = select(columns.problems).where(*which).order_by(columns.position).limit(papers)
    with database.glancing() as connection:
        stored = connection.scalars(query).all()
    problems = (
        read_problem(data, plan.alternative_of(number, data).question.question)
        for text in stored
        for number, data in enumerate(json.loads(text), 1)
        if data["exercise"] in EXERCISES
    )
    return {digest for problem in problems for digest in likenesses(problem)}
