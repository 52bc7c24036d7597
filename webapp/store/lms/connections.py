"""A connection ties one course of a platform to one of Stepmark's."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, exists, insert, select, update

from webapp.errors import BadInput
from webapp.lti.launch import Launch
from webapp.lti.platform import Platform
from webapp.lti.services import Services
from webapp.store import chores, courses, members, tables
from webapp.store.database import Database, Missing
from webapp.store.lms import platforms
from webapp.store.tables import lms_courses, lti_picks


@dataclass(frozen=True)
class LmsCourse:
    course_id: int
    platform: Platform
    title: str
    services: Services
    synced: float | None


def find(connection: Connection, **which: Any) -> LmsCourse | None:
    if not (row := connection.execute(select(lms_courses).filter_by(**which)).first()):
        return None
    platform, services = (
        platforms.read(connection, row.platform_id),
        Services.model_validate_json(row.services),
    )
    return LmsCourse(row.course_id, platform, row.title, services, row.synced)


def load(database: Database, course_id: int) -> LmsCourse:
    with database.reading() as connection:
        if found := find(connection, course_id=course_id):
            return found
    raise Missing


def is_connected(database: Database, course_id: int) -> bool:
    with database.glancing() as connection:
        return bool(
            connection.scalar(select(lms_courses.c.course_id).filter_by(course_id=course_id))
        )


def add(connection: Connection, launch: Launch, zone: str) -> int:
    """Make a course for the launch's. Nobody joins it but through the platform."""
    title = launch.context.title or launch.context.label or "Course"
    course_id = courses.add_empty(connection, title, zone, "nobody")
    place = {
        "course_id": course_id,
        "platform_id": launch.platform.id,
        "context_id": launch.context.id,
    }
    values = {"title": title, "services": launch.services.model_dump_json()}
    connection.execute(insert(lms_courses).values(place | values))
    return course_id


def refresh(connection: Connection, known: LmsCourse, launch: Launch) -> None:
    title, services = launch.context.title or known.title, known.services.updated(launch.services)
    if (title, services) != (known.title, known.services):
        own = update(lms_courses).filter_by(course_id=known.course_id)
        connection.execute(own.values(title=title, services=services.model_dump_json()))
        chores.ask(connection, "grades", known.course_id)


def is_empty(connection: Connection, course_id: int) -> bool:
    held = (
        exists().where(t.c.course_id == course_id)
        for t in (tables.exams, tables.own_questions, tables.question_drafts)
    )
    return not any(connection.scalar(select(each)) for each in held)


def free_courses(connection: Connection, account_id: int) -> dict[str, str]:
    """Map an id to the title of each course of this instructor's that is connected to nothing."""
    own = tables.members.c.account_id == account_id, tables.members.c.role == "instructor"
    query = select(*tables.courses.c["id", "title"]).join(tables.members).where(*own)
    query = query.where(tables.courses.c.id.not_in(select(lms_courses.c.course_id)))
    rows = connection.execute(query.order_by(tables.courses.c.id.desc()))
    return {str(row.id): row.title for row in rows}


def move(database: Database, old_id: int, new_id: int, account_id: int) -> None:
    """The platform's course gets another of this instructor's, in place of an empty one."""
    with database.writing() as connection:
        members.one(connection, course_id=old_id, account_id=account_id, role="instructor")
        row = connection.execute(select(lms_courses).filter_by(course_id=old_id)).first()
        if not (row and str(new_id) in free_courses(connection, account_id)):
            raise Missing
        if not is_empty(connection, old_id):
            raise BadInput("This course has assignments or questions by now. Disconnect it first.")
        connection.execute(update(lti_picks).filter_by(course_id=old_id).values(course_id=new_id))
        courses.delete_whole(connection, old_id)
        new = row._asdict() | {"course_id": new_id, "synced": None}
        connection.execute(insert(lms_courses).values(new))
        chores.ask(connection, "roster", new_id)


def disconnect(database: Database, course_id: int) -> None:
    """The course keeps its people and their work, and the LMS keeps its grades."""
    with database.writing() as connection:
        connection.execute(delete(lms_courses).filter_by(course_id=course_id))
        connection.execute(delete(lti_picks).filter_by(course_id=course_id))


def note_change(database: Database, course_id: int) -> None:
    """Have the course's grades compared with those that were sent, if it is connected."""
    if is_connected(database, course_id):
        with database.writing() as connection:
            chores.ask(connection, "grades", course_id)


def note_change_in_all(database: Database) -> None:
    """A server may have been killed between a change and its note."""
    with database.writing() as connection:
        for course_id in connection.scalars(select(lms_courses.c.course_id)).all():
            chores.ask(connection, "grades", course_id)
