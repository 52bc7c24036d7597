"""Which grades go to the LMS, and how they get through one that fails, hangs or refuses."""

import json
import re
import threading
import time
from datetime import datetime

import pytest

from tests.course_support import finished, text_of
from tests.exam_support import everything, exam_of
from tests.lti.campus import assign
from tests.lti.platform import SUBMISSION, Column, Link
from tests.support import key_answers
from webapp.assignments.timing import DAY, Rules
from webapp.chores.running import do_chores
from webapp.exams.scripts import Script
from webapp.lti import calling
from webapp.store import chores, personal, releases, scripts

both = pytest.mark.parametrize("flavour", ["moodle", "canvas"])


@pytest.fixture
def teacher(campus):
    browser = campus.launch("t")
    campus.do_chores()
    return browser


@pytest.fixture
def quiz(campus, teacher):
    """s1 has all 12 points, s2 has 10, and s3 has not started."""
    exam_id = assign(campus.database, 1)
    for name, slip in (("s1", {}), ("s2", {"f1": "9"})):
        sitting = campus.sitting(exam_id, name, time.time() - 600)
        sitting.save(sitting.right() | slip, hand_in=True)
    return exam_id


def release(teacher, exam_id):
    finished(teacher, teacher.post(f"/assignments/{exam_id}/release"))


def adjust(campus, teacher, exam_id, name, points):
    url = f"/assignments/{exam_id}/students/{campus.member(name).id}/adjustments"
    assert teacher.post(url, data={"points": points, "reason": "sample"}).status_code == 303
    campus.do_chores()


def status(teacher, exam_id, name):
    page = text_of(teacher.get(f"/exams/{exam_id}/lms"))
    return re.search(rf"Sample {name} .*?(?= Sample s|$)", page)[0]


@both
def test_grades_go_once_they_are_released_and_again_when_they_change(campus, lms, teacher, quiz):
    campus.pick(item=quiz)
    campus.wait(3_600)
    assert not lms.scores and "not released" in status(teacher, quiz, "s1")
    release(teacher, quiz)
    campus.do_chores()
    assert lms.grades("Quiz") == {"s1": 12, "s2": 10} and len(lms.columns) == 1
    assert "arrived" in status(teacher, quiz, "s2")
    assert "have not started" in status(teacher, quiz, "s3")
    handed_in = datetime.fromisoformat(lms.scores[0]["submission"]["submittedAt"]).timestamp()
    assert handed_in < time.time() - 500 and lms.scores[0][SUBMISSION]["new_submission"]
    override = {"cell": "f1", "credit": 0, "comment": "sample"}
    teacher.post(
        f"/assignments/{quiz}/students/{campus.member('s1').id}/overrides/1", data=override
    )
    campus.do_chores()
    adjust(campus, teacher, quiz, "s1", "0.5")  # within the same second
    assert lms.grades("Quiz") == {"s1": 10.5, "s2": 10}
    drop = {"step": "1c", "reason": "sample", "dropped": ""}
    shown = finished(teacher, teacher.post(f"/assignments/{quiz}/regrade", data=drop))
    seen = re.search(r'name="seen" value="(\w+)"', shown)[1]
    finished(teacher, teacher.post(f"/assignments/{quiz}/regrade", data=drop | {"seen": seen}))
    campus.do_chores()
    assert lms.grades("Quiz") == {"s1": 12.6, "s2": 12}
    assert not lms.scores[-1][SUBMISSION]["new_submission"]
    count = len(lms.requests)
    campus.wait(3_600)
    assert len(lms.requests) == count and len(lms.scores) == 6


