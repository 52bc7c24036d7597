"""What a student wrote in a box is told from the box's printed frame."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from webapp.exams.papers.stamps import MM, Rect
from webapp.scanning.pictures import SCALE
from webapp.scanning.vision.aligning import INK, PX_PER_MM, Grey, cut

_SLACK = round(2.5 * PX_PER_MM)  # a frame is looked for so far from its place, since paper bends
_LINE = 3  # pixels on either side of a frame's middle that it may darken
_LEAST_BLOT = 5  # pixels, which a decimal point has
_LEAST_STROKE = 0.9 * PX_PER_MM  # a box with nothing as long as this has only dust
_SHORTEST_STRIKE = 8 * PX_PER_MM


class Blot(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    area: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height


@dataclass(frozen=True)
class Ink:
    picture: Grey  # of the box's inside, with the writing alone
    blots: list[Blot]  # from left to right
    is_over_the_edge: bool = False

    @property
    def extent(self) -> Blot:
        left, top = min(b.x for b in self.blots), min(b.y for b in self.blots)
        right, bottom = max(b.right for b in self.blots), max(b.bottom for b in self.blots)
        return Blot(left, top, right - left, bottom - top, sum(b.area for b in self.blots))

    @property
    def is_dash(self) -> bool:
        return (
            len(self.blots) == 1 and self.is_flat and self.extent.width > 1.8 * self.extent.height
        )

    @property
    def is_flat(self) -> bool:
        """Say whether it is too low to be a letter or a digit."""
        return self.extent.height < 1.5 * PX_PER_MM

    @property
    def has_strike(self) -> bool:
        """Look for a long straight line that is more flat than upright, or for a scribble."""
        if any(min(b.width, b.height) > 3.5 * PX_PER_MM and _is_dense(b) for b in self.blots):
            return True
        if max(b.width for b in self.blots) < _SHORTEST_STRIKE * 0.7:
            return False
        dark, least = (self.picture < INK).astype(np.uint8), int(_SHORTEST_STRIKE)
        lines = cv2.HoughLinesP(dark, 1, np.pi / 180, least // 2, None, least, 1)
        ends: Grey = np.reshape([] if lines is None else lines, (-1, 4))
        return any(abs(x2 - x1) > abs(y2 - y1) for x1, y1, x2, y2 in ends)

    def only(self, blots: list[Blot]) -> "Ink":
        return Ink(self.picture, blots)

    def lines(self) -> list["Ink"]:
        """Split the writing where a clear gap runs across the box. The dot of an i is no line."""
        lines: list[list[Blot]] = []
        for blot in sorted(self.blots, key=lambda each: each.y):
            above = self.only(lines[-1]).extent if lines else None
            if above and (blot.y <= above.bottom or above.height < 2 * PX_PER_MM):
                lines[-1].append(blot)
            else:
                lines.append([blot])
        if lines[1:] and self.only(lines[-1]).extent.height < 2 * PX_PER_MM:
            lines[-2:] = [lines[-2] + lines[-1]]
        return [self.only(sorted(each)) for each in lines]

    def framed(self) -> Grey:
        """Return the writing in black, with the margin that the recogniser is used to."""
        x, y, width, height, _ = self.extent
        own = self.picture[y : y + height, x : x + width]
        shades = np.sort(own[own < INK])
        darkest = float(shades[len(shades) // 5])
        black = np.clip((own - darkest) * (255 / (245 - darkest)), 0, 255).astype(np.uint8)
        above, beside = max(height // 6, 3), max(height // 3, 8)
        return np.pad(black, ((above, above), (beside, beside)), constant_values=255)


def ink_in(page: Grey, rect: Rect) -> Ink | None:
    """It is none if the box's frame is not there."""
    around = cut(page, rect.grown(_SLACK / SCALE + 2 * MM))
    if not (frame := _frame(around, round(rect.width * SCALE), round(rect.height * SCALE))):
        return None
    left, top, right, bottom = frame
    inside = around[top + _LINE : bottom - _LINE + 1, left + _LINE : right - _LINE + 1]
    count, numbers, stats, _ = cv2.connectedComponentsWithStats((inside < INK).astype(np.uint8))
    found = {n: Blot(*stats[n].tolist()) for n in range(1, count)}
    kept = {n: b for n, b in found.items() if b.area >= _LEAST_BLOT and not _is_frame(b, inside)}
    if not any(max(b.width, b.height) >= _LEAST_STROKE for b in kept.values()):
        return Ink(inside, [])
    is_kept = np.zeros(count, np.uint8)
    is_kept[[*kept]] = 1
    writing = np.take(is_kept, numbers.astype(np.intp))
    picture = np.where(cv2.dilate(writing, np.ones((3, 3), np.uint8)), inside, np.uint8(255))
    return Ink(picture, sorted(kept.values()), _crosses(around, frame, writing))


