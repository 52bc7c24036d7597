"""Tables of answers: their two forms, their faults, and the student's own terms and splits."""

import datetime
import io
import random
from functools import cache

import pytest
from openpyxl import Workbook

from tests.exam_support import (
    exam_of,
    graded,
    long_rows,
    long_table,
    right_answers,
    table,
    wide_table,
    written_in_boxes,
)
from tests.support import TIED_TABLE, key_answers, score
from webapp.authoring.checks.students import answers_of
from webapp.errors import BadInput
from webapp.exams.answer_entry.transcribing import read_scripts
from webapp.exams.papers.boxes import blank
from webapp.marking.layouts.tree_paths import read_path
from webapp.marking.sheet import Feature, Work
from webapp.parallel import Workers

PETS = {
    "exercise": "tfidf",
    "steps": ["vocabulary", "df"],
    "points": 2,
    "given": {
        "documents": {"D1": "Cats chase cats.", "D2": "A cat barks."},
        "queries": {"Q": "cat"},
    },
    "conventions": {"stop_words": ["a"]},
}


@cache
def usual():
    return exam_of("evaluation", "heaps", spares=1)


def refusal(exam, data):
    with pytest.raises(BadInput) as raised:
        graded(exam, data)
    return str(raised.value)


def script_of(exam, boxes):
    with Workers() as workers:
        [script], notes = read_scripts(
            exam, wide_table({"paper": exam.papers[0].code} | boxes), workers
        )
    return {key: text for key, text in script.answers[0].items() if text}, notes


def test_both_forms_in_any_dialect_give_the_same_grade():
    exam = usual()
    paper = exam.papers[0]
    answers = [
        {k: t.replace(".", ",") for k, t in own.items()} for own in right_answers(exam, paper)
    ]
    boxes = {}
    for task, own in zip(exam.tasks(paper), answers, strict=True):
        boxes |= written_in_boxes(task, own, random.Random(0))
    rows = [row[:1] + row[2:] for row in long_rows(paper, answers)]
    book = Workbook()
    for row in (["Midterm"], [], ["Paper", "Question", "Cell", "Answer"], *rows):
        book.active.append(row)
    book.save(file := io.BytesIO())
    files = [
        long_table(long_rows(paper, answers)),
        table(
            [
                ("PAPER", "Question", "CELL", "Answer"),
                (),
                *((c.lower(), f"Q{n}", k.upper(), t) for c, n, k, t in rows),
            ],
            ";",
        ),
        table(
            [
                ("paper", "question", "cell", "answer"),
                *((paper.code, label[0], label, text) for label, text in boxes.items()),
            ],
            "\t",
        )
        .decode()
        .encode("utf-16"),
        file.getvalue(),
        wide_table(
            {"Paper": paper.code, "name": "Anyone", "notes": "neat"}
            | {k.upper(): t for k, t in boxes.items()}
        ),
    ]
    grades = [graded(exam, data)[0].grades for data in files]
    assert all(each == grades[0] for each in grades)
    assert [step.label for step in grades[0][0].tally.unmarked] == ["2e"]
    assert grades[0][0].points == 20 - exam.part("2e").points


