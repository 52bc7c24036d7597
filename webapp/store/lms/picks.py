"""A pick is a platform's open question to an instructor: what shall this link open?"""

import time

from sqlalchemy import delete, insert, or_, select

from webapp.lti.launch import PickSettings
from webapp.store import accounts
from webapp.store.database import Database, Missing
from webapp.store.members import Member
from webapp.store.tables import exams, lti_picks

_LASTS = 6 * 3_600  # seconds; its instructor may write a homework meanwhile


def add(database: Database, member: Member, settings: PickSettings) -> str:
    token, now = accounts.new_token(), time.time()
    whose = {"course_id": member.course_id, "account_id": member.account_id}
    values = {"token": token, "settings": settings.model_dump_json(), "expires": now + _LASTS}
    with database.writing() as connection:
        connection.execute(delete(lti_picks).where(lti_picks.c.expires < now))
        connection.execute(insert(lti_picks).values(whose | values))
    return token


def load(database: Database, course_id: int, account_id: int, token: str) -> PickSettings:
    query = select(lti_picks.c.settings).where(lti_picks.c.expires > time.time())
    query = query.filter_by(token=token, course_id=course_id, account_id=account_id)
    with database.glancing() as connection:
        if text := connection.scalar(query):
            return PickSettings.model_validate_json(text)
    raise Missing


def exam_for(database: Database, course_id: int, origin: str) -> int | None:
    """Return the course's exam that a link names. A copied link finds the copy of its exam."""
    if not (origin.isascii() and origin.isdecimal() and len(origin) < 10):
        return None
    is_named = or_(exams.c.id == int(origin), exams.c.origin == int(origin))
    with database.glancing() as connection:
        found: int | None = connection.scalar(
            select(exams.c.id).filter_by(course_id=course_id).where(is_named)
        )
        return found
