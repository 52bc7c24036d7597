"""An attempt's answers. Every change that arrives is kept, whether it counts or not.

A change has a stamp, which says when it was typed. Of a cell's changes the latest stamp counts,
so it does not matter in which order they arrive, how often, or from which tab.
"""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy
from sqlalchemy import Connection, bindparam, insert, select

from webapp.courses.settling import Answers
from webapp.courses.timing import State
from webapp.exams.exam import Paper
from webapp.intake import BadInput
from webapp.store import attempts
from webapp.store.attempts import Attempt
from webapp.store.database import Database
from webapp.store.tables import entries, storable

MOST_SAVED = 20_000_000  # characters, in all of an attempt's saves
_ROW = 100  # what a save weighs beside its key and its text


class Void(StrEnum):
    OLDER = "older"  # than the answer that stood
    LATE = "late"
    FINAL = "final"  # the cell was out of tries


class Change(NamedTuple):
    question: int
    key: str
    text: str
    stamp: int


@dataclass(frozen=True)
class Receipt:
    attempt: Attempt
    changes: Sequence[Change]  # those that count, since the entry that was asked for
    last: int  # the entry to ask for next time
    refused: Sequence[tuple[Change, Void]] = ()


@dataclass(frozen=True)
class Work:
    """An attempt as of one moment."""

    attempt: Attempt
    paper: Paper
    changes: Sequence[Change]
    last: int

    @property
    def answers(self) -> Answers:
        found: Answers = [{} for _ in self.paper.problems]
        for change in self.changes:
            found[change.question - 1][change.key] = change.text
        return found


_Entry = tuple[Change, Void | None]

_CHANGE = entries.c.question, entries.c.key, entries.c.text, entries.c.stamp
_OWN = select(*_CHANGE, entries.c.id, entries.c.void).filter_by(script_id=bindparam("attempt"))
_IS_NEW = entries.c.id > bindparam("last")
_SINCE = _OWN.where(_IS_NEW)
_SINCE_OR_OF_KEYS = _OWN.where(_IS_NEW | entries.c.key.in_(bindparam("keys", expanding=True)))
_INSERT = insert(entries)
# On PostgreSQL, a transaction's four trips would be most of what a save costs.
_IN_ONE_TRIP = sqlalchemy.text("""
    WITH changed AS (
        UPDATE attempts SET revision = revision + 1, size = :size, saved = :saved,
            submitted = :submitted, terms = :terms, grade = :grade
        WHERE id = :id AND revision = :revision RETURNING id
    ), added AS (
        INSERT INTO entries (script_id, saved, question, key, text, stamp, void)
        SELECT id, :now, (e->>0)::integer, e->>1, e->>2, (e->>3)::bigint, e->>4
        FROM changed, json_array_elements(:new) WITH ORDINALITY AS new(e, place) ORDER BY place
    ) SELECT id FROM changed
""")


def work(database: Database, exam_id: int, member_id: int) -> Work:
    with database.reading() as connection:
        attempt = attempts.read(connection, exam_id, member_id)
        return Work(
            attempt,
            attempts.paper_of(connection, attempt),
            *_news(_rows(connection, attempt, 0), 0),
        )


def save(
    database: Database,
    exam_id: int,
    member_id: int,
    attempt_id: int,
    changes: Sequence[Change],
    now: float,
    *,
    last: int = 0,
    hand_in: bool = False,
) -> Receipt:
    """It returns once the changes are committed. `now` is when they arrived."""
    changes = [c._replace(key=storable(c.key), text=storable(c.text)) for c in changes]
    # Read and think before taking a turn at writing, since SQLite has one turn for all.
    while True:
        with database.glancing() as connection:
            _require(attempt := attempts.read(connection, exam_id, member_id), attempt_id, changes)
            rows = _rows(connection, attempt, last, {change.key for change in changes})
        is_late = attempt.timing.state(now) is not State.WORKING
        new, refused = _sorted_out(rows, attempt, changes, is_late)
        values = _effects(attempt, new, now)
        if hand_in and not is_late:
            values["submitted"] = now
        if not values or _commit(database, attempt, values, new, now):
            break
    if "submitted" in values:
        attempt = replace(attempt, timing=replace(attempt.timing, submitted=now))
    return Receipt(attempt, *_news(rows, last, [c for c, void in new if not void]), refused)


