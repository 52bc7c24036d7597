"""Homework and online exams, from the rules to the grades, on both databases."""

import io
import json
import re
import time
import zipfile

import pytest
from openpyxl import load_workbook

from tests.course_support import (
    Class,
    app_on,
    browser_of,
    exam_rules,
    fetched,
    finished,
    text_of,
    upload,
)
from tests.exam_support import pages_of, run
from webapp.assignments import stored_grades
from webapp.assignments.timing import DAY, Rules
from webapp.assignments.zones import as_typed
from webapp.store import assignments, attempts, courses, essays, releases


@pytest.fixture
def course(database):
    return Class(database, 3)


@pytest.fixture
def app(database, place):
    yield (made := app_on(place))
    made.extensions["store"].close()


@pytest.fixture
def teacher(app, course):
    return browser_of(app, course.database, course.owner)


@pytest.fixture
def student(app, course):
    return browser_of(app, course.database, course.students[0].account_id)


def book(teacher, exam_id):
    workbook = load_workbook(io.BytesIO(fetched(teacher, "gradebook.xlsx", exam_id).data))
    headings, *rows = workbook["Grades"].values
    totals = [row[headings.index("points")] for row in rows]
    return ["" if total is None else f"{total:g}" for total in totals]


def regrade(teacher, exam_id, **form):
    """What is shown, and a way to apply it."""
    url = f"/assignments/{exam_id}/regrade"
    page = finished(teacher, teacher.post(url, data=form))
    form["seen"] = re.search(r'name="seen" value="(\w+)"', page)[1]
    moves = re.findall(r"<td>(\d+)</td>.*?>(up|down)<", page.replace("\n", ""))
    return moves, lambda: finished(teacher, teacher.post(url, data=form))


def test_rules_are_read_in_the_courses_zone_and_a_fault_is_named(teacher, course):
    url, form = f"/courses/{course.id}/assignments", {"q0-exercise": "heaps", "kind": "exam"}
    for more, said in (
        ({}, "An exam needs a closing time"),
        ({"opens": "2027-01-02T10:00", "closes": "2027-01-02T09:00"}, "after the opening time"),
        ({"closes": "2027-01-02T09:00", "minutes": "1h"}, "“1h” is not a whole number"),
        ({"kind": "homework", "late_percent": "120"}, "“120” is not a percentage"),
    ):
        assert said in text_of(teacher.post(url, data=form | more))
    late = {
        "kind": "homework",
        "closes": "2027-01-02T09:00",
        "late_days": 2,
        "late_percent": "7,5 %",
    }
    assert "Sat 2 Jan 2027, 09:00 CET" in finished(teacher, teacher.post(url, data=form | late))
    [made] = assignments.of_course(course.database, course.id)
    assert (made.rules.closes, made.rules.late_percent, made.published) == (1798876800, 7.5, False)


def test_homework_counts_tries_gives_hints_and_keeps_a_final_answer(student, course):
    sitting = course.sitting(
        course.assign("evaluation", rules=Rules(kind="homework", tries=2, hints=1))
    )
    said = []
    for text in ("98", "99", sitting.right()["tp"]):
        reply = student.post(f"{sitting.url}/save", json=sitting.body({"tp": text}))
        said.append(text_of(student.post(f"{sitting.url}/1", data={"action": "check:counts"})))
    assert "1 try left" in said[0] and "No tries are left" in said[1] and said[1] == said[2]
    assert reply.json["refused"][0][-1] == "final" and sitting.answers == [{"tp": "99"}]
    pages = [student.post(f"{sitting.url}/1", data={"action": a}).text for a in ["hint:f1"] * 3]
    assert pages[2].count("<li>") == 1 and "<math" not in pages[2]
    assert student.post(f"{sitting.url}/1", data={"action": "reveal:f1"}).text.count("<li>") == 1


def test_saved_work_is_the_submission_and_an_absent_student_is_no_zero(teacher, student, course):
    exam_id = course.assign("chi-square", rules=exam_rules(closes=5000))
    sitting = course.sitting(exam_id, now=1000)
    sitting.save(sitting.right())
    course.sitting(exam_id, 1, now=1000)
    assert "Your work is submitted" in student.get(sitting.url).text
    assert book(teacher, exam_id) == ["10", "0", ""]


