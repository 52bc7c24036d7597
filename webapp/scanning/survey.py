"""A survey says where a paper's boxes are printed, and what kind of answer each takes.

It is made by setting the paper again, so an exam stores none.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from webapp.exams.exam import Paper, Task
from webapp.exams.papers import boxes
from webapp.exams.papers.stamps import MM, Rect, page_size
from webapp.export.papers import problem_data
from webapp.export.printing import Press
from webapp.marking.cells import NumberCell

Kind = Literal["number", "words", "ticks", "free text"]

_MARGIN = 18 * MM
_ANYWHERE = ("leaf", "none", "root", "undefined")  # a student may write these on any paper


class Place(NamedTuple):
    page: int
    rect: Rect


@dataclass(frozen=True)
class PrintedBox:
    label: str
    question: int
    kind: Kind
    places: Sequence[Place]  # free text and long choices may go on to another page
    ticks: Mapping[str, Rect] = field(default_factory=dict)  # by the choices' letters

    @property
    def page(self) -> int:
        return self.places[0].page


@dataclass(frozen=True)
class Survey:
    pages: int
    boxes: Sequence[PrintedBox]
    names: Rect  # the fields on the first page that say whose paper it is
    words: Mapping[int, frozenset[str]]  # that each question prints

    def on(self, page: int) -> list[PrintedBox]:
        return [box for box in self.boxes if box.page == page]


def survey_of(press: Press, paper: Paper) -> Survey:
    found, tasks = press.survey(paper), press.plan.tasks(paper)
    places: dict[str, list[Place]] = defaultdict(list)
    corners = found["corners"]
    for (name, page, x, y), (*_, right, bottom) in zip(corners[::2], corners[1::2], strict=True):
        places[name].append(Place(page, Rect(x, y, right - x, bottom - y)))
    width = page_size(press.plan.blueprint.paper)[0]
    printed = [box for task in tasks for box in _boxes(task, places, width)]
    words = {task.number: _words(task) for task in tasks}
    return Survey(found["pages"], printed, places["who"][0].rect, words)


def kinds_in(task: Task) -> dict[str, Kind]:
    """List a question's labels in order. Of the key it uses the types of cells, and no value."""
    in_rows: dict[str, bool] = {}
    for block in boxes.laid_out(task, task.problem.key):
        for box in block.every_box:
            if box.cell:
                in_rows.setdefault(box.label.rpartition(".")[0], type(box.cell) is NumberCell)
    kinds: dict[str, Kind] = {}
    for block in boxes.blank(task):
        if block.essay:
            kinds[task.parts_of(block.steps)[0].label] = "free text"
        for box in block.every_box:
            if term := block.term_labels.get(box.label):
                kinds[term] = "words"
            in_its_row = in_rows.get(box.label.rpartition(".")[0], False)
            is_number = type(box.cell) is NumberCell if box.cell else bool(term) or in_its_row
            has_ticks = block.kind == "lines" and box.on_paper.ticks and box.on_paper.legend
            kinds[box.label] = "number" if is_number else "ticks" if has_ticks else "words"
    return kinds


def _boxes(task: Task, places: Mapping[str, list[Place]], width: float) -> Iterator[PrintedBox]:
    for label, kind in kinds_in(task).items():
        ticks = {
            name.partition("#")[2]: own[0]
            for name, own in (places.items() if kind == "ticks" else ())
            if name.startswith(f"{label}#")
        }
        if ticks:
            rects = {letter: place.rect for letter, place in ticks.items()}
            yield PrintedBox(label, task.number, kind, _around([*ticks.values()], width), rects)
        elif label in places:  # a question that is only a heading may have no room
            yield PrintedBox(
                label, task.number, "words" if kind == "ticks" else kind, places[label]
            )


def _around(ticks: Sequence[Place], width: float) -> list[Place]:
    """Return the strip of each page that has these ticks, with their sentences."""
    found = []
    for page in dict.fromkeys(each.page for each in ticks):
        own = [each.rect for each in ticks if each.page == page]
        top, bottom = own[0].y - 3 * MM, own[-1].y + own[-1].height + 3 * MM
        found.append(Place(page, Rect(_MARGIN, top, width - 2 * _MARGIN, bottom - top)))
    return found


def _words(task: Task) -> frozenset[str]:
    beside = [
        [box.caption, *box.on_paper.options, *box.on_paper.legend]
        for block in boxes.blank(task)
        for box in block.every_box
    ]
    texts = _texts([problem_data(task), beside])
    return frozenset(word for text in texts for word in re.findall(r"\w+", text)) | {*_ANYWHERE}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([each for name, each in value.items() if name != "svg"])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _texts(each)
