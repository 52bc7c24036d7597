"""A backup that is not as it was written is refused, and one that was reported is on the disk."""

import os
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.course_support import Class
from tests.exam_support import everything
from tests.store.test_keeping import RELEASES, run
from webapp.store.backups import back_up
from webapp.store.database import FILE, Database

ANSWER = b"the answer 0.477"


@pytest.fixture
def store(tmp_path):
    with closing(Database(tmp_path / "data")) as database:
        course = Class(database, size=1)
        course.sitting(course.assign("heaps")).save({"ratio": ANSWER.decode()})
        yield database


@pytest.fixture
def backup(store, tmp_path):
    back_up(store, tmp_path / "copy")
    return tmp_path / "copy"


def restored(path):
    return run("restore", path, "--replace", "--data", path.parent / "data")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data[:-1] + bytes([data[-1] ^ 1]),
        lambda data: data.replace(ANSWER, b"the answer 0.478"),
    ],
    ids=["cut", "longer", "last bit", "an answer"],
)
def test_a_damaged_backup_changes_nothing(store, backup, damage):
    before = everything(store)
    backup.write_bytes(damage(backup.read_bytes()))
    result = restored(backup)
    assert result.exit_code == 2 and "damaged" in result.output
    assert everything(store) == before


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_a_releases_backup_restores_unless_it_is_cut_short(release, tmp_path):
    copy, data = tmp_path / "copy", release.read_bytes()
    for missing in (1, 100, 4096):
        copy.write_bytes(data[:-missing])
        assert "damaged" in restored(copy).output
    copy.write_bytes(data)
    assert restored(copy).exit_code == 0


def test_a_backup_that_was_edited_with_sqlite_is_not_taken_for_damaged(store, backup):
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute("UPDATE courses SET title = 'Edited'")
    assert restored(backup).exit_code == 0
    assert everything(store)["courses"][0].title == "Edited"


def test_a_store_with_saves_in_its_log_is_not_taken_for_a_backup(store, tmp_path):
    result = run("restore", tmp_path / "data" / FILE, "--data", tmp_path / "other")
    assert result.exit_code == 2 and "stepmark backup" in result.output


def test_a_backup_is_private_and_its_folder_is_synced_once_it_is_there(
    store, tmp_path, monkeypatch
):
    path, synced = tmp_path / "copy", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))
    back_up(store, path)
    assert synced == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
