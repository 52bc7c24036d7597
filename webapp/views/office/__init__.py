"""The staff's pages for paper exams. Assignments share their files, reports and jobs."""

from flask import Blueprint

from webapp.views.office import designing, downloads, entering, jobs, overview, rosters

blueprint = Blueprint("office", __name__, url_prefix="/exams")
for _area in (overview, designing, downloads, entering, jobs, rosters):
    blueprint.register_blueprint(_area.blueprint)
