"""The student lists some terms, and the later steps have a row for each of them.

A paper's rows have no headings, since those would be the list. The student's own list says which
term stands in which row, unless they write another in the row's own box for it.
"""

import json
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from webapp.engine.text import words
from webapp.marking.answer_types.terms import ANY_TERM, Terms
from webapp.marking.cells import Cell, DecisionCell
from webapp.marking.definitions import Step
from webapp.marking.layouts.blocks import Block, Box, help_for
from webapp.marking.layouts.grid import GridLayout, grid, lines, numbers_block
from webapp.marking.layouts.layout import BY_WORD, KeyStyle, Marker, PaperQuestion, Pattern, Size
from webapp.marking.layouts.quiz_rows import QuizStep
from webapp.marking.layouts.reading import BlockReading, BoxTexts, numbered
from webapp.marking.parsing.numerals import Unreadable
from webapp.marking.sheet import Sheet, join

_NO_TERM = "the vocabulary has no term of the documents for its row, or has that term twice"
_NO_LIST = (
    "question {number} has no terms, so its rows are taken to be in the key’s order. If they are "
    "not, enter the terms that stand beside them."
)


class _ByTerm(GridLayout):
    """The list and the rows are both laid out from the term that stands at each position."""

    @abstractmethod
    def with_terms(
        self, question: PaperQuestion, sheet: Sheet, terms: Sequence[str | None]
    ) -> Block:
        """Return the boxes for these terms, in this order. `None` is a position with no term."""

    def sizes(self, key: Sheet) -> Mapping[str, Size]:
        return {"terms": Size(len(_listing(key).taken.terms), unit=4)}

    def blank(self, question: PaperQuestion) -> Block:
        if _listing(question.key).place.asked:
            return self.with_terms(question, question.key, [None] * question.sizes["terms"])
        return self.filled(question, question.key)  # the terms are given, as the rows' headings

    def filled(self, question: PaperQuestion, sheet: Sheet) -> Block:
        return self.with_terms(question, sheet, _listing(sheet).taken.terms)


class TermList(_ByTerm):
    """This is the layout of the step that lists the terms. On paper, each term has a box."""

    name = "list of terms"

    def with_terms(
        self, question: PaperQuestion, sheet: Sheet, terms: Sequence[str | None]
    ) -> Block:
        cell = _listing(sheet)
        label = question.labels[cell.place.step]
        boxes = [
            Box(f"{label}.{row}", f"term {row}", cell, term or "")
            for row, term in enumerate(terms, 1)
        ]
        return Block("list", question.steps, cell.place.panel.prompt, help_for([cell]), boxes)

    def read(self, question: PaperQuestion, sheet: Sheet, written: BoxTexts) -> BlockReading:
        answer, terms = _read_list(question, sheet, written)
        boxes = self.with_terms(question, sheet, terms).boxes
        filled = [box.label for box in boxes if box.label in written]
        named = [label for label in filled if words(written[label])]
        answers = [(named[0], _listing(sheet).key, answer)] if named else []
        return BlockReading(answers, labels={*filled})

    def quiz(self, steps: Sequence[Step], key: Sheet, mark: Marker) -> Mapping[Step, QuizStep]:
        """State the terms even if their step is left out, since they head the rows."""
        cell = _listing(key)
        loss = "the vocabulary is given, and its points go to the question’s other steps."
        return {cell.place.step: QuizStep(given=f"The vocabulary: {cell.shown}.", loss=loss)}


