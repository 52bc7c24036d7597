"""An exam's variants as a question bank for Moodle or Canvas."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.exams.exam import Exam
from webapp.export.banks import canvas, moodle
from webapp.parallel import Workers

_EXPORTS = {"moodle": moodle.export, "canvas": canvas.export}


@dataclass(frozen=True)
class Bank:
    data: bytes  # Moodle XML, or a zip of QTI 1.2
    losses: Sequence[str]  # sentences for the instructor


def bank(exam: Exam, to: Literal["moodle", "canvas"], workers: Workers) -> Bank:
    return Bank(*_EXPORTS[to](exam, workers))
