"""The designer takes an instructor's own questions and pools, here without a browser."""

import io
import re

import pytest
from bs4 import BeautifulSoup

from tests.course_support import browser_of, fetched, finished, instructor
from tests.exam_support import designer_fields, exam_of, long_rows, long_table, right_answers
from tests.exams.own_samples import CHOICE, WORDS, own, pool, sums
from tests.own_questions.support import members
from webapp import create_app
from webapp.exams.design.blueprint import blueprint_from, read_blueprint
from webapp.problems.own_questions.reading import read_question
from webapp.store import courses, exams, own_questions, scripts
from webapp.store.database import Database


class Designer:
    """An instructor has two courses, with one question in each."""

    def __init__(self, folder):
        self.store = Database(folder)
        self.owner = instructor(self.store)
        self.browser = browser_of(create_app(data=folder), self.store, self.owner)
        self.course, self.other = (self.new_course(self.owner, name) for name in ("IR", "NLP"))
        self.sums = own_questions.add(self.store, self.course, read_question(sums()))
        self.words = own_questions.add(self.store, self.other, read_question(WORDS))

    def new_course(self, owner, title):
        return courses.add(self.store, owner, title, "UTC")

    def opened(self, query=""):
        return designer_fields(self.browser.get(f"/exams/new?{query}").text)

    def redrawn(self, fields, action=""):
        reply = self.browser.post(f"/exams/new/questions?action={action}", data=fields)
        return designer_fields(reply.text)

    def saved(self, fields):
        return read_blueprint(self.browser.post("/exams/new/save", data=fields).data)

    def edit_sums(self, question):
        own_questions.replace(self.store, self.course, self.sums, read_question(question), 1)


@pytest.fixture
def designer(tmp_path):
    return Designer(tmp_path / "data")


def test_the_menu_begins_with_the_courses_own_questions(designer):
    for course, titles in (
        (designer.course, ["Sums", "Words"]),
        (designer.other, ["Words", "Sums"]),
    ):
        page = designer.browser.get(f"/exams/new?course={course}&kind=homework").text
        options = BeautifulSoup(page, "html.parser").select("#q0-exercise option")
        assert [option.text for option in options[:2]] == titles


def test_an_own_question_brings_its_points_unless_others_were_typed(designer):
    fields = designer.opened(f"question={designer.sums}")
    assert (fields["q0-points"], "q0-level" in fields) == ("3", False)
    words = {"q0-exercise": f"own:{designer.words}"}
    assert designer.redrawn(fields | words)["q0-points"] == "5"
    assert designer.redrawn(fields | words | {"q0-points": "8"})["q0-points"] == "8"


def test_only_a_reworded_exercise_has_a_level_and_conventions(designer):
    designer.edit_sums(members({"answer": "2"}, exercise="tfidf"))
    fields = designer.opened(f"question={designer.sums}")
    chosen = {"q0-level": "easy", "q0-c-log_base": "2"}
    assert chosen.keys() <= fields.keys()
    [question] = designer.saved(fields | chosen).questions
    assert (question.exercise, question.level) == ("tfidf", "easy")
    assert question.conventions == {"log_base": "2"}


def test_a_draft_gets_the_newest_version_and_a_built_exam_keeps_its_own(designer):
    fields = designer.opened(f"question={designer.sums}") | {"q0-s-p1": "rough", "count": "2"}
    finished(designer.browser, designer.browser.post("/exams/new", data=fields))
    longer = sums()
    longer["parts"].append({"id": "new", "ask": "And then?", "answer": "n"})
    designer.edit_sums(longer)
    [question] = designer.saved(fields).questions
    assert (question.steps, question.points) == (["p2", "p3", "new"], 4)
    [built] = exams.listed(designer.store, designer.owner)
    assert exams.load(designer.store, built.id).blueprint.questions[0].question == read_question(
        sums()
    )

    own_questions.remove(designer.store, designer.course, designer.sums)
    [again] = designer.saved(designer.opened(f"like={built.id}")).questions
    assert (again.question, again.steps) == (read_question(sums()), ["p2", "p3"])
    refusal = designer.browser.post("/exams/new/save", data=fields)
    assert refusal.status_code == 400 and "not in any of your courses now" in refusal.text


def test_another_instructors_question_cannot_be_picked(designer):
    course = designer.new_course(instructor(designer.store), "Theirs")
    theirs = own_questions.add(designer.store, course, read_question(CHOICE))
    for text in (theirs, "x", 2**70):
        assert designer.browser.get(f"/exams/new?question={text}").status_code == 404
    fields = {"q0-exercise": f"own:{theirs}", "count": "1"}
    for page in ("", "/save", "/preview", f"/questions?course={course}"):
        reply = designer.browser.post(f"/exams/new{page}", data=fields)
        assert reply.status_code == (200 if "questions" in page else 400)
        assert "Stemming" not in reply.text and "Porter" not in reply.text


def test_a_loaded_blueprint_keeps_its_pool_and_its_questions_and_names_no_file(designer):
    blank = {"exercise": "by-hand", "title": "A proof", "points": 6, "room": 12}
    design = blueprint_from({"questions": [pool(own(CHOICE), "heaps", points=2.5), blank]})

    def load(text):
        file = {"blueprint": (io.BytesIO(text.encode()), "b.toml")}
        return designer.browser.post("/exams/new/load", data=file)

    fields = designer_fields(load(design.as_toml()).text)
    assert designer.saved(fields | designer.redrawn(fields)) == design
    refusal = load('[[questions]]\none_of = ["heaps", "a.toml"]')
    assert refusal.status_code == 400 and "a file cannot be named here" in refusal.text


