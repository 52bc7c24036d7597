"""An instructor sets the rules of homework, or of an online exam, with these forms."""

from wtforms.validators import ValidationError

from webapp.assignments.timing import Rules
from webapp.exams.design.blueprint import MOST_MINUTES
from webapp.views.editing import EditingForm
from webapp.views.fields import (
    ChoiceField,
    LineField,
    PercentField,
    Required,
    TimeField,
    WholeNumberField,
)

USUAL = {"homework": Rules(kind="homework", tries=3, hints=2), "exam": Rules(kind="exam")}


def _zero_if_empty(number: float | None) -> float:
    return number or 0


class RulesForm(EditingForm):
    """`meta` has the course's `zone`, and the `rules` that the form starts from."""

    opens = TimeField("Opens", description="Leave it empty to open at once.")

    def validate_closes(self, field: TimeField) -> None:
        if self.opens.data and field.data and field.data <= self.opens.data:
            raise ValidationError("The end must be after the opening time.")


class ExamRulesForm(RulesForm):
    closes = TimeField(
        "Closes",
        [Required("An exam needs a closing time.")],
        description="Everybody must finish by then, even if they start late.",
    )
    minutes = WholeNumberField(
        "Time limit, minutes",
        least=1,
        most=MOST_MINUTES,
        description="Leave it empty for no limit.",
    )
    access_code = LineField(
        "Access code",
        description="Students type it to start. Leave it empty for none.",
        render_kw={"spellcheck": "false"},
    )


class HomeworkRulesForm(RulesForm):
    closes = TimeField("Due", description="Leave it empty for no due date.")
    tries = WholeNumberField(
        "Tries at each step", least=1, most=100, description="Leave it empty for no limit."
    )
    hints = ChoiceField(
        "Hints",
        coerce=int,
        choices={
            0: "None",
            1: "The idea",
            2: "The idea and the formula",
            3: "The idea, the formula and the numbers",
        },
    )
    late_days = WholeNumberField(
        "Accept late work for … days", least=0, most=365, filters=[_zero_if_empty]
    )
    late_percent = PercentField(
        "Late penalty per day, %",
        filters=[_zero_if_empty],
        description="It applies only to the points that were earned late.",
    )

    def validate_late_percent(self, field: PercentField) -> None:
        # Whoever stops accepting late work keeps the penalty, for the work that has come in.
        old = self.meta.rules
        is_ever_late = self.late_days.data or old.late_days or old.late_days_used
        if field.data and not is_ever_late and not self.late_days.errors:
            raise ValidationError(
                "With 0 days, no late work is accepted, so a penalty has no effect. "
                "Enter the number of days, or set the penalty to 0."
            )


_FORMS: dict[str, type[RulesForm]] = {"homework": HomeworkRulesForm, "exam": ExamRulesForm}


def rules_form(rules: Rules, zone: str) -> RulesForm:
    return _FORMS[rules.kind](data=rules.model_dump(), meta={"zone": zone, "rules": rules})


def new_rules(kind: str, zone: str) -> Rules:
    """Return the rules of the posted form. A field that was not sent counts as empty."""
    plain = Rules.model_validate({"kind": kind})
    form = _FORMS[kind].posted(data=plain.model_dump(), meta={"zone": zone, "rules": plain})
    return plain.model_copy(update=form.data)


def edited_rules(rules: Rules, zone: str) -> Rules:
    """Return these rules with the changes that the form's sender made, and no others."""
    form = _FORMS[rules.kind].edited(rules.model_dump(), meta={"zone": zone, "rules": rules})
    return rules.model_copy(update=form.changes)