def test_every_fault_is_reported_with_its_row_and_nothing_is_graded():
    exam = usual()
    first, second, third = (paper.code for paper in exam.papers[:3])
    rows = [
        (first, "", 1, "tp", "3"),
        (first[:4] + "O", "", 1, "tp", "3"),
        (first, "", 1, "precison", "0.5"),
        (first, "", 1, "tp", "4"),
        (second, "0003", 1, "tp", "3"),
        (third, "", 1, "tp", "3"),
        (first, "", 9, "tp", "3"),
        (first, "", 2, "points/essay", "11"),
        (first, "", 1, "1a.9", "1"),
        ("", "", 1, "tp", "1"),
        (first, "", 1, "tp", "3"),
    ]
    assert refusal(exam, long_table(rows)).splitlines() == [
        f"Row 3: no paper has the code “{first[:4]}O”. It is mistyped.",
        "Row 4: question 1 has no cell “precison”. Is it “precision”?",
        "Row 5: tp of question 1 is “4” here, and “3” in row 2.",
        f"Row 7: the student “0003” has paper {third} here, and paper {second} in row 6.",
        "Row 8: the question “9” is not a number from 1 to 2.",
        "Row 9: for step 2e, “11” is not from 0 to 2 points.",
        "Row 10: this paper has no box 1a.9.",
        "Row 11: it has no paper code.",
    ]


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ({"1a.1": "1", "total": "9"}, "Row 2: “9” stands under “total”, which is not a box."),
        ({"1a.1": "1", "status": "absent"}, "Row 2: its status is “absent”, yet it has answers."),
        ({"status": "ill"}, "Row 2: the status “ill” is neither"),
        ({"question": "1", "cell": "tp"}, "Row 1: “answer” is missing."),
    ],
)
def test_a_wide_tables_faults_are_named(cells, said):
    assert said in refusal(usual(), wide_table({"paper": usual().papers[0].code} | cells))


DATES = [
    "3-Jul",
    "Mar-07",
    "03. Jul",
    "07.03.2026",
    "3/7/2026",
    "3/7/26",
    "2026-03-07",
    "03-juil",
    "3月7日",
    "46088",
]


@pytest.mark.parametrize("text", [*DATES, datetime.datetime(2026, 3, 7)])
def test_a_fraction_that_became_a_date_is_reported_and_not_marked(text):
    book = Workbook()
    book.active.append(["paper", "1b.1"])
    book.active.append([usual().papers[0].code, text])
    book.save(file := io.BytesIO())
    assert "in precision of question 1 is a date" in refusal(usual(), file.getvalue())


@pytest.mark.parametrize(
    "text", ["3/7", "1/2/3", "log 2", "ln 3", "0.94 bits", "2 bits", "1-3/7", "27.694.400"]
)
def test_a_sum_is_not_taken_for_a_date(text):
    found, _ = graded(usual(), wide_table({"paper": usual().papers[0].code, "1b.1": text}))
    assert len(found.grades) == 1


def test_an_absent_student_has_no_grade_and_a_blank_paper_has_0():
    exam = usual()
    rows = [
        {"paper": paper.code, "student": paper.student.id, "1a.1": ""} for paper in exam.papers[:3]
    ]
    rows[1]["status"], rows[2]["status"] = "Blank", "absent"
    found, _ = graded(exam, wide_table(*rows))
    assert [(g.student.id, g.points, g.tally.unmarked) for g in found.grades] == [("0002", 0, [])]
    assert [student.id for student in found.absent] == ["0001", "0003"]
    assert found.totals == [0]


def test_any_paper_can_be_bound_to_any_student():
    exam = usual()
    first, second, _, spare = (paper.code for paper in exam.papers)
    scripts = [(first, "2"), (spare, "0001"), (first, "0003"), (second, "guest")]
    found, _ = graded(
        exam, wide_table(*({"paper": p, "student": s, "1a.1": "1"} for p, s in scripts))
    )
    assert [(grade.code, student.id) for student, grade in found.rows] == [
        (spare, "0001"), (first, "0002"), (first, "0003"), (second, "guest")
    ]  # fmt: skip
    assert [*found.notes] == [
        f"Paper {second} of guest was written by a student who is not on the roster."
    ]


def test_in_the_long_form_a_student_need_be_named_only_once():
    spare = usual().papers[3].code
    rows = [(spare, "0002", 1, "tp", "1"), (spare, "", 1, "fp", "1")]
    assert [grade.student.id for grade in graded(usual(), long_table(rows))[0].grades] == ["0002"]
    rows.append((spare, "0003", 1, "tp", "1"))
    assert "Row 3: several students wrote paper" in refusal(usual(), long_table(rows))


def test_an_unreadable_answer_is_pointed_out():
    found, _ = graded(usual(), wide_table({"paper": usual().papers[0].code, "1b.1": "0..5"}))
    assert "“0..5” for precision cannot be read" in next(found.notes)


