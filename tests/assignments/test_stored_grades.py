"""When the marker's rules change, a stored grade keeps its points until a regrade."""

import re
import time
from fractions import Fraction

import pytest

from tests.assignments.pages import opened, regraded, typed
from tests.course_support import finished, text_of
from webapp.assignments import stored_grades
from webapp.assignments.timing import DAY, Rules
from webapp.store import essays, grades, releases

DUE = time.time() // 60 * 60 - 10 * DAY


@pytest.fixture
def graded(course, monkeypatch):
    """The work was a day late, and since it was graded the marker has come to refuse its F1."""
    rules = Rules(kind="homework", closes=DUE, late_days=1, late_percent=20)
    sitting = course.sitting(course.assign("evaluation", "heaps", rules=rules), now=1)
    [essay] = sitting.task(2).problem.key.essays
    sitting.save(sitting.right() | {"recall": "77"})
    sitting.save({essay: "Because."}, 2)
    sitting.save({"ratio": "77"}, 2, now=DUE + 3600)
    sitting.save({"f1": sitting.right()["f1"]}, now=DUE + 3600)
    sitting.before, mark = points(sitting), stored_grades.mark
    assert sitting.before["f1"] > 0
    monkeypatch.setattr(stored_grades, "mark", lambda p, t, a, o: mark(p, t, a | {"f1": ""}, o))
    return sitting


def points(sitting):
    """By each step's id, and for the first question by the key of its first cell."""
    cells = reversed(sitting.task().problem.key.cells.values())
    names = {cell.place.step.id: cell.key for cell in cells}
    return {names.get(step.step, step.step): step.points for step in sitting.grade.tally.steps}


def changed(sitting):
    return {name for name, now in points(sitting).items() if now != sitting.before[name]}


def test_an_override_and_its_undoing_change_their_own_step_alone(teacher, graded):
    url = f"{graded.staff_url}/overrides/1"
    teacher.post(url, data={"cell": "recall", "credit": 100, "comment": "Ours"})
    assert len(changed(graded)) == 1 and "f1" not in changed(graded)
    teacher.post(url, data={"undo": "recall"})
    assert not changed(graded)


def test_marking_free_text_changes_its_own_step_alone(course, graded):
    [written] = essays.of_class(*graded.place[:2])
    given = written.marked(Fraction(1, 2), [1], "", "Sample Assistant")
    grades.override(course.database, written.attempt, 2, written.key, given)
    assert len(changed(graded)) == 1 and "f1" not in changed(graded)


def test_an_extension_changes_no_step(teacher, graded):
    teacher.post(f"{graded.staff_url}/allowance", data={"until": typed(DUE + DAY)})
    assert not changed(graded)


def test_late_saves_that_are_let_in_change_their_own_steps_alone(teacher, graded):
    graded.save({"recall": graded.right()["recall"]}, now=DUE + 5 * DAY)
    teacher.post(f"{graded.staff_url}/late")
    assert len(changed(graded)) == 1 and "f1" not in changed(graded)


def test_marked_work_says_when_its_verdicts_are_not_those_of_its_points(
    teacher, student, course, graded
):
    releases.release(course.database, graded.place[1], True)
    assert "Marking has changed" in student.get(f"{graded.url}/result").text
    regraded(teacher, graded.place[1])
    assert changed(graded) == {"f1"}
    assert "Marking has changed" not in student.get(f"{graded.url}/result").text


def test_a_regrade_reports_as_many_changes_as_it_showed(teacher, course):
    exam_id = course.assign("evaluation")
    sittings = [course.sitting(exam_id, index) for index in range(3)]
    sittings[0].save(sittings[0].right())
    sittings[1].save(sittings[1].right() | {"f1": "77"})
    label = sittings[0].task().parts[-1].label
    preview, report = regraded(teacher, exam_id, step=label, reason="Not taught")
    assert re.findall(r"<dt>would go (up|down)</dt><dd>(\d)", preview) == [
        ("up", "1"),
        ("down", "0"),
    ]
    assert "Grades that changed: 1." in report


def test_the_page_after_a_release_with_unmarked_text_shows_the_release(teacher, course):
    sitting = course.sitting(exam_id := course.assign("heaps"))
    sitting.save(dict.fromkeys(sitting.task().problem.key.essays, "Because."), hand_in=True)
    page = finished(teacher, opened(teacher, f"/assignments/{exam_id}", "/release")())
    assert "not marked yet: 1." in page and "Hide the grades" in page
    assert "Release the grades" not in text_of(teacher.get(f"/assignments/{exam_id}"))
