"""The exam designer in Chromium, and the staff's pages when a request fails."""

import io
import random
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pages import download
from tests.course_support import instructor
from tests.exam_support import pages_of
from tests.exams.own_samples import CHOICE, WORDS, own, sums
from webapp.exams.design.blueprint import READY, blueprint_from, read_blueprint
from webapp.problems.own_questions.reading import read_question
from webapp.store import accounts, courses, exams, own_questions

QUESTIONS = re.compile("/new/questions")


@pytest.fixture
def owner(store):
    return instructor(store)


@pytest.fixture
def page(new_desk, store, owner):
    page = new_desk(accounts.sign_in(store, [owner])).page
    page.route("**/new/preview", lambda route: route.fulfill(body="A paper, which is slow to set."))
    page.goto("/exams")
    page.get_by_role("link", name="New exam").click()
    page.wait_for_load_state()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, name):
    return download(page, page.get_by_role("button", name=name, exact=True))


def test_the_draft_outlives_a_reload_and_back_and_the_next_exam_starts_afresh(page, store, owner):
    page.get_by_label("Title").fill("Midterm")
    page.locator("#q0-exercise").select_option("heaps")
    page.get_by_role("button", name="Add a question").dblclick()
    page.locator("#q1-exercise").select_option("evaluation")
    page.locator("#q1-points").fill("7")
    page.get_by_label("Unnamed papers").fill("1")
    page.reload()
    page.go_back()
    page.get_by_role("link", name="New exam").click()
    expect(page.locator("#q1-s-counts")).to_be_attached()
    press(page, "Build the papers")
    expect(page.get_by_role("heading", level=1)).to_have_text("Midterm", timeout=30_000)
    [built] = exams.listed(store, owner)
    questions = exams.load(store, built.id).blueprint.questions
    assert [(each.exercise, each.points) for each in questions] == [
        ("heaps", 10),
        ("evaluation", 7),
    ]

    page.go_back()
    expect(page.locator("#q1-points")).to_have_value("7")
    page.goto("/exams")
    page.get_by_role("link", name="New exam").click()
    expect(page.get_by_label("Title")).to_have_value("Exam")
    expect(page.locator("#restored")).to_be_hidden()


@pytest.mark.thorough
def test_a_loaded_blueprint_and_its_edits_outlive_a_reload_until_they_are_thrown_away(page):
    page.go_back()
    page.get_by_label("A saved blueprint").set_input_files(READY["recap"])
    press(page, "Load")
    page.locator("#q1-points").fill("3")
    page.wait_for_load_state()  # a person could not reload before the page's script has run
    page.reload()
    expect(page.locator("#q1-points")).to_have_value("3")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Start again")
    expect(page.locator("#q1-points")).to_have_count(0)


@pytest.mark.thorough
@pytest.mark.parametrize("early", [[], ["2"], ["Delete"]], ids=str)
def test_a_redraw_leaves_what_is_being_typed(page, early):
    held = []
    page.route(QUESTIONS, lambda route: held.append(route), times=1)
    with page.expect_request(QUESTIONS):
        page.locator("#q0-exercise").select_option("heaps")
    page.locator("#q0-exercise").press("Tab")
    for key in early:
        page.keyboard.press(key)
    held[0].continue_()
    expect(page.locator("#q0-s-essay")).to_be_attached()
    page.keyboard.type("5" if early == ["2"] else "25")
    expect(page.locator("#q0-points")).to_have_value("25")


@pytest.mark.thorough
def test_a_redraw_waits_for_the_network_and_moves_a_question_with_its_values(page):
    press(page, "Add a question")
    page.locator("#q1-points").fill("4")
    page.context.set_offline(True)
    page.locator("#q1-exercise").select_option("heaps")
    press(page, "Move up")
    expect(page.locator("#unreachable")).to_contain_text("You are offline")
    page.context.set_offline(False)
    expect(page.locator("#q0-exercise")).to_have_value("heaps")
    expect(page.locator("#q1-exercise")).to_have_value("tfidf")
    expect(page.locator("#q0-points")).to_have_value("4")
    expect(page.locator("#q1-points")).to_have_value("10")
    expect(page.locator("#unreachable")).to_be_hidden()


@pytest.mark.thorough
def test_a_proxys_refusal_is_explained_in_view_and_its_page_is_not_shown(page):
    page.get_by_label("Title").fill("Kept")
    for status, body, said in (
        (503, "", "did not answer"),
        (413, "<html><body><h1>413 Request Entity Too Large</h1></body></html>", "too large"),
    ):
        answer = {"status": status, "body": body}
        page.route("**/exams/new", lambda route, _, answer=answer: route.fulfill(**answer), times=1)
        press(page, "Build the papers")
        expect(page.locator("#unreachable")).to_contain_text(said)
        expect(page.locator("#unreachable")).to_be_in_viewport()
        expect(page.locator(".reply").last).to_be_empty()
    press(page, "Build the papers")
    expect(page.locator(".reply").last).to_contain_text("Choose a roster")
    expect(page.locator("#unreachable")).to_be_hidden()
    expect(page.get_by_label("Title")).to_have_value("Kept")


