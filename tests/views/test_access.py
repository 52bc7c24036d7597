"""Who reaches what, over the whole route map. A new route fails here until it is listed."""

import re

import pytest

from tests.course_support import Class, app_on, browser_of, exam_rules, instructor, text_of
from tests.exam_support import everything, exam_of
from tests.plain_browser import url_of
from webapp.assignments.timing import Rules
from webapp.exams.design.roster import Student
from webapp.exams.scripts import Script
from webapp.learning.what_if import data_of
from webapp.problems.generating import generate
from webapp.problems.own_questions.reading import read_question
from webapp.problems.registry import EXERCISES
from webapp.store import assignments, exams, jobs, members, own_questions, releases, scripts
from webapp.store.database import Database, Unavailable
from webapp.views.practice import address

STATELESS = """static api.health api.listing api.problem api.solve api.check practice.home
practice.start practice.page practice.solution practice.download own.index own.form own.submit
theory.index theory.page practice.printed drills.index drills.start drills.page drills.start_slip
drills.start_skill drills.slip mock.index mock.start mock.page what_if.page"""
ANYONE = """accounts.sign_in accounts.sign_out accounts.setup accounts.enter accounts.by_code
accounts.join skills.page skills.erase lti.jwks lti.login lti.in_frame lti.launch
registering.canvas registering.register registering.registered"""
FROM_A_PLATFORM = "lti.login lti.launch"
STUDENT = """accounts.account courses.home.index courses.home.course work.page work.start work.save
work.question work.result work.picture skills.keep own_questions.practice.start
own_questions.practice.page own_questions.practice.solution own_questions.practice.picture
courses.gradebook.own courses.returned.own"""
ASSISTANT = """assignments.running.index assignments.reviewing.index assignments.reviewing.history
assignments.marking.queue assignments.marking.mark paper_exams.overview.index
paper_exams.overview.exam
paper_exams.overview.paper paper_exams.overview.answers paper_exams.downloads.file
paper_exams.downloads.one
paper_exams.downloads.grades paper_exams.downloads.variants paper_exams.entering.open_script
paper_exams.entering.script
paper_exams.entering.save paper_exams.entering.bind paper_exams.entering.clear
paper_exams.entering.restore
paper_exams.jobs.progress
paper_exams.jobs.file courses.home.skills courses.gradebook.index courses.gradebook.file
courses.gradebook.student paper_exams.passback.page accounts.merge paper_exams.pile.index
paper_exams.pile.upload paper_exams.pile.read_again paper_exams.pile.dismiss_faults
paper_exams.pile.picture paper_exams.pile.place paper_exams.pile.discard
paper_exams.pile.count_as_empty paper_exams.scan_queue.page paper_exams.scan_queue.enter
paper_exams.scan_queue.confirm_empty paper_exams.scan_queue.whole_page
paper_exams.marked_script.page paper_exams.pile.take_out"""
SECRET = "the neighbour’s answer"
PEOPLE = [Student(id="me", name="Own Sample"), Student(id="neighbour", name="Neighbour Sample")]


class World:
    def __init__(self, folder):
        self.database, self.app = Database(folder), app_on((folder, None))
        self.course, self.other = Class(self.database, people=PEOPLE), Class(self.database)
        self.online = self.course.assign("heaps", title="Secret title")
        self.own, self.neighbour = (self.course.sitting(self.online, n) for n in (0, 1))
        self.neighbour.save({"vocabulary_size": SECRET})
        exam = exam_of("heaps", people=PEOPLE, title="Secret title")
        self.code = exam.papers[1].code
        sat = [Script(self.code, PEOPLE[1], [{"vocabulary_size": SECRET}])]
        self.paper = scripts.add_exam(self.database, self.course.owner, exam, sat)
        exams.share(self.database, self.paper, self.course.id, self.course.owner)
        self.job = jobs.create(self.database, self.course.owner, jobs.Job(title="Secret title"))
        own = read_question({"title": "Secret title", "parts": [{"id": "why", "ask": "Why?"}]})
        own_questions.add(self.database, self.course.id, own)

    def browser(self, account_id=None):
        return browser_of(self.app, self.database, account_id)

    def requests(self, but=""):
        """Each route's, with the ids of the neighbour's work, both online and on paper."""
        values = {"course_id": self.course.id, "member_id": self.course.students[1].id}
        values |= {"script_id": self.neighbour.id + 1, "number": 1, "code": self.code}
        values |= {"what": "key", "name": "keys.pdf", "job_id": self.job, "link": "x"}
        values |= {"question_id": 1, "revision": 1, "seed": 1, "digest": "x", "draft_key": "x"}
        values |= {"page_id": 1, "box_id": 1, "item_id": self.paper}
        for rule in self.app.url_map.iter_rules():
            if rule.endpoint not in f"{STATELESS} {but}".split():
                for exam_id in (self.online, self.paper)[: 1 + ("exam_id" in rule.arguments)]:
                    given = {name: (values | {"exam_id": exam_id})[name] for name in rule.arguments}
                    for method in rule.methods - {"HEAD", "OPTIONS"}:
                        yield rule, method, rule.build(given)[1]

    def refused(self, client, requests, statuses):
        before, count = everything(self.database), 0
        for _, method, url in requests:
            count += 1
            response = client.open(url, method=method, data={"title": "Secret title"})
            assert response.status_code in statuses, (method, url)
            assert not re.search("Secret|neighbour", response.text, re.I), url
        assert everything(self.database) == before and count > 25