def test_alternatives_are_added_and_removed(designer):
    fields = designer.opened(f"course={designer.course}&kind=homework&question={designer.sums}")
    fields = designer.redrawn(fields, "add-alternative:0")
    fields = designer.redrawn(fields | {"q0-a1-exercise": f"own:{designer.words}"})
    [question] = designer.saved(fields).questions
    assert (question.heading, question.points) == ("One of: Sums / Words", 3)
    assert fields["q0-previewed"] == "1"
    [left] = designer.saved(designer.redrawn(fields, "remove-alternative:0:0")).questions
    assert (left.heading, left.points) == ("Words", 3)


@pytest.mark.thorough
def test_the_short_form_sets_the_steps_of_all_alternatives_and_is_undone(designer):
    fields = designer.redrawn(designer.opened("ready=homework-08"), "add-alternative:1")
    fields = designer.redrawn(fields | {"q1-a1-exercise": "tfidf"})
    long, short = designer.saved(fields), designer.redrawn(fields, "shorten")
    knn, _, tfidf = designer.saved(short).all_questions
    assert knn.steps == ["test-norms", "cosines", "neighbours", "classes"]
    assert (knn.points, tfidf.printed) == (11, ["vocabulary", "tf", "df"])
    again = designer.redrawn(designer.redrawn(short, "shorten"), "up:1")
    assert designer.saved(designer.redrawn(again, "lengthen")).questions == long.questions[::-1]


def test_the_short_form_passes_over_a_faulty_question_and_forgets_a_replaced_one(designer):
    fields = designer.opened() | {"q0-exercise": "zipf"}
    faulty = designer.redrawn(fields | {"q0-problem": "{"}, "shorten")
    assert faulty["q0-problem"].strip() == "{" and "q0-long" not in faulty
    short = designer.redrawn(fields, "shorten")
    assert "q0-long" in short
    assert "q0-long" not in designer.redrawn(short | {"q0-exercise": "kappa"})


@pytest.mark.thorough
def test_only_a_paper_exams_preview_counts_pages_and_boxes(designer):
    def preview(query=""):
        fields = designer.opened(f"question={designer.sums}")
        reply = designer.browser.post(f"/exams/new/preview?{query}", data=fields)
        return BeautifulSoup(reply.text, "html.parser")

    page = preview()
    assert re.fullmatch(rf"{len(page('img'))} pages? · 3 answer boxes", page.p.text)
    online = f"course={designer.course}&kind=homework"
    assert not preview(online).p
    assert "main steps" not in designer.browser.get(f"/exams/new?{online}").text


def test_entry_shows_this_papers_letters_and_what_each_point_of_a_rubric_is_worth(designer):
    rubric = [{"text": "Order", "points": 3}, {"text": "Ties", "points": 1}]
    choices = {"porter": "Porter", "bm": "BM25 with $k_1 = 1.2$ and $b = 0.75$"}
    question = members(
        {"choices": choices, "right": "porter"}, {"ask": "Why *so*?", "rubric": rubric}
    )
    exam = exam_of(own(question, points=10), count=1)
    exam_id = scripts.add_exam(designer.store, designer.owner, exam)
    reply = designer.browser.post(
        f"/exams/{exam_id}/scripts", data={"paper": "0001"}, follow_redirects=True
    )
    choice, essay = BeautifulSoup(reply.text, "html.parser").select(".step")
    letter = choice.select_one("[data-key=p1]")["value"]
    assert f"{letter} Porter" in [each.text for each in choice.select(".legend > span")]
    assert len(choice.select(".legend math")) == 2
    assert [each.text for each in essay.select("li")] == ["Order (6 points)", "Ties (2 points)"]
    assert essay.em.text == "so"


@pytest.mark.thorough
def test_an_exam_with_a_pool_is_corrected_and_goes_out_and_comes_back(designer):
    exam = exam_of(pool(own(sums()), own(CHOICE), points=6), "by-hand", count=2)
    paper, other = sorted(exam.papers, key=lambda each: each.problems[0]["alternative"])
    browser, exam_id = designer.browser, scripts.add_exam(designer.store, designer.owner, exam)

    def post(path, **data):
        return finished(browser, browser.post(path, data=data))

    answers = right_answers(exam, paper)[0], {"points/answer": "3"}
    filled = io.BytesIO(long_table(long_rows(paper, answers))), "answers.csv"
    assert "Papers read: 1." in post(f"/exams/{exam_id}/answers", answers=filled)
    post(f"/exams/{exam_id}/drops", step="1.1a", reason="Misprint", who="TA")
    entry = post(f"/exams/{exam_id}/scripts", paper=paper.code)
    assert "Total: 8 of 16" in entry and "Scaled up by 1 " in entry  # 7 of 14

    page = BeautifulSoup(browser.get(f"/exams/{exam_id}/papers/{other.code}").text, "html.parser")
    assert [each.text for each in page.select("option")][1:] == ["Question 1: Stemming"]
    post(f"/exams/{exam_id}/papers/{other.code}/replace", question="1")
    assert exams.load(designer.store, exam_id).withdrawn == [other]

    post("/exams", exam=(io.BytesIO(fetched(browser, "exam.zip", exam_id).data), "exam.zip"))
    assert exams.load(designer.store, exam_id + 1) == exams.load(designer.store, exam_id)
    assert "Total: 8 of 16" in post(f"/exams/{exam_id + 1}/scripts", paper=paper.code)
