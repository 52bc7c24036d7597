"""An instructor sets a time for any exam's release, or releases a paper exam's totals now."""

import time
from typing import Any

from flask import Blueprint, request, url_for
from werkzeug import Response
from wtforms import BooleanField
from wtforms.validators import ValidationError

from webapp.errors import BadInput
from webapp.store import courses, releases
from webapp.store.releases import PlannedRelease
from webapp.views.access import also_online, seat
from webapp.views.exchange import go_to
from webapp.views.fields import Required, TimeField
from webapp.views.forms import Form
from webapp.views.site import database

blueprint = Blueprint("grade_release", __name__, url_prefix="/<int:exam_id>")


class ReleaseTimeForm(Form):
    at = TimeField("Release the grades at", [Required()])
    waits = BooleanField("If a student’s deadline is later, wait for it")

    def validate_at(self, field: TimeField) -> None:
        if field.data <= time.time() - 60:  # the form has no seconds
            raise ValidationError("Enter a time in the future.")


def release_values(exam_id: int, zone: str) -> dict[str, Any]:
    """Return what `courses/release.html` shows."""
    released, planned = releases.of_exam(database(), exam_id)
    form = ReleaseTimeForm(data=vars(planned) if planned else {"waits": True}, meta={"zone": zone})
    return {
        "released": released,
        "planned": planned,
        "is_overdue": bool(planned and planned.at < time.time()),
        "release_time": form,
        "zone": zone,
    }


@blueprint.post("/release-time")
@also_online
def plan(exam_id: int) -> Response:
    zone, wanted = _course().zone, None
    if "undo" not in request.form:
        form = ReleaseTimeForm.posted(meta={"zone": zone})
        wanted = PlannedRelease(form.at.data, form.waits.data)
    with database().writing() as connection:
        releases.plan(connection, exam_id, wanted)
    return _back(exam_id)


@blueprint.post("/release-grades")
def release(exam_id: int) -> Response:
    _course()
    releases.release(database(), exam_id, "undo" not in request.form)
    return _back(exam_id)


def _course() -> courses.Course:
    if not (course_id := seat().course_id):
        raise BadInput("This exam is in none of your courses. Share it with one first.")
    return courses.load(database(), course_id)


def _back(exam_id: int) -> Response:
    return go_to(url_for("paper_exams.overview.exam", exam_id=exam_id))
