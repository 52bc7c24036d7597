"""Files that hold keys or personal data are their owner's alone, and outlast a power cut."""

import errno
import os
from pathlib import Path

_FILE, _FOLDER = 0o600, 0o700


def write(path: Path, data: bytes) -> None:
    """The file must be new, so that there is no moment at which others may open it."""
    path.touch(_FILE, exist_ok=False)
    path.write_bytes(data)
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def make_folder(path: Path) -> None:
    """One that exists keeps its permissions, since it may hold more than our files."""
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(_FOLDER, exist_ok=True)
        sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """A file that was made or renamed may be gone after a crash, until its folder is synced."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        # Windows cannot open a folder, and some network drives cannot sync one.
        if error.errno not in (errno.EACCES, errno.EINVAL):
            raise
