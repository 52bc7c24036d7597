"""The forms that take a user's own data, and make a problem of it."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response
from wtforms import FileField, SelectField, SelectMultipleField, StringField, TextAreaField
from wtforms.fields.choices import SelectChoice
from wtforms.form import BaseForm

from webapp.exercises import own_data
from webapp.exercises.conventions import HELP, options
from webapp.exercises.exercise import Exercise, Problem
from webapp.exercises.generating import classic
from webapp.exercises.givens import BadProblem
from webapp.exercises.own_data import STEPS, WHOLE_FORM, BadFields
from webapp.exercises.reading import read_json, read_problem
from webapp.exercises.registry import find
from webapp.intake import BadInput, files
from webapp.views import address
from webapp.views.practice import as_file
from webapp.views.solver_guard import require_solver, unassigned

blueprint = Blueprint("own", __name__)

# Far above a file's own limit, so that the form can say which file is too large, and keep the rest.
LARGEST_REQUEST = 20_000_000

Reply = Response | tuple[str, int]


@blueprint.before_request
def _take_files() -> None:
    require_solver()
    request.max_content_length = request.max_form_memory_size = LARGEST_REQUEST


@blueprint.route("/own", methods=["GET", "POST"])
def index() -> Reply:
    fault = ""
    if request.method == "POST":
        try:
            return _go_to("practice.page", _problem_file())
        except (BadInput, BadProblem) as error:
            fault = str(error)
    return render_template("own/index.html", fault=fault), 422 if fault else 200


@blueprint.get("/own/<name>")
def form(name: str) -> Reply:
    exercise = find(name)
    if "from" in request.args:
        problem = address.decode(request.args["from"])
        exercise = problem.exercise
    elif "example" in request.args:
        problem = classic(exercise)
    else:
        return _page(exercise, own_data.empty_fields(exercise), own_data.usual_steps(exercise), {})
    return _page(exercise, own_data.fields_of(problem), [step.id for step in problem.asked], {})


@blueprint.post("/own/<name>")
def submit(name: str) -> Reply:
    exercise, fields, faults = find(name), request.form.to_dict(), {}
    # A script may leave the steps out. The form says that it has them, even if none is ticked.
    is_chosen = "has_steps" in fields or STEPS in fields
    steps = request.form.getlist(STEPS) if is_chosen else own_data.usual_steps(exercise)
    for each in exercise.inputs:
        try:
            if each.is_long and (text := _uploaded(f"{each.name}_file")):
                fields[each.name] = text  # so that it is still there to be corrected
        except BadInput as error:
            faults[each.name] = str(error)
    try:
        problem = own_data.problem_from(exercise, fields, steps)
    except BadFields as error:
        faults = {**error.faults, **faults}
    if faults:
        return _page(exercise, fields, steps, faults)
    if fields.get("action") == "download":
        return as_file(problem)
    try:
        is_read = fields.get("action") == "solution"
        return _go_to("practice.solution" if is_read else "practice.page", problem)
    except BadInput as error:
        return _page(exercise, fields, steps, {WHOLE_FORM: str(error)})


def _uploaded(name: str) -> str | None:
    if not (file := request.files.get(name)):
        return None
    text = files.as_text(file.read(files.LARGEST_UPLOAD + 1))
    if not text.strip():
        raise BadInput("The file is empty.")
    return text


def _problem_file() -> Problem:
    if not (text := _uploaded("file")):
        raise BadInput("Choose a file first.")
    problems = read_json(text)
    _, first = next(problems)
    if second := next(problems, None):
        raise BadInput(f"line {second[0]}: this is a second problem. Open one at a time.")
    return read_problem(first)


def _go_to(endpoint: str, problem: Problem) -> Response:
    code = address.encode(unassigned(problem))
    if len(code) > address.LONGEST:
        raise BadInput(
            f"The problem’s link would be longer than the limit of {address.LONGEST:,} characters. "
            "Shorten the texts, or give the problem file to “stepmark solve”."
        )
    return redirect(url_for(endpoint, name=problem.exercise.id, code=code), 303)


def _page(
    exercise: Exercise, fields: Mapping[str, str], steps: list[str], faults: Mapping[str, str]
) -> Reply:
    form = _form(exercise)
    form.process(data={**fields, STEPS: steps})
    page = render_template("own/form.html", exercise=exercise, form=form, faults=faults)
    return page, 422 if faults else 200


def _form(exercise: Exercise) -> BaseForm:
    fields: dict[str, Any] = {}
    for each in exercise.inputs:
        label = f"{each.label} (optional)" if each.optional and not each.options else each.label
        if each.options:
            fields[each.name] = SelectField(label, choices=_plain(each.options))
        elif each.is_long:
            fields[each.name] = TextAreaField(label, description=each.help)
            fields[f"{each.name}_file"] = FileField("Or take it from a CSV, XLSX or text file")
        else:
            fields[each.name] = StringField(label, description=each.help)
    for name in exercise.conventions:
        label, description = HELP[name]
        if choices := options(name):
            fields[name] = SelectField(label, choices=_plain(choices), description=description)
        else:
            fields[name] = StringField(label, description=description)
    steps = [SelectChoice(step.id, step.title) for step in exercise.steps]
    fields[STEPS] = SelectMultipleField("Steps to ask for", choices=steps)
    return BaseForm(list(fields.items()))


def _plain(values: Sequence[str]) -> list[SelectChoice]:
    return [SelectChoice(value, value.replace("_", " ")) for value in values]
