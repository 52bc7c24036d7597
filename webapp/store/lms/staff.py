"""One of a platform's staff has one account, and in each course the role that it gives."""

import secrets
import time
from contextlib import suppress

from sqlalchemy import Connection, delete, insert, select, update

from webapp.assignments.enrolling import name_words
from webapp.errors import BadInput
from webapp.lti.people import Person
from webapp.marking.parsing.names import fold
from webapp.store import accounts, members, tables
from webapp.store.accounts import Newcomer
from webapp.store.database import Database
from webapp.store.lms import links
from webapp.store.members import BY_LMS, Member
from webapp.store.seats import RANKS
from webapp.store.tables import lms_accounts, lms_people


def seat(connection: Connection, platform_id: int, course_id: int, person: Person) -> Member:
    """Return the person's place on the course's staff, which is made if they have none."""
    role, account_id = person.role or "assistant", _account(connection, platform_id, person)
    own = {"course_id": course_id, "account_id": account_id}
    if not members.listed(connection, course_id, account_id=account_id):
        name = connection.scalar(select(tables.accounts.c.name).filter_by(id=account_id))
        joined = {"claimed": time.time(), "claimed_by": BY_LMS, "active": True}
        connection.execute(insert(tables.members).values(name=name, role=role, **own, **joined))
    # A role that was given in Stepmark is not the platform's to change.
    by_lms = update(tables.members).filter_by(claimed_by=BY_LMS, **own)
    connection.execute(by_lms.values(role=role, active=True))
    member = members.one(connection, **own)
    if member.role == "instructor":
        _make_instructor(connection, account_id)
    links.put(connection, member, person)
    return member


def as_assistant(person: Person) -> Person:
    """Moodle's non-editing teacher is an instructor in a launch, and a learner on the roster."""
    return person.model_copy(update={"role": "assistant"})


def suspend(connection: Connection, member_id: int) -> None:
    """Only their next launch can tell whether they are still of the staff."""
    own = update(tables.members).filter_by(id=member_id, claimed_by=BY_LMS)
    connection.execute(own.values(active=False))


def unseat(connection: Connection, member_id: int) -> None:
    member = members.one(connection, id=member_id)
    if member.claimed_by == BY_LMS:
        with suppress(BadInput):  # a course keeps its last instructor
            members.remove(connection, member)


def has_namesake(connection: Connection, platform_id: int, course_id: int, person: Person) -> bool:
    """Say whether the person may be on the course's staff already, with an earlier account."""
    account_id = _known_account(connection, platform_id, person)
    if account_id and members.listed(connection, course_id, account_id=account_id):
        return False
    query = select(*tables.accounts.c["login", "name"]).join(tables.members)
    query = query.filter_by(course_id=course_id, student_id=None)
    rows = connection.execute(
        query.where(tables.accounts.c.id.not_in(select(lms_accounts.c.account_id)))
    )
    logins = {fold(person.email), fold(person.username)}
    return any(r.login in logins or name_words(r.name) == name_words(person.name) for r in rows)


def can_merge(database: Database, account_id: int) -> bool:
    """Only an account that a launch has made, and that has no password, is given up for another."""
    query = select(tables.accounts.c.id).filter_by(id=account_id, password=None).join(lms_accounts)
    with database.glancing() as connection:
        return bool(connection.scalar(query.limit(1)))


def merge(database: Database, made_id: int, earlier_id: int) -> None:
    """The earlier account takes over all that the other has, and the platform's launches."""
    with database.writing() as connection:
        for row in connection.execute(select(tables.members).filter_by(account_id=made_id)).all():
            _hand_over(connection, Member(*row), earlier_id)
        for table in (lms_accounts, tables.lti_picks, tables.question_drafts):
            connection.execute(
                update(table).filter_by(account_id=made_id).values(account_id=earlier_id)
            )
        connection.execute(
            update(tables.exams).filter_by(owner_id=made_id).values(owner_id=earlier_id)
        )
        connection.execute(delete(tables.accounts).filter_by(id=made_id))


def _hand_over(connection: Connection, member: Member, account_id: int) -> None:
    if member.role == "instructor":
        _make_instructor(connection, account_id)
    if not (earlier := members.listed(connection, member.course_id, account_id=account_id)):
        connection.execute(
            update(tables.members).filter_by(id=member.id).values(account_id=account_id)
        )
        return
    role = max(member.role, earlier[0].role, key=RANKS.__getitem__)
    connection.execute(update(tables.members).filter_by(id=earlier[0].id).values(role=role))
    connection.execute(
        update(lms_people).filter_by(member_id=member.id).values(member_id=earlier[0].id)
    )
    members.delete_with_work(connection, member)


def _known_account(connection: Connection, platform_id: int, person: Person) -> int | None:
    place = {"platform_id": platform_id, "user_id": person.user_id}
    found: int | None = connection.scalar(select(lms_accounts.c.account_id).filter_by(**place))
    return found


def _account(connection: Connection, platform_id: int, person: Person) -> int:
    """An email that is the same joins no accounts, since people can change theirs in an LMS."""
    if not (account_id := _known_account(connection, platform_id, person)):
        login = f"lms-{secrets.token_hex(5)}"
        new = Newcomer(login, person.name or person.email or login, None)
        account_id = accounts.add(connection, new, "assistant")
        place = {"platform_id": platform_id, "user_id": person.user_id}
        connection.execute(insert(lms_accounts).values(account_id=account_id, **place))
    return account_id


def _make_instructor(connection: Connection, account_id: int) -> None:
    connection.execute(update(tables.accounts).filter_by(id=account_id).values(kind="instructor"))
