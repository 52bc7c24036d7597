"""A link says which member of a course one of the platform's users is."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, insert, select, update

from webapp.lti.people import Person
from webapp.store.members import Member
from webapp.store.tables import lms_people


@dataclass(frozen=True)
class Link:
    course_id: int
    user_id: str
    is_staff: bool
    member_id: int
    is_confirmed: bool
    is_listed: bool
    launched: float | None
    person: Person

    @property
    def place(self) -> dict[str, Any]:
        return {"course_id": self.course_id, "user_id": self.user_id, "is_staff": self.is_staff}


def listed(connection: Connection, course_id: int, **which: Any) -> list[Link]:
    query = select(lms_people).filter_by(course_id=course_id, **which)
    return [
        replace(Link(*row), person=Person.model_validate_json(row.person))
        for row in connection.execute(query.order_by(lms_people.c.member_id))
    ]


def put(connection: Connection, member: Member, person: Person, *, is_sure: bool = True) -> None:
    place = {"course_id": member.course_id, "user_id": person.user_id, "is_staff": person.is_staff}
    values = {"member_id": member.id, "is_confirmed": is_sure, "person": person.model_dump_json()}
    if not connection.execute(update(lms_people).filter_by(**place).values(values)).rowcount:
        connection.execute(insert(lms_people).values(is_listed=True, **place, **values))


def change(connection: Connection, link: Link, **values: Any) -> None:
    connection.execute(update(lms_people).filter_by(**link.place).values(values))
