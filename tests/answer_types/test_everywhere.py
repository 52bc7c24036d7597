"""The typed answers work on the page, on paper, in answer entry and in both question banks."""

import random
import re
from contextlib import closing

import pytest

from tests.course_support import browser_of, instructor
from tests.exam_support import exam_of, graded, pages_of, wide_table, written_in_boxes
from tests.export.importers import read_canvas, read_moodle
from tests.plain_browser import PlainPage
from webapp import create_app
from webapp.errors import BadInput
from webapp.exams.answer_entry.spreadsheet_damage import damage_in
from webapp.export.answer_files import entered
from webapp.export.banks import bank
from webapp.export.papers import question_data
from webapp.export.printing import Press
from webapp.export.spreadsheets import as_csv, as_xlsx
from webapp.marking.answer_types import BitString, NumberList
from webapp.marking.sheet import Work
from webapp.parallel import Workers
from webapp.store import scripts
from webapp.store.database import Database

AS_TYPED = {
    "double": "42",
    "byte": "00,101010",
    "ones": "3",
    "divisors": "7 6 3 2 1",
    "name": "sørensen.",
    "measures": "cosine, jaccard",
    "hex": "2a",
    "also": "Jaccard and cosine",
    "permuterm": "N$M*",
}


@pytest.fixture(scope="module")
def exam(problem):
    return exam_of({"exercise": "sampler", "given": {"n": 21}}, count=1)


def row_of(exam, **changes):
    [task] = exam.tasks(paper := exam.papers[0])
    return {"paper": paper.code} | written_in_boxes(task, AS_TYPED | changes, random.Random(1))


def exported(exam, to):
    with Workers() as workers:
        return bank(exam, to, workers)


def test_the_page_has_a_field_for_each_and_tells_no_answer(problem):
    page = PlainPage(create_app().test_client(), problem)
    assert all(map(page.has, AS_TYPED))
    assert "Write it in base 16." in page.text and 'inputmode="numeric"' in page.html
    assert re.findall(r"data-tap>(\w+)", page.html)[:3] == ["Jaccard", "recall", "cosine"]
    assert "Jaccard / recall / cosine" in page.text
    assert not re.search("0010 ?1010|1, 2, 3|Dice|Sørensen|n\\$m", page.html)
    page.type(AS_TYPED).press("check-all")
    assert page.html.count('class="verdict correct"') == len(AS_TYPED)
    assert page.value("byte") == "00,101010"
    page.type({"byte": "01010100", "hex": "G"}).press("check-all")
    assert "The highest bit comes first." in page.text and "Use only 0 to 9" in page.text


def test_a_paper_has_a_box_for_each_and_tells_no_answer(exam):
    [task] = exam.tasks(exam.papers[0])
    wide = ["Byte", "Divisors", "Symmetric", "Also symmetric"]
    boxes = [box for block in question_data(task)["blocks"] for box in block["boxes"]]
    assert [box["caption"] for box in boxes if box["is_wide"]] == wide
    with Workers() as workers:
        text = " ".join(pages_of(Press.of(exam, []).papers(exam.papers, workers)))
    assert len(boxes) == len(AS_TYPED) and all(box["label"] in text for box in boxes)
    assert "Write it in base 16." in text
    assert "(Jaccard / recall / cosine)" in text
    assert not re.search("0010 ?1010|1, 2, 3|Dice|Sørensen|n\\$m", text)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_a_table_of_answers_keeps_leading_zeros(exam, form):
    row = row_of(exam, byte="00101010")
    rows = [[*row], [*row.values()]]
    data = as_csv(rows) if form == "csv" else as_xlsx({"answers": rows}, frozen=1)
    results, notes = graded(exam, data)
    assert (results.grades[0].points, notes) == (10, [])


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"byte": 101010}, "drops the leading zeros"),
        ({"double": "43", "byte": 101011}, "drops the leading zeros"),
        ({"byte": 1.1111111111e20}, "keeps only the first 15"),
        ({"divisors": 12367}, "takes a list for one number"),
    ],
)
def test_what_a_spreadsheet_made_a_number_of_is_refused_with_the_cause(exam, changes, said):
    row = row_of(exam, **{key: f"<{key}>" for key in changes if key != "double"})
    row["1a.1"] = changes.get("double", "42")
    values = [changes.get(text.strip("<>"), text) for text in row.values()]
    with pytest.raises(BadInput, match=said):
        graded(exam, as_xlsx({"answers": [[*row], values]}, frozen=1))


