"""A class list, as a spreadsheet, Moodle or Canvas saves it."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import chain, dropwhile
from typing import Annotated

from pydantic import Field, StringConstraints

from webapp.exams.blueprint import Line, Record
from webapp.intake import BadInput, refuse
from webapp.intake.files import Limits, as_text
from webapp.intake.tables import Row, Table, headed, heading, unguarded
from webapp.marking.answers import fold

MOST_STUDENTS = 5_000
_LONGEST = 200
# An LMS exports its whole gradebook with the names.
ROSTER_LIMITS = Limits(20_000_000, 100_000_000, MOST_STUDENTS + 100, 2_000)


def _names(text: str) -> frozenset[str]:
    return frozenset(map(heading, text.split(",")))


# Moodle and Canvas write their headings in the language of the person who exports.
NUMBER = _names(
    "id number, idnumber, student id, student number, student no, studentid, matrikelnummer, "
    "id-nummer, numéro d'identification, numéro d’identification, número de id, "
    "número de identificação, codice identificativo, matricola, matrícula"
)
SIS_ID, PLAIN_ID, LOGIN = _names("sis user id"), _names("id"), _names("sis login id")
USERNAME = _names(
    "username, user name, login, anmeldename, nom d'utilisateur, nom d’utilisateur, "
    "nombre de usuario, gebruikersnaam"
)
EMAIL = _names(
    "email, e-mail, email address, e-mail address, e-mail-adresse, e-mailadres, courriel, "
    "adresse de courriel, dirección de correo, indirizzo email, endereço de email"
)
PARTICIPANT = _names("identifier, identifiant, identificador, identificativo")
SECTION = _names(
    "section, sections, group, groups, gruppe, gruppen, groupe, groupes, grupo, grupos, gruppi"
)
_WHOLE = _names(
    "name, student, student name, full name, fullname, vollständiger name, nom complet, "
    "nombre completo, nome completo, volledige naam, naam"
)
_FIRST = _names("first name, firstname, given name, vorname, prénom, nombre, nome, voornaam")
_LAST = _names(
    "last name, lastname, surname, family name, nachname, nom, nom de famille, apellido, "
    "apellidos, apellido(s), cognome, sobrenome, apelido, achternaam"
)
# The first that every student has is the id: a number that students know, if there is one.
_IDS = (NUMBER, SIS_ID, PLAIN_ID, LOGIN, USERNAME, EMAIL, PARTICIPANT)
SHARED_IDS = NUMBER | USERNAME | EMAIL  # those that mean the same in any list
_ANY_ID, _ANY_NAME = frozenset(chain(*_IDS)), _WHOLE | _FIRST | _LAST
_KINDS = (*_IDS, SECTION, _WHOLE, _FIRST, _LAST)
_KEPT = _ANY_ID | _ANY_NAME | SECTION | _names("integration id, root account")

_MANGLED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_NO_STUDENTS = ("student, test", "test student")  # Canvas's own, for its student view


class Student(Record):
    id: Annotated[Line, StringConstraints(min_length=1)]
    name: Line


class Roster(Record):
    """The columns that say who a student is, under the file's own headings, by student id."""

    columns: list[str] = Field(default_factory=list)
    id_column: str = ""
    rows: dict[str, dict[str, str]] = Field(default_factory=dict)

    def cell(self, student_id: str, names: Collection[str]) -> str:
        row = self.rows.get(student_id, {})
        return next((text for column, text in row.items() if heading(column) in names), "")

    def row_of(self, student: Student) -> list[str]:
        """One who was never listed has an id and a name, and no more."""
        row = self.rows.get(student.id) or {self.id_column: student.id} | self._bare(student)
        return [row.get(column, "") for column in self.columns]

    def find(self, text: str) -> str | None:
        """The id of the one student whom this names, by any id or address."""
        if text in self.rows:
            return text
        for known in self._aliases:
            for spelling in (fold(text), _unpadded(text)):
                if found := known.get(spelling):
                    return found[0] if len(found) == 1 else None
        return None

    @cached_property
    def _aliases(self) -> list[dict[str, list[str]]]:
        own: dict[str, list[str]] = {}
        other: dict[str, list[str]] = {}
        for student_id, row in self.rows.items():
            texts = {text for column, text in row.items() if heading(column) in _ANY_ID and text}
            for known, spellings in ((own, [student_id]), (other, texts)):
                for spelling in {way(text) for text in spellings for way in (fold, _unpadded)}:
                    known.setdefault(spelling, []).append(student_id)
        return [own, other]

    def joined(self, students: Iterable[Student], other: "Roster") -> "Roster":
        """With these students, under this roster's own headings, whatever the other calls them."""
        own = self if self.columns else other.model_copy(update={"rows": {}})
        if not own.columns:
            own = Roster(columns=["id", "name"], id_column="id")
        kinds = {column: _kind(column) for column in own.columns}
        rows = {}
        for student in students:
            row = {column: other.cell(student.id, kind) for column, kind in kinds.items()}
            if not any(text for column, text in row.items() if heading(column) in _ANY_NAME):
                row |= own._bare(student)
            rows[student.id] = row | {own.id_column: row.get(own.id_column) or student.id}
        return Roster(columns=own.columns, id_column=own.id_column, rows=own.rows | rows)

    def with_student(self, student: Student, email: str, was: Student | None = None) -> "Roster":
        """Return it with a student who was typed in. One who `was` listed keeps the other cells."""
        new = (self.without(was.id) if was else self).joined([student], Roster())
        kept = self.rows.get(was.id, {}) if was else {}
        if was and was.name != student.name:
            kept = {each: text for each, text in kept.items() if heading(each) not in _ANY_NAME}
        row = new.rows[student.id] | kept | {new.id_column: student.id}
        column = next((each for each in new.columns if heading(each) in EMAIL), "email")
        if column == new.id_column and email and fold(email) != fold(student.id):
            raise BadInput("This roster has each student’s email as their id. Give the same twice.")
        if column != new.id_column and (email or column in new.columns):
            row[column] = email
        columns = [*dict.fromkeys([*new.columns, *row])]
        return Roster(columns=columns, id_column=new.id_column, rows=new.rows | {student.id: row})

    def lacking(self, columns: Iterable[str]) -> list[str]:
        """Those that say something which none of its own does. It has the names already."""
        own = [*map(_kind, self.columns)]
        return [c for c in columns if _kind(c) not in own and heading(c) not in _ANY_NAME]

    def without(self, student_id: str) -> "Roster":
        rows = {key: row for key, row in self.rows.items() if key != student_id}
        return Roster(columns=self.columns, id_column=self.id_column, rows=rows)

    def _bare(self, student: Student) -> dict[str, str]:
        named = [column for column in self.columns if heading(column) in _ANY_NAME]
        return dict.fromkeys(named[:1], student.name)


