"""The boxes that need a person are dealt out to assistants, a question of a script at a time."""

import time
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, case, exists, select, update

from webapp.scanning.settling import Status
from webapp.store.database import Database, Missing
from webapp.store.scans import boxes
from webapp.store.tables import scan_boxes

_HELD_FOR, _SKIPPED_FOR = 120, 900  # seconds

_box = scan_boxes.c


class Entry(NamedTuple):
    text: str
    was: str | None  # the entry that its author saw


def next_for(database: Database, exam_id: int, desk: str) -> Any | None:
    """`desk` names a browser's tab. It gets what another holds only if nothing else is left."""
    while box := _take(database, exam_id, desk):
        boxes.resettle(database, box.script_id, [box.question])  # somebody may have typed it in
        if (fresh := load(database, exam_id, box.id)).status == box.status:
            return fresh
    return None


def next_to_audit(database: Database, exam_id: int) -> Any | None:
    settled = select(scan_boxes).filter_by(exam_id=exam_id, status=Status.SETTLED, audit=None)
    query = settled.where(_box.reading != "", _box.label.not_like("%.0")).order_by(_box.lot)
    with database.glancing() as connection:
        return connection.execute(query.limit(1)).first()


def load(database: Database, exam_id: int, box_id: int) -> Any:
    with database.glancing() as connection:
        query = select(scan_boxes).filter_by(exam_id=exam_id, id=box_id)
        if row := connection.execute(query).first():
            return row
    raise Missing


def on_page(database: Database, script_id: int, page: int, status: Status) -> Sequence[Any]:
    query = select(scan_boxes).filter_by(script_id=script_id, page=page, status=status)
    if status is Status.EMPTY:
        query = query.where(_is_ready())
    with database.glancing() as connection:
        return connection.execute(query.order_by(_box.id)).all()


def enter(database: Database, script_id: int, entries: Mapping[int, Entry]) -> dict[str, str]:
    """Return what somebody else has entered or typed meanwhile, by label. That stays."""
    own = select(scan_boxes).filter_by(script_id=script_id).where(_box.id.in_(entries))
    with database.writing() as connection:
        rows = connection.execute(own).all()
        lost = [row for row in rows if row.entry is not None and row.entry not in entries[row.id]]
        for row in (each for each in rows if each not in lost):
            text = entries[row.id].text
            connection.execute(update(scan_boxes).filter_by(id=row.id).values(entry=text))
    theirs = {row.label: row.entry for row in lost}
    if rows:
        outcomes = boxes.resettle(database, script_id, {row.question for row in rows})
        typed = {k: text for each in outcomes.values() for k, text in each.overruled.items()}
        theirs |= {row.label: typed[row.label] for row in rows if row.label in typed}
    return theirs


def note_audit(database: Database, box_id: int, *, agrees: bool) -> None:
    with database.writing() as connection:
        connection.execute(update(scan_boxes).filter_by(id=box_id).values(audit=agrees))


def skip(database: Database, box: Any) -> None:
    held = update(scan_boxes).filter_by(script_id=box.script_id, question=box.question)
    with database.writing() as connection:
        connection.execute(held.values(holder="", held_until=time.time() + _SKIPPED_FOR))


def _take(database: Database, exam_id: int, desk: str) -> Any | None:
    now = time.time()
    is_held = (_box.held_until > now) & (_box.holder != desk)
    order = case((is_held, _box.held_until), else_=0), _box.question, _box.script_id, _box.id
    query = select(scan_boxes).filter_by(exam_id=exam_id).where(_is_ready()).order_by(*order)
    with database.writing() as connection:
        if box := connection.execute(query.limit(1)).first():
            held = update(scan_boxes).filter_by(script_id=box.script_id, question=box.question)
            connection.execute(held.values(holder=desk, held_until=now + _HELD_FOR))
        return box


def _is_ready() -> ColumnElement[bool]:
    """A correction may settle its question's other boxes, so those that it could help come last."""

    def has_no(*statuses: Status) -> ColumnElement[bool]:
        other = scan_boxes.alias().c
        same = other.script_id == _box.script_id, other.question == _box.question
        return ~exists().where(*same, other.status.in_(statuses))

    return _box.status.in_([Status.OPEN, Status.EMPTY, Status.WAITING]) & (
        (_box.status == Status.OPEN)
        | (_box.status == Status.EMPTY) & has_no(Status.OPEN)
        | (_box.status == Status.WAITING) & has_no(Status.OPEN, Status.EMPTY, Status.MISSING)
    )
