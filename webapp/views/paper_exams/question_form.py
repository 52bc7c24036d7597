"""One question of a blueprint, or one alternative of a pool, is shown as a form and read back.

Its fields depend on its exercise, so the blueprint's own reader judges their values.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from wtforms import Field, HiddenField, StringField, TextAreaField
from wtforms.form import BaseForm

from webapp.errors import BadInput
from webapp.exams.design.question_reading import question_from, with_problem
from webapp.exams.design.questions import BY_HAND, USUAL_POINTS, Question
from webapp.exams.design.shape import measure
from webapp.exams.design.shortening import shortened
from webapp.marking.definitions import Step
from webapp.problems.conventions import About
from webapp.problems.exercise import Exercise
from webapp.problems.own_questions.extending import EMPTY
from webapp.problems.registry import EXERCISES
from webapp.problems.syllabus import overlaid
from webapp.problems.variants.vetting import LEVELS
from webapp.views.fields import ChoiceField
from webapp.views.paper_exams.question_menu import HELD, QuestionMenu
from webapp.views.practice import address

# These are a question's members as the form has them. `exercise` is the menu's value, `problem`
# the text of a fixed problem, and `held` the JSON of an own question that a blueprint brought.
# In the short form, `long` has the earlier `steps` and `printed`, with a slash between them.
QuestionMembers = dict[str, Any]

_ROLES = {"ask": "Ask", "print": "Print as given", "rough": "Leave as rough work"}
_PLAIN = ("exercise", "title", "level", "room", "problem", "held")
_OF_THE_FORM = ("exercise", "held", "problem", "long")
_OF_AN_EXERCISE = ("level", "conventions", "problem")


@dataclass(frozen=True)
class QuestionForm:
    form: BaseForm
    conventions: Sequence[Field]
    steps: Sequence[Field]
    has_exercise: bool  # only then has it a level, and can it have a fixed problem
    is_blank: bool


@dataclass(frozen=True)
class _Outline:
    """This much of a question decides which fields it has."""

    exercise: Exercise
    present: Sequence[str]  # the steps that its problems have
    usual: Sequence[str]  # those that they ask for by default
    points: float = USUAL_POINTS


def members_of(question: Question) -> QuestionMembers:
    table = question.model_dump(mode="json", exclude={"points", "given", "problem", "question"})
    if question.given is not None:
        problem = {"exercise": question.exercise, "given": question.given}
        table["problem"] = json.dumps(problem, ensure_ascii=False, indent=1)
    if question.is_blank:
        table["exercise"] = BY_HAND
    elif question.question:
        table |= {"exercise": HELD, "held": json.dumps(question.question.members())}
    return table


def posted_members(posted: Mapping[str, str], prefix: str, menu: QuestionMenu) -> QuestionMembers:
    """Return what the form holds, whether or not it is valid."""
    table = {"exercise": ""} | filled(posted, _PLAIN, prefix)
    if "room" in table:
        table["room"] = table["room"].replace(",", ".")
    if posted.get(f"{prefix}was") != table["exercise"]:  # the rest was about another exercise
        return table
    exercise = _exercise(table, menu)
    table |= filled(posted, ["long"], prefix)
    table["conventions"] = filled(posted, exercise.conventions.declared(), f"{prefix}c-")
    roles = filled(posted, [step.id for step in exercise.steps], f"{prefix}s-")
    table["printed"] = [step for step, role in roles.items() if role == "print"]
    usual = posted.get(f"{prefix}usual", "").split()
    # The usual steps differ from level to level, so they are named only once they are changed.
    if any((role == "ask") != (step in usual) for step, role in roles.items()):
        # An own question may have got another part since the form was shown.
        own = {step.id: "ask" for step in exercise.steps if _is_own_part(step)}
        table["steps"] = [s.id for s in exercise.steps if (own | roles).get(s.id) == "ask"]
    return table


def for_blueprint(table: QuestionMembers, menu: QuestionMenu) -> dict[str, Any]:
    """Return the members as a blueprint's file has them."""
    members = {name: x for name, x in table.items() if name not in _OF_THE_FORM}
    members |= menu.chosen(table)
    if _exercise(table, menu).id == EMPTY.id:
        return {name: x for name, x in members.items() if name not in _OF_AN_EXERCISE}
    if usual := menu.conventions(table):
        own = members.get("conventions", {})
        members["conventions"] = overlaid(_exercise(table, menu), usual, own)
    if not (text := table.get("problem")):
        return members
    # A fixed problem is pasted as its file, or as its link.
    if link := re.match(r"\S*/practice/[^/\s]+/([\w-]+)", text):
        text = json.dumps(address.decode(link[1]).data())
    return with_problem(members, text)


def in_short_form(table: QuestionMembers, menu: QuestionMenu) -> QuestionMembers:
    """Ask for the telling steps only, and remember the way back."""
    if "long" in table:
        return table
    long = "/".join(" ".join(table.get(name) or ()) for name in ("steps", "printed"))
    try:
        short = shortened(question_from(for_blueprint(table, menu)))
    except BadInput:  # the preview says why
        return table
    return table | {"steps": short.steps, "printed": short.printed, "long": long}


