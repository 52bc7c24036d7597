"""A page is known by its stamp, which is a QR code, and aligned by a mark in each corner."""

import hashlib
import json
import re
from base64 import b32encode
from typing import NamedTuple, Self

from webapp.exams.exam import Paper

# It goes up with any change that moves a box, so that no page is read by another layout's boxes.
LAYOUT = "1"

MM = 72 / 25.4  # points
MARK_SIZE, MARK_INSET = 7 * MM, 7.5 * MM
STAMP_SIZE = 14 * MM
# Each mark has these 4 by 4 squares in a black frame, with 1 for black. They go clockwise from the
# top left, and differ in at least 6 squares however they are turned.
MARKS = (
    ("0010", "1111", "0010", "1101"),
    ("0001", "0110", "1011", "1000"),
    ("0101", "0100", "1010", "0011"),
    ("0110", "0111", "0111", "0001"),
)

_STAMP = re.compile(r"S(\w):([A-Z2-7]{8})([A-Z0-9]{5})(\d{1,3})")

Point = tuple[float, float]


class Rect(NamedTuple):
    """It is in points, from the page's top left corner."""

    x: float
    y: float
    width: float
    height: float

    @property
    def corners(self) -> list[Point]:
        right, bottom = self.x + self.width, self.y + self.height
        return [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]

    def grown(self, by: float) -> "Rect":
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class Stamp(NamedTuple):
    digest: str  # it tells this exam's paper from another exam's with the same code
    code: str
    page: int
    layout: str = LAYOUT

    @classmethod
    def of(cls, paper: Paper, page: int) -> Self:
        problems = hashlib.sha256(json.dumps(paper.problems, sort_keys=True).encode())
        return cls(b32encode(problems.digest()[:5]).decode(), paper.code, page)

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = _STAMP.fullmatch(text)
        return cls(found[2], found[3], int(found[4]), found[1]) if found else None

    @property
    def text(self) -> str:
        """It has at most 20 capitals and digits, which the smallest QR code holds."""
        return f"S{self.layout}:{self.digest}{self.code}{self.page}"


def page_size(paper: str) -> Point:
    return (612, 792) if paper == "letter" else (210 * MM, 297 * MM)


def mark_rects(size: Point) -> list[Rect]:
    far = MARK_INSET + MARK_SIZE
    places = Rect(MARK_INSET, MARK_INSET, size[0] - MARK_INSET - far, size[1] - MARK_INSET - far)
    return [Rect(x, y, MARK_SIZE, MARK_SIZE) for x, y in places.corners]


def stamp_rect(size: Point) -> Rect:
    """It stands at the foot, where no staple goes."""
    right, bottom = size[0] - 18 * MM, size[1] - MARK_INSET
    return Rect(right - STAMP_SIZE, bottom - STAMP_SIZE, STAMP_SIZE, STAMP_SIZE)