def share_inked(page: Grey, tick: Rect) -> float:
    """Return how much of a tick box's middle is dark."""
    around = cut(page, tick.grown(_SLACK / SCALE))
    side = round(tick.width * SCALE)
    # It is centred on the darkest ring of its size, which is its own outline, square or round.
    ring = np.zeros((side + 1, side + 1), np.float32)
    cv2.circle(ring, (side // 2, side // 2), side // 2, (1,), 2)
    square = np.ones_like(ring)
    square[2:-2, 2:-2] = 0
    dark = (around < INK).astype(np.float32)
    fits = (cv2.matchTemplate(dark, each / each.sum(), cv2.TM_CCORR) for each in (ring, square))
    _, _, _, (x, y) = max(map(cv2.minMaxLoc, fits), key=lambda found: found[1])
    inset = round(0.25 * side)
    return float(dark[y + inset : y + side - inset + 1, x + inset : x + side - inset + 1].mean())


def _frame(around: Grey, width: int, height: int) -> tuple[int, int, int, int] | None:
    """Return the middles of the frame's left, top, right and bottom lines."""
    dark = around < INK
    margin = (len(dark) - height) // 2
    top, bottom, across = _pair(dark[:, margin : margin + width].mean(axis=1), margin, height)
    left, right, down = _pair(dark[top:bottom].mean(axis=0), margin, width)
    return (left, top, right, bottom) if min(across, down) > 0.55 else None


def _pair(darkness: Grey, first: int, distance: int) -> tuple[int, int, float]:
    """Find two lines that are so far apart, and say how whole the fainter is."""
    smooth = np.convolve(darkness, [0.2, 0.6, 0.2], "same")
    wide = np.convolve(darkness, np.ones(3), "same").clip(0, 1)
    starts = np.arange(first - _SLACK, min(first + _SLACK + 1, len(darkness) - distance - 2))
    if not len(starts):
        return 0, 1, 0
    # The nearer of two equal fits wins, since a neighbour's frame is close by.
    fit = np.minimum(wide[starts], wide[starts + distance]) - 0.005 * abs(starts - first)
    start = int(starts[fit.argmax()])
    one, other = (
        at - 2 + int(smooth[at - 2 : at + 3].argmax()) for at in (start, start + distance)
    )
    return one, other, float(min(wide[one], wide[other]))


def _is_frame(blot: Blot, inside: Grey) -> bool:
    """A frame that is thick or not quite straight leaves slivers along the edges."""
    height, width = inside.shape
    is_hollow = blot.width > 0.8 * width and blot.height > 0.8 * height
    if is_hollow and not (inside[_LINE:-_LINE, _LINE:-_LINE] < INK).any():
        return True
    return min(blot.right, blot.bottom, width - blot.x, height - blot.y) <= _LINE


def _crosses(around: Grey, frame: tuple[int, int, int, int], writing: Grey) -> bool:
    """Say whether a stroke reaches the frame, and goes on beyond it."""
    left, top, right, bottom = frame
    across, down = slice(left + _LINE, right - _LINE + 1), slice(top + _LINE, bottom - _LINE + 1)
    beyond = _LINE + 2
    sides = (
        (writing[0], around[top - beyond, across]),
        (writing[-1], around[bottom + beyond, across]),
        (writing[:, 0], around[down, left - beyond]),
        (writing[:, -1], around[down, right + beyond]),
    )
    near = np.ones(4 * _LINE + 1)
    return any((np.convolve(own, near, "same") * (outer < INK)).any() for own, outer in sides)


def _is_dense(blot: Blot) -> bool:
    return blot.area > 0.72 * blot.width * blot.height
