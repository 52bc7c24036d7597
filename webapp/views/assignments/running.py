"""The staff follow an assignment on its page, change its rules and release its grades."""

import time
from collections import Counter

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from webapp.assignments.timing import MoreTime, State, Timing
from webapp.errors import BadInput
from webapp.parallel import Workers
from webapp.store import assignments, attempts, exams, grades, releases, saves
from webapp.store.attempts import Attempt
from webapp.views.access import open_to
from webapp.views.assignments.rules_form import edited_rules, rules_form
from webapp.views.courses.releasing import release_values
from webapp.views.exchange import go_to
from webapp.views.forms import DeleteForm
from webapp.views.paper_exams import jobs
from webapp.views.site import database, themes
from webapp.views.solver_guard import assigned

blueprint = Blueprint("running", __name__)


@blueprint.get("")
@open_to("assistant")
def index(exam_id: int) -> str:
    assignment, now = assignments.load(database(), exam_id), time.time()
    students = attempts.of_class(database(), exam_id)
    states = Counter(each.timing.state(now) for each in students)
    is_part = "HX-Request" in request.headers
    return render_template(
        "assignments/progress.html" if is_part else "assignments/assignment.html",
        assignment=assignment,
        students=students,
        timing=Timing(assignment.rules, MoreTime(), zone=assignment.zone),
        states={state: states[state] for state in State if states[state]},
        unfinished=len(students) - states[State.OVER] - states[State.MISSED],
        stale=sum(each.has_old_terms for each in students),
        undecided=_undecided(exam_id, students),
        is_poll=is_part,
        now=now,
        rules=rules_form(assignment.rules, assignment.zone),
        deleting=DeleteForm(),
        **release_values(exam_id, assignment.zone),
    )


@blueprint.post("/rules")
def rules(exam_id: int) -> Response:
    assignment = assignments.load(database(), exam_id)
    new = edited_rules(assignment.rules, assignment.zone)
    assignments.set_rules(database(), exam_id, new, replacing=assignment.rules)
    saves.count_in_time(database(), exam_id)
    return _changed(exam_id)


@blueprint.post("/publish")
def publish(exam_id: int) -> Response | str:
    store, chosen, known = database(), themes(), assigned()
    is_published = "undo" not in request.form

    def work(workers: Workers) -> jobs.Outcome:
        assignments.give_papers(store, exam_id, workers, chosen)
        assignments.publish(store, exam_id, is_published)
        known.expire()
        return jobs.Outcome()

    return jobs.run("Publishing", exam_id, work)


@blueprint.post("/release")
def release(exam_id: int) -> Response | str:
    store, known = database(), assigned()
    if "undo" in request.form:
        releases.release(store, exam_id, False)
        return _changed(exam_id)
    students = attempts.of_class(store, exam_id)
    if any(each.has_old_terms for each in students):
        raise BadInput(
            "Some late penalties were calculated with earlier dates or rules. Regrade first."
        )
    # The button names the students whose late saves it leaves out.
    undecided = {each.member_id for each in _undecided(exam_id, students)}
    if not undecided <= {*request.form.getlist("without", int)}:
        raise BadInput(
            "Some saves arrived after the end, and wait for your decision. "
            "Reload the page to see whose they are."
        )

    def work(workers: Workers) -> jobs.Outcome:
        plan, graded = grades.of_class(store, exam_id, workers)
        for member_id in undecided:
            saves.decline_late(store, exam_id, member_id)
        releases.release(store, exam_id, True)
        known.expire()
        waiting = sum(bool(each.grade(plan).tally.unmarked) for each in graded)
        note = f"The grades are released. Students whose free text is not marked yet: {waiting:,}."
        return jobs.Outcome(notes=[note] if waiting else [])

    return jobs.run("Releasing", exam_id, work, url_for(".index", exam_id=exam_id))


@blueprint.post("/delete")
def delete(exam_id: int) -> Response:
    assignment = assignments.load(database(), exam_id)
    DeleteForm.posted(meta={"title": assignment.title})
    exams.remove(database(), exam_id)
    assigned().expire()
    return go_to(url_for("courses.home.course", course_id=assignment.course_id))


def _undecided(exam_id: int, students: list[Attempt]) -> list[Attempt]:
    """Return the attempts whose late saves wait for an instructor's decision."""
    waiting = attempts.with_late_saves(database(), exam_id, undecided=True)
    return [each for each in students if each.member_id in waiting]


def _changed(exam_id: int) -> Response:
    assigned().expire()
    return go_to(url_for(".index", exam_id=exam_id))
