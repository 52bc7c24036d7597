"""A course's members practise its own questions, unless that would give an exam's key away."""

import time

import pytest
from bs4 import BeautifulSoup
from werkzeug.test import EnvironBuilder

from tests.course_support import Class, text_of
from tests.exam_support import exam_of
from tests.own_questions.online_support import homework, picture
from tests.own_questions.support import OVERLAP, drawn, members
from webapp.assignments.question_traces import question_traces
from webapp.dispatching import lane_for
from webapp.problems.own_questions.reading import read_question
from webapp.store import assignments, own_questions, releases, scripts

PARTIAL = {"HX-Request": "true"}
CHOICE = {"ask": "Which is symmetric?", "choices": {"a": "Dice", "b": "Recall"}, "right": "a"}


def is_open(school, url):
    school.catch_up()
    listed = url in school.student.get(f"/courses/{school.course.id}").text
    replies = [school.student.get(url + end) for end in ("", "/1/5", "/1/5/solution")]
    replies.append(school.student.post(f"{url}/1/5", data={"action": "reveal:union"}))
    assert {each.status_code for each in replies} == ({200, 302} if listed else {410})
    return listed


def told(school):
    return text_of(school.teacher.get(f"/courses/{school.course.id}/practice"))


def test_a_student_checks_gets_hints_and_a_score_and_reads_the_solution(school):
    url, values = school.offer(OVERLAP), drawn(OVERLAP, 5).own.values
    assert is_open(school, url)
    assert len({school.student.get(url).location for _ in range(3)}) == 3
    form = {"a.union": str(values["a"] + values["b"]), "action": "finish"}
    form["progress"] = '{"hints": {"jaccard": 2}, "revealed": ["name"]}'
    page = BeautifulSoup(school.student.post(f"{url}/1/5", data=form).text, "html.parser")
    for said in ("counts once", "Your score: 0 of 6", "What share of all", "Sørensen"):
        assert said in page.text
    assert page.select_one("#first-tries")["value"] == "[]" and "Results only" not in page.text
    solution = BeautifulSoup(school.student.get(f"{url}/1/5/solution").text, "html.parser")
    assert "It compares sets" in solution.text
    for each in (page, solution):
        links = {link["href"] for link in each.select("main a:not([href^='#'])")}
        assert links <= {url, f"{url}/1/5", f"{url}/1/5/solution", f"/courses/{school.course.id}"}


@pytest.mark.thorough
def test_free_text_alone_is_assessed_by_its_weights(school):
    rubric = [{"text": "Order", "points": 3}, {"text": "Size", "points": 0.5}]
    url = school.offer(members({"rubric": rubric}, {"points": 2}))
    form = {"progress": '{"revealed": ["p1", "p2"]}', "a.p1.point.1": "y"}
    page = text_of(school.student.post(f"{url}/1/5", data=form))
    assert "3 of 3.5 points" in page and "it has no score" in page and "0 of 0" not in page


@pytest.mark.thorough
def test_only_the_courses_members_get_in(school):
    url, other = school.offer(OVERLAP), Class(school.database)
    assert school.browser().get(f"{url}/1/5").status_code == 303
    stranger = school.browser(other.students[0].account_id)
    assert stranger.get(f"{url}/1/5").status_code in (403, 404)
    assert stranger.get(url.replace(f"/{school.course.id}/", f"/{other.id}/", 1)).status_code == 410
    own_questions.set_in_practice(school.database, school.course.id, 1, False)
    assert not is_open(school, url)
    assert lane_for(school.app, EnvironBuilder(f"{url}/1/5").get_environ()) == "visitors"


@pytest.mark.thorough
def test_an_edited_question_is_not_marked_against_other_numbers(school):
    url = school.offer(members({"answer": "2"}))
    form = {"action": "check:p1", "a.p1": "2"}
    assert "All correct" in school.student.post(f"{url}/1/5", data=form, headers=PARTIAL).text
    edited = read_question(members({"answer": "3"}))
    own_questions.replace(school.database, school.course.id, 1, edited, 1)
    replies = [school.student.post(f"{url}/1/5", data=form, headers=PARTIAL)]
    replies += [school.student.get(f"{url}/1/5{end}") for end in ("", "/solution")]
    assert all(r.status_code == 409 and "has changed this question" in r.text for r in replies)
    assert "1 wrong" in school.student.post(f"{url}/2/5", data=form, headers=PARTIAL).text


