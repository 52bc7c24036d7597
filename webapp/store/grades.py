"""An assignment's grades. One is worked out when it is first needed, and then stands until the
student, a marker or a regrade changes it."""

import hashlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from sqlalchemy import Connection, delete, insert, select, update

from webapp.assignments.stored_grades import (
    LatePolicy,
    StoredGrade,
    Submission,
    amend,
    by_day,
    settle,
)
from webapp.exams.exam import Exam, Override, Plan
from webapp.exams.grading.grades import Grade
from webapp.exams.grading.overriding import layered
from webapp.parallel import Workers
from webapp.store import assignments, attempts, exams, tables
from webapp.store.attempts import Attempt
from webapp.store.database import Database
from webapp.store.tables import entries, overrides


@dataclass(frozen=True)
class Graded:
    attempt: Attempt
    submission: Submission
    stored_grade: StoredGrade

    def grade(self, plan: Plan) -> Grade:
        code, student = self.submission.paper.code, self.attempt.student
        adjustments = [*plan.adjustments_for(code, student), *self.stored_grade.late(student)]
        return Grade(code, student, self.stored_grade.questions, adjustments)


@dataclass(frozen=True)
class Move:
    """After a drop, points are out of less, so it is their share that rises or falls."""

    old: Grade
    new: Grade

    @property
    def rises(self) -> bool:
        return self.new.share > self.old.share

    @property
    def falls(self) -> bool:
        return self.new.share < self.old.share


@dataclass(frozen=True)
class Regrade:
    before: Plan
    after: Plan
    pairs: Sequence[tuple[Graded, Graded]]

    @property
    def moves(self) -> list[Move]:
        """These are the grades that rise or fall."""
        grades = (Move(old.grade(self.before), new.grade(self.after)) for old, new in self.pairs)
        return [move for move in grades if move.rises or move.falls]

    @property
    def digest(self) -> str:
        """What was shown is what gets applied."""
        shown = [(m.old.code, _standing(m.old), _standing(m.new)) for m in self.moves]
        return hashlib.sha256(repr((shown, self.after.dropped)).encode()).hexdigest()


def submission_of(
    connection: Connection, attempt: Attempt, late_policy: LatePolicy, last_entry: int | None = None
) -> Submission:
    columns = entries.c.saved, entries.c.question, entries.c.key, entries.c.text
    counted = select(*columns).filter_by(script_id=attempt.id, void=None).order_by(entries.c.id)
    if last_entry is not None:
        counted = counted.where(entries.c.id <= last_entry)
    paper = attempts.paper_of(connection, attempt)
    days = by_day(map(tuple, connection.execute(counted)), len(paper.problems), late_policy)
    last, whose = days[max(days)], attempt.row.student_id or ""
    lost = [
        each for n, own in attempt.tries.items() for each in own.forfeits(n, last[n - 1], whose)
    ]
    return Submission(paper, late_policy, days, attempts.overrides_of(connection, attempt), lost)


def of_one(database: Database, exam_id: int, member_id: int) -> tuple[Plan, Graded]:
    with Workers() as workers:
        plan, [graded] = _graded(
            database, exam_id, lambda c: [attempts.read(c, exam_id, member_id)], workers
        )
    return plan, graded


def of_class(database: Database, exam_id: int, workers: Workers) -> tuple[Plan, list[Graded]]:
    return _graded(database, exam_id, partial(_started, exam_id=exam_id), workers)


def of_some(
    database: Database, exam_id: int, member_ids: Collection[int], workers: Workers
) -> tuple[Plan, list[Graded]]:
    def which(connection: Connection) -> list[Attempt]:
        return attempts.started_by(connection, exam_id, member_ids)

    return _graded(database, exam_id, which, workers)


def override(
    database: Database,
    attempt: Attempt,
    question: int,
    cell: str,
    given: Override | None,
    *,
    replacing: bool = True,
) -> None:
    place = {"attempt_id": attempt.id, "question": question, "cell": cell}
    with attempts.locked(database, attempt.exam_id, attempt.member_id) as (connection, current):
        state = connection.scalar(select(overrides.c.state).filter_by(**place))
        old = Override.model_validate_json(state) if state else None
        given = layered(old, given, replacing=replacing)
        attempts.change(connection, current, grade=attempts.grade_to_amend(connection, current))
        connection.execute(delete(overrides).filter_by(**place))
        if given:
            connection.execute(insert(overrides).values(state=given.model_dump_json(), **place))


