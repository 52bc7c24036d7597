"""Drills and slips are found by trial, and anybody may ask for one, so the search is bounded."""

import time

from webapp.exercises.exercise import Problem
from webapp.exercises.givens import BadProblem

# The largest variants, which are whole sheets, have half the cells and a fifth of the text.
MOST_CELLS = 600
MOST_CHARACTERS = 10_000
_SEARCH_SECONDS = 0.7


def require_small(problem: Problem) -> None:
    if len(problem.given.model_dump_json()) > MOST_CHARACTERS:
        raise BadProblem(
            f"A drill has at most {MOST_CHARACTERS:,} characters of data, and this has more."
        )
    if len(problem.key.cells) > MOST_CELLS:
        raise BadProblem(f"A drill has at most {MOST_CELLS:,} values, and this has more.")


class Deadline:
    """It ends a search among fresh variants. It counts CPU time, which no other request uses up."""

    def __init__(self, seconds: float = _SEARCH_SECONDS) -> None:
        self._end = time.thread_time() + seconds

    @property
    def has_passed(self) -> bool:
        return time.thread_time() >= self._end