class TermRows(_ByTerm):
    """This is the layout of a step that has a row for each of the student's own terms."""

    name = "vocabulary"
    is_shaped = True
    key_style = KeyStyle(has_tables=True, joins_alike=True)

    def heading_cells(self, sheet: Sheet) -> Sequence[Cell]:
        return [_listing(sheet)]

    def words_by_row(self, sheet: Sheet, texts: Mapping[str, str]) -> str:
        cell = _listing(sheet)
        return _words_by_term((*texts.values(),), _terms_type(cell), cell.taken.terms)

    def with_terms(
        self, question: PaperQuestion, sheet: Sheet, terms: Sequence[str | None]
    ) -> Block:
        (step,), cells = question.steps, question.cells_in(sheet)
        label = question.labels[step]
        if any(type(cell) is DecisionCell for cell in cells):
            return lines(step, label, cells)
        found = grid(cells)
        rows = [
            (f"term {row}", None) if term is None else (term, found.rows.get(term))
            for row, term in enumerate(terms, 1)
        ]
        block = numbers_block(step, label, cells, found.columns, rows, len(found.columns) == 1)
        if any(terms):
            return block
        labels = [box.label for box in block.every_box]
        return replace(block, term_labels={each: _term_label(each) for each in labels})

    def read(self, question: PaperQuestion, sheet: Sheet, written: BoxTexts) -> BlockReading:
        _, terms = _read_list(question, sheet, written)
        listing, stem = _listing(sheet), question.labels[question.steps[0]]
        labels = [_term_label(f"{stem}.{row}") for row in range(1, len(terms) + 1)]
        beside = [_own_term(written.get(label, ""), listing) for label in labels]
        block = self.with_terms(question, sheet, _renamed(terms, beside))
        reading = BlockReading.of(block, written, _NO_TERM)
        is_unlisted = listing.place.asked and not (listing.text or any(beside))
        if reading.labels and block.kind != "lines" and is_unlisted:
            reading.notes.append(_NO_LIST.format(number=question.number))
        reading.labels |= written.keys() & labels
        return reading

    def pattern(self, key: Sheet, mark: Marker) -> Pattern:
        """Give one row, which the page copies for each word. It tells no stem."""
        return Pattern([{_listing(key).key: ANY_TERM}], {"anyTerm": ANY_TERM})

    def rows_by_word(self, cell: DecisionCell, text: str) -> Mapping[str, str | None]:
        return {word.lower(): _term_of(word, cell) for word in words(text)}

    def stored_key(self, cell_key: str, key: Sheet) -> str:
        """Put a word's term in place of the word. A word that is no term stays."""

        def named(part: str) -> str:
            term = part.startswith(BY_WORD) and _term_of(part.removeprefix(BY_WORD), _listing(key))
            return join((term,)) if term else part

        return "/".join(map(named, cell_key.split("/")))


TERM_LIST, TERM_ROWS = TermList(), TermRows()


def _listing(sheet: Sheet) -> DecisionCell:
    for cell in sheet.cells.values():
        if type(cell) is DecisionCell and cell.decision.shapes is TERM_ROWS:
            return cell
    raise ValueError("Term rows need a decision with shapes=TERM_ROWS, which lists the terms.")


def _terms_type(listing: DecisionCell) -> Terms:
    if not isinstance(listing.answer_type, Terms):
        raise TypeError(f"“{listing.key}” lists terms, so its answer type must be Terms.")
    return listing.answer_type


def _term_of(word: str, listing: DecisionCell) -> str | None:
    try:
        return _terms_type(listing).read(word).terms[0]
    except Unreadable:
        return None


def _term_label(label: str) -> str:
    """The term of the box 1b.3.2, or 1b.3, is in column 0 of that row."""
    step, row, *_ = label.split(".")
    return f"{step}.{row}.0"


def _own_term(text: str, listing: DecisionCell) -> str | None:
    found = map(_terms_type(listing).resolve, words(text))
    return next((term for term in found if term in listing.taken.terms), None)


def _renamed(listed: Sequence[str | None], beside: Sequence[str | None]) -> list[str | None]:
    """A term that stands beside a row belongs to the first such row, wherever the list has it."""
    rows: list[str | None] = []
    for usual, own in zip(listed, beside, strict=True):
        term = own or (None if usual in beside else usual)
        rows.append(None if term in rows else term)
    return rows


def _read_list(
    question: PaperQuestion, sheet: Sheet, written: BoxTexts
) -> tuple[str, list[str | None]]:
    """Return the list as one answer, and the term of each row, once the sheet has that term."""
    cell, printed = _listing(sheet), question.sizes["terms"]
    resolve, label = _terms_type(cell).resolve, question.labels.get(cell.place.step)
    boxes = [words(text) for text in numbered(written, label, printed)] if label else []
    if not any(boxes):
        boxes = [[term] for term in cell.taken.terms]
    elif not any(boxes[1:]) and len({resolve(word) for word in boxes[0]}) > 1:
        boxes = [[word] for word in boxes[0]]  # the whole list stands in the first box
    rows: list[str | None] = []
    listed = []
    for box in boxes:
        found = [resolve(word) for word in box]
        # "argu (argue, arguing)" is one term, and not a failure to stem.
        listed += box[:1] if len(set(found)) == 1 else box
        term = next(filter(None, found), None)
        rows.append(term if term in cell.taken.terms and term not in rows else None)
    return ", ".join(listed), rows + [None] * (printed - len(rows))


@lru_cache(maxsize=256)
def _words_by_term(texts: tuple[str, ...], terms_type: Terms, terms: tuple[str, ...]) -> str:
    """Take the student's own terms alone: any other would tell what they have left out."""
    found = [terms_type.occurrences(text) for text in texts]
    return json.dumps({t: sorted({w for each in found for w in each.get(t, ())}) for t in terms})
