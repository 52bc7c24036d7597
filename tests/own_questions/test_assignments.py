"""An instructor's own question in homework and online exams, from its issue to its release."""

import re
import time
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

from tests.assignments.pages import opened, regraded
from tests.course_support import exam_rules, fetched, finished, text_of
from tests.own_questions.online_support import homework, picture
from tests.own_questions.support import OVERLAP, WIDE_OVERLAP, members, problem
from webapp.assignments.timing import DAY
from webapp.exams.exam import Plan
from webapp.problems.own_questions.reading import read_question
from webapp.problems.reading import read_problem
from webapp.store import assignments, guarding, own_questions, personal, releases
from webapp.store.tables import metadata

REWORDED = {
    "title": "Our own words",
    "exercise": "heaps",
    "statement": "A made-up archive grows.",
    "variables": {"size": {"cell": "vocabulary_size"}},
    "parts": [{"id": "half_of_it", "ask": "What is half of it?", "answer": "size / 2"}],
}
WRITING = members(
    {"id": "why", "rubric": [{"text": "Order", "points": 3}, {"text": "Size", "points": 0.5}]},
    {"id": "proof", "points": 700},
)


def label_of(sitting, part, name):
    return sitting.task().problem.key.cells[part].answer_type.labels[name]


def points_of(sitting, number=1):
    return {step.step: step.points for step in sitting.grade.questions[number - 1].steps}


def marking(school, sitting, place):
    """Open an answer in the queue, and return a way to send its form."""
    _, exam_id, member_id = sitting.place
    page = f"/assignments/{exam_id}/marking?at=1.{place}.{member_id}"
    form = BeautifulSoup(school.teacher.get(page).text, "html.parser").select_one("form.stack")
    kept = {each["name"]: each["value"] for each in form.select("input:not([type=checkbox])")}
    return lambda **typed: school.teacher.post(form["action"], data=kept | typed)


def test_a_slip_is_named_and_carried_from_the_check_to_the_released_grade(school):
    exam_id = school.assign(WIDE_OVERLAP, rules=homework())
    sitting = school.course.sitting(exam_id)
    values = sitting.task().problem.own.values
    share = values["both"] / (values["a"] + values["b"])
    answers = {"union": str(values["a"] + values["b"]), "jaccard": f"{share:.3f}", "name": "dice"}
    answers["alike"] = label_of(sitting, "alike", "yes" if round(share, 3) > 0.2 else "no")
    answers["symmetric"] = label_of(sitting, "symmetric", "cosine")
    assert school.student.post(f"{sitting.url}/save", json=sitting.body(answers)).status_code == 200
    checked = text_of(school.act(sitting, "check:jaccard"))
    assert "A page that both return counts once." in checked and "2 tries left." in checked
    assert "Correct, given your earlier values." in checked
    sitting.save({}, hand_in=True)
    expected = {"union": 0, "jaccard": 2, "alike": 1, "symmetric": 0.5, "name": 1, "why": 0}
    assert points_of(sitting) == expected
    finished(school.teacher, school.teacher.post(f"/assignments/{exam_id}/release"))
    marked = text_of(school.student.get(f"{sitting.url}/result"))
    assert "4.5 of 7 points" in marked and "Worked solution" in marked
    report = finished(school.teacher, school.teacher.post(f"/exams/{exam_id}/files/report.html"))
    assert "did not work" not in report
    assert "Counted twice" in fetched(school.teacher, "report.html", exam_id).text


@pytest.mark.thorough
def test_the_only_hint_is_the_authors(school):
    sitting = school.course.sitting(school.assign(OVERLAP, rules=homework()))
    for _ in range(3):
        page = BeautifulSoup(school.act(sitting, "hint:jaccard").text, "html.parser")
    assert [each.text.strip() for each in page.select(".hints > li")] == [
        OVERLAP["parts"][1]["hint"]
    ]
    assert not page.select('[value="hint:jaccard"]')


@pytest.mark.thorough
@pytest.mark.parametrize("part", ["alike", "symmetric"])
def test_a_choice_has_one_try(school, part):
    sitting = school.course.sitting(school.assign(OVERLAP, rules=homework()))
    cell = sitting.task().problem.key.cells[part]
    wrong = next(each for each in cell.answer_type.legend if each != cell.shown)
    sitting.save({part: wrong})
    assert "A choice has only one try" in text_of(school.act(sitting, f"check:{part}"))
    assert sitting.save({part: cell.shown}).refused and sitting.answers[0][part] == wrong


