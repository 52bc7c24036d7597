"""From an upload to a returned script, in the store. The names are made up."""

import io
import random
import re
import time
from contextlib import closing
from functools import cache

import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from sqlalchemy import update

from tests.course_support import Class, app_on, browser_of, finished, text_of
from tests.exam_support import everything, exam_of, pages_of
from tests.scanning.composing import Hand, Scanner, filled_in, key_texts, saved
from tests.scanning.test_reading import OWN
from tests.server import Server
from webapp.chores.running import do_chores
from webapp.parallel import Workers
from webapp.scanning import extra
from webapp.store import backups, gradebooks, personal, releases, scripts, tables
from webapp.store.classes import OnPaper
from webapp.store.database import Database
from webapp.store.scans import overview, pages, uploads
from webapp.store.scripts import EntryEdit

pytestmark = pytest.mark.thorough

EXAM = exam_of({"exercise": "evaluation", "points": 12}, {"question": OWN, "points": 6}, count=2)


@cache
def written(index):
    """F1 is wrong, and all else is right."""
    paper = EXAM.papers[index]
    return filled_in(EXAM, paper, key_texts(EXAM, paper) | {"1c.1": "9", "2c": "So"}, Hand(3))


def scans(index, seed=1):
    return [Scanner().scan(page, random.Random(seed)) for page in written(index)]


class Office:
    def __init__(self, place, database):
        self.database, self.course, self.app = database, Class(database, 2), app_on(place)
        self.id = scripts.add_exam(database, self.course.owner, EXAM, course_id=self.course.id)
        self.teacher = self.browser(self.course.owner)
        self.url = f"/exams/{self.id}/scans"

    def browser(self, account_id):
        return browser_of(self.app, self.database, account_id)

    def upload(self, **named):
        sent = [(io.BytesIO(data), name) for name, data in named.items()]
        return self.teacher.post(self.url, data={"scans": sent})

    def scan(self, pictures):
        self.upload(pile=saved(pictures, "TIFF", compression="tiff_lzw"))
        self.read()

    def read(self):
        with self.database.writing() as connection:
            connection.execute(update(tables.chores).values(held_until=0))
        do_chores(self.database, None)

    def item(self, desk="a", more=""):
        page = self.teacher.get(f"{self.url}/queue?desk={desk}{more}")
        return BeautifulSoup(page.text, "html.parser").find(id="item")

    def answer(self, item, **fields):
        return self.teacher.post(item.form["action"], data=fields, headers={"HX-Request": "true"})

    @property
    def found(self):
        return overview.of_exam(self.database, self.id)

    @property
    def grade(self):
        return OnPaper(self.database, self.id).results(Workers())[0].grades[0]

    def answers(self):
        return scripts.load(self.database, self.id, 1)[2].answers[0]


@pytest.fixture
def office(place, database):
    return Office(place, database)


def test_the_queue_has_the_wrong_box_and_the_free_text_and_the_student_gets_their_pages(office):
    office.scan(scans(0)[::-1])
    assert [each.label for each in office.grade.tally.unmarked] == ["1c", "2c"]
    item = office.item()
    assert item.h2.text == "Box 1c.1" and "Sample" not in str(item) and "0001" not in item.text
    office.answer(item, text="9")
    essay = office.item()
    assert "It is not otherwise." in essay.text and office.answer(essay).status_code == 400
    assert "The queue is empty" in office.answer(essay, ticks="1").text
    assert (office.grade.points, office.grade.tally.unmarked) == (
        10 + 4.5,
        [],
    )  # half of the free text’s 3

    own, other = (office.browser(each.account_id) for each in office.course.students)
    url = f"/courses/1/grades/{office.id}"
    assert own.get(url).status_code == 404 and url not in own.get("/courses/1/grades").text
    releases.release(office.database, office.id, True)
    assert url in own.get("/courses/1/grades").text and other.get(url).status_code == 404
    said = " ".join(pages_of(own.get(f"{url}?pdf").data))
    assert "14.5 of 18 points" in said and "1c.1: 9" in said and "1c: 0 of 2" in said
    assert key_texts(EXAM, EXAM.papers[0])["1c.1"] not in said + text_of(own.get(url))
    made = office.teacher.post(f"/exams/{office.id}/files/feedback.zip")
    assert "feedback.zip" in finished(office.teacher, made)


