"""The staff see a term's gradebook on these pages, and each student sees their own row."""

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from webapp.assignments.gradebook import files, reports
from webapp.export.moodle_feedback import safe_name
from webapp.parallel import Workers
from webapp.store import courses, gradebooks
from webapp.store.gradebooks import Reading
from webapp.views.access import open_to, seat
from webapp.views.exchange import download, go_to
from webapp.views.paper_exams import jobs
from webapp.views.site import database

blueprint = Blueprint("gradebook", __name__, url_prefix="/<int:course_id>")

_FILES = {
    "gradebook.xlsx": files.workbook,
    "gradebook-moodle.csv": files.for_moodle,
    "gradebook-canvas.csv": files.for_canvas,
}


@blueprint.get("/gradebook")
@open_to("assistant")
def index(course_id: int) -> Response | str:
    reading = gradebooks.read(database(), course_id)
    if completing := complete_first(course_id, reading):
        return completing
    return render_template(
        "courses/gradebook/index.html",
        course=courses.load(database(), course_id),
        book=reading.book,
        warnings=[*reports.warnings(reading.book)],
        lms_notes=[*files.lms_notes(reading.book, reading.roster)],
    )


@blueprint.get("/gradebook/files/<name>")
@open_to("assistant")
def file(course_id: int, name: str) -> Response:
    make = _FILES.get(name) or abort(404)
    with Workers(gives_way=True) as workers:
        reading = gradebooks.read_completed(database(), course_id, workers)
    title = safe_name(courses.load(database(), course_id).title) or "course"
    return download(f"{title}-{name}", make(reading.book, reading.roster))


@blueprint.get("/gradebook/students/<int:member_id>")
@open_to("assistant")
def student(course_id: int, member_id: int) -> str:
    with Workers() as workers:
        book = gradebooks.read_completed(database(), course_id, workers, member_id).book
    if not book.rows:
        abort(404)
    course = courses.load(database(), course_id)
    return render_template("courses/gradebook/student.html", course=course, book=book)


@blueprint.post("/gradebook/students/<int:member_id>/excusals")
def excuse(course_id: int, member_id: int) -> Response:
    exam_id, is_wanted = request.form.get("item", 0, int), "undo" not in request.form
    if not 0 < exam_id < 2**31:
        abort(404)
    gradebooks.excuse(database(), course_id, member_id, exam_id, is_wanted)
    return go_to(url_for(".student", course_id=course_id, member_id=member_id))


@blueprint.get("/grades")
@open_to("student")
def own(course_id: int) -> Response | str:
    if seat().is_staff:
        return go_to(url_for(".index", course_id=course_id))
    member_id = seat().member_id or abort(404)
    with Workers() as workers:
        reading = gradebooks.read_completed(
            database(), course_id, workers, member_id, lambda item: item.is_released
        )
    course = courses.load(database(), course_id)
    book = reading.book.as_released()
    return render_template("courses/gradebook/student.html", course=course, book=book)


def complete_first(course_id: int, reading: Reading) -> Response | str | None:
    """If totals are missing, a job works them out, and then leads back to this page.

    That happens once, since students may go on handing in, or a total may have a fault.
    """
    if reading.is_complete or "completed" in request.args:
        return None
    store = database()

    def work(workers: Workers) -> jobs.Outcome:
        gradebooks.read_completed(store, course_id, workers)
        return jobs.Outcome()

    return jobs.run("Working out new grades", None, work, f"{request.path}?completed=1")
