"""A new exam's steps have whole or half points, and an older exam keeps its own."""

import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exam_support import exam_of, graded, long_rows, long_table, right_answers
from tests.exams.own_samples import own
from tests.own_questions.support import members
from webapp.exams.apportioning import in_halves
from webapp.exams.design.building import with_students
from webapp.exams.design.roster import Roster
from webapp.exams.exam import Plan, read_exam
from webapp.parallel import Workers

ZIPF = {"exercise": "zipf", "points": 10}  # its steps have 1, 2, 2 and 3 marks


def points_of(parts):
    return [part.points for part in parts]


@pytest.mark.parametrize(
    ("points", "marks", "expected"),
    [
        # Five steps are due 1.54 halves, and the first three of them get 2.
        ("10", [1, 2, 1, 1, 2, 2, 1, 2, 1], "1 1.5 1 1 1.5 1.5 0.5 1.5 0.5"),
        ("10", [1, 1, 1], "3.5 3.5 3"),
        ("10", [1, 2, 2, 3], "1 2.5 2.5 4"),
        ("4", [1, 2, 2, 3], "0.5 1 1 1.5"),
        ("2.5", [1, 1, 1, 20], "0.5 0.5 0.5 1"),
        ("1.5", [1, 1, 20], "0.5 0.5 0.5"),
        ("1", [1, 1, 2], "0.25 0.25 0.5"),
        ("2.2", [1, 3], "0.55 1.65"),
    ],
)
def test_points_are_shared_as_worked_by_hand(points, marks, expected):
    assert in_halves(Fraction(points), marks) == [*map(Fraction, expected.split())]


@given(st.lists(st.integers(1, 30), min_size=1, max_size=12), st.integers(0, 60))
def test_the_halves_add_up_and_more_marks_never_get_less(marks, spare):
    points = Fraction(len(marks) + spare, 2)
    shares = in_halves(points, marks)
    assert sum(shares) == points
    assert all(each > 0 and each.denominator <= 2 for each in shares)
    by_marks = [share for _, share in sorted(zip(marks, shares, strict=True))]
    assert by_marks == sorted(shares)


@pytest.mark.parametrize(("points", "expected"), [(2, [0.25, 1.75]), (3, [0.5, 2.5])])
def test_own_parts_keep_their_points_if_these_add_up(points, expected):
    question = members({"answer": "1", "points": 0.25}, {"answer": "2", "points": 1.75})
    assert points_of(exam_of(own(question, points=points), count=1).parts[0]) == expected


def test_a_script_earns_the_points_that_its_paper_shows():
    exam = read_exam(exam_of(ZIPF, count=1).as_json())
    assert points_of(exam.parts[0]) == [1, 2.5, 2.5, 4]
    assert "half_points" not in exam.frames[0].sizes
    [paper] = exam.papers
    [task], [answers] = exam.tasks(paper), right_answers(exam, paper)
    last = [key for key, c in task.problem.key.cells.items() if c.place.step.id == "frequencies"]
    rows = long_rows(paper, [answers | dict.fromkeys(last, "-")])
    assert graded(exam, long_table(rows))[0].grades[0].points == 6


def test_an_older_exam_keeps_its_points_and_its_file_even_with_a_late_paper():
    stored = json.loads(exam_of(ZIPF, count=1).as_json())
    del stored["frames"][0]["half_points"]
    data = (json.dumps(stored, ensure_ascii=False, indent=1) + "\n").encode()
    old = read_exam(data)
    assert old.as_json() == data
    with Workers() as workers:
        new = with_students(old, [None], Roster(), workers, None)
    plan = Plan.model_validate_json(row := new.plan.model_dump_json())
    assert "half_points" not in row
    assert points_of(plan.task(new.papers[-1], 1).parts) == [1.25, 2.5, 2.5, 3.75]
