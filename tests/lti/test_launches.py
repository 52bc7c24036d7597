"""Whom a launch lets in, to what, and which launches are turned away."""

import time

import jwt
import pytest

from tests.course_support import Class, browser_of, text_of
from tests.exam_support import everything
from tests.lti.campus import CROSS_SITE, assign
from tests.lti.platform import CLAIM, ROLE, Link, Lms, private_key
from webapp.lti.people import role_of
from webapp.store import accounts, attempts, courses, members
from webapp.views.access import COOKIE, FRAME_COOKIE

both = pytest.mark.parametrize("flavour", ["moodle", "canvas"])
IN_A_FRAME = {"Sec-Fetch-Dest": "iframe"}


@both
def test_a_teacher_makes_the_course_and_a_student_opens_their_own_work(campus, lms):
    early = campus.launch("s1").reply
    assert early.status_code == 403 and "Ask its teacher" in text_of(early)
    teacher = campus.launch("t")
    assert "This course is new" in text_of(teacher.get(teacher.reply.location))
    course = courses.load(campus.database, 1)
    assert (course.title, course.joining) == ("Course c1", "nobody")
    assert course.zone == ("Europe/Berlin" if lms.is_canvas else "UTC")
    link = campus.pick(item=(exam_id := assign(campus.database, 1)))
    assert (lms.links[link].title, lms.columns[1].maximum) == ("Quiz", 12)
    student = campus.launch("s2", link)
    assert student.reply.location == f"/work/{exam_id}"
    assert student.post(f"/work/{exam_id}/start").status_code == 303
    assert attempts.load(campus.database, exam_id, campus.member("s2").id).is_started
    assert campus.member("s2").student_id == "1002"
    assert student.get(f"/assignments/{exam_id}").status_code == 403
    assert campus.launch("t", link).reply.location == f"/exams/{exam_id}"


def test_a_link_opens_a_topic_the_course_or_a_new_homework(campus, lms):
    practice, whole = campus.pick(practice="tfidf"), campus.pick()
    assert campus.pick(cancel=1) is None and not lms.columns
    assert campus.launch("s1", practice).reply.location == "/practice/tfidf"
    assert campus.launch("s1", whole).reply.location == "/courses/1"
    draft = assign(campus.database, 1, published=False, title="Unseen")
    student = campus.launch("s1", campus.pick(item=draft))
    page = text_of(student.get(student.reply.location))
    assert "is not published" in page and "Unseen" not in page
    assert (
        campus.launch("s1", campus.pick(item=draft, publish=1)).reply.location == f"/work/{draft}"
    )
    assert campus.launch("s1", "pick").reply.status_code == 403


def test_a_launch_that_is_not_sound_is_turned_away_and_changes_nothing(campus, lms):
    campus.launch("t")
    now, before = time.time(), everything(campus.database)

    def signed(changes):
        return lambda claims: lms.signed(
            {n: v for n, v in (claims | changes).items() if v is not None}
        )

    faults = {
        "expired": signed({"iat": now - 200, "exp": now - 140}),
        "old, with a late expiry": signed({"iat": now - 3000, "exp": now + 600}),
        "from the future": signed({"iat": now + 3000, "exp": now + 3060}),
        "no expiry": signed({"exp": None}),
        "another key": lambda claims: lms.signed(claims, private_key("forger")),
        "no signature": lambda claims: jwt.encode(claims, None, "none", {"kid": "first"}),
        "a shared secret": lambda claims: jwt.encode(claims, "s" * 32, "HS256", {"kid": "first"}),
        "no token": lambda claims: "a.b.c",
        "another issuer": signed({"iss": "https://other.example"}),
        "another tool": signed({"aud": "client-2"}),
        "two audiences": signed({"aud": ["client-1", "client-2"], "azp": "client-1"}),
        "another party": signed({"azp": "client-2"}),
        "another deployment": signed({f"{CLAIM}deployment_id": "2"}),
        "another nonce": signed({"nonce": "guess"}),
        "nobody": signed({"sub": None}),
        "no course": signed({f"{CLAIM}context": None}),
        "no role here": signed({f"{CLAIM}roles": [f"{ROLE}institution/person#Instructor"]}),
        "an old version": signed({f"{CLAIM}version": "1.1"}),
        "another message": signed({f"{CLAIM}message_type": "LtiSubmissionReviewRequest"}),
        "senseless claims": signed({f"{CLAIM}roles": 7, f"{CLAIM}lis": "x", "iat": "now"}),
    }
    for name, forge in faults.items():
        browser, claims, state = campus.begin("s1")
        reply = campus.post(browser, forge(claims), state)
        assert 400 <= reply.status_code < 500, name
        assert any(word in text_of(reply) for word in ("LMS", "course")), name
        assert not browser.get_cookie(COOKIE), name
    after = everything(campus.database)
    assert after | {"lti_nonces": []} == before | {"lti_nonces": []}


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(campus, lms):
    browser, claims, state = campus.begin("t")
    other, _, _ = campus.begin("t")
    token, cookies = lms.signed(claims), dict(browser._cookies)
    assert campus.post(other, token, state).status_code == 401
    assert campus.post(browser, token, state).status_code == 303
    other._cookies |= cookies  # as if the cookie had been taken too
    again = campus.post(other, token, state)
    assert again.status_code == 401 and "used already" in text_of(again)


