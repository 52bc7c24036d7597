"""Courses and their settings."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from webapp.exams.design.roster import Roster
from webapp.exams.papers.codes import as_code
from webapp.problems.syllabus import Syllabus
from webapp.store.accounts import Role
from webapp.store.database import Database, Missing
from webapp.store.tables import accounts, assignments, courses, exams, members

# What the course link lets a student do: add themselves if they are not listed, claim a roster
# row, or only sign in.
Joining = Literal["anyone", "roster", "nobody"]

_ALPHABET = "CDFHJKMNPQRTVWX23456789"
_CODE = 10
_COLUMNS = courses.c["id", "title", "zone", "code", "joining", "syllabus"]


@dataclass(frozen=True)
class Course:
    id: int
    title: str
    zone: str
    code: str
    joining: Joining
    syllabus: Syllabus


def add(database: Database, account_id: int, title: str, zone: str) -> int:
    with database.writing() as connection:
        return add_for(connection, account_id, title, zone)


def add_for(connection: Connection, account_id: int, title: str, zone: str) -> int:
    course_id = add_empty(connection, title, zone, "anyone")
    name = connection.scalar(select(accounts.c.name).filter_by(id=account_id))
    own = {"course_id": course_id, "account_id": account_id, "role": "instructor", "name": name}
    connection.execute(insert(members).values(active=True, claimed=time.time(), **own))
    return course_id


def add_empty(connection: Connection, title: str, zone: str, joining: Joining) -> int:
    values = {"title": title, "zone": zone, "code": new_code(), "joining": joining}
    new = insert(courses).values(roster=Roster().model_dump_json(), **values)
    return int(connection.execute(new.returning(courses.c.id)).scalar_one())


def load(database: Database, course_id: int) -> Course:
    return _one(database, courses.c.id == course_id)


def with_code(database: Database, code: str) -> Course:
    return _one(database, courses.c.code == as_code(code))


def of(database: Database, account_ids: Sequence[int]) -> list[tuple[Course, Role]]:
    own = members.c.account_id.in_(account_ids) & members.c.active
    query = select(*_COLUMNS, members.c.role).join(members).where(own).order_by(courses.c.id.desc())
    with database.glancing() as connection:
        return [(_course(row), row.role) for row in connection.execute(query)]


def taught_by(database: Database, account_id: int) -> list[Course]:
    return [course for course, role in of(database, [account_id]) if role == "instructor"]


def change(database: Database, course_id: int, **values: str) -> None:
    if not values:
        return
    with database.writing() as connection:
        connection.execute(update(courses).filter_by(id=course_id).values(values))


def change_syllabus(
    database: Database, course_id: int, edit: Callable[[Syllabus], Syllabus]
) -> None:
    """The edit is made to what is stored at that moment, so it undoes nobody else's."""
    with database.writing() as connection:
        if not (text := connection.scalar(select(courses.c.syllabus).filter_by(id=course_id))):
            raise Missing
        edited = edit(Syllabus.model_validate_json(text)).model_dump_json()
        connection.execute(update(courses).filter_by(id=course_id).values(syllabus=edited))


def remove(database: Database, course_id: int) -> None:
    with database.writing() as connection:
        delete_whole(connection, course_id)
    database.forget_deleted()


def delete_whole(connection: Connection, course_id: int) -> None:
    """Its paper exams stay with those who made them."""
    online = exams.c.id.in_(select(assignments.c.exam_id))
    students = select(members.c.account_id).filter_by(course_id=course_id, role="student")
    connection.execute(delete(exams).filter_by(course_id=course_id).where(online))
    connection.execute(delete(accounts).where(accounts.c.id.in_(students)))
    connection.execute(delete(courses).filter_by(id=course_id))


def roster_of(connection: Connection, course_id: int) -> Roster:
    if not (text := connection.scalar(select(courses.c.roster).filter_by(id=course_id))):
        raise Missing
    return Roster.model_validate_json(text)


def set_roster(connection: Connection, course_id: int, roster: Roster) -> None:
    own = update(courses).filter_by(id=course_id)
    connection.execute(own.values(roster=roster.model_dump_json()))


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_CODE))


def _course(row: Any) -> Course:
    syllabus = Syllabus.model_validate_json(row.syllabus)
    return Course(row.id, row.title, row.zone, row.code, row.joining, syllabus)


def _one(database: Database, which: ColumnElement[bool]) -> Course:
    with database.glancing() as connection:
        if row := connection.execute(select(*_COLUMNS).where(which)).first():
            return _course(row)
    raise Missing
