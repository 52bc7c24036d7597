"""A whole class's work as reports and exports take it, whether it was sat on paper or online."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from webapp.assignments.stored_grades import Submission, marked_whole
from webapp.assignments.timing import State
from webapp.errors import BadInput
from webapp.exams.exam import Exam, Plan
from webapp.exams.grading.copying import likenesses
from webapp.exams.grading.grades import StepGrade
from webapp.exams.grading.results import Results, results
from webapp.exams.scripts import Script
from webapp.parallel import Workers
from webapp.problems.variants.themes import Themes
from webapp.store import assignments, attempts, exams, grades, members, scripts, totals
from webapp.store.attempts import Attempt
from webapp.store.database import Database
from webapp.store.grades import Graded


@dataclass(frozen=True)
class OnPaper:
    database: Database
    exam_id: int

    def exam(self, workers: Workers) -> Exam:
        return exams.load(self.database, self.exam_id)

    def scripts(self, workers: Workers) -> tuple[Exam, Sequence[Script]]:
        """Scripts first: a paper is never removed, so the exam then has the paper of each."""
        sat = scripts.of_exam(self.database, self.exam_id, self.exam(workers))
        return self.exam(workers), [*sat.values()]

    def results(self, workers: Workers) -> tuple[Results, list[str]]:
        found = results(*self.scripts(workers), workers)
        if outdated := totals.count_outdated(self.database, self.exam_id, found.exam, found.grades):
            return found, [
                "Marking has changed. Totals that the course’s gradebook keeps as they were, "
                f"until you next release the grades: {outdated:,}."
            ]
        return found, []


@dataclass(frozen=True)
class Online:
    database: Database
    exam_id: int
    themes: Themes | None

    def exam(self, workers: Workers) -> Exam:
        """With the course's students as they are now."""
        assignments.give_papers(self.database, self.exam_id, workers, self.themes)
        course_id = assignments.load(self.database, self.exam_id).course_id
        people, roster = members.of(self.database, course_id)
        exam = exams.load(self.database, self.exam_id)
        own = {paper.student.id: paper for paper in exam.papers if paper.student}
        papers = [
            own[each.student_id].model_copy(update={"student": each.student})
            for each in people
            if each.active and each.student_id in own
        ]
        return exam.changed(papers=papers or exam.papers[:1], roster=roster)

    def scripts(self, workers: Workers) -> tuple[Exam, Sequence[Script]]:
        """Graded as a paper exam's would be, they give the stored grades."""
        plan, exam, graded = self._graded(workers)
        filled = workers.map(
            "Reading the answers", partial(_filled, plan), [g.submission for g in graded]
        )
        found = []
        for each, (script, steps) in zip(graded, filled, strict=True):
            if steps != [
                step for question in each.stored_grade.questions for step in question.steps
            ]:
                raise BadInput("Marking has changed since these grades were saved. Regrade first.")
            found.append(script)
        given = [override for each in graded for override in each.submission.marks]
        return exam.changed(overrides=given), found

    def results(self, workers: Workers) -> tuple[Results, list[str]]:
        plan, exam, graded = self._graded(workers)
        sat = [
            Script(g.submission.paper.code, g.attempt.student, g.submission.answers) for g in graded
        ]
        found = [each.grade(plan) for each in graded]
        notes = self._open_matters([each.attempt for each in graded])
        return Results(exam, found, [*likenesses(exam, sat, found, workers)]), notes

    def _open_matters(self, graded: Sequence[Attempt]) -> list[str]:
        """Say whose grades may not be the last word."""
        notes = []
        if working := sum(each.timing.state(time.time()) is State.WORKING for each in graded):
            notes.append(
                f"Students who are still working, so their points may change: {working:,}."
            )
        if stale := [each for each in graded if each.has_old_terms]:
            notes.append(
                "These late penalties use earlier dates or rules, until you regrade: "
                f"{_ids(stale)}."
            )
        undecided = attempts.with_late_saves(self.database, self.exam_id, undecided=True)
        if waiting := [each for each in graded if each.member_id in undecided]:
            notes.append(
                "These students have saves that arrived after the end, which wait for a decision "
                f"and are not counted: {_ids(waiting)}."
            )
        return notes

    def _graded(self, workers: Workers) -> tuple[Plan, Exam, list[Graded]]:
        """The exam has the late penalties among its adjustments."""
        plan, graded = grades.of_class(self.database, self.exam_id, workers)
        exam = self.exam(workers)
        graded = [each for each in graded if each.submission.paper.code in exam.by_code]
        late = [
            penalty for each in graded for penalty in each.stored_grade.late(each.attempt.student)
        ]
        return plan, exam.changed(adjustments=[*plan.adjustments, *late]), graded


def _ids(found: Sequence[Attempt]) -> str:
    return ", ".join(each.student.id for each in found if each.student)


def _filled(plan: Plan, submission: Submission) -> tuple[Script, list[StepGrade]]:
    marked = marked_whole(plan, submission)
    script = Script(
        submission.paper.code, submission.paper.student, [each.answers for each in marked]
    )
    return script, [step for each in marked for step in each.steps]
