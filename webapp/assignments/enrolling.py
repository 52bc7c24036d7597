"""Students are recognised when a roster is imported again, or when one of them joins."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from webapp.errors import BadInput
from webapp.exams.design.roster import EMAIL, NUMBER, SIS_ID, USERNAME, Roster, Student
from webapp.intake import refuse
from webapp.marking.parsing.names import fold

# How people type the letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th"}
)
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def merged(
    old: Roster, students: Sequence[Student], new: Roster, unnumbered: Sequence[Student] = ()
) -> tuple[list[Student], Roster]:
    """Return a file's students under the course's ids for them, and the roster that has them.

    The `unnumbered` came from an LMS that told no id number, so they are also known by name.
    """
    found: dict[str, Student] = {}
    rows, faults = {}, []
    ids = {student.id: known_as(old, student, new) for student in students}
    listed = {*ids.values()}
    namesakes = _namesakes(
        [each for each in students if not ids[each.id]],
        [each for each in unnumbered if each.id not in listed],
    )
    for student in students:
        known = ids[student.id] or namesakes.get(student.id, student.id)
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


def with_rows(old: Roster, students: Sequence[Student], new: Roster) -> Roster:
    """Return the roster with these students, who are known to be new to it."""
    return _widened(old.joined(students, new), new, new.rows)


def is_name_of(typed: str, name: str) -> bool:
    """A word of the name is enough to tell a mistyped id. It is no secret."""
    return not name_words(name) or bool(_spellings(typed) & _spellings(name))


def is_same_person(one: Student, other: Student) -> bool:
    """Tell whether rows of two courses are one student's. Each course may have ids of its own
    kind, but two numbers or two emails that differ are those of two people with one name."""
    if fold(one.id).lstrip("0") == fold(other.id).lstrip("0"):
        return is_name_of(one.name, other.name)
    if _kind_of(one.id) == _kind_of(other.id):
        return False
    return len(words := name_words(one.name)) > 1 and words == name_words(other.name)


def _kind_of(student_id: str) -> str:
    return "email" if "@" in student_id else "number" if student_id.isdigit() else "user name"


def _spellings(name: str) -> set[str]:
    """A keyboard without the letter gives “Muller” or “Mueller” for “Müller”."""
    return name_words(name) | name_words(fold(name).translate(_SPELT_OUT))


def name_words(name: str) -> set[str]:
    letters = unicodedata.normalize("NFKD", fold(name)).translate(_PLAIN)
    bare = "".join(each for each in letters if not unicodedata.category(each).startswith("M"))
    return {*re.findall(r"\w+", re.sub("['’]", "", bare))} | {*re.findall(r"\w{2,}", bare)}


def known_as(old: Roster, student: Student, new: Roster) -> str | None:
    """Return the old roster's id for a student of the new one, which may have other columns."""
    texts = [new.cell(student.id, kind) for kind in (NUMBER, SIS_ID, EMAIL, USERNAME)]
    return next(filter(None, map(old.find, filter(None, [student.id, *texts]))), None)


def id_on(roster: Roster, student: Student, theirs: Roster) -> str | None:
    """A paper exam has a roster of its own, which may know a course's students by other ids."""
    return student.id if student.id in roster.rows else known_as(roster, student, theirs)


def _namesakes(new: Sequence[Student], old: Sequence[Student]) -> dict[str, str]:
    """Map a new id to an old one, where each side has just one student of that name."""

    def by_name(students: Sequence[Student]) -> dict[frozenset[str], Student]:
        names = [frozenset(name_words(each.name)) for each in students]
        counts = Counter(names)
        return {name: each for name, each in zip(names, students, strict=True) if counts[name] == 1}

    known = by_name(old)
    return {
        each.id: known[name].id
        for name, each in by_name(new).items()
        if name in known and is_same_person(each, known[name])
    }


def _widened(roster: Roster, new: Roster, rows: dict[str, dict[str, str]]) -> Roster:
    """Add the columns that only the new file has, such as the addresses for a mail merge."""
    more = roster.lacking(new.columns)
    wide = {
        key: row | {column: rows.get(key, {}).get(column, "") for column in more}
        for key, row in roster.rows.items()
    }
    return Roster(columns=[*roster.columns, *more], id_column=roster.id_column, rows=wide)
