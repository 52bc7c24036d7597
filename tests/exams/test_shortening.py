"""A question's short form keeps its telling steps, and can always be built."""

import pytest

from tests.exam_support import exam_of, graded, long_rows, long_table, right_answers
from tests.exams.own_samples import own
from tests.own_questions.support import members
from webapp.exams.design.blueprint import READY, read_blueprint
from webapp.exams.design.question_reading import question_from
from webapp.exams.design.shortening import shortened
from webapp.exams.papers import boxes
from webapp.problems.registry import EXERCISES
from webapp.problems.variants.vetting import LEVELS


def built(questions):
    return exam_of(*(each.as_table() for each in questions), count=2)


def boxes_of(exam):
    return sum(map(boxes.count, exam.tasks(exam.papers[0])))


def test_counting_tables_are_printed_and_a_table_of_weights_is_rough_work():
    short = shortened(question_from({"exercise": "tfidf"}))
    assert short.printed == ["vocabulary", "tf", "df"]
    assert short.steps == ["idf", "norms", "cosines", "ranking"]


def test_a_step_stays_if_a_slip_in_it_would_spoil_several():
    question = question_from({"exercise": "pagerank"})
    assert shortened(question) == question


def test_what_the_instructor_chose_is_kept():
    working = question_from({"exercise": "tfidf", "steps": ["tf", "df"]})
    assert shortened(working) == working
    chosen = {"exercise": "tfidf", "printed": ["idf"], "steps": ["weights", "cosines"]}
    short = shortened(question_from(chosen))
    assert (short.printed, short.steps) == (["idf"], ["cosines"])
    reworded = question_from(own(members({"answer": "2"}, exercise="tfidf")))
    assert shortened(reworded).steps[-2:] == ["ranking", "p1"]


@pytest.mark.thorough
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("exercise", EXERCISES)
def test_every_short_form_builds_with_no_more_boxes_and_can_earn_all_points(exercise, level):
    question = question_from({"exercise": exercise, "level": level})
    long, short = built([question]), built([shortened(question)])
    assert 0 < boxes_of(short) <= boxes_of(long)
    results = {part.step for part in long.parts[0] if part.step.result}
    assert results <= {part.step for part in short.parts[0]}
    paper = short.papers[0]
    table = long_table(long_rows(paper, right_answers(short, paper)))
    automatic = sum(part.points for part in short.parts[0] if not part.step.manual)
    assert graded(short, table)[0].grades[0].points == automatic


@pytest.mark.thorough
@pytest.mark.parametrize("name", READY)
def test_a_ready_blueprint_gets_no_more_boxes_and_keeps_its_points(name):
    questions = read_blueprint(READY[name].read_bytes()).questions
    long, short = built(questions), built(map(shortened, questions))
    assert boxes_of(short) <= boxes_of(long)
    assert short.out_of == long.out_of
