"""An uploaded file waits in the store, with a note of how far it has been read."""

import time
from collections.abc import Sequence
from functools import partial
from typing import IO, Any

from sqlalchemy import Connection, delete, insert, select, update

from webapp.store import chores
from webapp.store.database import Database
from webapp.store.tables import scan_chunks, scan_files

_CHUNK = 500_000  # bytes in one transaction, so that no student's save waits for a whole file
_LONGEST_UPLOAD = 3_600  # seconds, after which the rest of a file will not come
_LONGEST_NAME = 200


def add(database: Database, exam_id: int, name: str, file: IO[bytes], pages: int) -> None:
    own = {"exam_id": exam_id, "name": name[:_LONGEST_NAME], "created": time.time()}
    new = insert(scan_files).values(done=0, tries=0, faults="", **own).returning(scan_files.c.id)
    with database.writing() as connection:
        file_id = connection.execute(new).scalar_one()
    for position, data in enumerate(iter(partial(file.read, _CHUNK), b"")):
        with database.writing(in_turn=False) as connection:
            row = {"file_id": file_id, "position": position, "data": data}
            connection.execute(insert(scan_chunks), row)
    with database.writing() as connection:
        connection.execute(update(scan_files).filter_by(id=file_id).values(pages=pages))
        chores.ask(connection, "scans", exam_id)


def listed(database: Database, exam_id: int) -> Sequence[Any]:
    whole = select(scan_files).filter_by(exam_id=exam_id).where(scan_files.c.pages.is_not(None))
    with database.glancing() as connection:
        return connection.execute(whole.order_by(scan_files.c.id)).all()


def copy_to(database: Database, file_id: int, file: IO[bytes]) -> None:
    for position in _positions(database, file_id):
        query = select(scan_chunks.c.data).filter_by(file_id=file_id, position=position)
        with database.glancing() as connection:
            file.write(connection.scalar(query) or b"")


def note_try(connection: Connection, file_id: int) -> None:
    own = update(scan_files).filter_by(id=file_id)
    connection.execute(own.values(tries=scan_files.c.tries + 1))


def advance(connection: Connection, file_id: int, done: int, fault: str = "") -> None:
    faults = scan_files.c.faults + (f"{fault}\n" if fault else "")
    own = update(scan_files).filter_by(id=file_id)
    connection.execute(own.values(done=done, tries=0, faults=faults))


def tidy(database: Database, exam_id: int, *, with_faults: bool = False) -> None:
    """Delete the files that are read, and those whose upload was broken off."""
    own = scan_files.c
    broken = own.pages.is_(None) & (own.created < time.time() - _LONGEST_UPLOAD)
    over = select(scan_files).filter_by(exam_id=exam_id).where((own.done >= own.pages) | broken)
    with database.glancing() as connection:
        rows = connection.execute(over).all()
    for row in rows:
        for position in _positions(database, row.id):
            with database.writing(in_turn=False) as connection:
                connection.execute(delete(scan_chunks).filter_by(file_id=row.id, position=position))
        if with_faults or not row.faults:
            with database.writing() as connection:
                connection.execute(delete(scan_files).filter_by(id=row.id))


def _positions(database: Database, file_id: int) -> list[int]:
    with database.glancing() as connection:
        return sorted(connection.scalars(select(scan_chunks.c.position).filter_by(file_id=file_id)))
