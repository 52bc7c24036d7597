"""A backup is checked for damage before anything is restored from it.

SQLite notices a broken structure, but not a changed answer, and it reads a file that was cut short
as if it ended in zeros. So a backup is sealed with a checksum, in two fields that SQLite's header
leaves to programs (sqlite.org/fileformat.html). The seal also notes SQLite's count of changes. It
thus lapses when somebody edits the file with SQLite, or serves from it.
"""

import os
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

_HEADER = 100  # bytes
_CHANGES = slice(24, 28)
_CHECKSUM = slice(60, 64)  # SQLite calls it the user version
_CHANGES_WHEN_SEALED = slice(68, 72)  # and this the application id


def seal(path: Path) -> None:
    """No connection may have the file open. It is on the disk when this returns."""
    with path.open("r+b") as file:
        header = bytearray(file.read(_HEADER))
        header[_CHANGES_WHEN_SEALED] = header[_CHANGES]
        header[_CHECKSUM] = _checksum(header, file)
        file.seek(0)
        file.write(header)
        file.flush()
        os.fsync(file.fileno())


def is_sound(path: Path) -> bool:
    return not _is_seal_broken(path) and _is_whole_store(path)


def _is_seal_broken(path: Path) -> bool:
    with path.open("rb") as file:
        header = bytearray(file.read(_HEADER))
        is_sealed = header[_CHANGES_WHEN_SEALED] == header[_CHANGES]
        return is_sealed and header[_CHECKSUM] != _checksum(header, file)


def _checksum(header: bytearray, rest: BinaryIO) -> bytes:
    crc = zlib.crc32(header[: _CHECKSUM.start] + header[_CHECKSUM.stop :])
    while block := rest.read(1 << 20):
        crc = zlib.crc32(block, crc)
    return crc.to_bytes(4, "big")


def _is_whole_store(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as connection:
            # Migrations would take any other SQLite file, or an empty one, for a new store.
            connection.execute("SELECT * FROM alembic_version, papers, scripts LIMIT 1")
            [size] = connection.execute(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            ).fetchone()
            return (
                size == path.stat().st_size
                and connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
                and not connection.execute("PRAGMA foreign_key_check").fetchone()
            )
    except (sqlite3.DatabaseError, UnicodeDecodeError):  # its message may quote the damage
        return False