@pytest.mark.thorough
def test_an_extension_lifts_the_late_penalty_in_the_lms(campus, lms, teacher):
    due = time.time() - DAY / 2
    rules = Rules(kind="homework", closes=due, late_days=3, late_percent=25)
    sitting = campus.sitting(exam_id := assign(campus.database, 1, rules=rules), "s1")
    sitting.save(sitting.right(), hand_in=True)
    release(teacher, exam_id)
    campus.do_chores()
    assert lms.grades("Quiz") == {"s1": 9}
    teacher.post(f"{sitting.staff_url}/allowance", data={"until": "2100-01-01 00:00"})
    campus.do_chores()
    assert lms.grades("Quiz") == {"s1": 12}


@pytest.mark.thorough
def test_homework_sends_checked_work_as_it_goes_and_never_less(campus, lms, teacher):
    exam_id = assign(campus.database, 1, rules=Rules(kind="homework"))
    teacher.post(f"/exams/{exam_id}/lms/early")
    student, sitting = campus.launch("s1"), campus.sitting(exam_id, "s1")
    panel = sitting.task().problem.key.cells["tp"].place.panel.id

    def after(answers, **more):
        student.post(f"{sitting.url}/save", json=sitting.body(answers, **more))
        student.post(f"{sitting.url}/1", data={"action": f"check:{panel}"})
        campus.do_chores()
        return lms.grades("Quiz")

    sitting.save(sitting.right())
    campus.wait(3_600)
    assert not lms.scores  # points for unchecked answers would be a free check
    assert after({}) == {"s1": 6} and lms.scores[-1]["activityProgress"] == "InProgress"
    assert after({"tp": "", "fp": ""}) == {"s1": 6} and len(lms.scores) == 1
    assert after(sitting.right(), hand_in=True) == {"s1": 12}
    assert teacher.post(f"/exams/{assign(campus.database, 1)}/lms/early").status_code == 400


def test_nothing_is_sent_for_work_that_is_unmarked_reopened_or_excused(campus, lms, teacher, quiz):
    essay = campus.sitting(other := assign(campus.database, 1, "heaps", title="Essay"), "s1")
    essay.save({next(iter(essay.task().problem.key.essays)): "Words."}, hand_in=True)
    release(teacher, other)
    teacher.post(
        f"/courses/1/gradebook/students/{campus.member('s2').id}/excusals", data={"item": quiz}
    )
    release(teacher, quiz)
    campus.do_chores()
    assert "not fully marked" in status(teacher, other, "s1")
    sitting = campus.sitting(quiz, "s1")
    teacher.post(f"{sitting.staff_url}/reopen", data={"until": "2100-01-01 00:00"})
    sitting.save({"tp": "", "fp": ""}, now=time.time())
    campus.wait(3_600)
    assert lms.grades("Quiz") == {"s1": 12} and len(lms.scores) == 1
    assert "keeps the 100%" in status(teacher, quiz, "s1")


@pytest.mark.thorough
def test_hiding_the_grades_stops_a_run_that_has_begun(campus, lms, teacher, quiz):
    release(teacher, quiz)
    lms.trouble = lambda name: name == "scores" and releases.release(campus.database, quiz, False)
    campus.do_chores()
    assert len(lms.scores) == 1


@pytest.mark.thorough
def test_a_paper_exams_grades_go_back_and_a_cleared_script_erases_none(campus, lms, teacher):
    people = [campus.member(name).student for name in ("s1", "s2")]
    exam = exam_of("evaluation", people=people, title="Final")
    right = [key_answers(exam.task(paper, 1).problem) for paper in exam.papers]
    entered = right[0], {"tp": right[1]["tp"]}
    sat = [Script(p.code, p.student, [own]) for p, own in zip(exam.papers, entered, strict=True)]
    exam_id = scripts.add_exam(
        campus.database, campus.member("t").account_id, exam, sat, course_id=1
    )
    campus.wait(3_600)
    assert not lms.columns
    teacher.post(f"/exams/{exam_id}/release-grades")
    campus.do_chores()
    assert lms.grades("Final") == {"s1": 10}
    scripts.clear(campus.database, exam_id, 1)
    campus.wait(3_600)
    assert lms.grades("Final") == {"s1": 10} and len(lms.scores) == 1