def test_a_markers_page_has_its_names_covered(office):
    office.scan(scans(0))
    page = Image.open(io.BytesIO(office.teacher.get(f"{office.url}/scripts/1/1.jpg").data))
    grey = np.asarray(page.convert("L"))
    assert grey[240:320, 140:1340].min() > 190 and grey[-150:].min() > 190 > grey[:200].min()


def test_a_persons_entries_outlast_a_second_scan_and_a_new_copy(office):
    office.scan(scans(0))
    office.answer(office.item(), text="0.123")
    was = office.answers()["fn"]
    assert not scripts.save(office.database, 1, 1, [EntryEdit("fn", "99", was)])
    office.scan(scans(0))
    assert not office.found.set_aside  # they are the very same pictures
    office.scan(scans(0, seed=2)[:1])
    [double] = office.found.set_aside
    fields = {f"page-{double.id}-paper": "0001", f"page-{double.id}-number": "1"}
    assert office.teacher.post(f"{office.url}/pages/{double.id}", data=fields).status_code == 303
    office.read()
    assert [each.id for each in office.found.set_aside] == [1]
    assert (office.answers()["f1"], office.answers()["fn"]) == ("0.123", "99")


def test_a_page_with_a_spoilt_stamp_is_placed_by_a_person_and_then_read(office):
    first, *others = (page.copy() for page in written(0))
    first[-230:, -330:-170] = 255
    office.scan([Scanner().scan(page, random.Random(1)) for page in (first, *others)])
    page = text_of(office.teacher.get(office.url))
    assert "Page 1 is missing" in page and "no QR code" in page and EXAM.papers[1].code in page
    place = f"{office.url}/pages/1"
    refused = office.teacher.post(place, data={"page-1-paper": "0001", "page-1-number": "9"})
    assert f"ends with page {len(others) + 1}" in refused.text
    office.teacher.post(place, data={"page-1-paper": "0001", "page-1-number": "1"})
    office.read()
    assert not office.found.scripts[0].missing and office.answers()["tp"]


def test_a_missing_page_leaves_its_steps_unmarked_until_it_is_counted_as_empty(office):
    office.scan(scans(0)[1:])
    assert "1a" in [each.label for each in office.grade.tally.unmarked]
    office.teacher.post(f"{office.url}/scripts/1/empty/1")
    assert [each.points for each in office.grade.questions[0].steps] == [0, 0, 0]
    office.scan(scans(0)[:1])
    assert [each.points for each in office.grade.questions[0].steps] == [6, 4, None]


def test_two_assistants_get_different_scripts_and_neither_overwrites_the_other(office):
    office.scan(scans(0) + scans(1))
    mine, theirs = office.item("a"), office.item("b")
    boxes = [re.search(r"boxes/(\d+)", each.form["action"])[1] for each in (mine, theirs)]
    assert boxes[0] != boxes[1] and office.item("a").form["action"] == mine.form["action"]
    for _ in range(2):
        assert "Somebody else" not in office.answer(mine, text="1").text
    assert "Somebody else has entered “1”" in office.answer(mine, text="2").text
    assert office.answers()["f1"] == "1"
    office.answer(mine, text="<b>2", was="1")
    assert office.answers()["f1"] == "<b>2"


def test_an_audit_counts_what_was_misread_and_mends_it(office):
    office.scan(scans(0))
    item = office.item(more="&audit=1")
    office.answer(item, text=item.select_one("[name=text]")["value"])
    reply = office.answer(office.item(more="&audit=1"), text="C, B, A")
    assert "Audited: 2. Misread: 1, which is 50.0%" in reply.text
    assert "C, B, A" in str(everything(office.database)["entries"])


def test_scans_are_in_a_backup_and_are_exported_and_erased_with_their_student(office, tmp_path):
    office.scan(scans(0) + scans(1) + scans(0, seed=2)[:1])
    backups.back_up(office.database, tmp_path / "backup")
    with closing(Database(tmp_path / "other")) as other:
        backups.restore(other, tmp_path / "backup", tmp_path / "kept")
        assert pages.load(other, office.id, 1) == pages.load(office.database, office.id, 1)
    [exported] = personal.export(office.database, "0001", 1)["exams"]
    assert len(exported["scanned_pages"]) == len(written(0)) + 1
    assert exported["scanned_pages"][0]["picture"].startswith("data:image/jpeg;base64,/9j/")
    personal.erase(office.database, "0001", 1)
    left = everything(office.database)
    assert {each.code for each in left["scan_pages"]} == {EXAM.papers[1].code}
    assert {each.script_id for each in left["scan_boxes"]} == {2} and not left["scan_chunks"]


