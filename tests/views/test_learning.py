"""Drills, mock exams, worksheets and progress, over HTTP."""

import re

import pytest

from tests.course_support import Class, app_on, browser_of, text_of
from tests.exam_support import pages_of
from tests.plain_browser import PlainPage, url_of
from tests.support import OF_EACH_KIND, each_exercise, key_answers, variant
from webapp.learning.first_tries import MOST_TRIES, FirstTry
from webapp.learning.skills import skills
from webapp.problems.reading import read_problem
from webapp.problems.registry import EXERCISES
from webapp.store import personal, practice
from webapp.views.practice import address
from webapp.views.practice.forms import field_name


def mock_url(problem):
    return f"/mock/{problem.exercise.id}/{address.encode(problem)}"


def wrong_tries(*ids):
    common = {"exercise": "tfidf", "step": "idf", "outcome": "wrong"}
    return [common | {"id": str(n), "at": n, "mistakes": ["wrong-log-base"]} for n in ids]


@pytest.mark.thorough
def test_every_link_of_the_drills_page_leads_to_something_to_do(client):
    links = re.findall(r'href="(/(?:drills|find-the-slip)/[^"]+)"', client.get("/drills").text)
    assert len(links) > len(skills())
    for link in links:
        page = client.get(f"{link}{'&' if '?' in link else '?'}seed=1", follow_redirects=True)
        assert page.status_code == 200 and re.search('value="check:|class="pick"', page.text), link


@pytest.mark.parametrize(
    "url", ["/drills/tfidf/none", "/drills/none/idf", "/mock/start?exercise=x"]
)
def test_what_does_not_exist_is_refused(client, url):
    assert client.get(url).status_code in (400, 404)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_mock_exam_says_nothing_until_it_is_handed_in(client, name):
    problem = variant(name, 1)
    right = key_answers(problem)
    numbers = [k for k, c in problem.key.cells.items() if k in right and hasattr(c, "quantity")]
    # A dendrogram draws the heights that are typed, right or wrong.
    key = [k for k in numbers if not k.startswith("height/")][-1]
    panel = problem.key.cells[key].place.panel.id

    def page(text, action):
        fields = {field_name(k): x for k, x in (right | {key: text}).items()}
        html = client.post(mock_url(problem), data=fields | {"action": action}).text
        # A sheet's comparison repeats what was typed.
        return re.sub(
            r'(value|data-digest)="[^"]*"', "", html.replace(">98765<", f">{right[key]}<")
        )

    quiet = page(right[key], "")
    below_the_statement = quiet.partition("</section>")[2]  # which may have formulas
    assert '<form id="sheet"' in below_the_statement
    assert not re.search('class="verdict|<math|Model answer', below_the_statement)
    for action in ("", "check-all", *(f"{v}:{panel}" for v in ("check", "hint", "reveal"))):
        assert page("98765", action) == quiet
    assert "100%" in page(right[key], "finish")
    assert 'class="verdict wrong' in page("98765", "finish")


def test_a_mock_exam_has_its_time_in_its_address(client):
    def minutes(time):
        place = client.get(f"/mock/start?exercise=heaps&seed=1&time={time}").location
        return int(re.search(r"minutes=(\d+)", place)[1])

    assert minutes(2) == 2 * minutes(1) == 2 * minutes("nan") > minutes(0) == 0


@each_exercise(*OF_EACH_KIND)
def test_a_worksheet_has_none_of_the_values_that_its_solution_has(client, name):
    problem = variant(name, 1)
    sheet, solution = (
        " ".join(pages_of(client.get(f"{url_of(problem)}/{what}.pdf").data))
        for what in ("worksheet", "solution")
    )
    statement = PlainPage(client, problem).text
    values = {text for text in key_answers(problem).values() if re.fullmatch(r"\d+\.\d+", text)}
    assert all(value in solution for value in values)
    assert not [value for value in values if value in sheet and value not in statement]
    assert problem.exercise.title in sheet and "Worksheet" in sheet and "Solution" in solution


def test_a_wide_tree_prints_after_one_narrow_picture(client):
    rows = {f"E{n}": {"a": f"value {n}", "b": "x", "class": "pq"[n % 2]} for n in range(12)}
    problem = read_problem({"exercise": "id3", "given": {"features": ["a", "b"], "examples": rows}})
    text = " ".join(pages_of(client.get(f"{url_of(problem)}/solution.pdf").data))
    assert "Root: gains" in text and "The tree" in text


def test_an_edit_that_is_no_problem_is_named_and_kept(client):
    reply = client.post(url_of(variant("heaps", 1)) + "/what-if", data={"given-0": "<lots>"})
    assert reply.status_code == 422 and "“<lots>” is not a number" in text_of(reply)
    assert 'value="&lt;lots&gt;"' in reply.text


def test_a_visitors_progress_is_worked_out_and_not_stored(place, database):
    client = browser_of(app_on(place))
    assert "2 times" in text_of(client.post("/progress", json={"tries": wrong_tries(1, 2)}))
    assert "Nothing is here yet" in text_of(client.get("/progress"))
    for tries in ([{"id": "<b>"}], wrong_tries(*range(MOST_TRIES + 1)), "x"):
        assert client.post("/progress", json={"tries": tries}).status_code == 400


def test_progress_is_kept_in_the_account_shown_to_its_staff_and_erased(place, database):
    course, other, app = Class(database), Class(database), app_on(place)
    own, neighbour = (browser_of(app, database, each.account_id) for each in course.students)
    for client in (own, own, neighbour):
        assert client.post("/progress/keep", json={"tries": wrong_tries(1, 2)}).status_code == 204
    assert "2 times" in text_of(own.get("/progress"))

    def class_page(of):
        return text_of(browser_of(app, database, of.owner).get(f"/courses/{of.id}/practice"))

    assert "idf is a weak skill for 2 of the 2" in class_page(course)
    assert "No student has practised" in class_page(other)
    own.post("/progress/erase")
    assert "Nothing is here yet" in text_of(own.get("/progress"))
    assert "idf is a weak skill for 1 of the 1" in class_page(course)


def test_an_account_keeps_the_first_of_each_try_and_only_the_latest_tries(database):
    ids = [Class(database).students[0].account_id]
    tries = [FirstTry(**each) for each in wrong_tries(*range(MOST_TRIES + 5))]
    practice.keep(database, ids, tries[:10])
    practice.keep(database, ids, [tries[7].model_copy(update={"outcome": "right"}), *tries[10:]])
    assert practice.of_accounts(database, ids) == tries[5:]


def test_a_students_tries_are_exported_and_erased_with_their_data(database):
    course = Class(database)
    me = course.students[0]
    practice.keep(database, [me.account_id], [FirstTry(**each) for each in wrong_tries(1)])
    assert "wrong-log-base" in str(personal.export(database, me.student.id, course.id))
    personal.erase(database, me.student.id, course.id)
    assert not practice.of_accounts(database, [me.account_id])
