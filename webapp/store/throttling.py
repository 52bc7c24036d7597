"""The limit on tries at a password or a code is in the database, so all servers keep one count.

A class shares an address, so an address alone never blocks: one with many failures only leaves
fewer tries for each name.
"""

import time

from sqlalchemy import delete, func, insert, select

from webapp.marking.parsing.names import fold
from webapp.store.database import Database
from webapp.store.tables import failures

WINDOW = 300  # seconds
_FROM_ONE_ADDRESS = 8  # for one name
_FROM_ANYWHERE = 40
_SUSPECT = 300  # failures from one address, after which a name has only so many tries from there:
_IF_SUSPECT = 2


def at_codes(member_id: int) -> str:
    """Return the name under which a student's tries at access codes are counted."""
    return f"\x01{member_id}"  # no sign-in form lets this character through


def admit(database: Database, login: str, address: str) -> bool:
    """The try counts as failed from now on, so that many at once cannot all get through."""
    login, now = fold(login)[:200], time.time()
    with database.writing() as connection:
        connection.execute(delete(failures).where(failures.c.at < now - WINDOW))

        def count(**which: str) -> int:
            query = select(func.count()).select_from(failures).filter_by(**which)
            return connection.scalar(query) or 0

        allowed = _IF_SUSPECT if count(address=address) >= _SUSPECT else _FROM_ONE_ADDRESS
        if count(login=login, address=address) >= allowed or count(login=login) >= _FROM_ANYWHERE:
            return False
        connection.execute(insert(failures).values(login=login, address=address, at=now))
        return True


def forgive(database: Database, login: str, address: str) -> None:
    """Only the try that succeeded: a namesake's sign-in must not clear a guesser's count."""
    own = select(func.max(failures.c.id)).filter_by(login=fold(login)[:200], address=address)
    with database.writing() as connection:
        connection.execute(delete(failures).where(failures.c.id == own.scalar_subquery()))
