"""Moodle's grade import finds all students by one column, and stops at a row that it cannot place.

So a file for it has only such ids as every student in it has.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from webapp.exams.design import roster as columns
from webapp.intake.tables import heading

Grade = TypeVar("Grade")  # of one exam, or of a term
Row = tuple[Sequence[str], Grade]  # the roster's cells, and the grade

_IDS = columns.SHARED_IDS | columns.SIS_ID | columns.PLAIN_ID | columns.LOGIN


@dataclass(frozen=True)
class MoodleTable(Generic[Grade]):
    headings: Sequence[str]
    rows: Sequence[Row[Grade]]
    found_by: str = ""  # the heading of an id that every row has
    dropped: Sequence[str] = ()  # the headings of ids that some rows lack
    unknown: Sequence[Grade] = ()  # of those who are left out


def findable(headings: Sequence[str], rows: Sequence[Row[Grade]]) -> MoodleTable[Grade]:
    """It keeps the students who have the commonest id. If nobody has one, it keeps all."""
    ids = [_ids(headings, cells) for cells, _ in rows]
    found_by = max(headings, key=lambda name: sum(name in own for own in ids))
    if not any(found_by in own for own in ids):
        return MoodleTable(headings, rows)
    shared = set.intersection(*(own for own in ids if found_by in own))
    dropped = [name for name in headings if heading(name) in _IDS and name not in shared]
    kept = [index for index, name in enumerate(headings) if name not in dropped]
    known, unknown = [], []
    for (cells, grade), own in zip(rows, ids, strict=True):
        if found_by in own:
            known.append(([cells[index] for index in kept], grade))
        else:
            unknown.append(grade)
    return MoodleTable([headings[index] for index in kept], known, found_by, dropped, unknown)


def _ids(headings: Sequence[str], cells: Sequence[str]) -> set[str]:
    """These are the headings of the ids that a student has. A roster's id column holds whatever
    the student is known by, so an address may stand in for a number there, or the other way."""
    own = {name: text for name, text in zip(headings, cells, strict=True) if text}

    def is_id(name: str, text: str) -> bool:
        if heading(name) in columns.EMAIL:
            return "@" in text
        if heading(name) in columns.NUMBER:
            return "@" not in text
        return heading(name) in _IDS

    return {name for name, text in own.items() if is_id(name, text)}
