"""The platform's roster joins a course's own, and doubles nobody."""

import pytest
from sqlalchemy import update

from tests.course_support import text_of
from tests.exam_support import everything
from tests.lti.campus import assign
from webapp.exams.design.roster import Student, read_roster
from webapp.lti.matching import Match, matches
from webapp.lti.people import Person
from webapp.store import accounts, courses, members, tables

EARLIER = b"""ID number,Name,Email
1001,"s1, Sample",old@example.org
,Sample s2,s2@example.org
,Another Name,s3@example.org
2000,Not In The LMS,
"""


@pytest.mark.parametrize("flavour", ["canvas"])
def test_a_paged_roster_comes_whole_with_its_roles_or_not_at_all(campus, lms):
    for number in range(4, 121):
        lms.enrol(f"s{number}")
    lms.enrol("a", "assistant")
    lms.enrol("o", "observer")
    lms.enrol("gone", status="Inactive")
    teacher = campus.launch("t")
    lms.trouble = lambda name: lms.requests.count("members") == 2 and name == "members" and 500
    campus.do_chores()
    assert len(campus.people()) == 1 and "answered 500" in text_of(teacher.get("/courses/1/lms"))
    campus.wait(6)
    roles = [each.role for each in campus.people()]
    assert (roles.count("student"), roles.count("assistant"), len(roles)) == (120, 1, 122)
    assert "answered 500" not in text_of(teacher.get("/courses/1/lms"))
    before = campus.people()
    campus.launch("t")
    campus.do_chores()
    assert campus.people() == before and lms.requests.count("members") == 2 + 3 + 3


def test_an_earlier_roster_is_joined_and_an_email_alone_waits_for_the_instructor(campus, lms):
    teacher = campus.launch("t")
    members.enrol(campus.database, 1, *read_roster(EARLIER))
    campus.do_chores()
    before = [each.id for each in campus.people()]
    assert len(before) == 5
    assert "as s1, Sample" in text_of(campus.launch("s1").get("/courses/1"))
    assert campus.launch("s2").reply.status_code == 303
    waiting = campus.launch("s3").reply
    assert waiting.status_code == 409 and "instructor must confirm" in text_of(waiting)
    assert "Another Name" in text_of(teacher.get("/courses/1/lms"))
    decision = {"user": "s3", "member": before[3], "is-0": "same"}
    teacher.post("/courses/1/lms/matches", data=decision)
    student = campus.launch("s3")
    assert "Another Name" in text_of(student.get("/courses/1"))
    assert [each.id for each in campus.people()] == before
    teacher.post(f"/courses/1/lms/students/{before[3]}/doubt")
    assert student.get("/courses/1").status_code == 303
    teacher.post("/courses/1/lms/matches", data=decision | {"is-0": "other"})
    assert "Sample s3" in text_of(campus.launch("s3").get("/courses/1"))
    assert len(campus.people()) == 6


def test_a_student_who_takes_anothers_details_does_not_get_their_work(campus, lms):
    campus.launch("t")
    campus.do_chores()
    victim = campus.member("s1")
    lms.enrol("x", name="Sample s1", number="1001", email="s1@example.org")
    campus.launch("x")
    assert members.load(campus.database, 1, victim.id) == victim
    assert campus.people()[-1].student_id == "s1@example.org"


def test_a_password_that_anybody_could_have_set_for_that_id_ends(campus):
    campus.launch("t")
    courses.change(campus.database, 1, joining="anyone")
    typed, course = Student(id="1001", name="Sample s1"), courses.load(campus.database, 1)
    account_id = members.claim(campus.database, course, typed, "a hash", "192.0.2.1")
    campus.do_chores()
    assert campus.member("s1").account_id == account_id
    assert accounts.load(campus.database, account_id).password is None


def test_who_leaves_the_lms_keeps_their_work_but_staff_lose_their_rights(campus, lms):
    second, tutor = lms.enrol("t2", "teacher"), lms.enrol("tutor", "non-editing")
    campus.launch("t")
    campus.do_chores()
    assert (campus.member("t2").role, campus.member("tutor").role) == ("instructor", "student")
    for _ in range(2):
        campus.launch(tutor.id)
        assert campus.member("tutor").role == "assistant"
        campus.do_chores()
    lms.courses["c1"].remove(second)
    del lms.courses["c1"][1]
    lms.courses["c1"][1].name = "Sample renamed"
    teacher = campus.launch("t")
    campus.do_chores()
    names = {each.name.removeprefix("Sample ") for each in campus.people() if each.active}
    assert names == {"t", "tutor", "s1", "renamed", "s3"}
    assert "does not list: 1" in text_of(teacher.get("/courses/1/lms"))


