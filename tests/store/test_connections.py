"""What the store does about its databases' own weaknesses."""

import sqlite3
from contextlib import closing

import pytest
from filelock import FileLock, Timeout

from tests.course_support import Class
from webapp.store import assignments, database, releases
from webapp.store.database import Database, Unavailable, file_in

WRITES = ("BEGIN IMMEDIATE", "COMMIT", "INSERT", "UPDATE", "DELETE", "PRAGMA wal_checkpoint")


def lock_of(folder):
    return FileLock(f"{file_in(folder)}-lock", timeout=0)


def test_no_other_process_can_write_while_sqlite_commits_or_checkpoints(tmp_path, monkeypatch):
    """SQLite before 3.51.3 may lose a commit that races another connection's checkpoint."""
    seen, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        def note(statement):
            nonlocal is_reading
            if statement.startswith("BEGIN"):
                is_reading = statement == "BEGIN"
            kind = next(filter(statement.lstrip().startswith, WRITES), None)
            if kind and not (kind == "COMMIT" and is_reading):
                try:
                    with lock_of(tmp_path):
                        seen.append((kind, "open to others"))
                except Timeout:
                    seen.append((kind, "locked"))

        is_reading, connection = False, connect(*arguments, **options)
        connection.set_trace_callback(note)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    monkeypatch.setattr(sqlite3.dbapi2, "connect", traced)
    with closing(Database(tmp_path)) as store:
        course = Class(store)
        course.sitting(course.assign("heaps")).save({"vocabulary": "1"})
        store.forget_deleted()
    assert set(seen) >= {(kind, "locked") for kind in WRITES if kind != "DELETE"}
    assert {state for _, state in seen} == {"locked"}


def test_a_store_that_is_up_to_date_opens_while_another_process_writes(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0)
    Database(tmp_path).close()
    with lock_of(tmp_path), closing(Database(tmp_path)) as store:
        assert assignments.of_course(store, 1) == []
        with pytest.raises(Unavailable, match="lock"), store.writing():
            pass


def test_no_request_fails_after_postgresql_has_dropped_its_connections(cluster):
    url = cluster.new_database()
    with closing(Database(None, url)) as store, closing(Database(None, url)) as other:
        course = Class(store)
        sitting = course.sitting(exam_id := course.assign("evaluation"))
        for work in (
            lambda: sitting.save({"tp": "1"}),
            lambda: assignments.of_course(store, course.id),
            lambda: releases.release(store, exam_id, True),
        ):
            with other.glancing() as connection:
                ended = connection.exec_driver_sql(
                    "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
                    "WHERE datname = current_database() AND pid <> pg_backend_pid()"
                )
                assert ended.all()
            work()
        assert sitting.answers[0] == {"tp": "1"}
