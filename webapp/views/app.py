"""The application: its blueprints, limits, headers and error pages."""

from collections.abc import Sequence
from pathlib import Path

from flask import Flask, Response, jsonify, make_response, render_template, request
from flask.json.provider import DefaultJSONProvider
from werkzeug.exceptions import HTTPException

from webapp.exercises.givens import BadProblem
from webapp.exercises.reading import LARGEST_PROBLEM
from webapp.exercises.registry import EXERCISES, UnknownExercise
from webapp.export.rendering import FILTERS
from webapp.folders import folder
from webapp.variants.themes import Themes
from webapp.views import api, office, own_data, practice, theory
from webapp.views.fragments import boxes_by, section_by

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'; object-src 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_CAUSES = {
    404: "There is nothing at this address.",
    405: "This address does not take that method.",
    413: "The request is larger than the limit of {limit:,} bytes.",
    500: "Stepmark has a fault here. Nothing was marked.",
}


class _OrderedJSON(DefaultJSONProvider):
    sort_keys = False  # the order of documents decides ties
    ensure_ascii = False


def build_app(themes: Themes | None, data: Path | None = None, fonts: Sequence[Path] = ()) -> Flask:
    app = Flask("webapp", template_folder=folder("templates"), static_folder=folder("static"))
    app.json = _OrderedJSON(app)
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_PROBLEM, MAX_FORM_MEMORY_SIZE=LARGEST_PROBLEM)
    app.config.update(THEMES=themes, DATA=data, FONTS=fonts)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(exercises=EXERCISES, is_local=office.is_local)
    app.jinja_env.filters.update(FILTERS, boxes_by=boxes_by, section_by=section_by)
    app.register_blueprint(api.blueprint)
    app.register_blueprint(practice.blueprint)
    app.register_blueprint(own_data.blueprint)
    app.register_blueprint(theory.blueprint)
    app.register_blueprint(office.blueprint)
    app.register_error_handler(BadProblem, _bad_problem)
    app.register_error_handler(HTTPException, _http_error)
    app.after_request(_secure)
    return app


def _secure(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    return response


def _bad_problem(error: BadProblem) -> Response:
    is_missing = isinstance(error, UnknownExercise) and request.method != "POST"
    return _refusal(404 if is_missing else 400, str(error))


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    cause = _CAUSES.get(status, "").format(limit=request.max_content_length)
    response = _refusal(status, cause or error.description or error.name)
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _refusal(status: int, message: str) -> Response:
    if request.path.startswith("/api/") or "HX-Request" in request.headers:
        return make_response(jsonify(error=message), status)
    return make_response(render_template("error.html", message=message), status)