def in_long_form(table: QuestionMembers, menu: QuestionMenu) -> QuestionMembers:
    """Give the steps the roles that they had before the short form."""
    if "long" not in table:
        return table
    steps, _, printed = table["long"].partition("/")
    others = {name: x for name, x in table.items() if name != "long"}
    return others | {"steps": steps.split(), "printed": printed.split()}


def usual_points(table: QuestionMembers, menu: QuestionMenu) -> float:
    return USUAL_POINTS if table["exercise"] in EXERCISES else _outline(table, menu).points


def question_form(prefix: str, table: QuestionMembers, menu: QuestionMenu) -> QuestionForm:
    outline = _outline(table, menu)
    exercise, is_blank = outline.exercise, table["exercise"] == BY_HAND
    declared = exercise.conventions.declared()
    chosen = {name: _as_typed(value) for name, value in table.get("conventions", {}).items()}
    steps = [step for step in exercise.steps if step.id in outline.present and not is_blank]
    usual = menu.conventions(table)
    on_heading = "" if is_blank else "Leave it empty to use the question’s own name."
    fields: list[tuple[str, Any]] = [
        ("exercise", ChoiceField("Exercise", choices=menu.choices(table))),
        ("level", ChoiceField("Level", choices={level: level for level in LEVELS})),
        ("room", StringField("Space, cm" if is_blank else "Space for working, cm")),
        ("title", StringField("Heading", description=on_heading)),
        ("problem", TextAreaField("A fixed problem of your own")),
        *((name, HiddenField()) for name in ("was", "usual", "held", "long")),
        *((f"c-{n}", _convention(x, chosen.get(n, ""), usual.get(n))) for n, x in declared.items()),
        *((f"s-{step.id}", _roles(step)) for step in steps),
    ]
    asked, printed = table.get("steps") or outline.usual, table.get("printed", ())
    data = Question(exercise=exercise.id).model_dump() | table
    data |= {"was": table["exercise"], "usual": " ".join(outline.usual)}
    data |= {f"c-{name}": value for name, value in chosen.items()}
    data |= {
        f"s-{s.id}": "print" if s.id in printed else "ask" if s.id in asked else "rough"
        for s in steps
    }
    form = BaseForm(fields, prefix=prefix)
    form.process(data=data)
    return QuestionForm(
        form,
        [form[f"c-{name}"] for name in declared],
        [form[f"s-{step.id}"] for step in steps],
        exercise.id != EMPTY.id,
        is_blank,
    )


def filled(posted: Mapping[str, str], names: Iterable[str], prefix: str = "") -> dict[str, Any]:
    found = {name: posted.get(prefix + name, "").replace("\r\n", "\n").strip() for name in names}
    return {name: text for name, text in found.items() if text}


def _is_own_part(step: Step) -> bool:
    return step.is_formula_secret


def _exercise(table: QuestionMembers, menu: QuestionMenu) -> Exercise:
    """The form is shown even if its question is gone. The preview says what is wrong."""
    try:
        return question_from(menu.chosen(table) | {"points": USUAL_POINTS}).resolved
    except BadInput:
        return EMPTY


def _outline(table: QuestionMembers, menu: QuestionMenu) -> _Outline:
    shaping = {
        name: x for name, x in table.items() if name in ("exercise", "held", *_OF_AN_EXERCISE)
    }
    try:
        return _sampled(json.dumps(for_blueprint(shaping, menu)))
    except BadInput:  # the preview says why
        exercise = _exercise(table, menu)
        usual = [step.id for step in exercise.steps if not step.optional]
        return _Outline(exercise, [step.id for step in exercise.steps], usual)


@EXERCISES.clears
@lru_cache(maxsize=64)
def _sampled(shaping: str) -> _Outline:
    question = question_from(json.loads(shaping))
    problem = question.variant(0)
    whole = replace(problem, steps=tuple(problem.exercise.steps))
    return _Outline(problem.exercise, measure(whole).steps, measure(problem).steps, question.points)


def _roles(step: Step) -> ChoiceField:
    roles = {**_ROLES}
    if step.manual or step.printed:
        del roles["print"]
    if step.printed:  # the statement has it, unless one of its kind is asked
        roles["rough"] = "Give in the statement"
    elif _is_own_part(step):
        roles["rough"] = "Leave out"
    return ChoiceField(step.title, choices=roles)


def _convention(about: About, chosen: str, of_course: str | None) -> Any:
    usual = f"the course’s: {of_course}" if of_course else "default"
    if not about.offered and of_course:
        return StringField(about.label, description=about.help, render_kw={"placeholder": usual})
    if not about.offered:
        return StringField(
            about.label, description=f"{about.help} Leave it empty to let each variant choose."
        )
    known = [*about.offered, *filter(None, [chosen])]
    return ChoiceField(about.label, choices={"": usual} | {each: each for each in known})


def _as_typed(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(value) or "[]"
    return str(value).lower()
