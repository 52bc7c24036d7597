"""One guard stands before every route, and decides who may open it.

A route that says nothing about itself is for the instructor of the course or the exam that its
address names.
"""

from collections.abc import Callable
from typing import Any, Literal, TypeVar
from urllib.parse import urlsplit

from flask import abort, current_app, g, request, url_for
from werkzeug import Response
from werkzeug.exceptions import Unauthorized

from webapp.exams.exam import LARGEST_EXAM
from webapp.store import accounts, seats
from webapp.store.accounts import Role
from webapp.store.database import Missing
from webapp.store.seats import RANKS, Seat
from webapp.views import repeats
from webapp.views.courses import outsiders
from webapp.views.exchange import go_to
from webapp.views.site import database, origin

COOKIE = "stepmark"
# A browser keeps this one for the frames of one LMS, even if it blocks third parties' cookies.
FRAME_COOKIE = "stepmark-frame"
COOKIES = COOKIE, FRAME_COOKIE
# They keep no state, so a forged request can change nothing.
PUBLIC = ("static", "api", "practice", "own", "theory", "drills", "mock", "what_if")
_ONLINE = ("assignments", "work")
_MOST_FIELDS = 5_000
_MOST_TYPED = 10_000_000

Audience = Role | Literal["anyone"]
View = TypeVar("View", bound=Callable[..., Any])


def open_to(least: Audience) -> Callable[[View], View]:
    return lambda view: _noting(view, "open_to", least)


def also_online(view: View) -> View:
    """Let a paper exam's route serve an assignment too."""
    return _noting(view, "also_online", True)


def from_a_platform(view: View) -> View:
    """Let another site post to this route, which must not act on the sender's sign-in."""
    return _noting(view, "from_a_platform", True)


def is_public() -> bool:
    return (request.endpoint or "static").partition(".")[0] in PUBLIC


def guard() -> Response | None:
    if is_public() or getattr(_view(), "from_a_platform", False):
        return None
    if request.method not in ("GET", "HEAD") and not _is_same_origin():
        abort(403, "This request did not come from one of Stepmark’s own pages.")
    if request.is_json:  # a save, which is safe to repeat and has no form
        return _admit()
    repeats.name_page()
    try:
        if turned_away := _admit():
            return turned_away
    except (Missing, Unauthorized):
        if earlier := repeats.recall():
            return earlier
        raise
    return repeats.claim_or_recall()


def visitor() -> Seat | None:
    if "seat" not in g:
        named = request.view_args or {}
        place = named.get("course_id"), named.get("exam_id")
        g.seat = seats.seat(database(), token(), *place) if token() else None
    found: Seat | None = g.seat
    return found


def seat() -> Seat:
    """Behind the guard, there is one."""
    return visitor() or abort(401)


def token() -> str:
    return request.cookies.get(COOKIE) or request.cookies.get(FRAME_COOKIE, "")


def is_framed() -> bool:
    return request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame")


def signed_in(account_ids: list[int], url: str) -> Response:
    """The cookie ends with the browser, which may be a lab's."""
    _end_sign_ins()
    response, new = go_to(url), accounts.sign_in(database(), account_ids)
    is_secure = origin().startswith("https:")
    response.set_cookie(COOKIE, new, httponly=True, samesite="Lax", secure=is_secure)
    if is_framed() or FRAME_COOKIE in request.cookies:
        response.set_cookie(FRAME_COOKIE, new, httponly=True, samesite="None", partitioned=True)
    return response


def signed_out(url: str) -> Response:
    _end_sign_ins()
    response = go_to(url)
    response.delete_cookie(COOKIE)
    if FRAME_COOKIE in request.cookies:
        response.delete_cookie(FRAME_COOKIE, samesite="None", partitioned=True)
    return response


def _end_sign_ins() -> None:
    for each in {request.cookies.get(name, "") for name in COOKIES} - {""}:
        accounts.sign_out(database(), each)


def _view() -> Callable[..., Any]:
    return current_app.view_functions[request.endpoint or ""]


def _admit() -> Response | None:
    view = _view()
    least: Audience = getattr(view, "open_to", "instructor")
    if least == "anyone":
        return None
    if not (found := visitor()):
        if request.is_json or "HX-Request" in request.headers or request.method == "POST":
            abort(401, "You are signed out. Sign in again in another tab, and then try again here.")
        return go_to(url_for("accounts.sign_in", next=request.full_path.rstrip("?")))
    if not found.role and found.kind == "student":
        return outsiders.turned_away(found)
    if not found.role or not _is_of_its_kind(view, found):
        raise Missing
    if RANKS[found.role] < RANKS[least]:
        abort(
            403,
            "Only the staff can do this."
            if least == "assistant"
            else "Only an instructor can do this.",
        )
    if found.is_staff:
        request.max_content_length = LARGEST_EXAM
        request.max_form_memory_size, request.max_form_parts = _MOST_TYPED, _MOST_FIELDS
    return None


def _is_of_its_kind(view: Any, found: Seat) -> bool:
    if "exam_id" not in (request.view_args or {}):
        return True
    if found.is_online and not (found.is_published or found.is_staff):
        return False
    is_for_online = request.blueprints[-1] in _ONLINE
    return found.is_online == is_for_online or getattr(view, "also_online", False)


def _is_same_origin() -> bool:
    """A browser says where every POST comes from, and no page can make it lie. Unlike a token,
    that neither runs out during an exam nor changes with a new sign-in."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    # Over plain HTTP, this is all that is sent.
    named = request.headers.get("Origin", "").partition("://")[2]
    return named == request.host or named == urlsplit(origin()).netloc


def _noting(view: View, name: str, value: object) -> View:
    setattr(view, name, value)
    return view
