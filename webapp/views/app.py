"""The application is put together here, with its blueprints, limits, headers and error pages."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from flask import Flask, jsonify, make_response, render_template, request
from flask.json.provider import DefaultJSONProvider
from werkzeug import Response
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import IntegerConverter

from webapp.assignments import zones
from webapp.errors import BadInput
from webapp.export import rendering
from webapp.folders import folder, static_route
from webapp.marking.rounding.precision import TOLERANCE
from webapp.problems.finding import by_group
from webapp.problems.reading import LARGEST_PROBLEM
from webapp.problems.registry import EXERCISES, UnknownExercise
from webapp.problems.variants.themes import Themes
from webapp.settings import Settings
from webapp.store.database import Missing, Unavailable
from webapp.views import access, costs
from webapp.views.areas import BLUEPRINTS
from webapp.views.exchange import refusal
from webapp.views.lms.changes import is_connected, note_staffs_change
from webapp.views.practice import following
from webapp.views.practice import pages as practice
from webapp.views.practice.fragments import boxes_by, kept, section_by
from webapp.views.security_policy import security_policy
from webapp.views.site import REFUSAL
from webapp.views.solver_guard import Assigned

_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}
_CAUSES = {
    404: "There is nothing at this address.",
    405: "This address does not accept that method.",
    413: "The request is larger than the limit of {limit:,} bytes.",
    500: "An error occurred in Stepmark. Nothing was marked.",
}


class _OrderedJSON(DefaultJSONProvider):
    sort_keys = False  # the order of documents decides ties
    ensure_ascii = False


class _Id(IntegerConverter):
    regex = r"[0-9]{1,9}"  # what every database's integers hold


def build_app(
    themes: Themes | None,
    data: Path | None = None,
    fonts: Sequence[Path] = (),
    settings: Settings | None = None,
) -> Flask:
    EXERCISES.load()  # a folder that does not load stops the start, and never a request
    app = Flask("webapp", static_route(), folder("static"), template_folder=None)
    app.json, settings = _OrderedJSON(app), settings or Settings()
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_PROBLEM, MAX_FORM_MEMORY_SIZE=LARGEST_PROBLEM)
    app.config.update(THEMES=themes, DATA=data, FONTS=fonts, SETTINGS=settings)
    app.extensions["assigned"] = Assigned()
    app.url_map.converters["int"] = _Id
    rendering.set_up(app.jinja_env)
    app.jinja_env.globals.update(
        exercises=EXERCISES, has_cookie=access.token, seat=access.seat, tolerance=TOLERANCE
    )
    app.jinja_env.filters.update(boxes_by=boxes_by, kept=kept, section_by=section_by)
    app.jinja_env.filters.update(when=zones.shown, briefly=zones.briefly, as_typed=zones.as_typed)
    app.jinja_env.globals.update(drill_url=practice.drill_url, following=following)
    app.jinja_env.globals.update(is_connected=is_connected)
    app.jinja_env.filters.update(by_group=by_group)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    for endpoint, view in app.view_functions.items():
        if endpoint.partition(".")[0] in access.PUBLIC:
            app.view_functions[endpoint] = costs.within_the_time_limit(view)
    app.register_error_handler(BadInput, _bad_input)
    app.register_error_handler(Missing, _missing)
    app.register_error_handler(Unavailable, _unavailable)
    app.register_error_handler(HTTPException, _http_error)
    app.before_request(_refuse_if_given_up)
    app.before_request(costs.refuse_a_costly_form)
    app.before_request(access.guard)
    app.after_request(_secure)
    app.after_request(note_staffs_change)
    if count := settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=count, x_proto=count)  # type: ignore[method-assign]
    return app


def _refuse_if_given_up() -> None:
    if error := request.environ.get(REFUSAL):
        raise error


def _secure(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    response.headers["Content-Security-Policy"] = security_policy(response)
    if not (access.is_public() or response.cache_control.immutable):
        response.headers["Cache-Control"] = "no-store"
    return response


def _bad_input(error: BadInput) -> Response:
    is_missing = isinstance(error, UnknownExercise) and request.method != "POST"
    return _refusal(404 if is_missing else 400, str(error), error.by_field)


def _missing(_: Missing) -> Response:
    return _refusal(404, "There is nothing at this address. It may have been deleted.")


def _unavailable(error: Unavailable) -> Response:
    logging.getLogger(__name__).error("The store is not available: %s", error)
    return _refusal(503, "The server cannot reach its database just now. Try again in a moment.")


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    cause = _CAUSES.get(status, "").format(limit=request.max_content_length)
    response = _refusal(status, cause or error.description or error.name)
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _refusal(status: int, message: str, by_field: Mapping[str, str] | None = None) -> Response:
    if not access.is_public():
        return refusal(message, status, by_field)
    if request.path.startswith("/api/") or "HX-Request" in request.headers:
        return make_response(jsonify(error=message), status)
    return make_response(render_template("error.html", message=message), status)
