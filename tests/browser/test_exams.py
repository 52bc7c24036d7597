"""The instructor's pages in Chromium. The names are made up."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_fits_and_passes_axe, download, each_look
from tests.course_support import instructor
from tests.exam_support import exam_of, pages_of, rows_of
from webapp.exams.design.blueprint import read_blueprint
from webapp.store import accounts, scripts

ROSTER = {
    "name": "class.csv",
    "mimeType": "text/csv",
    "buffer": b"id;name\n007;Sample One\n008;<b>Two</b>\n009;Sample Three\n",
}
FOUR = exam_of("tfidf", "knn", "id3", "multinomial-nb")


@pytest.fixture
def owner(store):
    return instructor(store)


@pytest.fixture
def new_desk(new_desk, store, owner):
    return partial(new_desk, accounts.sign_in(store, [owner]))


@pytest.fixture
def page(desk):
    return desk.page


@pytest.fixture
def exam_url(site, store, owner):
    return f"{site}/exams/{scripts.add_exam(store, owner, FOUR)}"


def opened(page, exam_url, paper=FOUR.papers[0]):
    page.goto(exam_url)
    page.get_by_label("Paper code or student id").click()
    page.keyboard.type(paper.code.lower())
    page.keyboard.press("Enter")
    expect(cell(page, "vocabulary")).to_be_focused()
    return page


def cell(page, key, question=1):
    return page.locator(".question").nth(question - 1).locator(f'input[data-key="{key}"]')


def note(page, key, question=1):
    return cell(page, key, question).locator("+ small")


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved", timeout=15_000)


def downloaded(page, button):
    return download(page, page.get_by_role("button", name=button, exact=True))


def test_from_the_blueprint_form_to_the_gradebook(page, site):
    page.goto(site)
    page.get_by_role("link", name="Courses").click()
    page.get_by_role("link", name="Paper exams").click()
    page.get_by_role("link", name="New exam").click()
    preview = page.get_by_alt_text("Page 1 of the paper")
    first = preview.get_attribute("src")
    page.get_by_label("Title").fill("Midterm")
    expect(preview).not_to_have_attribute("src", first, timeout=15_000)

    page.get_by_text("Steps", exact=True).click()
    page.locator("#q0-exercise").select_option("evaluation")
    page.get_by_label("TP, FP and FN").select_option("print")
    page.locator("#q0-points").fill("6")
    page.get_by_role("button", name="Add a question").click()
    page.locator("#q1-exercise").select_option("heaps")
    expect(page.locator("#q1-s-essay")).to_be_attached()
    page.locator("#q1-points").fill("nine")
    expect(page.locator("#preview")).to_contain_text("question 2: points: must be a number")
    page.locator("#q1-points").fill("9")
    page.get_by_role("button", name="Move up").click()
    expect(page.locator("#q0-exercise")).to_have_value("heaps")
    design = read_blueprint(downloaded(page, "Save the blueprint"))
    assert [(q.exercise, q.points, q.printed) for q in design.questions] == [
        ("heaps", 9, []),
        ("evaluation", 6, ["counts"]),
    ]

    page.get_by_role("button", name="Build the papers").click()
    expect(page.get_by_role("alert").last).to_contain_text("Choose a roster")
    page.get_by_label("Roster").set_input_files(ROSTER)
    page.get_by_role("button", name="Build the papers").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Midterm", timeout=30_000)
    assert "<b>Two</b>" in " ".join(pages_of(downloaded(page, "Papers")))

    for student, essay in (("007", "2"), ("008", "")):
        page.get_by_label("Paper code or student id").fill(student)
        page.keyboard.press("Enter")
        expect(page.locator(".status-bar")).to_contain_text(f"({student})")
        expect(cell(page, "vocabulary_size")).to_be_focused()
        page.keyboard.press("Shift+Enter")
        page.keyboard.type(essay)
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        page.keyboard.press("Alt+b")
        expect(page.locator("#next-paper")).to_be_focused()
        saved(page)

    page.get_by_role("link", name="Papers and answers").click()
    for name, text in {"whom": "007", "points": "0,5", "reason": "Misprint", "who": "TA"}.items():
        page.locator(f"[name={name}]").first.fill(text)
    page.get_by_role("button", name="Adjust").click()
    expect(page.get_by_text("for 007 (Sample One), by TA: Misprint")).to_be_visible()
    page.get_by_role("link", name="Grades").click()
    rows = page.locator("#gradebook tbody tr")
    expect(rows).to_contain_text(
        [re.compile(r"9\s*4\s*0.5\s*13.5\s*graded"), "unmarked: 1e", "absent"], timeout=15_000
    )
    book = rows_of(downloaded(page, "CSV for Moodle"))
    assert [(row["id"], row["Midterm"]) for row in book] == [("007", "13.5")]


@pytest.mark.thorough
@pytest.mark.parametrize(("key", "most"), [("Enter", 149), ("Shift+Enter", 20)])
def test_an_all_correct_paper_of_four_questions_takes_under_150_keystrokes(
    page, exam_url, key, most
):
    strokes = []
    page.expose_function("struck", strokes.append)
    page.add_init_script("addEventListener('keydown', (event) => struck(event.key), true)")
    opened(page, exam_url)
    while not page.locator("#next-paper:focus").count():
        if page.locator("[data-essay]:focus").count():
            page.keyboard.type("1.5\n")
        else:
            page.keyboard.press(key)
        assert len(strokes) <= most
    saved(page)
    assert 10 < len(strokes) <= most
    page.reload()
    expect(page.locator(".heading .tally")).to_have_text(["10 of 10"] * 4)


def test_later_cells_show_what_follows_from_a_typed_one(page, exam_url):
    problem = FOUR.task(FOUR.papers[0], 1).problem
    weight = next(c for c in problem.key.cells.values() if c.parts[0] == "w" and c.value)
    count, idf = weight.inputs
    opened(page, exam_url)
    for _ in range(3):
        page.keyboard.press("Enter")
    cell(page, idf.key).click()
    slip = f"{idf.value * 2.302585:.3f}"
    page.keyboard.type(slip + "\n")
    expect(note(page, idf.key)).to_contain_text("wrong · Wrong base")
    expect(cell(page, weight.key)).to_have_value(f"{count.value * float(slip):.3f}")
    expect(note(page, weight.key)).to_have_text(f"key {weight.shown}")
    page.get_by_role("button", name="The rest matches").first.click()
    expect(note(page, weight.key)).to_contain_text("carried")
    expect(page.locator(".cell.wrong")).to_have_count(1)
    cell(page, idf.key).press("Escape")
    expect(cell(page, idf.key)).to_have_value(idf.shown)
    expect(page.get_by_text("1d: unmarked")).to_be_visible()


@pytest.mark.thorough
def test_the_boxes_follow_the_students_own_terms_and_splits(page, exam_url):
    terms = FOUR.task(FOUR.papers[0], 1).problem.key.cells["vocabulary"].value.terms
    tree = FOUR.task(FOUR.papers[0], 3).problem
    other = next(f for f in tree.given.features if f != tree.key.cells["split"].value)
    opened(page, exam_url).keyboard.type(" ".join(terms[:0:-1]) + "\n")
    expect(page.locator(".step").nth(1).locator("tbody th")).to_have_text([*terms[:0:-1]])
    cell(page, "split", 3).fill(other)
    page.keyboard.press("Enter")
    expect(cell(page, f"{other}={tree.given.values(other)[0]}/node", 3)).to_be_visible()
    expect(page.locator(".question").nth(2).locator("input:focus")).to_have_count(1)


@pytest.mark.thorough
def test_two_assistants_work_at_once_and_neither_overwrites_the_other(new_desk, exam_url):
    one, two = (opened(new_desk().page, exam_url) for _ in range(2))
    for page, key, text in ((one, "norm/D1", "0.111"), (two, "norm/D2", "0.222")):
        cell(page, key).fill(text)
        page.keyboard.press("Tab")
        saved(page)
    cell(one, "norm/D2").fill("0.333")
    one.keyboard.press("Tab")
    expect(one.locator("#refused")).to_contain_text("Not saved: “0.333”")
    expect(one.locator("#refused")).to_contain_text("entered “0.222”")
    for page in (one, two):
        expect(cell(page, "norm/D1")).to_have_value("0.111")
        expect(cell(page, "norm/D2")).to_have_value("0.222")


@pytest.mark.thorough
def test_entries_wait_for_a_server_that_cannot_be_reached(page, exam_url):
    opened(page, exam_url).context.set_offline(True)
    page.keyboard.press("Enter")
    cell(page, "norm/D1").fill("0.123")
    page.keyboard.press("Tab")
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    saved(page)
    page.reload()
    expect(note(page, "vocabulary")).to_have_text("correct")
    expect(cell(page, "norm/D1")).to_have_value("0.123")


@pytest.mark.thorough
def test_an_entry_that_is_taken_back_is_not_confirmed_before_its_reply(page, exam_url):
    opened(page, exam_url)
    cell(page, "norm/D1").fill("0.9")
    page.keyboard.press("Tab")
    saved(page)
    page.context.set_offline(True)
    cell(page, "norm/D1").press("Escape")
    page.keyboard.press("Enter")
    page.context.set_offline(False)
    saved(page)
    expect(note(page, "norm/D2")).to_have_text("correct")
    expect(page.get_by_text("1f: unmarked")).to_be_visible()


@pytest.mark.thorough
def test_points_beyond_a_steps_worth_are_refused(page, exam_url):
    opened(page, exam_url).get_by_label("Points for 1b").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator("#refused")).to_contain_text("“7” is not from 0 to 1.5 points")
    expect(page.get_by_label("Points for 1b")).to_have_value("")


@pytest.mark.thorough
def test_long_work_shows_its_progress(page, site):
    page.goto(f"{site}/exams/new")
    page.get_by_label("Unnamed papers").fill("600")
    page.get_by_role("button", name="Build the papers").click()
    expect(page.locator(".job")).to_contain_text(
        re.compile(r"Drawing question 1: \d+ of \d+"), timeout=30_000
    )
    expect(page.get_by_text("Papers: 600. Each paper is worth 10 points.")).to_be_visible(
        timeout=120_000
    )


@pytest.mark.thorough
@each_look
def test_every_page_fits_its_window_and_axe_finds_nothing(new_desk, site, exam_url, width, scheme):
    page = new_desk(viewport={"width": width, "height": 800}, color_scheme=scheme).page
    opened(page, exam_url).keyboard.press("Shift+Enter")
    saved(page)
    pages = {
        page.url: "#script",
        f"{site}/exams": "h1",
        f"{site}/exams/new?ready=recap": "#preview img",
        exam_url: "h1",
        f"{exam_url}/papers/{FOUR.papers[0].code}": "img",
        f"{exam_url}/variants": ".figures",
        f"{exam_url}/grades": "#gradebook",
    }
    for url, ready in pages.items():
        page.goto(url)
        page.locator(ready).first.wait_for()
        assert_fits_and_passes_axe(page, width)
