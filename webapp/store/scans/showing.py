"""A scanned script is read for the people who are to see it."""

import json
from typing import Any

from PIL import Image
from sqlalchemy import select

from webapp.assignments.enrolling import id_on
from webapp.exams.design.roster import Roster
from webapp.exams.papers.stamps import Rect
from webapp.scanning import pictures
from webapp.scanning.returning import FilledBox, Scan, Sheet
from webapp.store import tables
from webapp.store.courses import roster_of
from webapp.store.database import Database
from webapp.store.exams import student_in
from webapp.store.members import Member
from webapp.store.scans import boxes, pages
from webapp.store.scans.pages import State
from webapp.store.tables import scan_boxes, scan_pages, scanned_scripts


def for_a_marker(
    database: Database, script_id: int, number: int
) -> tuple[Image.Image, bool] | None:
    """Return the page with its name covered, and whether it is straight, if it has come."""
    own = {"script_id": script_id, "number": number, "state": State.PLACED}
    with database.glancing() as connection:
        if not (page := connection.execute(select(scan_pages).filter_by(**own)).first()):
            return None
        names = connection.scalar(select(scanned_scripts.c.names).filter_by(script_id=script_id))
    if not page.is_straight:
        return pictures.opened(page.picture), False
    return pictures.anonymous(page.picture, Rect(*json.loads(names)) if number == 1 else None), True


def scan_of(database: Database, script_id: int) -> Scan | None:
    with database.reading() as connection:
        found = pages.of_script(connection, script_id)
        rows = connection.execute(select(scan_boxes).filter_by(script_id=script_id).order_by("id"))
        filled = [*map(_filled, rows)]
    sheets = [Sheet(each.number, each.is_straight, each.picture) for each in found]
    return Scan(sheets, filled) if sheets else None


def script_ids(database: Database, exam_id: int) -> dict[tuple[str, str | None], int]:
    """Return those of the scanned scripts, by their papers' codes and their students' ids."""
    query = select(tables.scripts).filter_by(exam_id=exam_id)
    query = query.where(tables.scripts.c.id.in_(select(scan_pages.c.script_id)))
    with database.glancing() as connection:
        return {(row.code, row.student_id): row.id for row in connection.execute(query)}


def returned_to(database: Database, member: Member) -> dict[int, int]:
    """Return the ids of a student's scanned scripts by their exams', once those are released."""
    released = select(tables.exams.c.id, tables.exams.c.roster).filter_by(
        course_id=member.course_id
    )
    # Two copies of a page may be two students', so neither goes back until a person has chosen.
    doubled = select(scan_pages.c.script_id).filter_by(state=State.DOUBLED)
    found = {}
    with database.reading() as connection:
        roster = roster_of(connection, member.course_id)
        for exam_id, text in connection.execute(released.join(tables.paper_releases)).all():
            theirs = Roster.model_validate_json(text)
            scanned = select(tables.scripts).filter_by(exam_id=exam_id).join(scanned_scripts)
            for row in connection.execute(scanned.where(tables.scripts.c.id.not_in(doubled))):
                if (student := student_in(row)) and id_on(
                    roster, student, theirs
                ) == member.student_id:
                    found[exam_id] = row.id
    return found


def _filled(box: Any) -> FilledBox:
    text = box.reading if box.entry is None else box.entry
    return FilledBox(box.question, box.label, boxes.places_of(box)[0], text)
