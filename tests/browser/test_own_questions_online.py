"""An own question, a reworded exercise and a pool are set, sat, marked and practised."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_fits_and_passes_axe, download
from tests.browser.test_courses import fill, follow, press
from tests.course_support import Class
from tests.own_questions.online_support import picture
from tests.own_questions.support import OVERLAP, WIDE_OVERLAP, members
from tests.server import Server
from webapp.problems.own_questions.reading import read_question
from webapp.store import assignments, own_questions, releases, saves
from webapp.store.database import Database

WIDTH = 1280
RUBRIC = [{"text": "It ignores the *order*.", "points": 3}, {"text": "It has no $k$.", "points": 1}]
EVERY_KIND = WIDE_OVERLAP | {
    "statement": OVERLAP["statement"]
    + "\n| engine | pages |\n|-|-:|\n| A | [[a]] |\n| B | [[b]] |",
    "parts": [
        *OVERLAP["parts"][:4],
        OVERLAP["parts"][5] | {"rubric": RUBRIC, "hint": "Swap two pages."},
        OVERLAP["parts"][4],
        {"id": "proof", "ask": r"Show that $J \le 1$.", "points": 2, "room": 2},
    ],
}
REWORDED = members(
    {"id": "half", "ask": "What is half of the vocabulary?", "answer": "size / 2"},
    title="An archive",
    exercise="heaps",
    statement="A made-up archive grows. ![Noise](a.png)",
    variables={"size": {"cell": "vocabulary_size"}},
    pictures={"a.png": picture(1, side=60)},
)
SUM, PRODUCT = (
    members({"id": "result", "ask": f"What is 2 {sign} 3?", "answer": f"2 {sign} 3"}, title=title)
    for title, sign in (("Sum", "+"), ("Product", "*"))
)


class Lecture:
    """A course has these questions in its bank, and a browser for its instructor and a student."""

    def __init__(self, new_desk, site, store):
        self.store, self.course = store, Class(store)
        questions = map(read_question, (EVERY_KIND, REWORDED, SUM, PRODUCT))
        own_questions.add_all(store, self.course.id, [*questions])
        self.teacher = new_desk(self.course.teachers_token(), site).page
        self.teacher.on("dialog", lambda dialog: dialog.accept())
        self.student = new_desk(self.course.token(), site)

    def publish(self, title, **rules):
        closes = datetime.now(ZoneInfo("Europe/Berlin")) + timedelta(hours=2)
        fill(self.teacher, Title=title, **rules)
        self.teacher.locator("[name$=closes]").fill(f"{closes:%Y-%m-%dT%H:%M}")
        self.teacher.get_by_role("button", name="Generate the variants").dblclick()
        press(self.teacher, "Publish")
        expect(self.teacher.get_by_role("heading", name="Published", exact=True)).to_be_visible()

    def start(self, title):
        self.student.page.goto("/courses/1")
        follow(self.student.page, title)
        self.student.page.get_by_role("button", name="Start").dblclick()
        self.student.says("Saved")

    def work(self, exam_id):
        return saves.work(self.store, exam_id, self.course.students[0].id)

    def problem(self, exam_id, number):
        plan = assignments.load(self.store, exam_id).plan
        return plan.task(self.work(exam_id).paper, number).problem


def choice(page, name):
    return page.get_by_label(re.compile(rf"^\W*[A-C]\s*{name}\s*$"))


def look(page):
    assert_fits_and_passes_axe(page, WIDTH)


@pytest.mark.thorough
def test_own_questions_from_the_bank_to_released_grades_and_practice(new_desk, tmp_path):
    with Server("--data", tmp_path) as server:
        lecture = Lecture(new_desk, server.url, Database(tmp_path))
        set_homework_and_an_exam(lecture)
        do_the_homework(lecture)
        sit_the_exam(lecture)
        mark_and_release(lecture)
        practise(lecture)


def set_homework_and_an_exam(lecture):
    page = lecture.teacher
    page.goto("/courses/1/questions")
    listed = page.get_by_role("listitem", name=EVERY_KIND["title"])
    press(listed, "Offer in practice")
    expect(listed).to_contain_text("Take out of practice")
    follow(listed, "Homework")
    for index, title in enumerate(("An archive", "Sum"), 1):
        press(page, "Add a question")
        page.locator(f"#q{index}-exercise").select_option(label=title)
    expect(page.locator("#q2-level")).to_have_count(0)
    page.get_by_role("button", name="Add an alternative").last.click()
    page.locator("#q2-a1-exercise").select_option(label="Product")
    expect(page.locator("#q2-a1-level")).to_have_count(0)
    lecture.publish("Homework 1")
    look(page)
    page.get_by_text("Reuse or delete").evaluate("each => (each.parentElement.open = true)")
    follow(page, "Copy as a new online exam")
    lecture.publish("Midterm", Time_limit="45")
    page.goto("/courses/1/practice")
    expect(page.get_by_role("heading", name="Overlap")).to_contain_text("held back")
    look(page)


def do_the_homework(lecture):
    desk, page = lecture.student, lecture.student.page
    lecture.start("Homework 1")
    values = lecture.problem(1, 1).own.values
    twice = values["a"] + values["b"]
    desk.type({"union": str(twice), "jaccard": f"{values['both']}/{twice}"})
    page.locator('[value="check:jaccard"]').dblclick()
    expect(desk.verdict("union")).to_contain_text("Counted twice")
    expect(desk.verdict("jaccard")).to_contain_text("Carried")
    choice(page, "Recall").check()
    desk.press("check:symmetric")
    for _ in range(2):
        expect(choice(page, "Recall")).to_be_checked()
        expect(choice(page, "Cosine")).to_be_disabled()
        page.reload()
    desk.type({"name": "dice", "why": "It ignores the order."}).press("check:name")
    expect(desk.verdict("name")).to_contain_text("Correct")
    look(page)
    desk.says("Saved").hand_in()


def sit_the_exam(lecture):
    desk, page = lecture.student, lecture.student.page
    lecture.start("Midterm")
    other = page.context.new_page()
    other.goto(page.url)
    for name in ("Jaccard", "Recall"):
        choice(page, name).check()
    desk.says("Saved")
    for name in ("Jaccard", "Recall"):
        expect(choice(other, name)).to_be_checked()
    for name in ("Jaccard", "Recall"):
        choice(other, name).uncheck()
    expect(other.locator("#saving")).to_have_text("Saved")
    expect(choice(page, "Recall")).not_to_be_checked()
    assert lecture.work(2).answers[0] == {"symmetric": ""}
    other.close()

    page.context.set_offline(True)
    key = lecture.problem(2, 1).key
    desk.type({name: key.cells[name].shown for name in ("union", "jaccard", "alike")})
    desk.type({"name": "Sorensen", "why": "It ignores the order.", "proof": "It is a share."})
    for name in ("Jaccard", "Cosine"):
        choice(page, name).check()
    follow(page, "Go to question 2")
    assert page.get_by_alt_text("Noise").evaluate("each => each.naturalWidth") == 60
    desk.type({"vocabulary_size": "1001", "half": "500.5"})
    look(page)
    page.go_back()
    expect(choice(page, "Cosine")).to_be_checked()
    desk.says("Not saved")
    page.context.set_offline(False)
    desk.says("Saved")
    look(page)
    follow(page, "Question 3")
    desk.type({"result": lecture.problem(2, 3).key.cells["result"].shown}).says("Saved").hand_in()


def mark_and_release(lecture):
    page = lecture.teacher
    page.goto("/assignments/2/marking")
    look(page)
    page.get_by_label("It ignores the order.").check()
    page.get_by_role("button", name="Save and show next").dblclick()
    fill(page, Mark="1.5", Comment="Say why.")
    look(page)
    press(page, "Save and show next")
    expect(page.get_by_text("Answers still to be marked: 0 of 2")).to_be_visible()
    follow(page, "Students")
    follow(page, "Sample Student 1")
    page.get_by_label("Answer", exact=True).select_option("name")
    fill(page, Credit="100", Comment="This spelling will do.")
    press(page, "Override")
    expect(page.get_by_role("link", name="Question 1: 10.5 of 12")).to_be_visible()
    look(page)
    follow(page, "Regrade")
    page.get_by_label("At the same time").select_option("1g")
    fill(page, Reason="It was not taught.")
    press(page, "Show what would change")
    expect(page.get_by_role("row", name="Sample Student 1")).to_contain_text("down")
    press(page, "Apply this regrade")
    expect(page.get_by_text("Regraded.")).to_be_visible()
    follow(page, "Students")
    press(page, "Release the grades")
    expect(page.get_by_role("heading", name="Grades are released")).to_be_visible()
    follow(page, "Grades")
    expect(page.locator(".job")).to_have_count(0, timeout=60_000)
    look(page)
    assert b"Sample-Student-1" in download(page, page.get_by_role("button", name="Feedback PDFs"))

    page = lecture.student.page
    page.goto("/courses/1")
    expect(page.get_by_text("Practice questions")).to_have_count(0)
    follow(page, "Marked work")
    expect(page.get_by_role("link", name="Question 1: 9 of 10")).to_be_visible()
    expect(page.get_by_text("It compares sets")).to_be_visible()
    look(page)
    follow(page, "Question 2")
    expect(lecture.student.verdict("half")).to_contain_text("Carried")
    look(page)


def practise(lecture):
    desk, page = lecture.student, lecture.student.page
    for exam_id in (1, 2):
        rules = assignments.load(lecture.store, exam_id).rules
        assignments.set_rules(lecture.store, exam_id, rules.model_copy(update={"closes": 1e9}))
        releases.release(lecture.store, exam_id, True)
    page.wait_for_timeout(1_100)  # the server asks once a second what is held back
    page.goto("/courses/1")
    look(page)
    follow(page, "Overlap of two result sets")
    choice(page, "Jaccard").check()
    desk.press("check:symmetric").press("reveal:why")
    page.get_by_label("It ignores the order.").check()
    expect(page.get_by_text("it makes 3 of 4 points")).to_be_visible()
    page.reload()
    expect(choice(page, "Jaccard")).to_be_checked()
    look(page)
    own_questions.replace(lecture.store, 1, 1, read_question(SUM), 1)
    desk.type({"union": "30"}).press("check:union")
    expect(page.get_by_text("has changed this question")).to_be_visible()
    expect(desk.field("union")).to_have_value("30")
    look(page)
    page.get_by_role("link", name="Another variant").first.click()
    expect(page.get_by_text("What is 2 + 3?")).to_be_visible()
