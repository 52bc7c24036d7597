"""A course's pages, and the staff's pages for its assignments."""

from flask import Blueprint

from webapp.views.courses import home, marking, people, regrading, reviewing, running

blueprint = Blueprint("courses", __name__, url_prefix="/courses")
for _area in (home, people):
    blueprint.register_blueprint(_area.blueprint)

assignments = Blueprint("assignments", __name__, url_prefix="/assignments/<int:exam_id>")
for _area in (running, reviewing, marking, regrading):
    assignments.register_blueprint(_area.blueprint)
