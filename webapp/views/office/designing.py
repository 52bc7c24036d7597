"""The blueprint form, its preview, and building an exam from it."""

import json
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from flask import Blueprint, make_response, render_template, request
from werkzeug import Response

from webapp.exams import building
from webapp.exams.blueprint import (
    LARGEST_BLUEPRINT,
    MOST_QUESTIONS,
    READY,
    Question,
    in_question,
    read_blueprint,
)
from webapp.exams.drawing import Source, draw
from webapp.exams.exam import Exam, Frame, Paper
from webapp.exams.roster import MOST_STUDENTS, ROSTER_LIMITS, Roster, Student, read_roster
from webapp.exercises.generating import read_seed
from webapp.exercises.givens import BadProblem
from webapp.exercises.reading import about
from webapp.export.moodle_feedback import safe_name
from webapp.export.printing import Press
from webapp.intake import BadInput
from webapp.parallel import Workers
from webapp.store import exams, scripts
from webapp.views.office import blueprint_form as forms
from webapp.views.office import jobs
from webapp.views.office.access import (
    database,
    font_folders,
    required,
    themes,
    uploaded,
    whole_number,
)

blueprint = Blueprint("designing", __name__)

_FIRST = {"title": "Exam", "questions": [{"exercise": "tfidf"}]}


@blueprint.get("/new")
def new() -> str:
    if ready := READY.get(request.args.get("ready", "")):
        return _page(forms.members_of(read_blueprint(ready.read_bytes())))
    if like := request.args.get("like", type=int):
        return _page(forms.members_of(exams.load(database(), like).blueprint), avoid=like)
    return _page(_FIRST)


@blueprint.post("/new/load")
def load() -> str:
    name, data = required("blueprint", LARGEST_BLUEPRINT)
    with about(name):
        return _page(forms.members_of(read_blueprint(data)))


@blueprint.post("/new/save")
def save() -> Response | tuple[str, int]:
    members = forms.posted_members(request.form)
    try:
        design = forms.as_blueprint(members)
    except BadProblem as error:
        return _page(members, fault=str(error)), 400
    return jobs.download(f"{safe_name(design.title) or 'exam'}.toml", design.as_toml().encode())


@blueprint.post("/new/questions")
def questions() -> Response:
    """The questions again, after one was added, moved or removed, or got other steps."""
    tables = forms.posted_members(request.form)["questions"]
    action, _, place = request.args.get("action", "").partition(":")
    index = int(place) if place in map(str, range(len(tables))) else 0
    if action == "add" and len(tables) < MOST_QUESTIONS:
        tables.append({"exercise": "tfidf"})
    elif action == "remove" and tables[1:]:
        del tables[index]
    elif action == "up" and index:
        tables.insert(index - 1, tables.pop(index))
    response = make_response(render_template("office/questions.html", questions=_forms(tables)))
    response.headers["HX-Trigger"] = "reshaped"
    return response


@blueprint.post("/new/preview")
def preview() -> str:
    design = forms.as_blueprint(forms.posted_members(request.form))
    drawn = []
    for number, question in enumerate(design.questions, 1):
        with in_question(number):
            drawn.append(
                _sample(number, question.model_dump_json(exclude={"points", "title", "room"}))
            )
    paper = Paper(code="XXXXX", student=None, problems=[data for _, data in drawn])
    exam = Exam(blueprint=design, frames=[frame for frame, _ in drawn], papers=[paper])
    return render_template(
        "office/pages.html",
        pages=as_sources(Press.of(exam, font_folders()).preview(paper)),
        what="the paper",
    )


@blueprint.post("/new")
def build() -> Response | str:
    design = forms.as_blueprint(forms.posted_members(request.form))
    count = whole_number("count", "Unnamed papers", 0, MOST_STUDENTS) or 0
    students: list[Student] = []
    roster = Roster()
    if file := uploaded("roster", ROSTER_LIMITS.size):
        with about(file[0]):
            students, roster = read_roster(file[1])
    if not (students or count):
        raise BadInput("Choose a roster, or give a number of unnamed papers.")
    store, chosen, folders, seed = (
        database(),
        themes(),
        font_folders(),
        request.form.get("seed", "").strip(),
    )
    order = building.Order(
        [*students, *[None] * count],
        roster,
        whole_number("versions", "Versions", 1, MOST_STUDENTS),
        [exams.load(store, each) for each in request.form.getlist("avoid", type=int)],
        read_seed(seed) if seed else None,
    )

    def work(workers: Workers) -> jobs.Outcome:
        exam, spreads = building.build(design, order, workers, chosen)
        notes = [warning for each in spreads for warning in each.warnings]
        try:
            Press.of(exam, folders)
        except BadInput as error:
            notes.append(f"The papers cannot be printed yet. {error}")
        return jobs.Outcome(notes=notes, exam_id=scripts.add_exam(store, exam))

    return jobs.run("Building the exam", None, work)


def as_sources(images: Sequence[bytes]) -> list[str]:
    return [f"data:image/png;base64,{b64encode(image).decode()}" for image in images]


def _page(members: Mapping[str, Any], avoid: int = 0, fault: str = "") -> str:
    return render_template(
        "office/new.html",
        heading=forms.heading_form(members),
        questions=_forms(members["questions"]),
        earlier=exams.listed(database()),
        avoid=avoid,
        message=fault,
    )


def _forms(tables: Sequence[forms.Table]) -> list[forms.QuestionForm]:
    return [forms.question_form(index, table) for index, table in enumerate(tables)]


@lru_cache(maxsize=64)
def _sample(number: int, question: str) -> tuple[Frame, dict[str, Any]]:
    """Kept, since most edits are to the wording."""
    source = Source(number, Question.model_validate(json.loads(question)), -1, themes())
    with Workers() as workers:
        frame, [variant] = draw(source, 1, Counter(), workers)
    return frame, variant.data
