"""A page is straightened by its corner marks, and recognised by its stamp."""

from functools import cache
from typing import Any

import cv2
import numpy as np
import zxingcpp
from numpy.typing import NDArray

from webapp.exams.papers.stamps import MARKS, MM, Point, Rect, Stamp, mark_rects, stamp_rect
from webapp.scanning.pictures import SCALE

Grey = NDArray[Any]  # rows of bytes, with 255 for white

PX_PER_MM = SCALE * MM
INK = 200  # on an evened page, what is darker than this is print or writing, even in pencil

_FEWEST_MARKS = 3  # a staple or a thumb may hide one
_SEARCH_SIDE = 1_200  # pixels; a scan's marks are found on a copy of that size
_MOST_MISFIT = 1.5 * PX_PER_MM
_LEAST_WRITING = 4 * PX_PER_MM**2  # pixels of ink, which is about one digit


def straightened(picture: Grey, size: Point) -> Grey | None:
    """Return the page as it was printed, at `SCALE`, unless its marks cannot be found."""
    found = _marks(picture, _SEARCH_SIDE / max(picture.shape))
    if len(found) < len(MARKS):
        found = _marks(picture, 1) | found
    if len(found) < _FEWEST_MARKS:
        return None
    printed = mark_rects(size)
    seen = np.concatenate([*found.values()])
    wanted = np.array([corner for n in found for corner in printed[n].corners]) * SCALE - 0.5
    mapping, _ = cv2.findHomography(seen, wanted)
    if mapping is None:
        return None
    if np.abs(cv2.perspectiveTransform(seen[None], mapping)[0] - wanted).max() > _MOST_MISFIT:
        return None  # such as the marks of two pages in one photograph
    shape = round(size[0] * SCALE), round(size[1] * SCALE)
    return evened(cv2.warpPerspective(picture, mapping, shape, borderMode=cv2.BORDER_REPLICATE))


def evened(picture: Grey) -> Grey:
    """Make the paper white all over, whatever its tint and the shadows on it."""
    small = cv2.resize(picture, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    return cv2.divide(picture, cv2.resize(paper, picture.shape[::-1]), scale=255)


def stamp_on(page: Grey, size: Point) -> Stamp | None:
    corner = cut(page, stamp_rect(size).grown(3 * MM))
    larger = cv2.resize(corner, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    return stamp_in(corner) or stamp_in(cv2.GaussianBlur(larger, (0, 0), 1.5))


def stamp_in(picture: Grey) -> Stamp | None:
    codes = zxingcpp.read_barcodes(
        picture, formats=zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)
    )
    stamps = {*filter(None, (Stamp.read(each.text) for each in codes))}
    return stamps.pop() if len(stamps) == 1 else None


def is_blank(picture: Grey) -> bool:
    """Dust is no writing, and nor is what lies at the very edge: shadows, staples and folds."""
    height, width = picture.shape
    inner = evened(picture)[height // 30 : -height // 30, width // 25 : -width // 25]
    _, _, blots, _ = cv2.connectedComponentsWithStats((inner < INK).astype(np.uint8))
    areas = blots[1:, cv2.CC_STAT_AREA]
    return bool(areas[areas > _LEAST_WRITING / 6].sum() < _LEAST_WRITING / 2)


def cut(page: Grey, rect: Rect) -> Grey:
    left, top, width, height = (round(each * SCALE) for each in rect)
    return page[max(top, 0) : top + height, max(left, 0) : left + width]


def _marks(picture: Grey, zoom: float) -> dict[int, Grey]:
    """Return the four corners of each mark that is there just once."""
    if zoom < 1:
        picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_LINEAR)
    corners, numbers, _ = _detector().detectMarkers(picture)
    ids = [] if numbers is None else numbers.ravel().tolist()
    return {
        int(number): (np.reshape(own, (4, 2)) + 0.5) / min(zoom, 1) - 0.5
        for number, own in zip(ids, corners, strict=True)
        if ids.count(number) == 1
    }


@cache
def _detector() -> cv2.aruco.ArucoDetector:
    cv2.setNumThreads(1)  # a server's other cores are for its students
    white = [np.array([[bit == "0" for bit in row] for row in mark], np.uint8) for mark in MARKS]
    patterns = np.concatenate([*map(cv2.aruco.Dictionary.getByteListFromBits, white)])
    options = cv2.aruco.DetectorParameters()
    options.adaptiveThreshWinSizeMin = options.adaptiveThreshWinSizeMax = 23
    options.minMarkerPerimeterRate, options.maxMarkerPerimeterRate = 0.04, 0.25
    options.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    return cv2.aruco.ArucoDetector(cv2.aruco.Dictionary(patterns, 4, 2), options)
