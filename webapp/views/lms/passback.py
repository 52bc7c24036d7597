"""The staff see here, for each student, whether a grade has reached the LMS, and why not."""

from collections import Counter

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from webapp.errors import BadInput
from webapp.store import assignments, chores, courses, exams, gradebooks, members
from webapp.store.database import Missing
from webapp.store.lms import connections, deliveries
from webapp.views.access import also_online, open_to, seat
from webapp.views.exchange import go_to
from webapp.views.site import database

blueprint = Blueprint("passback", __name__, url_prefix="/<int:exam_id>/lms")

_ORDER = [
    "held",
    "refused",
    "failed",
    "waiting",
    "not sent",
    "arrived",
]  # what needs a look is first


@blueprint.get("")
@open_to("assistant")
@also_online
def page(exam_id: int) -> str:
    course_id = _course_id()
    book = gradebooks.read(database(), course_id, exam_id=exam_id).book
    parcels = deliveries.parcels(database(), course_id, [*book.items], [*book.rows])
    parcels.sort(key=lambda each: _ORDER.index(each.state))
    with database().glancing() as connection:
        sending = chores.standing(connection, "grades", course_id)
    assignment = assignments.load(database(), exam_id) if seat().is_online else None
    return render_template(
        "lms/parcels.html" if "HX-Request" in request.headers else "lms/passback.html",
        assignment=assignment,
        exam=None if assignment else exams.load(database(), exam_id),
        exam_id=exam_id,
        zone=courses.load(database(), course_id).zone,
        parcels=parcels,
        states=Counter(each.state for each in parcels),
        sending=sending,
    )


@blueprint.post("/again")
@also_online
def send_again(exam_id: int) -> Response:
    deliveries.send_again(database(), _course_id(), exam_id, everything="all" in request.form)
    return _back(exam_id)


@blueprint.post("/students/<int:member_id>/replace")
@also_online
def replace(exam_id: int, member_id: int) -> Response:
    member = members.load(database(), _course_id(), member_id)
    deliveries.replace_held(database(), member.course_id, exam_id, member.id)
    return _back(exam_id)


@blueprint.post("/early")
@also_online
def send_early(exam_id: int) -> Response:
    _course_id()
    rules = assignments.load(database(), exam_id).rules
    if rules.kind != "homework":
        raise BadInput("An exam’s grades go to the LMS only once they are released.")
    new = rules.model_copy(update={"sends_early": "undo" not in request.form})
    assignments.set_rules(database(), exam_id, new, replacing=rules)
    return _back(exam_id)


def _course_id() -> int:
    course_id = seat().course_id
    if not (course_id and connections.is_connected(database(), course_id)):
        raise Missing
    return course_id


def _back(exam_id: int) -> Response:
    return go_to(url_for(".page", exam_id=exam_id))
