"""No route here names a student: the attempt is that of whoever is signed in."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any

from flask import Blueprint, abort, render_template, request, url_for
from pydantic import BaseModel, Field, StringConstraints
from werkzeug import Response

from webapp.assignments.question_traces import own_questions_in
from webapp.assignments.stored_grades import LatePolicy
from webapp.assignments.timing import GRACE, State, Timing
from webapp.assignments.tries import Tries, after_check, after_hint
from webapp.assignments.zones import shown
from webapp.errors import BadInput
from webapp.exams.design.blueprint import MOST_QUESTIONS
from webapp.exams.exam import Task
from webapp.exams.points import show, step_of
from webapp.marking.judge_decisions import LONGEST
from webapp.marking.layouts.layout import BY_WORD, stored_key
from webapp.parallel import Workers
from webapp.problems.reading import MOST_ANSWERS, read_one
from webapp.problems.registry import UnknownExercise
from webapp.problems.validating import validate
from webapp.store import assignments, attempts, grades, saves
from webapp.store.assignments import Assignment
from webapp.store.saves import Change, Receipt, SavedWork
from webapp.views.access import open_to, seat, token
from webapp.views.assignments.work.access_code import AccessCodeForm, require_access_code
from webapp.views.assignments.work.marked import MarkedWork
from webapp.views.assignments.work.questions import QuestionView, question_view
from webapp.views.exchange import go_to
from webapp.views.linked_pictures import picture_of, with_links
from webapp.views.lms.changes import note_change
from webapp.views.practice.forms import field_name, key_of
from webapp.views.site import arrived, database, themes

blueprint = Blueprint("work", __name__, url_prefix="/work/<int:exam_id>")

_NOT_DRAWN = (
    "Your version of the questions could not be made, so your time has not started. "
    "Try again, and tell your instructor if it fails again."
)
_NOT_READ = "A question cannot be opened. Your saved answers are kept. Tell your instructor."

_Change = tuple[
    Annotated[int, Field(ge=1, le=MOST_QUESTIONS)],
    Annotated[str, StringConstraints(pattern=r"^a\.", max_length=2_000)],
    Annotated[str, StringConstraints(max_length=LONGEST)],
    Annotated[int, Field(ge=0, lt=2**53)],
]


class _Save(BaseModel):
    attempt: int  # a tab may have been left open by whoever was signed in before
    changes: Annotated[list[_Change], Field(max_length=MOST_ANSWERS)] = []
    last: Annotated[int, Field(ge=0, lt=2**53)] = 0
    hand_in: bool = False


@blueprint.get("")
@open_to("student")
def page(exam_id: int) -> str:
    assignment, now = assignments.load(database(), exam_id), time.time()
    attempt = attempts.load(database(), exam_id, _member())
    if attempt.timing.state(now) is not State.WORKING:
        has_late = attempt.is_started and attempts.with_late_saves(database(), exam_id, _member())
        values = {"assignment": assignment, "attempt": attempt, "has_late": has_late, "now": now}
        lateness = _lateness(attempt.timing, now) if attempt.timing.is_past_due(now) else ""
        values |= {"lateness": lateness, "admission": AccessCodeForm()}
        return render_template("assignments/work/cover.html", **values)
    work = saves.work(database(), exam_id, _member())
    numbers = range(1, len(work.paper.problems) + 1)
    return render_template(
        "assignments/work/page.html",
        assignment=assignment,
        attempt=attempt,
        questions=[_view(assignment, work, number) for number in numbers],
        standing=_standing(Receipt(work.attempt, work.changes, work.last)),
    )


@blueprint.post("/start")
@open_to("student")
def start(exam_id: int) -> Response:
    store, member_id = database(), _member()
    assignment = assignments.load(store, exam_id)
    assignment.plan.require_exercises()  # before the student's time runs
    require_access_code(assignment, member_id)
    if "again" in request.form:
        attempts.discard_preview(store, exam_id, member_id)
    try:
        attempts.start(store, exam_id, member_id, arrived(), token())
    except attempts.NoPaper:  # they joined after the variants were drawn
        student = attempts.load(store, exam_id, member_id).student or abort(404)
        with _without_details(exam_id, _NOT_DRAWN), Workers() as workers:
            assignments.give_papers(store, exam_id, workers, themes(), [student])
        attempts.start(store, exam_id, member_id, arrived(), token())
    return go_to(url_for(".page", exam_id=exam_id))


@blueprint.post("/save")
@open_to("student")
def save(exam_id: int) -> dict[str, Any]:
    sent = validate(_Save, read_one(request.get_data(as_text=True)))
    changes = [Change(n, key_of(name), text, stamp) for n, name, text, stamp in sent.changes]
    if any(step_of(change.key) is not None for change in changes):
        abort(400, "Points cannot be sent as an answer.")
    by_word = [change for change in changes if BY_WORD in change.key]
    place = exam_id, _member(), sent.attempt
    try:
        changes = _with_stored_keys(exam_id, changes) if by_word else changes
    except BadInput:
        # The tab keeps a refused save, and sends it again. The other answers need not wait.
        others = [change for change in changes if BY_WORD not in change.key]
        saves.save(database(), *place, others, arrived())
        raise
    done = saves.save(database(), *place, changes, arrived(), last=sent.last, hand_in=sent.hand_in)
    if sent.hand_in:
        note_change(database(), seat().course_id)
    # The tab shows such answers under their words until it has the server's rows.
    return _standing(replace(done, changes=[*done.changes, *by_word]))


@blueprint.post("/<int:number>")
@open_to("student")
def question(exam_id: int, number: int) -> str:
    """Show the form for the saved answers. In homework, a step may be checked first."""
    assignment, now = assignments.load(database(), exam_id), arrived()
    verb, _, panel = request.form.get("action", "").partition(":")
    rules = assignment.rules
    while True:
        work = saves.work(database(), exam_id, _member())
        if not 1 <= number <= len(work.paper.problems):
            abort(404)
        if work.attempt.timing.state(now) is not State.WORKING:
            abort(409, "This attempt is over.")
        task, answers = _task(assignment, work, number), work.answers[number - 1]
        tries = work.attempt.tries.get(number, Tries())
        if rules.kind != "homework" or verb not in ("check", "hint"):
            break
        if verb == "check":
            tries = after_check(tries, task, answers, panel, rules.tries)
        else:
            # The page says which hint it asks for, so a second click takes no further one.
            wanted = min(request.form.get("hint", rules.hints, int), rules.hints)
            tries = after_hint(tries, task, panel, wanted)
        if attempts.set_tries(database(), work.attempt, number, tries):
            break
    if rules.sends_early and verb == "check":
        note_change(database(), assignment.course_id)
    view = question_view(task, answers, tries, rules)
    return render_template(
        "assignments/work/steps.html",
        question=view,
        mode=rules.kind,
        plan=assignment.plan,
        acted_on=panel,
    )


@blueprint.get("/pictures/<digest>")
@open_to("student")
def picture(exam_id: int, digest: str) -> Response:
    design = assignments.load(database(), exam_id).plan.blueprint
    return picture_of(own_questions_in(design), digest)


@blueprint.get("/result")
@open_to("student")
def result(exam_id: int) -> str:
    assignment = assignments.load(database(), exam_id)
    if not (assignment.released or seat().is_staff):
        abort(403, "The grades have not been released.")
    if not attempts.close(database(), exam_id, _member(), time.time()):
        abort(403, "You can see your marked work after you have submitted it.")
    plan, graded = grades.of_one(database(), exam_id, _member())
    work = MarkedWork(plan, graded, request.args.get("question", 1, int))
    return render_template("assignments/work/result.html", assignment=assignment, work=work)


def _member() -> int:
    return seat().member_id or abort(404)


@contextmanager
def _without_details(exam_id: int, message: str) -> Iterator[None]:
    """A fault in a question is told in its author's terms, which may quote a formula or a key."""
    try:
        yield
    except BadInput as error:
        if isinstance(error, UnknownExercise) or seat().is_staff:
            raise
        logging.getLogger(__name__).error("Assignment %s has a fault: %s", exam_id, error)
        raise BadInput(message) from None


