"""A whole class's work as reports and exports take it, whether it was sat on paper or online."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from webapp.courses.settling import Sat, marked_whole
from webapp.courses.timing import State
from webapp.exams.copying import likenesses
from webapp.exams.exam import Exam, Plan
from webapp.exams.grading import StepGrade
from webapp.exams.results import Results, results
from webapp.exams.scripts import Script
from webapp.intake import BadInput
from webapp.parallel import Workers
from webapp.store import assignments, exams, grades, members, scripts
from webapp.store.database import Database
from webapp.store.grades import Graded
from webapp.variants.themes import Themes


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
        return results(*self.scripts(workers), workers), []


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
        filled = workers.map("Reading the answers", partial(_filled, plan), [g.sat for g in graded])
        found = []
        for each, (script, steps) in zip(graded, filled, strict=True):
            if steps != [step for question in each.settled.questions for step in question.steps]:
                raise BadInput("This release marks some answers otherwise. Regrade first.")
            found.append(script)
        given = [override for each in graded for override in each.sat.overrides]
        return exam.changed(overrides=given), found

    def results(self, workers: Workers) -> tuple[Results, list[str]]:
        plan, exam, graded = self._graded(workers)
        sat = [Script(g.sat.paper.code, g.attempt.student, g.sat.answers) for g in graded]
        found = [each.grade(plan) for each in graded]
        working = sum(g.attempt.timing.state(time.time()) is State.WORKING for g in graded)
        notes = [f"Still working, so their points may change: {working:,}."] * bool(working)
        return Results(exam, found, [*likenesses(exam, sat, found, workers)]), notes

    def _graded(self, workers: Workers) -> tuple[Plan, Exam, list[Graded]]:
        """The exam has the late penalties among its adjustments."""
        plan, graded = grades.of_class(self.database, self.exam_id, workers)
        exam = self.exam(workers)
        graded = [each for each in graded if each.sat.paper.code in exam.by_code]
        late = [penalty for each in graded for penalty in each.settled.late(each.attempt.student)]
        return plan, exam.changed(adjustments=[*plan.adjustments, *late]), graded


def _filled(plan: Plan, sat: Sat) -> tuple[Script, list[StepGrade]]:
    marked = marked_whole(plan, sat)
    script = Script(sat.paper.code, sat.paper.student, [each.answers for each in marked])
    return script, [step for each in marked for step in each.steps]