def test_a_higher_grade_that_somebody_entered_in_the_lms_is_kept(campus, lms, teacher, quiz):
    release(teacher, quiz)
    campus.do_chores()
    lms.columns[1].grades["s2"] = 11.5, time.time() - 5
    adjust(campus, teacher, quiz, "s2", "1")
    campus.wait(3_600)
    assert lms.grades("Quiz")["s2"] == 11.5 and "is not from Stepmark" in status(
        teacher, quiz, "s2"
    )
    teacher.post(f"/exams/{quiz}/lms/students/{campus.member('s2').id}/replace")
    campus.do_chores()
    assert lms.grades("Quiz")["s2"] == 11


@pytest.mark.parametrize(
    ("route", "code"), [("token", 401), ("columns", 503), ("scores", 500), ("scores", 429)]
)
@pytest.mark.thorough
def test_a_failing_lms_is_tried_again_ever_more_seldom(campus, lms, teacher, quiz, route, code):
    asked = []
    lms.trouble = lambda name: name == route and (asked.append(name) or code)
    release(teacher, quiz)
    campus.do_chores()
    assert f"answered {code}" in text_of(teacher.get(f"/exams/{quiz}/lms"))
    campus.wait(20)
    campus.wait(20)
    count = len(asked)
    campus.wait(6)
    assert len(asked) == count > 2 and not lms.scores
    lms.trouble = lambda name: None
    campus.wait(3_600)
    assert lms.grades("Quiz") == {"s1": 12, "s2": 10} and len(lms.scores) == 2
    assert "answered" not in text_of(teacher.get(f"/exams/{quiz}/lms"))


@both
@pytest.mark.thorough
def test_a_request_that_hung_cannot_overwrite_a_later_grade(
    campus, lms, teacher, quiz, monkeypatch
):
    monkeypatch.setattr(calling, "PATIENCE", 1.5)
    go_on, hanging = threading.Event(), []

    def hang(name):
        if name == "scores" and not hanging:
            hanging.append(threading.current_thread())
            go_on.wait()

    lms.trouble = hang
    release(teacher, quiz)
    campus.do_chores()
    assert "did not answer" in status(teacher, quiz, "s1")
    adjust(campus, teacher, quiz, "s1", "1")
    go_on.set()
    hanging[0].join()
    assert lms.grades("Quiz") == {"s1": 13, "s2": 10}


@pytest.mark.parametrize("flavour", ["canvas"])
@pytest.mark.thorough
def test_a_refusal_is_explained_and_holds_nobody_else_up(campus, lms, teacher, quiz):
    link = campus.pick(item=quiz)
    campus.do_chores()
    lms.courses["c1"][1].role = "observer"  # after the roster was fetched
    release(teacher, quiz)
    campus.do_chores()
    assert lms.grades("Quiz") == {"s2": 10} and "is not a student" in status(teacher, quiz, "s1")
    lms.courses["c1"][1].role = "student"
    teacher.post(f"/exams/{quiz}/lms/again")
    campus.do_chores()
    assert lms.grades("Quiz") == {"s1": 12, "s2": 10} and len(lms.scores) == 2
    del lms.columns[lms.links[link].column]
    adjust(campus, teacher, quiz, "s2", "1")
    assert "may have been deleted" in status(teacher, quiz, "s2")
    campus.launch("s1", campus.pick(item=quiz))
    campus.do_chores()
    assert lms.grades("Quiz") == {"s1": 12, "s2": 11}


@pytest.mark.thorough
def test_two_servers_send_each_grade_once(campus, lms, teacher, quiz):
    release(teacher, quiz)
    time.sleep(2.1)  # the rest after the last run
    servers = [threading.Thread(target=do_chores, args=(campus.database, None)) for _ in range(4)]
    for each in servers:
        each.start()
    for each in servers:
        each.join()
    assert lms.requests.count("scores") == 2 and len(lms.columns) == 1


