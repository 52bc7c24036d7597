"""The CPU time of a term's gradebook with 13 assignments and 2 paper exams, at two sizes."""

import tempfile
import time
from pathlib import Path
from statistics import mean

from tests.benchmarks.yardstick import milliseconds
from tests.course_support import Class, app_on, browser_of
from tests.exam_support import exam_of
from tests.support import key_answers
from webapp.assignments.timing import Rules
from webapp.exams.scripts import Script
from webapp.parallel import Workers
from webapp.store import gradebooks, scripts
from webapp.store.database import Database

PAGES = {
    "the page": "/courses/1/gradebook",
    "the workbook": "/courses/1/gradebook/files/gradebook.xlsx",
    "one student's row": "/courses/1/gradebook/students/2",
}


class InThisProcess(Workers):
    def map(self, label, function, items):
        return map(function, items)


def term(folder, size):
    course, now = Class(Database(folder), size), time.time()
    rules = Rules(kind="homework", closes=now - 100, late_days=1, late_percent=10)
    for _ in range(13):
        exam_id = course.assign("evaluation", rules=rules)
        for index in range(size):
            sitting = course.sitting(exam_id, index, now - 1_000)
            sitting.save(sitting.right() | ({"f1": "9"} if index % 3 else {}), hand_in=True)
    for seed in (1, 2):
        exam = exam_of("evaluation", count=size, seed=seed)
        sat = [
            Script(p.code, p.student, [key_answers(exam.task(p, 1).problem)]) for p in exam.papers
        ]
        scripts.add_exam(course.database, course.owner, exam, sat, course_id=course.id)
    return course


def measured(size):
    with tempfile.TemporaryDirectory() as folder:
        course = term(Path(folder), size)
        teacher = browser_of(app_on((Path(folder), None)), course.database, course.owner)
        first = milliseconds(gradebooks.read_completed, course.database, 1, InThisProcess())
        found = {"working every total out, once": first}
        for name, url in PAGES.items():
            assert teacher.get(url).status_code == 200
            # A mean, since the best run of a small class is one that collects no garbage.
            found[name] = mean(milliseconds(teacher.get, url) for _ in range(5_000 // size))
        return found


if __name__ == "__main__":
    small, large = measured(100), measured(1_000)
    print("| | 100 students | 1,000 | ratio |\n| --- | --- | --- | --- |")
    for name in small:
        ratio = large[name] / small[name]
        print(f"| {name} | {small[name]:,.0f} ms | {large[name]:,.0f} ms | {ratio:.1f} |")