@pytest.mark.thorough
@pytest.mark.parametrize("multiple", [False, True])
def test_the_name_of_a_choice_is_no_answer_online(school, multiple):
    part = {"choices": {"right": "Dice", "wrong": "Recall"}, "right": "right", "multiple": multiple}
    sitting = school.course.sitting(school.assign(members(part)))
    replies = []
    for guess in ("right", "wrong", "other"):
        sitting.save({"p1": guess})
        replies.append(text_of(school.act(sitting, "")))
        assert sitting.grade.points == 0
    assert len(set(replies)) == 1
    for answer in ("dice", label_of(sitting, "p1", "right")):
        sitting.save({"p1": answer})
        assert sitting.grade.points == 1


@pytest.mark.thorough
def test_late_work_an_override_and_a_dropped_part_count_as_for_any_exercise(school):
    due = time.time() - DAY / 2
    exam_id = school.assign(OVERLAP, rules=homework(closes=due, late_days=2, late_percent=50))
    sitting = school.course.sitting(exam_id, now=due - 100)
    right = sitting.right()
    sitting.save({"union": right["union"], "name": "Czekanowski"})
    sitting.save({"jaccard": right["jaccard"]}, now=due + 1000, hand_in=True)
    assert sitting.grade.points == 1 + 2 / 2
    opened(school.teacher, sitting.staff_url, "/overrides/1")(
        cell="name", credit="100", comment="It has this name too."
    )
    assert sitting.grade.points == 3
    regraded(school.teacher, exam_id, step="1a", reason="It was misprinted.", dropped="")
    assert (sitting.grade.points, sitting.grade.tally.out_of) == (2, 6)
    assert "dropped for everyone" in text_of(school.teacher.get(sitting.staff_url))


@pytest.mark.parametrize("rules", [homework, pytest.param(exam_rules, marks=pytest.mark.thorough)])
def test_free_text_alone_is_marked_by_its_weights_and_by_typed_points(school, rules):
    exam_id = school.assign(WRITING, rules=rules())
    sitting = school.course.sitting(exam_id)
    assert school.student.get(sitting.url).text.count("<textarea") == 2
    sitting.save({"why": "It ignores the order.", "proof": "By induction."}, hand_in=True)
    assert points_of(sitting) == {"why": None, "proof": None}
    assert marking(school, sitting, 0)(ticks=[1]).status_code == 303
    for bad in ("", "701", "-1", "many"):
        assert marking(school, sitting, 1)(points=bad).status_code == 400
    assert marking(school, sitting, 1)(points="0,01").status_code == 303
    marks = {"why": 3, "proof": Fraction(1, 100)}
    assert points_of(sitting) == marks
    marking(school, sitting, 1)(comment="Only the first line holds.")  # its points are filled in
    regraded(school.teacher, exam_id, dropped="")
    assert points_of(sitting) == marks
    override = opened(school.teacher, sitting.staff_url, "/overrides/1")
    override(cell="proof", credit="50", comment="On appeal")
    assert points_of(sitting)["proof"] == 350
    school.teacher.post(f"{sitting.staff_url}/overrides/1", data={"undo": "proof"})
    finished(school.teacher, school.teacher.post(f"/assignments/{exam_id}/release"))
    marked = text_of(school.student.get(f"{sitting.url}/result"))
    assert "3.01 of 703.5 points" in marked and "Only the first line holds." in marked
    assert "Missing: Size" in marked and "Missing: Order" not in marked
    assert "3.01" in fetched(school.teacher, "gradebook-canvas.csv", exam_id).text


@pytest.mark.thorough
def test_a_reworded_exercises_data_is_guarded_and_its_part_carries(school):
    question = REWORDED | {"statement": "![Growth](a.png)", "pictures": {"a.png": picture(1)}}
    sitting = school.course.sitting(school.assign(question, rules=homework()))
    guarding.renew_digests(school.database)
    data = sitting.task().problem.data()
    plain = {name: data[name] for name in ("exercise", "given", "conventions")}
    visitor = school.browser()
    for sent in (plain, plain | {"question": REWORDED | {"title": "A student's guess"}}):
        assert "part of an assignment" in visitor.post("/api/v1/solve", json=sent).json["error"]
    sitting.save(sitting.right() | {"vocabulary_size": "1001", "half_of_it": "500.5"})
    assert points_of(sitting)["half_of_it"] == 1