def test_two_tabs_a_fast_clock_and_a_new_key_do_no_harm(campus, lms):
    browser, first, first_state = campus.begin("t")
    _, second, second_state = campus.begin("t", browser=browser)
    first |= {"iat": first["iat"] + 90, "exp": first["exp"] + 90, "aud": [lms.client_id]}
    assert campus.post(browser, lms.signed(first), first_state).status_code == 303
    lms.key_id = "second"
    assert campus.post(browser, lms.signed(second), second_state).status_code == 303
    lms.key_id, lms.trouble = "first", lambda name: 503
    reply = campus.launch("t").reply
    assert reply.status_code == 503 and "could not fetch the LMS’s keys" in text_of(reply)


def test_a_role_in_one_course_gives_nothing_in_another(campus, lms):
    lms.enrol("s1", "teacher", course="c2")
    campus.launch("t")
    student = campus.launch("s1")
    exam_id = assign(campus.database, 1, "chi-square")
    problem = campus.sitting(exam_id, "s1").task().problem
    lms.links["edited"] = Link("c2", {"assignment": str(exam_id)})
    teacher = campus.launch("s1", "edited")
    assert teacher.reply.location == "/courses/2/lms"
    for url in (f"/assignments/{exam_id}", "/courses/1", "/courses/1/gradebook", "/courses/1/lms"):
        assert teacher.get(url).status_code == 404
    assert student.get("/courses/2").status_code == 404
    campus.app.extensions["assigned"].expire()
    for handed_in in (False, True):
        campus.sitting(exam_id, "s1").save({}, hand_in=handed_in)
        campus.app.extensions["assigned"].expire()
        assert teacher.post("/api/v1/solve", json=problem.data()).status_code == 403
        assert campus.launch("t").post("/api/v1/solve", json=problem.data()).status_code == 200


@pytest.mark.parametrize("flavour", ["canvas"])
def test_the_same_ids_and_email_on_another_platform_are_other_people(campus, lms):
    with Lms("canvas") as other:
        other.client_id = "client-2"
        other.enrol("t", "teacher")
        campus.introduce(other)
        campus.register(other).launch("t")
        stranger = campus.launch("t", lms=other)
    assert stranger.reply.location == "/courses/2/lms"
    assert stranger.get("/courses/1").status_code == 404


def test_a_student_stays_signed_in_to_their_other_course(campus, lms):
    lms.enrol("t", "teacher", course="c2")
    lms.enrol("s1", course="c2")
    campus.launch("t")
    campus.launch("t", course="c2")
    browser = campus.launch("s1")
    campus.launch("s1", course="c2", browser=browser)
    assert [browser.get(f"/courses/{n}").status_code for n in (1, 2)] == [200, 200]
    campus.launch("s2", browser=browser)
    assert browser.get("/courses/2").status_code == 404


