"""An item is what the queue shows of one box. It has no name and no key but a rubric."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from webapp.caching import cached_property
from webapp.exams.exam import Part, Task
from webapp.marking.definitions import Essay
from webapp.scanning import pictures
from webapp.scanning.readings import Look
from webapp.scanning.settling import Status
from webapp.store import scripts
from webapp.store.database import Database
from webapp.store.scans import boxes, pages, queue, showing
from webapp.store.scans.pages import State

_WHY = {
    Look.CLEAR: "As it is read, it would lose a mark.",
    Look.UNCLEAR: "The reading is doubtful.",
    Look.CORRECTED: "Something in it may be struck out.",
    Look.OVER_THE_EDGE: "The writing runs over its edge.",
    Look.ASTRAY: "Its frame was not found. Look for its label.",
}
_QUALITY = 80


@dataclass(frozen=True)
class Item:
    database: Database
    box: Any

    @property
    def why(self) -> str:
        if self.box.status == Status.WAITING:
            return "It rests on boxes that could not be settled."
        return _WHY.get(self.box.look, "") if self.box.status == Status.OPEN else ""

    @cached_property
    def part(self) -> Part:
        """Return the step of a box for free text, which has that step's label."""
        return next(each for each in self._task.parts if each.label == self.box.label)

    @cached_property
    def essay(self) -> Essay | None:
        essays = self._task.problem.key.essays.values() if self.box.kind == "free text" else ()
        return next((each.essay for each in essays if each.place.step is self.part.step), None)

    @cached_property
    def empties(self) -> Sequence[Any]:
        """A page's empty boxes are confirmed together."""
        if self.box.status != Status.EMPTY:
            return ()
        return queue.on_page(self.database, self.box.script_id, self.box.page, Status.EMPTY)

    @cached_property
    def other_sheets(self) -> list[Any]:
        """An answer may go on on an extra sheet, or stand on a second copy of its page."""
        own = pages.listed(self.database, self.box.exam_id, script_id=self.box.script_id)
        return [each for each in own if each.state in (State.EXTRA, State.DOUBLED)]

    def sources(self) -> list[str | None]:
        """Return a picture of each of the box's places, or none where its page is missing."""
        found: list[str | None] = []
        for number, rect in boxes.places_of(self.box)[: 1 if self.empties else None]:
            if not (shown := showing.for_a_marker(self.database, self.box.script_id, number)):
                found.append(None)
                continue
            page, is_straight = shown
            if is_straight and self.empties:
                page = pictures.outlined(page, (boxes.places_of(b)[0].rect for b in self.empties))
            elif is_straight:
                page = pictures.around(pictures.outlined(page, [rect]), rect)
            found.append(pictures.as_source(pictures.as_jpeg(page, _QUALITY)))
        return found

    @cached_property
    def _task(self) -> Task:
        plan, paper, _ = scripts.load(self.database, self.box.exam_id, self.box.script_id)
        return plan.task(paper, self.box.question)
