"""An assignment's rules as a form, and back."""

from typing import Any

from flask import abort, request
from wtforms import SelectField, StringField
from wtforms.fields.choices import SelectChoice
from wtforms.form import BaseForm

from webapp.courses.timing import Rules
from webapp.courses.zones import as_typed, read_time
from webapp.exams.points import read_amount, show
from webapp.exercises.reading import about
from webapp.intake import BadInput
from webapp.views.exchange import whole_number

USUAL = {"homework": Rules(kind="homework", tries=3, hints=2), "exam": Rules(kind="exam")}
MOST_MINUTES = 10_000

_HINTS = ("none", "the idea", "the idea and the formula", "also the variant’s numbers")


def rules_form(rules: Rules, zone: str) -> BaseForm:
    def when(label: str, description: str) -> Any:
        return StringField(label, description=description, render_kw={"type": "datetime-local"})

    fields: dict[str, Any] = {"opens": when("Opens", "At once, if left empty.")}
    if rules.kind == "exam":
        fields["closes"] = when("Closes", "A late starter has only until then.")
        fields["minutes"] = StringField("Time limit, minutes", description="None, if left empty.")
    else:
        fields |= {
            "closes": when("Due", "Never, if left empty."),
            "tries": StringField("Tries at each step", description="Any number, if left empty."),
            "hints": SelectField(
                "Hints", choices=[SelectChoice(str(n), t) for n, t in enumerate(_HINTS)]
            ),
            "late_days": StringField("Days that late work is taken for"),
            "late_percent": StringField("Penalty a day, %", description="On what late work adds."),
        }
    form = BaseForm([*fields.items()])
    times = {name: as_typed(getattr(rules, name), zone) for name in ("opens", "closes")}
    numbers = {"late_days": str(rules.late_days), "late_percent": show(rules.late_percent)}
    form.process(data=rules.model_dump() | times | numbers)
    return form


def posted_rules(kind: str, zone: str) -> Rules:
    if kind not in USUAL:
        abort(400, "An assignment is homework or an exam.")
    opens = posted_time("opens", "Opens", zone)
    closes = posted_time("closes", "Closes" if kind == "exam" else "Due", zone)
    if opens and closes and closes <= opens:
        raise BadInput("It would end before it opens.")
    if kind == "exam":
        if closes is None:
            raise BadInput("Closes: an exam needs an end.")
        minutes = whole_number("minutes", "Time limit", 1, MOST_MINUTES)
        return Rules(kind="exam", opens=opens, closes=closes, minutes=minutes)
    return Rules(
        kind="homework",
        opens=opens,
        closes=closes,
        tries=whole_number("tries", "Tries", 1, 100),
        hints=whole_number("hints", "Hints", 0, len(_HINTS) - 1) or 0,
        late_days=whole_number("late_days", "Days late", 0, 365) or 0,
        late_percent=posted_percent("late_percent", "Penalty"),
    )


def posted_time(name: str, what: str, zone: str) -> float | None:
    with about(what):
        return read_time(request.form.get(name, ""), zone)


def posted_percent(name: str, what: str) -> float:
    with about(what):
        percent = read_amount(request.form.get(name, "").strip().removesuffix("%").strip() or "0")
        if not 0 <= percent <= 100:
            raise BadInput("it is a percentage, from 0 to 100.")
    return percent
