"""An instructor sees a course's connection to its LMS here, and decides what it leaves open."""

from collections import Counter
from typing import Any

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from webapp.assignments.zones import zone_names
from webapp.chores.rosters import fetch_roster
from webapp.errors import BadInput
from webapp.lti.passback import goes_back
from webapp.parallel import Workers
from webapp.store import chores, courses, gradebooks, members
from webapp.store.lms import connections, deliveries, links, staff, students
from webapp.views.access import seat
from webapp.views.accounts.forms import SignInForm
from webapp.views.courses.forms import CourseForm
from webapp.views.exchange import go_to
from webapp.views.fields import ChoiceField
from webapp.views.forms import Form
from webapp.views.paper_exams import jobs
from webapp.views.site import database, themes

blueprint = Blueprint("lms", __name__, url_prefix="/<int:course_id>/lms")


class OtherCourseForm(Form):
    course = ChoiceField("Your course")

    def __init__(self, *args: Any, choices: dict[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.course.choices = choices


@blueprint.get("")
def page(course_id: int) -> str:
    known, book = (
        connections.load(database(), course_id),
        gradebooks.read(database(), course_id).book,
    )
    items = [*filter(goes_back, book.items)]
    states: dict[int, Counter[str]] = {item.id: Counter() for item in items}
    for parcel in deliveries.parcels(database(), course_id, items, [*book.rows]):
        states[parcel.item.id][parcel.state] += 1
    with database().reading() as connection:
        linked = links.listed(connection, course_id, is_staff=False)
        in_lms = {each.member_id for each in linked if each.is_listed}
        values = {
            "undecided": students.undecided(connection, course_id),
            "roster": chores.standing(connection, "roster", course_id),
            "sending": chores.standing(connection, "grades", course_id),
        }
    return render_template(
        "lms/course.html",
        lms=known,
        book=book,
        states=states,
        absent=[row for row in book.rows if row.member_id not in in_lms],
        **values,
        **start_values(course_id),
    )


def start_values(course_id: int) -> dict[str, Any]:
    """Return what `lms/start.html` shows while a course that a launch has made is still empty."""
    course = courses.load(database(), course_id)
    with database().glancing() as connection:
        if not connections.is_empty(connection, course_id):
            return {"course": course}
        free = connections.free_courses(connection, seat().account_id)
    return {
        "course": course,
        "settings": CourseForm(
            title=course.title, zone=None if course.zone == "UTC" else course.zone
        ),
        "zones": zone_names,
        "other": OtherCourseForm(choices=free) if free else None,
        "earlier": SignInForm() if staff.can_merge(database(), seat().account_id) else None,
    }


@blueprint.post("/start")
def start(course_id: int) -> Response:
    connections.load(database(), course_id)
    courses.change(database(), course_id, **CourseForm.posted().data)
    return jobs.tell(["The title and the time zone are saved."], None, _start_page(course_id))


@blueprint.post("/other")
def use_other(course_id: int) -> Response:
    connections.load(database(), course_id)
    with database().glancing() as connection:
        free = connections.free_courses(connection, seat().account_id)
    other_id = int(OtherCourseForm.posted(choices=free).course.data)
    connections.move(database(), course_id, other_id, seat().account_id)
    return go_to(_start_page(other_id))


@blueprint.post("/roster")
def roster(course_id: int) -> Response | str:
    store, chosen = database(), themes()
    connections.load(store, course_id)

    def work(workers: Workers) -> jobs.Outcome:
        taken = fetch_roster(store, course_id, workers, chosen)
        note = f"Students in the LMS: {taken.listed:,}. New on the roster: {taken.added:,}."
        return jobs.Outcome(notes=[note])

    return jobs.run("Fetching the roster", None, work, url_for(".page", course_id=course_id))


@blueprint.post("/matches")
def decide(course_id: int) -> Response:
    connections.load(database(), course_id)
    shown = zip(request.form.getlist("user"), request.form.getlist("member", int), strict=False)
    unticked = "same" if "all" in request.form else ""
    chosen = {pair: request.form.get(f"is-{n}", unticked) for n, pair in enumerate(shown)}
    if not (decided := {pair: each == "same" for pair, each in chosen.items() if each}):
        raise BadInput("Choose “The same” or “Somebody else” for at least one student.")
    students.decide(database(), course_id, decided)
    return go_to(url_for(".page", course_id=course_id))


@blueprint.post("/students/<int:member_id>/doubt")
def doubt(course_id: int, member_id: int) -> Response:
    connections.load(database(), course_id)
    member = members.load(database(), course_id, member_id)
    if member.student:
        students.doubt(database(), member)
    return go_to(url_for(".page", course_id=course_id))


@blueprint.post("/disconnect")
def disconnect(course_id: int) -> Response:
    connections.disconnect(database(), course_id)
    return go_to(url_for("courses.home.course", course_id=course_id))


def _start_page(course_id: int) -> str:
    if pick := request.args.get("pick"):
        return url_for("courses.picking.page", course_id=course_id, pick=pick)
    return url_for(".page", course_id=course_id)
