"""Templates, gradebooks and reports. The names are made up."""

import csv
import io
import zipfile

import pytest
from openpyxl import load_workbook

from tests.exam_support import (
    exam_of,
    graded,
    long_rows,
    long_table,
    pages_of,
    right_answers,
    rows_of,
)
from tests.exams.test_roster import CANVAS, WORKSHEET
from webapp.exams.answer_entry.transcribing import read_scripts
from webapp.exams.design import building
from webapp.exams.design.roster import Student, read_roster
from webapp.exams.design.spread import spread
from webapp.exams.scripts import Script
from webapp.export import bundles
from webapp.export.gradebook import for_canvas
from webapp.export.printing import Press
from webapp.parallel import Workers

WORKERS = Workers()


def exam_for(roster, *questions, **members):
    people, columns = read_roster(roster.encode())
    return exam_of(*questions or ["evaluation"], people=people, **members).changed(roster=columns)


def perfect(exam, *indexes):
    papers = [exam.papers[index] for index in indexes]
    return long_table(*(long_rows(paper, right_answers(exam, paper)) for paper in papers))


def sheets(data):
    return {sheet.title: sheet for sheet in load_workbook(io.BytesIO(data))}


def test_the_workbook_template_keeps_what_is_typed_as_text_and_reads_back():
    exam = exam_of("evaluation", "heaps", spares=1)
    files = bundles.templates(exam, spread(exam, WORKERS))
    sheet = sheets(files["answers.xlsx"])["Answers"]
    assert [cell.value for cell in sheet[1]] == [*rows_of(files["answers.csv"])[0]]
    assert [each.number_format for each in sheet.column_dimensions.values()] == [
        "@"
    ] * sheet.max_column
    assert sheet["B2"].value == "0001"
    for empty in files.values():
        assert read_scripts(exam, empty, WORKERS) == ([], [])
    sheet["H2"], sheet.cell(2, sheet.max_column).value = "3/7", "1,5"
    sheet.parent.save(filled := io.BytesIO())
    [script], _ = read_scripts(exam, filled.getvalue(), WORKERS)
    assert (script.answers[0]["precision"], script.answers[1]["points/essay"]) == ("3/7", "1,5")


def test_canvas_gets_its_own_columns_back_and_no_row_for_the_absent():
    exam = exam_for(CANVAS, title="Final Grade, part 1")
    data = bundles.grades(graded(exam, perfect(exam, 0))[0])["gradebook-canvas.csv"]
    assert [*csv.reader(io.StringIO(data.decode("utf-8-sig")))] == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "final grade, part 1"],
        ["Points Possible", "", "", "", "", "10"],
        ["Sample, Zoë", "5101", "007", "zsample", "Group A", "10"],
    ]


def test_moodle_gets_the_rosters_columns_and_no_row_while_something_is_unmarked():
    roster = (
        "Name;ID;E-Mail;Group;Shoe size\nA;007;a@example.org;01;44\nB;008;b@example.org;02;38\n"
    )
    exam = exam_for(roster, "heaps")
    first = exam.papers[0]
    rows = perfect(exam, 0, 1) + f"{first.code},,1,points/essay,1\n".encode()
    files = bundles.grades(graded(exam, rows)[0])
    assert files["gradebook-moodle.csv"].decode("utf-8-sig").splitlines() == [
        "Name,ID,E-Mail,Group,paper,Exam (%),Exam",
        f"A,007,a@example.org,01,{first.code},90,9",
    ]
    # A roster's own id under Canvas's "ID" could be another student's there.
    assert [*rows_of(files["gradebook-canvas.csv"])[1].values()] == [
        "A",
        "",
        "007",
        "a@example.org",
        "01",
        "9",
    ]
    book = sheets(files["gradebook.xlsx"])
    assert [cell.value for cell in book["Grades"][3]][5:] == [
        "unmarked: 1e",
        "unmarked",
        None,
        None,
        10,
        None,
    ]
    assert [cell.value for cell in book["Steps"][3]][-2:] == [1, "unmarked"]