@pytest.mark.thorough
def test_a_check_does_not_send_a_picture_again(school):
    part = {"ask": "![Plot](a.png) What is it?", "answer": "2"}
    url = school.offer(members(part, pictures={"a.png": picture(1, side=200)}))
    reply = school.student.post(f"{url}/1/5", data={"action": "check:p1"}, headers=PARTIAL)
    address = BeautifulSoup(reply.text, "html.parser").img["src"]
    assert len(reply.data) < 6_000 and len(school.student.get(address).data) > 40_000


def test_an_assignment_holds_a_question_back_until_it_is_released_and_over(school):
    url, unrelated = school.offer(OVERLAP), school.offer(members(CHOICE))
    exam_id = school.assign(OVERLAP, published=False, rules=homework(closes=time.time() + 999))
    assert not is_open(school, url) and is_open(school, unrelated)
    assert "held back The assignment Quiz has it" in told(school)
    assert "Students cannot open this" in school.teacher.get(f"{url}/1/5").text
    assignments.publish(school.database, exam_id, True)
    releases.release(school.database, exam_id, True)
    assert not is_open(school, url)
    assignments.set_rules(school.database, exam_id, homework(closes=1_000))
    assert is_open(school, url) and "held back The" not in told(school)
    releases.release(school.database, exam_id, False)
    assert not is_open(school, url)


@pytest.mark.thorough
def test_another_courses_exam_holds_it_back_and_is_not_named(school):
    url = school.offer(members(CHOICE))
    Class(school.database).assign({"question": members(CHOICE)}, title="Secret title")
    assert not is_open(school, url)
    assert "An exam outside this course" in told(school) and "Secret" not in told(school)


@pytest.mark.thorough
def test_a_paper_exam_holds_it_back_until_its_instructor_lets_it_go(school):
    url = school.offer(OVERLAP)
    exam_id = scripts.add_exam(school.database, school.course.owner, exam_of({"question": OVERLAP}))
    assert not is_open(school, url) and "The paper exam" in told(school)
    release = f"/exams/{exam_id}/release-for-practice"
    assert school.student.post(release).status_code in (403, 404)
    assert school.teacher.post(release).status_code == 303
    assert is_open(school, url)


@pytest.mark.thorough
def test_a_reworded_exercise_is_practised_while_an_exam_on_it_runs(school):
    url = school.offer(members({"id": "my_part", "answer": "2"}, exercise="heaps"))
    school.course.sitting(school.course.assign("heaps"))
    assert is_open(school, url)
    page = school.student.post(f"{url}/1/5", data={"action": "check-all", "a.my_part": "2"})
    assert "All correct." in page.text and "Theory" in page.text


NUMBER = {"ask": "How many?", "answer": "a + b - 3"}
RANGES = {"variables": {"a": {"from": 1, "to": 9}, "b": {"from": 1, "to": 9}}}
STORY = "A crawler fetches [[a]] pages from each of 12 hosts in an hour."
RENAMED = {"choices": {"x": "Recall", "y": "dice"}, "right": "y"}
THREE = {"choices": {"a": "Dice", "b": "Recall", "c": "Precision"}, "right": "a"}


@pytest.mark.parametrize(
    ("one", "other", "is_copy"),
    [
        (members(CHOICE), members(CHOICE | RENAMED | {"points": 2}, title="Copy"), True),
        (members(THREE), members(THREE | {"ask": "Put otherwise?"}), True),
        (members(NUMBER, **RANGES), members({"answer": "a+b-3"}, CHOICE, **RANGES), True),
        (
            members(NUMBER, statement=STORY, **RANGES),
            members({"answer": "a"}, statement=STORY.replace("12", "7"), **RANGES),
            True,
        ),
        (members({"accept": ["Dice"]}), members({"accept": ["Sørensen", "dice"]}), True),
        (members({"explanation": "Order."}), members({"explanation": "Order."}), True),
        (members(CHOICE), members(CHOICE | {"ask": "Which is the newer?"}), False),
        (
            members({"answer": "a / b"}, **RANGES),
            members(NUMBER | {"answer": "a / b"}, **RANGES),
            False,
        ),
        (
            members({"ask": "Why?", "model": "Order."}),
            members({"ask": "Why?", "model": "Size."}),
            False,
        ),
    ],
)
def test_an_edited_copy_is_recognised_and_an_unrelated_question_is_not(one, other, is_copy):
    shared = question_traces(read_question(one)) & question_traces(read_question(other))
    assert bool(shared) == is_copy
