"""An instructor manages a course's roster, its links and its staff on these pages."""

import json
import time
from collections.abc import Sequence

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from webapp.errors import BadInput
from webapp.exams.design.roster import EMAIL, Roster, Student
from webapp.exams.design.roster_reading import some
from webapp.export.moodle_feedback import safe_name
from webapp.export.spreadsheets import as_csv
from webapp.parallel import Workers
from webapp.problems.validating import about
from webapp.store import accommodations, assignments, courses, members, personal
from webapp.store.lms import links as lms_links
from webapp.store.members import Member
from webapp.views.courses.forms import (
    AccommodationForm,
    AddStudentForm,
    EraseForm,
    InviteForm,
    JoiningForm,
)
from webapp.views.exchange import download, go_to
from webapp.views.paper_exams import jobs, rosters
from webapp.views.site import database, origin, themes

blueprint = Blueprint("people", __name__, url_prefix="/<int:course_id>/people")


@blueprint.get("")
def index(course_id: int) -> str:
    course = courses.load(database(), course_id)
    people, _ = members.of(database(), course_id)
    link = origin() + url_for("accounts.join", code=course.code)
    return render_template(
        "courses/people.html",
        course=course,
        people=people,
        link=link,
        joining=JoiningForm(joining=course.joining),
        adding=AddStudentForm(),
        inviting=InviteForm(),
    )


@blueprint.post("/roster/preview")
def preview(course_id: int) -> str:
    return rosters.preview(course_id)


@blueprint.post("/roster")
def roster(course_id: int) -> Response | str:
    if not (upload := rosters.posted(course_id)):
        raise BadInput("Choose a file first.")
    students, listed = upload.roster()
    with about(upload.name):
        found = members.enrol(database(), course_id, students, listed)
    # A program has seen no preview. A page has, and its ticks are what was left out.
    unseen = [] if "roster_shown" in request.form else upload.reading.summary()
    return _give_papers(course_id, [*_notes(found), *unseen])


@blueprint.post("")
def add(course_id: int) -> Response | str:
    form = AddStudentForm.posted()
    student = Student(id=form.id.data, name=form.name.data)
    people, listed = members.of(database(), course_id)
    known = listed.find(student.id)
    if known and any(each.student_id == known and not each.active for each in people):
        raise BadInput(f"“{known}” was removed. Click their name below to restore them.", "id")
    if known:
        raise BadInput(f"“{known}” is on the roster already.", "id")
    members.enrol(database(), course_id, [student], Roster())
    return _give_papers(course_id, [])


@blueprint.post("/staff")
def invite(course_id: int) -> Response:
    form = InviteForm.posted()
    member_id = members.invite(database(), course_id, form.name.data, form.role.data)
    return go_to(url_for(".member", course_id=course_id, member_id=member_id))


@blueprint.get("/links.csv")
def links(course_id: int) -> Response:
    people, listed = members.of(database(), course_id)
    rows = [
        (each.student_id, each.name, listed.cell(each.student_id, EMAIL), _link(each))
        for each in people
        if each.student_id and each.active
    ]
    return download("personal-links.csv", as_csv([("id", "name", "email", "link"), *rows]))


@blueprint.get("/<int:member_id>")
def member(course_id: int, member_id: int) -> str:
    course = courses.load(database(), course_id)
    found = members.load(database(), course_id, member_id)
    with database().glancing() as connection:
        own = {"member_id": member_id, "is_staff": False, "is_confirmed": True}
        in_lms = next(iter(lms_links.listed(connection, course_id, **own)), None)
    return render_template(
        "courses/member.html",
        in_lms=in_lms,
        course=course,
        member=found,
        link=_link(found),
        accommodation=AccommodationForm(data=_accommodation(found)),
        erasing=EraseForm(),
    )


@blueprint.post("/<int:member_id>/accommodation")
def accommodate(course_id: int, member_id: int) -> Response:
    _student(course_id, member_id)
    found = members.load(database(), course_id, member_id)
    percent = AccommodationForm.edited(_accommodation(found)).percent.data or 0
    reopened = accommodations.grant(database(), found, percent, time.time())
    notes = [f"They get {percent}% more time." if percent else "They get the usual time."]
    notes += [f"“{title}” had closed, and is open for them again." for title in reopened]
    return jobs.tell(notes, None, url_for(".member", course_id=course_id, member_id=member_id))


@blueprint.post("/<int:member_id>/reset")
def reset(course_id: int, member_id: int) -> Response:
    members.reset(database(), course_id, member_id)
    return go_to(url_for(".member", course_id=course_id, member_id=member_id))


@blueprint.post("/<int:member_id>/active")
def set_active(course_id: int, member_id: int) -> Response:
    members.set_active(database(), course_id, member_id, "active" in request.form)
    return go_to(url_for(".index", course_id=course_id))


@blueprint.get("/<int:member_id>/data.json")
def export(course_id: int, member_id: int) -> Response:
    student = _student(course_id, member_id)
    text = json.dumps(
        personal.export(database(), student.id, course_id), ensure_ascii=False, indent=1
    )
    return download(f"{safe_name(student.id) or 'student'}.json", text.encode())


@blueprint.post("/<int:member_id>/erase")
def erase(course_id: int, member_id: int) -> Response:
    student = _student(course_id, member_id)
    EraseForm.posted(meta={"student_id": student.id})
    personal.erase(database(), student.id, course_id)
    return go_to(url_for(".index", course_id=course_id))


def _student(course_id: int, member_id: int) -> Student:
    return members.load(database(), course_id, member_id).student or abort(404)


def _accommodation(member: Member) -> dict[str, int | None]:
    return {"percent": member.extra_percent or None}


def _link(member: Member) -> str:
    return origin() + url_for("accounts.enter", link=member.link) if member.link else ""


def _notes(found: members.Imported) -> list[str]:
    notes = [f"Students added: {found.added:,}. Already on the roster: {found.known:,}."]
    if found.unlisted:
        notes.append(
            f"Students who are not in this file stay in the course: {_named(found.unlisted)}."
        )
    if found.removed:
        notes.append(
            f"You removed these earlier, and they stay removed: {_named(found.removed)}. Click a "
            "name to restore that student."
        )
    if found.has_closed_link:
        notes.append("Nobody can join with the course link. Send each student their personal link.")
    return notes


def _named(people: Sequence[Member]) -> str:
    return some([f"{each.name} ({each.student_id})" for each in people])


def _give_papers(course_id: int, notes: Sequence[str]) -> Response | str:
    store, chosen = database(), themes()

    def work(workers: Workers) -> jobs.Outcome:
        assignments.give_course_papers(store, course_id, workers, chosen)
        return jobs.Outcome(notes=notes)

    return jobs.run("Generating their variants", None, work, url_for(".index", course_id=course_id))
