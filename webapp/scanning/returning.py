"""A script goes back as its own pages, with the verdicts, named mistakes and points drawn on them.

No key is among them, since a course's students see this as soon as the grades are released.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webapp.exams.answer_entry.boxes_to_cells import place
from webapp.exams.exam import Paper, Plan
from webapp.exams.grading.grades import Marked, StepGrade, grade, mark_script
from webapp.exams.papers.stamps import page_size
from webapp.exams.points import show
from webapp.exams.scripts import Script
from webapp.export.papers import Data, heading_data
from webapp.marking.cells import Cell, Verdict
from webapp.marking.score import counts
from webapp.scanning import pictures
from webapp.scanning.survey import Place

_LONG_SIDE, _QUALITY = 1_400, 45  # about 120 dpi, so that a class's files can be sent
_LONGEST = 60  # characters of an answer


class Sheet(NamedTuple):
    number: int  # 0 for an extra one
    is_straight: bool
    jpeg: bytes


class FilledBox(NamedTuple):
    question: int
    label: str
    place: Place
    text: str


class Scan(NamedTuple):
    sheets: Sequence[Sheet]
    boxes: Sequence[FilledBox]


class Remark(NamedTuple):
    place: Place
    kind: str  # a verdict, which is drawn on the box, or "step"
    heading: str = ""
    text: str = ""


def returned_data(plan: Plan, paper: Paper, script: Script, scan: Scan) -> Data:
    marked = mark_script(plan, paper, script)
    result = grade(plan, script, marked)
    on_page: dict[int, list[Remark]] = defaultdict(list)
    for question in marked:
        own = [box for box in scan.boxes if box.question == question.task.number]
        for remark in (*_on_steps(question, own), *_on_boxes(question, own)):
            on_page[remark.place.page].append(remark)
    present = {sheet.number for sheet in scan.sheets}
    absent = [Sheet(number, False, b"") for number in on_page if number not in present]
    sheets = sorted([*scan.sheets, *absent], key=lambda each: (not each.number, each.number))
    waiting = ", ".join(step.label for step in result.tally.unmarked)
    summary = [f"Question {each.task.number}: {each.standing}" for each in marked]
    summary += [f"Adjusted by {show(a.points)}: {a.reason}" for a in result.adjustments]
    return heading_data(plan) | {
        "page": page_size(plan.blueprint.paper),
        "total": f"{show(result.points)} of {show(result.tally.out_of)} points",
        "summary": summary + ([f"Not marked yet: {waiting}."] if waiting else []),
        "sheets": [_sheet(each, on_page[each.number]) for each in sheets],
    }


def _sheet(sheet: Sheet, remarks: list[Remark]) -> Data:
    in_order = sorted(remarks, key=lambda each: (round(each.place.rect.y), each.kind != "step"))
    return {
        "number": sheet.number,
        "svg": _as_svg(sheet.jpeg) if sheet.jpeg else "",
        "is_straight": sheet.is_straight,
        "remarks": [each._asdict() | {"place": each.place.rect} for each in in_order],
    }


def _as_svg(jpeg: bytes) -> str:
    """Typst is given only text, and an SVG can hold a picture as text."""
    picture = pictures.opened(jpeg)
    picture.thumbnail((_LONG_SIDE, _LONG_SIDE))
    size = f'width="{picture.width}" height="{picture.height}"'
    source = pictures.as_source(pictures.as_jpeg(picture, _QUALITY))
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{source}"/></svg>'


def _on_steps(marked: Marked, boxes: Sequence[FilledBox]) -> Iterator[Remark]:
    for step in marked.steps if boxes else ():
        first = next((b for b in boxes if b.label.partition(".")[0] == step.label), boxes[0])
        cells = (cell for cell in marked.sheet.cells.values() if cell.place.step.id == step.step)
        blank = sum(counts(cell) and cell.mark.verdict is Verdict.BLANK for cell in cells)
        notes = [step.note, f"Left empty: {blank}." if blank and step.state == "marked" else ""]
        yield Remark(first.place, "step", f"{step.label}: {_points(step)}", " ".join(notes).strip())


def _points(step: StepGrade) -> str:
    if step.points is None:
        return "not marked yet" if step.state == "unmarked" else "dropped"
    return f"{show(step.points)} of {show(step.out_of)}"


def _on_boxes(marked: Marked, boxes: Sequence[FilledBox]) -> Iterator[Remark]:
    by_label = {box.label: box for box in boxes}
    texts = {box.label: box.text for box in boxes if box.text and "." in box.label}
    placed = place(marked.task, texts, marked.answers)
    counted = {step.step for step in marked.steps if step.state == "marked"}
    for label, key, _ in placed.cells:
        cell = marked.sheet.cells.get(key)
        if cell and cell.text and cell.place.step.id in counted and label in by_label:
            yield _on_cell(by_label[label], cell, marked.score.withheld.get(key, ""))


def _on_cell(box: FilledBox, cell: Cell, why_withheld: str) -> Remark:
    mark = cell.mark
    if not counts(cell) or (mark.right and not why_withheld):
        return Remark(box.place, "carried" if mark.verdict is Verdict.CARRIED else "correct")
    said = [f"{mark.mistake.name}." if mark.mistake else "", mark.message, why_withheld]
    if mark.verdict is Verdict.UNREADABLE:
        said = ["This answer cannot be read."]
    return Remark(
        box.place, "wrong", f"{box.label}: {cell.text[:_LONGEST]}", " ".join(filter(None, said))
    )