@pytest.mark.thorough
def test_a_check_neither_reads_nor_sends_the_pictures_again(school, monkeypatch):
    part = {"ask": "![Plot](a.png) What is it?", "answer": "2", "explanation": "![Key](b.png)"}
    pictures = {"a.png": picture(1, side=200), "b.png": picture(2)}
    exam_id = school.assign(members(part, pictures=pictures), rules=homework())
    sitting = school.course.sitting(exam_id)
    [address] = re.findall(r'<img[^>]* src="(/work[^"]*)"', school.student.get(sitting.url).text)
    shown = school.student.get(address)
    assert shown.mimetype == "image/png" and len(shown.data) > 40_000
    assert shown.cache_control.private and shown.cache_control.immutable
    assert school.browser().get(address).status_code == 303
    monkeypatch.setattr(Plan, "model_validate_json", None)
    assert school.student.post(f"{sitting.url}/save", json=sitting.body({"p1": "2"})).json
    reply = school.act(sitting, "check:p1")
    assert address in reply.text and len(reply.data) < 4_000 and "All correct." in reply.text


@pytest.mark.thorough
def test_a_kept_plan_follows_a_change(school):
    exam_id = school.assign(OVERLAP)
    assert assignments.load(school.database, exam_id).plan.out_of == 7
    regraded(school.teacher, exam_id, step="1b", reason="It was misprinted.", dropped="")
    assert assignments.load(school.database, exam_id).plan.out_of == 5


@pytest.mark.thorough
def test_free_text_keeps_its_place_and_has_its_hint_and_its_explanation(school):
    first = {"title": "First", "hint": "Think of ranks.", "explanation": "Sets have no order."}
    question = members(first, {"title": "Second", "answer": "2"}, {"title": "Third"})
    sitting = school.course.sitting(school.assign(question, rules=homework()))
    page = BeautifulSoup(school.act(sitting, "").text, "html.parser")
    assert [each.text for each in page.select(".step h2")] == ["First", "Second", "Third"]
    assert "Think of ranks." in page.text and "no order" not in page.text
    assignments.set_rules(school.database, sitting.place[1], homework(hints=0))
    assert "Think of ranks." not in school.act(sitting, "").text
    marked = text_of(school.teacher.get(sitting.staff_url))
    assert "Sets have no order." in marked and "Model answer" not in marked


def test_editing_or_deleting_a_question_leaves_issued_work_as_it_was(school):
    question = OVERLAP | {"statement": "![Sets](a.png) [[a]] [[b]] [[both]]"}
    school.offer(question | {"pictures": {"a.png": picture(1)}})
    bank = school.database, school.course.id, 1
    exam_id = school.assign(own_questions.load(*bank).question.members(), rules=homework())
    sitting = school.course.sitting(exam_id)
    sitting.save(sitting.right())
    [address] = re.findall(r'<img[^>]* src="(/work[^"]*)"', school.student.get(sitting.url).text)
    before = school.act(sitting, "check:name").text, school.student.get(address).data
    own_questions.replace(*bank, read_question(members({"id": "union", "answer": "1"})), 1)
    own_questions.remove(*bank)
    assert before == (school.act(sitting, "check:name").text, school.student.get(address).data)
    assert sitting.grade.points == 6


def test_a_stored_label_always_means_the_same_choice():
    """Saved answers are labels, so another way of shuffling would change issued grades."""
    choices = {name: name.title() for name in ("red", "green", "blue", "black", "white")}
    data = problem(members({"choices": choices, "right": "red"})) | {"shuffle": 123_456}
    labels = read_problem(data).key.cells["p1"].answer_type.labels
    assert labels == {"black": "A", "blue": "B", "white": "C", "green": "D", "red": "E"}


@pytest.mark.thorough
def test_a_students_answers_and_marks_are_exported_and_erased(school):
    exam_id = school.assign(WRITING)
    sitting, whose = school.course.sitting(exam_id), school.course.students[0].student.id
    sitting.save({"proof": "My own zqwords."}, hand_in=True)
    marking(school, sitting, 1)(points="70", comment="A zqcomment.")
    assert sitting.grade.points == 70
    [sat] = personal.export(school.database, whose, None)["exams"]
    assert sat["saves"][0]["text"] == "My own zqwords." and sat["overrides"][0]["credit"] == 0.1
    assert sat["attempts"][0]["grade"] is None
    releases.release(school.database, exam_id, True)
    assert personal.export(school.database, whose, None)["exams"][0]["attempts"][0]["grade"]
    personal.erase(school.database, whose, None)
    with school.database.reading() as connection:
        left = [connection.execute(each.select()).all() for each in metadata.sorted_tables]
    assert not re.search("zqwords|zqcomment", str([[*map(tuple, rows)] for rows in left]))
