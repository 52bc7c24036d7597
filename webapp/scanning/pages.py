"""A picture is recognised as a page of one of an exam's papers, and its boxes are read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from PIL import Image

from webapp.exams.exam import Exam
from webapp.exams.papers.stamps import LAYOUT, Stamp, page_size
from webapp.export.printing import Press
from webapp.scanning import pictures
from webapp.scanning.extra import require_installed
from webapp.scanning.readings import Look, Reading
from webapp.scanning.survey import Survey, survey_of

_LONG_SIDE = 2_100  # pixels of a page that could not be straightened
_SHORTEST_SIDE = 100  # pixels; a smaller picture is no page


class Found(StrEnum):
    PAGE = "page"
    BLANK = "blank"
    FOREIGN = "foreign"  # it is another exam's
    OTHER_LAYOUT = "other layout"  # another release has printed it
    UNSTAMPED = "unstamped"  # an extra sheet, or a page whose stamp cannot be read


@dataclass(frozen=True)
class Page:
    found: Found
    picture: Image.Image
    is_straight: bool = False
    code: str = ""
    number: int = 0
    readings: dict[str, Reading] = field(default_factory=dict)


class Reader:
    """It reads the pages of one exam."""

    def __init__(self, exam: Exam, fonts: Sequence[Path]) -> None:
        require_installed()
        from webapp.scanning.vision.recogniser import recogniser

        self.exam, self._recogniser = exam, recogniser()
        self._press, self._size = Press.of(exam, fonts), page_size(exam.blueprint.paper)
        self._surveys: dict[str, Survey] = {}

    def survey(self, code: str) -> Survey:
        if code not in self._surveys:
            self._surveys[code] = survey_of(self._press, self.exam.by_code[code])
        return self._surveys[code]

    def read(self, picture: Image.Image) -> Page:
        import numpy as np

        from webapp.scanning.vision import aligning

        if min(picture.size) < _SHORTEST_SIDE:
            return Page(Found.UNSTAMPED, picture)
        grey = np.asarray(picture)
        straight = aligning.straightened(grey, self._size)
        if straight is None and aligning.is_blank(grey):
            return Page(Found.BLANK, picture)
        if straight is None:
            stamp, kept = aligning.stamp_in(grey), picture.copy()
            kept.thumbnail((_LONG_SIDE, _LONG_SIDE))
        else:
            stamp = aligning.stamp_on(straight, self._size) or aligning.stamp_in(grey)
            kept = Image.fromarray(straight)
        if (found := self._what(stamp)) is not Found.PAGE or not stamp:
            return Page(found, kept, straight is not None)
        return self._placed(kept, straight is not None, stamp.code, stamp.page)

    def read_as(self, jpeg: bytes, is_straight: bool, code: str, number: int) -> Page:
        """Read a kept picture as the page that a person has said it is."""
        return self._placed(pictures.opened(jpeg), is_straight, code, number)

    def _what(self, stamp: Stamp | None) -> Found:
        if not stamp:
            return Found.UNSTAMPED
        paper = self.exam.by_code.get(stamp.code)
        if not paper or Stamp.of(paper, 1).digest != stamp.digest:
            return Found.FOREIGN
        is_known = stamp.layout == LAYOUT and 0 < stamp.page <= self.survey(stamp.code).pages
        return Found.PAGE if is_known else Found.OTHER_LAYOUT

    def _placed(self, picture: Image.Image, is_straight: bool, code: str, number: int) -> Page:
        import numpy as np

        from webapp.scanning.vision.boxes import read_page

        survey = self.survey(code)
        if is_straight:
            readings = read_page(np.asarray(picture), number, survey, self._recogniser)
        else:
            readings = {box.label: Reading(Look.ASTRAY) for box in survey.on(number)}
        return Page(Found.PAGE, picture, is_straight, code, number, readings)
