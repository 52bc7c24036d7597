"""An instructor sets up a course and its people with these forms."""

from wtforms.validators import ValidationError

from webapp.views.editing import EditingForm
from webapp.views.fields import (
    ChoiceField,
    DateField,
    LineField,
    Required,
    WholeNumberField,
    ZoneField,
)
from webapp.views.forms import Form


class CourseForm(EditingForm):
    title = LineField("Title", [Required()])
    zone = ZoneField("Time zone", [Required()], render_kw={"list": "zones", "spellcheck": "false"})


class JoiningForm(EditingForm):
    joining = ChoiceField(
        "Who can join with this link",
        choices={
            "nobody": "Nobody new: students use their personal links",
            "roster": "Students on the roster, by id and name",
            "anyone": "Anyone who is not on the roster",
        },
    )


class AddStudentForm(Form):
    id = LineField("Id", [Required()])
    name = LineField("Name", [Required()])


class InviteForm(Form):
    name = LineField("Their name", [Required()])
    role = ChoiceField("Role", choices=["assistant", "instructor"], default="assistant")


class AccommodationForm(EditingForm):
    percent = WholeNumberField("Extra time, %", least=0, most=400, unit="%")


class CopyForm(Form):
    title = LineField("Title of the copy", [Required()])
    first_day = DateField("Move that date to", [Required()])


class EraseForm(Form):
    """Whoever erases a student's data types their id first. `meta` has the right `student_id`."""

    id = LineField("To confirm, type their id")

    def validate_id(self, field: LineField) -> None:
        if field.data.split() != self.meta.student_id.split():
            raise ValidationError(f"To erase the data, type their id: {self.meta.student_id}")
