"""A class sits a paper exam, and its scripts are scanned. The names are made up."""

import csv
import json
import random
import re
import zipfile
from contextlib import closing
from io import BytesIO

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import site_of
from tests.browser.pages import assert_fits_and_passes_axe, download
from tests.browser.test_exams import ROSTER
from tests.course_support import instructor
from tests.exam_support import run
from tests.scanning.composing import DPI, SCANNERS, Hand, saved
from webapp.exams.papers.stamps import Rect
from webapp.parallel import Workers
from webapp.store import accounts
from webapp.store.classes import OnPaper
from webapp.store.database import Database
from webapp.store.scans import overview, queue

BLUEPRINT = b"""title = "Quiz"
[[questions]]
exercise = "tfidf"
level = "easy"
[[questions]]
exercise = "evaluation"
"""
SLOW = {"timeout": 180_000}


def sit(folder, papers_pdf, codes):
    """Return each paper's filled pages, and what stands in its boxes. A tenth is wrong or empty."""
    document, sheets, written = pypdfium2.PdfDocument(papers_pdf), {}, {}
    for seed, code in enumerate(codes):
        own = (p for p in document if code in p.get_textpage().get_text_range())
        pages = [p.render(scale=DPI / 72, grayscale=True).to_numpy().squeeze().copy() for p in own]
        hand, written[code] = Hand(seed), {}
        for box in map(json.loads, run("boxes", folder, code, "--key").stdout.splitlines()):
            text = box["answer"]
            if text and box["kind"] == "number":
                text = hand.draw.choices([text, "7.25", ""], [18, 1, 1])[0]
            if text:
                hand.write(pages[box["page"] - 1], Rect(*map(box.get, Rect._fields)), text)
                written[code][box["label"]] = text
        sheets[code] = [[*SCANNERS.values()][seed].scan(page, hand.draw) for page in pages]
    return sheets, written


def scan(page, pictures):
    file = {"name": "pile.pdf", "mimeType": "application/pdf", "buffer": saved(pictures)}
    page.locator("[name=scans]").set_input_files(file)
    page.get_by_role("button", name="Read them").click()
    expect(page.get_by_role("progressbar")).to_be_visible(**SLOW)
    expect(page.get_by_role("progressbar")).to_be_hidden(**SLOW)


def work_through(page, database, codes, written):
    """Do as an assistant who reads each picture rightly. Return how many boxes they saw."""
    page.get_by_role("link", name="Go through the queue").click()
    page.wait_for_url(re.compile("desk="))
    seen = 0
    while (heading := page.locator("#item h2").inner_text()) != "The queue is empty":
        action = page.locator("#item form").get_attribute("action")
        box = queue.load(database, 1, int(re.search(r"boxes/(\d+)", action)[1]))
        assert "Sample" not in page.locator("main").inner_text()
        if heading.startswith("Box"):
            expect(page.get_by_label("What it holds")).to_be_focused()
            if (text := written[codes()[box.script_id]].get(box.label, "")) != box.reading:
                page.keyboard.type(text)
            seen += 1
        if seen == 1:
            assert_fits_and_passes_axe(page, 1280)
        page.wait_for_timeout(250)
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")  # a second, hasty one must accept nothing unseen
        expect(page.locator(f'#item form[action="{action}"]')).to_have_count(0, **SLOW)
    return seen


@pytest.mark.thorough
def test_from_a_roster_through_a_shuffled_scan_to_the_grades_of_typing(
    recogniser_files, tmp_path, new_desk
):
    with site_of(tmp_path / "data") as site, closing(Database(tmp_path / "data")) as database:
        page = new_desk(accounts.sign_in(database, [instructor(database)]), site).page
        page.goto("/exams")
        file = {"name": "quiz.toml", "mimeType": "text/plain", "buffer": BLUEPRINT}
        page.get_by_label("A saved blueprint").set_input_files(file)
        page.get_by_role("button", name="Load", exact=True).click()
        page.locator('[name="roster"]').set_input_files(ROSTER)
        page.get_by_role("button", name="Build the papers").click()
        page.wait_for_url(re.compile(r"/exams/1\b"), **SLOW)
        papers, whole = (
            download(page, page.get_by_role("button", name=name, exact=True))
            for name in ("Papers", "Download the exam")
        )
        zipfile.ZipFile(BytesIO(whole)).extractall(folder := tmp_path / "exam")
        codes = [each["code"] for each in json.loads((folder / "exam.json").read_text())["papers"]]
        sheets, written = sit(folder, papers, codes)
        late = sheets[codes[0]].pop(1)
        pile = [picture for own in sheets.values() for picture in own]
        random.Random(1).shuffle(pile)

        page.get_by_role("link", name="Scans", exact=True).click()
        scan(page, pile)
        expect(page.get_by_role("row", name=codes[0])).to_contain_text("Page 2 is missing")
        assert_fits_and_passes_axe(page, 1280)

        def by_script():
            found = overview.of_exam(database, 1).scripts
            return {each.script.id: each.script.code for each in found}

        def grades():
            return {g.code: g.data() for g in OnPaper(database, 1).results(Workers())[0].grades}

        seen = work_through(page, database, by_script, written)
        assert [bool(grades()[code]["unmarked"]) for code in codes] == [True, False, False]
        page.get_by_role("link", name="Back to the scans").click()
        scan(page, [late])
        seen += work_through(page, database, by_script, written)
        assert 0 < seen < sum(map(len, written.values())) / 3

        with (folder / "typed.csv").open("w", newline="") as typed:
            rows = ([c, k[0], k, text] for c, own in written.items() for k, text in own.items())
            csv.writer(typed).writerows([["paper", "question", "box", "answer"], *rows])
        lines = run("grade", folder, folder / "typed.csv", "--json").stdout.splitlines()
        assert grades() == {each["code"]: each for each in map(json.loads, lines)}

        page.get_by_role("link", name="Back to the scans").click()
        page.get_by_role("link", name="Marked pages").first.click()
        expect(page.get_by_role("img", name="Page 1 of the marked script")).to_be_visible(**SLOW)
        assert_fits_and_passes_axe(page, 1280)