def test_rows_follow_the_students_own_terms():
    boxes = {
        "1a.1": "chasing",
        "1a.3": "Cat (cats)",
        "1a.4": "barks",
        "1b.1": "1",
        "1b.3": "2",
        "1b.4": "1",
    }
    answers, notes = script_of(exam_of(PETS), boxes)
    assert answers == {
        "vocabulary": "chasing, Cat, barks",
        "df/chase": "1",
        "df/cat": "2",
        "df/bark": "1",
    }
    assert not notes


def test_the_whole_vocabulary_may_stand_in_its_first_box():
    answers, _ = script_of(exam_of(PETS), {"1a.1": "cat, chase, bark", "1b.1": "2", "1b.3": "1"})
    assert answers == {"vocabulary": "cat, chase, bark", "df/cat": "2", "df/bark": "1"}


def test_a_row_for_no_term_or_for_one_a_second_time_is_kept_and_pointed_out():
    boxes = {"1a.1": "cat", "1a.2": "cats", "1a.3": "dog", "1b.1": "1", "1b.2": "1", "1b.3": "0"}
    answers, notes = script_of(exam_of(PETS), boxes)
    assert answers == {
        "vocabulary": "cat, cats, dog",
        "df/cat": "1",
        "stray/1b.2": "1",
        "stray/1b.3": "0",
    }
    assert [note[:33] for note in notes] == [
        "Row 2: “1” in 1b.2 earns nothing:",
        "Row 2: “0” in 1b.3 earns nothing:",
    ]


@pytest.mark.parametrize("path", ["b = on", "B=ON", "on", "root, b: on", "b is on"])
@pytest.mark.parametrize(
    "below", ["b = on, a = off", "a=off and b=on", "on > off", "a = off", "b=on/a=off"]
)
def test_nodes_follow_the_students_own_splits(path, below):
    boxes = {"1e.1": "b", "1.node.3": path, "1e.3": "a", "1.leaf.2": below, "1f.2": "dark"}
    answers, notes = script_of(exam_of(TIED_TABLE), boxes)
    assert answers == {
        "node": "split", "split": "b", "b=on/node": "split", "b=on/split": "a",
        "b=on/a=off/node": "leaf", "b=on/a=off/label": "dark",
    }  # fmt: skip
    assert not notes


def test_a_tree_after_a_wrong_split_or_an_early_stop_is_marked_as_in_practice():
    exam = exam_of("id3")
    task = exam.task(exam.papers[0], 1)
    key = task.problem.key.cells
    other = next(f for f in task.problem.given.features if f != key["split"].value)
    inner = next(k for k, cell in key.items() if k.endswith("/node") and cell.value == "split")
    for slips in ({"split": other}, {inner: "leaf"}, {"node": "leaf"}):
        worked = answers_of(task.problem, slips=slips)
        answers = {key: worked[key] for key in task.problem.mark(Work(worked)).cells}
        boxes = written_in_boxes(task, answers, random.Random(0))
        assert script_of(exam, boxes) == (answers, [])
        found, _ = graded(exam, wide_table({"paper": exam.papers[0].code} | boxes))
        assert float(found.grades[0].points) == pytest.approx(10 * score(task.problem, answers))


def test_where_only_gains_are_asked_the_splits_still_lead_the_way():
    exam = exam_of(TIED_TABLE | {"steps": ["gains"]})
    boxes = {
        "1a.1.1": "0.311",
        "1a.2.1": "0.311",
        "1.split.1": "b",
        "1.node.2": "on",
        "1a.1.2": "1",
    }
    found, notes = graded(exam, wide_table({"paper": exam.papers[0].code} | boxes))
    assert (found.grades[0].points, notes) == (10, [])


def perfect_boxes(exam, number=1):
    task = exam.task(exam.papers[0], number)
    return written_in_boxes(task, key_answers(task.problem), random.Random(0))


