"""A platform's students get rows on a course's roster: those that they have, or new ones."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, delete, exists, select

from webapp.assignments.enrolling import with_rows
from webapp.errors import BadInput
from webapp.lti.matching import as_roster, as_student, matches
from webapp.lti.people import Person
from webapp.marking.parsing.names import fold
from webapp.store import accounts, chores, members, tables
from webapp.store.courses import roster_of, set_roster
from webapp.store.database import Database
from webapp.store.lms import links
from webapp.store.lms.links import Link
from webapp.store.members import BY_CODE, Member
from webapp.store.tables import lms_people


def place(connection: Connection, course_id: int, people: Sequence[Person]) -> int:
    """Link those who have no link yet, and return how many of them are new to the roster."""
    known = links.listed(connection, course_id, is_staff=False)
    taken = {each.member_id for each in known if each.is_confirmed and each.is_listed}
    # One who has left may be back with a new account, which is for an instructor to say.
    left = {each.member_id for each in known if each.is_confirmed} - taken
    # A guess lapses once its row has turned out to be somebody else's.
    settled = {each.user_id for each in known if each.is_confirmed or each.member_id not in taken}
    if not (unknown := [each for each in people if each.user_id not in settled]):
        return 0
    everybody = members.listed(connection, course_id, role="student")
    free = {each.student_id or "": each for each in everybody if each.id not in taken}
    names = {student_id: each.name for student_id, each in free.items()}
    found = matches(unknown, roster_of(connection, course_id), names)
    for person in unknown:
        match = found.get(person.user_id)
        if match and match.is_sure and free[match.student_id].id not in left:
            _join(connection, free[match.student_id], person)
        elif match:
            links.put(connection, free[match.student_id], person, is_sure=False)
    new = [each for each in unknown if each.user_id not in found]
    _add(connection, course_id, new)
    chores.ask(connection, "grades", course_id)
    return len(new)


def undecided(connection: Connection, course_id: int) -> list[tuple[Link, Member]]:
    """Return the users who may be on the roster already, each with the row that may be theirs."""
    guesses = links.listed(connection, course_id, is_confirmed=False)
    return [(each, members.one(connection, id=each.member_id)) for each in guesses]


def decide(database: Database, course_id: int, is_same: Mapping[tuple[str, int], bool]) -> None:
    """Each decision names a user and the member that its instructor was shown beside them."""
    with database.writing() as connection:
        others = []
        for link, member in undecided(connection, course_id):
            decision = is_same.get((link.user_id, member.id))
            holder = {"member_id": member.id, "is_confirmed": True, "is_listed": True}
            if decision and links.listed(connection, course_id, **holder):
                raise BadInput(
                    f"Only one person in the LMS can be {member.name} ({member.student_id})."
                )
            if decision:
                _join(connection, member, link.person)
            elif decision is not None:
                others.append(link.person)
        _add(connection, course_id, others)
        chores.ask(connection, "grades", course_id)


def doubt(database: Database, member: Member) -> None:
    """Sign the student out, and have an instructor decide again whose the row is."""
    with database.writing() as connection:
        for link in links.listed(connection, member.course_id, member_id=member.id, is_staff=False):
            links.change(connection, link, is_confirmed=False)
    members.reset(database, member.course_id, member.id)


def drop_if_unused(connection: Connection, link: Link) -> None:
    """One who turns out to be of the staff stays a student only if they have work as one."""
    member = members.one(connection, id=link.member_id)
    if not link.is_confirmed:
        connection.execute(delete(lms_people).filter_by(**link.place))
        return
    named = (
        tables.scripts.c.student_id == member.student_id,
        tables.exams.c.course_id == link.course_id,
    )
    if not connection.scalar(
        select(
            exists(
                select(tables.scripts)
                .join(tables.exams, tables.exams.c.id == tables.scripts.c.exam_id)
                .where(*named)
            )
        )
    ):
        members.remove(connection, member)
        roster = roster_of(connection, link.course_id).without(member.student_id or "")
        set_roster(connection, link.course_id, roster)


def _join(connection: Connection, member: Member, person: Person) -> None:
    """Anybody could have typed this id with the course's code, so that password is ended."""
    if member.claimed_by == BY_CODE and member.account_id:
        accounts.lock(connection, member.account_id)
    # What was sent for this row may have gone to another of the LMS's users.
    connection.execute(delete(tables.deliveries).filter_by(member_id=member.id))
    connection.execute(delete(lms_people).filter_by(member_id=member.id, is_confirmed=True))
    links.put(connection, member, person)


def _add(connection: Connection, course_id: int, people: Sequence[Person]) -> None:
    if not people:
        return
    old = roster_of(connection, course_id)
    taken, students = {*map(fold, old.rows)}, []
    for person in people:
        students.append(student := as_student(person, taken))
        taken.add(fold(student.id))
    by_id = {student.id: person for student, person in zip(students, people, strict=True)}
    members.add_students(
        connection, course_id, students, with_rows(old, students, as_roster(by_id))
    )
    for member in members.listed(connection, course_id, role="student"):
        if member.student_id in by_id:
            links.put(connection, member, by_id[member.student_id])
