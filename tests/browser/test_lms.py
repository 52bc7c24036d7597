"""Stepmark in an LMS's frame, on another site, in a Chromium that blocks third parties' cookies."""

import re
import threading
import time

import pytest
from playwright.sync_api import expect

from tests.browser.desk import Desk
from tests.browser.pages import assert_fits_and_passes_axe
from tests.course_support import Sitting
from tests.lti.campus import Campus, assign, lti
from tests.lti.platform import Lms
from tests.server import Server
from webapp.store import members, releases
from webapp.store.releases import PlannedRelease


@pytest.fixture
def new_page(new_context):
    faults = []

    def make(**settings):
        context = new_context(**settings)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda event: faults.append(event.error))
        session = context.new_cdp_session(page := context.new_page())
        session.send("Network.enable")
        exceptions = {f"disableThirdPartyCookie{each}": True for each in ("Metadata", "Heuristics")}
        session.send(
            "Network.setCookieControls", {"enableThirdPartyCookieRestriction": True, **exceptions}
        )
        return page

    yield make
    assert not faults


@pytest.fixture
def server(place):
    with Server(*place.options) as running:
        yield running


@pytest.fixture
def flavour():
    return "moodle"


@pytest.fixture
def lms(flavour, server):
    with Lms(flavour, "localhost") as running:  # Stepmark is at 127.0.0.1, which is another site
        running.knows_tool_at(server.url)
        running.enrol("t", "teacher")
        running.enrol("s1")
        yield running


def in_frame(page, lms, user, link):
    page.goto(f"{lms.url}/open/{user}/{link}?frame")
    return page.frame_locator("iframe")


def eventually(condition):
    for _ in range(900):
        if condition():
            return
        time.sleep(0.1)
    raise TimeoutError


@pytest.mark.parametrize("flavour", ["moodle", "canvas"])
@pytest.mark.thorough
def test_from_a_teachers_first_click_to_a_grade_in_the_lms(lms, place, database, new_page):
    lti("add", *lms.options, *place.options)  # while the server runs
    teacher = in_frame(new_page(), lms, "t", "pick")
    teacher.get_by_role("link", name="New homework").click()
    teacher.locator("[name=q0-exercise]").select_option("evaluation")
    expect(teacher.locator("#questions")).to_contain_text("TP, FP and FN")
    teacher.get_by_role("button", name="Generate the variants").click()
    teacher.get_by_role("button", name="Publish and choose").click()
    expect(teacher.get_by_text("Links added: 1")).to_be_visible()

    frame = in_frame(page := new_page(), lms, "s1", lms.picked[0])
    frame.get_by_role("button", name="Start").click()
    expect(frame.locator("#bar")).to_be_visible()
    tool = page.frame("tool")
    tool.evaluate("document.cookie = 'plain=1; SameSite=None; Secure'")
    assert "plain" not in tool.evaluate("document.cookie")  # so the blocking is on
    sitting = Sitting(database, 1, members.of(database, 1)[0][1], time.time())
    Desk(tool, "").type(sitting.right()).says("Saved")
    page.once("dialog", lambda dialog: dialog.accept())
    frame.get_by_role("button", name="Submit").click()
    expect(frame.get_by_text("Your work is submitted")).to_be_visible()

    with database.writing() as connection:
        releases.plan(connection, 1, PlannedRelease(time.time(), waits=True))
    eventually(lambda: lms.grades("Homework") == {"s1": 10})
    page.goto(f"{lms.url}/open/s1/{lms.picked[0]}")  # in a window of its own
    page.get_by_role("link", name="See your marked work").click()
    expect(page).to_have_url(re.compile("/work/1/result"))


@pytest.mark.thorough
def test_a_frame_with_no_cookies_at_all_goes_on_in_a_new_window(lms, place, new_page):
    lti("add", *lms.options, *place.options)
    page = new_page()

    # As in a browser that has no partitioned cookies: what the frame's login sets is lost.
    def without_cookies(route):
        reply = route.fetch(
            max_redirects=0, headers=route.request.headers | {"Sec-Fetch-Dest": "iframe"}
        )
        page.context.clear_cookies()
        route.fulfill(status=302, headers={"Location": reply.headers["location"]})

    page.route("**/lti/login", without_cookies)
    frame = in_frame(page, lms, "t", "pick")
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open Stepmark").click()
    opened.value.get_by_role("button", name="Choose this topic").click()
    expect(frame.get_by_text("Links added: 1")).to_be_visible()


@pytest.mark.thorough
def test_registering_in_a_frame_tells_the_lms_and_no_other_site_may_frame(
    lms, place, server, new_page
):
    link = lti("link", "--url", server.url, *place.options).output.strip()
    lms.registration_tokens, page = {"once"}, new_page()
    page.goto(f"{lms.url}/configuration")
    address = f"{link}&registration_token=once&openid_configuration={lms.url}/configuration"
    framing = """(src) => new Promise((done) => {
        const frame = Object.assign(document.createElement("iframe"), { src, name: "tool" });
        addEventListener("message", ({ data }) => done(data.subject));
        if (!src.includes("register")) frame.onload = () => done();
        document.body.append(frame);
    })"""
    assert page.evaluate(framing, address) == "org.imsglobal.lti.close"
    with Lms(host="localhost") as stranger:
        for site, is_shown in ((lms, True), (stranger, False)):
            page.goto(f"{site.url}/configuration")
            page.evaluate(framing, f"{server.url}/sign-in")
            assert page.frames[1].url.startswith(server.url) == is_shown


@pytest.mark.thorough
def test_grades_arrive_once_though_the_lms_hangs_and_the_server_is_killed(
    lms, place, database, server
):
    for number in range(2, 7):
        lms.enrol(f"s{number}")
    campus = Campus(place, database, lms).register()
    teacher = campus.launch("t")
    eventually(lambda: len(campus.people()) == 7)
    exam_id = assign(database, 1)
    for number in range(1, 7):
        sitting = campus.sitting(exam_id, f"s{number}")
        sitting.save(sitting.right(), hand_in=True)
    hanging = threading.Event()

    def hang_at_the_third(name):
        if name == "scores" and len(lms.scores) == 2 and not hanging.is_set():
            hanging.set()
            lms.over.wait()
            return 504

    lms.trouble = hang_at_the_third
    teacher.post(f"/assignments/{exam_id}/release")
    assert hanging.wait(60)
    server.kill()
    with Server(*place.options), server:  # two servers find the same chore
        eventually(lambda: len(lms.scores) == 6)
    assert lms.grades("Quiz") == {f"s{number}": 12 for number in range(1, 7)}
    assert lms.requests.count("scores") == 7


@pytest.mark.thorough
@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_the_pages_of_a_connection_fit_and_axe_finds_nothing(
    lms, place, database, server, new_page, scheme, width
):
    lti("add", *lms.options, *place.options)
    size = {"width": width, "height": 800}
    page = new_page(viewport=size, color_scheme=scheme)
    page.goto(f"{lms.url}/open/t/pick")
    page.wait_for_url("**/lms/pick?*")
    pick = page.url
    assert_fits_and_passes_axe(page, width)
    eventually(lambda: len(members.of(database, 1)[0]) == 2)
    releases.release(database, exam_id := assign(database, 1), True)
    link = lti("link", "--url", server.url, *place.options).output.strip()
    paths = (
        "/courses/1/lms",
        f"/exams/{exam_id}/lms",
        "/courses/1/people/2",
        "/account",
        "/lti/launch",
    )
    for url in (pick, link, *(server.url + path for path in paths)):
        page.goto(url)
        assert_fits_and_passes_axe(page, width)
