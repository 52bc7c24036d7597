"""Scripts and their answers. No answer is overwritten: a new entry stands above the old."""

import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, insert, select, update

from webapp.errors import BadInput
from webapp.exams.design.correcting import with_details
from webapp.exams.design.roster import Student
from webapp.exams.exam import Exam, Paper, Plan
from webapp.exams.points import step_of
from webapp.exams.scripts import Script
from webapp.intake import refuse
from webapp.store import exams
from webapp.store.database import Database, Missing
from webapp.store.tables import entries, papers, scan_pages, scripts

Answers = dict[tuple[int, str], str]  # by question and key


@dataclass(frozen=True)
class EntryEdit:
    """`None` is no entry. It is made only if the cell still holds what its author saw."""

    key: str
    text: str | None
    was: str | None


def of_exam(database: Database, exam_id: int, exam: Plan) -> dict[int, Script]:
    """By id. One that was only opened has not been handed in."""
    with database.reading() as connection:
        found = _answers(connection, scripts.c.exam_id == exam_id)
        rows = connection.execute(select(scripts).filter_by(exam_id=exam_id).order_by("id"))
        return {row.id: _script(row, exam, found[row.id]) for row in rows if found.get(row.id)}


def load(database: Database, exam_id: int, script_id: int) -> tuple[Plan, Paper, Script]:
    with database.reading() as connection:
        row = _row(connection, exam_id, script_id)
        plan, paper = exams.one_paper(connection, exam_id, row.code)
        return plan, paper, _script(row, plan, answers_of(connection, script_id))


def with_papers(
    connection: Connection, plan: Plan, script_ids: Collection[int]
) -> dict[int, tuple[Paper, Script]]:
    """By id. An empty script is among them too."""
    which = scripts.c.id.in_(script_ids)
    found, rows = _answers(connection, which), select(scripts, papers.c.problems).join(papers)
    return {
        row.id: (exams.paper_in(row), _script(row, plan, found.get(row.id, {})))
        for row in connection.execute(rows.where(which))
    }


def sat(database: Database, exam_id: int, student: Student) -> int | None:
    """The id of this student's script, if anything of it has been entered."""
    with database.reading() as connection:
        own = select(scripts.c.id).filter_by(exam_id=exam_id, student_id=student.id)
        found: int | None = connection.scalar(own)
        return found if found and _is_begun(connection, found) else None


def opened(database: Database, exam_id: int, paper: Paper, student: Student | None) -> int:
    """This student's script on this paper, new if need be. With no student named, it is the one
    that the paper has, or else that of the paper's own student."""
    with database.writing() as connection:
        rows = connection.execute(select(scripts).filter_by(exam_id=exam_id, code=paper.code))
        begun = [row for row in rows.all() if _is_begun(connection, row.id)]
        if not student and len(begun) > 1:
            raise BadInput(f"Several students wrote paper {paper.code}. Say which one this is.")
        if not student and begun:
            return int(begun[0].id)
        if student and len(begun) == 1 and not begun[0].student_id:
            _bind(connection, exam_id, begun[0].id, student)
        return id_for(connection, exam_id, paper.code, student or paper.student)


def bind(database: Database, exam_id: int, script_id: int, student: Student) -> None:
    with database.writing() as connection:
        _row(connection, exam_id, script_id)
        _bind(connection, exam_id, script_id, student)


def unlisted_on(database: Database, exam_id: int, exam: Exam, paper: Paper) -> Student | None:
    """Return the one student who sat this unnamed paper and is not on the roster, if any."""
    with database.reading() as connection:
        rows = connection.execute(select(scripts).filter_by(exam_id=exam_id, code=paper.code))
        sitters = [exams.student_in(row) for row in rows.all() if answers_of(connection, row.id)]
    unlisted = [each for each in sitters if each and each.id not in exam.students]
    return unlisted[0] if len(unlisted) == 1 and not paper.student else None


