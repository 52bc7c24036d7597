"""A student starts an exam that has an access code only by typing that code."""

import time

from flask import abort

from webapp.assignments.timing import State
from webapp.errors import BadInput
from webapp.marking.parsing.names import fold
from webapp.store import attempts, throttling
from webapp.store.assignments import Assignment
from webapp.views.fields import LineField, Required
from webapp.views.forms import Form
from webapp.views.site import address, database


class AccessCodeForm(Form):
    access_code = LineField(
        "Access code",
        [Required("Type the access code that your instructor gives you.")],
        render_kw={"autocapitalize": "off", "spellcheck": "false"},
    )


def require_access_code(assignment: Assignment, member_id: int) -> None:
    """Only a start needs it, so a student whose computer fails goes on at another without it."""
    if not assignment.rules.access_code:
        return
    attempt = attempts.load(database(), assignment.id, member_id)
    if not attempt.student or attempt.timing.state(time.time()) is not State.OPEN:
        return
    typed, guesser = AccessCodeForm.posted().access_code.data, throttling.at_codes(member_id)
    if not throttling.admit(database(), guesser, address()):
        abort(429, f"Too many wrong codes. Wait {throttling.WINDOW // 60} minutes.")
    if _as_heard(typed) != _as_heard(assignment.rules.access_code):
        raise BadInput("That is not the access code. Your time has not started.", "access_code")
    throttling.forgive(database(), guesser, address())


def _as_heard(code: str) -> str:
    """A code is read out or written on a board, where case and spaces are lost."""
    return "".join(fold(code).split())
