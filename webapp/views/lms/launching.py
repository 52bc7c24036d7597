"""A platform logs its user in, and then launches Stepmark for them."""

import time
from functools import partial
from typing import Any

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.assignments.zones import read_zone
from webapp.errors import BadInput
from webapp.lti import login as logins
from webapp.lti.calling import PlatformFault
from webapp.lti.keys import key_set
from webapp.lti.launch import AGAIN, OLDEST, Launch, Refused, not_registered, read_launch
from webapp.lti.platform import Platform
from webapp.problems.registry import EXERCISES
from webapp.store import accounts, assignments
from webapp.store.database import Missing
from webapp.store.lms import connections, deliveries, launches, picks, platforms
from webapp.store.lms.launches import Entered
from webapp.views.access import from_a_platform, is_framed, open_to, signed_in
from webapp.views.courses.outsiders import REMOVED
from webapp.views.security_policy import allow_posts_to_platforms
from webapp.views.site import address, database, has_database, origin

blueprint = Blueprint("lti", __name__, url_prefix="/lti")

_LONGEST_HINT = 8_000


@blueprint.errorhandler(Refused)
def _refused(error: Refused) -> Response:
    return make_response(render_template("lms/refused.html", message=str(error)), error.status)


@blueprint.get("/jwks")
@open_to("anyone")
def jwks() -> dict[str, Any]:
    return key_set(platforms.keys(database()))


@blueprint.route("/login", methods=["GET", "POST"])
@open_to("anyone")
@from_a_platform
def login() -> Response:
    """A frame may get no cookies. That is tried first, since Moodle answers a login only once."""
    sent, secret = _sent(), accounts.new_token()
    platform = _platform(sent)
    if is_framed():
        trial: dict[str, Any] = sent | {"state": logins.state_of(secret)}
        response = redirect(url_for(".in_frame", **trial))
    else:
        response = redirect(logins.authentication_url(platform, sent, secret, _launch_url()))
    for name, settings in _cookies(logins.state_of(secret)).items():
        response.set_cookie(name, secret, max_age=OLDEST, **settings)
    return response


@blueprint.get("/login/frame")
@open_to("anyone")
def in_frame() -> Response | str:
    sent: dict[str, Any] = _sent()
    platform = _platform(sent)
    if secret := _secret(request.args.get("state", "")):
        return redirect(logins.authentication_url(platform, sent, secret, _launch_url()))
    allow_posts_to_platforms()  # the new window hands a teacher's choice back through this page
    return render_template("lms/new_window.html", url=url_for(".login", **sent))


@blueprint.route("/launch", methods=["GET", "POST"])
@open_to("anyone")
@from_a_platform
def launch() -> Response:
    state = request.form.get("state", "")
    found = _believed(state)
    entered = launches.enter(database(), found, _zone(found), address())
    if not entered.member.active:
        raise Refused(REMOVED, 403)
    response = signed_in(entered.account_ids, _destination(found, entered))
    for name, settings in _cookies(state).items():
        response.delete_cookie(name, **settings)
    return response


def _sent() -> dict[str, str]:
    sent = {name: request.values[name] for name in logins.PARAMETERS if request.values.get(name)}
    if not {"iss", "login_hint"} <= sent.keys() or sum(map(len, sent.values())) > _LONGEST_HINT:
        raise Refused(f"This address opens only from a link in an LMS. {AGAIN}", 400)
    return sent


def _registered(issuer: str) -> list[Platform]:
    return platforms.listed(database(), issuer) if has_database() else []


def _platform(sent: dict[str, str]) -> Platform:
    """A login need not name its deployment. The launch does, and is checked for it."""
    client_id, deployment = sent.get("client_id"), sent.get("lti_deployment_id")
    own = [each for each in _registered(sent["iss"]) if client_id in (None, each.client_id)]
    own = [each for each in own if each.deployment == deployment] or own
    if len({each.client_id for each in own}) != 1:
        raise not_registered(sent["iss"], client_id, deployment)
    return own[0]


def _launch_url() -> str:
    return origin() + url_for(".launch")


def _cookies(state: str) -> dict[str, dict[str, Any]]:
    """Each login has its own cookie, since several tabs may launch at once. A cookie that comes
    with another site's form must be secure, which not every client grants a test over http."""
    name, common = (
        f"stepmark-login-{accounts.hashed(state)[:16]}",
        {"path": "/lti", "httponly": True},
    )
    cookies = {name: common | {"samesite": "None", "secure": True, "partitioned": True}}
    return cookies if origin().startswith("https:") else cookies | {f"{name}-http": common}


def _secret(state: str) -> str:
    held = (request.cookies.get(name, "") for name in _cookies(state))
    return next((each for each in held if each and logins.state_of(each) == state), "")


def _believed(state: str) -> Launch:
    if error := request.form.get("error"):
        said = request.form.get("error_description") or error
        raise Refused(f"The LMS did not let you in: {said[:200]}. {AGAIN}")
    if not (token := request.form.get("id_token")):
        raise Refused(f"This address opens only from a link in an LMS. {AGAIN}", 400)
    if not (secret := _secret(state)):
        raise Refused(
            f"This launch has been used already, or it began in another browser. {AGAIN} If that "
            "fails too, allow cookies for Stepmark, or open the link in a new window."
        )
    try:
        found = read_launch(token, secret, _registered)
    except PlatformFault as fault:
        raise Refused(f"Stepmark could not fetch the LMS’s keys. {fault} {AGAIN}", 503) from None
    if not platforms.use_nonce(database(), found.nonce, time.time() + 2 * OLDEST):
        raise Refused(f"This launch has been used already. {AGAIN}")
    return found


def _zone(found: Launch) -> str:
    try:
        return read_zone(found.custom.zone)
    except BadInput:
        return "UTC"  # the course's first page asks for it


def _destination(found: Launch, entered: Entered) -> str:
    member, custom = entered.member, found.custom
    in_course = partial(url_for, course_id=member.course_id)
    if found.pick and member.role != "instructor":
        raise Refused("Only a teacher of this course can choose what a link opens.", 403)
    if found.pick:
        return in_course("courses.picking.page", pick=picks.add(database(), member, found.pick))
    if custom.assignment and (
        exam_id := picks.exam_for(database(), member.course_id, custom.assignment)
    ):
        url = _exam_url(found, entered, exam_id)
    elif custom.practice in EXERCISES:
        url = url_for("practice.start", name=custom.practice)
    elif member.role == "instructor" and _is_empty(member.course_id):
        url = in_course("courses.lms.page")
    elif custom.assignment:
        url = in_course("courses.home.course", lacking=1)
    else:
        url = in_course("courses.home.course")
    return url_for("accounts.account", next=url) if entered.has_namesake else url


def _is_empty(course_id: int) -> bool:
    with database().glancing() as connection:
        return connections.is_empty(connection, course_id)


def _exam_url(found: Launch, entered: Entered, exam_id: int) -> str:
    course_id, is_staff = entered.member.course_id, found.person.is_staff
    if found.column:
        deliveries.set_column(
            database(), course_id, exam_id, found.column, has_link=True, wins=is_staff
        )
    if is_staff:
        return url_for("paper_exams.overview.exam", exam_id=exam_id)
    try:
        is_published = assignments.load(database(), exam_id).published
    except Missing:  # it is on paper
        return url_for("courses.gradebook.own", course_id=course_id)
    if not is_published:
        return url_for("courses.home.course", course_id=course_id, lacking=1)
    return url_for("work.page", exam_id=exam_id)