def test_a_teachers_student_view_has_no_rights_and_leaves_no_student_behind(campus, lms):
    teacher = lms.courses["c1"][0]
    campus.launch("t")
    teacher.role = "student"
    assert campus.launch("t").get("/courses/1/people").status_code == 403
    teacher.role = "teacher"
    campus.do_chores()
    assert campus.launch("t").get("/courses/1/people").status_code == 200
    assert campus.member("t").role == "instructor"


def test_a_removed_student_stays_out(campus):
    campus.launch("t")
    campus.do_chores()
    members.set_active(campus.database, 1, campus.member("s1").id, False)
    reply = campus.launch("s1").reply
    assert reply.status_code == 403 and "removed from this course" in text_of(reply)


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        (["Instructor"], "instructor"),
        (["Learner", f"{ROLE}institution/person#Instructor"], "student"),
        ([f"{ROLE}membership#Learner", f"{ROLE}membership/Learner#Instructor"], "student"),
        (["Instructor", f"{ROLE}membership/Instructor#TeachingAssistant"], "assistant"),
        ([f"{ROLE}membership/Instructor#Grader"], "assistant"),
        ([f"{ROLE}system/person#Administrator", f"{ROLE}membership#Mentor"], None),
        (["https://other.example/membership#Instructor"], None),
    ],
)
def test_only_a_role_in_the_course_counts(roles, role):
    assert role_of(roles) == role


def test_only_registered_platforms_may_frame_a_page_and_no_other_site_may_post(campus, lms):
    browser, claims, state = campus.begin("t")
    fields = {"id_token": lms.signed(claims), "state": state}
    reply = browser.post("/lti/launch", data=fields, headers=CROSS_SITE | IN_A_FRAME)
    [cookie] = [each for each in reply.headers.getlist("Set-Cookie") if FRAME_COOKIE in each]
    assert all(word in cookie for word in ("Partitioned", "Secure", "HttpOnly", "SameSite=None"))
    browser.delete_cookie(COOKIE)
    policy = browser.get("/courses/1", headers=IN_A_FRAME).headers["Content-Security-Policy"]
    assert f"form-action 'self'; frame-ancestors {lms.url};" in policy
    from_the_lms = {"Origin": lms.url, "Sec-Fetch-Site": "cross-site"}
    assert browser.post("/courses/1/lms/disconnect", headers=from_the_lms).status_code == 403
    browser.post("/sign-out")
    assert not browser.get_cookie(FRAME_COOKIE) and not everything(campus.database)["sign_ins"]


def test_a_frame_that_gets_no_cookie_offers_a_new_window_before_it_asks_the_lms(campus, lms):
    browser = campus.app.test_client(use_cookies=False)
    fields, headers = lms.login_fields("t"), CROSS_SITE | IN_A_FRAME
    page = browser.post("/lti/login", data=fields, headers=headers, follow_redirects=True)
    assert 'target="_blank"' in page.text and fields["lti_message_hint"] in page.text


def test_an_instructors_reset_gives_no_way_into_an_lms_users_account(campus, lms):
    lms.enrol("a", "non-editing")
    campus.launch("t")
    campus.do_chores()
    campus.launch("a")
    before = campus.member("a")
    members.reset(campus.database, 1, before.id)
    assert campus.member("a").account_id is None and before.role == "assistant"


def test_a_teacher_joins_their_earlier_account_and_connects_its_course(campus):
    old = Class(campus.database)
    login = accounts.load(campus.database, old.owner).login
    browser_of(campus.app, campus.database, old.owner).post(
        "/account", data={"password": "sample-pass"}
    )
    teacher = campus.launch("t")
    assert teacher.post("/courses/2/lms/other", data={"course": old.id}).status_code == 400
    wrong = teacher.post("/account/earlier", data={"login": login, "password": "wrong"})
    assert wrong.status_code == 400 and teacher.get("/courses/1").status_code == 404
    teacher.post("/account/earlier", data={"login": login, "password": "sample-pass"})
    assert (
        teacher.post("/courses/2/lms/other", data={"course": old.id}).location == "/courses/1/lms"
    )
    campus.do_chores()
    assert [course.id for course, _ in courses.of(campus.database, [old.owner])] == [1]
    assert [each.role for each in campus.people()] == ["instructor"] + ["student"] * 5
    assert campus.launch("s1").reply.location == "/courses/1"
