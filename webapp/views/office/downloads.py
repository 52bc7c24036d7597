"""An exam's files and reports, made when they are asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from flask import Blueprint, abort, render_template
from werkzeug import Response

from webapp.exams.exam import Exam
from webapp.exams.results import Results, results
from webapp.exams.roster import ROSTER_LIMITS, Roster, read_roster
from webapp.exams.scripts import Script
from webapp.exams.spread import spread
from webapp.exercises.reading import about
from webapp.export import answer_files, bundles, reports
from webapp.export.banks import bank
from webapp.export.moodle_feedback import safe_name
from webapp.export.printing import Press
from webapp.intake import BadInput
from webapp.parallel import Workers
from webapp.store import exams, scripts
from webapp.views.office import jobs
from webapp.views.office.access import database, font_folders, uploaded

blueprint = Blueprint("downloads", __name__)

Made = tuple[bytes, Sequence[str]]  # and notes on it


@dataclass(frozen=True)
class _Maker:
    exam: Exam
    sat: Sequence[Script]
    folders: Sequence[Path]
    worksheet: Roster | None
    workers: Workers

    @property
    def press(self) -> Press:
        return Press.of(self.exam, self.folders, [script.student for script in self.sat])

    @property
    def results(self) -> Results:
        return results(self.exam, self.sat, self.workers)

    def papers(self, _: str) -> Made:
        return self.press.papers(self.exam.papers, self.workers), ()

    def keys(self, _: str) -> Made:
        return self.press.keys(self.exam.versions, self.workers), ()

    def handout(self, _: str) -> Made:
        return self.press.handout(answer_files.handout(self.exam)), ()

    def separate(self, _: str) -> Made:
        return bundles.zipped(bundles.separate(self.exam.papers, self.press, self.workers)), ()

    def table(self, name: str) -> Made:
        spreads = spread(self.exam, self.workers)
        return (bundles.templates(self.exam, spreads) | bundles.lists(self.exam, spreads))[name], ()

    def grades(self, name: str) -> Made:
        return bundles.grades(self.results)[name], ()

    def feedback(self, name: str) -> Made:
        if not self.sat:
            raise BadInput("No answers have been entered yet.")
        files, notes = bundles.feedback(
            self.exam, self.sat, self.press, self.workers, self.worksheet
        )
        for_moodle = files.pop(bundles.FOR_MOODLE, None)
        if name != bundles.FOR_MOODLE:
            return bundles.zipped(files), ()
        if not for_moodle:
            raise BadInput(notes[0])
        return for_moodle, notes

    def whole(self, _: str) -> Made:
        return bundles.zipped(bundles.whole(self.exam, self.sat, self.workers)), ()

    def bank(self, name: str) -> Made:
        to: Literal["moodle", "canvas"] = "moodle" if name == "moodle.xml" else "canvas"
        made = bank(self.exam, to, self.workers)
        return made.data, made.losses


_FILES: dict[str, Callable[[_Maker, str], Made]] = {
    "papers.pdf": _Maker.papers,
    "keys.pdf": _Maker.keys,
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
def file(exam_id: int, name: str) -> Response | str:
    make = _FILES.get(name) or abort(404)
    exam, sat = _loaded(exam_id)
    folders, worksheet = font_folders(), None
    if given := uploaded("worksheet", ROSTER_LIMITS.size):
        with about(given[0]):
            _, worksheet = read_roster(given[1])

    def work(workers: Workers) -> jobs.Outcome:
        data, notes = make(_Maker(exam, sat, folders, worksheet, workers), name)
        return jobs.Outcome(data, f"{safe_name(exam.blueprint.title) or 'exam'}-{name}", notes)

    return jobs.run(f"Making {name}", exam_id, work)


@blueprint.get("/<int:exam_id>/papers/<code>/<any(paper, key):what>.pdf")
def one(exam_id: int, code: str, what: str) -> Response:
    exam = exams.load(database(), exam_id)
    paper = exam.paper(code)
    press = Press.of(exam.changed(papers=[paper]), font_folders())
    with Workers() as workers:
        data = press.papers([paper], workers) if what == "paper" else press.keys([[paper]], workers)
    return jobs.download(f"{what}-{bundles.file_name(paper.code, paper.student)}", data)


@blueprint.get("/<int:exam_id>/grades")
def grades(exam_id: int) -> str:
    exam, sat = _loaded(exam_id)
    return _report("grades", exam_id, exam, lambda w: reports.class_report(results(exam, sat, w)))


@blueprint.get("/<int:exam_id>/variants")
def variants(exam_id: int) -> str:
    exam = exams.load(database(), exam_id)
    return _report(
        "variants", exam_id, exam, lambda w: reports.variants_report(exam, spread(exam, w))
    )


def _report(page: str, exam_id: int, exam: Exam, make: Callable[[Workers], str]) -> str:
    job_id = jobs.start("Making the report", exam_id, lambda w: jobs.Outcome(make(w).encode()))
    return render_template(f"office/{page}.html", exam=exam, exam_id=exam_id, job_id=job_id)


def _loaded(exam_id: int) -> tuple[Exam, list[Script]]:
    """Scripts first: a paper is never removed, so the exam then has the paper of each."""
    sat = scripts.of_exam(database(), exam_id, exams.load(database(), exam_id))
    return exams.load(database(), exam_id), [*sat.values()]
