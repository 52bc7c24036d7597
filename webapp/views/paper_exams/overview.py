"""These pages list the paper exams, show one of them, and make changes to it."""

from collections.abc import Callable, Iterable
from datetime import datetime

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from webapp.errors import BadInput
from webapp.exams.answer_entry.transcribing import read_scripts
from webapp.exams.design import building, correcting
from webapp.exams.design.blueprint import ready_blueprints
from webapp.exams.design.roster import Student
from webapp.exams.design.spread import spread
from webapp.exams.exam import Exam, Paper, read_exam
from webapp.exams.grade_changes import Adjustment
from webapp.exams.grading.grades import grade, mark_script
from webapp.exams.points import show
from webapp.exams.scripts import Script
from webapp.export import bundles
from webapp.export.printing import Press
from webapp.parallel import Workers
from webapp.problems.reading import read_one
from webapp.problems.validating import about, validate
from webapp.store import courses, exams, scripts
from webapp.store.database import Missing
from webapp.views.access import also_online, open_to, seat
from webapp.views.courses.releasing import release_values
from webapp.views.exchange import go_to
from webapp.views.forms import DeleteForm
from webapp.views.paper_exams import forms, jobs, rosters
from webapp.views.paper_exams.designing import as_sources
from webapp.views.site import database, font_folders, themes

blueprint = Blueprint("overview", __name__)


@blueprint.get("")
@open_to("assistant")
def index() -> str:
    return render_template(
        "paper_exams/index.html",
        exams=exams.listed(database(), seat().account_id),
        ready=ready_blueprints(),
        loading=forms.BlueprintFileForm(),
        uploading=forms.ExamFileForm(),
        day=lambda seconds: datetime.fromtimestamp(seconds).date(),
    )


@blueprint.post("")
def upload() -> Response | str:
    store, (name, data) = database(), forms.ExamFileForm.posted().exam.data
    owner_id = seat().account_id

    def work(workers: Workers) -> jobs.Outcome:
        with about(name):
            document, answers = bundles.unpacked(data)
            found = read_exam(document)
            spread(found, workers)  # it reads every problem
            sat, notes = read_scripts(found, answers, workers) if answers else ([], [])
        return jobs.Outcome(notes=notes, exam_id=scripts.add_exam(store, owner_id, found, sat))

    return jobs.run("Reading the exam", None, work)


@blueprint.get("/<int:exam_id>")
@open_to("assistant")
@also_online
def exam(exam_id: int) -> Response | str:
    if seat().is_online:
        done = request.args.get("done")  # the job whose notes that page shows
        return go_to(url_for("assignments.running.index", exam_id=exam_id, done=done))
    found, course_id = exams.load(database(), exam_id), seat().course_id
    begun: dict[str, list[tuple[int, Student | None]]] = {}
    for script_id, script in scripts.of_exam(database(), exam_id, found).items():
        begun.setdefault(script.code, []).append((script_id, script.student))
    return render_template(
        "paper_exams/exam.html",
        exam=found,
        exam_id=exam_id,
        begun=begun,
        late_papers=forms.LatePapersForm(),
        opening=forms.OpenPaperForm(),
        answers_file=forms.AnswersFileForm(),
        adjusting=forms.PaperAdjustmentForm(),
        dropping=forms.DropForm(plan=found),
        sharing=forms.ShareForm(data=_sharing(), taught=_taught()),
        deleting=DeleteForm(),
        **(release_values(exam_id, courses.load(database(), course_id).zone) if course_id else {}),
    )


@blueprint.post("/<int:exam_id>/course")
def share(exam_id: int) -> Response:
    course_ids = {"": None} | {str(each.id): each.id for each in _taught()}
    form = forms.ShareForm.edited(_sharing(), taught=_taught())
    if form.changes:
        if form.course.data not in course_ids:
            raise Missing
        exams.share(database(), exam_id, course_ids[form.course.data], seat().account_id)
    return go_to(url_for(".exam", exam_id=exam_id))


@blueprint.get("/<int:exam_id>/papers/<code>")
@open_to("assistant")
def paper(exam_id: int, code: str) -> str:
    found = exams.load(database(), exam_id)
    own = found.paper(code)
    press = Press.of(found.changed(papers=[own]), font_folders())
    pages = {"the paper": press.preview(own), "the key": press.preview_key(own)}
    return render_template(
        "paper_exams/paper.html",
        exam=found,
        exam_id=exam_id,
        paper=own,
        details=forms.StudentDetailsForm(data=_details(exam_id, found, own)),
        replacing=forms.ReplaceForm(plan=found, paper=own),
        pages={what: as_sources(images) for what, images in pages.items()},
    )


@blueprint.post("/<int:exam_id>/papers/<code>/student")
def correct(exam_id: int, code: str) -> Response:
    found = exams.load(database(), exam_id)
    own = found.paper(code)
    form = forms.StudentDetailsForm.edited(_details(exam_id, found, own))
    student = Student(id=form.id.data, name=form.name.data)
    scripts.correct(database(), exam_id, own.code, student, form.email.data)
    note = f"Paper {own.code} is for {student.name} ({student.id}). A printed copy stays valid."
    return jobs.tell([note], exam_id, url_for(".paper", exam_id=exam_id, code=own.code))


