"""A term's gradebook, from its stored totals to its files."""

import csv
import io
import time

import pytest
from openpyxl import load_workbook
from sqlalchemy import update

from tests.course_support import Class, app_on, browser_of, exam_rules, finished, text_of
from tests.exam_support import everything, exam_of
from tests.support import key_answers
from webapp.assignments.timing import Rules
from webapp.exams.design import building
from webapp.exams.design.roster import Student, read_roster
from webapp.exams.scripts import Script
from webapp.marking.sheet import Sheet
from webapp.parallel import Workers
from webapp.store import exams, gradebooks, members, personal, releases, scripts, tables
from webapp.store.classes import OnPaper

QUESTION = {"exercise": "evaluation", "points": 12}  # 6 for the counts, 4 for P and R, 2 for F1


class Term:
    """The students have 12, 10 and nothing in the homework, and 6, 12 and nothing on paper."""

    def __init__(self, place, database):
        self.database, self.course, self.app = database, Class(database, 3), app_on(place)
        now = time.time()
        rules = Rules(kind="homework", closes=now - 100)
        self.homework = self.course.assign(QUESTION, rules=rules, title="Sheet")
        for index, slip in enumerate(({}, {"f1": "9"})):
            sitting = self.course.sitting(self.homework, index, now - 1000)
            sitting.save(sitting.right() | slip)
        exam = exam_of(QUESTION, title="Final")
        right = [key_answers(exam.task(paper, 1).problem) for paper in exam.papers]
        entered = right[0] | dict.fromkeys(("precision", "recall", "f1"), ""), right[1]
        sat = [
            Script(p.code, p.student, [own]) for p, own in zip(exam.papers, entered, strict=False)
        ]
        self.paper = scripts.add_exam(database, self.course.owner, exam, sat, course_id=1)
        self.right_f1 = right[1]["f1"]
        self.teacher = browser_of(self.app, database, self.course.owner)

    def entries(self, exam_id):
        book = gradebooks.read_completed(self.database, 1, Workers()).book
        return [row.entries[exam_id].points for row in book.rows]

    def seen_by(self, index):
        account_id = self.course.students[index].account_id
        return text_of(browser_of(self.app, self.database, account_id).get("/courses/1/grades"))

    def file(self, name):
        data = self.teacher.get(f"/courses/1/gradebook/files/{name}").data
        if name.endswith("xlsx"):
            return [[*row] for row in load_workbook(io.BytesIO(data))["Grades"].values]
        return [*csv.reader(io.StringIO(data.decode("utf-8-sig")))]


@pytest.fixture
def term(place, database):
    return Term(place, database)


def test_the_gradebook_has_online_and_paper_work_and_marks_nothing_again(term, monkeypatch):
    page = finished(term.teacher, term.teacher.get("/courses/1/gradebook"))
    assert "script has not been entered: 1" in page and "0, missed" in page
    with monkeypatch.context() as patch:
        patch.setattr(Sheet, "__init__", None)
        adjusting = "0001", "1.5", "sample", "T"
        exams.change(term.database, term.paper, lambda e: building.with_adjustment(e, *adjusting))
        assert "81.25%" in text_of(term.teacher.get("/courses/1/gradebook"))  # 12 + 7.5 of 24
    assert term.entries(term.homework) == [12, 10, None]
    assert term.entries(term.paper) == [7.5, 12, None]
    scripts.save(term.database, 4, 1, [scripts.EntryEdit("f1", "9", term.right_f1)])
    assert term.entries(term.paper) == [7.5, 10, None]
    exams.change(term.database, term.paper, lambda e: building.with_drop(e, "1c", "sample", "T"))
    results, notes = OnPaper(term.database, term.paper).results(Workers())
    assert (
        term.entries(term.paper)[:2] == [g.points for g in results.grades] == [7.5, 10]
        and not notes
    )


def test_a_total_of_an_earlier_releases_marking_stands_until_the_next_release(term):
    term.entries(term.paper)
    with term.database.writing() as connection:
        connection.execute(update(tables.totals).filter_by(script_id=4).values(points=11))
    [note] = OnPaper(term.database, term.paper).results(Workers())[1]
    assert "Marking has changed" in note and term.entries(term.paper) == [6, 11, None]
    releases.release(term.database, term.paper, True)
    assert term.entries(term.paper) == [6, 12, None]


