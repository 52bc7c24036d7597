"""The staff see any marked script here, and a student their own once it is released."""

from collections.abc import Callable, Sequence
from pathlib import Path

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from webapp.exams.scripts import Script
from webapp.export.bundles import file_name
from webapp.export.papers import Data
from webapp.export.printing import fonts_of
from webapp.export.typesetting import Fonts, fonts_in, images, pdf
from webapp.scanning.returning import returned_data
from webapp.store import courses, members, scripts
from webapp.store.database import Database, Missing
from webapp.store.scans import pages, showing
from webapp.views.access import open_to, seat
from webapp.views.exchange import download
from webapp.views.paper_exams.designing import as_sources
from webapp.views.site import database, font_folders

for_staff = Blueprint("marked_script", __name__, url_prefix="/<int:exam_id>/scans")
for_students = Blueprint("returned", __name__, url_prefix="/<int:course_id>")


@for_staff.get("/scripts/<int:script_id>")
@open_to("assistant")
def page(exam_id: int, script_id: int) -> Response | str:
    filed = pages.listed(database(), exam_id, script_id=script_id)
    return _shown(exam_id, script_id, filed=sorted(filed, key=lambda each: each.number))


@for_students.get("/grades/<int:item_id>")
@open_to("student")
def own(course_id: int, item_id: int) -> Response | str:
    script_id = own_scripts(course_id).get(item_id) or abort(404)
    return _shown(item_id, script_id, course=courses.load(database(), course_id))


@for_students.app_template_global()
def own_scripts(course_id: int) -> dict[int, int]:
    if seat().is_staff or not (member_id := seat().member_id):
        return {}
    return showing.returned_to(database(), members.load(database(), course_id, member_id))


def scanned_pages(
    store: Database, exam_id: int, folders: Sequence[Path]
) -> Callable[[Script], bytes | None]:
    """Return what gives a script's marked pages as a PDF, if it was scanned."""
    ids = showing.script_ids(store, exam_id)

    def as_pdf(script: Script) -> bytes | None:
        script_id = ids.get((script.code, script.student.id if script.student else None))
        return (
            pdf("returned", *_data(store, exam_id, script_id, folders)[1:]) if script_id else None
        )

    return as_pdf


def _shown(exam_id: int, script_id: int, **more: object) -> Response | str:
    script, data, fonts = _data(database(), exam_id, script_id, font_folders())
    if "pdf" in request.args:
        return download(file_name(script.code, script.student), pdf("returned", data, fonts))
    sources = as_sources(images("returned", data, fonts))
    return render_template("scans/returned.html", data=data, sources=sources, **more)


def _data(
    store: Database, exam_id: int, script_id: int, folders: Sequence[Path]
) -> tuple[Script, Data, Fonts]:
    plan, paper, script = scripts.load(store, exam_id, script_id)
    if not (scan := showing.scan_of(store, script_id)):
        raise Missing
    return (
        script,
        returned_data(plan, paper, script, scan),
        fonts_of(script, fonts_in(folders)),
    )
