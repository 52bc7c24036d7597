"""The instructor's pages. All are under one blueprint, so that none can miss its guard."""

from flask import Blueprint, Response, abort, make_response, render_template, request

from webapp.exams.exam import LARGEST_EXAM
from webapp.exercises.givens import BadProblem
from webapp.intake import BadInput
from webapp.store.database import Missing, Unavailable
from webapp.views.office import designing, downloads, entering, jobs, overview
from webapp.views.office.access import is_local, is_same_origin

__all__ = ["blueprint", "is_local"]

blueprint = Blueprint("office", __name__, url_prefix="/exams")
for _area in (overview, designing, downloads, entering, jobs):
    blueprint.register_blueprint(_area.blueprint)

_MOST_FIELDS = 5_000
_MOST_TYPED = 10_000_000


@blueprint.before_request
def _guard() -> None:
    if not is_local():
        abort(403, "The instructor’s pages open only on the server’s own machine, at localhost.")
    if request.method not in ("GET", "HEAD") and not is_same_origin():
        abort(403, "This request came from another site.")
    request.max_content_length = LARGEST_EXAM
    request.max_form_memory_size, request.max_form_parts = _MOST_TYPED, _MOST_FIELDS


@blueprint.after_request
def _keep_private(response: Response) -> Response:
    response.cache_control.no_store = True
    return response


@blueprint.errorhandler(BadInput)
@blueprint.errorhandler(BadProblem)
def _bad_input(error: Exception) -> Response:
    return _refusal(str(error), 400)


@blueprint.errorhandler(Missing)
@blueprint.errorhandler(OverflowError)  # an id that is too large for the database
def _missing(_: Exception) -> Response:
    return _refusal("There is nothing at this address, or no longer.", 404)


@blueprint.errorhandler(Unavailable)
def _unavailable(error: Unavailable) -> Response:
    return _refusal(f"The store is not available, and nothing was changed. {error}", 503)


def _refusal(message: str, status: int) -> Response:
    is_part = "HX-Request" in request.headers or request.is_json
    template = "office/fault.html" if is_part else "office/error.html"
    return make_response(render_template(template, message=message), status)
