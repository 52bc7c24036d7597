"""An instructor chooses here what a new link in the LMS opens."""

from flask import Blueprint, abort, render_template, request
from pylti1p3.deep_link_resource import DeepLinkResource

from webapp.assignments.gradebook.entries import Item
from webapp.lti import deep_linking
from webapp.lti.launch import PickSettings
from webapp.problems.registry import EXERCISES
from webapp.store import assignments, courses, gradebooks
from webapp.store.database import Missing
from webapp.store.lms import connections, deliveries, picks, platforms
from webapp.views.access import seat
from webapp.views.lms.course import start_values
from webapp.views.security_policy import allow_posts_to_platforms
from webapp.views.site import database, origin
from webapp.views.solver_guard import assigned

blueprint = Blueprint("picking", __name__, url_prefix="/<int:course_id>/lms/pick")


@blueprint.get("")
def page(course_id: int) -> str:
    _settings(course_id)
    values = start_values(course_id)
    taught = [each for each in EXERCISES.values() if values["course"].syllabus.shows(each)]
    items = gradebooks.items(database(), course_id)[::-1]
    drafts = {
        each.id for each in assignments.of_course(database(), course_id) if not each.published
    }
    values["filled"] = {
        each.id for each in items if deliveries.has_unlinked_column(database(), course_id, each.id)
    }
    return render_template("lms/pick.html", items=items, drafts=drafts, taught=taught, **values)


@blueprint.post("")
def choose(course_id: int) -> str:
    settings, known = _settings(course_id), connections.load(database(), course_id)
    links = [] if "cancel" in request.form else [_chosen(course_id, settings)]
    message = deep_linking.response(known.platform, platforms.keys(database())[0], settings, links)
    allow_posts_to_platforms()
    return render_template("lms/return.html", url=settings.deep_link_return_url, message=message)


def _settings(course_id: int) -> PickSettings:
    try:
        return picks.load(database(), course_id, seat().account_id, request.args.get("pick", ""))
    except Missing:
        abort(410, "The LMS no longer waits for this choice. Start again from there.")


def _chosen(course_id: int, settings: PickSettings) -> DeepLinkResource:
    launch_url = f"{origin()}/lti/launch"
    if "item" in request.form:
        item = _item(course_id)
        if deliveries.has_unlinked_column(database(), course_id, item.id):
            settings = settings.model_copy(
                update={"accept_lineitem": False}
            )  # it would count twice
        deliveries.doubt_column(database(), course_id, item.id)  # the new link may bring its own
        return deep_linking.graded_link(item, launch_url, settings)
    if "practice" in request.form:
        exercise = EXERCISES.get(request.form["practice"]) or abort(404)
        return deep_linking.link_to(f"Practice: {exercise.title}", launch_url, practice=exercise.id)
    return deep_linking.link_to(courses.load(database(), course_id).title, launch_url)


def _item(course_id: int) -> Item:
    found = {str(each.id): each for each in gradebooks.items(database(), course_id)}
    item = found.get(request.form["item"]) or abort(404)
    if "publish" in request.form and item.kind != "paper":
        assignments.publish(database(), item.id, True)
        assigned().expire()
    return item