def test_digits_past_the_fifteenth_and_a_decimal_comma_are_noticed():
    assert "first 15" in BitString().spreadsheet_damage("11111111011111100", "11111111011111111")
    assert NumberList().spreadsheet_damage("824.83", [824, 830])
    assert not BitString().spreadsheet_damage("11111111011111110", "11111111011111111")


def test_bits_that_a_student_really_wrote_without_zeros_can_be_entered(exam, problem):
    assert damage_in(problem.mark(Work({"byte": "101010"})).cells["byte"])
    [grade] = graded(exam, wide_table(row_of(exam, byte="[101010]")))[0].grades
    assert grade.points == 10 - 1.5  # the first four of the eight steps have 1.5, and the rest 1


def test_an_assistant_is_shown_what_follows_and_a_download_keeps_their_entries(exam, tmp_path):
    with closing(Database(tmp_path / "data")) as store:
        scripts.add_exam(store, instructor(store), exam)
        staff = browser_of(create_app(data=tmp_path / "data"), store, 1)
        opened = staff.post("/exams/1/scripts", data={"paper": exam.papers[0].code})

        def values(html):
            return dict(re.findall(r'data-key="(\w+)"[^>]* value="([^"]*)"', html))

        def enter(key, text):
            return values(
                staff.post(f"{opened.location}/1", json={"changes": [[key, text, None]]}).text
            )

        shown = values(staff.get(opened.location).text)
        assert shown.keys() == AS_TYPED.keys()
        assert (shown["byte"], shown["name"]) == ("0010 1010", "Dice coefficient")
        shown = enter("double", "43")
        assert [shown[key] for key in ("byte", "ones", "divisors", "hex")] == [
            "0010 1011",
            "4",
            "1",
            "2B",
        ]
        assert enter("byte", "101011")["byte"] == "101011"
        with Workers() as workers:
            data = as_csv(entered(exam, [*scripts.of_exam(store, 1, exam).values()], workers))
    assert b"kept/byte,101011" in data
    graded(exam, data)


def test_moodle_asks_for_each_as_a_short_answer_or_by_drop_downs(exam):
    found = exported(exam, "moodle")
    [[question]] = read_moodle(found.data).values()
    fields = {(each.row, each.column): each for each in question.fields}

    def credits(row, *texts):
        return [fields[row, ""].mark(text)[0] for text in texts]

    assert credits("Byte", "00101010", "0010 1010", "101010") == [1, 1, 0]
    assert fields["Byte", ""].mark("01010100") == (0, "The highest bit comes first.")
    assert credits("Divisors", "1, 2, 3, 6, 7", "1 2 3 6 7", "1,2,3,6,7", "1, 2") == [1, 1, 1, 0]
    assert credits("Coefficient", "dice coefficient", "Sørensen", "Dice") == [1, 1, 0]
    assert credits("Hexadecimal", "2A", "2a", "42") == [1, 1, 0]
    assert credits("Permuterm", "n$m*", "N$M*", "N$m*", "n$mo") == [1, 1, 0, 0]
    ticks = [fields["Symmetric", name].mark("yes")[0] for name in ("Jaccard", "recall", "cosine")]
    assert ticks == [1, 0, 1]
    # A field is as wide as its longest answer.
    assert {fields[row, ""].width for row in ("Byte", "Divisors", "Hexadecimal")} == {24}
    assert "with no spaces" in question.text and "from the smallest up" in question.text
    assert any("spaced and spelt" in loss for loss in found.losses)


def test_canvas_asks_for_each_as_a_blank_or_by_drop_downs(exam):
    found = exported(exam, "canvas")
    questions = [group.questions[0] for group in read_canvas(found.data)[1]]
    fields = {(each.row, each.column): each for q in questions for each in q.fields}
    for row, right, wrong in [
        ("Byte", "00101010", "101010"),
        ("Divisors", "1,2,3,6,7", "1,2,3"),
        ("Coefficient", "sørensen", "Jaccard"),
        ("Hexadecimal", "2a", "42"),
    ]:
        assert [fields[row, ""].mark(text)[0] for text in (right, wrong)] == [1, 0]
    assert fields["Symmetric", "recall"].mark("no")[0] == 1
    assert not any("Type 0" in q.text for q in questions if q.fields[0].row == "Byte")
    assert ("Also symmetric", "cosine") in fields and ("Permuterm", "") not in fields
    assert any("only the drop-downs are asked" in loss for loss in found.losses)