@pytest.fixture
def world(tmp_path):
    return World(tmp_path)


def test_the_lists_name_only_routes_that_exist(world):
    listed = f"{STATELESS} {ANYONE} {STUDENT} {ASSISTANT}".split()
    assert set(listed) <= set(world.app.view_functions)


def test_a_visitor_is_sent_to_sign_in(world):
    world.refused(world.browser(), world.requests(ANYONE), (303, 401))


def test_a_student_reaches_nothing_of_the_staffs(world):
    student = world.browser(world.course.students[0].account_id)
    world.refused(student, world.requests(f"{ANYONE} {STUDENT}"), (403, 404))


def test_an_assistant_reaches_nothing_of_the_instructors(world):
    assistant = world.browser(world.course.assistant())
    world.refused(assistant, world.requests(f"{ANYONE} {STUDENT} {ASSISTANT}"), (403, 404))
    for url in (
        world.neighbour.staff_url,
        f"/exams/{world.paper}/scripts/{world.neighbour.id + 1}",
    ):
        assert SECRET in text_of(page := assistant.get(url)) + page.text


@pytest.mark.parametrize("who", ["student", "instructor", "removed"])
def test_nobody_reaches_a_course_that_is_not_theirs(world, who):
    me = world.course.students[0]
    members.set_active(world.database, world.course.id, me.id, False)
    ids = {"student": world.other.students[0].account_id, "instructor": world.other.owner}
    client = world.browser(ids.get(who, me.account_id))
    named = (each for each in world.requests(ANYONE) if each[0].arguments)
    world.refused(client, named, (403, 404))
    for query in (
        "like={0.online}",
        "like={0.paper}",
        "course={0.course.id}&kind=exam",
        "course=-1",
    ):
        assert client.get("/exams/new?" + query.format(world)).status_code in (403, 404)


def test_an_instructor_cannot_name_another_courses_things_under_their_own(world):
    exam_id = world.other.assign("heaps")
    paper = scripts.add_exam(world.database, world.other.owner, exam_of("heaps"))
    client, count = world.browser(world.other.owner), 0
    for rule, method, url in world.requests(ANYONE):
        if rule.arguments & {"member_id", "script_id"}:
            url = re.sub(r"^/courses/\d+", f"/courses/{world.other.id}", url)
            url = re.sub(r"^/assignments/\d+", f"/assignments/{exam_id}", url)
            url = re.sub(r"^/exams/\d+", f"/exams/{paper}", url)
            status = client.open(url, method=method, data={"student": "0001"}).status_code
            assert status == 404, url
            count += 1
    assert count > 20
    assert (
        client.post(f"/exams/{paper}/course", data={"course": world.course.id}).status_code == 404
    )
    form = {"q0-exercise": "heaps", "count": 1, "avoid": world.paper}
    assert client.post("/exams/new", data=form).status_code == 404


def test_a_students_own_routes_hold_no_key_and_nothing_of_the_neighbours(world):
    student, right = world.browser(world.course.students[0].account_id), world.own.right()
    keys = [right["vocabulary_size"], right["break_even"]]
    keys += [essay.essay.model[:30] for essay in world.own.task().problem.key.essays.values()]

    def everything_said():
        own = (each for each in world.requests(ANYONE) if each[0].endpoint in STUDENT.split())
        bodies = {"json": world.own.body({})}, {"data": {"action": "check:vocabulary-size"}}
        replies = [student.open(url, method=m, **body) for _, m, url in own for body in bodies]
        assert all(reply.cache_control.no_store for reply in replies)
        return " ".join(text_of(reply) + reply.text for reply in replies)

    def found(said):
        assert "neighbour" not in said.lower()
        return [key for key in keys if re.search(rf"(?<![\w.]){re.escape(key)}", said)]

    assert not found(everything_said())
    releases.release(world.database, world.online, True)
    assert not found(everything_said())  # released, but still being written
    releases.release(world.database, world.online, False)
    world.own.save({}, hand_in=True)
    assert not found(everything_said())
    releases.release(world.database, world.online, True)
    assert found(everything_said()) == keys


def test_a_student_cannot_give_points_or_write_into_another_attempt(world):
    student, url = world.browser(world.course.students[0].account_id), f"{world.own.url}/save"
    for body in (world.own.body({"points/essay": "3"}), world.neighbour.body({"x": "1"})):
        assert student.post(url, json=body).status_code == 400
    assert (world.own.answers, world.neighbour.answers) == ([{}], [{"vocabulary_size": SECRET}])