def regrade(
    database: Database, exam_id: int, changing: Callable[[Exam], Exam], workers: Workers
) -> Regrade:
    """Every attempt marked afresh, under today's dates and with this change. Nothing is stored."""
    before, old = of_class(database, exam_id, workers)
    after = changing(exams.load(database, exam_id)).plan
    with database.reading() as connection:
        submissions = [
            g.submission
            if late_policy == g.submission.late_policy
            else submission_of(connection, g.attempt, late_policy)
            for g in old
            for late_policy in [LatePolicy.of(g.attempt.timing)]
        ]
    marked = workers.map("Regrading", partial(settle, after), submissions)
    new = [*map(Graded, (each.attempt for each in old), submissions, [*marked])]
    return Regrade(before, after, [*zip(old, new, strict=True)])


def apply(database: Database, exam_id: int, found: Regrade) -> None:
    own = update(tables.attempts).filter_by(exam_id=exam_id)
    with database.writing() as connection:
        plan = assignments.read(connection, exam_id).plan
        exams.set_plan(
            connection, exam_id, plan.model_copy(update={"dropped": found.after.dropped})
        )
        # Any that changed meanwhile, or is not in the list, is worked out when it is next needed.
        connection.execute(
            own.values(revision=tables.attempts.c.revision + 1, terms=None, grade=None)
        )
        for _, new in found.pairs:
            _store(connection, new, new.attempt.row.revision + 1)


def _standing(grade: Grade) -> tuple[Fraction, Fraction]:
    return grade.points, grade.tally.out_of


def _started(connection: Connection, exam_id: int) -> list[Attempt]:
    return [each for each in attempts.of_students(connection, exam_id) if each.is_started]


def _graded(
    database: Database,
    exam_id: int,
    which: Callable[[Connection], Sequence[Attempt]],
    workers: Workers,
) -> tuple[Plan, list[Graded]]:
    with database.reading() as connection:
        plan = assignments.read(connection, exam_id).plan
        found = [
            (each, submission_of(connection, each, each.late_policy)) for each in which(connection)
        ]
        waiting = [
            (submission, _to_amend(connection, each))
            for each, submission in found
            if not _stands(each)
        ]
    fresh = iter([*workers.map("Grading", partial(_work_out, plan), waiting)])
    graded = [
        Graded(attempt, submission, _stands(attempt) or next(fresh))
        for attempt, submission in found
    ]
    # One at a time, so that the students' saves are not held up.
    for each in graded:
        if not _stands(each.attempt):
            with database.writing(in_turn=False) as connection:
                _store(connection, each, each.attempt.row.revision)
    return plan, graded


def _stands(attempt: Attempt) -> StoredGrade | None:
    """Return the stored grade, unless a change is still to be worked into it."""
    return attempt.stored_grade if attempt.stored_grade and not attempt.stored_grade.basis else None


def _to_amend(connection: Connection, attempt: Attempt) -> tuple[StoredGrade, Submission] | None:
    """Return the stored grade, and the work as it was when that was stored."""
    if not (attempt.stored_grade and (basis := attempt.stored_grade.basis)):
        return None
    submission = submission_of(connection, attempt, basis.terms, basis.last_entry)
    return attempt.stored_grade, replace(submission, overrides=basis.overrides)


def _work_out(
    plan: Plan, waiting: tuple[Submission, tuple[StoredGrade, Submission] | None]
) -> StoredGrade:
    submission, stored = waiting
    return amend(plan, *stored, submission) if stored else settle(plan, submission)


def _store(connection: Connection, graded: Graded, revision: int) -> None:
    as_read = update(tables.attempts).filter_by(id=graded.attempt.id, revision=revision)
    late_policy, grade = (
        graded.submission.late_policy.model_dump_json(),
        graded.stored_grade.model_dump_json(),
    )
    connection.execute(as_read.values(terms=late_policy, grade=grade))
