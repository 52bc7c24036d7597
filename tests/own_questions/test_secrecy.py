"""Until the release, nothing of an own question's key reaches a student, by any route."""

import hashlib
import html
import io
import json
import re

import pytest

from tests.course_support import exam_rules
from tests.own_questions.online_support import homework, picture
from tests.own_questions.support import OVERLAP, drawn, members
from tests.plain_browser import url_of
from tests.views.test_access import ANYONE, STUDENT
from webapp import api
from webapp.errors import BadInput
from webapp.exams.exam import Plan
from webapp.problems.generating import own_variant
from webapp.problems.own_questions.reading import read_question
from webapp.store import assignments, releases
from webapp.views.practice import address

KEY_PICTURE = picture(7)
# Each secret has "zq" in it, or is one of the numbers below.
PLANTED = {
    "title": "Planted",
    "statement": "There are [[shown]] pages.",
    "require": ["zqhidden != 424242"],
    "variables": {
        "shown": {"from": 10, "to": 90},
        "zqhidden": {"one_of": [731597]},
        "zqword": {"one_of": ["zqvalue"]},
        "zqderived": "zqhidden + 86421",
    },
    "parts": [
        {
            "id": "count",
            "ask": "How many are there?",
            "answer": "zqderived + 13579",
            "decimals": 0,
            "hint": "Count them.",
            "explanation": "zqexplanation ![zqalt](zqfile.png)",
            "mistakes": [{"id": "zqslip", "answer": "zqhidden + 246813", "message": "zqmessage"}],
        },
        {"id": "share", "ask": "And the share?", "answer": "count / 975.31"},
        {
            "id": "one",
            "ask": "Which one?",
            "choices": {"zqright": "Red", "zqwrong": "Green", "zqother": "Blue"},
            "answer": "'zqright' if count > 557799 else 'zqwrong'",
            "explanation": "zqbecause",
        },
        {
            "id": "some",
            "ask": "Which ones?",
            "choices": {"zqfirst": "Oak", "zqsecond": "Elm", "zqthird": "Ash"},
            "right": ["zqfirst", "zqthird"],
        },
        {"id": "word", "ask": "Name it.", "accept": ["zqaccepted", "zqsynonym"]},
        {"id": "why", "ask": "Why?", "rubric": ["zqrubric", "zqmissed"], "model": "zqmodel"},
        {"id": "proof", "ask": "Prove it.", "model": "zqproof"},
    ],
    "pictures": {"zqfile.png": KEY_PICTURE},
}
NUMBERS = "424242 731597 86421 818018 13579 831597 246813 978410 975.31 852.6 557799"
PICTURES = KEY_PICTURE[-60:-20], hashlib.sha256(KEY_PICTURE.encode()).hexdigest()
WRONG = {"count": "5", "share": "7.5", "word": "no idea", "why": "Because.", "proof": "Clear."}


def secrets_in(replies):
    """A page's random id, its times and digests, and a public key could hold a marker by chance."""
    said = " ".join(f"{reply.headers} {html.unescape(reply.text)}" for reply in replies)
    pictures = {each for each in PICTURES if each in said}
    said = re.sub(r'name="page_id" value="[^"]*"|base64,[^"]*|"n": ?"[\w-]{342}"', "", said)
    numbers = {n for n in NUMBERS.split() if re.search(rf"(?<![\w.]){re.escape(n)}", said)}
    return {*re.findall(r"zq\w+", said, re.I), *numbers, *pictures}


def everything_said(school, sitting, practice):
    """Ask each route that a student may open, with each action on each part."""
    _, exam_id, member_id = sitting.place
    values = {"course_id": school.course.id, "exam_id": exam_id, "number": 1, "link": "x"}
    values |= {"question_id": int(practice.split("/")[-2]), "revision": 1, "seed": 1}
    values |= {"digest": "zero", "code": "x", "item_id": exam_id}
    verbs = ("check", "hint", "hint", "reveal", "fill")
    actions = [f"{verb}:{part['id']}" for part in PLANTED["parts"] for verb in verbs]
    for rule in school.app.url_map.iter_rules():
        if rule.endpoint in f"{STUDENT} {ANYONE}".split() and "sign_out" not in rule.endpoint:
            url = rule.build({name: values[name] for name in rule.arguments})[1]
            if "GET" in rule.methods:
                yield school.student.get(url, follow_redirects=True)
            if rule.endpoint == "work.save":
                yield school.student.post(url, json=sitting.body({}))
            elif "POST" in rule.methods:
                for action in actions if rule.endpoint == "work.question" else ["reveal:count"]:
                    yield school.student.post(url, data={"action": action})
    # The instructor hands this file to a student who asks for their data.
    export = school.teacher.get(f"/courses/{school.course.id}/people/{member_id}/data.json")
    assert "Planted" in export.text
    yield export


