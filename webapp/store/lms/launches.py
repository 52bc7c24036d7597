"""A launch that is believed lets its user into their course, and a teacher's makes that course."""

import time
from dataclasses import dataclass, replace

from sqlalchemy import Connection, select

from webapp.assignments.timing import DAY
from webapp.lti.launch import Launch, Refused
from webapp.store import chores, members, tables
from webapp.store.database import Database
from webapp.store.lms import connections, links, platforms, staff, students
from webapp.store.members import Member
from webapp.store.tables import lms_courses, lms_people


@dataclass(frozen=True)
class Entered:
    member: Member
    account_ids: list[int]
    has_namesake: bool = False  # on the staff, with an earlier account


def enter(database: Database, launch: Launch, zone: str, address: str) -> Entered:
    """`zone` is for a new course."""
    if not launch.person.role:
        raise Refused(
            "Stepmark is for a course’s students, assistants and teachers, and the LMS gives you "
            "none of these roles here. Ask to be enrolled in the course.",
            403,
        )
    with database.writing() as connection:
        course_id = _course(connection, launch, zone)
        if launch.person.is_staff:
            return _enter_staff(connection, launch, course_id)
        entered = _enter_student(connection, launch, course_id, address)
    if not entered:  # the guess is stored by now, so the instructor sees it
        raise Refused(
            "The course’s roster has a student who may be you, and your instructor must confirm "
            "that first. Ask them to look at the LMS page of this course in Stepmark.",
            409,
        )
    return entered


def _course(connection: Connection, launch: Launch, zone: str) -> int:
    platform = platforms.read(connection, launch.platform.id)
    if platform.deployment not in ("", launch.deployment):  # another launch has just said it
        raise Refused("This deployment of Stepmark is not registered. Tell your instructor.", 403)
    learned = replace(platform, deployment=launch.deployment).with_sites(launch.addresses)
    if learned != platform:
        platforms.change(connection, platform.id, learned)
    if known := connections.find(connection, platform_id=platform.id, context_id=launch.context.id):
        connections.refresh(connection, known, launch)
        return known.course_id
    if launch.person.role != "instructor":
        raise Refused(
            "This course is not set up in Stepmark yet. Ask its teacher to open this link once.",
            403,
        )
    return connections.add(connection, launch, zone)


def _enter_staff(connection: Connection, launch: Launch, course_id: int) -> Entered:
    person = launch.person
    if is_learner := _is_listed_as_learner(connection, course_id, person.user_id):
        person = staff.as_assistant(person)  # until a roster lists them as a teacher
    place = connection, launch.platform.id, course_id, person
    has_namesake, member = staff.has_namesake(*place), staff.seat(*place)
    for link in links.listed(connection, course_id, user_id=launch.person.user_id):
        if link.is_staff:
            links.change(connection, link, launched=time.time(), is_listed=not is_learner)
        else:
            students.drop_if_unused(connection, link)
    # The account opens their other courses too, in which the platform may have ended their role.
    theirs = select(tables.members.c.course_id).filter_by(account_id=member.account_id)
    old = lms_courses.c.course_id.in_(theirs), lms_courses.c.synced < time.time() - DAY
    for each in {course_id, *connection.scalars(select(lms_courses.c.course_id).where(*old))}:
        chores.ask(connection, "roster", each)
    return Entered(member, [member.account_id or 0], has_namesake)


def _is_listed_as_learner(connection: Connection, course_id: int, user_id: str) -> bool:
    own = links.listed(connection, course_id, user_id=user_id)
    if as_staff := [each for each in own if each.is_staff]:
        return not as_staff[0].is_listed
    return any(each.launched is None for each in own)  # only the roster can have named them


def _enter_student(
    connection: Connection, launch: Launch, course_id: int, address: str
) -> Entered | None:
    own = {"user_id": launch.person.user_id}
    if not links.listed(connection, course_id, is_staff=False, is_confirmed=True, **own):
        students.place(connection, course_id, [launch.person])
    for link in links.listed(connection, course_id, is_staff=True, **own):
        # They have taken a student's view, or are a teacher no more. The roster will tell.
        links.change(connection, link, launched=None)
        chores.ask(connection, "roster", course_id)
    [link] = links.listed(connection, course_id, is_staff=False, **own)
    if not link.is_confirmed:
        return None
    if not link.is_listed:
        chores.ask(connection, "grades", course_id)
    links.change(connection, link, launched=time.time(), is_listed=True)
    member = members.one(connection, id=link.member_id)
    if not member.active:
        return Entered(member, [])
    members.enter_as(connection, member, members.BY_LMS, address)
    return Entered(member, _student_accounts(connection, launch))


def _student_accounts(connection: Connection, launch: Launch) -> list[int]:
    """They are signed in to all their courses, since an exam may be open in another tab."""
    theirs = {"user_id": launch.person.user_id, "is_staff": False, "is_confirmed": True}
    theirs |= {"is_listed": True}
    here = select(lms_courses.c.course_id).filter_by(platform_id=launch.platform.id)
    linked = (
        select(lms_people.c.member_id).filter_by(**theirs).where(lms_people.c.course_id.in_(here))
    )
    query = select(tables.members.c.account_id).where(tables.members.c.id.in_(linked))
    return [each for each in connection.scalars(query) if each]
