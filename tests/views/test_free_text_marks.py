"""An assistant's mark for a free text, and an instructor's override of it."""

import re

import pytest

from tests.course_support import Class, browser_of, text_of
from webapp import create_app
from webapp.exams.exam import Override
from webapp.store.database import Database


class Answer:
    """One student's free text, with the staff who mark it."""

    def __init__(self, folder):
        course, app = Class(Database(folder), size=1), create_app(data=folder)
        exam_id = course.assign("heaps")
        self.sitting = course.sitting(exam_id)
        [(self.key, text)] = self.sitting.task().problem.key.essays.items()
        self.rubric = text.essay.rubric
        self.sitting.save({self.key: "New words keep coming."}, hand_in=True)
        self.assistant = browser_of(app, course.database, course.assistant())
        self.teacher = browser_of(app, course.database, course.owner)
        self.url = f"/assignments/{exam_id}/marking?at=1.0.{course.students[0].id}"

    def opened(self):
        """Return a way to send the rubric's form, as it stands now."""
        page = self.assistant.get(self.url).text
        url = re.search(r'action="([^"]*/marking/[^"]*)"', page)[1]
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
        return lambda **form: self.assistant.post(url, data=hidden | form)

    def override(self, **form):
        sent = self.teacher.post(f"{self.sitting.staff_url}/overrides/1", data=form)
        assert sent.status_code == 303

    @property
    def step(self):
        return self.sitting.grade.questions[0].steps[-1]

    @property
    def share(self):
        return float(self.step.points / self.step.out_of)


@pytest.fixture
def answer(tmp_path):
    return Answer(tmp_path)


@pytest.mark.parametrize("is_opened_first", [False, True])
def test_an_assistants_save_leaves_an_override_standing(answer, is_opened_first):
    early = answer.opened()
    answer.override(cell=answer.key, credit="100", comment="Fine by me")
    assert "The override counts." in text_of(answer.assistant.get(answer.url))
    assert (early if is_opened_first else answer.opened())().status_code == 303
    assert (answer.share, answer.step.note) == (1, "Sample Teacher gave 100%: “Fine by me”")
    answer.override(undo=answer.key)
    assert answer.share == 0


def test_undoing_an_override_brings_back_the_mark_and_its_comment(answer):
    answer.opened()(ticks=[1], comment="say why")
    for credit in ("100", "0"):
        answer.override(cell=answer.key, credit=credit, comment="On appeal")
        assert answer.share == int(credit) / 100
    for _ in range(2):
        answer.override(undo=answer.key)
        assert answer.share == pytest.approx(1 / len(answer.rubric))
    said, *missing = answer.step.note.splitlines()
    assert said.endswith("“say why”") and missing == [f"Missing: {p}" for p in answer.rubric[1:]]


def test_a_form_that_showed_an_earlier_mark_does_not_replace_a_later_one(answer):
    answer.opened()(ticks=[1])
    early = answer.opened()
    answer.opened()(ticks=[*range(1, len(answer.rubric) + 1)])
    assert "has just been marked" in early(comment="Late").text and answer.share == 1


@pytest.mark.parametrize(
    ("stored", "is_rubric_mark"),
    [
        ({"credit": 0.5, "ticks": [1], "comment": "Half"}, True),
        ({"credit": 0}, True),
        ({"credit": 1, "comment": "On appeal"}, False),
        ({"credit": 0, "comment": "Copied"}, False),
    ],
)
def test_a_stored_record_that_does_not_say_what_it_is_is_told_by_its_values(stored, is_rubric_mark):
    old = Override(student="1", question=1, cell="essay", text="", who="T", **stored)
    assert old.is_rubric_mark == is_rubric_mark
