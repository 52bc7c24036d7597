"""A scanned page is filed with its script, or set aside until a person places it."""

import hashlib
import json
import random
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from webapp.errors import BadInput
from webapp.exams.design.roster import Student
from webapp.exams.exam import Paper
from webapp.exams.scripts import STRAY
from webapp.scanning.pages import Page
from webapp.scanning.readings import Look
from webapp.scanning.settling import Status
from webapp.scanning.survey import Survey
from webapp.store import chores, scripts, tables
from webapp.store.database import Database, Missing
from webapp.store.tables import scan_boxes, scan_pages, scanned_scripts

WITHOUT_PICTURE = [column for column in scan_pages.c if column.name != "picture"]


class State(StrEnum):
    """A page that is set aside may also have the state that it was `Found` in."""

    PLACED = "placed"
    EXTRA = "extra"  # a further sheet of its script
    DOUBLED = "doubled"
    TO_READ = "to read"  # a person has said which page it is
    TAKEN_OUT = "taken out"  # of its script, by a person
    SECOND_SCRIPT = "second script"  # its paper's student has answers on another paper


_TAKEN_OUT = {"state": State.TAKEN_OUT, "script_id": None}


def add(connection: Connection, exam_id: int, origin: str, page: Page, jpeg: bytes) -> int | None:
    """Keep the page, set aside. It has no id if this very picture is there already."""
    own = {"exam_id": exam_id, "digest": hashlib.sha256(jpeg).hexdigest()}
    if connection.scalar(select(scan_pages.c.id).filter_by(**own)):
        return None
    seen = {"code": page.code, "number": page.number, "is_straight": page.is_straight}
    new = insert(scan_pages).values(origin=origin, state=page.found, picture=jpeg, **own, **seen)
    return int(connection.execute(new.returning(scan_pages.c.id)).scalar_one())


def file(connection: Connection, page_id: int, page: Page, paper: Paper, survey: Survey) -> None:
    """Give the page's readings to its script's boxes. It takes another copy's place only if a
    person has placed it.

    Nothing that a person has typed is touched. But a box that they took for empty, without this
    picture, is asked about again if it has ink here.
    """
    own = update(scan_pages).filter_by(id=page_id)
    if not (row := connection.execute(select(*WITHOUT_PICTURE).filter_by(id=page_id)).first()):
        return
    try:
        script_id = row.script_id or _script_for(connection, row.exam_id, paper)
    except BadInput:
        connection.execute(own.values(state=State.SECOND_SCRIPT))
        return
    same = {"script_id": script_id, "number": page.number, "state": State.PLACED}
    if row.state == State.TO_READ:
        connection.execute(update(scan_pages).filter_by(**same).values(state=State.DOUBLED))
    elif connection.scalar(select(scan_pages.c.id).filter_by(**same)):
        connection.execute(own.values(same | {"state": State.DOUBLED}))
        return
    connection.execute(own.values(same))
    _require_boxes(connection, row.exam_id, script_id, survey)
    inked = [label for label, each in page.readings.items() if each.look is not Look.EMPTY]
    _ask_again(connection, script_id, scan_boxes.c.label.in_(inked))
    if page.readings:
        box = update(scan_boxes).filter_by(script_id=script_id, label=bindparam("box"))
        new = [{"box": k, "look": r.look, "reading": r.text} for k, r in page.readings.items()]
        connection.execute(box, new)


def place(
    database: Database,
    exam_id: int,
    page_id: int,
    paper: Paper,
    number: int | None,
    writer: Student | None,
) -> None:
    """With no number it is an extra sheet. A `writer` has a script of their own on the paper."""
    with database.writing() as connection:
        if _set_aside(connection, exam_id, page_id):
            script_id = (
                scripts.id_for(connection, exam_id, paper.code, writer)
                if writer
                else _script_for(connection, exam_id, paper)
            )
            if not number:  # it may hold what an empty box lacks
                _ask_again(connection, script_id, scan_boxes.c.look == Look.EMPTY)
            state = State.TO_READ if number else State.EXTRA
            new = {"script_id": script_id, "code": paper.code, "number": number or 0}
            connection.execute(update(scan_pages).filter_by(id=page_id).values(state=state, **new))
            chores.ask(connection, "scans", exam_id)


