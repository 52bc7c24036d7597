"""Keeping assigned problems out of practice, own data and the API. It deters, and no more."""

import threading
import time
from contextlib import suppress

from flask import abort, current_app

from webapp.courses.traces import traces
from webapp.exercises.exercise import Problem
from webapp.store import assignments
from webapp.store.database import Unavailable
from webapp.views.access import visitor
from webapp.views.site import database, has_database, settings

_FRESH = 1.0  # seconds; a query at every step check would cost practice a tenth of its speed


class Assigned:
    """A copy of the store's digests. While the store is down, practice goes on with the last."""

    def __init__(self) -> None:
        self._digests: frozenset[str] = frozenset()
        self._version: object = ()
        self._until = 0.0
        self._refreshing = threading.Lock()

    def expire(self) -> None:
        self._until = 0.0

    def digests(self) -> frozenset[str]:
        if time.monotonic() > self._until and self._refreshing.acquire(blocking=not self._until):
            try:
                with suppress(Unavailable):
                    self._refresh()
            finally:
                self._until = time.monotonic() + _FRESH
                self._refreshing.release()
        return self._digests

    def _refresh(self) -> None:
        version = assignments.guarded(database(), time.time()) if has_database() else ()
        if version != self._version:
            self._digests = assignments.digests_of(database(), [each for each, _ in version])
            self._version = version


def assigned() -> Assigned:
    found: Assigned = current_app.extensions["assigned"]
    return found


def is_assigned(problem: Problem) -> bool:
    digests = assigned().digests()
    return bool(digests) and not digests.isdisjoint(traces(problem))


def unassigned(problem: Problem) -> Problem:
    if is_assigned(problem) and not _is_instructor():
        abort(
            403, "This problem is part of an assignment, so it is not solved or checked here yet."
        )
    return problem


def require_solver() -> None:
    if settings().solver == "instructors" and not _is_instructor():
        abort(403, "On this server, only a signed-in instructor can have own problems solved.")


def _is_instructor() -> bool:
    return bool((found := visitor()) and found.kind == "instructor")
