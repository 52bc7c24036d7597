"""A course full of made-up work. Nobody in it exists."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.assignments.gradebook.scheme import Group, Scheme, read_boundaries
from webapp.assignments.timing import DAY, MoreTime, Rules
from webapp.exams.answer_entry.suggesting import followed_through
from webapp.exams.design.blueprint import Blueprint, blueprint_from
from webapp.exams.design.building import Order, build
from webapp.exams.design.roster import Roster, Student
from webapp.exams.exam import Task
from webapp.exams.grading.overriding import credit_for
from webapp.exams.scripts import Script
from webapp.export.solutions import mistaken_answers
from webapp.learning.catalogue import mistakes_of
from webapp.learning.first_tries import FirstTry
from webapp.learning.skills import skills
from webapp.marking.rounding.accepted import accepted
from webapp.parallel import Workers
from webapp.problems.own_questions.definition import OwnQuestion
from webapp.problems.own_questions.examples import examples
from webapp.problems.variants.rng import Rng
from webapp.store import (
    accounts,
    assignments,
    attempts,
    courses,
    essays,
    exams,
    gradebooks,
    grades,
    members,
    own_questions,
    practice,
    releases,
    saves,
    scripts,
)
from webapp.store.accounts import Newcomer
from webapp.store.database import Database
from webapp.store.members import Member
from webapp.store.saves import Change

_SIZE = 24
_HOUR = 3_600
_TEACHER = "Sample Instructor"
_SCHEME = Scheme(
    groups=[
        Group(id="homework", name="Homework", weight=30, threshold=50),
        Group(id="exams", name="Exams", weight=70),
    ],
    boundaries=read_boundaries("A 90\nB 80\nC 65\nD 50\nF 0"),
)


def fill(database: Database, now: float) -> dict[str, str]:
    """Gives the links by which a visitor comes in."""
    with database.writing() as connection:
        owner_id = accounts.add(connection, Newcomer("demo", _TEACHER, None), "instructor")
    course_id = courses.add(database, owner_id, "Information retrieval (made up)", "UTC")
    students = [Student(id=f"{n:04}", name=f"Sample Student {n}") for n in range(1, _SIZE + 1)]
    members.enrol(database, course_id, students, roster := Roster().joined(students, Roster()))
    members.invite(database, course_id, "Sample Assistant", "assistant")
    teacher, *people, _ = members.of(database, course_id)[0]
    for each in people[:-2]:
        members.enter_by_link(database, each.link or "", "192.0.2.1")
    now -= now % 60
    with Workers() as workers:
        demo = _Demo(database, course_id, people[:-2], workers, Rng("demo"))
        demo.homework(now - 14 * DAY)
        demo.midterm(now - 2 * DAY)
        demo.running(now)
        demo.practise(now - 3 * DAY)
        design = _design("Resit on paper", "tfidf", "id3")
        exam, _spreads = build(design, Order(students[:8], roster), workers, None)
    sat = [Script(p.code, p.student, [*map(demo.answers, exam.tasks(p))]) for p in exam.papers[:5]]
    exams.share(database, scripts.add_exam(database, owner_id, exam, sat), course_id, owner_id)
    gradebooks.change_scheme(database, course_id, lambda _: _SCHEME)
    link = members.give_link(database, teacher)
    return {"its instructor": link, "a student": people[0].link or ""}


@dataclass(frozen=True)
class _Demo:
    database: Database
    course_id: int
    people: Sequence[Member]
    workers: Workers
    rng: Rng

    def homework(self, due: float) -> None:
        rules = Rules(kind="homework", closes=due, tries=3, hints=2, late_days=3, late_percent=10)
        own = examples()["kappa"]
        question_id = own_questions.add(self.database, self.course_id, own)
        own_questions.set_in_practice(self.database, self.course_id, question_id, True)
        exam_id = self._assign(_design("Homework 1: ranking", "tfidf", "evaluation", own), rules)
        for index, each in enumerate(self.people[:-1]):
            self._sit(exam_id, each, due - 5 * _HOUR + (DAY if index % 7 == 3 else 0))
        self._mark_essays(exam_id, left=0)
        releases.release(self.database, exam_id, True)

    def midterm(self, opens: float) -> None:
        rules = Rules(kind="exam", opens=opens, closes=opens + 2 * _HOUR, minutes=75)
        exam_id = self._assign(_design("Midterm", "multinomial-nb", "id3", "heaps"), rules)
        assignments.allow(self.database, exam_id, self.people[2].id, MoreTime(minutes=20))
        for index, each in enumerate(self.people):
            self._sit(exam_id, each, opens + 40 * index, hand_in=index % 4 > 0)
        self._mark_essays(exam_id, left=12)

    def running(self, now: float) -> None:
        rules = Rules(kind="homework", closes=now + 5 * DAY, tries=3, hints=2)
        exam_id = self._assign(_design("Homework 2: neighbours", "knn"), rules)
        for each in self.people[1:9]:
            self._sit(exam_id, each, now - DAY, hand_in=False)
        rules = Rules(kind="exam", opens=now - _HOUR, closes=now + 6 * _HOUR, minutes=120)
        exam_id = self._assign(_design("Quiz: feature selection", "chi-square"), rules)
        for index, each in enumerate(self.people[1:16]):
            self._sit(exam_id, each, now - _HOUR + 100 * index, hand_in=index % 3 == 0)

    def practise(self, start: float) -> None:
        """Each goes through some of the course, and comes back to the same few mistakes."""
        usual = [skill for skill in skills().values() if skill.is_usual]
        ids = [each.account_id for each in members.of(self.database, self.course_id)[0]]
        for account_id in filter(None, ids[1:]):
            tries: list[FirstTry] = []
            for skill in usual[: self.rng.between(len(usual) // 3, len(usual))]:
                known = mistakes_of(skill.exercise, skill.step)[:2]
                habit, weakness = self.rng.sample(known, bool(known)), self.rng.below(5)
                for _ in range(self.rng.between(1, 6)):
                    is_wrong = self.rng.below(10) < weakness
                    tries.append(
                        FirstTry(
                            id=str(len(tries)),
                            exercise=skill.exercise.id,
                            step=skill.step.id,
                            outcome="wrong" if is_wrong else "right",
                            mistakes=tuple(each.id for each in habit if is_wrong),
                            at=int(1000 * (start + 60 * len(tries))),
                        )
                    )
            practice.keep(self.database, [account_id], tries)

    def answers(self, task: Task) -> dict[str, str]:
        """Right work, but for some of the known mistakes, which are then followed through."""
        key, slips = task.problem.key, {}
        ranges = accepted(key)
        cells = [cell for cell in key.cells.values() if cell.place.asked]
        for cell in self.rng.sample(cells, min(self.rng.below(9), len(cells) // 2)):
            if known := [*mistaken_answers(cell, ranges).values()]:
                slips[cell.key] = self.rng.choice(known)[0]
        sheet, expected = followed_through(task, slips)
        found = {key: (slips | expected).get(key, "") for key in sheet.cells}
        for each in sheet.essays.values():
            sentences = each.essay.model.split(". ")
            found[each.key] = ". ".join(sentences[: self.rng.between(1, len(sentences))])
        return found

    def _assign(self, design: Blueprint, rules: Rules) -> int:
        exam_id = assignments.add(self.database, self.course_id, design, rules, self.workers, None)
        assignments.publish(self.database, exam_id, True)
        return exam_id

    def _sit(self, exam_id: int, member: Member, time: float, hand_in: bool = True) -> None:
        attempts.start(self.database, exam_id, member.id, time)
        work = saves.work(self.database, exam_id, member.id)
        for task in assignments.load(self.database, exam_id).plan.tasks(work.paper):
            time += self.rng.between(600, 1_200)
            written = self.answers(task).items()
            changes = [Change(task.number, *each, int(time * 1000)) for each in written if each[1]]
            is_last = hand_in and task.number == len(work.paper.problems)
            place = exam_id, member.id, work.attempt.id
            saves.save(self.database, *place, changes, time, hand_in=is_last)

    def _mark_essays(self, exam_id: int, left: int) -> None:
        plan = assignments.load(self.database, exam_id).plan
        for each in essays.of_class(self.database, exam_id)[left:]:
            task = plan.task(essays.paper_of(self.database, each), each.question)
            essay = task.problem.key.essays[each.key].essay
            ticks = range(1, self.rng.between(1, len(essay.rubric)) + 1)
            given = each.marked(credit_for(essay, ticks), ticks, "", _TEACHER)
            grades.override(self.database, each.attempt, each.question, each.key, given)


def _design(title: str, *asked: str | OwnQuestion) -> Blueprint:
    questions = [
        {"exercise": each} if isinstance(each, str) else {"question": each.members()}
        for each in asked
    ]
    instructions = "This course, its students and their work are made up."
    return blueprint_from({"title": title, "instructions": instructions, "questions": questions})