def count_late(
    database: Database, exam_id: int, member_id: int, now: float, reopened: float | None = None
) -> None:
    """Let what arrived after the cut-off count after all, and perhaps let the student go on."""
    with attempts.locked(database, exam_id, member_id) as (connection, attempt):
        rows = _rows(connection, attempt, 0)
        late = [Change(*row[:4]) for row in rows if row.void == Void.LATE]
        new, _ = _sorted_out(rows, attempt, late, is_late=False)
        values = _effects(attempt, new := [each for each in new if not each[1]], now)
        if reopened:
            values |= {"submitted": None, "reopened": reopened}
        attempts.change(connection, attempt, **values)
        _append(connection, attempt, new, now)


def history(database: Database, attempt: Attempt) -> Sequence[Any]:
    with database.glancing() as connection:
        query = select(entries).filter_by(script_id=attempt.id).order_by(entries.c.id)
        return connection.execute(query).all()


def _require(attempt: Attempt, attempt_id: int, changes: Sequence[Change]) -> None:
    if attempt.row.id != attempt_id:
        raise BadInput("Somebody else is signed in here now, or the preview was started again.")
    if any(change.question > attempt.row.questions for change in changes):
        raise BadInput("There is no such question.")


def _sorted_out(
    rows: Sequence[Any], attempt: Attempt, changes: Sequence[Change], is_late: bool
) -> tuple[list[_Entry], list[tuple[Change, Void]]]:
    """Those to add, each with why it is void if it is; and those that the student must hear of."""
    known: dict[Change, Void | None] = {}
    held: dict[tuple[int, str], Change] = {}
    for row in rows:
        known[change := Change(*row[:4])] = row.void and Void(row.void)
        if not row.void:
            held[change[:2]] = change
    new: list[tuple[Change, Void | None]] = []
    refused: list[tuple[Change, Void]] = []
    for change in sorted(changes, key=_order):
        standing, tries = held.get(change[:2]), attempt.tries.get(change.question)
        void = None
        if standing and _order(change) <= _order(standing):
            void = Void.OLDER
        elif is_late:
            void = Void.LATE
        elif tries and tries.is_final(change.key, attempt.timing.rules.tries):
            void = Void.FINAL
        else:
            held[change[:2]] = change
        if change not in known or not void:  # or it has been sent twice
            new.append((change, void))
            known[change] = void
        if void in (Void.LATE, Void.FINAL) and change.text != (standing.text if standing else ""):
            refused.append((change, void))
    return new, refused


def _order(change: Change) -> tuple[int, str]:
    return change.stamp, change.text


def _commit(
    database: Database, attempt: Attempt, values: dict[str, Any], new: Sequence[_Entry], now: float
) -> bool:
    """False, with nothing done, if the attempt has changed since it was read."""
    if database.is_sqlite:
        with database.writing() as connection:
            if is_same := attempts.change(connection, attempt, **values):
                _append(connection, attempt, new, now)
            return is_same
    more = {"now": now, "new": json.dumps([[*change, void] for change, void in new])}
    with database.glancing() as connection:
        return bool(connection.scalar(_IN_ONE_TRIP, attempt.row._asdict() | values | more))


def _append(connection: Connection, attempt: Attempt, new: Sequence[_Entry], now: float) -> None:
    if new:
        place = {"script_id": attempt.id, "saved": now}
        connection.execute(_INSERT, [c._asdict() | place | {"void": void} for c, void in new])


def _effects(attempt: Attempt, new: Sequence[_Entry], now: float) -> dict[str, Any]:
    """What these entries change about the attempt."""
    if not new:
        return {}
    size = attempt.row.size + sum(_ROW + len(change.key) + len(change.text) for change, _ in new)
    if size > MOST_SAVED:
        raise BadInput(f"This attempt has reached its limit of {MOST_SAVED:,} saved characters.")
    if all(void for _, void in new):
        return {"size": size}
    return {"size": size, "saved": now, "terms": None, "grade": None}


def _rows(
    connection: Connection, attempt: Attempt, last: int, keys: Collection[str] = ()
) -> list[Any]:
    values = {"attempt": attempt.id, "last": last, "keys": [*keys]}
    rows = connection.execute(_SINCE_OR_OF_KEYS if keys else _SINCE, values)
    return sorted(rows, key=lambda row: row.id)


def _news(rows: Sequence[Any], last: int, more: Sequence[Change] = ()) -> tuple[list[Change], int]:
    """Each cell's answer, if it has changed since that entry; and the last entry that was read."""
    counted = [Change(*row[:4]) for row in rows if row.id > last and not row.void]
    latest = {change[:2]: change for change in (*counted, *more)}
    return [*latest.values()], max(last, rows[-1].id if rows else 0)