@pytest.mark.parametrize(
    ("rules", "exercise"),
    [
        (homework, ""),
        pytest.param(exam_rules, "", marks=pytest.mark.thorough),
        pytest.param(homework, "heaps", marks=pytest.mark.thorough),
        pytest.param(exam_rules, "heaps", marks=pytest.mark.thorough),
    ],
)
def test_no_secret_reaches_a_student_before_the_release(school, rules, exercise):
    question = PLANTED | {"exercise": exercise}
    practice = school.offer(question)
    exam_id = school.assign(question, rules=rules())
    sitting = school.course.sitting(exam_id)
    assert "How many are there?" in school.student.get(sitting.url).text
    assert not secrets_in([school.student.get(sitting.url)])
    cells = sitting.task().problem.key.cells
    wrong = {"one": cells["one"].answer_type.labels["zqother"], "some": "nothing like it"}
    sitting.save(WRONG | wrong)
    assert not secrets_in(everything_said(school, sitting, practice))

    sitting.save({}, hand_in=True)
    mark = {"cell": "why", "seen": hashlib.sha256(b"Because.").hexdigest(), "ticks": [1]}
    url = f"/assignments/{exam_id}/marking/{sitting.place[2]}/1"
    assert school.teacher.post(url, data=mark).status_code == 303
    assert "zqmissed" in school.teacher.get(sitting.staff_url).text  # now a grade is stored
    assert not secrets_in(everything_said(school, sitting, practice))

    releases.release(school.database, exam_id, True)
    shown = secrets_in([school.student.get(f"{sitting.url}/result")])
    assert shown >= {"831597", "zqexplanation", "zqaccepted", "zqmodel", "zqmissed", PICTURES[0]}


@pytest.mark.thorough
def test_a_fault_in_a_question_is_not_quoted_to_a_student(school, monkeypatch, caplog):
    def fail(*_):
        raise BadInput("require 1: “zqhidden != 424242” does not hold")

    exam_id = school.assign(PLANTED)
    sitting = school.course.sitting(exam_id)
    late = school.browser(school.enrol_late("late").account_id)
    monkeypatch.setattr(assignments, "issues", fail)
    monkeypatch.setattr(Plan, "task", fail)
    replies = [late.post(f"{sitting.url}/start"), school.student.get(sitting.url)]
    replies.append(school.student.post(f"{sitting.url}/1"))
    assert all(each.status_code == 400 and "your instructor" in each.text for each in replies)
    assert not secrets_in(replies) and caplog.text.count("zqhidden") == 3


@pytest.mark.thorough
def test_a_page_is_the_same_whichever_choice_is_right(school):
    def page(right):
        choices = {"x": "Red", "y": "Green", "z": "Blue"}
        parts = [{"choices": choices, "right": each, "shuffle": False} for each in right]
        sitting = school.course.sitting(school.assign(members(*parts), rules=homework()))
        return school.act(sitting, "hint:p1").text

    assert page([["x"], ["x", "y"]]) == page([["z"], ["x", "y", "z"]])


@pytest.mark.parametrize("exercise", ["", pytest.param("heaps", marks=pytest.mark.thorough)])
def test_no_public_address_shows_an_own_question(school, exercise):
    problem = own_variant(read_question(OVERLAP | {"exercise": exercise}), 1)
    visitor, code = school.browser(), address.encode(problem)
    ends = "", "/solution", "/solution.pdf", "/worksheet.pdf", "/problem.json", "/what-if"
    urls = [url_of(problem) + end for end in ends]
    starts = (
        "/practice/heaps",
        "/mock/heaps",
        "/drills/heaps/vocabulary-size",
        "/find-the-slip/heaps",
    )
    urls += [f"/own/heaps?from={code}", *(f"{start}/{code}" for start in starts)]
    for url in urls:
        reply = visitor.get(url)
        assert reply.status_code == 404 and "Overlap" not in reply.text, url
    assert visitor.post(f"/practice/heaps/{code}", data={"action": "finish"}).status_code == 404
    file = io.BytesIO(json.dumps(problem.data()).encode()), "problem.json"
    refused = visitor.post("/own", data={"file": file})
    assert refused.status_code == 422 and "opens only in a course" in refused.text


@pytest.mark.thorough
def test_the_api_solves_and_checks_an_own_question(school):
    data, visitor = drawn(OVERLAP).data(), school.browser()
    solved = visitor.post("/api/v1/solve", json=data).json
    assert solved == json.loads(json.dumps(api.solve(data)))
    assert (
        visitor.post("/api/v1/check", json=data | {"answers": solved["answers"]}).json["score"] == 1
    )
    for answer in ("9^9^9^9", "1 +", "nothing"):
        refused = visitor.post(
            "/api/v1/solve", json=data | {"question": members({"answer": answer}), "values": {}}
        )
        assert refused.status_code == 400 and "p1" in refused.json["error"]