def correct(database: Database, exam_id: int, code: str, student: Student, email: str) -> None:
    """Give a paper's student these details. Their script follows, whichever paper they sat."""
    exam = exams.load(database, exam_id)
    unlisted = unlisted_on(database, exam_id, exam, exam.paper(code))

    def rename(connection: Connection, old: Exam, new: Exam) -> None:
        theirs = [each.code for each in new.by_code.values() if each.student == student]
        named = update(papers).filter_by(exam_id=exam_id).where(papers.c.code.in_(theirs))
        connection.execute(named.values(exams.student_columns(student)))
        was = old.paper(code).student or unlisted
        whose = {"student_id": was.id} if was else {"student_id": None, "code": code}
        own = select(scripts.c.id).filter_by(exam_id=exam_id)
        found = [*connection.scalars(own.filter_by(**whose))]
        found += connection.scalars(own.filter_by(student_id=student.id))
        if found:
            begun = (script_id for script_id in found if _is_begun(connection, script_id))
            _bind(connection, exam_id, next(begun, found[0]), student)

    exams.change(
        database,
        exam_id,
        lambda old: with_details(old, old.paper(code), student, email, unlisted),
        rename,
    )


def save(
    database: Database, script_id: int, question: int, changes: Sequence[EntryEdit]
) -> list[EntryEdit]:
    """Gives back the changes that were not made, each with what somebody else has entered."""
    with database.writing() as connection:
        if not connection.scalar(select(exists().where(scripts.c.id == script_id))):
            raise Missing
        current = answers_of(connection, script_id)
        new, refused = {}, []
        for change in changes:
            held = current.get((question, change.key))
            if held == change.was != change.text:
                new[question, change.key] = change.text
            elif held != change.text:  # if it is the same, this was sent twice
                refused.append(EntryEdit(change.key, change.text, held))
        append(connection, script_id, new)
        return refused


def clear(database: Database, exam_id: int, script_id: int) -> None:
    with database.writing() as connection:
        _row(connection, exam_id, script_id)
        append(connection, script_id, dict.fromkeys(answers_of(connection, script_id)))


def taken_back(database: Database, script_id: int) -> int:
    """Return the number of entries that `restore` knows of."""
    with database.reading() as connection:
        return len(_before_clearing(connection, script_id))


def restore(database: Database, exam_id: int, script_id: int) -> None:
    """Undo the last `clear`. What has been entered since then stays."""
    with database.writing() as connection:
        _row(connection, exam_id, script_id)
        old, current = _before_clearing(connection, script_id), answers_of(connection, script_id)
        append(connection, script_id, {p: text for p, text in old.items() if p not in current})


def add_exam(
    database: Database,
    owner_id: int,
    exam: Exam,
    found: Sequence[Script] = (),
    *,
    course_id: int | None = None,
) -> int:
    with database.writing() as connection:
        exam_id = exams.add(connection, exam, owner_id, course_id)
        _take(connection, exam_id, found, replacing=False)
        return exam_id


def take(database: Database, exam_id: int, found: Sequence[Script], *, replacing: bool) -> None:
    """A file's scripts: all of them, or none if one differs from what has been entered."""
    with database.writing() as connection:
        _take(connection, exam_id, found, replacing=replacing)


def _take(connection: Connection, exam_id: int, found: Sequence[Script], replacing: bool) -> None:
    faults = []
    for script in found:
        script_id = id_for(connection, exam_id, script.code, script.student)
        old = answers_of(connection, script_id)
        new = {(n, k): text for n, own in enumerate(script.answers, 1) for k, text in own.items()}
        # Points that a marker gave stay, where the file has none.
        new = {place: text for place, text in new.items() if text or not step_of(place[1])}
        if replacing:
            gone = dict.fromkeys(place for place in old if not step_of(place[1]))
            changed = {p: text for p, text in (gone | new).items() if old.get(p) != text}
        else:
            changed = {p: text for p, text in new.items() if p not in old or (text and not old[p])}
            faults += [
                BadInput(f"{script.whose}: {key} of question {n} is “{text[:40]}” in the file, "
                         f"and was entered as “{old[n, key][:40]}”.")
                for (n, key), text in new.items()
                if text and old.get((n, key)) not in (None, "", text)
            ]  # fmt: skip
        append(connection, script_id, changed)
    refuse(faults)


