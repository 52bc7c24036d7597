"""An exam's files and reports are made when they are asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from flask import Blueprint, abort, render_template
from werkzeug import Response

from webapp.caching import cached_property
from webapp.errors import BadInput
from webapp.exams.design.roster import ROSTER_LIMITS, Roster, read_roster
from webapp.exams.design.spread import spread
from webapp.exams.exam import Exam
from webapp.export import answer_files, bundles, gradebook, reports
from webapp.export.banks import bank, losses
from webapp.export.moodle_feedback import safe_name
from webapp.export.printing import Press
from webapp.parallel import Workers
from webapp.problems.validating import about
from webapp.store import assignments, exams
from webapp.store.classes import Online, OnPaper
from webapp.views.access import also_online, open_to, seat
from webapp.views.exchange import download, uploaded
from webapp.views.paper_exams import jobs
from webapp.views.scans.returning import scanned_pages
from webapp.views.site import database, font_folders, themes

blueprint = Blueprint("downloads", __name__)

Made = tuple[bytes, Sequence[str]]  # and notes on it


@dataclass(frozen=True)
class _Maker:
    source: OnPaper | Online
    folders: Sequence[Path]
    worksheet: Roster | None
    workers: Workers

    @cached_property
    def exam(self) -> Exam:
        return self.source.exam(self.workers)

    @property
    def press(self) -> Press:
        return Press.of(self.exam, self.folders)

    def papers(self, _: str) -> Made:
        return self.press.papers(self.exam.papers, self.workers), ()

    def keys(self, _: str) -> Made:
        return self.press.keys(self.exam.versions, self.workers), ()

    def short_keys(self, _: str) -> Made:
        return self.press.short_keys(self.exam.versions, self.workers), ()

    def handout(self, _: str) -> Made:
        return self.press.handout(answer_files.handout(self.exam)), ()

    def separate(self, _: str) -> Made:
        return bundles.zipped(bundles.separate(self.exam.papers, self.press, self.workers)), ()

    def table(self, name: str) -> Made:
        spreads = spread(self.exam, self.workers)
        return (bundles.templates(self.exam, spreads) | bundles.lists(self.exam, spreads))[name], ()

    def grades(self, name: str) -> Made:
        results, notes = self.source.results(self.workers)
        data = bundles.grades(results, notes)[name]
        if name == "gradebook-moodle.csv":
            return data, [
                *notes,
                gradebook.moodle_advice(results),
                *gradebook.moodle_notes(results),
            ]
        return data, notes

    def feedback(self, name: str) -> Made:
        exam, sat = self.source.scripts(self.workers)
        if not sat:
            raise BadInput("There are no answers yet.")
        press = Press.of(exam, self.folders, [script.student for script in sat])
        scanned = scanned_pages(self.source.database, self.source.exam_id, self.folders)
        files, notes = bundles.feedback(exam, sat, press, self.workers, self.worksheet, scanned)
        for_moodle = files.pop(bundles.FOR_MOODLE, None)
        if name != bundles.FOR_MOODLE:
            return bundles.zipped(files), ()
        if not for_moodle:
            raise BadInput(notes[0])
        return for_moodle, notes

    def whole(self, _: str) -> Made:
        return bundles.zipped(bundles.whole(*self.source.scripts(self.workers), self.workers)), ()

    def bank(self, name: str) -> Made:
        to: Literal["moodle", "canvas"] = "moodle" if name == "moodle.xml" else "canvas"
        if isinstance(self.source, OnPaper):
            made = bank(self.exam, to, self.workers)
            return made.data, made.losses
        # An assignment's time limit is in its rules, which may have changed since it was designed.
        minutes = assignments.load(self.source.database, self.source.exam_id).rules.minutes
        design = self.exam.blueprint.model_copy(update={"minutes": minutes})
        made = bank(self.exam.changed(blueprint=design), to, self.workers)
        return made.data, [*made.losses, losses.ASSIGNMENT_RULES]


_FILES: dict[str, Callable[[_Maker, str], Made]] = {
    "papers.pdf": _Maker.papers,
    "keys.pdf": _Maker.keys,
    "short-keys.pdf": _Maker.short_keys,
    "handout.pdf": _Maker.handout,
    "papers.zip": _Maker.separate,
    "exam.zip": _Maker.whole,
    **dict.fromkeys(("answers.xlsx", "answers.csv", "handout.csv"), _Maker.table),
    **dict.fromkeys(
        ("gradebook.xlsx", "gradebook-moodle.csv", "gradebook-canvas.csv", "report.html"),
        _Maker.grades,
    ),
    **dict.fromkeys(("feedback.zip", bundles.FOR_MOODLE), _Maker.feedback),
    **dict.fromkeys(("moodle.xml", "canvas.zip"), _Maker.bank),
}


@blueprint.post("/<int:exam_id>/files/<name>")
@open_to("assistant")
@also_online
def file(exam_id: int, name: str) -> Response | str:
    make = _FILES.get(name) or abort(404)
    source, folders, worksheet = _class(exam_id), font_folders(), None
    if given := uploaded("worksheet", ROSTER_LIMITS.size):
        with about(given[0]):
            _, worksheet = read_roster(given[1])

    def work(workers: Workers) -> jobs.Outcome:
        data, notes = make(maker := _Maker(source, folders, worksheet, workers), name)
        title = safe_name(maker.exam.blueprint.title) or "exam"
        return jobs.Outcome(data, f"{title}-{name}", notes)

    return jobs.run(f"Creating {name}", exam_id, work)


@blueprint.get("/<int:exam_id>/papers/<code>/<any(paper, key):what>.pdf")
@open_to("assistant")
def one(exam_id: int, code: str, what: str) -> Response:
    exam = exams.load(database(), exam_id)
    paper = exam.paper(code)
    press = Press.of(exam.changed(papers=[paper]), font_folders())
    with Workers() as workers:
        data = press.papers([paper], workers) if what == "paper" else press.keys([[paper]], workers)
    return download(f"{what}-{bundles.file_name(paper.code, paper.student)}", data)


@blueprint.get("/<int:exam_id>/grades")
@open_to("assistant")
@also_online
def grades(exam_id: int) -> str:
    source = _class(exam_id)
    return _report("grades", exam_id, lambda w: reports.class_report(*source.results(w)))


@blueprint.get("/<int:exam_id>/variants")
@open_to("assistant")
@also_online
def variants(exam_id: int) -> str:
    source = _class(exam_id)

    def make(workers: Workers) -> str:
        exam = source.exam(workers)
        return reports.variants_report(exam, spread(exam, workers))

    return _report("variants", exam_id, make)


def _report(page: str, exam_id: int, make: Callable[[Workers], str]) -> str:
    job_id = jobs.start("Making the report", exam_id, lambda w: jobs.Outcome(make(w).encode()))
    assignment = assignments.load(database(), exam_id) if seat().is_online else None
    exam = None if assignment else exams.load(database(), exam_id)
    values = {"exam": exam, "assignment": assignment, "exam_id": exam_id, "job_id": job_id}
    return render_template(f"paper_exams/{page}.html", **values)


def _class(exam_id: int) -> OnPaper | Online:
    return (
        Online(database(), exam_id, themes()) if seat().is_online else OnPaper(database(), exam_id)
    )