@pytest.mark.thorough
def test_a_pool_and_a_blank_question_go_from_a_restored_draft_to_the_gradebook(page, store, owner):
    course = courses.add(store, owner, "Sample course", "UTC")
    first = own_questions.add(store, course, read_question(sums()))
    page.goto(f"/exams/new?question={first}")
    page.get_by_role("button", name="Add an alternative").dblclick()
    expect(page.locator("#q0-previewed")).to_have_value("1")
    page.locator("#q0-exercise").select_option(label="Sums")
    expect(page.locator("#q0-previewed")).to_have_value("0")
    press(page, "Add a question")
    page.locator("#q1-exercise").select_option("by-hand")
    expect(page.locator("#q1-level")).to_have_count(0)
    page.locator("#q1-title").fill("A proof")
    page.get_by_label("Unnamed papers").fill("2")

    own_questions.add(store, course, read_question(WORDS))
    page.reload()
    page.locator("#q0-a1-exercise").select_option(label="Words")
    press(page, "Build the papers")
    expect(page.get_by_role("heading", level=1)).to_have_text("Exam", timeout=30_000)
    [built] = exams.listed(store, owner)
    exam = exams.load(store, built.id)
    assert [(each.heading, each.points) for each in exam.blueprint.questions] == [
        ("One of: Sums / Words", 3),
        ("A proof", 10),
    ]

    # The assistant goes by the letters that this paper prints.
    [paper] = [each for each in exam.papers if each.problems[0]["alternative"] == 2]
    printed = " ".join(each for each in pages_of(downloaded(page, "Papers")) if paper.code in each)
    porter, _ = re.findall(r"([A-D]) Porter", printed)
    _, lovins = re.findall(r"([A-D]) Lovins", printed)
    page.get_by_label("Paper code or student id").fill(paper.code)
    page.keyboard.press("Enter")
    page.get_by_text("Who wrote this paper?").wait_for()
    page.wait_for_load_state()  # the page saves nothing until its script has run
    typed = {"p1": porter.lower(), "p2": lovins, "p3": "dice", "points/p4": "1"}
    for key, text in (typed | {"points/answer": "7,5"}).items():
        page.locator(f'[data-key="{key}"]').fill(text)
        page.keyboard.press("Tab")
    expect(page.locator("#total")).to_contain_text("Total: 9.75 of 13")  # .5 + .25 + .5 + 1 + 7.5
    page.get_by_role("link", name="Grades").click()
    expect(page.get_by_role("row", name=paper.code)).to_contain_text("7.5", timeout=30_000)


@pytest.mark.thorough
def test_a_blueprint_too_large_for_the_browsers_storage_outlives_a_reload(page, tmp_path):
    noise = Image.frombytes("L", (530, 530), random.Random(1).randbytes(530 * 530))
    noise.save(picture := io.BytesIO(), "PNG")
    pictured = own(CHOICE | {"statement": "![Noise](a.png) ![More](b.png) ![Most](c.png)"})
    design = blueprint_from({"questions": [pictured] * 5}, lambda name: picture.getvalue())
    (saved := tmp_path / "b.toml").write_text(design.as_toml())
    assert saved.stat().st_size > 5_500_000
    page.go_back()
    page.get_by_label("A saved blueprint").set_input_files(saved)
    press(page, "Load")
    page.wait_for_load_state()
    page.locator("#q4-points").fill("3")
    with page.expect_response(QUESTIONS) as redrawn:
        page.reload()
    assert redrawn.value.ok
    kept = read_blueprint(downloaded(page, "Save the blueprint")).questions
    assert (kept[4].points, kept[4].question) == (3, design.questions[4].question)


@pytest.mark.thorough
def test_one_click_shortens_the_paper_and_another_undoes_it_even_after_a_reload(page):
    page.unroute("**/new/preview")
    page.goto("/exams/new?ready=homework-04")
    size = page.locator("#paper-size")
    long = size.inner_text()
    press(page, "Ask for the main steps only")
    expect(size).not_to_have_text(long)
    expect(page.get_by_role("button", name="Go back to the longer paper")).to_be_focused()
    saved = read_blueprint(downloaded(page, "Save the blueprint"))
    assert saved.questions[1].printed == ["vocabulary", "tf", "df"]
    page.reload()
    expect(page.locator("#q1-s-tf")).to_have_value("print")
    press(page, "Go back to the longer paper")
    expect(page.locator("#q1-s-tf")).to_have_value("ask")
    expect(size).to_have_text(long)
