"""On this page an instructor sets a gradebook's groups, and tries grade boundaries out."""

import secrets
from typing import Any

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response
from wtforms import BooleanField, HiddenField
from wtforms.validators import ValidationError

from webapp.assignments.gradebook import reports
from webapp.assignments.gradebook.scheme import (
    MOST_GROUPS,
    Boundary,
    Group,
    Scheme,
    as_lines,
    read_boundaries,
)
from webapp.assignments.gradebook.table import Gradebook
from webapp.errors import BadInput
from webapp.store import courses, gradebooks
from webapp.views.courses.gradebook import complete_first
from webapp.views.editing import EditingForm
from webapp.views.fields import (
    ChoiceField,
    LineField,
    LongTextField,
    PercentField,
    WholeNumberField,
)
from webapp.views.forms import Form
from webapp.views.paper_exams import jobs
from webapp.views.site import database

blueprint = Blueprint("scheme", __name__, url_prefix="/<int:course_id>/gradebook/scheme")

_NEW = "new"  # in place of a group's id, in the names of the last row's fields
_SETTINGS = "name", "weight", "dropped", "threshold"


class BoundariesForm(Form):
    boundaries = LongTextField(
        "Grades, each with the percentage from which it is given",
        longest=4_000,
        render_kw={"rows": 8, "placeholder": "A 90\nB 75\nC 60\nD 50\nF 0"},
    )
    shows_grades = BooleanField("Show students their grade, once all that counts is released")
    seen = HiddenField()  # the boundaries that were stored when the page was opened

    read: list[Boundary]

    def validate_boundaries(self, field: LongTextField) -> None:
        try:
            self.read = read_boundaries(field.data)
        except BadInput as error:
            raise ValidationError(str(error)) from None


@blueprint.get("")
def page(course_id: int) -> Response | str:
    reading = gradebooks.read(database(), course_id)
    if completing := complete_first(course_id, reading):
        return completing
    book, scheme = reading.book, reading.book.scheme
    lines = as_lines(scheme.boundaries)
    return render_template(
        "courses/gradebook/scheme.html",
        course=courses.load(database(), course_id),
        book=book,
        group_ids=_group_ids(scheme),
        groups=_groups_form(scheme)(data=_group_values(scheme)),
        places=_places_form(book)(data=_place_values(book)),
        grading=BoundariesForm(boundaries=lines, shows_grades=scheme.shows_grades, seen=lines),
        **_distribution(book, scheme),
    )


@blueprint.post("/groups")
def groups(course_id: int) -> Response:
    def edit(scheme: Scheme) -> Scheme:
        form = _groups_form(scheme).edited(_group_values(scheme))
        found = [group for each in _group_ids(scheme) if (group := _group(form, each))]
        _require_sound(found)
        return scheme.model_copy(update={"groups": found})

    gradebooks.change_scheme(database(), course_id, edit)
    return _saved(course_id, "The groups are saved.")


@blueprint.post("/places")
def places(course_id: int) -> Response:
    book = gradebooks.read(database(), course_id).book
    changes = _places_form(book).edited(_place_values(book)).changes
    moved = {int(name.removeprefix("item-")): group for name, group in changes.items()}
    gradebooks.change_scheme(
        database(), course_id, lambda old: old.model_copy(update={"places": old.places | moved})
    )
    return _saved(course_id, "Each assignment and exam now counts in the group that you chose.")


@blueprint.post("/boundaries")
def boundaries(course_id: int) -> Response:
    form = BoundariesForm.posted()

    def edit(old: Scheme) -> Scheme:
        seen = request.form.get("seen", stored := as_lines(old.boundaries))
        if seen.split() != stored.split() and form.read != old.boundaries:
            raise BadInput(
                "Somebody has changed the boundaries since you opened this page, so nothing was "
                "saved. Reload the page to see them."
            )
        changes = {"boundaries": form.read, "shows_grades": form.shows_grades.data}
        return old.model_copy(update=changes)

    gradebooks.change_scheme(database(), course_id, edit)
    return _saved(course_id, "The grade boundaries are saved.")


@blueprint.post("/trial")
def trial(course_id: int) -> str:
    """Show what these boundaries would give. Nothing is saved."""
    book, tried = gradebooks.read(database(), course_id).book, BoundariesForm.posted().read
    scheme = book.scheme.model_copy(update={"boundaries": tried})
    values = _distribution(book, scheme) | {"is_trial": tried != book.scheme.boundaries}
    return render_template("courses/gradebook/distribution.html", **values)


def _saved(course_id: int, note: str) -> Response:
    return jobs.tell([note], None, url_for(".page", course_id=course_id))


def _distribution(book: Gradebook, scheme: Scheme) -> dict[str, Any]:
    percents = reports.totals(book)
    return {
        "percents": percents,
        "bands": reports.histogram(percents),
        "counts": reports.grade_counts(scheme, percents),
        "unfinished": sum(not each.is_final for each in book.standings),
    }


def _group_ids(scheme: Scheme) -> list[str]:
    return [group.id for group in scheme.groups] + [_NEW]


def _groups_form(scheme: Scheme) -> type[EditingForm]:
    fields: dict[str, Any] = {}
    for each in _group_ids(scheme):
        fields[f"{each}-name"] = LineField("New group" if each == _NEW else "Group")
        fields[f"{each}-weight"] = PercentField("Weight, %")
        fields[f"{each}-dropped"] = WholeNumberField("Drop the lowest", least=0, most=100)
        fields[f"{each}-threshold"] = PercentField("Threshold, %")
    return type("GroupsForm", (EditingForm,), fields)


def _group_values(scheme: Scheme) -> dict[str, Any]:
    return {f"{g.id}-{name}": getattr(g, name) for g in scheme.groups for name in _SETTINGS}


def _group(form: EditingForm, group_id: str) -> Group | None:
    """A group whose name has been emptied is removed."""
    name, weight, dropped, threshold = (form[f"{group_id}-{each}"].data for each in _SETTINGS)
    if not name and group_id == _NEW and (weight or dropped or threshold):
        raise BadInput("Give the new group a name.", f"{_NEW}-name")
    if not name:
        return None
    own_id = f"g{secrets.token_hex(4)}" if group_id == _NEW else group_id
    return Group(id=own_id, name=name, weight=weight, dropped=dropped or 0, threshold=threshold)


def _require_sound(found: list[Group]) -> None:
    if not 0 < len(found) <= MOST_GROUPS:
        raise BadInput(f"A gradebook has from 1 to {MOST_GROUPS} groups.")
    if len({group.name.casefold() for group in found}) < len(found):
        raise BadInput("Two groups have the same name.")
    weights = [group.weight for group in found if group.weight is not None]
    if weights and len(weights) < len(found):
        raise BadInput("Give every group a weight, or none of them. A weight may be 0.")
    if weights and abs(sum(weights) - 100) > 0.11:  # three times 33.3 will do
        raise BadInput(f"The weights add up to {sum(weights):g}%. Make them add up to 100%.")


def _places_form(book: Gradebook) -> type[EditingForm]:
    choices = {group.id: group.name for group in book.scheme.groups} | {"": "Not counted"}
    fields = {f"item-{item.id}": ChoiceField(item.title, choices=choices) for item in book.items}
    return type("PlacesForm", (EditingForm,), fields)


def _place_values(book: Gradebook) -> dict[str, str]:
    groups = {f"item-{item.id}": book.group_of(item) for item in book.items}
    return {name: group.id if group else "" for name, group in groups.items()}
