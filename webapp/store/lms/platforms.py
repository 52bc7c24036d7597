"""The operator registers platforms, at once or by a one-time link. Stepmark's keys are here too."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select, update

from webapp.errors import BadInput
from webapp.lti.keys import KeyPair, new_pair
from webapp.lti.platform import Platform
from webapp.store import accounts
from webapp.store.database import Database, Missing
from webapp.store.tables import lms_courses, lti_invitations, lti_keys, lti_nonces, lti_platforms


def listed(database: Database, issuer: str | None = None) -> list[Platform]:
    query = select(lti_platforms).order_by(lti_platforms.c.id)
    with database.glancing() as connection:
        rows = connection.execute(query if issuer is None else query.filter_by(issuer=issuer))
        return [*map(_platform, rows)]


def read(connection: Connection, platform_id: int) -> Platform:
    if row := connection.execute(select(lti_platforms).filter_by(id=platform_id)).first():
        return _platform(row)
    raise Missing


def add(database: Database, platform: Platform, *, replacing: bool) -> int:
    """Only the operator may change the addresses of one that is registered."""
    names = "issuer", "client_id", "deployment"
    known = select(lti_platforms.c.id).filter_by(
        **{name: getattr(platform, name) for name in names}
    )
    with database.writing() as connection:
        if not (platform_id := connection.scalar(known)):
            new = insert(lti_platforms).values(_columns(platform)).returning(lti_platforms.c.id)
            return int(connection.execute(new).scalar_one())
        if not replacing:
            raise BadInput("This LMS is registered already, with this client id and deployment.")
        change(connection, platform_id, platform)
        return int(platform_id)


def change(connection: Connection, platform_id: int, platform: Platform) -> None:
    connection.execute(update(lti_platforms).filter_by(id=platform_id).values(_columns(platform)))


def remove(database: Database, platform_id: int) -> None:
    """Its courses stay, with all their work, and are connected to nothing."""
    with database.writing() as connection:
        if not connection.execute(delete(lti_platforms).filter_by(id=platform_id)).rowcount:
            raise BadInput(f"No platform has the number {platform_id}.")


def count_courses(database: Database, platform_id: int) -> int:
    query = select(func.count()).select_from(lms_courses).filter_by(platform_id=platform_id)
    with database.glancing() as connection:
        return connection.scalar(query) or 0


def invite(database: Database) -> str:
    row = {
        "token": accounts.hashed(token := accounts.new_token()),
        "expires": time.time() + accounts.LASTS,
    }
    with database.writing() as connection:
        connection.execute(delete(lti_invitations).where(lti_invitations.c.expires < time.time()))
        connection.execute(insert(lti_invitations).values(row))
    return token


def is_invited(database: Database, token: str) -> bool:
    with database.glancing() as connection:
        return _invitation(connection, token) is not None


@contextmanager
def using_invitation(database: Database, token: str) -> Iterator[None]:
    """No second request can use the link meanwhile. It works again if this one fails."""
    with database.writing() as connection:
        if not (row := _invitation(connection, token)):
            raise Missing
        connection.execute(delete(lti_invitations).filter_by(token=row.token))
    try:
        yield
    except BadInput:
        with database.writing() as connection:
            connection.execute(insert(lti_invitations).values(row._asdict()))
        raise


def use_nonce(database: Database, nonce: str, expires: float) -> bool:
    """Of all the launches that bring this nonce to any server, it is true for the first alone."""
    with database.writing() as connection:
        connection.execute(delete(lti_nonces).where(lti_nonces.c.expires < time.time()))
        if connection.scalar(select(lti_nonces.c.nonce).filter_by(nonce=nonce)):
            return False
        connection.execute(insert(lti_nonces).values(nonce=nonce, expires=expires))
        return True


def keys(database: Database) -> list[KeyPair]:
    """Stepmark signs with the first. It is made when it is first needed."""
    with database.glancing() as connection:
        if found := _keys(connection):
            return found
    pair = new_pair()
    with database.writing() as connection:
        if not _keys(connection):  # another server may have been first
            connection.execute(insert(lti_keys).values(pair._asdict()))
        return _keys(connection)


def rotate_key(database: Database, *, keeping_the_last: bool) -> None:
    """The last key stays public, for a message that was signed a moment ago."""
    pair = new_pair()
    with database.writing() as connection:
        last = connection.scalar(select(func.max(lti_keys.c.id))) if keeping_the_last else None
        connection.execute(delete(lti_keys).where(lti_keys.c.id != (last or 0)))
        connection.execute(insert(lti_keys).values(pair._asdict()))
    database.forget_deleted()


def _keys(connection: Connection) -> list[KeyPair]:
    query = select(*lti_keys.c["private", "public"]).order_by(lti_keys.c.id.desc())
    return [KeyPair(*row) for row in connection.execute(query)]


def _invitation(connection: Connection, token: str) -> Any:
    own = select(lti_invitations).filter_by(token=accounts.hashed(token))
    return connection.execute(own.where(lti_invitations.c.expires > time.time())).first()


def _columns(platform: Platform) -> dict[str, Any]:
    columns = asdict(platform) | {"sites": " ".join(platform.sites)}
    return {name: value for name, value in columns.items() if name != "id"}


def _platform(row: Any) -> Platform:
    return Platform(**row._asdict() | {"sites": tuple(row.sites.split())})