def id_for(connection: Connection, exam_id: int, code: str, student: Student | None) -> int:
    place = {"exam_id": exam_id, "code": code, "student_id": student.id if student else None}
    if not (found := connection.scalar(select(scripts.c.id).filter_by(**place))):
        if student:
            _make_way(connection, exam_id, student)
        new = insert(scripts).values(place | exams.student_columns(student))
        found = connection.scalar(new.returning(scripts.c.id))
    return int(found or 0)


def _bind(connection: Connection, exam_id: int, script_id: int, student: Student) -> None:
    _make_way(connection, exam_id, student, but=script_id)
    named = update(scripts).filter_by(id=script_id).values(exams.student_columns(student))
    connection.execute(named)


def _make_way(connection: Connection, exam_id: int, student: Student, but: int = 0) -> None:
    """A student has one script. An empty one gives up its name, and keeps its history."""
    own = select(scripts).filter_by(exam_id=exam_id, student_id=student.id)
    if (other := connection.execute(own).first()) and other.id != but:
        if _is_begun(connection, other.id):
            raise BadInput(f"The student “{student.id}” has answers on paper {other.code} already.")
        connection.execute(
            update(scripts).filter_by(id=other.id).values(exams.student_columns(None))
        )


def _row(connection: Connection, exam_id: int, script_id: int) -> Any:
    if row := connection.execute(select(scripts).filter_by(id=script_id, exam_id=exam_id)).first():
        return row
    raise Missing


def answers_of(connection: Connection, script_id: int) -> Answers:
    return _answers(connection, scripts.c.id == script_id).get(script_id, {})


def _is_begun(connection: Connection, script_id: int) -> bool:
    scanned = select(scan_pages.c.id).filter_by(script_id=script_id)
    return bool(answers_of(connection, script_id) or connection.scalar(scanned))


def _before_clearing(connection: Connection, script_id: int) -> Answers:
    """Return the answers from just before the last save that left the script empty."""
    rows = connection.execute(select(entries).filter_by(script_id=script_id).order_by("id"))
    answers: Answers = {}
    cleared: Answers = {}
    for _, save in groupby(rows, lambda row: row.saved):
        after = answers | {(row.question, row.key): row.text for row in save}
        before, answers = answers, {p: text for p, text in after.items() if text is not None}
        if not answers:
            cleared = before
    return cleared


def _answers(connection: Connection, which: ColumnElement[bool]) -> dict[int, Answers]:
    columns = entries.c.script_id, entries.c.question, entries.c.key, entries.c.text
    query = select(*columns).join(scripts).where(which).order_by(entries.c.id)
    found: dict[int, Answers] = {}
    for script_id, question, key, text in connection.execute(query):
        own = found.setdefault(script_id, {})
        if text is None:
            own.pop((question, key), None)
        else:
            own[question, key] = text
    return found


def append(
    connection: Connection, script_id: int, new: Mapping[tuple[int, str], str | None]
) -> None:
    now = time.time()
    rows = [
        {"script_id": script_id, "question": question, "key": key, "text": text, "saved": now}
        for (question, key), text in new.items()
    ]
    if rows:
        connection.execute(insert(entries), rows)


def _script(row: Any, plan: Plan, answers: Answers) -> Script:
    questions: list[dict[str, str]] = [{} for _ in plan.frames]
    for (number, key), text in answers.items():
        questions[number - 1][key] = text
    return Script(row.code, exams.student_in(row), questions)
