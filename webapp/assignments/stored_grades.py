"""An attempt's grade, with its late penalty, is calculated from its saves."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from pydantic import BaseModel

from webapp.assignments.form_layout import on_the_form
from webapp.assignments.timing import GRACE, Timing
from webapp.assignments.zones import days_after
from webapp.exams.design.blueprint import Record
from webapp.exams.design.roster import Student
from webapp.exams.exam import Adjustment, Override, Paper, Plan, Task
from webapp.exams.grading.grades import Marked, QuestionGrade, Total, mark, summary
from webapp.exams.points import exactly, points_key, rounded
from webapp.wording import plural

Answers = list[dict[str, str]]  # each question's, by cell key
Save = tuple[float, int, str, str]  # when it arrived, the question, the key and the text


class LatePolicy(Record):
    """This is the late policy as it stood for one student when their work was graded."""

    due: float | None = None
    days: int = 0
    percent: float = 0
    zone: str = "UTC"  # a grade that was stored without one counted days of 24 hours

    @classmethod
    def of(cls, timing: Timing) -> "LatePolicy":
        rules = timing.rules
        if not (days := max(rules.late_days, rules.late_days_used)):
            return cls()
        return cls(due=timing.due, days=days, percent=rules.late_percent, zone=timing.zone)

    def day_of(self, time: float) -> int:
        """Return the number of the late day that this time is in, or 0 if it is not late."""
        return 0 if self.due is None else bisect_left(range(self.days), time - GRACE, key=self._end)

    def percent_on(self, day: int) -> Fraction:
        """Return the percentage that is taken off what the work of this day adds."""
        return min(day * exactly(self.percent), Fraction(100))

    def charges_like(self, other: "LatePolicy", last_save: float) -> bool:
        """Say whether both give the same penalty for any work that was saved up to this time."""
        return self._charges(last_save) == other._charges(last_save)

    def _charges(self, until: float) -> list[tuple[float, Fraction]]:
        return [(self._end(day), self.percent_on(day + 1)) for day in range(self.day_of(until))]

    def _end(self, day: int) -> float:
        return days_after(self.due or 0, day, self.zone)


@dataclass(frozen=True)
class Submission:
    paper: Paper
    late_policy: LatePolicy
    by_day: Mapping[int, Answers]  # as they stood at the due time, and after each late day's work
    overrides: Sequence[Override]
    forfeits: Sequence[Override] = ()  # of choices that a check gave away

    @property
    def marks(self) -> list[Override]:
        """These replace the marker's. A person's comes last, so it stands above a forfeit."""
        return [*self.forfeits, *self.overrides]

    @property
    def answers(self) -> Answers:
        return self.by_day[max(self.by_day)]


class Basis(BaseModel):
    """This is what a stored grade rested on, before one of the staff changed some of it."""

    terms: LatePolicy  # stored grades have it under this name
    last_entry: int
    overrides: list[Override]


class StoredGrade(BaseModel):
    """A stored grade changes only when a person changes it, or applies a regrade."""

    questions: list[QuestionGrade]
    penalty: float = 0  # below 0, it makes up for what late changes have lost
    days_late: int = 0
    basis: Basis | None = None  # only while such a change is still to be worked in

    def late(self, student: Student | None) -> list[Adjustment]:
        if not self.penalty:
            return []
        reason = plural(
            self.days_late,
            "Work up to 1 day after it was due",
            "Work up to {n} days after it was due",
        )
        if self.penalty < 0:
            reason = "Late changes earned less, so the earlier points are kept"
        whom = student.id if student else None
        return [
            Adjustment(student=whom, points=-self.penalty, reason=reason, who="the late policy")
        ]


def by_day(saves: Iterable[Save], questions: int, late_policy: LatePolicy) -> dict[int, Answers]:
    found: dict[int, Answers] = {0: [{} for _ in range(questions)]}
    day = 0
    for time, number, key, text in saves:
        if (later := late_policy.day_of(time)) > day:
            found[later], day = [{**own} for own in found[day]], later
        found[day][number - 1][key] = text
    return found


def marked(
    plan: Plan, task: Task, answers: Mapping[str, str], overrides: Sequence[Override]
) -> Marked:
    """Online, nothing is yet to be entered: what is not there was left blank."""
    answers, sheet = on_the_form(task, answers)
    blanks = {key: "" for key, cell in sheet.cells.items() if cell.place.asked}
    for key, essay in sheet.essays.items():
        if not essay.text.strip() and all(
            (o.question, o.cell) != (task.number, key) for o in overrides if o.holds(answers)
        ):
            blanks[points_key(essay.place.step.id)] = "0"
    return mark(plan, task, blanks | {**answers}, overrides)


def marked_whole(plan: Plan, submission: Submission) -> list[Marked]:
    pairs = zip(plan.tasks(submission.paper), submission.answers, strict=True)
    return [marked(plan, task, own, submission.marks) for task, own in pairs]


def settle(plan: Plan, submission: Submission) -> StoredGrade:
    """The penalty falls on what late work adds, so that going on never lowers a grade."""
    last = marked_whole(plan, submission)
    reached, earned, days_late = Fraction(0), Fraction(0), 0
    for day, answers in submission.by_day.items():
        then = (
            last
            if answers is submission.answers
            else marked_whole(plan, _as_of(submission, answers, last))
        )
        if (gain := _points(then) - reached) > 0:
            earned += gain * (1 - submission.late_policy.percent_on(day) / 100)
            reached, days_late = reached + gain, day
    penalty = rounded(_points(last) - earned)
    return StoredGrade(questions=[*map(summary, last)], penalty=penalty, days_late=days_late)


def as_checked(submission: Submission, checked: Answers) -> Submission:
    """Return the work with its checked answers alone. Points for the others would tell the
    student whether those are right, and cost no try."""
    by_day = {
        day: [
            {key: text for key, text in own.items() if seen.get(key) == text}
            for own, seen in zip(answers, checked, strict=True)
        ]
        for day, answers in submission.by_day.items()
    }
    return replace(submission, by_day=by_day | {max(by_day): checked}, overrides=())


def amend(plan: Plan, stored: StoredGrade, before: Submission, after: Submission) -> StoredGrade:
    """Work a change by the staff into a stored grade.

    The marker's rules may have changed since the grade was stored. So the work is marked as it was
    before and as it is after, and only what differs between the two replaces what is stored.
    """
    old, new = settle(plan, before), settle(plan, after)
    questions = [*map(_amended, stored.questions, old.questions, new.questions)]
    late = stored if (old.penalty, before.late_policy) == (new.penalty, after.late_policy) else new
    return StoredGrade(questions=questions, penalty=late.penalty, days_late=late.days_late)


def _amended(stored: QuestionGrade, old: QuestionGrade, new: QuestionGrade) -> QuestionGrade:
    steps = [
        kept if (was, was.note) == (now, now.note) else now
        for kept, was, now in zip(stored.steps, old.steps, new.steps, strict=True)
    ]
    return replace(stored if old == new else new, steps=steps)


def _as_of(submission: Submission, answers: Answers, last: Sequence[Marked]) -> Submission:
    """Only the last version of a free text is marked. An earlier one gets that mark by the share
    of its words that it already had."""
    overrides = []
    for given in submission.marks:
        final, then = last[given.question - 1], answers[given.question - 1].get(given.cell, "")
        if given.cell in final.sheet.essays and given.holds(final.answers):
            words = Counter(given.text.split())
            share = (words & Counter(then.split())).total() / words.total() if words else 1
            given = given.model_copy(update={"text": then, "credit": given.credit * share})
        overrides.append(given)
    return Submission(submission.paper, submission.late_policy, {0: answers}, overrides)


def _points(questions: Sequence[Marked]) -> Fraction:
    return Total.of(questions).points
