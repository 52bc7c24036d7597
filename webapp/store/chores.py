"""A chore is work that waits in the store until some server has done it.

A server holds a chore for a few seconds at a time, and renews that while it works. So no two do
one at once, and another server takes over from one that was killed.
"""

import secrets
import time
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, func, insert, or_, select, update

from webapp.store.database import Database
from webapp.store.tables import chores

Kind = Literal["grades", "roster", "scans"]

HELD_FOR = 12  # seconds
_REST = 2  # seconds between two runs, so that a burst of changes makes one


class TakenOver(Exception):
    """This server has been silent for so long that another has the chore now."""


@dataclass(frozen=True)
class Claim:
    kind: Kind
    subject: int
    holder: str
    failures: int

    @property
    def place(self) -> dict[str, object]:
        return {"kind": self.kind, "subject": self.subject, "holder": self.holder}


@dataclass(frozen=True)
class Standing:
    due: float | None = None
    is_running: bool = False
    error: str = ""


def ask(connection: Connection, kind: Kind, subject: int) -> None:
    """Make the chore due. If it is running, it runs once more afterwards."""
    place, now = {"kind": kind, "subject": subject}, time.time()
    if not connection.execute(update(chores).filter_by(**place).values(due=now)).rowcount:
        connection.execute(
            insert(chores).values(due=now, held_until=0, failures=0, error="", **place)
        )


def count_due(database: Database) -> int:
    with database.glancing() as connection:
        return connection.scalar(select(func.count()).select_from(chores).where(_is_due())) or 0


def claim(database: Database) -> Claim | None:
    with database.writing() as connection:
        query = select(chores).where(_is_due()).order_by(chores.c.held_until).limit(1)
        if not (row := connection.execute(query).first()):
            return None
        own = update(chores).filter_by(kind=row.kind, subject=row.subject)
        holder = secrets.token_hex(12)
        connection.execute(own.values(due=None, holder=holder, held_until=time.time() + HELD_FOR))
        return Claim(row.kind, row.subject, holder, row.failures)


def renew(connection: Connection, held: Claim) -> None:
    own = update(chores).filter_by(**held.place).values(held_until=time.time() + HELD_FOR)
    if not connection.execute(own).rowcount:
        raise TakenOver


def finish(database: Database, held: Claim, again: float | None, error: str, failures: int) -> None:
    """`again` is when it is next due, unless somebody has asked for it meanwhile."""
    values = {
        "holder": None,
        "held_until": time.time() + _REST,
        "error": error,
        "failures": failures,
    }
    with database.writing() as connection:
        own = update(chores).filter_by(**held.place)
        connection.execute(own.values(due=func.coalesce(chores.c.due, again), **values))


def drop(database: Database, held: Claim) -> None:
    with database.writing() as connection:
        connection.execute(delete(chores).filter_by(due=None, **held.place))
    finish(database, held, None, "", 0)


def standing(connection: Connection, kind: Kind, subject: int) -> Standing:
    row = connection.execute(select(chores).filter_by(kind=kind, subject=subject)).first()
    return Standing(row.due, row.holder is not None, row.error) if row else Standing()


def clear_error(connection: Connection, kind: Kind, subject: int) -> None:
    own = update(chores).filter_by(kind=kind, subject=subject)
    connection.execute(own.values(error="", failures=0))


def _is_due() -> ColumnElement[bool]:
    now = time.time()
    return (chores.c.held_until <= now) & or_(chores.c.due <= now, chores.c.holder.is_not(None))