def test_users_text_stays_text_in_every_table_and_report():
    names = ["=1+1", "<b>", "+cmd", "@SUM(A1)", "-2+3"]
    people = [Student(id=f"={n}", name=name) for n, name in enumerate(names)]
    exam = exam_of("evaluation", people=people, title="=<script>")
    exam = building.with_adjustment(exam, "=0", "-1", "=HYPERLINK(1)", "<b>")
    spreads = spread(exam, WORKERS)
    found, _ = graded(exam, perfect(exam, *range(5)))
    files = bundles.grades(found) | bundles.templates(exam, spreads) | bundles.lists(exam, spreads)
    for name, data in files.items():
        if name.endswith(".csv"):
            cells = [
                cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row
            ]
            assert "'=1+1" in cells and not [cell for cell in cells if cell[:1] in {*"=+-@"}]
        elif name.endswith(".xlsx"):
            cells = [cell for sheet in sheets(data).values() for row in sheet for cell in row]
            assert {*names} <= {cell.value for cell in cells}
            assert "f" not in {cell.data_type for cell in cells}
        else:
            assert b"<b>" not in data and b"<script>" not in data and b"=&lt;script&gt;" in data
    filled = files["answers.csv"].replace(b"'=1+1,,", b"'=1+1,,3")
    assert graded(exam, filled)[0].grades[0].student == people[0]


@pytest.mark.parametrize("as_roster", [True, False])
def test_moodles_zip_names_each_file_by_the_worksheets_number(as_roster):
    exam = exam_for(
        WORKSHEET if as_roster else "id,name\n0420,Test_Müller\n007,Zoë Sample\n9,Other\n"
    )
    scripts, _ = read_scripts(exam, perfect(exam, *range(len(exam.papers))), WORKERS)
    worksheet = None if as_roster else read_roster(WORKSHEET.encode())[1]
    files, notes = bundles.feedback(exam, scripts, Press.of(exam, []), WORKERS, worksheet)
    archive = zipfile.ZipFile(io.BytesIO(files.pop("feedback-moodle.zip")))
    found = {
        tuple(name.split("_", 4)[1:]): pages_of(archive.read(name))[0]
        for name in archive.namelist()
    }
    assert len(found) == 2 and len(files) == len(scripts)
    assert "Zoë Sample" in found["31", "assignsubmission", "file", "feedback.pdf"]
    assert "Müller" in found["32", "assignsubmission", "file", "feedback.pdf"]
    assert notes == [f"Moodle’s worksheet does not list 9 (paper {exam.papers[-1].code})."] * (
        not as_roster
    )


def test_answers_that_are_half_entered_come_back_from_their_file_as_they_were():
    exam = exam_of("evaluation", "heaps", spares=1)
    half = [
        {
            "tp": "=1+1",
            "fp": "",
            "fn": "-3",
            "precision": "",
            "stray/1b.9": "x",
            "old=split/node": "leaf",
            "f1": "1/2/26",
        },
        {"points/size": "1"},
    ]
    scripts = [Script(exam.papers[3].code, exam.papers[0].student, half)]
    again, _ = read_scripts(exam, bundles.whole(exam, scripts, WORKERS)["answers.csv"], WORKERS)
    assert again == scripts


def test_the_class_report_has_the_distribution_the_steps_and_the_mistakes():
    exam = exam_of({"exercise": "evaluation", "points": 6})
    right = [right_answers(exam, paper) for paper in exam.papers]
    own = right[1][0]
    own["precision"], own["recall"] = own["recall"], own["precision"]
    found, _ = graded(exam, long_table(*map(long_rows, exam.papers[:2], right)))
    assert (found.totals, found.distribution) == ([4, 6], [0, 0, 0, 0, 0, 0, 1, 0, 0, 1])
    assert [(each.share, each.full) for each in found.successes] == [(1, 2), (0.5, 1), (1, 2)]
    assert [(each[1], each[3]) for each in found.mistakes] == [("precision-recall-swapped", 1)]
    assert b"precision-recall-swapped" in bundles.grades(found)["report.html"]


def test_a_year_in_a_title_is_not_taken_for_canvass_id_of_an_assignment():
    exam = exam_of("heaps", count=1, title="Midterm (2026)")
    found, _ = graded(exam, long_table(long_rows(exam.papers[0], [{"ratio": "1"}])))
    assert [*rows_of(for_canvas(found))[0]][-1] == "Midterm [2026]"
