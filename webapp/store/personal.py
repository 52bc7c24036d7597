"""All that the store holds about one student, to give to them or to erase."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, or_, select, true, union, update

from webapp.assignments.enrolling import id_on
from webapp.assignments.question_traces import own_questions_in
from webapp.exams.design.roster import Roster, Student
from webapp.exams.exam import Plan
from webapp.marking.parsing.names import fold
from webapp.scanning.pictures import as_source
from webapp.store import exams as stored_exams
from webapp.store import members, releases, tables
from webapp.store.courses import roster_of, set_roster
from webapp.store.database import Database, Missing
from webapp.store.tables import allowances, attempts, entries, exams, overrides, papers, scripts
from webapp.store.throttling import at_codes

_TIMES = ("claimed", "started", "saved", "submitted", "reopened", "until", "launched", "sent")
_LAST_DAY = datetime(9999, 1, 1, tzinfo=UTC).timestamp()  # a device’s clock may say anything
_JSON = ("problems", "tries", "terms", "grade", "state", "person")
_INTERNAL = ("id", "link", "account_id", "member_id", "script_id", "attempt_id", "exam_id")


def export(database: Database, student_id: str, course_id: int | None) -> dict[str, Any]:
    """In one course with its paper exams, or everywhere. It has no link and no password, and no
    key to an instructor's own question."""
    with database.reading() as connection:
        enrolled = [
            {
                "course": connection.scalar(
                    select(tables.courses.c.title).filter_by(id=m.course_id)
                ),
                "roster": roster_of(connection, m.course_id).rows.get(student_id),
                "member": _rows(connection, tables.members, id=m.id)[0],
                "practice": _rows(connection, tables.first_tries, account_id=m.account_id),
                "lms": _rows(connection, tables.lms_people, member_id=m.id, is_confirmed=True),
            }
            for m in _members(connection, student_id, course_id)
        ]
        sat = [
            _exam(connection, row, student_id, known_as)
            for row, known_as in _exams(connection, student_id, course_id)
        ]
    if not (enrolled or sat):
        raise Missing
    return {"format": 1, "student": student_id, "courses": enrolled, "exams": sat}


def erase(database: Database, student_id: str, course_id: int | None) -> None:
    """A paper that was theirs stays, unnamed, since somebody else may have sat it."""
    with database.writing() as connection:
        for row, known_as in _exams(connection, student_id, course_id):
            _erase_in(connection, row.id, known_as)
        for member in _members(connection, student_id, course_id):
            members.remove(connection, member)
            connection.execute(delete(tables.failures).filter_by(login=at_codes(member.id)))
            roster_left = roster_of(connection, member.course_id).without(student_id)
            set_roster(connection, member.course_id, roster_left)
        # The notes of a roster's import name students, and belong to no exam.
        naming = tables.jobs.c.state.contains(f"({student_id})", autoescape=True)
        connection.execute(delete(tables.jobs).where(naming))
        connection.execute(delete(tables.failures).filter_by(login=fold(student_id)))
    database.forget_deleted()


def _erase_in(connection: Connection, exam_id: int, student_id: str) -> None:
    row = connection.execute(select(exams).filter_by(id=exam_id)).one()
    own = {"exam_id": row.id, "student_id": student_id}
    plan = Plan.model_validate_json(row.plan)
    codes = [*connection.scalars(select(scripts.c.code).filter_by(**own))]
    kept = {
        "adjustments": [
            a for a in plan.adjustments if a.student != student_id and a.paper not in codes
        ],
        "overrides": [each for each in plan.overrides if each.student != student_id],
    }
    stored_exams.set_plan(connection, row.id, plan.model_copy(update=kept))
    roster = Roster.model_validate_json(row.roster).without(student_id).model_dump_json()
    connection.execute(update(exams).filter_by(id=row.id).values(roster=roster))
    connection.execute(delete(scripts).filter_by(**own))
    printed = select(papers.c.code).filter_by(**own)  # with their name on every page
    aside = delete(tables.scan_pages).filter_by(exam_id=exam_id, script_id=None)
    connection.execute(aside.where(tables.scan_pages.c.code.in_(printed)))
    nobody = stored_exams.student_columns(None)
    connection.execute(update(papers).filter_by(**own).values(nobody))
    connection.execute(delete(tables.jobs).filter_by(exam_id=row.id))  # reports and files


def _within(column: Any, course_id: int | None) -> ColumnElement[bool]:
    return true() if course_id is None else column == course_id


def _members(
    connection: Connection, student_id: str, course_id: int | None
) -> list[members.Member]:
    query = select(tables.members).filter_by(student_id=student_id)
    rows = connection.execute(query.where(_within(tables.members.c.course_id, course_id)))
    return [members.Member(*row) for row in rows]