@blueprint.post("/<int:exam_id>/papers/<code>/replace")
def replace(exam_id: int, code: str) -> Response | str:
    found = exams.load(database(), exam_id)
    question = forms.ReplaceForm.posted(plan=found, paper=found.paper(code)).question.data
    number, chosen = int(question) if question else None, themes()
    return _draw(
        "Replacing the paper",
        exam_id,
        lambda old, workers: building.with_replaced(old, old.paper(code), number, workers, chosen),
    )


@blueprint.post("/<int:exam_id>/papers")
def add(exam_id: int) -> Response | str:
    form = forms.LatePapersForm.posted()
    one, email, spares = form.student(), form.email.data, [None] * (form.spares.data or 0)
    listed, roster = rosters.posted_roster()
    if one and listed:
        raise BadInput("Enter one student, or choose a roster, but not both.")
    late, chosen = [one] if one else listed, themes()
    if not (late or spares):
        raise BadInput(
            "Enter a student’s id, choose a roster, or enter a number of unnamed papers."
        )

    def adding(old: Exam, workers: Workers) -> Exam:
        if one:
            correcting.require_free(old, one, email)
        new = building.with_students(old, [*late, *spares], roster, workers, chosen)
        return correcting.with_email(new, one, email) if one else new

    return _draw("Adding papers", exam_id, adding)


@blueprint.post("/<int:exam_id>/answers")
@open_to("assistant")
def answers(exam_id: int) -> Response | str:
    form, store = forms.AnswersFileForm.posted(), database()
    found, (name, data), replacing = (
        exams.load(store, exam_id),
        form.answers.data,
        form.replace.data,
    )

    def work(workers: Workers) -> jobs.Outcome:
        with about(name):
            sat, notes = read_scripts(found, data, workers)
            scripts.take(store, exam_id, sat, replacing=replacing)
        return jobs.Outcome(notes=[f"Papers read: {len(sat):,}.", *notes])

    return jobs.run("Reading the answers", exam_id, work)


@blueprint.post("/<int:exam_id>/adjustments")
def adjust(exam_id: int) -> Response:
    if undone := request.form.get("undo"):
        adjustment = validate(Adjustment, read_one(undone))
        return _change(exam_id, lambda old: building.without_adjustment(old, adjustment))
    form = forms.PaperAdjustmentForm.posted()
    given = form.whom.data, form.points.text, form.reason.data, form.who.data
    sat = scripts.of_exam(database(), exam_id, exams.load(database(), exam_id)).values()
    sitters = [script.student.id for script in sat if script.student]
    new = exams.change(
        database(),
        exam_id,
        lambda old: building.with_adjustment(old, *given, sitters),
    )
    notes = _effects(new, new.adjustments[-1], sat)
    return jobs.tell(notes, exam_id, url_for(".exam", exam_id=exam_id))


@blueprint.post("/<int:exam_id>/drops")
def drop(exam_id: int) -> Response:
    if undone := request.form.get("undo"):
        return _change(exam_id, lambda old: building.without_drop(old, undone))
    form = forms.DropForm.posted(plan=exams.load(database(), exam_id))
    given = form.step.data, form.reason.data, form.who.data
    return _change(exam_id, lambda old: building.with_drop(old, *given))


@blueprint.post("/<int:exam_id>/delete")
def delete(exam_id: int) -> Response:
    DeleteForm.posted(meta={"title": exams.load(database(), exam_id).blueprint.title})
    exams.remove(database(), exam_id)
    return go_to(url_for(".index"))


def _details(exam_id: int, exam: Exam, paper: Paper) -> dict[str, str]:
    student = paper.student or scripts.unlisted_on(database(), exam_id, exam, paper)
    if not student:
        return {"id": "", "name": "", "email": ""}
    return {"id": student.id, "name": student.name, "email": correcting.email_of(exam, student)}


def _effects(exam: Exam, adjustment: Adjustment, sat: Iterable[Script]) -> list[str]:
    """Say what the adjustment has made of each total, so that a typing mistake is seen at once."""
    notes = []
    for script in sat:
        if adjustment in exam.adjustments_for(script.code, script.student):
            new = grade(exam, script, mark_script(exam, exam.by_code[script.code], script))
            total = f"{show(new.points)} of {show(new.tally.out_of)}"
            notes.append(f"The total for {script.whose} is now {total}.")
            if new.tally.unmarked:
                notes.append("Some of its steps are still unmarked.")
            if new.is_above_full:
                notes.append("That is more than full points. If it is a mistake, undo it below.")
    return notes or ["The adjustment is saved. It counts once the answers have been entered."]


def _sharing() -> dict[str, str]:
    return {"course": str(seat().course_id or "")}


def _taught() -> list[courses.Course]:
    return courses.taught_by(database(), seat().account_id)


def _change(exam_id: int, changing: Callable[[Exam], Exam]) -> Response:
    exams.change(database(), exam_id, changing)
    return go_to(url_for(".exam", exam_id=exam_id))


def _draw(title: str, exam_id: int, changing: Callable[[Exam, Workers], Exam]) -> Response | str:
    store = database()
    before = exams.load(store, exam_id).by_code

    def work(workers: Workers) -> jobs.Outcome:
        new = exams.change(store, exam_id, lambda old: changing(old, workers))
        notes = [
            f"New paper {paper.code}, for {paper.student.id}."
            if paper.student
            else f"New paper {paper.code}, unnamed."
            for paper in new.papers
            if paper.code not in before
        ]
        return jobs.Outcome(
            notes=notes + [w for each in spread(new, workers) for w in each.warnings]
        )

    return jobs.run(title, exam_id, work)
