"""This module keeps assigned work out of practice, own data and the API.

An assigned problem is known again by its digests, which only deters. So while a timed exam is
being sat, its exercises take no data but the server's own variants and the classics.
"""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from flask import abort, current_app

from webapp.assignments.traces import likenesses, traces
from webapp.errors import BadInput
from webapp.problems.exercise import Problem
from webapp.problems.generating import classic, requested
from webapp.problems.own_questions.definition import OwnQuestion
from webapp.problems.registry import EXERCISES
from webapp.store import assignments, guarding, holding_back
from webapp.store.database import Unavailable
from webapp.views.access import seat, visitor
from webapp.views.site import database, has_database, settings, themes

_FRESH = 1.0  # seconds; a query at every step check would cost practice a tenth of its speed
_ASSIGNED = "This problem is part of an assignment, so it is not solved or checked here yet."
_BEING_SAT = (
    "An exam with this kind of exercise is running on this server. Until it ends, your own data "
    "is not solved or checked here. You can still practise on a new variant."
)


@dataclass(frozen=True)
class Guarded:
    digests: frozenset[str] = frozenset()
    being_sat: frozenset[str] = frozenset()  # the ids of exercises
    exam_ids: tuple[int, ...] = ()


class Assigned:
    """A copy of what the store guards. While the store is down, practice goes on with the last."""

    def __init__(self) -> None:
        self._guarded = Guarded()
        self._version: object = ()
        self._until = 0.0
        self._held_back: dict[str, bool] = {}  # by the questions' digests
        self._refreshing = threading.Lock()

    def expire(self) -> None:
        self._until = 0.0

    def guarded(self) -> Guarded:
        if time.monotonic() > self._until and self._refreshing.acquire(blocking=not self._until):
            try:
                with suppress(Unavailable):
                    self._refresh()
                self._until = time.monotonic() + _FRESH
            finally:
                self._refreshing.release()
        return self._guarded

    def holds_back(self, question: OwnQuestion) -> bool:
        """Say whether practising this question would give an exam's key away."""
        self.guarded()
        known = self._held_back
        if question.digest not in known:
            known[question.digest] = bool(holding_back.holders(database(), question, time.time()))
        return known[question.digest]

    def _refresh(self) -> None:
        self._held_back = {}
        if not has_database():
            return
        now, digests = time.time(), self._guarded.digests
        version = assignments.guarded(database(), now)
        exam_ids = [exam_id for exam_id, _ in version]
        if version != self._version:
            digests = assignments.digests_of(database(), exam_ids)
        being_sat = guarding.exercises_being_sat(database(), exam_ids, now)
        self._guarded = Guarded(digests, being_sat, tuple(exam_ids))
        self._version = version


def assigned() -> Assigned:
    found: Assigned = current_app.extensions["assigned"]
    return found


def is_assigned(problem: Problem) -> bool:
    digests = assigned().guarded().digests
    return bool(digests) and not digests.isdisjoint(traces(problem))


def unassigned(problem: Problem) -> Problem:
    """Every public route that solves or marks a problem passes it through here first."""
    if problem.own and problem.own.stands_alone:  # whoever sends one has its formulas already
        return problem
    guarded = assigned().guarded()
    is_being_sat = any(_share_work(problem.exercise.id, name) for name in guarded.being_sat)
    if is_being_sat and not (_is_ours(problem) or _may_solve_meanwhile()):
        abort(403, _BEING_SAT)
    is_alike = bool(guarded.digests) and not guarded.digests.isdisjoint(likenesses(problem))
    if (is_assigned(problem) or (is_alike and not _is_ours(problem))) and not _may_see(problem):
        abort(403, _ASSIGNED)
    return problem


def require_solver() -> None:
    if settings().solver == "instructors" and not _is_instructor():
        abort(403, "On this server, only a signed-in instructor can have own problems solved.")


def _is_ours(problem: Problem) -> bool:
    """Whether its data is a classic's or a variant's. Anybody can write an address, so the seed
    that one names is believed only if it draws the same data again."""
    exercise = problem.exercise
    if problem.origin:
        with suppress(BadInput):
            return requested(exercise, problem.origin, themes()).given == problem.given
    return any(
        classic(exercise, each.id).given == problem.given for each in exercise.fixed_examples
    )


def _share_work(one: str, other: str) -> bool:
    """The k-NN exercise solves TF-IDF's tables too, and a whole sheet those of all its parts."""
    return one == other or not _definitions(one).isdisjoint(_definitions(other))


@EXERCISES.clears
@cache
def _definitions(name: str) -> frozenset[int]:
    return frozenset(id(cell.definition) for cell in classic(EXERCISES[name]).key.cells.values())


def _may_solve_meanwhile() -> bool:
    if not (found := visitor()) or found.kind == "student":
        return False
    return not guarding.being_sat(database(), _foreign_exams(), time.time())


def _may_see(problem: Problem) -> bool:
    if not _is_instructor():
        return False
    digests = assignments.digests_of(database(), _foreign_exams())
    return digests.isdisjoint({*traces(problem), *likenesses(problem)})


def _foreign_exams() -> list[int]:
    return guarding.foreign_to(database(), seat().account_id, assigned().guarded().exam_ids)


def _is_instructor() -> bool:
    return bool((found := visitor()) and found.kind == "instructor")
