"""`stepmark exam boxes` and `scan`, with files as scanners and phones save them."""

import io
import json
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from tests.exam_support import exam_of, run
from tests.scanning.composing import Hand, Scanner, filled_in, key_texts, saved
from webapp.errors import BadInput
from webapp.scanning import files

EXAM = exam_of("evaluation", "heaps", count=1)
PAPER = EXAM.papers[0]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "exam.json").write_bytes(EXAM.as_json())
    return tmp_path


@pytest.fixture(scope="module")
def pages(recogniser_files):
    hand = Hand(3)
    written = filled_in(EXAM, PAPER, key_texts(EXAM, PAPER) | {"1c.1": "9"}, hand)
    return [Scanner().scan(page, hand.draw).convert("L") for page in written]


def lines_of(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def scanned(folder, *options, **named):
    for name, data in named.items():
        (folder / name).write_bytes(data)
    return run("scan", folder, *(folder / name for name in named), *options)


def test_boxes_tells_the_answers_only_when_asked(folder):
    plain, keyed = (lines_of(run("boxes", folder, "0001", *more)) for more in ([], ["--key"]))
    assert [*plain[0]] == ["label", "page", "x", "y", "width", "height", "kind"]
    assert {each["label"]: each["answer"] for each in keyed} == key_texts(EXAM, PAPER)


def test_a_scan_is_graded_with_what_is_not_settled_left_unmarked(folder, pages):
    first = scanned(folder, pile=saved([pages[0], Image.new("L", (900, 1200), 250)]))
    assert f"Paper {PAPER.code} lacks these pages: 2" in first.stderr
    [grade] = lines_of(run("grade", folder, folder / "scanned.csv", "--json"))
    steps = [step for question in grade["questions"] for step in question["steps"]]
    assert [step["state"] for step in steps[:3]] == ["marked", "marked", "unmarked"]
    assert all(step["points"] in (None, step["out_of"]) for step in steps)
    table = (folder / "scanned.csv").read_text("utf-8-sig")
    assert "1c.1,,read as “9”" in table
    assert "may have your entries" in scanned(folder, pile=saved(pages)).stderr


@pytest.mark.thorough
def test_every_kind_of_file_gives_the_same_readings(folder, pages):
    page, turned = pages[0], Image.Exif()
    turned[0x0112] = 6
    clear = Image.merge("LA", [Image.new("L", page.size), page.point(lambda grey: 255 - grey)])
    kinds = {
        "a.pdf": saved([page]),
        "SIDEWAYS.JPG": saved([page.rotate(90, expand=True).convert("RGB")], "JPEG", exif=turned),
        "cmyk.jpeg": saved([page.convert("CMYK")], "JPEG"),
        "deep.png": saved([Image.fromarray(np.asarray(page).astype(np.uint16) * 257)], "PNG"),
        "clear.png": saved([clear], "PNG"),
        "fax.tif": saved(
            [page.point(lambda g: 255 * (g > 175), "1")], "TIFF", compression="group4"
        ),
        "misnamed.pdf": saved([page], "PNG"),
    }
    read = {n: lines_of(scanned(folder, "--json", **{n: data}))[:6] for n, data in kinds.items()}
    assert [each["settled"] for each in read["a.pdf"]] == [True] * 5 + [False]
    assert all(each == read["a.pdf"] for each in read.values()), read


@pytest.mark.thorough
def test_a_bad_file_is_named_and_costs_no_other_and_a_double_is_listed(folder, pages):
    shuffled = random.Random(1).sample(pages, len(pages))
    result = scanned(
        folder,
        "--json",
        cut=saved(pages)[:9_000],
        short=saved(pages[:1], "JPEG")[:9_000],
        good=saved(shuffled, "TIFF"),
        again=saved(pages[:1], "PNG"),
    )
    assert result.exit_code and sum(each["settled"] for each in lines_of(result)) >= 6
    for said in (
        "cut: this PDF is damaged",
        "short: page 1 is damaged",
        "again is page 1 of paper",
    ):
        assert said in result.stderr


def png_header(side):
    chunks = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0), b"IDAT"
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def pdf_with(pages, trailer=""):
    kids = "3 0 R " * pages
    return (
        f"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Count {pages}"
        f"/Kids[{kids}]>>endobj\n3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]>>endobj\n"
        f"trailer<</Root 1 0 R{trailer}>>"
    ).encode()


LOCK = f"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "no PDF, JPEG, PNG or TIFF"),
        (b"paper,student\n", "no PDF, JPEG, PNG or TIFF"),
        (b"%PDF-1.7 and no more", "damaged"),
        (pdf_with(1, LOCK), "needs a password"),
        (pdf_with(files.MOST_PAGES + 1), "more than 5,000 pages"),
        (png_header(9_000), "million pixels"),
        (png_header(60_000), "million pixels"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_is_refused_by_its_headers(data, said):
    with pytest.raises(BadInput, match=said):
        files.pile_in(io.BytesIO(data))