def test_an_unpublished_assignment_is_not_there_for_a_student(world):
    exam_id = world.course.assign("heaps", published=False, title="Unseen")
    student = world.browser(world.course.students[0].account_id)
    assert student.post(f"/work/{exam_id}/start").status_code == 404
    assert "Unseen" not in student.get(f"/courses/{world.course.id}").text


@pytest.mark.parametrize(
    "headers",
    [
        {"HTTP_ORIGIN": "http://localhost:9"},
        {"HTTP_ORIGIN": "null"},
        {"HTTP_ORIGIN": ""},
        {"HTTP_SEC_FETCH_SITE": "same-site"},
    ],
)
def test_no_other_site_can_post(world, headers):
    client = world.browser(world.course.owner)
    client.environ_base |= headers
    posts = (each for each in world.requests(FROM_A_PLATFORM) if each[1] == "POST")
    world.refused(client, posts, (403,))


def test_a_senseless_request_gets_a_message_and_never_a_fault(world):
    names = """paper student whom points reason who step undo title id name spares q0-exercise zone
    minutes until cell credit comment login password code kind joining closes course seen action"""
    client = world.browser(world.course.owner)
    for rule, method, url in world.requests("accounts.sign_out"):
        for data in ({}, *(dict.fromkeys(names.split(), t) for t in ("\0" + "9" * 300, "-1"))):
            if not re.search("replace|reset|pdf", rule.rule + url):
                query = {"question": "-1", "from": "x", "at": "\0"}
                reply = client.open(url, method=method, data=data, query_string=query)
                assert reply.status_code < 500, url
    assert client.get(f"/exams/{10**30}").status_code == client.get("/exams/99").status_code == 404


def ways_to_solve(client, problem):
    replies = [client.post(f"/api/v1/{verb}", json=problem.data()) for verb in ("solve", "check")]
    ends = "", "/solution", "/solution.pdf", "/what-if"
    replies += [client.get(url_of(problem) + end) for end in ends]
    code = address.encode(problem)
    for start in ("/mock/chi-square", "/drills/chi-square/expected", "/find-the-slip/chi-square"):
        replies.append(client.get(f"{start}/{code}"))
    other = generate(EXERCISES["chi-square"], 2, "standard")
    edits = {datum.name: datum.text for datum in data_of(problem)}
    replies.append(client.post(f"{url_of(other)}/what-if", data=edits))
    replies.append(client.post(url_of(problem), data={"action": "reveal:totals"}))
    form = {name: str(value) for name, value in problem.data()["given"].items()}
    replies.append(client.post("/own/chi-square", data=form, follow_redirects=True))
    return {reply.status_code for reply in replies}


def test_an_assigned_problem_is_solved_nowhere_until_it_is_released_and_closed(world, monkeypatch):
    exam_id = world.course.assign("chi-square")
    sitting = world.course.sitting(exam_id, 1)
    sitting.save({}, hand_in=True)  # while it runs, nobody's own data is solved
    problem = sitting.task().problem
    visitor, teacher = world.browser(), world.browser(world.course.owner)
    student = world.browser(world.course.students[0].account_id)
    assert ways_to_solve(visitor, problem) == ways_to_solve(student, problem) == {403}
    assert ways_to_solve(teacher, problem) == {200}
    assert ways_to_solve(visitor, generate(EXERCISES["chi-square"], 1, "standard")) == {200}

    def down(*_):
        raise Unavailable

    with monkeypatch.context() as patch:
        patch.setattr(assignments, "guarded", down)
        world.app.extensions["assigned"].expire()
        assert ways_to_solve(visitor, problem) == {403}
        assert visitor.get("/practice/heaps", follow_redirects=True).status_code == 200
    for rules, statuses in ((exam_rules(), {403}), (exam_rules(closes=1000), {200})):
        assignments.set_rules(world.database, exam_id, rules)
        releases.release(world.database, exam_id, True)
        world.app.extensions["assigned"].expire()
        assert ways_to_solve(visitor, problem) == statuses


def test_a_fixed_problem_is_refused_under_other_conventions_too(world):
    given = {"documents": {"A": "cats purr", "B": "dogs bark"}, "queries": {"Q": "cats"}}
    world.course.assign({"exercise": "tfidf", "given": given}, rules=Rules(kind="homework"))
    data = {"exercise": "tfidf", "given": given, "conventions": {"log_base": 2}}
    assert "part of an assignment" in world.browser().post("/api/v1/solve", json=data).json["error"]


def test_the_operator_can_keep_the_solver_to_instructors(tmp_path):
    database, app = Database(tmp_path), app_on((tmp_path, None), solver="instructors")
    visitor, teacher = browser_of(app), browser_of(app, database, instructor(database))
    problem = generate(EXERCISES["heaps"], 1, "standard")
    for client, status in ((visitor, 403), (teacher, 200)):
        assert client.post("/api/v1/solve", json=problem.data()).status_code == status
        assert client.get(f"/own/heaps?from={address.encode(problem)}").status_code == status
        assert client.get(f"{url_of(problem)}/what-if").status_code == status
    assert visitor.get("/practice/heaps", follow_redirects=True).status_code == 200
