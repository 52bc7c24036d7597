"""An exam's PDFs: all in one file for the printer, or one for each student."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from webapp.errors import BadInput
from webapp.exams.design.roster import Student
from webapp.exams.exam import Exam, Paper, Plan
from webapp.exams.grading.results import with_papers
from webapp.exams.scripts import Script
from webapp.export.feedback import feedback_data
from webapp.export.keys import key_data
from webapp.export.papers import Data, heading_data, paper_data
from webapp.export.short_keys import short_key_data
from webapp.export.typesetting import Fonts, fonts_for, images, joined, pdf, queried
from webapp.parallel import Workers

# Typst holds a whole document in memory, and each file that it makes has its own copy of the fonts.
_AT_ONCE = 8


@dataclass(frozen=True)
class Press:
    plan: Plan
    fonts: Fonts

    @classmethod
    def of(
        cls, exam: Exam, folders: Sequence[Path], also: Sequence[Student | None] = ()
    ) -> "Press":
        """It refuses an exam with a name or a word that no font has."""
        students = [student.model_dump() for student in also if student]
        texts = _texts([exam.model_dump(exclude={"roster", "withdrawn", "avoided"}), students])
        return cls(exam.plan, fonts_for([*texts, *_authored_texts(exam)], folders))

    def papers(self, papers: Sequence[Paper], workers: Workers) -> bytes:
        return joined(workers.in_batches("Setting the papers", self._papers, papers, _AT_ONCE))

    def keys(self, versions: Sequence[Sequence[Paper]], workers: Workers) -> bytes:
        def parts() -> Iterator[bytes]:
            yield from workers.in_batches("Setting the keys", self._keys, versions, _AT_ONCE)
            workers.stop()  # they are an exam's last long work, and saving them takes most memory

        return joined(parts())

    def short_keys(self, versions: Sequence[Sequence[Paper]], workers: Workers) -> bytes:
        parts = [*workers.in_batches("Setting the keys", self._short_keys, versions, _AT_ONCE)]
        return joined(parts) if parts[1:] else parts[0]  # joining may add a blank page

    def each_paper(self, papers: Sequence[Paper], workers: Workers) -> Iterator[bytes]:
        return workers.map("Setting each paper", self._papers, [[paper] for paper in papers])

    def each_feedback(
        self, exam: Exam, scripts: Sequence[Script], workers: Workers
    ) -> Iterator[bytes]:
        return workers.map("Setting the feedback", self._feedback, with_papers(exam, scripts))

    def handout(self, rows: Sequence[Sequence[str]]) -> bytes:
        return pdf("handout", heading_data(self.plan) | {"rows": rows}, self.fonts)

    def preview(self, paper: Paper) -> list[bytes]:
        return images("papers", self._with([paper_data(self.plan, paper)]), self.fonts)

    def preview_key(self, paper: Paper) -> list[bytes]:
        return images("keys", self._with([key_data(self.plan, [paper])]), self.fonts)

    def survey(self, paper: Paper) -> Data:
        """Say where the paper's boxes are printed. The end of papers.typ has the form."""
        data = self._with([paper_data(self.plan, paper)]) | {"survey": True}
        found: Data = queried("papers", data, self.fonts, "<survey>")
        return found

    def _papers(self, papers: Sequence[Paper]) -> bytes:
        return pdf("papers", self._with([*map(partial(paper_data, self.plan), papers)]), self.fonts)

    def _keys(self, versions: Sequence[Sequence[Paper]]) -> bytes:
        return pdf("keys", self._with([*map(partial(key_data, self.plan), versions)]), self.fonts)

    def _short_keys(self, versions: Sequence[Sequence[Paper]]) -> bytes:
        keys = [short_key_data(self.plan, papers) for papers in versions]
        return pdf("short_keys", self._with(keys), self.fonts)

    def _feedback(self, sat: tuple[Paper, Script]) -> bytes:
        return pdf(
            "feedback", self._with([feedback_data(self.plan, *sat)]), fonts_of(sat[1], self.fonts)
        )

    def _with(self, papers: Sequence[Data]) -> Data:
        return heading_data(self.plan) | {"papers": papers}


def fonts_of(script: Script, usual: Fonts) -> Fonts:
    """A student may answer in any script. No font for it is no reason to withhold feedback."""
    answers = [text for own in script.answers for text in own.values()]
    with suppress(BadInput):
        if fonts_for(answers, [*map(Path, usual.folders)]).system:
            return replace(usual, system=True)
    return usual


def _authored_texts(exam: Exam) -> Iterator[str]:
    """An author may write a sign in ASCII alone, as LaTeX or as an entity."""
    for question in exam.blueprint.questions:
        for own in filter(None, (each.question for each in question.alternatives)):
            from webapp.problems.own_questions.text import letters_in

            yield from (letters_in(source) for *_, source in own.texts())


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for member in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _texts(member)
