"""The staff upload scans here, follow their reading, and place the pages that are set aside."""

from contextlib import closing

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response
from wtforms.validators import ValidationError

from webapp.errors import BadInput
from webapp.exams.exam import LARGEST_EXAM
from webapp.export.printing import Press
from webapp.scanning import extra
from webapp.scanning.settling import Status
from webapp.scanning.survey import survey_of
from webapp.store import chores, exams, scripts
from webapp.store.scans import overview, pages, queue, uploads
from webapp.views.access import open_to
from webapp.views.exchange import go_to
from webapp.views.fields import LineField, Required, WholeNumberField
from webapp.views.paper_exams import jobs
from webapp.views.paper_exams.forms import WriterForm
from webapp.views.site import database, font_folders

blueprint = Blueprint("pile", __name__, url_prefix="/<int:exam_id>/scans")

_MOST_SHOWN = 20  # of the pages that are set aside, each of which has a picture


class PlacingForm(WriterForm):
    paper = LineField("Paper code or student id", [Required()], render_kw={"spellcheck": "false"})
    student = LineField("Id, if another student wrote it")
    number = WholeNumberField("Page, or none for an extra sheet", least=1, most=999)

    def validate_paper(self, field: LineField) -> None:
        try:
            self.meta.exam.paper_of(field.data)
        except BadInput as error:
            raise ValidationError(str(error)) from None


@blueprint.get("")
@open_to("assistant")
def index(exam_id: int) -> Response | str:
    found = overview.of_exam(database(), exam_id)
    if "HX-Request" in request.headers:  # the progress bar asks
        if not found.is_reading:
            return _back(exam_id)
        return render_template("scans/progress.html", exam_id=exam_id, found=found)
    exam = exams.load(database(), exam_id)
    scanned = {each.script.code for each in found.scripts}
    return render_template(
        "scans/pile.html",
        exam=exam,
        exam_id=exam_id,
        found=found,
        set_aside=[
            (page, _placing(page.id, page.code, page.number))
            for page in found.set_aside[:_MOST_SHOWN]
        ],
        unscanned=[paper for paper in exam.papers if paper.student and paper.code not in scanned],
        how_to_install="" if extra.is_installed() else extra.HOW_TO_INSTALL,
        largest=LARGEST_EXAM,
    )


@blueprint.post("")
@open_to("assistant")
def upload(exam_id: int) -> Response:
    """A file that is refused costs no other."""
    from webapp.scanning import files  # PDFium is slow to load, and most requests need none

    extra.require_installed()
    if not (chosen := [each for each in request.files.getlist("scans") if each.filename]):
        raise BadInput("Choose a file first.")
    faults = []
    for file in chosen:
        try:
            with closing(files.pile_in(file.stream)) as pile:
                count = len(pile)
        except BadInput as error:
            faults.append(f"{file.filename} is refused: {error}")
        else:
            file.stream.seek(0)
            uploads.add(database(), exam_id, file.filename or "", file.stream, count)
    if len(faults) == len(chosen):
        raise BadInput("\n".join(faults))
    return jobs.tell(faults, exam_id, url_for(".index", exam_id=exam_id))


@blueprint.post("/again")
@open_to("assistant")
def read_again(exam_id: int) -> Response:
    with database().writing() as connection:
        chores.clear_error(connection, "scans", exam_id)
        chores.ask(connection, "scans", exam_id)
    return _back(exam_id)


@blueprint.post("/faults")
@open_to("assistant")
def dismiss_faults(exam_id: int) -> Response:
    uploads.tidy(database(), exam_id, with_faults=True)
    return _back(exam_id)


@blueprint.get("/pages/<int:page_id>.jpg")
@open_to("assistant")
def picture(exam_id: int, page_id: int) -> Response:
    return Response(pages.load(database(), exam_id, page_id).picture, mimetype="image/jpeg")


@blueprint.post("/pages/<int:page_id>")
@open_to("assistant")
def place(exam_id: int, page_id: int) -> Response:
    exam = exams.load(database(), exam_id)
    form = PlacingForm.posted(prefix=f"page-{page_id}", meta={"exam": exam})
    paper, number = exam.paper_of(form.paper.data), form.number.data
    if number:
        press = Press.of(exam.changed(papers=[paper]), font_folders())
        if number > (count := survey_of(press, paper).pages):
            raise BadInput(f"Paper {paper.code} ends with page {count}.")
    pages.place(database(), exam_id, page_id, paper, number, form.writer())
    notes = [] if number else ["If this script’s free text is marked already, look at it again."]
    return jobs.tell(notes, exam_id, url_for(".index", exam_id=exam_id))


@blueprint.post("/pages/<int:page_id>/take-out")
@open_to("assistant")
def take_out(exam_id: int, page_id: int) -> Response:
    pages.take_out(database(), exam_id, page_id)
    return _back(exam_id)


@blueprint.post("/pages/<int:page_id>/discard")
@open_to("assistant")
def discard(exam_id: int, page_id: int) -> Response:
    pages.discard(database(), exam_id, page_id)
    return _back(exam_id)


@blueprint.post("/scripts/<int:script_id>/empty/<int:number>")
@open_to("assistant")
def count_as_empty(exam_id: int, script_id: int, number: int) -> Response:
    scripts.load(database(), exam_id, script_id)
    missing = queue.on_page(database(), script_id, number, Status.MISSING)
    queue.enter(database(), script_id, {box.id: queue.Entry("", None) for box in missing})
    return _back(exam_id)


def _placing(page_id: int, code: str, number: int) -> PlacingForm:
    return PlacingForm(prefix=f"page-{page_id}", data={"paper": code, "number": number or None})


def _back(exam_id: int) -> Response:
    return go_to(url_for(".index", exam_id=exam_id))
