"""Which readings are settled, with no picture involved."""

import random

import pytest

from tests.exam_support import exam_of
from tests.support import each_exercise
from webapp.exams.answer_entry.boxes_to_cells import place
from webapp.exams.grading.grades import mark
from webapp.scanning.perfect_script import perfect_script
from webapp.scanning.readings import Look, Reading
from webapp.scanning.settling import DONE, Status, settle
from webapp.scanning.survey import kinds_in


def task_of(question):
    exam = exam_of(question, count=1)
    return exam, exam.task(exam.papers[0], 1)


def as_read(task, texts):
    return {
        label: Reading(Look.CLEAR, texts[label]) if texts.get(label) else Reading(Look.EMPTY)
        for label in kinds_in(task)
    }


def unsettled(outcome):
    return {label: str(status) for label, status in outcome.statuses.items() if status not in DONE}


@each_exercise("tfidf", "id3")
def test_a_perfect_script_settles_and_earns_all_but_its_free_text(name):
    exam, task = task_of(name)
    outcome = settle(task, as_read(task, perfect_script(task)), {}, {})
    assert {*unsettled(outcome)} == {k for k, kind in kinds_in(task).items() if kind == "free text"}
    for step, part in zip(mark(exam, task, outcome.answers).steps, task.parts, strict=True):
        assert step.points == (None if part.step.manual else part.points), step


@each_exercise("evaluation")
def test_whatever_is_misread_the_queue_leads_to_the_grade_of_typing(name):
    """The student's script has faults of its own, and a fifth of its boxes are misread."""
    (exam, task), draw = task_of(name), random.Random(name)
    kinds = kinds_in(task)
    right = {k: text for k, text in perfect_script(task).items() if kinds[k] != "free text"}
    written = {k: draw.choices([text, "77", ""], [18, 1, 1])[0] for k, text in right.items()}
    seen = {k: "55" if text and draw.random() < 0.2 else text for k, text in written.items()}
    seen |= {k: "" for k, text in written.items() if text == right[k] and draw.random() < 0.05}
    entered = {}
    while left := unsettled(outcome := settle(task, as_read(task, seen), entered, {})):
        assert mark(exam, task, outcome.answers).unmarked
        first = min(left.values(), key=["open", "empty", "waiting"].index)
        entered |= {k: written.get(k, "") for k, status in left.items() if status == first}
    cells = place(task, {k: text for k, text in written.items() if text}, {}).cells
    typed = {key: text for _, key, text in cells}
    typed = dict.fromkeys(task.mark(typed).cells, "") | typed
    ours, theirs = (mark(exam, task, answers).steps for answers in (outcome.answers, typed))
    for one, other, part in zip(ours, theirs, task.parts, strict=True):
        assert part.step.manual or one.points == other.points, (one, other)


@pytest.fixture(scope="module")
def slip():
    """The student has miscounted the true positives as 50, and has gone on rightly from there."""
    exam, task = task_of("evaluation")
    texts = perfect_script(task)
    keys = {key: label for label, key, _ in place(task, texts, {}).cells}
    fp, fn = (int(texts[keys[name]]) for name in ("fp", "fn"))
    p, r = 50 / (50 + fp), 50 / (50 + fn)
    own = {
        "tp": "50",
        "precision": f"{p:.3f}",
        "recall": f"{r:.3f}",
        "f1": f"{2 * p * r / (p + r):.3f}",
    }
    return exam, task, keys, as_read(task, texts | {keys[key]: text for key, text in own.items()})


def test_confirming_a_slip_settles_the_work_that_is_carried_from_it(slip):
    exam, task, keys, readings = slip
    before = settle(task, readings, {}, {})
    carried = dict.fromkeys((keys[key] for key in ("precision", "recall", "f1")), "waiting")
    assert unsettled(before) == {keys["tp"]: "open"} | carried
    assert all(step.state == "unmarked" for step in mark(exam, task, before.answers).steps)
    after = settle(task, readings, {keys["tp"]: "50"}, {})
    assert not unsettled(after) and after.answers["tp"] == "50"


def test_what_a_person_has_typed_by_its_key_needs_no_second_look(slip):
    _, task, keys, readings = slip
    outcome = settle(task, readings, {}, {"tp": "50"})
    assert outcome.statuses[keys["tp"]] is Status.ENTERED and not unsettled(outcome)


@pytest.mark.parametrize("look", [Look.UNCLEAR, Look.CORRECTED, Look.OVER_THE_EDGE, Look.ASTRAY])
def test_a_right_reading_that_is_in_doubt_goes_to_a_person(slip, look):
    _, task, keys, _ = slip
    readings = as_read(task, perfect_script(task))
    readings[keys["f1"]] = readings[keys["f1"]]._replace(look=look)
    outcome = settle(task, readings, {}, {})
    assert unsettled(outcome) == {keys["f1"]: "open"} and "f1" not in outcome.answers


def test_an_empty_zero_is_settled_and_an_empty_count_is_not():
    _, task = task_of("tfidf")
    texts = {k: text for k, text in perfect_script(task).items() if text != "0" or k[:2] != "1b"}
    assert not unsettled(settle(task, as_read(task, texts), {}, {}))
    counted = next(k for k in texts if k.startswith("1b.") and not k.endswith(".0"))
    left = unsettled(settle(task, as_read(task, texts | {counted: ""}), {}, {}))
    assert left[counted] == "empty" and all(k.startswith("1b.") for k in left)


def test_a_row_belongs_to_the_term_that_stands_beside_it():
    exam, task = task_of("tfidf")
    texts, swap = perfect_script(task), {"1": "2", "2": "1"}
    moved = {
        f"1b.{swap.get(k.split('.')[1], k.split('.')[1])}.{k.split('.')[2]}"
        if k[:2] == "1b"
        else k: text
        for k, text in texts.items()
    }
    assert moved != texts
    outcome = settle(task, as_read(task, moved), {}, {})
    assert not unsettled(outcome) and mark(exam, task, outcome.answers).points == 10


@each_exercise("heaps")
def test_a_dash_that_loses_a_mark_is_never_settled(name):
    exam, task = task_of(name)
    texts, kinds = perfect_script(task), kinds_in(task)
    worded = [k for k in texts if kinds[k] == "words" and not k.endswith(".0")]
    for label in worded[:2] + worded[-2:]:
        outcome = settle(task, as_read(task, texts | {label: "-"}), {}, {})
        steps = mark(exam, task, outcome.answers).steps
        assert all(each.points in (None, each.out_of) for each in steps), label


def test_a_term_that_was_not_read_goes_to_a_person_if_its_row_would_lose():
    exam, task = task_of("tfidf")
    readings = as_read(task, perfect_script(task) | {"1b.1.1": "7"})
    assert "1b.1.0" not in unsettled(settle(task, readings, {}, {}))
    outcome = settle(task, readings | {"1b.1.0": Reading(Look.ASTRAY)}, {"1b.1.1": "7"}, {})
    assert unsettled(outcome) == {"1b.1.0": "open"}
    assert "1b" in [each.label for each in mark(exam, task, outcome.answers).unmarked]
