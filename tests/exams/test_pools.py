"""A question may be one of several, which are dealt evenly and are all worth the same."""

import io
import json
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.exam_support import exam_of, graded, long_rows, long_table, right_answers, wide_table
from tests.exams.own_samples import CHOICE, WORDS, own, pool, sums
from tests.own_questions.support import OVERLAP_FILE
from webapp.assignments.issuing import issues
from webapp.errors import BadInput
from webapp.exams.design import building
from webapp.exams.design.blueprint import blueprint_from, read_blueprint
from webapp.exams.design.dealing import deal, hand_of
from webapp.exams.design.roster import Roster
from webapp.exams.design.spread import box_labels, spread
from webapp.exams.exam import Plan, read_exam
from webapp.export import gradebook, reports
from webapp.parallel import Workers

EXAM = exam_of(pool(own(sums()), own(WORDS), points=6), own(sums(), points=3), count=4)
SUMS, WORDY = sorted(EXAM.papers[:2], key=lambda paper: hand_of(paper.problems))


def pools_of(*sizes):
    return blueprint_from({"questions": [pool(*["heaps"] * size) for size in sizes]})


def places(exam):
    return [hand_of(paper.problems)[0] for paper in exam.papers]


def test_the_short_and_the_long_form_are_read_and_saved():
    text = """
        [[questions]]
        points = 5
        level = "easy"
        one_of = ["overlap.toml", "tfidf", "by-hand"]
        [[questions]]
        [[questions.one_of]]
        exercise = "heaps"
        [[questions.one_of]]
        exercise = "tfidf"
        conventions = { log_base = 2 }
    """
    design = read_blueprint(text.encode(), lambda name: OVERLAP_FILE.read_bytes())
    assert [(each.exercise, each.points, each.level) for each in design.all_questions] == [
        ("own-question", 5, "easy"),
        ("tfidf", 5, "easy"),
        ("own-question", 5, "easy"),
        ("heaps", 10, "standard"),
        ("tfidf", 10, "standard"),
    ]
    assert read_blueprint(design.as_toml().encode()) == design


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (pool("heaps"), "question 1: one_of: a pool has from 2 to 20"),
        (pool(*["heaps"] * 21), "a pool has from 2 to 20"),
        ({"one_of": "heaps"}, "one_of: list exercises and files"),
        (pool("heaps", "tf"), "question 1.2: exercise: “tf” is not one of"),
        (pool("heaps", "a.toml"), "question 1.2: file: a file cannot be named here"),
        (pool("heaps", own(CHOICE)), "must all be worth the same"),
        (pool("heaps", own(CHOICE, points=2), points=3), "worth the pool’s points"),
        (pool("heaps", pool("heaps", "knn")), "cannot be a pool itself"),
        (pool("heaps", "knn", steps=["idf"]), "steps: beside “one_of” there can be only"),
        (pool("heaps", "knn", points="many"), "points: must be a number"),
    ],
)
def test_a_fault_is_named(table, said):
    with pytest.raises(BadInput, match=said):
        blueprint_from({"questions": [table]})


def test_the_manuals_examples_build():
    page = (Path(__file__).parents[2] / "docs" / "blueprints.md").read_text("utf-8")
    _, *examples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    design = read_blueprint("".join(examples).encode())
    exam = exam_of(*design.model_dump()["questions"], count=2)
    assert [each.points for each in exam.blueprint.questions] == [1, 10, 8, 6]


def test_a_blueprint_has_at_most_a_hundred_alternatives():
    with pytest.raises(BadInput, match="more than 100"):
        pools_of(20, 20, 20, 20, 20, 2)


@pytest.mark.parametrize("sizes", [(2, 2), (2, 2, 2), (3, 3), (2, 3, 4), (5, 2)], ids=str)
def test_pools_stay_even_as_students_join_and_do_not_move_in_lockstep(sizes):
    design = pools_of(*sizes)
    hands = deal(design, 53, 1)
    for secret in range(7):
        hands += deal(design, 1, secret, hands)
    for index, size in enumerate(sizes):
        column = [hand[index] for hand in hands]
        for length in range(1, len(column) + 1):
            counts = [column[:length].count(place) for place in range(1, size + 1)]
            assert max(counts) - min(counts) <= 1
        if size > 2 or 2 not in sizes[:index]:
            assert all(one != other for one, other in pairwise(column))
    for one, other in combinations(range(len(sizes)), 2):
        pairs = {(hand[one], hand[other]) for hand in hands}
        assert len(pairs) == sizes[one] * sizes[other]


def test_late_students_get_an_alternative_that_no_paper_had_and_a_replaced_paper_keeps_its_own():
    exam = exam_of(pool(own(sums()), own(CHOICE), "by-hand", points=4), count=1)
    [note] = [each for found in spread(exam, Workers()) for each in found.warnings]
    assert "a multiple of 3" in note
    exam = building.with_students(exam, [None] * 5, Roster(), Workers(), None)
    assert Counter(places(exam)) == {1: 2, 2: 2, 3: 2}
    paper = exam.papers[places(exam).index(1)]
    replaced = building.with_replaced(exam, paper, 1, Workers(), None)
    assert places(replaced) == places(exam) and paper.problems not in [
        each.problems for each in replaced.papers
    ]


def test_versions_share_the_alternatives():
    exam = exam_of(pool(own(sums()), own(CHOICE), points=4), count=7, versions=4)
    exam = building.with_students(exam, [None], Roster(), Workers(), None)
    assert len(exam.versions) == 4 and Counter(places(exam)) == {1: 4, 2: 4}


