"""A course is copied for another term, with its questions and settings, and without its people."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import Connection, insert, select, update

from webapp.assignments.timing import Rules
from webapp.assignments.zones import date_of, days_after
from webapp.exams.design.building import Order, build
from webapp.exams.design.roster import Roster
from webapp.exams.exam import Exam, Plan
from webapp.parallel import Workers
from webapp.problems.validating import about
from webapp.problems.variants.themes import Themes
from webapp.store import assignments, courses, exams, gradebooks, releases, tables
from webapp.store.courses import Course
from webapp.store.database import Database
from webapp.store.releases import PlannedRelease


@dataclass(frozen=True)
class _Original:
    id: int
    origin: int
    rules: Rules | None  # none on paper
    release: PlannedRelease | None

    @property
    def times(self) -> Iterator[float]:
        own = (self.rules.opens, self.rules.closes) if self.rules else ()
        return filter(None, (*own, self.release.at if self.release else None))


def first_time(database: Database, course_id: int) -> float | None:
    """Return the course's earliest date. A copy moves all the others by as many days as that."""
    originals = _originals(database, course_id)
    return min((each for original in originals for each in original.times), default=None)


def copy(
    database: Database,
    old: Course,
    account_id: int,
    title: str,
    first_day: date | None,
    workers: Workers,
    themes: Themes | None,
) -> int:
    """Return the new course's id. All of it is made, or nothing."""
    first = first_time(database, old.id)
    days = (first_day - date_of(first, old.zone)).days if first and first_day else 0
    originals = _originals(database, old.id)
    built = [_unnamed(database, each.id, workers, themes) for each in originals]
    with database.writing() as connection:
        course_id = courses.add_for(connection, account_id, title, old.zone)
        _copy_questions(connection, old.id, course_id)
        new_ids = {}
        for each, exam in zip(originals, built, strict=True):
            if each.rules:
                rules = _for_next_term(each.rules, days, old.zone)
                exam_id = assignments.add_built(connection, course_id, exam, rules)
            else:
                exam_id = exams.add(connection, exam, account_id, course_id)
            own = update(tables.exams).filter_by(id=exam_id)
            connection.execute(own.values(origin=each.origin))
            if each.release:
                at = days_after(each.release.at, days, old.zone)
                releases.plan(connection, exam_id, replace(each.release, at=at))
            new_ids[each.id] = exam_id
        scheme = gradebooks.scheme_of(connection, old.id).for_copies(new_ids)
        settings = {"syllabus": old.syllabus.model_dump_json(), "scheme": scheme.model_dump_json()}
        connection.execute(update(tables.courses).filter_by(id=course_id).values(settings))
        return course_id


def _originals(database: Database, course_id: int) -> list[_Original]:
    columns = tables.exams.c
    query = select(columns.id, columns.origin, tables.assignments.c.rules)
    query = query.outerjoin(tables.assignments).where(columns.course_id == course_id)
    with database.reading() as connection:
        return [
            _Original(
                row.id,
                row.origin or row.id,
                Rules.model_validate_json(row.rules) if row.rules else None,
                releases.planned(connection, row.id),
            )
            for row in connection.execute(query.order_by(columns.id)).all()
        ]


def _unnamed(database: Database, exam_id: int, workers: Workers, themes: Themes | None) -> Exam:
    """Only the blueprint is taken, so no variant, adjustment or dropped step comes along."""
    with database.glancing() as connection:
        stored = connection.execute(select(tables.exams.c.plan).filter_by(id=exam_id)).scalar_one()
    plan = Plan.model_validate_json(stored)
    with about(plan.blueprint.title):
        plan.require_exercises()
        design = plan.blueprint.model_copy(update={"date": ""})
        return build(design, Order([None], Roster()), workers, themes)[0]


def _for_next_term(rules: Rules, days: int, zone: str) -> Rules:
    """Last term's students know the access code, so the copy gets another."""
    changes = {
        "opens": rules.opens and days_after(rules.opens, days, zone),
        "closes": rules.closes and days_after(rules.closes, days, zone),
        "access_code": rules.access_code and courses.new_code()[:6],
        "late_days_used": 0,
    }
    return rules.model_copy(update=changes)


def _copy_questions(connection: Connection, old_id: int, new_id: int) -> None:
    bank = tables.own_questions
    kept = select(*bank.c["question", "pictures", "in_practice"]).filter_by(course_id=old_id)
    new = insert(bank).values(course_id=new_id, revision=1, saved=time.time())
    for row in connection.execute(kept.order_by(bank.c.id)).mappings().all():
        connection.execute(new.values(**row))
