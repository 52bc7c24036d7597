"""A scanned page is filed with its script, or set aside until a person places it."""

import hashlib
import json
import random
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from webapp.errors import BadInput
from webapp.exams.exam import Paper
from webapp.scanning.pages import Page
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
    SECOND_SCRIPT = "second script"  # its paper's student has answers on another paper


def add(connection: Connection, exam_id: int, origin: str, page: Page, jpeg: bytes) -> int | None:
    """Keep the page, set aside. It has no id if this very picture is there already."""
    own = {"exam_id": exam_id, "digest": hashlib.sha256(jpeg).hexdigest()}
    if connection.scalar(select(scan_pages.c.id).filter_by(**own)):
        return None
    seen = {"code": page.code, "number": page.number, "is_straight": page.is_straight}
    new = insert(scan_pages).values(origin=origin, state=page.found, picture=jpeg, **own, **seen)
    return int(connection.execute(new.returning(scan_pages.c.id)).scalar_one())


def file(connection: Connection, page_id: int, page: Page, paper: Paper, survey: Survey) -> None:
    """Give the page's readings to its script's boxes. No entry of a person's is touched.

    It takes another copy's place only if a person has placed it.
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
    if page.readings:
        box = update(scan_boxes).filter_by(script_id=script_id, label=bindparam("box"))
        new = [{"box": k, "look": r.look, "reading": r.text} for k, r in page.readings.items()]
        connection.execute(box, new)
    connection.execute(update(scanned_scripts).filter_by(script_id=script_id).values(is_stale=True))


def place(database: Database, exam_id: int, page_id: int, paper: Paper, number: int | None) -> None:
    """With no number it is an extra sheet."""
    with database.writing() as connection:
        if _set_aside(connection, exam_id, page_id):
            script_id = _script_for(connection, exam_id, paper)
            state = State.TO_READ if number else State.EXTRA
            new = {"script_id": script_id, "code": paper.code, "number": number or 0}
            connection.execute(update(scan_pages).filter_by(id=page_id).values(state=state, **new))
            chores.ask(connection, "scans", exam_id)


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


def _set_aside(connection: Connection, exam_id: int, page_id: int) -> bool:
    """A page whose boxes count can give way only to another copy."""
    state = connection.scalar(select(scan_pages.c.state).filter_by(id=page_id, exam_id=exam_id))
    if state is None:
        raise Missing
    return bool(state != State.PLACED)


def _script_for(connection: Connection, exam_id: int, paper: Paper) -> int:
    """Somebody else may have sat the paper, so a script that it has already comes first."""
    own = select(tables.scripts.c.id).filter_by(exam_id=exam_id, code=paper.code)
    if scanned := connection.scalar(own.join(scanned_scripts)):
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
    same = {"exam_id": exam_id, "script_id": script_id, "reading": "", "status": Status.MISSING}
    rows = [
        {"question": box.question, "label": box.label, "kind": box.kind, "page": box.page}
        | {"places": json.dumps(box.places), "lot": random.getrandbits(30)}
        | {"holder": "", "held_until": 0, **same}
        for box in survey.boxes
    ]
    if rows:
        connection.execute(insert(scan_boxes), rows)