def test_a_bad_file_is_named_and_the_others_are_read(office):
    good = saved(scans(0))
    reply = office.upload(good=good, cut=good[:5_000], short=saved(scans(1)[:1], "PNG")[:9_000])
    assert "cut is refused: this PDF is damaged" in text_of(office.teacher.get(reply.location))
    office.read()
    assert "short : page 1 is damaged" in text_of(office.teacher.get(office.url))
    assert not office.found.scripts[0].missing and not office.found.is_reading


def test_without_the_extra_or_the_recogniser_the_page_says_what_to_do(office, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("STEPMARK_SCAN_MODEL", "nowhere")
        office.scan(scans(0))
        assert "name it in STEPMARK_SCAN_MODEL" in text_of(office.teacher.get(office.url))
    office.teacher.post(f"{office.url}/again")
    office.read()
    assert office.answers()["tp"]
    monkeypatch.setattr(extra, "find_spec", lambda _: None)
    assert "pip install 'stepmark[scan]'" in text_of(office.teacher.get(office.url))


def test_the_reading_goes_on_after_a_kill_and_reads_no_page_twice(office, place):
    def eventually(holds):
        deadline = time.monotonic() + 120
        while not holds():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    pile = [page for seed in range(1, 7) for index in (0, 1) for page in scans(index, seed)]
    office.upload(pile=saved(pile))
    with Server(*place.options):
        eventually(lambda: uploads.listed(office.database, office.id)[0].done >= 2)
    assert uploads.listed(office.database, office.id)[0].done < len(pile)
    with Server(*place.options):
        eventually(lambda: not office.found.is_reading)
    origins = [each.origin for each in pages.listed(office.database, office.id)]
    assert origins == [f"page {number} of pile" for number in range(1, len(pile) + 1)]
    assert office.answers()["tp"]


def test_a_page_is_taken_out_and_placed_for_another_student_who_wrote_on_a_copy(office):
    office.scan(scans(0))
    office.teacher.post(f"{office.url}/pages/1/take-out")
    office.read()
    assert "tp" not in office.answers() and office.found.scripts[0].missing == [1]
    fields = {"page-1-paper": "0001", "page-1-number": "1", "page-1-student": "0002"}
    office.teacher.post(f"{office.url}/pages/1", data=fields)
    office.read()
    theirs = scripts.load(office.database, office.id, 2)[2]
    assert (theirs.code, theirs.student.id) == (EXAM.papers[0].code, "0002")
    assert theirs.answers[0]["tp"] and "tp" not in office.answers()


def test_a_script_with_a_doubled_page_is_held_back_and_the_queue_says_so(office):
    office.scan(scans(0) + scans(0, seed=2)[:1])
    releases.release(office.database, office.id, True)
    student = office.browser(office.course.students[0].account_id)
    assert student.get(f"/courses/1/grades/{office.id}").status_code == 404
    assert "a second copy of page 1" in office.item().text


def test_a_cleared_script_stays_cleared_and_a_typed_answer_is_named_in_the_queue(office):
    office.scan(scans(0))
    item = office.item()
    scripts.save(office.database, 1, 1, [EntryEdit("f1", "0.1", None)])
    assert "has entered “0.1” for this" in office.answer(item, text="0.2").text
    office.teacher.post(f"/exams/{office.id}/scripts/1/clear")
    assert office.item().h2.text == "The queue is empty" and not office.answers()
    assert len(office.found.set_aside) == len(written(0))


def test_nobody_counts_as_absent_while_their_script_waits(office):
    def statuses():
        rows = gradebooks.read_completed(office.database, 1, Workers()).book.rows
        return [row.entries[office.id].status.name for row in rows]

    releases.release(office.database, office.id, True)
    [blank, *_] = filled_in(EXAM, EXAM.papers[0], {}, Hand(0))
    office.upload(pile=saved([Image.fromarray(blank)]))
    assert statuses() == ["NOT_ENTERED", "NOT_ENTERED"]
    office.read()
    assert statuses() == ["UNMARKED", "MISSED"]
