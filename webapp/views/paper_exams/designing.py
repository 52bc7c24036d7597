"""An instructor fills in a blueprint on this page, sees a preview, and builds the exam."""

import itertools
import json
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from webapp.errors import BadInput
from webapp.exams.design import building
from webapp.exams.design.blueprint import (
    MOST_IN_ALL,
    MOST_QUESTIONS,
    READY,
    read_blueprint,
    ready_blueprints,
)
from webapp.exams.design.drawing import Source, draw
from webapp.exams.design.questions import MOST_IN_A_POOL, Question, by_place, in_question
from webapp.exams.exam import Exam, Paper
from webapp.exams.papers import boxes
from webapp.exams.tasks import Frame
from webapp.export.moodle_feedback import safe_name
from webapp.export.printing import Press
from webapp.parallel import Workers
from webapp.problems.registry import EXERCISES
from webapp.problems.validating import about
from webapp.store import assignments, courses, exams, scripts, seats
from webapp.store import members as members_store
from webapp.store.database import Missing
from webapp.views.access import seat, token
from webapp.views.assignments.rules_form import USUAL, rules_form
from webapp.views.exchange import download
from webapp.views.paper_exams import blueprint_form, jobs, question_form, rosters
from webapp.views.paper_exams.blueprint_form import Slot, SlotForm, own_menu
from webapp.views.paper_exams.forms import BlueprintFileForm, OrderForm
from webapp.views.paper_exams.question_menu import QuestionMenu, bank_value
from webapp.views.site import database, font_folders, themes

blueprint = Blueprint("designing", __name__)

_LONGEST_STEM = 180  # characters, so that a title still fits with “(resit 12)” after it
_OF_ALL_QUESTIONS = {"shorten": question_form.in_short_form, "lengthen": question_form.in_long_form}


@blueprint.get("/new")
def new() -> str:
    if ready := READY.get(request.args.get("ready", "")):
        return _page(blueprint_form.members_of(read_blueprint(ready.read_bytes())))
    if like := request.args.get("like", type=int):
        members = blueprint_form.members_of(_own_exam(like).blueprint)
        return _page(members | {"title": _new_title(members["title"]), "date": ""}, avoid=like)
    first = _new_question()
    if "question" in request.args:
        first["exercise"] = bank_value(request.args.get("question", 0, type=int))
        if first["exercise"] not in own_menu().bank:
            raise Missing
    title = "Homework" if request.args.get("kind") == "homework" else "Exam"
    return _page({"title": title, "questions": [Slot([first])]})


@blueprint.post("/new/load")
def load() -> str:
    name, data = BlueprintFileForm.posted().blueprint.data
    with about(name):
        return _page(blueprint_form.members_of(read_blueprint(data)))


@blueprint.post("/new/save")
def save() -> Response | tuple[str, int]:
    menu = own_menu()
    members = blueprint_form.posted_members(request.form, menu)
    try:
        design = blueprint_form.as_blueprint(members, menu)
    except BadInput as error:
        return _page(members, fault=str(error)), 400
    return download(f"{safe_name(design.title) or 'exam'}.toml", design.as_toml().encode())


@blueprint.post("/new/questions")
def questions() -> str:
    """Show the questions again, after one was added, moved or removed, or got other steps."""
    menu = own_menu()
    slots = blueprint_form.posted_members(request.form, menu)["questions"]
    _change(slots, request.args.get("action", ""), menu)
    return render_template("paper_exams/questions.html", questions=_forms(slots, menu), menu=menu)


@blueprint.post("/new/preview")
def preview() -> str:
    """Show one paper. Every alternative is tried, so that none has a fault that stays unseen."""
    blueprint_form.CoverForm.posted()
    menu = own_menu()
    members = blueprint_form.posted_members(request.form, menu)
    design = blueprint_form.as_blueprint(members, menu)
    shown = []
    for number, (slot, each) in enumerate(
        zip(members["questions"], design.questions, strict=True), 1
    ):
        samples = [_sample(number, *alternative) for alternative in by_place(each).items()]
        shown.append(samples[slot.previewed])
    questions, frames, problems = zip(*shown, strict=True)
    paper = Paper(code="XXXXX", student=None, problems=[*problems])
    design = design.model_copy(update={"questions": [*questions]})
    exam = Exam(blueprint=design, frames=[*frames], papers=[paper])
    return render_template(
        "paper_exams/preview.html",
        pages=as_sources(Press.of(exam, font_folders()).preview(paper)),
        what="the paper",
        boxes=sum(map(boxes.count, exam.tasks(paper))),
    )


@blueprint.post("/new")
def build() -> Response | str:
    design = blueprint_form.posted_blueprint()
    form = OrderForm.posted(taught=_taught())
    count, course_id = form.count.data or 0, int(form.students_of.data or 0) or None
    students, roster = rosters.posted_roster()
    if course_id and students:
        raise BadInput("Choose a roster or a course, but not both.")
    if course_id:
        people, roster = members_store.of(database(), course_id)
        students = [each.student for each in people if each.student and each.active]
    if not (students or count):
        raise BadInput(
            "Choose a roster or a course with students, or enter a number of unnamed papers."
        )
    store, chosen, folders = database(), themes(), font_folders()
    order = building.Order(
        [*students, *[None] * count],
        roster,
        form.versions.data,
        [*map(_own_exam, form.avoid.data or ())],
        form.seed.data,
    )
    owner_id = seat().account_id

    def work(workers: Workers) -> jobs.Outcome:
        exam, spreads = building.build(design, order, workers, chosen)
        notes = [warning for each in spreads for warning in each.warnings]
        try:
            Press.of(exam, folders)
        except BadInput as error:
            notes.append(f"The papers cannot be printed yet. {error}")
        exam_id = scripts.add_exam(store, owner_id, exam, course_id=course_id)
        return jobs.Outcome(notes=notes, exam_id=exam_id)

    return jobs.run("Building the exam", None, work)


