"""An assistant enters a script by confirming what matches the key, and typing what does not."""

from collections.abc import Mapping
from typing import Annotated

from flask import Blueprint, abort, render_template, request, url_for
from pydantic import BaseModel, Field, StringConstraints
from werkzeug import Response

from webapp.errors import BadInput
from webapp.exams.answer_entry.suggesting import matching, unseen
from webapp.exams.grading.grades import grade, mark_script
from webapp.exams.points import read_points, step_of
from webapp.exams.tasks import Task
from webapp.marking.judge_decisions import LONGEST
from webapp.problems.reading import MOST_ANSWERS, read_one
from webapp.problems.validating import validate
from webapp.store import exams, scripts
from webapp.store.scans import pages
from webapp.store.scripts import EntryEdit
from webapp.views.access import open_to
from webapp.views.exchange import go_to
from webapp.views.paper_exams.entry_sheet import EntrySheet
from webapp.views.paper_exams.forms import OpenPaperForm, WriterForm
from webapp.views.site import database

blueprint = Blueprint("entering", __name__)

_REMOVED_MEANWHILE = (
    "Not saved: “{text}” for {cell}, because somebody else has just removed its entry. "
    "Type it again if yours is right."
)
_ENTERED_MEANWHILE = (
    "Not saved: “{text}” for {cell}, because somebody else has just entered “{other}”. "
    "Type it again if yours is right."
)

_Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST)]

_Keys = Annotated[list[_Text], Field(max_length=MOST_ANSWERS)]


class _Rest(BaseModel):
    """The cells of these steps that the page has not seen are blank, or else they match."""

    steps: _Keys
    seen: _Keys
    blank: bool


class _Changes(BaseModel):
    """An assistant may be ahead of the page. Then only the server knows what is expected next."""

    changes: Annotated[
        list[tuple[_Text, _Text | None, _Text | None]], Field(max_length=MOST_ANSWERS)
    ]
    matching: _Keys = []  # cells that have what follows from the entries before them
    rest: _Rest | None = None


@blueprint.post("/<int:exam_id>/scripts")
@open_to("assistant")
def open_script(exam_id: int) -> Response:
    exam = exams.load(database(), exam_id)
    form = OpenPaperForm.posted(meta={"exam": exam})
    text = form.paper.data
    student, named = form.writer(), exam.student(text)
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
    marked = mark_script(plan, paper, found)
    return render_template(
        "paper_exams/script.html",
        exam=plan,
        exam_id=exam_id,
        script=found,
        script_id=script_id,
        sheets=[*map(EntrySheet, marked)],
        opening=OpenPaperForm(),
        writer=WriterForm(),
        total=grade(plan, found, marked),
        taken_back=0 if any(found.answers) else scripts.taken_back(database(), script_id),
    )


@blueprint.post("/<int:exam_id>/scripts/<int:script_id>/<int:number>")
@open_to("assistant")
def save(exam_id: int, script_id: int, number: int) -> str:
    plan, paper, found = scripts.load(database(), exam_id, script_id)
    if not 1 <= number <= len(plan.frames):
        abort(404)
    task, changes, faults = plan.task(paper, number), [], []
    worth = {part.step.id: part for part in task.parts}
    sent = validate(_Changes, read_one(request.get_data(as_text=True)))
    for key, text, was in sent.changes:
        try:
            if text and (part := worth.get(step_of(key) or "")):
                read_points(text, part.points)
            changes.append(EntryEdit(key, text, was))
        except BadInput as error:
            faults.append(f"Not saved: {error}")
    after = {**found.answers[number - 1], **{each.key: each.text for each in changes}}
    entered = {key: text for key, text in after.items() if text is not None}
    changes += [EntryEdit(key, text, None) for key, text in _implied(task, entered, sent).items()]
    for lost in scripts.save(database(), script_id, number, changes):
        message = _REMOVED_MEANWHILE if lost.was is None else _ENTERED_MEANWHILE
        faults.append(message.format(text=lost.text or "", cell=lost.key, other=lost.was))
    plan, _, found = scripts.load(database(), exam_id, script_id)
    marked = mark_script(plan, paper, found)
    return render_template(
        "paper_exams/saved.html",
        sheet=EntrySheet(marked[number - 1]),
        total=grade(plan, found, marked),
        faults=faults,
    )


@blueprint.post("/<int:exam_id>/scripts/<int:script_id>/student")
@open_to("assistant")
def bind(exam_id: int, script_id: int) -> Response:
    if student := WriterForm.posted(meta={"exam": exams.load(database(), exam_id)}).writer():
        scripts.bind(database(), exam_id, script_id, student)
    return go_to(url_for(".script", exam_id=exam_id, script_id=script_id))


@blueprint.post("/<int:exam_id>/scripts/<int:script_id>/clear")
@open_to("assistant")
def clear(exam_id: int, script_id: int) -> Response:
    scripts.load(database(), exam_id, script_id)
    pages.take_all_out(database(), script_id)
    scripts.clear(database(), exam_id, script_id)
    return go_to(url_for(".script", exam_id=exam_id, script_id=script_id))


@blueprint.post("/<int:exam_id>/scripts/<int:script_id>/restore")
@open_to("assistant")
def restore(exam_id: int, script_id: int) -> Response:
    scripts.restore(database(), exam_id, script_id)
    return go_to(url_for(".script", exam_id=exam_id, script_id=script_id))


def _implied(task: Task, entered: Mapping[str, str], sent: _Changes) -> dict[str, str]:
    """Return the entries that the page has asked for, and could not spell out."""
    found = matching(task, entered, sent.matching) if sent.matching else {}
    if rest := sent.rest:
        # A blank decision may lead to further cells.
        while more := unseen(task, {**entered, **found}, rest.steps, {*rest.seen}):
            found |= dict.fromkeys(more, "") if rest.blank else more
    return found
