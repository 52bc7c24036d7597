"""An exercise from outside works everywhere, and its absence harms nothing else."""

import html
import json
import re
import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from tests.course_support import Class, app_on, browser_of, fetched, finished, text_of
from tests.exam_support import exam_of, long_rows, long_table, pages_of, right_answers
from tests.plain_browser import PlainPage, url_of
from tests.support import key_answers
from webapp import api, create_app
from webapp.assignments.timing import Rules
from webapp.assignments.traces import likenesses, traces
from webapp.cli import main
from webapp.export.exam_folder import open_exam
from webapp.learning.first_tries import FirstTry
from webapp.marking.layouts.layout import BY_WORD
from webapp.problems.generating import classic, generate
from webapp.problems.registry import EXERCISES, from_directories
from webapp.store import attempts, guarding, practice, releases, scripts, tables
from webapp.store.database import Database

OUTSIDE = Path(__file__).resolve().parents[1] / "outside"
NAME = "letter-overlap"
TRY = FirstTry(id="a", exercise=NAME, step="overlap", outcome="right")


def run(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def visitor():
    with from_directories([OUTSIDE]):
        app = create_app()
        app.testing = True
        yield browser_of(app)


def opened(client, path):
    page = client.get(path, follow_redirects=True)
    assert page.status_code == 200, page.text
    return page


def test_it_is_practised_and_solved(visitor):
    assert f"/practice/{NAME}" in opened(visitor, "/").text
    assert "Added to the union: 0.5." in opened(visitor, f"/practice/{NAME}?alpha=1/2").text
    problem = classic(EXERCISES[NAME])
    page = PlainPage(visitor, problem).work_through(key_answers(problem) | {"jaccard": "0.3"})
    assert "the letters of “night”" in page.text and "The union has each letter once" in page.text
    assert "0.429" in opened(visitor, f"{url_of(problem)}/solution").text
    assert "night" in pages_of(opened(visitor, f"{url_of(problem)}/worksheet.pdf").data)[0]
    assert "Added to the union" in opened(visitor, f"{url_of(problem)}/what-if").text
    assert "the letters of" in opened(visitor, f"/mock/start?exercise={NAME}").text


def test_it_takes_own_data(visitor):
    assert "Added to the union" in opened(visitor, f"/own/{NAME}").text
    form = {"first": "abc", "second": "bcd", "alpha": "1", "steps": ["counts", "overlap"]}
    page = visitor.post(f"/own/{NAME}", data=form | {"action": "solution"}, follow_redirects=True)
    assert "0.400" in page.text


def test_it_has_drills_and_progress_without_any_theory(visitor):
    assert "Jaccard’s coefficient" in opened(visitor, "/drills").text
    assert 'name="a.jaccard"' in opened(visitor, f"/drills/skill?name={NAME}%23overlap").text
    assert "the letters of" in opened(visitor, f"/find-the-slip/{NAME}").text
    report = visitor.post("/progress", json={"tries": [TRY.model_dump()]})
    assert re.search("Jaccard’s coefficient.{0,40}improving", text_of(report), re.IGNORECASE)
    assert NAME not in opened(visitor, "/theory").text
    assert visitor.get(f"/theory/{NAME}").status_code == 404


def test_a_theory_page_needs_only_its_passages(tmp_path):
    folder = shutil.copytree(OUTSIDE / NAME, tmp_path / NAME)
    page = '{% extends "authoring/theory.html" %}{% block passages %}$x^2${% endblock %}'
    (folder / "theory.html").write_text(page, encoding="utf-8-sig")
    with from_directories([tmp_path]):
        client = create_app().test_client()
        assert "Compare two words" in opened(client, "/theory").text
        page = opened(client, f"/theory/{NAME}").text
    assert page.lower().startswith("<!doctype") and "<h1>Letter overlap</h1>" in page
    assert "<msup>" in page and "The example" not in page and "How the books" not in page


def test_both_apis_have_it(visitor):
    assert visitor.get("/api/v1/exercises").json[-1]["conventions"] == ["alpha", "idf"]
    problem = visitor.get(f"/api/v1/exercises/{NAME}?seed=4&idf=Unused").json
    assert problem == api.generate(NAME, 4, idf="unused")
    answers = api.solve(problem)["answers"]
    assert visitor.post("/api/v1/check", json=problem | {"answers": answers}).json["score"] == 1


def test_the_guard_tells_apart_problems_that_are_only_words(visitor):
    one, other = (generate(EXERCISES[NAME], seed) for seed in (1, 2))
    assert traces(one).isdisjoint(traces(other))


@pytest.mark.parametrize("value", [["a"], {"a": {"b": [1]}}, {"a": 1}, 3, "a"])
def test_the_guard_assumes_nothing_of_a_member_with_a_well_known_name(value):
    class Given:
        def model_dump(self, **_):
            return dict.fromkeys(["documents", "examples", "gold", "predicted", "confusion"], value)

    problem = classic(EXERCISES["heaps"])
    expected = likenesses(problem)  # which also solves it, before its given is exchanged
    object.__setattr__(problem, "given", Given())
    assert likenesses(problem) == expected and traces(problem)


def test_its_papers_are_built_exported_and_graded_and_refused_without_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("quiz.toml").write_text(f'[[questions]]\nexercise = "{NAME}"\n')
    option = "--exercises", OUTSIDE
    assert run("exam", "build", "quiz.toml", "--count", 2, "--out", "quiz", *option).exit_code == 0
    assert "the letters of" in " ".join(pages_of(Path("quiz/papers.pdf").read_bytes()))
    for to, file in (("moodle", "bank.xml"), ("canvas", "bank.zip")):
        assert run("exam", *option, "export", "quiz", "--to", to, "--out", file).exit_code == 0
    assert "the letters of" in Path("bank.xml").read_text("utf-8")
    with from_directories([OUTSIDE]):
        exam = open_exam(Path("quiz"))
        paper = exam.papers[0]
        Path("filled.csv").write_bytes(long_table(long_rows(paper, right_answers(exam, paper))))
    Path("problem.json").write_text(json.dumps(paper.problems[0]))
    stored = Path("quiz/exam.json").read_bytes()
    grading = "exam", "grade", "quiz", "filled.csv", "--out", "grades"
    for command in (
        grading,
        ("solve", "problem.json"),
        ("exam", "build", "quiz.toml", "--count", 2, "--out", "again"),
        ("exam", "add", "quiz", "--spares", 1),
    ):
        result = run(*command)
        assert result.exit_code == 2 and f"“{NAME}”" in result.stderr, result.stderr
    assert Path("quiz/exam.json").read_bytes() == stored
    assert run(*option, *grading).exit_code == 0


class Site:
    """A course uses the exercise in homework, in a running exam and on paper."""

    def __init__(self, folder, database):
        self.folder, self.database, self.course = folder, database, Class(database, 3)
        with from_directories([OUTSIDE]):
            self.homework = self.course.assign(NAME, rules=Rules(kind="homework"), title="Letters")
            self.handed_in = self.course.sitting(self.homework, now=time.time() - 5)
            self.handed_in.save(self.handed_in.right(), hand_in=True)
            assert self.handed_in.grade.points == 10
            releases.release(database, self.homework, True)
            self.exam = self.course.assign("chi-square", NAME)
            self.running = self.course.sitting(self.exam, 1)
            self.right = self.running.right(1), self.running.right(2)
            self.other = self.course.assign("heaps", rules=Rules(kind="homework"), title="Other")
            exam = exam_of(NAME, count=1)
            self.on_paper = scripts.add_exam(database, self.course.owner, exam, [])
            self.address = url_of(classic(EXERCISES[NAME]))
            practice.keep(database, [self.course.students[0].account_id], [TRY])

    def client(self, student=None):
        who = self.course.owner if student is None else self.course.students[student].account_id
        return browser_of(app_on((self.folder, None)), self.database, who)

    def stored_work(self):
        kept = tables.attempts, tables.entries, tables.papers, tables.exams, tables.first_tries
        with self.database.reading() as connection:
            return [connection.execute(select(table)).all() for table in kept]


@pytest.fixture
def site(tmp_path):
    with closing(Database(tmp_path / "data")) as database:
        yield Site(tmp_path / "data", database)


def crawl(client, *paths):
    """Follow every link within the courses and exams, and return each path's reply."""
    found, waiting = {}, [*paths]
    while waiting:
        if (path := waiting.pop()) not in found:
            found[path] = page = client.get(path, follow_redirects=True)
            pattern = r'href="(/(?:courses|assignments|work|exams)/\d[^"#]*)'
            links = re.findall(pattern, page.text) if page.mimetype == "text/html" else []
            waiting += map(html.unescape, links)
    return found


@pytest.mark.thorough
def test_only_its_own_pages_are_refused_while_it_is_missing_and_nothing_changes(site):
    before, course = site.stored_work(), f"/courses/{site.course.id}"
    guarding.renew_digests(site.database)
    pages = crawl(site.client(), "/courses", "/exams", f"/exams/new?like={site.on_paper}")
    assert {course, f"{course}/practice", f"/assignments/{site.other}"} <= pages.keys()
    rules = text_of(pages[f"/assignments/{site.exam}"])
    assert f"“{NAME}” is not installed" in rules and "Change the rules" in rules
    public = "/progress", "/practice/tfidf?seed=1", "/drills/tfidf/idf", site.address
    pages |= crawl(site.client(0), "/courses", *public) | crawl(site.client(1), site.running.url)
    its_own = rf"/\w+/({site.homework}|{site.exam}|{site.on_paper})\b|/exams/new|.*{NAME}"
    refused = {path: page for path, page in pages.items() if page.status_code != 200}
    assert {site.address, site.running.url, f"{site.handed_in.url}/result"} <= refused.keys()
    for path, page in refused.items():
        assert re.match(its_own, path) and not path.startswith("/courses"), path
        assert f"“{NAME}”" in text_of(page) and "not installed" in text_of(page), path
    regrade = site.client().get(f"/assignments/{site.homework}/regrade", follow_redirects=True)
    assert regrade.status_code < 500 and site.stored_work() == before
    with from_directories([OUTSIDE]):
        assert "10 of 10" in text_of(opened(site.client(0), f"{site.handed_in.url}/result"))
        assert b",10" in fetched(site.client(), "gradebook-canvas.csv", site.homework).data


def test_a_running_exam_keeps_every_answer_while_it_is_missing_and_no_clock_starts(site):
    student, url = site.client(1), f"{site.running.url}/save"
    refused = site.client(2).post(f"{site.running.url}/start")
    assert f"Question 2 needs the exercise “{NAME}”" in text_of(refused)
    assert not attempts.load(site.database, site.exam, site.course.students[2].id).is_started

    # A row that the page made by itself can be filed only by its exercise, so the tab keeps it.
    by_word = site.running.body(site.right[1] | {f"tf/{BY_WORD}cats/D1": "1"}, 2)
    assert student.post(url, json=by_word).status_code == 400
    assert site.running.answers[1] == site.right[1]
    assert student.post(url, json=site.running.body(site.right[0], hand_in=True)).json["over"]
    with pytest.raises(api.BadProblem, match=NAME):
        assert site.running.grade
    with from_directories([OUTSIDE]):
        assert site.running.grade.points == 20


def test_students_are_added_exported_erased_and_restored_while_it_is_missing(site, tmp_path):
    teacher, data = site.client(), ("--data", site.folder)
    added = teacher.post(f"/courses/{site.course.id}/people", data={"id": "9", "name": "Sample N"})
    assert NAME not in finished(teacher, added)
    with site.database.reading() as connection:
        papers = select(tables.papers.c.exam_id).filter_by(student_id="9")
        assert connection.scalars(papers).all() == [site.other]

    first, second = (each.student_id for each in site.course.students[:2])
    assert '"jaccard"' in run("student", "export", first, *data).stdout
    assert run("student", "erase", second, "--yes", *data).exit_code == 0
    before = site.stored_work()
    assert run("backup", tmp_path / "backup.sqlite", *data).exit_code == 0
    assert run("restore", tmp_path / "backup.sqlite", "--replace", *data).exit_code == 0
    assert site.stored_work() == before
