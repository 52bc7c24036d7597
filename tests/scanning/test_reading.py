"""What is read from composed pages, and what is never taken for granted."""

import random
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from subprocess import run
from sys import executable

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.exam_support import exam_of
from tests.scanning.composing import DPI, SCANNERS, Hand, Scanner, filled_in, key_texts
from webapp.exams.papers.stamps import MM, Rect
from webapp.scanning.pages import Found, Reader
from webapp.scanning.readings import Look
from webapp.scanning.vision import recogniser

CHOICES = {"x": "Red", "y": "Green", "z": "Blue"}
OWN = {
    "title": "Colours",
    "parts": [
        {"id": "one", "ask": "Which one?", "choices": CHOICES, "right": "y"},
        {"id": "some", "ask": "Which two?", "choices": CHOICES, "right": ["x", "z"]},
        {"id": "why", "ask": "Why?", "rubric": ["It is so.", "It is not otherwise."]},
    ],
}
PX = DPI / 72


class Desk:
    def __init__(self, *questions):
        self.exam = exam_of(*questions, count=1)
        self.paper, self.reader = self.exam.papers[0], Reader(self.exam, [])
        self.blank = filled_in(self.exam, self.paper, {}, Hand(0))
        self.boxes = {box.label: box for box in self.reader.survey(self.paper.code).boxes}

    def read(self, page, scanner=SCANNERS["grey, 200 dpi"]):
        return self.reader.read(scanner.scan(page, random.Random(1)).convert("L"))

    def with_text(self, text, label="1a.1"):
        page, rect = self.blank[0].copy(), self.boxes[label].places[0].rect
        if text:
            Hand(3).write(page, rect, text)
        return page, rect


@pytest.fixture(scope="module")
def desk(recogniser_files):
    return Desk("evaluation")


def stroke(page, rect, start, end, shade=40):
    """The ends are in millimetres from the box's corner."""
    ends = ((int((rect.x + x * MM) * PX), int((rect.y + y * MM) * PX)) for x, y in (start, end))
    cv2.line(page, *ends, shade, 3, cv2.LINE_AA)


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.thorough] * ("phone" not in n)) for n in SCANNERS]
)
def test_a_page_is_known_and_read_however_it_was_scanned(desk, name):
    texts = dict(zip(desk.boxes, ["0.301", "", "3/4", "-2.5", "undefined", "-"], strict=False))
    page = desk.read(filled_in(desk.exam, desk.paper, texts, Hand(3))[0], SCANNERS[name])
    assert (page.found, page.code, page.number) == (Found.PAGE, desk.paper.code, 1)
    assert {label: page.readings[label].text for label in texts} == texts
    assert page.readings["1a.2"].look is Look.EMPTY


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("text", "start", "end", "look"),
    [
        ("0.301", (1, 5), (24, 5.5), Look.CORRECTED),
        ("0.301", (2, 8), (24, 2), Look.CORRECTED),
        ("4", (1, 5), (13, 5), Look.CORRECTED),
        ("4", (20, 6), (21, 13), Look.OVER_THE_EDGE),
        ("", (1, 9), (38, 1), Look.CORRECTED),
    ],
)
def test_a_strike_or_ink_over_the_edge_is_noticed(desk, text, start, end, look):
    page, rect = desk.with_text(text)
    stroke(page, rect, start, end)
    assert desk.read(page).readings["1a.1"].look is look


@pytest.mark.thorough
@pytest.mark.parametrize("x", [1, 20])
def test_a_faint_1_is_no_empty_box_even_beside_the_frame(desk, x):
    page, rect = desk.with_text("")
    stroke(page, rect, (x, 3), (x + 0.3, 6.5), shade=175)
    assert desk.read(page, Scanner(150)).readings["1a.1"].look is not Look.EMPTY


@pytest.mark.thorough
def test_a_fraction_may_stand_above_and_below_a_bar(desk):
    page, rect = desk.with_text("")
    for text, y in (("3", 4.3), ("8", 8.9)):
        corner = int((rect.x + 6 * MM) * PX), int((rect.y + y * MM) * PX)
        cv2.putText(page, text, corner, cv2.FONT_HERSHEY_SIMPLEX, 1.3, 30, 2)
    stroke(page, rect, (5, 5), (10, 5))
    assert desk.read(page).readings["1a.1"] == (Look.CLEAR, "3/8")


@pytest.mark.thorough
def test_a_torn_corner_costs_nothing_and_two_leave_every_box_to_a_person(desk):
    page, _ = desk.with_text("0.301")
    page[:200, :200] = 255
    assert desk.read(page).readings["1a.1"] == (Look.CLEAR, "0.301")
    page[:200, -200:] = 255
    found = desk.read(page)
    assert found.number == 1 and {each.look for each in found.readings.values()} == {Look.ASTRAY}


@pytest.mark.thorough
def test_blank_backs_extra_sheets_and_another_exams_pages_are_told_apart(desk):
    white = np.full_like(desk.blank[0], 255)
    for name in ("grey, 200 dpi", "black and white, 150 dpi"):
        assert desk.read(white, SCANNERS[name]).found is Found.BLANK
    Hand(1).write(white, Rect(200, 300, 100, 28), "0.25")
    assert desk.read(white).found is Found.UNSTAMPED
    other = exam_of("heaps", count=1)
    same_code = other.papers[0].model_copy(update={"code": desk.paper.code})
    assert desk.read(filled_in(other, same_code, {}, Hand(0))[0]).found is Found.FOREIGN
    assert desk.reader.read(Image.new("L", (1, 1))).found is Found.UNSTAMPED


@pytest.mark.thorough
@pytest.mark.parametrize("question", [{"question": OWN}, "knn", "id3"], ids=["own", "knn", "id3"])
def test_ticks_rankings_classes_and_paths_are_read(question):
    desk = Desk(question)
    texts = key_texts(desk.exam, desk.paper)
    readings = {}
    for page in filled_in(desk.exam, desk.paper, texts, Hand(3)):
        readings |= desk.read(page).readings
    worded = [k for k, box in desk.boxes.items() if box.kind in ("words", "ticks")]
    read, written = (
        {k: "".join(own(k).lower().split()) for k in worded}
        for own in (lambda k: readings[k].text, lambda k: texts.get(k, ""))
    )
    assert read == written and any(read.values())


def test_a_folder_without_the_recogniser_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv(recogniser.FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(recogniser.NoRecogniser, match=r"inference\.onnx and inference\.yml"):
        recogniser.recogniser()


@pytest.mark.thorough
def test_the_recogniser_is_fetched_from_the_hub_once(recogniser_files, tmp_path):
    asked = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            folder, _, name = self.path.rpartition("/")
            is_ours = folder == f"/{recogniser.REPOSITORY}/resolve/{recogniser.REVISION}"
            data = (recogniser_files / name).read_bytes() if is_ours else b""
            self.send_response(200 if is_ours else 404)
            self.send_header("X-Repo-Commit", recogniser.REVISION)
            self.send_header("ETag", f'"{len(data)}"')
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            return data

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        env = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)}
        load = [executable, "-c", f"from {recogniser.__name__} import recogniser; recogniser()"]
        run(load, env=env, check=True)
        at_first = len(asked)
        run(load, env=env, check=True)
        hub.shutdown()
    assert at_first and len(asked) == at_first