def test_a_student_who_joins_an_assignment_gets_the_rarest_alternative():
    [issue] = issues(EXAM.plan, 1, (), Workers(), None, [[1, 0], [2, 0], [1, 0]])
    assert hand_of(issue.problems) == [2, 0]


def test_a_resit_avoids_the_problems_of_a_pool():
    first = exam_of(pool(own(sums(14)), own(CHOICE), points=4), count=4)
    resit = exam_of(own(sums(14)), count=2, avoid=[first])
    drawn = [paper.problems[0]["values"].get("n") for paper in (*first.papers, *resit.papers)]
    assert sorted(filter(None, drawn)) == [11, 12, 13, 14]


def test_the_exam_is_stored_and_opened_and_a_wrong_alternative_is_refused():
    assert read_exam(EXAM.as_json()) == EXAM
    assert Plan.model_validate_json(EXAM.plan.model_dump_json()) == EXAM.plan
    for place in (3, 0, "1", [1]):
        members = json.loads(EXAM.as_json())
        members["papers"][0]["problems"][0]["alternative"] = place
        with pytest.raises(BadInput, match="its problems must be of"):
            read_exam(json.dumps(members).encode())
    members["frames"][0].pop()
    with pytest.raises(BadInput, match="frames: there must be one for each question"):
        read_exam(json.dumps(members).encode())


def test_an_exam_without_pools_says_nothing_of_them():
    exam = building.with_drop(exam_of("heaps", count=1), "1a", "Unclear", "Sam")
    assert b"alternative" not in exam.as_json() and b"one_of" not in exam.as_json()


def test_a_label_means_the_step_of_the_paper_in_its_row():
    assert box_labels(spread(EXAM, Workers()))[:4] == ["1a.1", "1b.1", "1c.1", "1d points"]
    data = wide_table(
        {"paper": SUMS.code, "1a points": "2"}, {"paper": WORDY.code, "1d points": "2.4"}
    )
    first, second = graded(EXAM, data)[0].grades
    assert (first.points, second.points) == (2, Fraction("2.4"))
    with pytest.raises(BadInput, match="this paper has no step 1d"):
        graded(EXAM, wide_table({"paper": SUMS.code, "1d points": "1"}))


def scripts():
    """The first has 1a wrong and 2a blank. The second has all but the free text right."""
    first, second = right_answers(EXAM, SUMS), right_answers(EXAM, WORDY)
    first[0]["p1"], first[1]["p1"] = "1", ""
    second[0]["points/p4"] = "0"
    return long_table(long_rows(SUMS, first), long_rows(WORDY, second))


def test_a_drop_scales_up_those_who_had_the_step_and_leaves_the_others_alone():
    before = graded(EXAM, scripts())[0].grades
    exam = building.with_drop(EXAM, "1.1a", "Unclear", "Sam")
    first, second = graded(read_exam(exam.as_json()), scripts())[0].grades
    assert (before[0].points, first.points, first.tally.scaled_up) == (
        6,
        Fraction(54, 7),
        Fraction(12, 7),
    )
    assert second == before[1]
    assert exam.out_of == first.tally.out_of == second.tally.out_of == 9
    assert building.without_drop(exam, "1.1a") == EXAM


def test_a_whole_alternative_can_be_dropped_unless_a_paper_would_have_nothing_left():
    exam = EXAM
    for label in ("1.1a", "1.1b", "1.1c", "2b", "2c"):
        exam = building.with_drop(exam, label, "Unclear", "Sam")
    first, second = graded(exam, scripts())[0].grades
    assert (first.points, second.points, exam.out_of) == (0, Fraction("4.5"), 7)
    with pytest.raises(BadInput, match="last step that counts"):
        building.with_drop(exam, "2a", "Unclear", "Sam")
    with pytest.raises(BadInput, match=r"“1a” is not one of the steps 1\.1a, 1\.1b"):
        building.with_drop(EXAM, "1a", "Unclear", "Sam")


def test_a_script_that_fits_another_paper_of_its_alternative_is_reported():
    mine, theirs = (each for each in EXAM.papers if hand_of(each.problems)[0] == 1)
    copied = long_table(long_rows(mine, right_answers(EXAM, theirs)[:1]))
    [found] = graded(EXAM, copied)[0].likenesses
    assert (found.question, found.papers) == (1, [theirs])


def test_the_reports_keep_the_alternatives_apart():
    results, _ = graded(building.with_drop(EXAM, "1.1b", "Unclear", "Sam"), scripts())
    shares = {each.part.label: (each.marked, each.share) for each in results.successes}
    assert [shares[label] for label in ("1.1a", "1.2a", "2a")] == [(1, 0), (1, 1), (2, 0.5)]
    assert [each.share for each in results.difficulties] == [0.5, 3.5 / 6]
    assert "1.2a Words: P1" in reports.class_report(results)
    book = load_workbook(io.BytesIO(gradebook.workbook(results)))
    steps = {row[2]: row[4:11] for row in book["Steps"].values}
    assert steps[SUMS.code] == (0, "dropped", 2, None, None, None, None)
    assert steps[WORDY.code] == (None, None, None, 1.5, 1, 1, 0)
    totals = {row[2]: row[4:10] for row in book["Grades"].values}
    assert totals["paper"][2] == "scaled up" and totals[SUMS.code] == (2, 2, 1.14, None, 5.14, 9)
