"""This module gathers the routes of each area of the site under one blueprint."""

from flask import Blueprint

from webapp.views import api
from webapp.views.accounts import pages as accounts
from webapp.views.assignments import marking, regrading, reviewing, running
from webapp.views.assignments.work import routes as work
from webapp.views.courses import gradebook, home, people, scheme, syllabus
from webapp.views.courses import releasing as grade_release
from webapp.views.lms import course as lms
from webapp.views.lms import launching, passback, picking, registering
from webapp.views.own_questions import bank, editor, releasing
from webapp.views.own_questions import practice as own_practice
from webapp.views.paper_exams import designing, downloads, entering, jobs, overview, rosters
from webapp.views.practice import drills, mock, own_data, skills, theory, what_if
from webapp.views.practice import pages as practice
from webapp.views.scans import pile, returning
from webapp.views.scans import reviewing as scan_queue

_courses = Blueprint("courses", __name__, url_prefix="/courses")
for _part in (home, people, syllabus, gradebook, scheme, lms, picking):
    _courses.register_blueprint(_part.blueprint)
_courses.register_blueprint(returning.for_students)

_assignments = Blueprint("assignments", __name__, url_prefix="/assignments/<int:exam_id>")
for _part in (running, reviewing, marking, regrading):
    _assignments.register_blueprint(_part.blueprint)

_paper_exams = Blueprint("paper_exams", __name__, url_prefix="/exams")
for _part in (
    overview,
    designing,
    downloads,
    entering,
    jobs,
    rosters,
    releasing,
    grade_release,
    passback,
    pile,
    scan_queue,
):
    _paper_exams.register_blueprint(_part.blueprint)
_paper_exams.register_blueprint(returning.for_staff)

_own_questions = Blueprint(
    "own_questions", __name__, url_prefix="/courses/<int:course_id>/questions"
)
for _part in (bank, editor, own_practice):
    _own_questions.register_blueprint(_part.blueprint)

_single = api, practice, own_data, theory, drills, mock, what_if, skills, accounts, work
_nested = _courses, _assignments, _paper_exams, _own_questions
BLUEPRINTS = (*(part.blueprint for part in (*_single, launching, registering)), *_nested)
