"""Timed releases, access codes, standing accommodations, and a copy for next term."""

import json
import time

import pytest

from tests.course_support import Class, app_on, browser_of, exam_rules, finished, text_of
from tests.exam_support import everything, exam_of
from webapp.assignments.gradebook.scheme import Scheme, read_boundaries
from webapp.assignments.timing import DAY, MoreTime, Rules, Timing
from webapp.assignments.zones import as_typed, read_time
from webapp.problems.own_questions.examples import examples
from webapp.store import (
    assignments,
    attempts,
    courses,
    exams,
    gradebooks,
    own_questions,
    personal,
    releases,
    scripts,
)

ZONE = "Europe/Berlin"


@pytest.fixture
def course(place, database):
    made, app = Class(database), app_on(place)
    made.browser = browser_of(app, database, made.owner)
    made.student = browser_of(app, database, made.students[0].account_id)
    return made


def plan_release(course, exam_id, at, **more):
    fields = {"at": as_typed(at, ZONE), **more}
    return course.browser.post(f"/exams/{exam_id}/release-time", data=fields)


def is_released_at(course, exam_id, now):
    releases.release_those_due(course.database, now)
    return bool(releases.of_exam(course.database, exam_id)[0])


def test_grades_are_released_at_their_time_but_not_while_somebody_has_time_left(course):
    now = time.time()
    exam_id = course.assign("evaluation", rules=exam_rules(closes=now + 7_200))
    course.sitting(exam_id).save({}, hand_in=True)
    assert "in the future" in text_of(plan_release(course, exam_id, now - 600))
    assert (
        'checked id="ReleaseTimeForm-waits"' in course.browser.get(f"/assignments/{exam_id}").text
    )
    plan_release(course, exam_id, now + 8_000, waits="y")
    assert not is_released_at(course, exam_id, now + 7_900)
    assignments.allow(course.database, exam_id, course.students[1].id, MoreTime(until=now + DAY))
    assert not is_released_at(course, exam_id, now + 9_000)
    assert course.student.get(f"/work/{exam_id}/result").status_code == 403
    assert is_released_at(course, exam_id, now + DAY + 60)
    assert course.student.get(f"/work/{exam_id}/result").status_code == 200
    course.browser.post(f"/assignments/{exam_id}/release", data={"undo": 1})
    assert not is_released_at(course, exam_id, now + 2 * DAY)


def test_a_release_need_not_wait_but_never_comes_before_publishing(course):
    now, draft = time.time(), course.assign("evaluation", published=False)
    online = course.assign("evaluation")
    paper = scripts.add_exam(course.database, course.owner, exam_of("heaps"), course_id=course.id)
    for exam_id in (draft, online, paper):
        plan_release(course, exam_id, now + 120)
    assert [is_released_at(course, n, now + 200) for n in (draft, online, paper)] == [
        False,
        True,
        True,
    ]
    exams.share(
        course.database, paper, courses.add(course.database, course.owner, "B", ZONE), course.owner
    )
    assert not is_released_at(course, paper, now + 200)


def test_an_exam_starts_only_with_its_access_code(course):
    exam_id = course.assign("evaluation")
    course.browser.post(f"/assignments/{exam_id}/rules", data={"access_code": "Blue Heron 7"})
    url, place = f"/work/{exam_id}", (course.database, exam_id, course.students[0].id)
    exported = json.dumps(personal.export(course.database, "0001", None))
    assert (
        "Heron"
        not in course.student.get(url).text + course.student.get("/courses/1").text + exported
    )
    for fields in ({}, {"access_code": "blue heron"}):
        assert course.student.post(f"{url}/start", data=fields).status_code == 400
    assert not attempts.load(*place).is_started
    assert (
        course.student.post(f"{url}/start", data={"access_code": " blueheron7"}).status_code == 303
    )
    assert course.student.post(f"{url}/start").status_code == 303  # a second click
    assert attempts.load(*place).is_started and "Heron" not in course.student.get(url).text


def test_guesses_at_a_code_are_limited_and_erased_with_the_student(course):
    exam_id = course.assign("evaluation", rules=exam_rules(access_code="9"))
    guesses = (
        course.student.post(f"/work/{exam_id}/start", data={"access_code": n}) for n in range(10)
    )
    assert [each.status_code for each in guesses] == [400] * 8 + [429] * 2
    personal.erase(course.database, "0001", None)
    assert not everything(course.database)["failures"]


def test_an_accommodation_is_set_once_and_holds_in_every_exam(course):
    now, member = time.time(), course.students[0]
    running = course.assign("evaluation", rules=exam_rules(closes=now + 7_200))
    sitting = course.sitting(running, 0, now)
    sitting.save({"tp": "3"}, now=now + 70 * 60)
    assert sitting.answers == [{}]
    course.browser.post(f"/courses/1/people/{member.id}/accommodation", data={"percent": "25%"})
    assert sitting.answers == [{"tp": "3"}]
    later = course.assign("evaluation", rules=exam_rules(minutes=90))
    assert "113 minutes, including 23 extra" in text_of(course.student.get(f"/work/{later}"))
    assert attempts.load(course.database, later, course.students[1].id).timing.minutes == 90
    releases.release(course.database, running, True)
    assert running in dict(assignments.guarded(course.database, now + 7_200 + 14 * 60))
    assert (
        personal.export(course.database, "0001", 1)["courses"][0]["member"]["extra_percent"] == 25
    )


