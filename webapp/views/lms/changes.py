"""After a change that may move a grade, a connected course's grades are compared with the LMS's."""

from contextlib import suppress

from flask import g, request
from werkzeug import Response

from webapp.store.database import Database, Unavailable
from webapp.store.lms import connections
from webapp.views.site import database


def is_connected(course_id: int | None) -> bool:
    with suppress(Unavailable):  # the page that says so must still be shown
        return bool(course_id and connections.is_connected(database(), course_id))
    return False


def note_change(store: Database, course_id: int | None) -> None:
    """The change stands even if this fails. It is then found within minutes."""
    if course_id:
        with suppress(Unavailable):
            connections.note_change(store, course_id)


def note_staffs_change(response: Response) -> Response:
    """Every form of the staff's counts, so that no route can forget it."""
    found = g.get("seat")
    if request.method == "POST" and response.status_code < 400 and found and found.is_staff:
        note_change(database(), found.course_id)
    return response
