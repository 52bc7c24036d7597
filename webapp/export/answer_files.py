"""The tables that go with the papers: who gets which, where answers go, and those entered."""

from collections.abc import Iterator, Sequence
from functools import partial

from webapp.exams.exam import Exam, Paper, Plan
from webapp.exams.grading import mark_script
from webapp.exams.points import points_key
from webapp.exams.results import with_papers
from webapp.exams.scripts import Script
from webapp.exams.spread import Spread
from webapp.exams.transcribing import UNMARKED
from webapp.export.spreadsheets import Rows
from webapp.parallel import Workers

HANDOUT = ("id", "name", "paper", "version")


def handout(exam: Exam) -> list[list[str]]:
    versions = {paper.code: n for n, papers in enumerate(exam.versions, 1) for paper in papers}
    return [[*_who(paper), paper.code, str(versions[paper.code])] for paper in exam.papers]


def template(exam: Exam, spreads: Sequence[Spread]) -> Rows:
    labels = [label for spread in spreads for label in spread.labels]
    rows = ([paper.code, *_who(paper)] for paper in exam.papers)
    return [["paper", "student", "name", "status", *labels], *rows]


def entered(exam: Exam, scripts: Sequence[Script], workers: Workers) -> Iterator[Sequence[str]]:
    """In the long form. Read back, it gives the same grades, and leaves the same steps unmarked."""
    yield "paper", "student", "name", "question", "cell", "answer"
    for rows in workers.map(
        "Listing the answers", partial(_rows, exam.plan), with_papers(exam, scripts)
    ):
        yield from rows


def _rows(plan: Plan, sat: tuple[Paper, Script]) -> list[Sequence[str]]:
    script, rows = sat[1], []
    for marked in mark_script(plan, *sat):
        waiting = {
            cell.place.step
            for cell in marked.sheet.cells.values()
            if cell.key not in marked.answers
        }
        open_steps = {
            points_key(p.step.id): UNMARKED for p in marked.task.parts if p.step in waiting
        }
        rows += [
            (str(marked.task.number), *each) for each in (open_steps | {**marked.answers}).items()
        ]
    student = (script.student.id, script.student.name) if script.student else ("", "")
    return [(script.code, *student, *row) for row in rows or [("", "", "")]]


def _who(paper: Paper) -> tuple[str, str]:
    return (paper.student.id, paper.student.name) if paper.student else ("", "")
