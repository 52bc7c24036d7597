"""A course's people: its roster rows, who has claimed them, and its staff."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from webapp.assignments.enrolling import is_name_of, is_same_person, merged
from webapp.errors import BadInput
from webapp.exams.design.roster import MOST_STUDENTS, NUMBER, Roster, Student
from webapp.store import accounts, tables
from webapp.store.accounts import Newcomer, Role
from webapp.store.courses import Course, roster_of, set_roster
from webapp.store.database import Database, Missing
from webapp.store.tables import assignments, attempts, courses, exams, members, papers, scripts

BY_CODE, BY_LMS = "join code", "LMS"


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
    extra_percent: int

    @property
    def student(self) -> Student | None:
        return Student(id=self.student_id, name=self.name) if self.student_id else None


@dataclass(frozen=True)
class Imported:
    added: int
    known: int
    unlisted: Sequence[Member]  # in the course, and not in the file
    removed: Sequence[Member]  # in the file, and removed from the course
    has_closed_link: bool = False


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
        return one(connection, link=link)


def staff_logins(database: Database, account_id: int, course_id: int | None) -> set[str]:
    """Return the names that this account and that course's staff sign in with."""
    staff = select(members.c.account_id).filter_by(course_id=course_id, student_id=None)
    account = tables.accounts.c
    query = select(account.login).where((account.id == account_id) | account.id.in_(staff))
    with database.glancing() as connection:
        return {*connection.scalars(query)}


def one(connection: Connection, **which: Any) -> Member:
    if row := connection.execute(select(members).filter_by(**which)).first():
        return Member(*row)
    raise Missing


def was_removed(
    database: Database, account_ids: Sequence[int], course_id: int | None, exam_id: int | None
) -> bool:
    """Tell whether one of these accounts was removed from this course, or from this exam's."""
    of_exam = select(exams.c.course_id).filter_by(id=exam_id)
    here = (members.c.course_id == course_id) | members.c.course_id.in_(of_exam)
    found = exists().where(here, members.c.account_id.in_(account_ids), ~members.c.active)
    with database.glancing() as connection:
        return bool(connection.scalar(select(found)))


def also_theirs(database: Database, member: Member, account_ids: Sequence[int]) -> list[int]:
    """Return those of these accounts that are the same student's, in other courses."""
    return [
        each.account_id
        for each in with_accounts(database, account_ids)
        if each.account_id and each.course_id != member.course_id
        if each.student and member.student and is_same_person(each.student, member.student)
    ]


def with_accounts(database: Database, account_ids: Sequence[int]) -> list[Member]:
    query = select(members).where(members.c.account_id.in_(account_ids))
    with database.glancing() as connection:
        return [Member(*row) for row in connection.execute(query)]


def enrol(database: Database, course_id: int, students: Sequence[Student], new: Roster) -> Imported:
    """Once there is a list, students come in by their personal links, unless the code is in use."""
    with database.writing() as connection:
        found = _enrol(connection, course_id, roster_of(connection, course_id), students, new)
        if not new.columns or listed(connection, course_id, claimed_by=BY_CODE):
            return found
        own = update(courses).filter_by(id=course_id, joining="anyone")
        closed = connection.execute(own.values(joining="nobody"))
        return replace(found, has_closed_link=bool(closed.rowcount))


def enter_by_link(database: Database, link: str, address: str) -> int:
    """The account that a personal link opens."""
    with database.writing() as connection:
        return enter_as(
            connection, one(connection, link=link, active=True), "personal link", address
        )


def enter_as(connection: Connection, member: Member, how: str, address: str) -> int:
    """Return the member's account. A student's is made when they first come."""
    if member.account_id and member.claimed:
        return member.account_id
    if not member.student_id:
        raise Missing
    return _claim(connection, member, Newcomer(member.student_id, member.name, None), how, address)


def claim(database: Database, course: Course, typed: Student, password: str, address: str) -> int:
    """A student's id and name are no secret, so they claim a row only if the course allows it."""
    with database.writing() as connection:
        roster, how = roster_of(connection, course.id), "course link"
        if not (student_id := roster.find(typed.id)) and course.joining == "anyone":
            _enrol(connection, course.id, roster, [typed], Roster())
            student_id, how = typed.id, BY_CODE
        found = listed(connection, course.id, student_id=student_id or "")
        if not (found and is_name_of(typed.name, found[0].name)):
            raise BadInput("Nobody on the roster has that id and that name. Check both.")
        if not found[0].active:
            raise BadInput("That id cannot join this course. Ask your instructor.")
        if found[0].claimed:
            raise BadInput(
                "Somebody has already joined with that id. Sign in, or use your personal link. "
                "If it was not you, or you lost your password, ask your instructor to reset it."
            )
        if how != BY_CODE and course.joining != "roster":
            raise BadInput(
                "That id is on the roster, so it has a personal link. Open that link. If you have "
                "none, ask your instructor."
            )
        return _claim(
            connection, found[0], Newcomer(typed.id, found[0].name, password), how, address
        )


def invite(database: Database, course_id: int, name: str, role: Role) -> int:
    values = {"course_id": course_id, "name": name, "role": role, "link": accounts.new_token()}
    with database.writing() as connection:
        new = insert(members).values(active=True, **values).returning(members.c.id)
        return int(connection.execute(new).scalar_one())