def test_a_preview_ignores_the_dates_and_is_in_no_gradebook(teacher, course):
    exam_id = course.assign("heaps", rules=exam_rules(opens=1, closes=2), published=False)
    teacher.post(f"/work/{exam_id}/start")
    first = attempts.load(course.database, exam_id, course.teacher.id).id
    body = {"attempt": first, "changes": [[1, "a.break_even", "5", 1]], "hand_in": True}
    assert teacher.post(f"/work/{exam_id}/save", json=body).json["over"]
    assert "Worked solution" in teacher.get(f"/work/{exam_id}/result").text
    assert book(teacher, exam_id) == [""] * 3
    teacher.post(f"/work/{exam_id}/start", data={"again": 1})
    assert attempts.load(course.database, exam_id, course.teacher.id).id != first


def test_whoever_joins_late_gets_a_variant_by_import_or_on_starting(app, teacher, course):
    exam_id = course.assign("chi-square")
    said = upload(teacher, f"/courses/{course.id}/people/roster", "roster", b"id,name\n9,=1+1\n")
    assert (
        "Students added: 1." in said
        and "not in this file stay in the course: Sample Student 1 (0001)" in said
    )
    assert "9,'=1+1," in teacher.get(f"/courses/{course.id}/people/links.csv").text
    courses.change(course.database, course.id, joining="anyone")
    joiner, form = browser_of(app), {"id": "j", "name": "<b>J</b>", "password": "long enough"}
    joiner.post(f"/join/{courses.load(course.database, course.id).code}", data=form)
    page = joiner.post(f"/work/{exam_id}/start", follow_redirects=True).text
    assert "Submit" in page and "<b>J" not in page + teacher.get(f"/assignments/{exam_id}").text
    assert book(teacher, exam_id) == ["", "", "", "", "0"]


def test_seeing_the_solution_closes_an_attempt_whatever_the_dates_become(student, course):
    exam_id = course.assign("heaps", rules=exam_rules(closes=5000, minutes=None))
    sitting = course.sitting(exam_id, now=1000)
    releases.release(course.database, exam_id, True)
    assert student.get(f"{sitting.url}/result").status_code == 200
    assignments.set_rules(course.database, exam_id, exam_rules(minutes=None))
    assert sitting.save(sitting.right(), now=time.time()).refused


def test_an_assignment_with_no_free_text_says_so(teacher, course):
    page = teacher.get(f"/assignments/{course.assign('evaluation')}/marking").text
    assert "There is no free text to mark." in page and "0 of 0" not in page


def test_free_text_is_marked_in_a_queue_and_two_markers_do_not_collide(app, teacher, course):
    exam_id = course.assign("heaps")
    sittings = [course.sitting(exam_id, index) for index in range(3)]
    [(key, essay)] = sittings[0].task().problem.key.essays.items()
    for index, sitting in enumerate(sittings):
        sitting.save(sitting.right() | {key: f"<i>Essay {index}"}, hand_in=index < 2)
    assistant = browser_of(app, course.database, course.assistant())
    page = assistant.get(f"/assignments/{exam_id}/marking").text
    assert "2 of 2" in page and "&lt;i&gt;Essay 0" in page and "Sample Student" not in page
    url = re.search(r'action="([^"]*/marking/[^"]*)"', page)[1]
    form = {"cell": key, "seen": re.search(r'name="seen" value="(\w+)"', page)[1]}
    assert book(teacher, exam_id) == [""] * 3
    everything = form | {"ticks": [*range(1, len(essay.essay.rubric) + 1)], "comment": "Good"}
    assert "Essay 1" in assistant.post(url, data=everything, follow_redirects=True).text
    assert "has just been marked" in teacher.post(url, data=form).text
    assert "has changed this answer" in teacher.post(url, data=form | {"seen": "x"}).text
    assert book(teacher, exam_id) == ["10", "", ""]
    teacher.post(url, data=form | {"again": 1})
    assert float(book(teacher, exam_id)[0]) < 10
    assert essays.of_class(course.database, exam_id)[0].given.who == "Sample Teacher"


@pytest.fixture
def late_class(teacher, course):
    """One is on time, one a day late, and one on time with a wrong cell that is overridden."""
    due = time.time() // 60 * 60 - 10 * DAY
    rules = Rules(kind="homework", closes=due, late_days=3, late_percent=20)
    exam_id = course.assign("evaluation", rules=rules)
    sittings = [course.sitting(exam_id, index, due - 100) for index in range(3)]
    sittings[0].save(sittings[0].right() | {"f1": "77"})
    sittings[1].save(sittings[1].right(), now=due + 3600)
    sittings[2].save(sittings[2].right() | {"f1": "77"})
    form = {"cell": "f1", "credit": "100%", "comment": "A misprint of ours"}
    assert teacher.post(f"{sittings[2].staff_url}/overrides/1", data=form).status_code == 303
    assert book(teacher, exam_id) == ["8.5", "8", "10"]
    return exam_id, due, sittings


