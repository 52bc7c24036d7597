"""The editor of own questions in Chromium. Every name is made up."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.editor import (
    add,
    expect_sound,
    field,
    fill,
    press,
    row,
    write_choices,
    write_the_overlap_question,
)
from tests.browser.pages import assert_fits_and_passes_axe, download, each_look
from tests.course_support import Class
from tests.exam_support import pages_of
from tests.own_questions.editing import png
from tests.own_questions.support import OVERLAP
from webapp.problems.own_questions.reading import read_question
from webapp.store import accounts, assignments, exams, grades, own_questions
from webapp.views.access import COOKIE

PICTURE = {"name": "Two sets.png", "mimeType": "image/png", "buffer": png()}
TABLE = "\n\n| engine | pages |\n| --- | --- |\n| A | [[a]] |\n| B | [[b]] |\n"


@pytest.fixture
def course(store):
    return Class(store, size=1)


@pytest.fixture
def page(new_desk, course):
    page = new_desk(course.teachers_token()).page
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def open_editor(page, course, path="new"):
    page.goto(f"/courses/{course.id}/questions/{path}")
    expect(page.locator("#shown .statement")).to_be_visible()


def add_picture(page, file=PICTURE):
    with page.expect_file_chooser() as opened:
        press(page, "Add a picture")
    opened.value.set_files(file)


def saved(page, course):
    expect(page.locator("#done")).to_contain_text("is saved")
    return [each.question for each in own_questions.of_course(course.database, course.id)]


def expect_rich_statement(page):
    for shown in ("math", "table", "img"):
        expect(page.locator(f".statement {shown}")).to_be_visible()


def as_marked(question):
    """The form makes up the names of mistakes, and of choices that no formula uses."""
    parts = [
        part.model_dump(exclude={"choices", "right", "mistakes"})
        | {"choices": {text: n in (part.right or ()) for n, text in (part.choices or {}).items()}}
        | {"mistakes": [(each.answer, each.message) for each in part.mistakes]}
        for part in question.parts
    ]
    return question.title, question.variables, question.require, parts


@pytest.mark.thorough
def test_from_an_empty_course_to_a_slip_that_is_named_and_carried(page, new_desk, course, store):
    def put_beside_tfidf(on):
        page.get_by_role("link", name=on, exact=True).click()
        press(page, "Add a question")
        expect(page.locator("#q1-exercise")).to_have_value("tfidf")

    page.goto(f"/courses/{course.id}")
    page.get_by_role("link", name="Questions").click()
    page.get_by_role("link", name="New question").click()
    write_the_overlap_question(page, OVERLAP | {"statement": OVERLAP["statement"] + TABLE})
    field(page, "Text above the parts").press("Control+End")
    add_picture(page)
    expect(row(page, "Picture 1")).to_be_visible()
    page.reload()
    expect_rich_statement(page)
    expect_sound(page)
    press(page, "Save")
    [question] = saved(page, course)
    assert as_marked(question) == as_marked(read_question(OVERLAP))

    put_beside_tfidf("Paper exam")
    page.get_by_label("Unnamed papers").fill("1")
    press(page, "Build the papers")
    expect(page.get_by_role("heading", level=1)).to_have_text("Exam", timeout=60_000)
    paper = " ".join(pages_of(download(page, page.get_by_role("button", name="Papers").first)))
    assert OVERLAP["parts"][0]["ask"] in paper and "TF-IDF" in paper

    # Homework has a secret seed. With this condition, the slip turns the choice in every variant.
    page.goto(f"/courses/{course.id}/questions")
    page.get_by_role("link", name="Edit").click()
    add(page, "Add a condition", {"Condition": "both / (a + b) < 0.19 and jaccard > 0.2"})
    press(page, "Save")
    assert len(saved(page, course)[0].require) == 2
    [exam] = exams.listed(store, course.owner)
    assert exams.load(store, exam.id).blueprint.questions[0].question.digest == question.digest

    put_beside_tfidf("Homework")
    press(page, "Generate the variants")
    press(page, "Publish")
    expect(page.get_by_role("heading", name="Published", exact=True)).to_be_visible()

    student = new_desk(course.token())
    student.page.goto(f"/courses/{course.id}")
    student.page.get_by_role("link", name="Homework").first.click()
    press(student.page, "Start")
    expect_rich_statement(student.page)
    read = student.page.locator(".statement p", has_text="Engine A").inner_text()
    a, b, both = map(int, re.findall("[0-9]+", read))

    def check(part):
        student.page.locator(f'button[value="check:{part}"]').click()
        return student.verdict(part)

    student.type({"union": str(a + b)})
    expect(check("union")).to_contain_text("Counted twice")
    expect(student.page.get_by_text("A page that both return counts once.")).to_be_visible()
    student.type({"jaccard": f"{both / (a + b):.3f}"})
    expect(check("jaccard")).to_contain_class("carried")
    student.page.locator("label.option", has_text="No").click()
    expect(check("alike")).to_contain_class("carried")
    [homework] = assignments.of_course(store, course.id)
    plan, graded = grades.of_one(store, homework.id, course.students[0].id)
    assert graded.grade(plan).points == 3  # those of the second and the third part


@pytest.mark.thorough
def test_a_question_is_written_and_saved_and_a_reload_loses_nothing(page, course):
    open_editor(page, course)
    fill(page, {"Title": "Double", "Text above the parts": "Take [[n]]."})
    add(page, "Add a variable", {"From": 21, "To": 21})
    fill(page, {"Question": "What is twice that?", "Answer, as a formula": "2 * m"})
    add_picture(page)
    expect(row(page, "Picture 1")).to_be_visible()
    page.reload()
    answer = field(page, "Answer, as a formula")
    expect(answer).to_have_accessible_description("“m” is not known. You can use n.")
    answer.fill("2 * n")
    expect(page.locator("#shown")).to_contain_text("Take 21.")
    expect(answer).to_be_focused()
    page.get_by_role("button", name="Save").dblclick()
    [question] = saved(page, course)
    assert question.parts[0].answer == "2 * n" and [*question.pictures] == ["Two-sets.png"]


@pytest.mark.thorough
def test_nothing_is_lost_offline_or_signed_out_or_by_a_save_with_faults(page, course, site):
    open_editor(page, course)
    page.context.set_offline(True)
    fill(page, {"Title": "Kept", "Question": "First?", "Kind of answer": "Marked by hand"})
    page.get_by_role("button", name="Add a part").dblclick()
    second = row(page, "Part 2")
    fill(second, {"Question": "Second?", "Kind of answer": "Single choice"})
    write_choices(second, {"yes": "Yes", "no": "No"}, right=["yes", "no"])
    second.get_by_role("button", name="Move up").first.press("Enter")
    expect(row(page, "Part 1").get_by_role("button", name="Move up").first).to_be_focused()
    press(page, "Save")
    expect(page.locator("#unreachable")).to_contain_text("You are offline")
    page.context.set_offline(False)
    expect(page.locator("#shown .step").first).to_contain_text("Second?")

    page.context.clear_cookies()
    press(page, "Save")
    expect(page.locator("#outcome")).to_contain_text("You are signed out")
    page.goto("/sign-in")
    token = accounts.sign_in(course.database, [course.owner])
    page.context.add_cookies([{"name": COOKIE, "value": token, "url": site}])
    page.go_back()
    fill(row(page, "Part 2"), {"Question": ""})
    press(page, "Save")
    expect(page.locator("#outcome")).to_contain_text("kept as a draft")
    expect(field(row(page, "Part 2"), "Question")).to_be_focused()

    other = page.context.new_page()
    other.goto(f"/courses/{course.id}/questions")
    other.get_by_role("link", name="Kept").click()
    fill(row(other, "Part 2"), {"Question": "First?"})
    press(other, "Save")
    [question] = saved(other, course)
    assert [(part.id, part.ask, part.right) for part in question.parts] == [
        ("part1", "Second?", ["choice2"]),
        ("part2", "First?", None),
    ]
    expect(other.get_by_text("Your drafts")).to_have_count(0)
    other.go_back()
    expect(other.get_by_role("heading", level=1)).to_have_text("Edit a question")


@pytest.mark.thorough
def test_a_late_preview_is_not_shown_and_a_stale_page_asks_before_it_replaces(page, course):
    question_id = own_questions.add(course.database, course.id, read_question(OVERLAP))
    open_editor(page, course, question_id)
    held = []
    page.route("**/preview", lambda route: held.append(route), times=1)
    with page.expect_request("**/preview"):
        fill(page, {"Title": "Early"})
    fill(page, {"Title": "Mine"})
    expect(page.locator("#statement-title")).to_have_text("Mine")
    held[0].continue_()

    theirs = read_question(OVERLAP | {"title": "Theirs"})
    own_questions.replace(course.database, course.id, question_id, theirs, 1)
    page.reload()
    press(page, "Save")
    expect(page.locator("#outcome")).to_contain_text("Somebody has saved this question")
    expect(page.locator("#statement-title")).to_have_text("Mine")
    press(page, "Replace their version")
    assert [each.title for each in saved(page, course)] == ["Mine"]

    open_editor(page, course, question_id)
    fill(page, {"Title": "Orphan"})
    own_questions.remove(course.database, course.id, question_id)
    page.reload()
    press(page, "Save")
    press(page, "Save mine as a new question")
    assert [(each.title, len(each.parts)) for each in saved(page, course)] == [("Orphan", 6)]


@pytest.mark.thorough
@each_look
def test_the_bank_and_the_editor_fit_their_window_and_axe_finds_nothing(
    new_desk, course, width, scheme
):
    question_id = own_questions.add(course.database, course.id, read_question(OVERLAP))
    look = {"viewport": {"width": width, "height": 800}, "color_scheme": scheme}
    page = new_desk(course.teachers_token(), **look).page
    open_editor(page, course, question_id)
    add_picture(page)
    expect(page.locator("#shown img")).to_be_visible()
    fill(row(page, "Part 2"), {"Answer, as a formula": "both / onion"})
    press(page, "Save")
    expect(page.locator("[aria-invalid]")).to_be_focused()
    # Axe takes a field that has scrolled under the bar for one that is too small.
    page.locator("#save-bar").evaluate("bar => (bar.style.position = 'static')")
    assert_fits_and_passes_axe(page, width)
    page.goto(f"/courses/{course.id}/questions")
    assert_fits_and_passes_axe(page, width)


@pytest.mark.thorough
def test_closing_the_tab_asks_only_while_something_is_not_saved(new_desk, course):
    context = new_desk(course.teachers_token()).page.context
    open_editor(page := context.new_page(), course)
    field(page, "Title").press_sequentially("Half")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    page.on("dialog", lambda dialog: dialog.dismiss())
    press(page, "Save")
    expect(page.locator("#outcome")).to_contain_text("kept as a draft")
    with page.expect_event("close"):
        page.close(run_before_unload=True)


@pytest.mark.thorough
def test_a_photograph_is_shrunk_and_a_drawing_is_converted(page, course):
    noise = png(2400, 1200, random.Random(0).randbytes(2400 * 1200))
    drawing = (
        b'<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40"><circle r="9"/></svg>'
    )
    files = [
        {"name": "photo.png", "mimeType": "image/png", "buffer": noise},
        {"name": "sets.svg", "mimeType": "image/svg+xml", "buffer": drawing},
        {"name": "sets.svg", "mimeType": "image/svg+xml", "buffer": drawing},
    ]
    open_editor(page, course, "new?example=overlap")
    for number, file in enumerate(files, 1):
        add_picture(page, file)
        expect(row(page, f"Picture {number}")).to_be_visible()
    add_picture(page, {"name": "notes.png", "mimeType": "image/png", "buffer": b"Words"})
    expect(page.locator("#picture-status")).to_contain_text("“notes.png” was not added")
    press(page, "Save")
    assert [*saved(page, course)[0].pictures] == ["photo.jpg", "sets.png", "sets-2.png"]


@pytest.mark.thorough
def test_the_preview_is_worked_as_a_student_would_work_it(page, course):
    open_editor(page, course, own_questions.add(course.database, course.id, read_question(OVERLAP)))
    step = page.locator("#shown .step", has_text="symmetric?")
    for choice in ("Jaccard", "Cosine"):
        step.locator("label", has_text=choice).click()
    press(step, "Check")
    expect(step.locator(".verdict")).to_contain_class("correct")
    page.locator('[name="a.union"]').fill("1000")
    page.keyboard.press("Enter")
    expect(page.locator("#shown .verdict.wrong")).to_have_count(1)
    first = page.locator(".statement").inner_text()
    press(page, "Another variant")
    expect(page.locator('[name="a.union"]')).to_have_value("")
    assert page.locator(".statement").inner_text() != first
    press(page, "On paper")
    expect(page.get_by_alt_text("Page 1 of the paper")).to_be_visible()