def _with_stored_keys(exam_id: int, changes: list[Change]) -> list[Change]:
    """File what was typed in rows that an exam's page made by itself."""
    assignment = assignments.load(database(), exam_id)
    if assignment.rules.kind != "exam":
        return changes
    paper = attempts.load_paper(database(), attempts.load(database(), exam_id, _member()))
    numbers = {
        c.question for c in changes if BY_WORD in c.key and c.question <= len(paper.problems)
    }
    with _without_details(exam_id, _NOT_READ):
        keys = {number: assignment.plan.task(paper, number).problem.key for number in numbers}
    return [
        c._replace(key=stored_key(c.key, keys[c.question])) if c.question in keys else c
        for c in changes
    ]


def _task(assignment: Assignment, work: SavedWork, number: int) -> Task:
    def address_of(digest: str) -> str:
        return url_for(".picture", exam_id=assignment.id, digest=digest)

    with _without_details(assignment.id, _NOT_READ):
        task = assignment.plan.task(work.paper, number)
    return replace(task, problem=with_links(task.problem, address_of))


def _view(assignment: Assignment, work: SavedWork, number: int) -> QuestionView:
    task, tries = _task(assignment, work, number), work.attempt.tries.get(number, Tries())
    return question_view(task, work.answers[number - 1], tries, assignment.rules)


def _standing(receipt: Receipt) -> dict[str, Any]:
    """Return what an open tab must know. It has no verdict in it."""
    attempt, now = receipt.attempt, time.time()
    timing = attempt.timing
    return {
        "attempt": attempt.id,
        "now": now,
        "cutoff": timing.cutoff,
        "due": timing.due if timing.rules.kind == "homework" else None,
        "deadline": _deadline(timing, attempt.zone, now),
        "lateness": _lateness(timing, now),
        "over": timing.state(now) is State.OVER,
        "last": receipt.last,
        "changes": [_as_sent(change) for change in receipt.changes],
        "refused": [[*_as_sent(change), why] for change, why in receipt.refused],
    }


def _as_sent(change: Change) -> list[Any]:
    return [change.question, field_name(change.key), change.text, change.stamp]


def _deadline(timing: Timing, zone: str, now: float) -> str:
    if timing.cutoff is None:
        return ""
    if timing.rules.kind == "exam":
        return f"Ends {shown(timing.cutoff, zone)}"
    if timing.due is not None and now < timing.due:
        return f"Due {shown(timing.due, zone)}"
    return f"Overdue. Accepted until {shown(timing.cutoff, zone)}"


def _lateness(timing: Timing, now: float) -> str:
    """Say what late work costs. A tab gets this early, since it may be offline at the due time."""
    policy = LatePolicy.of(timing)
    if policy.due is None:
        return ""
    day = policy.day_of(max(now, policy.due + GRACE + 1))
    if percent := policy.percent_on(day):
        return f"This work is late. What you add now earns {show(percent)}% less."
    return "This work is late. There is no penalty."
