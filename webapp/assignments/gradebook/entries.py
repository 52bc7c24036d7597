"""A gradebook has a column for each item, and an entry there for each student."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


@dataclass(frozen=True)
class Item:
    """An item is a published assignment or a paper exam."""

    id: int
    origin: int  # an LMS knows it by this id, which its copies in later terms keep
    title: str
    kind: Literal["homework", "exam", "paper"]
    out_of: float
    is_released: bool
    sends_early: bool = False


class Status(StrEnum):
    GRADED = "graded"
    MISSED = "missed"  # it counts as 0
    EXCUSED = "excused"
    NO_PAPER = "no paper"  # as in a resit that was for others
    UNMARKED = "unmarked"
    WORKING = "working"
    NOT_STARTED = "not started"
    NOT_ENTERED = "not entered"
    NOT_RELEASED = "not released"
    UNKNOWN = "not worked out"


COUNTED = frozenset({Status.GRADED, Status.MISSED})
LEFT_OUT = frozenset({Status.EXCUSED, Status.NO_PAPER})


@dataclass(frozen=True)
class Entry:
    status: Status
    points: float | None = None  # unless it is graded, they are those so far
    saved: float | None = None  # when the student last changed an answer
    has_old_terms: bool = False  # its late penalty waits for a regrade
    ends: float | None = None  # the cut-off of a student who is working

    @property
    def counts(self) -> bool:
        return self.status in COUNTED

    @property
    def is_pending(self) -> bool:
        return self.status not in COUNTED and self.status not in LEFT_OUT

    def as_released(self, item: Item) -> "Entry":
        """Return what its student may know of it."""
        if self.status is Status.EXCUSED or (item.is_released and self.counts):
            return self
        is_plain = self.status in (Status.WORKING, Status.NOT_STARTED, Status.NO_PAPER)
        return Entry(self.status if item.is_released or is_plain else Status.NOT_RELEASED)
