"""These rules say when a student may work. All times are the server's, in seconds since 1970."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from webapp.assignments.zones import days_after
from webapp.exams.design.blueprint import Record

GRACE = 30  # seconds after a cut-off in which what was typed before it may still arrive
DAY = 86_400


class Rules(Record):
    kind: Literal["homework", "exam"]
    opens: float | None = None
    closes: float | None = None  # an exam's window ends, or homework is due
    minutes: int | None = None  # an exam's time limit
    tries: int | None = None  # at each step of homework; without end, if none
    hints: int = 0  # how many of a step's three are offered
    late_days: int = 0
    late_percent: float = 0  # for each day begun
    # The last late day that had work when `late_days` was lowered. That work is no less late.
    late_days_used: int = 0
    access_code: str = ""  # a student types it to start an exam
    sends_early: bool = False  # homework's points go to the LMS while the students work


@dataclass(frozen=True)
class MoreTime:
    """One student gets this much time beyond the rules."""

    minutes: int = 0
    until: float | None = None


class State(StrEnum):
    EARLY = "not open yet"
    OPEN = "not started"
    WORKING = "working"
    OVER = "submitted"
    MISSED = "missed"


@dataclass(frozen=True)
class Timing:
    rules: Rules
    allowance: MoreTime
    started: float | None = None
    submitted: float | None = None
    reopened: float | None = None  # until when
    zone: str = "UTC"  # the course's, whose days the late days are
    extra_percent: int = 0  # the student's standing accommodation

    @property
    def extra_minutes(self) -> int:
        """The standing share is of an exam's time limit, or of its window if it has no limit."""
        rules, length = self.rules, 0.0
        if rules.kind == "exam" and rules.minutes:
            length = rules.minutes
        elif rules.kind == "exam" and rules.opens and rules.closes:
            length = (rules.closes - rules.opens) / 60
        return self.allowance.minutes + math.ceil(length * self.extra_percent / 100)

    @property
    def minutes(self) -> int | None:
        return self.rules.minutes and self.rules.minutes + self.extra_minutes

    @property
    def due(self) -> float | None:
        """Extra time moves the window's end too, or a tight window would take it away again."""
        if self.rules.closes is None:
            return None
        return max(self.rules.closes, self.allowance.until or 0) + 60 * self.extra_minutes

    @property
    def cutoff(self) -> float | None:
        ends = [] if self.due is None else [days_after(self.due, self.rules.late_days, self.zone)]
        if self.minutes and self.started is not None:
            ends.append(self.started + 60 * self.minutes)
        return max(min(ends), self.reopened or 0) if ends else None

    @property
    def handed_in(self) -> float | None:
        """An attempt that was closed at its cut-off ran out of time, and was not handed in."""
        return None if self.submitted == self.cutoff else self.submitted

    def allowing(self, allowance: MoreTime) -> "Timing":
        """Extra minutes also move the end of a reopened attempt."""
        more = 60 * (allowance.minutes - self.allowance.minutes)
        return replace(self, allowance=allowance, reopened=self.reopened and self.reopened + more)

    def is_past_due(self, now: float) -> bool:
        return self.rules.kind == "homework" and self.due is not None and now > self.due

    def takes(self, arrived: float) -> bool:
        """Say whether a save is in time. It may be handled after a hand-in that came later."""
        if self.handed_in is not None and arrived >= self.handed_in:
            return False
        return self.cutoff is None or arrived <= self.cutoff + GRACE

    def state(self, now: float) -> State:
        cutoff = self.cutoff
        if self.started is not None:
            is_past = cutoff is not None and now > cutoff + GRACE
            return State.OVER if self.submitted is not None or is_past else State.WORKING
        if now < (self.rules.opens or 0):
            return State.EARLY
        return State.MISSED if cutoff is not None and now >= cutoff else State.OPEN