def accept(database: Database, link: str, who: int | Newcomer, address: str) -> int:
    """An invitation to the staff, with an account of the staff or a new one."""
    with database.writing() as connection:
        member = one(connection, link=link, active=True, claimed=None, student_id=None)
        if isinstance(who, int):
            if listed(connection, member.course_id, account_id=(account_id := who)):
                raise BadInput("You are in this course already. The link is for somebody else.")
            if member.account_id:  # a reset has left it, and it is not wanted
                detach(connection, member)
        else:
            accounts.require_free(connection, who.login, member.account_id)
            account_id = _account_for(connection, member, who)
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
        if member.account_id and _is_only_here(connection, member):  # it holds their practice
            accounts.lock(connection, member.account_id)
        else:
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


def accommodate(database: Database, member: Member, percent: int) -> None:
    """The student gets so much more time in every exam of the course."""
    with database.writing() as connection:
        _set(connection, member, extra_percent=percent)


def remove(connection: Connection, member: Member) -> None:
    detach(connection, member)
    delete_with_work(connection, member)


def delete_with_work(connection: Connection, member: Member) -> None:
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


def add_students(
    connection: Connection, course_id: int, added: Sequence[Student], roster: Roster
) -> None:
    """The roster has these students, and all the earlier ones."""
    if len(roster.rows) > MOST_STUDENTS:
        raise BadInput(f"A course has at most {MOST_STUDENTS:,} students.")
    set_roster(connection, course_id, roster)
    common = {"course_id": course_id, "role": "student", "active": True}
    if rows := [{"student_id": s.id, "name": s.name, "link": accounts.new_token()} for s in added]:
        connection.execute(insert(members), [common | row for row in rows])


def _enrol(
    connection: Connection, course_id: int, old: Roster, students: Sequence[Student], new: Roster
) -> Imported:
    whole = new if new.columns else Roster().joined(students, new)
    known, roster = merged(old, students, whole, _unnumbered(connection, course_id, old))
    added = [student for student in known if student.id not in old.rows]
    add_students(connection, course_id, added, roster)
    named = {student.id: student.name for student in known}
    present = listed(connection, course_id, role="student")
    now = [replace(m, name=named.get(m.student_id or "") or m.name) for m in present]
    renamed = [each for each, was in zip(now, present, strict=True) if each != was]
    rename(connection, course_id, renamed)
    unlisted = [m for m in present if new.columns and m.active and m.student_id not in named]
    removed = [m for m in present if not m.active and m.student_id in named]
    return Imported(len(added), len(known) - len(added) - len(removed), unlisted, removed)


def _unnumbered(connection: Connection, course_id: int, roster: Roster) -> list[Student]:
    """Return the students who came from an LMS, and whose id number is not known."""
    linked = select(tables.lms_people.c.member_id).filter_by(course_id=course_id, is_staff=False)
    rows = connection.execute(select(members).where(members.c.id.in_(linked)))
    students = filter(None, (Member(*row).student for row in rows))
    return [each for each in students if roster.cell(each.id, NUMBER) in ("", each.id)]


def rename(connection: Connection, course_id: int, renamed: Sequence[Member]) -> None:
    """A paper exam keeps the name that is printed on its papers."""
    if not renamed:
        return
    rows = [{"whom": m.student_id, "account": m.account_id, "new": m.name} for m in renamed]
    whom, new = bindparam("whom", type_=tables.Text), bindparam("new", type_=tables.Text)
    own = update(members).filter_by(course_id=course_id, student_id=whom)
    connection.execute(own.values(name=new), rows)
    own = update(tables.accounts).filter_by(id=bindparam("account"))
    connection.execute(own.values(name=new), rows)
    online = select(exams.c.id).join(assignments).where(exams.c.course_id == course_id)
    for table in (papers, scripts):
        own = update(table).where(table.c.student_id == whom, table.c.exam_id.in_(online))
        connection.execute(own.values(student_name=new), rows)


def _claim(connection: Connection, member: Member, new: Newcomer, how: str, address: str) -> int:
    account_id = _account_for(connection, member, new)
    _set(connection, member, **_claimed(account_id, how, address))
    return account_id


def _account_for(connection: Connection, member: Member, new: Newcomer) -> int:
    """After a reset, it is the account that they had."""
    if not member.account_id:
        return accounts.add(connection, new, member.role)
    accounts.renew(connection, member.account_id, new)
    return member.account_id


def _is_only_here(connection: Connection, member: Member) -> bool:
    """An instructor must not get a way into an account that opens anything but their course."""
    kind = connection.scalar(select(tables.accounts.c.kind).filter_by(id=member.account_id))
    elsewhere = exists().where(members.c.account_id == member.account_id, members.c.id != member.id)
    # An LMS may give its own user another course at any time.
    of_lms = exists().where(tables.lms_accounts.c.account_id == member.account_id)
    return kind != "instructor" and not connection.scalar(select(elsewhere | of_lms))


def _claimed(account_id: int, how: str, address: str) -> dict[str, Any]:
    when = {"claimed": time.time(), "claimed_by": how, "claimed_from": address}
    return {"account_id": account_id, **when}


def _set(connection: Connection, member: Member, **values: Any) -> None:
    connection.execute(update(members).filter_by(id=member.id).values(values))
