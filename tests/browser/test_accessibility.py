"""Keyboard, names, announcements and axe. No screen reader is run."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    OF_EACH_SHAPE,
    ON_A_DESK,
    ON_A_PHONE,
    assert_fits_and_passes_axe,
    each_look,
)
from tests.plain_browser import url_of
from tests.sizes import sized
from tests.support import case, each_exercise, key_answers, variant
from webapp.marking.cells import NumberCell
from webapp.problems.reading import read_problem
from webapp.problems.registry import EXERCISES
from webapp.views.practice.forms import field_name

FOCUSED = """() => {
    const { name, type, value, checked } = document.activeElement;
    return { name, type, value, checked };
}"""
UNNAMED = """[...document.querySelectorAll(".grid input")].filter((input) => {
    const row = input.closest("tr").querySelector("th")?.textContent ?? "";
    const heads = input.closest("table").tHead.rows[0].cells;
    const column = heads[input.closest("td").cellIndex].textContent;
    return !(input.ariaLabel.includes(row) && input.ariaLabel.includes(column));
}).map((input) => input.name)"""
# The cell's headings are the topmost things at their own middles, and the cell is too.
HEADINGS_IN_VIEW = """(cell) => {
    const heads = cell.closest("table").tHead.rows[0].cells;
    return [cell, cell.parentElement.cells[0], heads[cell.cellIndex]].every((each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        return each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
}"""


@each_exercise("evaluation", thorough=[*OF_EACH_SHAPE, "evaluation"])
@pytest.mark.thorough
def test_an_exercise_is_finished_by_keyboard_and_each_input_is_named(desk, name):
    problem = variant(name, 1, "easy")
    page, right = desk.open(problem).page, key_answers(problem)
    left = {field_name(key): text for key, text in right.items()}
    last = f"check:{problem.key.cells[[*right][-1]].place.panel.id}"
    for _ in range(1500):
        page.keyboard.press("Tab")
        focused = page.evaluate(FOCUSED)
        if focused["name"] in left and focused["type"] == "radio":
            wanted = left.pop(focused["name"])
            while not ((now := page.evaluate(FOCUSED))["value"] == wanted and now["checked"]):
                with page.expect_response(page.url):  # a choice may bring more fields
                    page.keyboard.press("Space" if now["value"] == wanted else "ArrowDown")
                expect(page.locator(".htmx-request")).to_have_count(0)
        elif focused["name"] in left:
            page.keyboard.insert_text(left.pop(focused["name"]))
        elif str(focused["value"]).startswith("check:"):
            page.keyboard.press("Enter")
            expect(page.locator(".step.done:has(:focus)")).to_be_visible()
            assert page.evaluate(FOCUSED) == focused
            if focused["value"] == last:
                break
    expect(page.locator("#summary-title")).to_contain_text("100%")
    assert not left and page.evaluate(UNNAMED) == []


def test_verdicts_hints_and_reveals_are_announced(desk):
    page = desk.open(case("recap-1")).work({"vocabulary": "argument, valid, truth"}).page
    said = page.get_by_role("status").first
    desk.type({"idf/truth": "1.099"}).press("check:idf")
    expect(said).to_have_text(re.compile("1 wrong.* base"))
    expect(desk.field("idf/truth")).to_have_accessible_description(re.compile("^Wrong .* base"))
    hints = page.locator(".step:has([value='check:idf']) [aria-live]")
    hints.evaluate("region => (region.wasThere = true)")  # a new region is not read out
    desk.press("hint:idf")
    expect(hints.get_by_role("listitem")).to_have_count(1)
    assert hints.evaluate("region => region.wasThere")
    desk.press("reveal:idf")
    expect(said).to_contain_text("Revealed")
    expect(page.locator(".step.revealed h2")).to_be_focused()


@pytest.mark.thorough
def test_a_wide_grid_keeps_its_headings_in_view(new_desk):
    words = [f"w{a}{b}" for a in "abcde" for b in "abcdf"]
    documents = {f"D{n}": " ".join(words[n : n + 14]) for n in range(12)}
    given = {"documents": documents, "queries": {"Q": words[0]}}
    problem = read_problem({"exercise": "tfidf", "given": given})
    terms = key_answers(problem)["vocabulary"]
    desk = new_desk(viewport={"width": 1000, "height": 600}).open(problem)
    desk.work({"vocabulary": terms})
    field = desk.field(f"tf/{terms.split(', ')[-1]}/D11")
    field.focus()
    box = desk.page.locator(".scroll").filter(has=field)
    box.scroll_into_view_if_needed()
    assert box.evaluate("box => box.scrollLeft > 0 && box.scrollTop > 0")
    assert field.locator("..").evaluate(HEADINGS_IN_VIEW)


@pytest.mark.parametrize(
    ("name", "scheme", "width"),
    sized(
        quick=[("id3", *ON_A_PHONE)],
        thorough=[(name, *ON_A_PHONE) for name in EXERCISES]
        + [(name, *ON_A_DESK) for name in OF_EACH_SHAPE],
    ),
)
def test_an_exercises_pages_fit_the_screen_and_axe_finds_nothing(new_desk, name, scheme, width):
    desk = new_desk(color_scheme=scheme, viewport={"width": width, "height": 800})
    page, problem = desk.page, variant(name, 3)
    begun = dict(list(key_answers(problem).items())[:4])
    numbers = [key for key in begun if type(problem.key.cells[key]) is NumberCell]
    typed = (numbers if len(numbers) > 1 else [*begun])[-2:]  # some exercises begin with lists
    desk.open(problem).work(begun | dict(zip(typed, ["9", "x"], strict=True)))
    page.get_by_role("button", name="Hint").last.click()
    expect(desk.press("finish").page.locator("#summary")).to_be_visible()
    assert_fits_and_passes_axe(page, width)
    for end in ("/solution", "/what-if"):
        page.goto(url_of(problem) + end)
        assert_fits_and_passes_axe(page, width)


@pytest.mark.thorough
@each_look
def test_the_other_pages_of_practice_fit_the_screen_and_axe_finds_nothing(new_desk, scheme, width):
    page = new_desk(color_scheme=scheme, viewport={"width": width, "height": 800}).page
    page.on("dialog", lambda dialog: dialog.accept())
    then = {
        "/drills/tfidf/cosines?seed=1": ("Reveal", ".step.revealed"),
        "/find-the-slip/id3?seed=1": ("Show me the mistake", "#finding .note"),
        "/mock/start?exercise=bayes-sheet&level=easy&seed=1": ("Submit", "#summary"),
        "/progress": ("Erase my progress", "#said:not(:empty)"),
    }
    for path in ("/", "/drills", "/mock", "/nowhere", *then):
        page.goto(path, wait_until="networkidle")
        assert_fits_and_passes_axe(page, width)
        if path in then:
            page.get_by_role("button", name=then[path][0]).first.click()
            page.locator(then[path][1]).wait_for()
            assert_fits_and_passes_axe(page, width)


@each_exercise("tfidf", thorough=[*OF_EACH_SHAPE, "recap-sheet"])
def test_a_first_visit_transfers_under_200_kb(desk, name):
    """The desk itself fails a test that asks another server for anything."""
    requests = []
    desk.page.on("requestfinished", lambda request: requests.append(request))
    desk.page.goto(f"/practice/{name}?seed=1", wait_until="networkidle")
    sizes = [each.sizes() for each in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    assert 50_000 < total < 200_000