def test_what_the_lms_says_stays_text(campus, lms):
    lms.enrol("x", name="<img src=x>\0" + "n" * 500, number="=1+1")
    teacher = campus.launch("t")
    campus.do_chores()
    assign(campus.database, 1)
    for url in ("people", f"people/{campus.people()[-1].id}", "gradebook"):
        assert "&lt;img src=x&gt;" in teacher.get(f"/courses/1/{url}").text
    assert "'=1+1" in teacher.get("/courses/1/gradebook/files/gradebook-canvas.csv").text
    assert "\0" not in str(everything(campus.database)["members"])


@pytest.mark.parametrize(
    ("people", "found"),
    [
        ([{"number": "042", "name": "Ana Sample"}], [Match("42", True)]),
        ([{"number": "42", "name": "Bo Other"}], [Match("42", False)]),
        ([{"email": "ANA@example.org", "name": "Sample, Ana"}], [Match("42", True)]),
        ([{"email": "ana@example.org"}], [Match("42", False)]),
        ([{"email": "ana@example.org", "name": "Ana Sample", "number": "7"}], [Match("42", False)]),
        ([{"name": "Ana Sample"}], [Match("42", False)]),
        ([{"name": "Ana Sample", "number": "7"}], [None]),
        ([{"number": "42"}, {"number": "42"}], [Match("42", False)] * 2),
        ([{"name": "Ana Sample"}, {"number": "42"}], [None, Match("42", True)]),
    ],
)
def test_a_match_is_sure_only_by_an_id_or_by_an_email_with_the_whole_name(people, found):
    _, roster = read_roster(b"ID number,Name,Email\n42,Ana Sample,ana@example.org\n")
    listed = [Person(user_id=str(n), **each) for n, each in enumerate(people)]
    matched = matches(listed, roster, {"42": "Ana Sample"})
    assert [matched.get(each.user_id) for each in listed] == found


@pytest.mark.parametrize("flavour", ["canvas"])
def test_an_assistant_who_is_made_a_student_loses_the_gradebook(campus, lms):
    campus.launch("t")
    user = lms.enrol("a", "assistant")
    browser = campus.launch("a")
    assert browser.get("/courses/1/gradebook").status_code == 200
    user.role = "student"
    campus.do_chores()
    assert browser.get("/courses/1/gradebook").status_code != 200
    assert campus.member("a").role == "student"


def test_one_whom_moodle_lists_as_a_learner_assists_for_a_day_after_a_launch(campus, lms):
    campus.launch("t")
    lms.enrol("tutor", "non-editing")
    browser = campus.launch("tutor")
    campus.do_chores()
    assert browser.get("/courses/1/gradebook").status_code == 200
    with campus.database.writing() as connection:
        connection.execute(update(tables.lms_people).filter_by(user_id="tutor").values(launched=1))
    campus.launch("t")
    campus.do_chores()
    assert browser.get("/courses/1/gradebook").status_code != 200
    assert campus.launch("tutor").get("/courses/1/gradebook").status_code == 200
    assert campus.member("tutor").role == "assistant"


def test_a_middle_name_and_a_new_account_are_asked_about(campus, lms):
    teacher = campus.launch("t")
    members.enrol(campus.database, 1, *read_roster(b"ID number,Name\n7001,Sample Weber\n"))
    campus.do_chores()
    before, row = campus.people(), campus.member("s1").id
    del lms.courses["c1"][1]
    lms.enrol("again", name="Sample s1", number="1001")
    lms.enrol("w", name="Sample Maria Weber")
    campus.launch("t")
    campus.do_chores()
    assert campus.people() == before and campus.launch("again").reply.status_code == 409
    assert "Sample Maria Weber" in text_of(teacher.get("/courses/1/lms"))
    teacher.post("/courses/1/lms/matches", data={"user": "again", "member": row, "is-0": "same"})
    assert campus.launch("again").reply.status_code == 303
    linked = everything(campus.database)["lms_people"]
    assert [each.user_id for each in linked if each.member_id == row] == ["again"]


def test_a_later_file_finds_by_name_only_those_whom_the_lms_gave_no_number(campus, lms):
    lms.enrol("w", name="Sample Weber")
    campus.launch("t")
    campus.do_chores()
    file = b"ID number,Name\n7001,Sample Weber\n7002,Sample s1\n"
    assert members.enrol(campus.database, 1, *read_roster(file)).added == 1
    assert members.of(campus.database, 1)[1].find("7001") == campus.member("Weber").student_id
