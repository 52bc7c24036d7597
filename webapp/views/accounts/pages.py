"""People sign in and out on these pages, and enter for the first time by a link."""

import re

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from webapp.errors import BadInput
from webapp.exams.design.roster import Student
from webapp.store import accounts, courses, members
from webapp.store.accounts import Newcomer
from webapp.store.database import Missing
from webapp.store.lms import staff as lms_staff
from webapp.views.access import open_to, seat, signed_in, signed_out, visitor
from webapp.views.accounts import passwords
from webapp.views.accounts.forms import (
    ChangePasswordForm,
    CourseCodeForm,
    JoinForm,
    NewAccountForm,
    NewPasswordForm,
    SignInForm,
)
from webapp.views.courses import outsiders
from webapp.views.exchange import go_to, refusal
from webapp.views.site import address, database

blueprint = Blueprint("accounts", __name__)

_OWN_PATH = re.compile(r"/\w[\w/.?=&%-]*", re.ASCII)


@blueprint.errorhandler(Missing)
def _spent(_: Missing) -> Response:
    return refusal("This link or code is not valid. Check it, or ask for a new one.", 404)


@blueprint.route("/sign-in", methods=["GET", "POST"])
@open_to("anyone")
def sign_in() -> Response | str:
    if request.method != "POST":
        return render_template("accounts/sign_in.html", known=SignInForm(), new=CourseCodeForm())
    form = SignInForm.posted()
    login, password = form.login.data, form.password.data
    if not (found := passwords.opened(login, accounts.named(database(), login), password)):
        raise BadInput("The name or the password is wrong.", "password")
    return _enter(found, _wanted_page())


@blueprint.post("/sign-out")
@open_to("anyone")
def sign_out() -> Response:
    return signed_out(url_for(".sign_in"))


@blueprint.route("/account", methods=["GET", "POST"])
@open_to("student")
def account() -> Response | str:
    held = [accounts.load(database(), each) for each in seat().account_ids]
    own = max(held, key=lambda each: bool(each.password))
    if request.method != "POST":
        earlier = SignInForm() if lms_staff.can_merge(database(), own.id) else None
        return render_template(
            "accounts/account.html", account=own, change=ChangePasswordForm(), earlier=earlier
        )
    form = ChangePasswordForm.posted()
    opened = passwords.opened(own.login, held, form.old.data) if own.password else []
    if own.password and not opened:
        raise BadInput("That is not your current password.", "old")
    # A course that has another password keeps it.
    changing = [each.id for each in held if each.id in opened or not each.password]
    accounts.set_password(database(), changing, form.password_hash())
    return signed_in(seat().account_ids, url_for(".account", changed=1))


@blueprint.post("/account/earlier")
@open_to("assistant")
def merge() -> Response:
    """One of an LMS's staff proves with its password that an earlier account is theirs too."""
    if not lms_staff.can_merge(database(), made_id := seat().account_id):
        abort(403, "Only an account that an LMS has made can be joined to another.")
    form = SignInForm.posted()
    login = form.login.data
    named = [each for each in accounts.named(database(), login) if each.kind != "student"]
    if not (found := passwords.opened(login, named, form.password.data)):
        raise BadInput("The name or the password is wrong.", "password")
    lms_staff.merge(database(), made_id, found[0])
    return signed_in(found[:1], _wanted_page())


@blueprint.route("/setup/<link>", methods=["GET", "POST"])
@open_to("anyone")
def setup(link: str) -> Response | str:
    known = accounts.invited(database(), link)
    if request.method != "POST":
        return render_template("accounts/setup.html", account=known, new=NewAccountForm())
    if known:
        new = Newcomer(known.login, known.name, NewPasswordForm.posted().password_hash())
    else:
        new = NewAccountForm.posted().newcomer()
    return signed_in([accounts.accept(database(), link, new)], url_for("courses.home.index"))


@blueprint.route("/link/<link>", methods=["GET", "POST"])
@open_to("anyone")
def enter(link: str) -> Response | str:
    """The visitor must press a button, since mail scanners follow every link."""
    member, present = members.with_link(database(), link), visitor()
    if not member.active:
        return refusal(outsiders.REMOVED, 403)
    is_invitation = not (member.student or member.claimed)
    staff = present if present and present.is_staff else None
    if request.method != "POST":
        return render_template(
            "accounts/invitation.html" if is_invitation else "accounts/link.html",
            member=member,
            course=courses.load(database(), member.course_id),
            staff=staff,
            other=_other_than(member),
            new=NewAccountForm(name=member.name),
            known=SignInForm(),
        )
    if is_invitation:
        own_id = staff.account_id if staff and "own" in request.form else None
        who = own_id or NewAccountForm.posted().newcomer()
        account_id = members.accept(database(), link, who, address())
    else:
        account_id = members.enter_by_link(database(), link, address())
    return _enter([account_id], url_for("courses.home.course", course_id=member.course_id))


@blueprint.post("/join")
@open_to("anyone")
def by_code() -> Response:
    course = courses.with_code(database(), CourseCodeForm.posted().code.data)
    return go_to(url_for(".join", code=course.code))


@blueprint.route("/join/<code>", methods=["GET", "POST"])
@open_to("anyone")
def join(code: str) -> Response | str:
    course = courses.with_code(database(), code)
    home, present = url_for("courses.home.course", course_id=course.id), visitor()
    if request.method != "POST":
        mine = courses.of(database(), present.account_ids) if present else []
        if (course, "student") in mine:
            return go_to(home)
        return render_template(
            "accounts/join.html", course=course, home=home, new=JoinForm(), known=SignInForm()
        )
    if course.joining == "nobody":
        abort(403, "Nobody can join with this link. Ask your instructor for your personal link.")
    form = JoinForm.posted()
    typed = Student(id=form.id.data, name=form.name.data)
    return _enter([members.claim(database(), course, typed, form.password_hash(), address())], home)


def _wanted_page() -> str:
    wanted = request.args.get("next", "")
    return wanted if _OWN_PATH.fullmatch(wanted) else url_for("courses.home.index")


def _enter(account_ids: list[int], url: str) -> Response:
    """A student stays signed in to their other courses. Anybody else is signed out, since the
    browser may be a lab's."""
    held = present.account_ids if (present := visitor()) else []
    theirs = members.with_accounts(database(), account_ids) if held else []
    kept = [each for member in theirs for each in members.also_theirs(database(), member, held)]
    return signed_in([*dict.fromkeys([*account_ids, *kept])], url)


def _other_than(member: members.Member) -> str:
    """Return the name of whoever would be signed out if this member signed in."""
    if not (present := visitor()) or member.account_id in present.account_ids:
        return ""
    return "" if members.also_theirs(database(), member, present.account_ids) else present.name
