"""A platform's roster is worked into a course's people."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection, update

from webapp.assignments.timing import DAY
from webapp.lti.people import Person
from webapp.store import chores, members
from webapp.store.database import Database, Missing
from webapp.store.lms import connections, links, staff, students
from webapp.store.tables import lms_courses


@dataclass(frozen=True)
class Taken:
    listed: int
    added: int


def take(database: Database, course_id: int, people: Sequence[Person]) -> Taken:
    """A student who is no longer listed stays, with their work. One of the staff does not."""
    by_id = {each.user_id: each for each in people if each.role}
    with database.writing() as connection:
        if not (known := connections.find(connection, course_id=course_id)):
            raise Missing
        teaching = _take_staff(connection, known.platform.id, course_id, by_id)
        learners = [
            each for each in by_id.values() if not each.is_staff and each.user_id not in teaching
        ]
        _follow(connection, course_id, {each.user_id: each for each in learners})
        added = students.place(connection, course_id, learners)
        own = update(lms_courses).filter_by(course_id=course_id)
        connection.execute(own.values(synced=time.time()))
        chores.clear_error(connection, "roster", course_id)
        chores.ask(connection, "grades", course_id)
    return Taken(len(learners), added)


def _take_staff(
    connection: Connection, platform_id: int, course_id: int, by_id: Mapping[str, Person]
) -> set[str]:
    """Return the user ids of the staff. A launch says more of a role than Moodle's roster does."""
    for person in by_id.values():
        if person.is_staff and not staff.has_namesake(connection, platform_id, course_id, person):
            staff.seat(connection, platform_id, course_id, person)
    teaching = set()
    for link in links.listed(connection, course_id, is_staff=True):
        came_lately = (link.launched or 0) > time.time() - DAY
        if listed := by_id.get(link.user_id):
            stays = listed.is_staff or (listed.may_assist and link.launched is not None)
            links.change(connection, link, is_listed=listed.is_staff)
            if stays and not listed.is_staff:
                staff.seat(connection, platform_id, course_id, staff.as_assistant(link.person))
                if not came_lately:
                    staff.suspend(connection, link.member_id)
        else:  # an administrator may look into a course without being in it
            stays = came_lately
        if stays:
            teaching.add(link.user_id)
        else:
            staff.unseat(connection, link.member_id)
    return teaching


def _follow(connection: Connection, course_id: int, by_id: Mapping[str, Person]) -> None:
    """Note who has left or come back, and whose name has changed in the LMS."""
    renamed = []
    for link in links.listed(connection, course_id, is_staff=False):
        person = by_id.get(link.user_id, link.person)
        if (is_listed := link.user_id in by_id) != link.is_listed or person != link.person:
            links.change(connection, link, is_listed=is_listed, person=person.model_dump_json())
        if link.is_confirmed and person.name not in ("", link.person.name):
            renamed.append(replace(members.one(connection, id=link.member_id), name=person.name))
    members.rename(connection, course_id, renamed)
