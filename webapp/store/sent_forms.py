"""The store remembers the last form that each page sent, and the reply that it got."""

import time
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import Connection, delete, exists, insert, select, update

from webapp.store.database import Database, Missing
from webapp.store.tables import sent_forms, sign_ins

_KEPT = 3_600  # seconds, which is as long as the job that a reply may show


class SentForm(NamedTuple):
    """Both are digests, so a copy of the store tells nothing of a password that was typed."""

    page: str
    content: str


class Reply(BaseModel):
    status: int
    headers: dict[str, str]
    body: str
    job: tuple[int, str] | None = None  # the account that started it, and its id
    sign_in: str | None = None  # the hash of the cookie that it set


def claim(database: Database, form: SentForm) -> bool:
    """Of all the requests that bring the same form, this is true for the first alone."""
    now = time.time()
    with database.writing() as connection:
        connection.execute(delete(sent_forms).where(sent_forms.c.at < now - _KEPT))
        if connection.scalar(select(exists(select(sent_forms).filter_by(**form._asdict())))):
            return False
        connection.execute(insert(sent_forms).values(at=now, **form._asdict()))
    return True


def reply_to(database: Database, form: SentForm) -> Reply | None:
    """It is none while the form is being handled, and `Missing` if nobody has claimed it."""
    query = select(sent_forms.c.reply).filter_by(**form._asdict())
    with database.glancing() as connection:
        row = connection.execute(query.where(sent_forms.c.at >= time.time() - _KEPT)).first()
    if not row:
        raise Missing
    return Reply.model_validate_json(row.reply) if row.reply else None


def record(database: Database, form: SentForm, reply: Reply) -> None:
    """The page's earlier forms are forgotten, since to send one of them now would undo this."""
    answered = sent_forms.c.reply.is_not(None)
    with database.writing() as connection:
        connection.execute(delete(sent_forms).filter_by(page=form.page).where(answered))
        own = update(sent_forms).filter_by(**form._asdict())
        connection.execute(own.values(reply=reply.model_dump_json()))


def release(database: Database, form: SentForm, reply: Reply | None = None) -> None:
    """The form may be claimed again. Naming its reply keeps a newer claim from being released."""
    stored = reply and reply.model_dump_json()
    with database.writing() as connection:
        connection.execute(delete(sent_forms).filter_by(reply=stored, **form._asdict()))


def forget_replies(connection: Connection) -> None:
    """A reply may name a student who is being erased."""
    connection.execute(delete(sent_forms).where(sent_forms.c.reply.is_not(None)))


def accounts_signed_in(database: Database, reply: Reply) -> list[int]:
    """There are none once the reply's sign-in has ended."""
    query = select(sign_ins.c.account_id).filter_by(token=reply.sign_in)
    with database.glancing() as connection:
        return [*connection.scalars(query)]