def _exams(connection: Connection, student_id: str, course_id: int | None) -> list[tuple[Any, str]]:
    """Return the rows of the student's exams, each with the id that it knows them by."""
    named = [select(t.c.exam_id).filter_by(student_id=student_id) for t in (papers, scripts)]
    theirs = select(tables.members.c.id).filter_by(student_id=student_id)
    for table in (tables.excusals, tables.deliveries):
        named.append(select(table.c.exam_id).where(table.c.member_id.in_(theirs)))
    which = or_(*map(exams.c.id.in_, named)), _within(exams.c.course_id, course_id)
    aliased = [
        pair
        for member in _members(connection, student_id, course_id)
        for pair in _under_other_ids(connection, member)
    ]
    found = [(row, student_id) for row in connection.execute(select(exams).where(*which))]
    return sorted(found + aliased, key=lambda pair: pair[0].id)


def _under_other_ids(connection: Connection, member: members.Member) -> Iterator[tuple[Any, str]]:
    """These are the paper exams that the course's gradebook credits to them by another id."""
    roster = roster_of(connection, member.course_id)
    on_paper = exams.c.id.not_in(select(tables.assignments.c.exam_id))
    own = select(exams).filter_by(course_id=member.course_id).where(on_paper)
    for row in connection.execute(own).all():
        theirs = Roster.model_validate_json(row.roster)
        named = (select(t.c.student_id).filter_by(exam_id=row.id) for t in (papers, scripts))
        for other in {*theirs.rows, *connection.scalars(union(*named))} - {None, *roster.rows}:
            if id_on(roster, Student(id=other, name=""), theirs) == member.student_id:
                yield row, other


def _exam(connection: Connection, row: Any, in_course: str, student_id: str) -> dict[str, Any]:
    own, plan = {"exam_id": row.id, "student_id": student_id}, Plan.model_validate_json(row.plan)
    script = connection.execute(select(scripts).filter_by(**own)).first()
    script_id, code = (script.id, script.code) if script else (0, "")
    member = select(tables.members.c.id).filter_by(course_id=row.course_id, student_id=in_course)
    given = [a for a in plan.adjustments if a.student == student_id or a.paper == code]
    issued = _rows(connection, papers, **own) or _rows(
        connection, papers, exam_id=row.id, code=code
    )
    sat = _rows(connection, attempts, id=script_id)
    place = {"exam_id": row.id, "member_id": connection.scalar(member)}
    total = select(tables.totals.c.points).filter_by(script_id=script_id)
    points = connection.scalar(total)
    if own_questions_in(plan.blueprint) and not releases.released(connection, row.id):
        # A grade tells which choices were right, and quotes the rubric.
        sat, points = [each | {"grade": None} for each in sat], None
    return {
        "title": row.title,
        "roster": Roster.model_validate_json(row.roster).rows.get(student_id),
        "papers": [each | {"problems": [*map(_without_key, each["problems"])]} for each in issued],
        "allowances": _rows(connection, allowances, **place),
        "excused": bool(_rows(connection, tables.excusals, **place)),
        "attempts": sat,
        "points_before_adjustments": points,
        "sent_to_lms": _rows(connection, tables.deliveries, **place),
        "saves": _rows(connection, entries, script_id=script_id),
        "scanned_pages": [
            {"origin": each.origin, "page": each.number, "picture": as_source(each.picture)}
            for each in connection.execute(select(tables.scan_pages).filter_by(script_id=script_id))
        ],
        "scanned_boxes": [
            {name: each[name] for name in ("label", "reading", "entry")}
            for each in _rows(connection, tables.scan_boxes, script_id=script_id)
        ],
        "overrides": [each["state"] for each in _rows(connection, overrides, attempt_id=script_id)]
        + [each.model_dump() for each in plan.overrides if each.student == student_id],
        "adjustments": [each.model_dump() for each in given],
    }


def _without_key(problem: dict[str, Any]) -> dict[str, Any]:
    """An own question's problem holds its formulas, and values that no text shows."""
    if not (question := problem.get("question")):
        return problem
    public = {name: problem[name] for name in ("format", "exercise", "conventions", "given")}
    return public | {"question": {"title": question["title"]}}


def _rows(connection: Connection, table: Any, **which: Any) -> list[dict[str, Any]]:
    rows = connection.execute(select(table).filter_by(**which).order_by(*table.primary_key))
    return [
        {name: _plain(name, value) for name, value in row.items() if name not in _INTERNAL}
        for row in rows.mappings()
    ]


def _plain(name: str, value: Any) -> Any:
    if value is not None and name in _TIMES:
        return datetime.fromtimestamp(value, UTC).isoformat()
    if name == "at":
        return datetime.fromtimestamp(min(value / 1000, _LAST_DAY), UTC).isoformat()
    return json.loads(value) if value and name in _JSON else value
