"""This is how far an exam's scans have got, and what is amiss with them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import func, select

from webapp.scanning.settling import Status
from webapp.store import chores
from webapp.store.database import Database
from webapp.store.scans import pages, uploads
from webapp.store.scans.pages import State
from webapp.store.tables import scan_boxes, scanned_scripts, scripts


class Scanned(NamedTuple):
    script: Any
    missing: list[int]  # its pages that have not come
    unentered: set[int]  # those of them whose boxes still wait
    extras: list[Any]


@dataclass(frozen=True)
class Overview:
    files: Sequence[Any]
    chore: chores.Standing
    scripts: list[Scanned]
    set_aside: list[Any]
    boxes: Counter[str]  # by status
    audits: Counter[bool]  # by whether the auditor agreed

    @property
    def is_reading(self) -> bool:
        is_due = self.chore.is_running or self.chore.due is not None
        return is_due or any(each.done < each.pages for each in self.files)


def of_exam(database: Database, exam_id: int) -> Overview:
    of_script = defaultdict(list)
    for page in (listed := pages.listed(database, exam_id)):
        of_script[page.script_id, page.state].append(page)
    scanned = select(scripts, scanned_scripts.c.pages).filter_by(exam_id=exam_id)
    waiting = select(scan_boxes.c.script_id, scan_boxes.c.page).distinct()
    with database.reading() as connection:
        unentered = defaultdict(set)
        for script_id, number in connection.execute(
            waiting.filter_by(exam_id=exam_id, status=Status.MISSING)
        ):
            unentered[script_id].add(number)
        rows = connection.execute(scanned.outerjoin(scanned_scripts).order_by(scripts.c.code)).all()
        chore = chores.standing(connection, "scans", exam_id)
    found = []
    for row in rows:
        present = {each.number for each in of_script[row.id, State.PLACED]}
        missing = [n for n in range(1, (row.pages or 0) + 1) if n not in present]
        if present or of_script[row.id, State.EXTRA]:
            found.append(Scanned(row, missing, unentered[row.id], of_script[row.id, State.EXTRA]))
    aside = [p for p in listed if p.state not in (State.PLACED, State.EXTRA, State.TO_READ)]
    boxes, audits = (counted(database, exam_id, name) for name in ("status", "audit"))
    return Overview(uploads.listed(database, exam_id), chore, found, aside, boxes, audits)


def counted(database: Database, exam_id: int, column: str) -> Counter[Any]:
    query = select(scan_boxes.c[column], func.count()).where(scan_boxes.c.exam_id == exam_id)
    with database.glancing() as connection:
        return Counter({row[0]: row[1] for row in connection.execute(query.group_by(column))})
