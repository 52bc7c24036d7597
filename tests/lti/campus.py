"""A campus is Stepmark and an LMS that know each other. Its chores are done when a test says so."""

import time
from urllib.parse import parse_qsl, urlsplit

from bs4 import BeautifulSoup
from click.testing import CliRunner
from sqlalchemy import update

from tests.course_support import Sitting, app_on, browser_of, exam_rules, text_of
from webapp.chores.running import do_chores
from webapp.cli import main
from webapp.exams.design.blueprint import blueprint_from
from webapp.parallel import Workers
from webapp.store import assignments, members, tables

SITE = "http://localhost"
CROSS_SITE = {"Origin": "https://lms.example", "Sec-Fetch-Site": "cross-site"}


def lti(*arguments, **more):
    return CliRunner().invoke(main, ["lti", *map(str, arguments)], catch_exceptions=False, **more)


def assign(database, course_id, exercise="evaluation", rules=None, title="Quiz", published=True):
    design = blueprint_from({"title": title, "questions": [{"exercise": exercise, "points": 12}]})
    with Workers() as workers:
        exam_id = assignments.add(database, course_id, design, rules or exam_rules(), workers, None)
    assignments.publish(database, exam_id, published)
    return exam_id


class Campus:
    def __init__(self, place, database, lms):
        self.place, self.database, self.lms, self.app = place, database, lms, app_on(place)
        self.introduce(lms)

    def introduce(self, lms):
        lms.knows_tool_at(SITE)
        lms.fetch = lambda url: self.app.test_client().get(url).json

    def register(self, lms=None):
        assert lti("add", *(lms or self.lms).options, *self.place.options).exit_code == 0
        return self

    def begin(self, user_id, link="plain", course="c1", lms=None, browser=None):
        """Return the browser, and the claims and the state that the LMS would post."""
        lms, browser = lms or self.lms, browser or browser_of(self.app)
        fields = lms.login_fields(user_id, link, course)
        reply = browser.post("/lti/login", data=fields, headers=CROSS_SITE)
        assert reply.status_code == 302, text_of(reply)
        assert reply.location.startswith(f"{lms.url}/auth?")
        query = dict(parse_qsl(urlsplit(reply.location).query))
        return browser, lms.claims(query), query["state"]

    def post(self, browser, token, state):
        fields = {"id_token": token, "state": state}
        return browser.post("/lti/launch", data=fields, headers=CROSS_SITE)

    def launch(self, *arguments, lms=None, **more):
        """The browser has the `reply` to its launch."""
        browser, claims, state = self.begin(*arguments, lms=lms, **more)
        browser.reply = self.post(browser, (lms or self.lms).signed(claims), state)
        return browser

    def pick(self, course="c1", teacher="t", **choice):
        """Return the id of the LMS's new link."""
        browser = self.launch(teacher, "pick", course)
        form = BeautifulSoup(
            browser.post(browser.reply.location, data=choice).text, "html.parser"
        ).form
        assert form["action"] == f"{self.lms.url}/courses/{course}/picked"
        return next(iter(self.lms.take_pick(course, form.input["value"])), None)

    def do_chores(self):
        """Those that are due run now, without their rest after the last run."""
        for _ in range(2):  # a roster makes the grades due
            with self.database.writing() as connection:
                connection.execute(
                    update(tables.chores).filter_by(holder=None).values(held_until=0)
                )
            do_chores(self.database, None)

    def wait(self, seconds):
        """Make all that has happened, here and in the LMS, so much older."""
        chores, sent = tables.chores.c, tables.deliveries.c.sent
        with self.database.writing() as connection:
            earlier = {"due": chores.due - seconds, "held_until": chores.held_until - seconds}
            connection.execute(update(tables.chores).values(earlier))
            connection.execute(update(tables.deliveries).values(sent=sent - seconds))
        for column in self.lms.columns.values():
            column.grades = {user: (p, at - seconds) for user, (p, at) in column.grades.items()}
        self.do_chores()

    def people(self, course_id=1):
        return members.of(self.database, course_id)[0]

    def member(self, name, course_id=1):
        [found] = [each for each in self.people(course_id) if each.name == f"Sample {name}"]
        return found

    def sitting(self, exam_id, name, now=None):
        return Sitting(self.database, exam_id, self.member(name), now or time.time())
