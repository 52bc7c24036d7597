"""These pages list the courses, show and set up one course, and add an assignment to it."""

import time

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from webapp.assignments.zones import zone_names
from webapp.learning.standing import class_standing
from webapp.parallel import Workers
from webapp.store import (
    assignments,
    attempts,
    course_copies,
    course_practice,
    courses,
    exams,
    practice,
)
from webapp.store.holding_back import holders
from webapp.views.access import open_to, seat
from webapp.views.assignments.rules_form import USUAL, new_rules
from webapp.views.courses.forms import CopyForm, CourseForm, JoiningForm
from webapp.views.exchange import go_to
from webapp.views.forms import DeleteForm
from webapp.views.paper_exams import blueprint_form, jobs
from webapp.views.site import database, themes
from webapp.views.solver_guard import assigned

blueprint = Blueprint("home", __name__)


@blueprint.get("")
@open_to("student")
def index() -> Response | str:
    own = courses.of(database(), seat().account_ids)
    if len(own) == 1 and seat().kind == "student":
        return go_to(url_for(".course", course_id=own[0][0].id))
    return render_template("courses/index.html", courses=own, new=CourseForm(), zones=zone_names)


@blueprint.post("")
def create() -> Response:
    form = CourseForm.posted()
    course_id = courses.add(database(), seat().account_id, form.title.data, form.zone.data)
    return go_to(url_for("courses.people.index", course_id=course_id))


@blueprint.get("/<int:course_id>")
@open_to("student")
def course(course_id: int) -> str:
    listed = assignments.of_course(database(), course_id)
    common = {"course": courses.load(database(), course_id), "now": time.time()}
    if seat().is_staff:
        papers = [
            e for e in exams.listed(database(), seat().account_id) if e.course_id == course_id
        ]
        return render_template("courses/course.html", assignments=listed, papers=papers, **common)
    own = attempts.of_member(database(), seat().member_id or 0)
    rows = [(each, own[each.id].timing) for each in listed if each.published]
    offered = course_practice.listed(database(), course_id)
    questions = [each for each in offered if not assigned().holds_back(each.question)]
    return render_template("courses/student.html", rows=rows, questions=questions, **common)


@blueprint.get("/<int:course_id>/practice")
@open_to("assistant")
def skills(course_id: int) -> str:
    found = class_standing(practice.of_course(database(), course_id))
    course = courses.load(database(), course_id)
    offered, now = course_practice.listed(database(), course_id), time.time()
    questions = [(each, holders(database(), each.question, now)) for each in offered]
    return render_template(
        "courses/practice.html", course=course, standing=found, questions=questions
    )


@blueprint.route("/<int:course_id>/settings", methods=["GET", "POST"])
def settings(course_id: int) -> Response | str:
    found = courses.load(database(), course_id)
    stored = {"title": found.title, "zone": found.zone}
    if request.method != "POST":
        return render_template(
            "courses/settings.html",
            course=found,
            settings=CourseForm(data=stored),
            copying=CopyForm(title=found.title),
            first_time=course_copies.first_time(database(), course_id),
            deleting=DeleteForm(),
            zones=zone_names,
        )
    courses.change(database(), course_id, **CourseForm.edited(stored).changes)
    return go_to(url_for(".course", course_id=course_id))


@blueprint.post("/<int:course_id>/joining")
def joining(course_id: int) -> Response:
    changed = JoiningForm.edited({"joining": courses.load(database(), course_id).joining}).changes
    new = {"code": courses.new_code()} if "renew" in request.form else {}
    courses.change(database(), course_id, **changed, **new)
    return go_to(url_for("courses.people.index", course_id=course_id))


@blueprint.post("/<int:course_id>/copy")
def copy(course_id: int) -> Response | str:
    store, chosen, account_id = database(), themes(), seat().account_id
    old, form = courses.load(store, course_id), CopyForm(request.form)
    if not course_copies.first_time(store, course_id):
        del form.first_day
    form.require_valid()
    title, first_day = form.title.data, form.data.get("first_day")

    def work(workers: Workers) -> jobs.Outcome:
        course_copies.copy(store, old, account_id, title, first_day, workers, chosen)
        return jobs.Outcome(notes=[f"“{title}” is ready. None of its assignments is published."])

    return jobs.run("Copying the course", None, work, url_for(".index"))


@blueprint.post("/<int:course_id>/delete")
def delete(course_id: int) -> Response:
    DeleteForm.posted(meta={"title": courses.load(database(), course_id).title})
    courses.remove(database(), course_id)
    return go_to(url_for(".index"))


@blueprint.post("/<int:course_id>/assignments")
def assign(course_id: int) -> Response | str:
    store, chosen = database(), themes()
    if (kind := request.form.get("kind", "")) not in USUAL:
        abort(400, "An assignment is homework or an exam.")
    rules = new_rules(kind, courses.load(store, course_id).zone)
    design = blueprint_form.posted_blueprint()

    def work(workers: Workers) -> jobs.Outcome:
        exam_id = assignments.add(store, course_id, design, rules, workers, chosen)
        return jobs.Outcome(exam_id=exam_id)

    # An LMS may be waiting for the link to it.
    pick = request.args.get("pick")
    back = url_for("courses.picking.page", course_id=course_id, pick=pick) if pick else ""
    return jobs.run("Generating the variants", None, work, back)
