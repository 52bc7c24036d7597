"""The practice pages. The address holds the problem, and the form the answers."""

import json
from typing import Any

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.exercises.conventions import Conventions, variant_options
from webapp.exercises.exercise import Problem
from webapp.exercises.generating import as_classic, read_level, requested
from webapp.exercises.reading import read_conventions
from webapp.exercises.registry import find
from webapp.variants.vetting import LEVELS
from webapp.views import address
from webapp.views.forms import posted_answers
from webapp.views.grid import in_parts
from webapp.views.progress import Progress
from webapp.views.solution import worked
from webapp.views.solver_guard import is_assigned, unassigned
from webapp.views.worksheet import work_on

blueprint = Blueprint("practice", __name__)

# Mail programs and learning platforms add parameters of their own to a link.
_OURS = {"seed", "level", "classic", *Conventions.model_fields}
_MOST_DRAWS = 20  # for a variant that is not somebody's homework


@blueprint.get("/")
def home() -> str:
    return render_template("home.html")


@blueprint.get("/practice/<name>")
def start(name: str) -> Response:
    choices = {key: value for key, value in request.args.items() if key in _OURS}
    for _ in range(1 if choices.keys() & {"seed", "classic"} else _MOST_DRAWS):
        problem = requested(find(name), choices, current_app.config["THEMES"])
        if not is_assigned(problem):
            break
    level = None if "classic" in choices else read_level(choices.get("level", "standard"))
    code = address.encode(problem)
    response = redirect(url_for(".page", name=problem.exercise.id, code=code, level=level))
    response.cache_control.no_store = True
    return response


@blueprint.route("/practice/<name>/<code>", methods=["GET", "POST"])
def page(name: str, code: str) -> str:
    problem, form = _problem(name, code), request.form.to_dict()
    progress = Progress.read(form.get("progress", ""))
    work = work_on(problem, posted_answers(form), progress, form.get("action", ""))
    if request.method == "POST" and "HX-Request" in request.headers:
        seen = form.get("seen", "").split()
        links = _links(problem, code) if work.is_over else {}
        return render_template(
            "practice/work.html", work=work, code=code, seen=seen, partial=True, **links
        )
    return render_template("practice/page.html", work=work, seen=(), **_context(problem, code))


@blueprint.get("/practice/<name>/<code>/solution")
def solution(name: str, code: str) -> str:
    problem = _problem(name, code)
    cells = [c for c in problem.key.cells.values() if c.place.asked or c.place.step.printed]
    exercise, solved = problem.exercise, worked(cells)
    return render_template(
        "practice/solution.html",
        math=solved.math,
        parts=in_parts(exercise, solved.parts, problem.key.essays.values(), lambda s: s.place.step),
        figure=exercise.figure and exercise.figure([*problem.key.cells.values()], ()),
        **_context(problem, code),
    )


@blueprint.get("/practice/<name>/<code>/problem.json")
def download(name: str, code: str) -> Response:
    return as_file(_problem(name, code))


def as_file(problem: Problem) -> Response:
    text = json.dumps(problem.data(), ensure_ascii=False, indent=2) + "\n"
    name = f"{problem.exercise.id}-{problem.given.fingerprint[:6]}.json"
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(text, headers=headers, mimetype="application/json")


def _problem(name: str, code: str) -> Problem:
    exercise, problem = find(name), address.decode(code)
    if problem.exercise is not exercise:
        abort(404)
    return unassigned(problem)


def _level() -> str | None:
    return read_level(request.args["level"]) if "level" in request.args else None


def _links(problem: Problem, code: str) -> dict[str, Any]:
    name, level = problem.exercise.id, _level()
    # A new variant brings its own stop list, and is in English.
    usual = read_conventions(problem.exercise, {}).model_dump()
    kept = {
        name: value
        for name, value in problem.conventions.model_dump().items()
        if value != usual[name] and str(value).lower() in variant_options(name)
    }
    return {
        "page_url": url_for(".page", name=name, code=code, level=level),
        "solution_url": url_for(".solution", name=name, code=code, level=level),
        "another_url": url_for(".start", name=name, level=level, **kept),
    }


def _context(problem: Problem, code: str) -> dict[str, Any]:
    return _links(problem, code) | {
        "code": code,
        "problem": problem,
        "classic": as_classic(problem),
        "level": _level(),
        "levels": LEVELS,
        "options": {name: variant_options(name) for name in problem.exercise.conventions},
    }