def _kind(column: str) -> frozenset[str]:
    return next((k for k in _KINDS if heading(column) in k), frozenset([heading(column)]))


def read_roster(data: bytes) -> tuple[list[Student], Roster]:
    text = as_text(data, ROSTER_LIMITS)
    table = headed(text, _ANY_ID, _ANY_NAME, most_rows=ROSTER_LIMITS.rows)
    if not table:
        raise BadInput(
            "No row names the columns. A roster needs “id” and “name”, or the headings that "
            "Moodle or Canvas give them."
        )
    rows = _students(table)
    if not 0 < len(rows) <= MOST_STUDENTS:
        raise BadInput(f"There are {len(rows):,} students. A roster has 1 to {MOST_STUDENTS:,}.")
    id_column = _id_column(table, rows)
    kept = {cell: i for i, cell in enumerate(table.header.cells) if heading(cell) in _KEPT}
    students, cells, faults = [], {}, []
    seen: dict[str, int] = {}
    for row in rows:
        student_id, name = unguarded(row.at(id_column)), _name(table, row)
        if not student_id:
            faults.append(row.fault(f"there is nothing under “{table.header.at(id_column)}”."))
        elif _MANGLED.fullmatch(student_id):
            cause = f"a spreadsheet has cut the id to {student_id}. Save that column as text."
            faults.append(row.fault(cause))
        elif max(len(student_id), len(name)) > _LONGEST:
            faults.append(row.fault(f"an id or a name has more than {_LONGEST} characters."))
        elif (first := seen.setdefault(fold(student_id), row.number)) != row.number:
            faults.append(row.fault(f"the id “{student_id}” is in row {first} too."))
        else:
            students.append(Student(id=student_id, name=name))
            cells[student_id] = {column: unguarded(row.at(i)) for column, i in kept.items()}
    refuse(faults)
    return students, Roster(columns=[*kept], id_column=table.header.at(id_column), rows=cells)


def _students(table: Table) -> list[Row]:
    """Canvas has rows about its assignments under the header. They have no id."""
    if not is_canvas(table.header.cells):
        return [*table.rows]
    columns = [table.column(names) for names in _IDS]
    rows = dropwhile(lambda row: not any(map(row.at, columns)), table.rows)
    return [row for row in rows if fold(_name(table, row)) not in _NO_STUDENTS]


def is_canvas(columns: Iterable[str]) -> bool:
    found = {*map(heading, columns)}
    return bool(found & {"student", "lastname"}) and {"id", "section"} <= found


def _id_column(table: Table, rows: Collection[Row]) -> int:
    found = [column for names in _IDS if (column := table.column(names)) is not None]
    return max(found, key=lambda column: sum(bool(row.at(column)) for row in rows))


def _name(table: Table, row: Row) -> str:
    first, last, whole = (unguarded(row.at(table.column(n))) for n in (_FIRST, _LAST, _WHOLE))
    # Beside a first name alone, "Name" is the surname.
    if last or first not in whole:
        return f"{first} {last or whole}".strip() if first or not whole else whole
    return whole


def _unpadded(text: str) -> str:
    """A spreadsheet that opens a CSV file drops leading zeros."""
    return text.lstrip("0") if text.isdigit() else fold(text)
