"""A form that is sent twice is acted on once. The names are made up."""

import io
import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.course_support import Class, app_on, browser_of, finished
from tests.exam_support import everything, exam_of, long_rows, long_table
from tests.views.test_access import World
from webapp.errors import BadInput
from webapp.folders import folder
from webapp.store import accounts, assignments, exams, scripts
from webapp.store.database import Database
from webapp.views import access, repeats
from webapp.views.exchange import go_to

HTMX = {"HX-Request": "true"}
ADJUSTMENT = {"whom": "0001", "points": "1", "reason": "A misprint", "who": "T"}
PASSWORD = {"password": "sample password", "again": "sample password"}
STATELESS_TEMPLATES = ("drills", "mock", "own", "practice", "what_if")


def page_id(client, url):
    """It is what a browser would send with any form of that page."""
    [found] = {*re.findall(r'name="page_id" value="([^"]+)"', client.get(url).text)}
    return {"page_id": found}


class Staff:
    def __init__(self, place):
        self.place, self.database, self.apps = place, Database(*place), []
        self.course = Class(self.database)
        self.exam_id = scripts.add_exam(self.database, self.course.owner, exam_of("heaps", count=1))
        self.url, self.client = f"/exams/{self.exam_id}", self.on_another_server(self.course.owner)

    def on_another_server(self, account_id=None):
        self.apps.append(app_on(self.place))
        return browser_of(self.apps[-1], self.database, account_id)

    def adjust(self, page, client=None, **changes):
        return (client or self.client).post(
            f"{self.url}/adjustments", data=ADJUSTMENT | page | changes
        )

    @property
    def adjustments(self):
        return [each.points for each in exams.load(self.database, self.exam_id).adjustments]

    def close(self):
        for store in filter(None, (app.extensions.get("store") for app in self.apps)):
            store.close()
        self.database.close()


@pytest.fixture
def staff(tmp_path):
    with closing(Staff((tmp_path, None))) as opened:
        yield opened


def test_a_repeat_is_stored_once_and_the_same_from_a_fresh_page_is_stored_again(staff):
    page = page_id(staff.client, staff.url)
    first, second = staff.adjust(page), staff.adjust(page)
    assert (second.status_code, second.location) == (303, first.location)
    assert staff.adjustments == [1]
    staff.adjust(page_id(staff.client, staff.url))
    assert staff.adjustments == [1, 1]


def test_a_form_is_no_repeat_once_it_is_changed_or_its_page_has_done_something_else(staff):
    page = page_id(staff.client, staff.url)
    for points in "1", "0.5", "0.5", "1":
        staff.adjust(page, points=points)
    assert staff.adjustments == [1, 0.5, 1]


def test_a_request_with_no_page_is_always_acted_on_and_leaves_nothing_behind(staff):
    staff.adjust({})
    staff.adjust({})
    sitting = staff.course.sitting(staff.course.assign("heaps"))
    student = staff.on_another_server(staff.course.students[0].account_id)
    assert student.post(f"{sitting.url}/save", json=sitting.body({"ratio": "2"})).status_code == 200
    assert staff.adjustments == [1, 1] and not everything(staff.database)["sent_forms"]


def test_a_repeat_at_another_server_waits_for_the_first_and_gets_its_reply(place, monkeypatch):
    is_working, is_waiting, change = threading.Event(), threading.Event(), exams.change

    def slow_change(*arguments):
        is_working.set()
        assert is_waiting.wait(30)
        return change(*arguments)

    with closing(Staff(place)) as staff, ThreadPoolExecutor() as pool:
        page = page_id(staff.client, staff.url)
        other = staff.on_another_server(staff.course.owner)
        monkeypatch.setattr(exams, "change", slow_change)
        monkeypatch.setattr(repeats, "sleep", lambda _: is_waiting.set())
        first = pool.submit(staff.adjust, page)
        assert is_working.wait(30)
        assert staff.adjust(page, other).location == first.result().location
        assert staff.adjustments == [1]


def test_a_repeat_of_a_request_that_never_ended_is_refused_and_says_why(staff, monkeypatch):
    page = page_id(staff.client, staff.url)
    with monkeypatch.context() as patch:
        patch.setattr(repeats, "_remember", lambda form, response: response)
        staff.adjust(page)
    monkeypatch.setattr(repeats, "_PATIENCE", 0)
    reply = staff.adjust(page)
    assert reply.status_code == 409 and "sent already" in reply.text and staff.adjustments == [1]


def test_a_form_that_was_refused_can_be_sent_again(staff, monkeypatch):
    page = page_id(staff.client, staff.url)
    with monkeypatch.context() as patch:
        patch.setattr(exams, "change", refuse)
        assert staff.adjust(page).status_code == 400
    assert staff.adjust(page).status_code == 303 and staff.adjustments == [1]


def refuse(*_):
    raise BadInput("Not just now.")


