"""A backup is a SQLite store in one file, whichever database it came from or goes to."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, delete, func, insert, select

from webapp.errors import BadInput
from webapp.private_files import sync_folder
from webapp.store import soundness, tables
from webapp.store.database import FILE, Database, Unavailable

_PASSING = (tables.jobs, tables.failures, tables.sent_forms, tables.lti_picks)
_TABLES = [table for table in tables.metadata.sorted_tables if table not in _PASSING]
_OF_PICTURES = tables.scan_chunks, tables.scan_pages
_AT_ONCE, _PICTURES_AT_ONCE = 2_000, 20


def back_up(database: Database, path: Path) -> None:
    """Of one moment, while others go on writing. The file appears only once it is whole."""
    if path.exists():
        raise BadInput(f"{path} exists. A backup never overwrites a file.")
    with TemporaryDirectory(dir=path.parent, prefix=".stepmark-") as folder:
        with (
            closing(Database(Path(folder))) as copy,
            database.reading() as source,
            copy.writing() as target,
        ):
            _copy(source, target)
        with closing(sqlite3.connect(Path(folder) / FILE)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")  # so that it stays a single file
        soundness.seal(Path(folder) / FILE)
        os.replace(Path(folder) / FILE, path)
    sync_folder(path.parent)


def is_empty(database: Database) -> bool:
    with database.reading() as connection:
        counts = (select(func.count()).select_from(t) for t in (tables.accounts, tables.exams))
        return not any(map(connection.scalar, counts))


def restore(database: Database, path: Path, kept: Path) -> None:
    """In one transaction, so that a server sees all of the old store, or all of the backup.
    What the store held goes to `kept`, with every save up to that moment."""
    _require_no_log(path)
    with TemporaryDirectory() as folder:
        # Migrations work on a copy, and leave the backup as it is.
        shutil.copyfile(path, Path(folder) / FILE)
        if not soundness.is_sound(Path(folder) / FILE):
            raise BadInput(f"{path} is no backup of Stepmark’s, or it is damaged.")
        try:
            copy = Database(Path(folder))
        except Unavailable as error:
            raise BadInput(str(error).replace(str(Path(folder) / FILE), str(path))) from None
        with closing(copy), copy.reading() as source, database.writing() as target:
            everything = tables.metadata.sorted_tables
            if not database.is_sqlite:
                # Saves lock their attempt first, so waiting in that order cannot deadlock.
                names = ", ".join(["attempts", *(table.name for table in everything)])
                target.exec_driver_sql(f"LOCK TABLE {names} IN EXCLUSIVE MODE")
            if not is_empty(database):
                back_up(database, kept)
            for table in reversed(everything):
                target.execute(delete(table))
            _copy(source, target)
            if not database.is_sqlite:
                _raise_sequences(target)


def _require_no_log(path: Path) -> None:
    """A store's own file lacks the saves that are still in its log."""
    log = path.with_name(f"{path.name}-wal")
    if log.exists() and log.stat().st_size:
        raise BadInput(
            f"{path} is no backup, but a store whose latest saves are in {log.name}. "
            "Make a backup of it with “stepmark backup”, and restore that."
        )


def _copy(source: Connection, target: Connection) -> None:
    for table in _TABLES:
        at_once = _PICTURES_AT_ONCE if table in _OF_PICTURES else _AT_ONCE
        rows = source.execute(select(table).execution_options(yield_per=at_once))
        for batch in rows.mappings().partitions():
            target.execute(insert(table), [*map(dict, batch)])


def _raise_sequences(connection: Connection) -> None:
    for table in _TABLES:
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            highest = func.greatest(func.max(column), func.nextval(sequence))
            connection.execute(select(func.setval(sequence, highest)))
