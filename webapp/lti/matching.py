"""A platform's students are looked for on a roster that the course had before."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from webapp.assignments.enrolling import is_name_of, name_words
from webapp.exams.design.roster import NUMBER, SIS_ID, Roster, Student
from webapp.lti.people import Person
from webapp.marking.parsing.names import fold

_COLUMNS = {"ID number": "number", "Name": "name", "Email": "email", "Username": "username"}


class Match(NamedTuple):
    student_id: str
    is_sure: bool  # or an instructor must confirm it


class _Names:
    def __init__(self, by_id: Mapping[str, str]) -> None:
        self._words = {student_id: name_words(name) for student_id, name in by_id.items()}
        self._having: dict[str, list[str]] = defaultdict(list)
        for student_id, words in self._words.items():
            for word in words:
                self._having[word].append(student_id)

    def like(self, words: set[str]) -> list[str]:
        """Return the rows with this name, and then those with a middle name more or less."""
        shared = Counter(each for word in sorted(words) for each in self._having.get(word, ()))
        same = [each for each in shared if self._words[each] == words]
        return same + [
            each
            for each, count in shared.items()
            if count > 1 and count == min(len(words), len(self._words[each]))
        ]


def matches(people: Sequence[Person], roster: Roster, free: Mapping[str, str]) -> dict[str, Match]:
    """Map a user's id to their row. `free` has the names of the rows that are nobody's yet."""
    names = _Names(free)
    found = {p.user_id: m for p in people if (m := _match(p, roster, free, names))}
    claims = Counter(each.student_id for each in found.values() if each.is_sure)
    return {
        user_id: each._replace(is_sure=each.is_sure and claims[each.student_id] == 1)
        for user_id, each in found.items()
        if each.is_sure or claims[each.student_id] != 1  # or the row is surely another's
    }


def as_student(person: Person, taken: Container[str]) -> Student:
    """Their id is the first that no other student has. `taken` has the others', folded."""
    ids = person.number, person.username, person.email
    spare = (f"lms-{person.user_id[:100]}{'+' * count}" for count in range(100))
    own = next(each for each in (*ids, *spare) if each and fold(each) not in taken)
    return Student(id=own, name=person.name or own)


def as_roster(people: Mapping[str, Person]) -> Roster:
    """The people are keyed by their ids as students."""
    rows = {
        student_id: {column: getattr(person, name) for column, name in _COLUMNS.items()}
        for student_id, person in people.items()
    }
    return Roster(columns=[*_COLUMNS], id_column="ID number", rows=rows)


def _match(person: Person, roster: Roster, free: Mapping[str, str], names: _Names) -> Match | None:
    """People can change their own email in an LMS, so an email alone is never sure."""
    for text in filter(None, (person.number, person.username)):
        if (student_id := roster.find(text) or "") in free:
            has_name = not person.name or is_name_of(person.name, free[student_id])
            return Match(student_id, has_name and not _has_other_number(person, roster, student_id))
    words = name_words(person.name)
    if person.email and (student_id := roster.find(person.email) or "") in free:
        has_name = bool(words) and words == name_words(free[student_id])
        return Match(student_id, has_name and not _has_other_number(person, roster, student_id))
    namesakes = (each for each in names.like(words) if not _has_other_number(person, roster, each))
    return next((Match(each, False) for each in namesakes), None)


def _has_other_number(person: Person, roster: Roster, student_id: str) -> bool:
    listed = roster.cell(student_id, NUMBER | SIS_ID) or student_id
    is_comparable = person.number.isdigit() and listed.isdigit()
    return is_comparable and person.number.lstrip("0") != listed.lstrip("0")
