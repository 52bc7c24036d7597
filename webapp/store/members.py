"""A course's people: its roster rows, who has claimed them, and its staff."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from webapp.courses.enrolling import is_name_of, merged
from webapp.exams.roster import MOST_STUDENTS, Roster, Student
from webapp.intake import BadInput
from webapp.store import accounts, tables
from webapp.store.accounts import Newcomer, Role
from webapp.store.courses import Course, roster_of, set_roster
from webapp.store.database import Database, Missing
from webapp.store.tables import attempts, courses, members, scripts


@dataclass(frozen=True)
class Member:
    id: int
    course_id: int
    role: Role
    student_id: str | None
    name: str
    active: bool
    link: str | None
    account_id: int | None
    claimed: float | None
    claimed_by: str | None
    claimed_from: str | None

    @property
    def student(self) -> Student | None:
        return Student(id=self.student_id, name=self.name) if self.student_id else None


@dataclass(frozen=True)
class Imported:
    added: int
    known: int
    unlisted: Sequence[Member]  # in the course, and not in the file


def of(database: Database, course_id: int) -> tuple[list[Member], Roster]:
    with database.reading() as connection:
        return listed(connection, course_id), roster_of(connection, course_id)


def listed(connection: Connection, course_id: int, **which: Any) -> list[Member]:
    query = select(members).filter_by(course_id=course_id, **which).order_by(members.c.id)
    return [Member(*row) for row in connection.execute(query)]


def load(database: Database, course_id: int, member_id: int) -> Member:
    with database.glancing() as connection:
        return one(connection, course_id=course_id, id=member_id)


def with_link(database: Database, link: str) -> Member:
    with database.glancing() as connection:
        return one(connection, link=link, active=True)


def one(connection: Connection, **which: Any) -> Member:
    if row := connection.execute(select(members).filter_by(**which)).first():
        return Member(*row)
    raise Missing


def enrol(database: Database, course_id: int, students: Sequence[Student], new: Roster) -> Imported:
    with database.writing() as connection:
        old = roster_of(connection, course_id)
        if new.columns and not old.rows:  # once there is a list, the code is no longer enough
            own = update(courses).filter_by(id=course_id, joining="anyone")
            connection.execute(own.values(joining="roster"))
        return _enrol(connection, course_id, old, students, new)


def enter_by_link(database: Database, link: str, address: str) -> int:
    """The account that a personal link opens."""
    with database.writing() as connection:
        member = one(connection, link=link, active=True)
        return member.account_id or _claim(connection, member, None, "personal link", address)


def claim(database: Database, course: Course, typed: Student, password: str, address: str) -> int:
    with database.writing() as connection:
        roster, how = roster_of(connection, course.id), "course link"
        if not (student_id := roster.find(typed.id)) and course.joining == "anyone":
            _enrol(connection, course.id, roster, [typed], Roster())
            student_id, how = typed.id, "join code"
        found = listed(connection, course.id, student_id=student_id or "", active=True)
        if not (found and is_name_of(typed.name, found[0].name)):
            raise BadInput("Nobody on the roster has that id and that name. Check both.")
        if found[0].account_id:
            raise BadInput(
                "That id has been claimed. Sign in, or use your personal link. If it was not you, "
                "or you have lost your password, ask your instructor to reset it."
            )
        return _claim(connection, found[0], password, how, address)


def invite(database: Database, course_id: int, name: str, role: Role) -> int:
    values = {"course_id": course_id, "name": name, "role": role, "link": accounts.new_token()}
    with database.writing() as connection:
        new = insert(members).values(active=True, **values).returning(members.c.id)
        return int(connection.execute(new).scalar_one())


def accept(database: Database, link: str, who: int | Newcomer, address: str) -> int:
    """An invitation to the staff, with an account of the staff or a new one."""
    with database.writing() as connection:
        member = one(connection, link=link, active=True, account_id=None, student_id=None)
        account_id = who if isinstance(who, int) else accounts.add(connection, who, member.role)
        if listed(connection, member.course_id, account_id=account_id):
            raise BadInput("You are in this course already. The link is for somebody else.")
        if member.role == "instructor":
            own = update(tables.accounts).filter_by(id=account_id)
            connection.execute(own.values(kind="instructor"))
        _set(connection, member, link=None, **_claimed(account_id, "invitation", address))
        return account_id


def give_link(database: Database, member: Member) -> str:
    """A personal link for one of the staff, who otherwise have none."""
    with database.writing() as connection:
        _set(connection, member, link=(link := accounts.new_token()))
        return link


def reset(database: Database, course_id: int, member_id: int) -> None:
    """The old link, password and sign-ins stop working here. The work stays."""
    with database.writing() as connection:
        member = one(connection, course_id=course_id, id=member_id)
        detach(connection, member)
        unclaimed = dict.fromkeys(("claimed", "claimed_by", "claimed_from"))
        _set(connection, member, link=accounts.new_token(), **unclaimed)


def set_active(database: Database, course_id: int, member_id: int, active: bool) -> None:
    """A student who leaves keeps their work, and can come back. One of the staff is just gone."""
    with database.writing() as connection:
        member = one(connection, course_id=course_id, id=member_id)
        if member.role == "student":
            _set(connection, member, active=active)
        elif not active:
            remove(connection, member)


def remove(connection: Connection, member: Member) -> None:
    detach(connection, member)
    own = select(attempts.c.id).filter_by(member_id=member.id)
    connection.execute(delete(scripts).where(scripts.c.id.in_(own)))
    connection.execute(delete(members).filter_by(id=member.id))


def detach(connection: Connection, member: Member) -> None:
    others = [m for m in listed(connection, member.course_id, role="instructor") if m != member]
    if member.role == "instructor" and not any(other.account_id for other in others):
        raise BadInput("A course needs an instructor, and this is its only one.")
    _set(connection, member, account_id=None)
    # An instructor's account holds more than courses. Any other is of no use without one.
    account = tables.accounts.c
    is_idle = (account.kind != "instructor") & ~exists().where(members.c.account_id == account.id)
    connection.execute(delete(tables.accounts).where(account.id == member.account_id, is_idle))


def _enrol(
    connection: Connection, course_id: int, old: Roster, students: Sequence[Student], new: Roster
) -> Imported:
    known, roster = merged(old, students, new if new.columns else Roster().joined(students, new))
    if len(roster.rows) > MOST_STUDENTS:
        raise BadInput(f"A course has at most {MOST_STUDENTS:,} students.")
    set_roster(connection, course_id, roster)
    common = {"course_id": course_id, "role": "student", "active": True}
    added = [
        common | {"student_id": s.id, "name": s.name, "link": accounts.new_token()}
        for s in known
        if s.id not in old.rows
    ]
    if added:
        connection.execute(insert(members), added)
    if again := [{"whom": s.id, "name": s.name} for s in known if s.id in old.rows]:
        own = update(members).filter_by(course_id=course_id, student_id=bindparam("whom"))
        connection.execute(own.values(active=True), again)
    ids = {student.id for student in known}
    present = listed(connection, course_id, role="student", active=True) if new.columns else []
    return Imported(len(added), len(again), [m for m in present if m.student_id not in ids])


def _claim(
    connection: Connection, member: Member, password: str | None, how: str, address: str
) -> int:
    if not member.student_id:
        raise Missing
    new = Newcomer(member.student_id, member.name, password)
    account_id = accounts.add(connection, new, "student")
    _set(connection, member, **_claimed(account_id, how, address))
    return account_id


def _claimed(account_id: int, how: str, address: str) -> dict[str, Any]:
    when = {"claimed": time.time(), "claimed_by": how, "claimed_from": address}
    return {"account_id": account_id, **when}


def _set(connection: Connection, member: Member, **values: Any) -> None:
    connection.execute(update(members).filter_by(id=member.id).values(values))