def test_the_variants_are_drawn_once_but_again_if_drawing_failed(staff, monkeypatch):
    client, course_id = staff.client, staff.course.id
    form = {"q0-exercise": "heaps", "kind": "homework"}
    form |= page_id(client, f"/exams/new?course={course_id}&kind=homework")

    def draw():
        return finished(client, client.post(f"/courses/{course_id}/assignments", data=form))

    with monkeypatch.context() as patch:
        patch.setattr(assignments, "add", refuse)
        assert "Not just now." in draw()
    draw()
    draw()
    assert len(assignments.of_course(staff.database, course_id)) == 1


@pytest.mark.thorough
def test_the_same_file_is_a_repeat_and_another_of_the_same_name_is_none(staff):
    page = page_id(staff.client, staff.url)

    [paper] = exams.load(staff.database, staff.exam_id).papers

    for ratio in "112":
        table = io.BytesIO(long_table(long_rows(paper, [{"ratio": ratio}])))
        form = page | {"answers": (table, "answers.csv"), "replace": "on"}
        finished(staff.client, staff.client.post(f"{staff.url}/answers", data=form))
    stored = everything(staff.database)
    assert len(stored["jobs"]) == 2
    assert [row.text for row in stored["entries"] if row.key == "ratio"] == ["1", "2"]


def test_a_page_that_stays_says_that_a_repeat_did_nothing_more(staff):
    url = f"/assignments/{staff.course.assign('heaps')}/regrade"
    page = page_id(staff.client, url)
    replies = [staff.client.post(url, data=page, headers=HTMX).text for _ in range(2)]
    assert ["sent twice" in reply for reply in replies] == [False, True]


def test_deleting_twice_leads_on_and_not_to_an_error(staff):
    url = f"/courses/{staff.course.id}"
    form = page_id(staff.client, f"{url}/settings") | {"title": "Sample course"}
    replies = [staff.client.post(f"{url}/delete", data=form, headers=HTMX) for _ in range(2)]
    assert [reply.headers["HX-Redirect"] for reply in replies] == ["/courses"] * 2


def test_a_one_time_link_signs_in_a_browser_that_dropped_the_first_reply(staff):
    url, client = f"/setup/{accounts.invite(staff.database, None)}", staff.on_another_server()
    form = page_id(client, url) | PASSWORD | {"name": "New Sample", "login": "new"}
    client.post(url, data=form)
    first = client.get_cookie(access.COOKIE).value
    client.delete_cookie(access.COOKIE)
    assert client.post(url, data=form).status_code == 303
    assert "New Sample" in client.get("/account").text
    stored = str(everything(staff.database))
    for secret in first, form["page_id"], form["password"]:
        assert secret not in stored and secret.encode().hex() not in stored

    client.post("/sign-out")
    client.post(url, data=form)  # as the next user of a lab's machine might, by going back
    assert client.get("/account").status_code == 303


def test_no_route_behind_the_guard_is_reached_twice_unless_it_is_listed_as_repeatable(tmp_path):
    world, reached = World(tmp_path), Counter()

    def counting(endpoint):
        def view(**_):
            reached[endpoint] += 1
            return go_to("/")

        view.__dict__.update(vars(world.app.view_functions[endpoint]))
        return view

    posts = [(rule.endpoint, url) for rule, method, url in world.requests() if method == "POST"]
    world.app.view_functions.update({endpoint: counting(endpoint) for endpoint, _ in posts})
    client, twice = world.browser(world.course.owner), set()
    for endpoint, url in posts:
        before = reached[endpoint]
        for _ in range(2):
            client.post(url, data={"page_id": "one page"})
        if reached[endpoint] - before > 1:
            twice.add(endpoint)
    assert set(reached) == {endpoint for endpoint, _ in posts} and twice == repeats.REPEATABLE


def unprotected(source):
    """It gives the lines that post with no page id, to a route that is not repeatable.

    A form with a JWT goes to an LMS, and not to Stepmark.
    """
    source = re.sub(
        r"<form\b.*?</form>",
        lambda form: "" if re.search(r'g.page_id|name="JWT"', form[0]) else form[0],
        source,
        flags=re.S,
    )
    for line in source.splitlines():
        if re.search(r"""method=["']?post|hx-post""", line, re.IGNORECASE):
            names = re.findall(r"""url_for\(["']([\w.]+)""", line)
            if not (names and all(map(is_repeatable, names))):
                yield line


def is_repeatable(name):
    return any(endpoint.endswith(name) for endpoint in repeats.REPEATABLE)


def test_every_form_that_writes_sends_its_pages_id():
    assert [*unprotected("""<form method="post" action="{{ url_for('.adjust') }}"></form>""")]
    templates = folder("templates")
    for path in templates.rglob("*.html"):
        if path.relative_to(templates).parts[0] not in STATELESS_TEMPLATES:
            assert [*unprotected(path.read_text())] == [], path
