"""A course in Chromium, from the first start to released grades. Every name is made up."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_fits_and_passes_axe, download, each_look
from tests.exam_support import rows_of
from tests.server import Server
from tests.support import key_answers
from webapp.store import assignments, members, saves
from webapp.store.database import Database

ROSTER = {
    "name": "class.csv",
    "mimeType": "text/csv",
    "buffer": b"id;name\n007;Sample One\n008;<b>Two</b>\n",
}
ZONE = "Asia/Kolkata"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def fill(page, **labelled):
    for label, text in labelled.items():
        page.get_by_label(re.compile(f"^\\s*{label.replace('_', ' ')}")).first.fill(text)


@pytest.mark.thorough
def test_from_the_first_start_to_released_grades(new_desk, tmp_path):
    with Server("--data", tmp_path) as server:
        teacher, one, two = (new_desk(site=server.url) for _ in range(3))
        page = teacher.page
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(re.search(r"http\S+/setup/\S+", server.printed)[0])
        fill(page, Your_name="Sample Teacher", Email="teacher", New_password="sample password")
        fill(page, Repeat="sample password")
        press(page, "Create the account")
        fill(page, Title="Retrieval", Time_zone=ZONE)
        press(page, "Create the course")
        follow(page, "People")
        page.locator("[name=roster]").set_input_files(ROSTER)
        press(page, "Import")
        expect(page.get_by_text("0 of 2 have joined")).to_be_visible()
        page.get_by_label("Who can join").select_option("roster")
        press(page, "Save")
        expect(page.get_by_text("Personal links are safer")).to_be_visible()
        links = rows_of(download(page, page.get_by_role("link", name="Personal links")))

        one.page.goto(page.locator("#course-link").inner_text())
        fill(one.page, Student_id="007", Your_name="sample one", New_password="my own password")
        fill(one.page, Repeat="my own password")
        press(one.page, "Join the course")
        two.page.goto(links[1]["link"])
        press(two.page, "That is me")
        for each in (one, two):
            expect(each.page.get_by_text("Nothing is assigned yet")).to_be_visible()

        follow(page, "Assignments")
        follow(page, "New online exam")
        page.locator("#q0-exercise").select_option("heaps")
        expect(page.locator("#q0-s-essay")).to_be_attached()
        closes = datetime.now(ZoneInfo(ZONE)) + timedelta(hours=2)
        fill(page, Title="Midterm", Closes=f"{closes:%Y-%m-%dT%H:%M}", Time_limit="45")
        press(page, "Generate the variants")
        press(page, "Publish")
        expect(page.get_by_role("heading", name="Published", exact=True)).to_be_visible()
        expect(page.locator(".facts")).to_contain_text(f"{closes:%H:%M}")

        store = Database(tmp_path)
        plan = assignments.load(store, 1).plan
        for desk, member in zip((one, two), members.of(store, 1)[0][1:], strict=True):
            desk.page.reload()
            follow(desk.page, "Midterm")
            press(desk.page, "Start")
            expect(desk.page.locator("#clock")).to_contain_text(re.compile("^4[45]:"))
            problem = plan.task(saves.work(store, 1, member.id).paper, 1).problem
            right = key_answers(problem)
            slip = "vocabulary_size"
            desk.sit(problem, right | ({slip: "5"} if desk is two else {}))
            if desk is one:
                desk.page.locator("textarea").fill("New words <i>never</i> stop coming.")
            desk.hand_in()
        assert one.page.goto("/work/1/result").status == 403

        follow(page, "Free text")
        expect(page.locator("blockquote")).to_have_text("New words <i>never</i> stop coming.")
        for box in page.get_by_role("checkbox").all():
            box.check()
        fill(page, Comment="Well put.")
        press(page, "Save and show next")
        expect(page.get_by_text("Answers still to be marked: 0 of 1")).to_be_visible()

        follow(page, "Students")
        follow(page, "<b>Two</b>")
        page.get_by_label("Answer", exact=True).select_option(slip)
        fill(page, Credit="50", Comment="Half for the method.")
        press(page, "Override")
        expect(page.locator("form.kept")).to_contain_text("Half for the method.")

        follow(page, "Regrade")
        page.get_by_label("At the same time").select_option(plan.parts[0][-1].label)
        fill(page, Reason="It was not taught.")
        press(page, "Show what would change")
        expect(page.get_by_role("row", name="<b>Two</b>")).to_contain_text("up")
        expect(page.get_by_role("row", name="Sample One")).to_have_count(0)  # it stays at 100%
        press(page, "Apply this regrade")
        expect(page.get_by_text("Regraded. Grades that changed: 1.")).to_be_visible()
        follow(page, "Students")
        press(page, "Release the grades")
        expect(page.get_by_role("heading", name="Grades are released")).to_be_visible()
        follow(page, "Grades")
        book = rows_of(download(page, page.get_by_role("button", name="CSV for Moodle")))
        assert float(book[0]["Midterm"]) > float(book[1]["Midterm"]) > 0

        for desk, row in zip((one, two), book, strict=True):
            desk.page.goto("/courses")
            follow(desk.page, "Marked work")
            expect(desk.page.locator(".marked h2").first).to_contain_text(f"{row['Midterm']} of")
            expect(desk.page.get_by_role("heading", name="Worked solution")).to_be_visible()
        expect(two.page.get_by_text("Half for the method.").first).to_be_visible()


STAFF_PAGES = """
    /courses /account /courses/1 /courses/1/people /courses/1/people/2 /courses/1/settings
    /exams/new?course=1&kind=homework /assignments/2 /assignments/2/marking /assignments/2/regrade
    /assignments/2/students/2 /assignments/2/students/2/saves /exams/2/grades /work/2
    /courses/1/practice /courses/1/syllabus /exams/999 /courses/1/gradebook
    /courses/1/gradebook/scheme /courses/1/gradebook/students/2
"""
STUDENT_PAGES = "/courses/1 /work/1 /work/1/result /work/2 /work/3 /work/4 /progress"
STUDENT_PAGES += " /work/1/result?question=3 /courses/1/questions/1/practice /courses/1/grades"


@pytest.mark.thorough
@each_look
def test_every_page_of_the_demo_fits_its_window_and_axe_finds_nothing(new_desk, width, scheme):
    with Server(command="demo") as server:
        links = re.findall(r"http\S+/link/\S+", server.printed)
        for link, paths in zip(links, (STAFF_PAGES, STUDENT_PAGES), strict=True):
            size = {"width": width, "height": 800}
            page = new_desk(site=server.url, viewport=size, color_scheme=scheme).page
            for path in ("/sign-in", link, *paths.split()):
                assert page.goto(path).ok == ("999" not in path), path
                inspect(page, width)
                going_on = page.get_by_role("button", name=re.compile("^(That is|Start)"))
                if going_on.count():
                    with page.expect_navigation():
                        going_on.click()
                    inspect(page, width)


def inspect(page, width):
    page.wait_for_load_state("networkidle")
    expect(page.locator(".job")).to_have_count(0, timeout=60_000)
    assert_fits_and_passes_axe(page, width)