def test_a_regrade_shows_its_moves_first_and_keeps_overrides(teacher, late_class):
    exam_id, due, _ = late_class
    later = {"closes": as_typed(due + DAY, "Europe/Berlin")}
    assert teacher.post(f"/assignments/{exam_id}/rules", data=later).status_code == 303
    assert (
        "penalties that will change only when you regrade"
        in teacher.get(f"/assignments/{exam_id}").text
    )
    moves, apply = regrade(teacher, exam_id)
    assert moves == [("0002", "up")] and book(teacher, exam_id) == ["8.5", "8", "10"]
    assert "changed: 1" in apply() and book(teacher, exam_id) == ["8.5", "10", "10"]
    assert regrade(teacher, exam_id)[0] == []


def test_a_step_is_dropped_for_all_and_counted_again(teacher, late_class):
    exam_id, _, sittings = late_class
    label = sittings[0].task().parts[-1].label
    moves, apply = regrade(teacher, exam_id, step=label, reason="Not taught")
    assert ("0001", "up") in moves
    apply()
    assert book(teacher, exam_id) == ["8.5", "6.8", "8.5"]
    assert "Not taught" in teacher.get(sittings[0].staff_url).text
    regrade(teacher, exam_id, step=label)[1]()
    assert book(teacher, exam_id) == ["8.5", "8", "10"]


def test_a_regrade_that_would_no_longer_do_what_it_showed_is_not_applied(teacher, late_class):
    exam_id, due, _ = late_class
    _, apply = regrade(teacher, exam_id)
    teacher.post(f"/assignments/{exam_id}/rules", data={"closes": as_typed(due + DAY, "UTC")})
    assert "Something has changed" in apply() and book(teacher, exam_id)[1] == "8"


def test_a_new_release_of_the_marker_moves_no_grade_before_a_regrade(
    teacher, late_class, monkeypatch
):
    exam_id, mark = late_class[0], stored_grades.mark
    monkeypatch.setattr(stored_grades, "mark", lambda p, t, a, o: mark(p, t, a | {"f1": ""}, o))
    assert book(teacher, exam_id) == ["8.5", "8", "10"]
    assert "Regrade first" in finished(
        teacher, teacher.post(f"/exams/{exam_id}/files/feedback.zip")
    )
    assert regrade(teacher, exam_id)[0] == [("0002", "down"), ("0003", "down")]


def test_the_exports_have_the_penalty_the_override_and_the_adjustment(
    teacher, late_class, tmp_path
):
    exam_id, _, sittings = late_class
    teacher.post(f"{sittings[0].staff_url}/adjustments", data={"points": "0,5", "reason": "Bonus"})
    archive = zipfile.ZipFile(io.BytesIO(fetched(teacher, "feedback.zip", exam_id).data))
    texts = [" ".join(pages_of(archive.read(name))) for name in archive.namelist()]
    for text, said in zip(
        texts, ("Bonus", "by the late policy", "A misprint of ours"), strict=True
    ):
        assert said in text
    zipfile.ZipFile(io.BytesIO(fetched(teacher, "exam.zip", exam_id).data)).extractall(
        tmp_path / "x"
    )
    lines = run("grade", tmp_path / "x", tmp_path / "x/answers.csv", "--json").stdout.splitlines()
    assert [round(json.loads(line)["points"], 2) for line in lines] == [9, 8, 10]
    for name in ("gradebook.xlsx", "gradebook-canvas.csv", "report.html", "papers.pdf"):
        assert fetched(teacher, name, exam_id).status_code == 200


def test_a_deleted_course_takes_its_students_and_their_work_along(teacher, student, course):
    sitting = course.sitting(course.assign("heaps"))
    assert "cannot be hidden" in finished(
        teacher, teacher.post(f"/assignments/{sitting.place[1]}/publish", data={"undo": 1})
    )
    assert teacher.post(f"/courses/{course.id}/delete", data={"title": "x"}).status_code == 400
    teacher.post(f"/courses/{course.id}/delete", data={"title": "Sample course"})
    assert teacher.get(sitting.staff_url).status_code == 404
    assert student.get("/account").status_code == 303


def test_reopening_cannot_promise_an_end_before_the_students_own(teacher, course):
    sitting = course.sitting(course.assign("heaps"))
    sitting.save({}, hand_in=True)
    for seconds, status in ((600, 400), (3600, 303)):
        until = {"until": as_typed(sitting.started + seconds, "Europe/Berlin")}
        assert teacher.post(f"{sitting.staff_url}/reopen", data=until).status_code == status