@pytest.mark.thorough
def test_a_server_that_was_silent_too_long_sends_no_more(campus, lms, teacher, quiz):
    release(teacher, quiz)
    time.sleep(2.1)
    held = chores.claim(campus.database)
    assert not chores.claim(campus.database)
    campus.wait(chores.HELD_FOR)
    assert lms.grades("Quiz") == {"s1": 12, "s2": 10}
    with pytest.raises(chores.TakenOver), campus.database.writing() as connection:
        chores.renew(connection, held)


@pytest.mark.thorough
def test_a_copied_link_opens_the_copied_course_and_fills_its_column(campus, lms, teacher, quiz):
    old = lms.links[campus.pick(item=quiz)]
    finished(
        teacher, teacher.post("/courses/1/copy", data={"title": "Next", "first_day": "2100-01-01"})
    )
    lms.enrol("t", "teacher", course="c2")
    lms.columns[2] = Column("c2", "Copied", 12, lms.columns[1].tag, "copy")
    lms.links["copy"] = Link("c2", old.custom, 2)
    teacher = campus.launch("t", "copy")
    teacher.post("/courses/3/lms/other", data={"course": 2})
    assert campus.launch("t", "copy").reply.location == f"/exams/{quiz + 1}"
    assert [row.url[-12:] for row in everything(campus.database)["lms_columns"]] == ["/2?type_id=1"]


def test_a_students_export_and_erasure_cover_the_lms(campus, teacher, quiz):
    release(teacher, quiz)
    campus.do_chores()
    exported = json.loads(teacher.get(f"/courses/1/people/{campus.member('s2').id}/data.json").text)
    assert exported["courses"][0]["lms"][0]["person"]["email"] == "s2@example.org"
    [exam] = exported["exams"]
    assert exam["sent_to_lms"][0]["points"] == exam["points_before_adjustments"] == 10
    personal.erase(campus.database, "1002", None)
    left = everything(campus.database)
    assert not re.search(r"\bs2\b|'1002'", str(left))
    assert len(left["deliveries"]) == len(left["totals"]) == 1


@pytest.mark.thorough
def test_a_row_that_turns_out_to_be_anothers_sends_its_grade_to_them(campus, lms, teacher, quiz):
    release(teacher, quiz)
    campus.do_chores()
    row = campus.member("s1").id
    teacher.post(f"/courses/1/lms/students/{row}/doubt")
    teacher.post("/courses/1/lms/matches", data={"user": "s1", "member": row, "is-0": "other"})
    lms.enrol("real", name="Sample s1", number="1001")
    campus.launch("real")
    campus.do_chores()
    assert lms.grades("Quiz")["real"] == 12


@pytest.mark.thorough
def test_nothing_is_sent_while_the_grade_in_the_lms_cannot_be_read(campus, lms, teacher, quiz):
    release(teacher, quiz)
    campus.do_chores()
    lms.columns[1].grades["s2"] = 11.5, time.time() - 5
    lms.trouble = lambda name: name == "results" and 500
    adjust(campus, teacher, quiz, "s2", "0.5")
    assert "could not be read" in status(teacher, quiz, "s2")
    lms.trouble = lambda name: None
    campus.wait(60)
    assert lms.grades("Quiz")["s2"] == 11.5 and "held" in status(teacher, quiz, "s2")


@pytest.mark.thorough
def test_a_later_link_adds_no_column_and_a_deleted_grade_can_go_again(campus, lms, teacher, quiz):
    release(teacher, quiz)
    campus.do_chores()
    campus.launch("s1", campus.pick(item=quiz))
    del lms.columns[1].grades["s1"]
    teacher.post(f"/exams/{quiz}/lms/again", data={"all": "1"})
    campus.wait(60)
    assert len(lms.columns) == 1 and lms.grades("Quiz") == {"s1": 12, "s2": 10}
