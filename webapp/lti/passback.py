"""These rules say which grade goes to the LMS, and when.

No grade is ever taken back there. One that is not the last word goes only if it is higher than the
one before.
"""

from dataclasses import dataclass
from enum import StrEnum
from math import inf

from webapp.assignments.gradebook.entries import Entry, Item, Status

_SAME = 0.0006  # of the full points; an LMS rounds what it stores
_WHY_NOT = {
    Status.EXCUSED: "They are excused. Excuse them in the LMS too.",
    Status.MISSED: "They did not take it. Enter a 0 in the LMS if you want one there.",
    Status.NO_PAPER: "They have no paper.",
    Status.NOT_STARTED: "They have not started.",
    Status.NOT_ENTERED: "Their script has not been entered.",
    Status.UNMARKED: "Their work is not fully marked.",
    Status.WORKING: "They are still working.",
    Status.UNKNOWN: "Their grade has not been worked out yet.",
}


class Outcome(StrEnum):
    SENDING = "sending"  # if the server was killed then, nobody knows whether it arrived
    ARRIVED = "arrived"
    FAILED = "failed"  # for a reason that passes
    REFUSED = "refused"
    HELD = "held"  # the LMS has a higher grade, which is not Stepmark's
    REPLACING = "replacing"  # an instructor has chosen to send it all the same


@dataclass(frozen=True)
class Score:
    points: float
    out_of: float
    is_final: bool
    saved: float | None = None
    is_new_submission: bool = False  # Canvas counts these against its limit of attempts

    @property
    def share(self) -> float:
        return self.points / self.out_of


@dataclass(frozen=True)
class Delivery:
    url: str
    points: float
    out_of: float
    is_final: bool
    sent: float
    times_sent: int
    outcome: Outcome
    said: str
    arrived_share: float | None

    @property
    def share(self) -> float:
        return self.points / self.out_of

    def is_of(self, score: Score, url: str | None) -> bool:
        own = self.points, self.out_of, self.is_final, self.url
        return own == (score.points, score.out_of, score.is_final, url)

    @property
    def next_try(self) -> float:
        """A refusal is tried again, ever more seldom. Canvas refuses until a link is published."""
        if self.outcome is Outcome.FAILED:
            return self.sent + pause_after(self.times_sent)
        if self.outcome is Outcome.REFUSED:
            return self.sent + 300 * 2.0 ** min(self.times_sent - 1, 20)
        return inf if self.outcome in (Outcome.ARRIVED, Outcome.HELD) else 0


def pause_after(failures: int) -> float:
    return min(5 * 2.0 ** min(failures - 1, 20), 3_600)


def goes_back(item: Item) -> bool:
    return item.is_released or item.sends_early


def score_for(item: Item, entry: Entry, last: Delivery | None) -> Score | str:
    """Return what the LMS should hold, or the reason why nothing is sent."""
    if not goes_back(item):
        return "The grades are not released."
    if entry.has_old_terms:
        return "Their late penalty goes by earlier dates. Regrade first."
    if entry.status is Status.GRADED and entry.points is not None:
        is_known = last and last.is_final and last.arrived_share is not None
        return Score(
            entry.points, item.out_of, True, entry.saved, bool(entry.saved and not is_known)
        )
    if not (
        item.sends_early and entry.status in (Status.WORKING, Status.UNMARKED) and entry.points
    ):
        return _WHY_NOT[entry.status]
    so_far = Score(entry.points, item.out_of, False, entry.saved)
    if last and last.share >= so_far.share:
        return Score(last.points, last.out_of, last.is_final, entry.saved)
    return so_far


def would_lower_anothers(held: float | None, score: Score, last: Delivery | None) -> bool:
    """Say whether the LMS holds a higher grade that Stepmark did not send."""
    if held is None or held <= score.share + _SAME:
        return False
    ours = [each for each in (last.share, last.arrived_share) if each] if last else []
    # Moodle cuts a bonus off at the full points.
    return all(min(abs(held - each), abs(held - min(each, 1))) > _SAME for each in ours)