def points_for(exam, boxes):
    found, notes = graded(exam, wide_table({"paper": exam.papers[0].code} | boxes))
    assert not found.grades[0].tally.unmarked
    return found.grades[0].points, notes


@pytest.mark.parametrize("dash", ["-", "–", "/"])
def test_a_dash_for_a_zero_or_in_a_box_that_is_not_needed_costs_nothing(dash):
    exam = exam_of("tfidf", "id3")
    unused = {
        box.label: dash
        for task in exam.tasks(exam.papers[0])
        for b in blank(task)
        for box in b.every_box
    }
    boxes = {label: dash if text == "0" else text for label, text in perfect_boxes(exam).items()}
    assert points_for(exam, unused | boxes | perfect_boxes(exam, 2)) == (20, [])


def test_a_pure_node_may_get_a_column_to_show_its_entropy():
    exam = exam_of("id3")
    boxes = perfect_boxes(exam)
    assert points_for(exam, boxes | {"1.node.4": boxes["1.leaf.1"], "1b.4": "0"})[0] == 10
    assert points_for(exam, boxes | {"1.node.4": boxes["1.leaf.1"], "1e.4": boxes["1e.2"]})[0] < 10


@pytest.mark.parametrize("between", [" => ", " - ", " + ", ">", " & ", " "])
@pytest.mark.parametrize("branch", ['{} = "{}".', "{:.3}={}", "({}: {})"])
def test_a_path_is_understood_however_it_is_punctuated(between, branch):
    exam = exam_of("id3")
    boxes = perfect_boxes(exam)
    for label, path in boxes.items():
        if " = " in path:
            boxes[label] = between.join(
                branch.format(*each.split(" = ")) for each in path.split(", ")
            )
    assert points_for(exam, boxes) == (10, [])


def test_values_with_signs_are_told_apart_in_a_path():
    paths = tuple((Feature("length", value),) for value in ("<7", "=7", ">7"))
    texts = ("length < 7", "length = 7", "len >7", "length: 7", "length > 8")
    assert [read_path(text, paths) for text in texts] == [*paths, paths[1], None]


def test_a_stem_listed_twice_in_the_first_box_does_not_shift_the_rows():
    boxes = {"1a.1": "cats, cat, bark", "1a.2": "-", "1b.1": "2", "1b.2": "2", "1b.3": "1"}
    answers, _ = script_of(exam_of(PETS), boxes)
    assert (answers["df/cat"], answers["df/bark"], answers["stray/1b.2"]) == ("2", "1", "2")


def test_rows_without_their_terms_are_pointed_out():
    answers, [note] = script_of(exam_of(PETS), {"1b.1": "1"})
    assert answers == {"df/bark": "1"} and "taken to be in the key’s order" in note


def test_a_file_with_only_some_steps_or_only_points_leaves_the_rest_unmarked():
    exam, code = usual(), usual().papers[0].code
    every = {part.label for parts in exam.parts for part in parts}

    def marked(data):
        return every - {step.label for step in graded(exam, data)[0].grades[0].tally.unmarked}

    assert marked(wide_table({"paper": code, "1a.1": "1", "1b.2": ""})) == {"1a", "1b"}
    assert marked(wide_table({"paper": code, "1a.1": "", "2e points": "1"})) == {"2e"}
    assert marked(long_table([(code, "", 2, "points/essay", "1")])) == {"2e"}


def test_a_date_among_the_points_is_reported():
    assert "“01/02/26” is a date" in refusal(
        usual(), wide_table({"paper": usual().papers[0].code, "2e points": "01/02/26"})
    )


def test_a_number_with_a_word_is_no_date_and_millions_can_be_spelt_out():
    exam = exam_of({"exercise": "heaps", "steps": ["break-even"]})
    value = exam.task(exam.papers[0], 1).problem.key.cells["break_even"].value
    assert points_for(exam, {"1a.1": f"{value / 1e6:.3g} million"}) == (10, [])
    assert points_for(exam, {"1a.1": "50 tokens"}) == (0, [])