@pytest.mark.parametrize(
    ("rules", "due"),
    [
        (Rules(kind="exam", opens=600, closes=4_200, minutes=40), 4_200 + 60 * (10 + 5)),
        (Rules(kind="exam", opens=600, closes=4_200), 4_200 + 60 * (15 + 5)),
        (Rules(kind="homework", opens=600, closes=4_200), 4_200 + 60 * 5),
    ],
)
def test_an_accommodation_moves_an_exams_end_on_top_of_extra_minutes(rules, due):
    assert Timing(rules, MoreTime(minutes=5), extra_percent=25).due == due


def test_a_copy_has_the_questions_and_shifted_dates_and_none_of_the_people(course):
    database, opens = course.database, read_time("2030-10-14 09:00", ZONE)
    closes = read_time("2030-11-04 23:59", ZONE)
    exam_id = course.assign(
        "evaluation", rules=exam_rules(opens=opens, closes=closes, access_code="old")
    )
    plan_release(course, exam_id, closes + 60, waits="y")
    course.sitting(exam_id, 0, opens + 1).save({"tp": "3"})
    course.browser.post(
        f"/assignments/{exam_id}/students/2/adjustments", data={"points": 1, "reason": "x"}
    )
    paper = scripts.add_exam(database, course.owner, exam_of("heaps"), course_id=1)
    own_questions.add(database, 1, examples()["pagerank"])
    scheme = Scheme(places={paper: ""}, boundaries=read_boundaries("A 0"), shows_grades=True)
    gradebooks.change_scheme(database, 1, lambda _: scheme)
    course.assistant()
    before = everything(database)
    assert course.browser.post("/courses/1/copy", data={"title": "Next"}).status_code == 400
    fields = {"title": "Next", "first_day": "2031-04-14"}
    assert "“Next” is ready" in finished(
        course.browser, course.browser.post("/courses/1/copy", data=fields)
    )
    [copy] = assignments.of_course(database, 2)
    times = copy.rules.opens, copy.rules.closes, releases.of_exam(database, copy.id)[1].at
    assert [as_typed(each, ZONE) for each in times] == [
        "2031-04-14T09:00",
        "2031-05-05T23:59",
        "2031-05-06T00:00",
    ]
    assert (
        not copy.published
        and not copy.plan.adjustments
        and copy.rules.access_code not in ("", "old")
    )
    [question] = own_questions.of_course(database, 2)
    assert question.question == examples()["pagerank"]
    book, after = gradebooks.read(database, 2).book, everything(database)
    assert [item.kind for item in book.uncounted] == ["paper"] and not book.scheme.shows_grades
    assert [row.role for row in after["members"] if row.course_id == 2] == ["instructor"]
    assert all(row.student_id is None for row in after["papers"] if row.exam_id > paper)
    assert all(after[name] == before[name] for name in ("entries", "attempts", "scripts"))


def test_a_paper_exam_can_be_built_for_a_courses_students(course):
    fields = {"q0-exercise": "heaps", "students_of": course.id}
    assert "Grades are not released" in finished(
        course.browser, course.browser.post("/exams/new", data=fields)
    )
    assert [paper.student.id for paper in exams.load(course.database, 1).papers] == ["0001", "0002"]
    other = Class(course.database)
    assert (
        course.browser.post("/exams/new", data=fields | {"students_of": other.id}).status_code
        == 400
    )


def test_a_set_release_waits_for_a_decision_on_late_saves(course):
    now = time.time()
    exam_id = course.assign("evaluation", rules=exam_rules(closes=now - 100))
    course.sitting(exam_id, 0, now - 1_000).save({"tp": "3"}, now=now - 20)
    plan_release(course, exam_id, now + 120)
    assert releases.release_those_due(course.database, now + 200) == []


def test_an_accommodation_reopens_no_released_work_and_names_what_it_opens(course):
    now, member = time.time(), course.students[0]
    rules = Rules(kind="exam", opens=now - 8 * DAY, closes=now - DAY)
    done, _ = (course.assign("evaluation", rules=rules, title=t) for t in ("Done", "Missed"))
    course.sitting(done, 0, now - 3 * DAY).save({"tp": "3"})
    releases.release(course.database, done, True)
    url = f"/courses/1/people/{member.id}/accommodation"
    page = finished(course.browser, course.browser.post(url, data={"percent": "25"}))
    assert "“Missed” had closed" in page and "“Done”" not in page
    assert attempts.load(course.database, done, member.id).timing.state(now) == "submitted"
