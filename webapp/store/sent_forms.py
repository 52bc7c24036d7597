"""The store remembers the last form that each page sent, and the reply that it got."""

import time
from typing import NamedTuple

from sqlalchemy import delete, exists, insert, select, update

from webapp.store.database import Database, Missing
from webapp.store.tables import sent_forms

_KEPT = 3_600  # seconds, which is as long as the job that a reply may show


class SentForm(NamedTuple):
    """Both are digests, so a copy of the store tells nothing of a password that was typed."""

    page: str
    content: str


def claim(database: Database, form: SentForm) -> bool:
    """Of all the requests that bring the same form, this is true for the first alone."""
    now = time.time()
    with database.writing() as connection:
        connection.execute(delete(sent_forms).where(sent_forms.c.at < now - _KEPT))
        if connection.scalar(select(exists(select(sent_forms).filter_by(**form._asdict())))):
            return False
        connection.execute(insert(sent_forms).values(at=now, **form._asdict()))
    return True


def reply_to(database: Database, form: SentForm) -> str | None:
    """It is none while the form is being handled, and `Missing` if nobody has claimed it."""
    query = select(sent_forms.c.reply).filter_by(**form._asdict())
    with database.glancing() as connection:
        row = connection.execute(query.where(sent_forms.c.at >= time.time() - _KEPT)).first()
    if not row:
        raise Missing
    reply: str | None = row.reply
    return reply


def record(database: Database, form: SentForm, reply: str) -> None:
    """The page's earlier forms are forgotten, since to send one of them now would undo this."""
    answered = sent_forms.c.reply.is_not(None)
    with database.writing() as connection:
        connection.execute(delete(sent_forms).filter_by(page=form.page).where(answered))
        own = update(sent_forms).filter_by(**form._asdict())
        connection.execute(own.values(reply=reply))


def release(database: Database, form: SentForm, reply: str | None = None) -> None:
    """The form may be claimed again. Naming its reply keeps a newer claim from being released."""
    with database.writing() as connection:
        connection.execute(delete(sent_forms).filter_by(reply=reply, **form._asdict()))
