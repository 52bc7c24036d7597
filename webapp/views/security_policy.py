"""A page loads nothing from another site, and only a registered platform may put it in a frame."""

from contextlib import suppress

from flask import g, request
from werkzeug import Response

from webapp.store.database import Unavailable
from webapp.store.lms import platforms
from webapp.views.access import is_framed, token
from webapp.views.site import database, has_database

_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action {targets}; "
    "frame-ancestors {framers}; object-src 'none'"
)


def allow_frame_of(origin: str) -> None:
    """Let a platform that is registering itself show this one page."""
    g.registering = origin


def allow_posts_to_platforms() -> None:
    g.posts_to_platforms = True


def security_policy(response: Response) -> str:
    origins = _registered() if response.mimetype == "text/html" and _may_need_them() else []
    targets = ["'self'", *(origins if "posts_to_platforms" in g else ())]
    framers = [*origins, *filter(None, [g.get("registering")])]
    return _POLICY.format(targets=" ".join(targets), framers=" ".join(framers) or "'none'")


def _may_need_them() -> bool:
    """Most requests are for no frame, and are spared the query. An old browser does not say."""
    if is_framed() or request.blueprint == "lti" or "posts_to_platforms" in g:
        return True
    is_silent = "Sec-Fetch-Dest" not in request.headers and "HX-Request" not in request.headers
    return is_silent and bool(token())


def _registered() -> list[str]:
    with suppress(Unavailable):
        if has_database():
            return [
                *dict.fromkeys(o for each in platforms.listed(database()) for o in each.origins)
            ]
    return []
