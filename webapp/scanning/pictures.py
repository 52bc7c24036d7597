"""A scanned page is kept as a JPEG, and people are shown parts of it."""

from base64 import b64encode
from collections.abc import Iterable
from io import BytesIO

from PIL import Image, ImageDraw

from webapp.exams.papers.stamps import MM, Rect

SCALE = 2.5  # pixels a point on a straightened page, which is 180 dpi

_FOOT = 23 * MM  # it has the student's name
_OUTLINE = (200, 60, 0)


def as_jpeg(picture: Image.Image, quality: int = 55) -> bytes:
    picture.save(file := BytesIO(), "JPEG", quality=quality)
    return file.getvalue()


def opened(jpeg: bytes) -> Image.Image:
    return Image.open(BytesIO(jpeg))


def as_source(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def anonymous(jpeg: bytes, names: Rect | None) -> Image.Image:
    """Cover the foot of a straightened page, and on a first page the fields with the name."""
    page = opened(jpeg).convert("RGB")
    foot = Rect(0, page.height / SCALE - _FOOT, page.width / SCALE, _FOOT)
    for rect in (foot, *([names.grown(2 * MM)] if names else [])):
        ImageDraw.Draw(page).rectangle(_in_pixels(rect), "lightgrey")
    return page


def outlined(page: Image.Image, rects: Iterable[Rect]) -> Image.Image:
    for rect in rects:
        ImageDraw.Draw(page).rectangle(_in_pixels(rect.grown(0.7 * MM)), None, _OUTLINE, 2)
    return page


def around(page: Image.Image, rect: Rect) -> Image.Image:
    """Cut a box out with its label and its surroundings, where a correction may stand."""
    left, top, right, bottom = _in_pixels(rect.grown(9 * MM))
    more = round(22 * MM * SCALE)
    return page.crop(
        (max(left - more, 0), max(top, 0), min(right + more, page.width), min(bottom, page.height))
    )


def _in_pixels(rect: Rect) -> tuple[int, int, int, int]:
    x, y, width, height = (round(each * SCALE) for each in rect)
    return x, y, x + width, y + height
