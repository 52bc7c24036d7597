"""On paper, a student lists terms and nodes in any order. The inherited checks do the rest."""

import random
from functools import cache

import pytest

from tests.exam_support import exam_of, graded, pages_of, wide_table, written_in_boxes
from tests.sizes import sized
from tests.support import key_answers
from webapp.authoring.checks.papers import poisoned
from webapp.authoring.checks.students import HONEST, answers_of
from webapp.exams.design.spread import spread
from webapp.export import answer_files, papers
from webapp.export.printing import Press
from webapp.marking.cells import NumberCell
from webapp.marking.score import score
from webapp.marking.sheet import Work
from webapp.parallel import Workers
from webapp.problems.registry import EXERCISES
from webapp.problems.variants.vetting import LEVELS

every_exercise = pytest.mark.parametrize("name", sized(quick=["tfidf", "id3"], thorough=EXERCISES))


@cache
def exam_for(name, level="standard"):
    return exam_of({"exercise": name, "level": level, "points": 7})


def one_slip(problem, rng):
    """An easy Boolean query asks for no number, so its slip is in a list."""
    asked = [cell for cell in problem.key.cells.values() if cell.place.asked]
    if numbers := [cell for cell in asked if type(cell) is NumberCell and cell.value]:
        cell = rng.choice(numbers)
        return {cell.key: f"{cell.value * 2 + 1:.3f}"}
    return {next(cell for cell in asked if cell.value).key: "none"}


@every_exercise
@pytest.mark.parametrize("level", LEVELS)
def test_answers_in_the_labelled_boxes_earn_what_they_earn_in_practice(name, level):
    exam, rng, scripts, earned = exam_for(name, level), random.Random(1), [], []
    for seed, paper in enumerate(exam.papers):
        task = exam.task(paper, 1)
        slips = one_slip(task.problem, rng) if seed else {}
        answers = answers_of(task.problem, HONEST["rounds to 2"], seed, slips)
        scripts.append({"paper": paper.code} | written_in_boxes(task, answers, rng))
        shares = {each.step: each.share for each in score(task.problem.mark(Work(answers))).steps}
        earned.append(sum(part.points * shares.get(part.step, 0) for part in task.parts))
    found, notes = graded(exam, wide_table(*scripts))
    automatic = sum(part.points for part in exam.parts[0] if not part.step.manual)
    assert [each.points for each in found.grades] == earned
    assert earned[0] == automatic > earned[1]
    assert not notes


@every_exercise
def test_the_template_has_a_column_for_each_box_that_a_paper_prints(name):
    exam = exam_for(name)
    with Workers() as workers:
        columns = answer_files.template(exam, spread(exam, workers))[0][4:]
        words = " ".join(pages_of(Press.of(exam, []).papers(exam.papers, workers))).split()
    assert {column.split()[0] for column in columns} <= set(words)
    for paper in exam.papers:
        task = exam.task(paper, 1)
        used = written_in_boxes(task, key_answers(task.problem), random.Random(0))
        assert set(used) <= set(columns)


@every_exercise
@pytest.mark.parametrize("level", LEVELS)
def test_poisoning_the_key_of_every_asked_cell_leaves_the_paper_unchanged(name, level):
    exam = exam_for(name, level)
    clean, task = (exam.task(exam.papers[0], 1) for _ in range(2))
    task = poisoned(task)
    assert key_answers(task.problem) != key_answers(clean.problem)
    assert papers.question_data(task) == papers.question_data(clean)