def test_weights_an_excusal_and_boundaries_reach_every_file(term):
    url, teacher = "/courses/1/gradebook", term.teacher
    groups = {"homework-weight": "25 %", "homework-threshold": "90", "exams-weight": "70"}
    assert "add up to 95%" in text_of(teacher.post(f"{url}/scheme/groups", data=groups))
    teacher.post(f"{url}/scheme/groups", data=groups | {"exams-weight": "75"})
    grades = {"boundaries": "=A 90\nB 60\nF 0"}
    term.entries(term.paper)
    assert "not saved" in text_of(teacher.post(f"{url}/scheme/trial", data=grades))
    assert not gradebooks.read(term.database, 1).book.scheme.boundaries
    teacher.post(f"{url}/scheme/boundaries", data=grades)
    stale = teacher.post(f"{url}/scheme/boundaries", data={"boundaries": "X 0", "seen": ""})
    assert "Somebody has changed" in text_of(stale)
    teacher.post(
        f"{url}/students/{term.course.students[2].id}/excusals", data={"item": term.homework}
    )
    # A script is still to come, and an empty cell would erase a grade in the LMS.
    assert term.file("gradebook-moodle.csv")[0] == ["id", "name", "Sheet (%)"]
    releases.release(term.database, term.paper, True)
    assert [row[2:9] for row in term.file("gradebook.xlsx")[1:]] == [
        [12, 6, 100, "met", 50, 62.5, "B"],
        [10, 12, 83.33, "not met", 100, 95.83, "=A"],
        ["excused", "missed", None, "still open", 0, 0, "F"],
    ]
    assert [row[2:] for row in term.file("gradebook-moodle.csv")] == [
        ["Sheet (%)", "Final (%)", "Stepmark total (%)"],
        ["100", "50", "62.5"],
        ["83.33", "100", "95.83"],
        ["", "0", "0"],
    ]
    canvas = [row[5:] for row in term.file("gradebook-canvas.csv")]
    assert canvas[1::3] == [["12", "12", "100"], ["EX", "0", "0"]]


def test_an_item_moves_to_a_new_group_or_out_of_the_total(term):
    url = "/courses/1/gradebook/scheme"
    term.teacher.post(f"{url}/groups", data={"new-name": "Labs", "exams-name": ""})
    term.entries(term.paper)
    book = gradebooks.read(term.database, 1).book
    assert [item.title for item in book.uncounted] == ["Final"]
    moves = {f"item-{term.paper}": book.scheme.groups[1].id, f"item-{term.homework}": ""}
    term.teacher.post(f"{url}/places", data=moves)
    assert [each.percent for each in gradebooks.read(term.database, 1).book.standings] == [
        50,
        100,
        None,
    ]
    assert "Labs" in text_of(term.teacher.get(url))


def test_a_student_sees_their_own_row_as_it_is_released(term):
    term.entries(term.paper)
    term.teacher.post("/courses/1/gradebook/scheme/boundaries", data={"boundaries": "Merit 0"})
    before = term.seen_by(1)
    assert "None of your grades" in before and "Final" not in before and " 10 " not in before
    releases.release(term.database, term.homework, True)
    assert "total so far 83.33%" in term.seen_by(1)
    releases.release(term.database, term.paper, True)
    assert "total 91.67%" in (page := term.seen_by(1)) and "Merit" not in page
    shown = {"boundaries": "Merit 0", "shows_grades": "y"}
    term.teacher.post("/courses/1/gradebook/scheme/boundaries", data=shown)
    assert "grade Merit" in term.seen_by(1)


def test_scripts_find_their_students_by_any_id_and_the_others_are_named(place, database):
    course = Class(database, people=[Student(id="first@example.org", name="First Sample")])
    members.enrol(database, 1, *read_roster(b"name,email\nNo Paper,none@example.org"))
    listed = b"ID number,name,email\n7,First Sample,FIRST@example.org\n8,A Stranger,x@example.org"
    people, roster = read_roster(listed)
    exam = exam_of(QUESTION, people=people).changed(roster=roster)
    sat = [Script(p.code, p.student, [{"tp": "0"}]) for p in exam.papers]
    scripts.add_exam(database, course.owner, exam, sat, course_id=1)
    course.assign(QUESTION, rules=exam_rules(), published=False)
    teacher = browser_of(app_on(place), database, course.owner)
    page = finished(teacher, teacher.get("/courses/1/gradebook"))
    assert "not fully marked: 1" in page and "are left out: 8." in page and "no paper" in page
    assert len(gradebooks.read(database, 1).book.items) == 1


def test_a_script_under_another_id_is_exported_and_erased_with_its_student(database):
    course = Class(database, people=[Student(id="first@example.org", name="First Sample")])
    people, roster = read_roster(b"ID number,name,email\n7,First Sample,first@example.org")
    exam = exam_of(QUESTION, people=people).changed(roster=roster)
    sat = [Script(p.code, p.student, [{"tp": "3"}]) for p in exam.papers if p.student]
    scripts.add_exam(database, course.owner, exam, sat, course_id=1)
    [exported] = personal.export(database, "first@example.org", 1)["exams"]
    assert [each["text"] for each in exported["saves"]] == ["3"]
    personal.erase(database, "first@example.org", 1)
    left = everything(database)
    assert "first" not in str(left).lower().replace("first_tries", "") and not left["entries"]