def _change(slots: list[Slot], action: str, menu: QuestionMenu) -> None:
    """An action is a verb, then the index of a question, and then that of an alternative."""
    verb, *places = action.split(":")
    if verb == "add" and len(slots) < MOST_QUESTIONS:
        slots.append(Slot([_new_question()]))
    if change := _OF_ALL_QUESTIONS.get(verb):
        for slot in slots:
            slot.alternatives = [change(table, menu) for table in slot.alternatives]
    if not (places and places[0] in map(str, range(len(slots)))):
        return
    index = int(places[0])
    slot, count = slots[index], len(slots[index].alternatives)
    if verb == "up" and index:
        slots.insert(index - 1, slots.pop(index))
    elif verb == "add-alternative" and count < MOST_IN_A_POOL:
        slot.points, slot.previewed = slot.points or slot.usual_points(menu), count
        slot.alternatives.append({"exercise": menu.next_after(slot.alternatives)})
    elif verb == "remove" and slots[1:]:
        del slots[index]
    elif verb == "remove-alternative" and count > 1 and places[-1] in map(str, range(count)):
        del slot.alternatives[int(places[-1])]
        slot.previewed = 0


def as_sources(images: Sequence[bytes]) -> list[str]:
    return [f"data:image/png;base64,{b64encode(image).decode()}" for image in images]


def _page(members: Mapping[str, Any], avoid: int = 0, fault: str = "") -> str:
    menu = own_menu()
    # A resit and a loaded blueprint stay as they were, unless the instructor chooses a course.
    if request.method != "POST" and not avoid:
        menu.course_id = menu.course_id or next(iter(menu.courses), None)
    return render_template(
        "paper_exams/new.html",
        loading=BlueprintFileForm(),
        order=OrderForm(taught=_taught()),
        cover=blueprint_form.cover_form(members),
        questions=_forms(members["questions"], menu),
        menu=menu,
        earlier=exams.listed(database(), seat().account_id),
        ready=ready_blueprints(),
        avoid=avoid,
        message=fault,
        address=url_for(".new", **_place()),
        **_for_course(members),
    )


def _taught() -> list[courses.Course]:
    return courses.taught_by(database(), seat().account_id)


def _place() -> dict[str, Any]:
    """Return what tells this designer from others, each of which has a draft of its own."""
    names = "ready", "like", "course", "kind", "question", "follows"
    return {name: request.args.get(name) for name in names}


def _new_title(original: str) -> str:
    """Return a title for a resit or a copy. Lists and gradebooks tell exams apart by it."""
    if course_id := request.args.get("course", type=int):
        _require_teaching(course_id, None)
        word, taken = "copy", {each.title for each in assignments.of_course(database(), course_id)}
    else:
        word, taken = "resit", {each.title for each in exams.listed(database(), seat().account_id)}
    stem = re.sub(rf" \({word}( \d+)?\)$", "", original)[:_LONGEST_STEM]
    titles = (f"{stem} ({word} {n})" if n > 1 else f"{stem} ({word})" for n in itertools.count(1))
    return next(title for title in titles if title not in taken)


def _for_course(members: Mapping[str, Any]) -> dict[str, Any]:
    """With a course in its address, the same form makes an assignment."""
    if not (course_id := request.args.get("course", type=int)):
        return {}
    _require_teaching(course_id, None)
    course, rules = courses.load(database(), course_id), USUAL.get(request.args.get("kind", ""))
    if not rules:
        raise Missing
    form = rules_form(rules.model_copy(update={"minutes": members.get("minutes")}), course.zone)
    return {"for_course": course, "kind": rules.kind, "rules": form}


def _own_exam(exam_id: int) -> Exam:
    _require_teaching(None, exam_id)
    return exams.load(database(), exam_id)


def _require_teaching(course_id: int | None, exam_id: int | None) -> None:
    """The guard sees only the ids in a path."""
    is_id = 0 < (course_id or exam_id or 0) < 2**31
    if not (
        is_id and (found := seats.seat(database(), token(), course_id, exam_id)) and found.teaches
    ):
        raise Missing


def _forms(slots: Sequence[Slot], menu: QuestionMenu) -> list[SlotForm]:
    return [blueprint_form.slot_form(index, slot, menu) for index, slot in enumerate(slots)]


def _sample(number: int, place: int, question: Question) -> tuple[Question, Frame, dict[str, Any]]:
    shaping = question.model_dump_json(exclude={"points", "title", "room"})
    with in_question(number, place):
        return question, *_drawn(number, shaping)


@EXERCISES.clears
@lru_cache(maxsize=MOST_IN_ALL)
def _drawn(number: int, question: str) -> tuple[Frame, dict[str, Any]]:
    """The sample is cached, since most edits are to the wording."""
    source = Source(number, Question.model_validate(json.loads(question)), -1, themes())
    with Workers() as workers:
        frame, [variant] = draw(source, 1, Counter(), workers)
    return frame, variant.data


def _new_question() -> dict[str, Any]:
    """A new question starts as the first of the exercises that the home page puts forward."""
    return {"exercise": min(EXERCISES.values(), key=lambda each: not each.shortcut).id}
