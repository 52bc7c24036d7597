"""Who is who, when a roster comes again or a student claims a row of it."""

from collections.abc import Sequence

from webapp.engine.text import words
from webapp.exams.roster import EMAIL, NUMBER, SIS_ID, USERNAME, Roster, Student
from webapp.intake import BadInput, refuse
from webapp.marking.answers import fold


def merged(old: Roster, students: Sequence[Student], new: Roster) -> tuple[list[Student], Roster]:
    """A file's students under the ids that the course knows them by, and the roster with them."""
    found: dict[str, Student] = {}
    rows, faults = {}, []
    for student in students:
        known = _known(old, student, new) or student.id
        if known in found:
            faults.append(
                BadInput(f"“{found[known].name}” and “{student.name}” are both “{known}” here.")
            )
        found[known], rows[known] = Student(id=known, name=student.name), new.rows[student.id]
    refuse(faults)
    joined = old.joined(found.values(), new.model_copy(update={"rows": rows}))
    # A shorter export must not wipe the addresses that a fuller one gave.
    kept = {
        key: {column: text or old.rows.get(key, {}).get(column, "") for column, text in row.items()}
        for key, row in joined.rows.items()
    }
    return [*found.values()], _widened(joined.model_copy(update={"rows": kept}), new, rows)


def is_name_of(typed: str, name: str) -> bool:
    """A word of the name is enough to tell a mistyped id. It is no secret."""
    return not words(name) or bool({*words(fold(typed))} & {*words(fold(name))})


def _known(old: Roster, student: Student, new: Roster) -> str | None:
    """Another export may have another column for its id."""
    texts = [new.cell(student.id, kind) for kind in (NUMBER, SIS_ID, EMAIL, USERNAME)]
    return next(filter(None, map(old.find, filter(None, [student.id, *texts]))), None)


def _widened(roster: Roster, new: Roster, rows: dict[str, dict[str, str]]) -> Roster:
    """With the columns that only the new file has, such as the addresses for a mail merge."""
    more = roster.lacking(new.columns)
    wide = {
        key: row | {column: rows.get(key, {}).get(column, "") for column in more}
        for key, row in roster.rows.items()
    }
    return Roster(columns=[*roster.columns, *more], id_column=roster.id_column, rows=wide)