def take_out(database: Database, exam_id: int, page_id: int) -> None:
    """Set a page aside again. What was read and entered from it no longer counts."""
    row = load(database, exam_id, page_id)
    with database.writing() as connection:
        own = update(scan_pages).filter_by(id=page_id, state=row.state)
        if connection.execute(own.values(_TAKEN_OUT)).rowcount and row.state == State.PLACED:
            boxes = update(scan_boxes).filter_by(script_id=row.script_id, page=row.number)
            connection.execute(boxes.values(look=None, reading="", entry=None, audit=None))
            _note_stale(connection, row.script_id)
            chores.ask(connection, "scans", exam_id)


def take_all_out(database: Database, script_id: int) -> None:
    """Set a script's pages aside, so that they bring no answer back after it was cleared."""
    with database.writing() as connection:
        connection.execute(update(scan_pages).filter_by(script_id=script_id).values(_TAKEN_OUT))
        for table in (scan_boxes, scanned_scripts):
            connection.execute(delete(table).filter_by(script_id=script_id))


def discard(database: Database, exam_id: int, page_id: int) -> None:
    with database.writing() as connection:
        if _set_aside(connection, exam_id, page_id):
            connection.execute(delete(scan_pages).filter_by(id=page_id))


def load(database: Database, exam_id: int, page_id: int) -> Any:
    with database.glancing() as connection:
        query = select(scan_pages).filter_by(id=page_id, exam_id=exam_id)
        if row := connection.execute(query).first():
            return row
    raise Missing


def listed(database: Database, exam_id: int, **which: Any) -> Sequence[Any]:
    query = select(*WITHOUT_PICTURE).filter_by(exam_id=exam_id, **which).order_by(scan_pages.c.id)
    with database.glancing() as connection:
        return connection.execute(query).all()


def of_script(connection: Connection, script_id: int) -> Sequence[Any]:
    """Return its pages in order, and then its extra sheets."""
    own = select(scan_pages).filter_by(script_id=script_id)
    own = own.where(scan_pages.c.state.in_([State.PLACED, State.EXTRA]))
    order = scan_pages.c.state == State.EXTRA, scan_pages.c.number, scan_pages.c.id
    return connection.execute(own.order_by(*order)).all()


def _ask_again(connection: Connection, script_id: int, which: ColumnElement[bool]) -> None:
    taken_for_empty = update(scan_boxes).filter_by(script_id=script_id, entry="").where(which)
    connection.execute(taken_for_empty.values(entry=None))
    _note_stale(connection, script_id)


def _note_stale(connection: Connection, script_id: int) -> None:
    connection.execute(update(scanned_scripts).filter_by(script_id=script_id).values(is_stale=True))


def _set_aside(connection: Connection, exam_id: int, page_id: int) -> bool:
    """A page whose boxes count can give way only to another copy."""
    state = connection.scalar(select(scan_pages.c.state).filter_by(id=page_id, exam_id=exam_id))
    if state is None:
        raise Missing
    return bool(state != State.PLACED)


def _script_for(connection: Connection, exam_id: int, paper: Paper) -> int:
    """Somebody else may have sat the paper, so a script that it has already comes first."""
    own = select(tables.scripts.c.id).filter_by(exam_id=exam_id, code=paper.code)
    if scanned := connection.scalar(own.join(scanned_scripts).order_by(tables.scripts.c.id)):
        return int(scanned)
    begun = [each for each in connection.scalars(own).all() if scripts.answers_of(connection, each)]
    if len(begun) == 1:
        return int(begun[0])
    return scripts.id_for(connection, exam_id, paper.code, paper.student)


def _require_boxes(connection: Connection, exam_id: int, script_id: int, survey: Survey) -> None:
    if connection.scalar(select(scanned_scripts.c.pages).filter_by(script_id=script_id)):
        return
    script = {"pages": survey.pages, "names": json.dumps(survey.names), "written": "[]"}
    connection.execute(insert(scanned_scripts).values(script_id=script_id, is_stale=True, **script))
    # With no entry at all, its student would count as absent while every box waits.
    scripts.append(connection, script_id, {(1, f"{STRAY}scanned"): ""})
    same = {"exam_id": exam_id, "script_id": script_id, "reading": "", "status": Status.MISSING}
    rows = [
        {"question": box.question, "label": box.label, "kind": box.kind, "page": box.page}
        | {"places": json.dumps(box.places), "lot": random.getrandbits(30)}
        | {"holder": "", "held_until": 0, **same}
        for box in survey.boxes
    ]
    if rows:
        connection.execute(insert(scan_boxes), rows)
