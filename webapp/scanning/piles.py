"""A pile of scans becomes a table of answers, with no store and nobody to ask."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from webapp.exams.answer_entry.answer_table import UNMARKED
from webapp.exams.exam import Paper
from webapp.scanning.pages import Found, Page, Reader
from webapp.scanning.readings import Look, Reading
from webapp.scanning.settling import Settled, Status, settle

HEADINGS = ["paper", "student", "question", "box", "answer", "note"]
SET_ASIDE = {
    Found.FOREIGN: "is of another exam",
    Found.OTHER_LAYOUT: "was printed by another release, and must be typed in",
    Found.UNSTAMPED: "has no stamp that can be read. It may be an extra sheet",
}


class ReadBox(NamedTuple):
    code: str
    label: str
    text: str
    settled: bool


class Pile:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._pages: dict[str, dict[int, str]] = defaultdict(dict)  # where each was found
        self._readings: dict[str, dict[str, Reading]] = defaultdict(dict)
        self._notes: list[str] = []

    def add(self, page: Page, where: str) -> None:
        if page.found is not Found.PAGE:
            if page.found in SET_ASIDE:
                self._notes.append(f"{where} {SET_ASIDE[page.found]}.")
            return
        first = self._pages[page.code].get(page.number)
        self._pages[page.code].setdefault(page.number, where)
        if first:
            self._notes.append(
                f"{where} is page {page.number} of paper {page.code}, as {first} is."
            )
        own = self._readings[page.code]
        for label, reading in page.readings.items():
            # Of two copies that differ, only a person can say which is the student's.
            if own.setdefault(label, reading).text != reading.text:
                own[label] = own[label]._replace(look=Look.UNCLEAR)

    @property
    def papers(self) -> list[Paper]:
        return [paper for code, paper in self._reader.exam.by_code.items() if code in self._pages]

    def notes(self) -> Iterator[str]:
        yield from self._notes
        for paper in self.papers:
            pages = range(1, self._reader.survey(paper.code).pages + 1)
            if missing := [str(each) for each in pages if each not in self._pages[paper.code]]:
                yield f"Paper {paper.code} lacks these pages: {', '.join(missing)}."

    def readings_of(self, paper: Paper) -> dict[str, Reading]:
        return self._readings[paper.code]

    def settled(self, paper: Paper) -> list[Settled]:
        readings = self.readings_of(paper)
        return [settle(task, readings, {}, {}) for task in self._reader.exam.tasks(paper)]

    def boxes(self, paper: Paper, questions: list[Settled]) -> Iterator[ReadBox]:
        readings = self.readings_of(paper)
        for question in questions:
            for label, status in question.statuses.items():
                text = readings[label].text if label in readings else ""
                yield ReadBox(paper.code, label, text, status is Status.SETTLED)

    def rows(self, paper: Paper, questions: list[Settled]) -> Iterator[list[str]]:
        """A box that is not settled has no answer, and its step is said to be unmarked."""
        whose = [paper.code, paper.student.id if paper.student else ""]
        for number, question in enumerate(questions, 1):
            for label, status in question.statuses.items():
                if "." in label:  # free text has points, and no answer
                    text = question.texts.get(label, "")
                    yield [*whose, str(number), label, text, self._note(paper, label, status)]
            for step in question.unfinished:
                yield [*whose, str(number), f"{step} points", UNMARKED, ""]

    def _note(self, paper: Paper, label: str, status: Status) -> str:
        if status is Status.SETTLED:
            return ""
        if not (reading := self.readings_of(paper).get(label)):
            return "its page is missing"
        return "seems empty" if reading.look is Look.EMPTY else f"read as “{reading.text}”"
