"""Entering a script: the assistant confirms what matches the key, and types what does not."""

from typing import Annotated

from flask import Blueprint, abort, render_template, request, url_for
from pydantic import BaseModel, Field, StringConstraints
from werkzeug import Response

from webapp.exams.exam import Exam
from webapp.exams.points import read_points, step_of
from webapp.exams.roster import Student
from webapp.exercises.reading import MOST_ANSWERS, read_one, validate
from webapp.intake import BadInput
from webapp.marking.judge_decisions import LONGEST
from webapp.store import exams, scripts
from webapp.store.scripts import Change
from webapp.views.access import open_to
from webapp.views.exchange import go_to
from webapp.views.office.entry_sheet import EntrySheet
from webapp.views.site import database

blueprint = Blueprint("entering", __name__)

_Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST)]


class _Changes(BaseModel):
    changes: Annotated[
        list[tuple[_Text, _Text | None, _Text | None]], Field(max_length=MOST_ANSWERS)
    ]


@blueprint.post("/<int:exam_id>/scripts")
@open_to("assistant")
def open_script(exam_id: int) -> Response:
    exam, text = exams.load(database(), exam_id), request.form.get("paper", "").strip()
    student, named = _student(exam), exam.student(text)
    # By a student's id, it is the paper that they sat, which need not be their own.
    script_id = scripts.sat(database(), exam_id, named) if named and not student else None
    script_id = script_id or scripts.opened(
        database(), exam_id, exam.paper_of(text), student or named
    )
    return go_to(url_for(".script", exam_id=exam_id, script_id=script_id))


@blueprint.get("/<int:exam_id>/scripts/<int:script_id>")
@open_to("assistant")
def script(exam_id: int, script_id: int) -> str:
    plan, paper, found = scripts.load(database(), exam_id, script_id)
    sheets = [
        EntrySheet(plan, *each) for each in zip(plan.tasks(paper), found.answers, strict=True)
    ]
    return render_template(
        "office/script.html",
        exam=plan,
        exam_id=exam_id,
        script=found,
        script_id=script_id,
        sheets=sheets,
    )


@blueprint.post("/<int:exam_id>/scripts/<int:script_id>/<int:number>")
@open_to("assistant")
def save(exam_id: int, script_id: int, number: int) -> str:
    plan, paper, _ = scripts.load(database(), exam_id, script_id)
    if not 1 <= number <= len(plan.frames):
        abort(404)
    task, changes, faults = plan.task(paper, number), [], []
    worth = {part.step.id: part for part in task.parts}
    for key, text, was in validate(_Changes, read_one(request.get_data(as_text=True))).changes:
        try:
            if text and (part := worth.get(step_of(key) or "")):
                read_points(text, part.points)
            changes.append(Change(key, text, was))
        except BadInput as error:
            faults.append(f"Not saved: {error}")
    for lost in scripts.save(database(), script_id, number, changes):
        faults.append(
            f"Not saved: “{lost.text or ''}” for {lost.key}, since somebody else has just "
            + ("taken its entry back." if lost.was is None else f"entered “{lost.was}”.")
            + " Type it again if yours is right."
        )
    plan, _, found = scripts.load(database(), exam_id, script_id)
    sheet = EntrySheet(plan, task, found.answers[number - 1])
    return render_template("office/entry.html", sheet=sheet, faults=faults)


@blueprint.post("/<int:exam_id>/scripts/<int:script_id>/student")
@open_to("assistant")
def bind(exam_id: int, script_id: int) -> Response:
    if not (student := _student(exams.load(database(), exam_id))):
        raise BadInput("Give the student’s id.")
    scripts.bind(database(), exam_id, script_id, student)
    return go_to(url_for(".script", exam_id=exam_id, script_id=script_id))


@blueprint.post("/<int:exam_id>/scripts/<int:script_id>/clear")
@open_to("assistant")
def clear(exam_id: int, script_id: int) -> Response:
    scripts.clear(database(), exam_id, script_id)
    return go_to(url_for("office.overview.exam", exam_id=exam_id))


def _student(exam: Exam) -> Student | None:
    """Where there is a roster, an id that is not on it is more likely mistyped than new."""
    text, name = (request.form.get(field, "").strip() for field in ("student", "name"))
    if not text:
        return None
    if student := exam.student(text):
        return student
    if exam.students and not name:
        raise BadInput(
            f"“{text[:40]}” is not on the roster. If that is right, give their name too."
        )
    return validate(Student, {"id": text, "name": name})
