"""The marker decides which readings need a person: all that are doubtful, or would lose a mark.

A reading settles only if it is right twice: along all the readings, and along those alone that are
settled. So nothing rests on a value that nobody has vouched for.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from webapp.exams.answer_entry.boxes_to_cells import place
from webapp.exams.exam import Task
from webapp.exams.papers import boxes
from webapp.exams.points import points_key
from webapp.exams.scripts import STRAY
from webapp.marking.cells import Cell
from webapp.marking.layouts.blocks import Block
from webapp.marking.layouts.reading import is_dash
from webapp.marking.score import asked_cells, counts, withheld_credit
from webapp.scanning.readings import Look, Reading


class Status(StrEnum):
    SETTLED = "settled"  # on the machine's word
    ENTERED = "entered"  # by a person
    OPEN = "open"
    EMPTY = "empty"  # and that would cost a mark
    WAITING = "waiting"  # it seems right, if the boxes before it were read rightly
    MISSING = "missing"  # with its page


DONE = Status.SETTLED, Status.ENTERED


@dataclass(frozen=True)
class Settled:
    statuses: dict[str, Status]  # by label
    texts: dict[str, str]  # by label, of the filled boxes that count already
    answers: dict[str, str]  # by key; a cell that waits for a box has none
    unfinished: list[str]  # the labels of the steps that wait for a box
    overruled: dict[str, str]  # by label, what was typed for a cell whose box has another text


def settle(
    task: Task,
    readings: Mapping[str, Reading],
    entered: Mapping[str, str],
    typed: Mapping[str, str],
) -> Settled:
    """People have `entered` boxes by their labels, and `typed` answers by their cells' keys.

    What is entered for free text is its points.
    """
    return _Question(task, readings, entered, typed).settled()


def _labels_in(task: Task, block: Block) -> list[str]:
    if block.essay:
        return [task.parts_of(block.steps)[0].label]
    return [*dict.fromkeys(block.term_labels.values()), *(box.label for box in block.every_box)]


def _is_left_out(cell: Cell) -> bool:
    return not cell.text or is_dash(cell.text)


class _Marked:
    """The question is marked as if these were all that its boxes hold."""

    def __init__(
        self,
        task: Task,
        blocks: Mapping[str, Block],
        texts: Mapping[str, str],
        typed: Mapping[str, str],
    ) -> None:
        self.texts, self.placed = texts, place(task, texts, typed)
        self.answers = {key: text for _, key, text in self.placed.cells}
        self.sheet = task.mark(self.answers | {**typed})
        self.keys = {label: key for label, key, _ in self.placed.cells}
        self._typed, self._withheld = typed, withheld_credit(self.sheet)
        self._by_step = asked_cells(self.sheet)
        lists = (block for block in blocks.values() if block.kind == "list")
        listed = next((block.boxes for block in lists), ())
        self._listed = {box.label.split(".")[1]: texts.get(box.label) for box in listed}

    def cells_in(self, block: Block) -> list[Cell]:
        return [cell for step in block.steps for cell in self._by_step.get(step, ())]

    def is_typed(self, label: str, block: Block) -> bool:
        cells = self.cells_in(block)
        is_whole = bool(cells) and all(cell.key in self._typed for cell in cells)
        return is_whole or self.keys.get(label) in self._typed

    def is_safe(self, label: str, block: Block) -> bool:
        """Say whether no mark is lost by what this box holds."""
        text, cells = self.texts.get(label, ""), self.cells_in(block)
        if named := [each for each, term in block.term_labels.items() if term == label]:
            is_as_listed = bool(text) and text == self._listed.get(label.split(".")[1])
            return is_as_listed or all(self.is_safe(k, block) for k in named if k in self.texts)
        if not text or is_dash(text):
            # What a list or a tree lacks shows in other cells than its own.
            is_shaped = block.kind == "list" or block.steps[0].layout.repeats_steps
            return not any(self._loses(c) for c in cells if is_shaped or _is_left_out(c))
        if label in self.placed.strays:
            return False
        if label in self.keys:
            cell = self.sheet.cells.get(self.keys[label])
            return cell is not None and not self._loses(cell)
        return not any(map(self._loses, cells))

    def _loses(self, cell: Cell) -> bool:
        earns = cell.mark.right and cell.key not in self._withheld
        return counts(cell) and not earns and cell.key not in self._typed


class _Question:
    def __init__(
        self,
        task: Task,
        readings: Mapping[str, Reading],
        entered: Mapping[str, str],
        typed: Mapping[str, str],
    ) -> None:
        self._task, self._readings, self._entered, self._typed = task, readings, entered, typed
        self._labelled = [(block, _labels_in(task, block)) for block in boxes.blank(task)]
        self._blocks = {label: block for block, labels in self._labelled for label in labels}

    def settled(self) -> Settled:
        everything = {label: each.text for label, each in self._readings.items()}
        everything = {
            label: text
            for label, text in (everything | {**self._entered}).items()
            if text and label in self._blocks and not self._blocks[label].essay
        }
        marked = _Marked(self._task, self._blocks, everything, self._typed)
        statuses = {label: self._status(label, marked) for label in self._blocks}
        while True:
            texts = self._counting(everything, statuses)
            if texts != marked.texts:
                marked = _Marked(self._task, self._blocks, texts, self._typed)
            shaky = [
                label
                for label, status in statuses.items()
                if status is Status.SETTLED and not self._holds(label, marked, everything)
            ]
            if not shaky:
                return self._outcome(statuses, marked)
            statuses |= dict.fromkeys(shaky, Status.WAITING)

    def _status(self, label: str, marked: _Marked) -> Status:
        block, reading = self._blocks[label], self._readings.get(label)
        if label in self._entered or self._has_points(block) or marked.is_typed(label, block):
            return Status.ENTERED
        if reading is None:
            return Status.MISSING
        is_safe = not block.essay and marked.is_safe(label, block)
        if label in block.term_labels.values():  # it earns nothing, and its row tells if it fits
            return Status.SETTLED if is_safe or reading.look is Look.EMPTY else Status.OPEN
        if reading.look is Look.EMPTY:
            return Status.SETTLED if is_safe else Status.EMPTY
        return Status.SETTLED if is_safe and reading.look is Look.CLEAR else Status.OPEN

    def _has_points(self, block: Block) -> bool:
        """Say whether a person has given its steps their points directly."""
        return all(self._typed.get(points_key(step.id)) for step in block.steps)

    def _counting(self, texts: Mapping[str, str], statuses: Mapping[str, Status]) -> dict[str, str]:
        """A list's boxes hold one answer, so they count only once all of them do."""
        held_up = [
            self._blocks[label]
            for label, status in statuses.items()
            if status not in DONE and self._blocks[label].kind == "list"
        ]
        return {
            label: text
            for label, text in texts.items()
            if (label in self._entered or statuses[label] is Status.SETTLED)
            and not any(block is self._blocks[label] for block in held_up)
        }

    def _holds(self, label: str, marked: _Marked, everything: Mapping[str, str]) -> bool:
        """An empty box stays settled, since its step is unmarked while another of them waits."""
        text = everything.get(label, "")
        if not text or is_dash(text):
            return True
        return label in marked.texts and marked.is_safe(label, self._blocks[label])

    def _outcome(self, statuses: dict[str, Status], marked: _Marked) -> Settled:
        answers, unfinished = {**marked.answers}, []
        answers |= {STRAY + label: marked.texts[label] for label in marked.placed.strays}
        for block, labels in self._labelled:
            if not labels:
                continue
            if any(statuses[label] not in DONE for label in labels):
                unfinished += [part.label for part in self._task.parts_of(block.steps)]
                # A box that waits may have no cell yet. Its step must be unmarked all the same.
                keys = [cell.key for cell in marked.cells_in(block)]
                if keys and all(key in answers for key in keys):
                    del answers[keys[-1]]
            elif block.essay and labels[0] in self._entered:
                answers[points_key(block.steps[0].id)] = self._entered[labels[0]] or "0"
            elif not self._has_points(block):
                answers = {cell.key: "" for cell in marked.cells_in(block)} | answers
        overruled = {
            label: self._typed[key]
            for label, key, text in marked.placed.cells
            if self._typed.get(key, text) != text
        }
        return Settled(statuses, {**marked.texts}, answers, unfinished, overruled)
