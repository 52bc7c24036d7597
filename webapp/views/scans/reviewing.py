"""An assistant goes through the boxes that are not settled, or audits those that are."""

import secrets
from fractions import Fraction
from typing import Any

from flask import Blueprint, make_response, render_template, request, url_for
from werkzeug import Response

from webapp.errors import BadInput
from webapp.exams.points import read_points
from webapp.marking.judge_decisions import LONGEST
from webapp.scanning import pictures
from webapp.scanning.settling import Status
from webapp.store import exams, scripts
from webapp.store.database import Missing
from webapp.store.scans import overview, queue, showing
from webapp.store.scans.queue import Entry
from webapp.views.access import open_to
from webapp.views.exchange import go_to
from webapp.views.scans.items import Item
from webapp.views.site import database

blueprint = Blueprint("scan_queue", __name__, url_prefix="/<int:exam_id>/scans")


@blueprint.get("/queue")
@open_to("assistant")
def page(exam_id: int) -> Response | str:
    """With `box`, it shows that one again. With `audit`, it draws from the settled ones."""
    if not request.args.get("desk", "").isalnum():
        return go_to(_address(exam_id, desk=secrets.token_hex(6), box=request.args.get("box")))
    values = _values(exam_id, _box_id("box"), previous=_box_id("previous"))
    return render_template("scans/queue.html", exam=exams.load(database(), exam_id), **values)


@blueprint.post("/boxes/<int:box_id>")
@open_to("assistant")
def enter(exam_id: int, box_id: int) -> Response:
    item = Item(database(), box := queue.load(database(), exam_id, box_id))
    if "skip" in request.form:
        queue.skip(database(), box)
        return _next(exam_id, box_id)
    text = _points(item) if item.essay else _answer(box)
    if "audit" in request.args and box.entry is None:
        queue.note_audit(database(), box.id, agrees=text == box.reading)
        if text == box.reading:
            return _next(exam_id, box_id)
    if lost := queue.enter(
        database(), box.script_id, {box.id: Entry(text, request.form.get("was"))}
    ):
        said = (
            f"Somebody else has entered “{lost[box.label]}” for this, so “{text}” does not count."
        )
        return _next(exam_id, None, again=box_id, notice=said)
    return _next(exam_id, box_id)


@blueprint.post("/boxes/<int:box_id>/empty")
@open_to("assistant")
def confirm_empty(exam_id: int, box_id: int) -> Response:
    """Only the boxes that the form has shown are confirmed."""
    first, entries = queue.load(database(), exam_id, box_id), {}
    for name, typed in request.form.items():
        if name.isdecimal() and len(name) < 10:
            box, text = queue.load(database(), exam_id, int(name)), _within_limit(typed)
            if text and box.kind == "free text":
                read_points(text, Item(database(), box).part.points)
            entries[box.id] = Entry(text, None)
    lost = ", ".join(queue.enter(database(), first.script_id, entries))
    return _next(exam_id, box_id, notice=lost and f"Somebody else’s entries stay in {lost}.")


@blueprint.get("/scripts/<int:script_id>/<int:number>.jpg")
@open_to("assistant")
def whole_page(exam_id: int, script_id: int, number: int) -> Response:
    scripts.load(database(), exam_id, script_id)
    if not (found := showing.for_a_marker(database(), script_id, number)):
        raise Missing
    return Response(pictures.as_jpeg(found[0], 75), mimetype="image/jpeg")


def _answer(box: Any) -> str:
    text = "" if "empty" in request.form else _within_limit(request.form.get("text", ""))
    if not (text or box.reading or box.entry is not None or "empty" in request.form):
        raise BadInput("Type what the box holds, or choose “It is empty”.")
    return text


def _points(item: Item) -> str:
    worth = item.part.points
    if typed := _within_limit(request.form.get("text", "")):
        return f"{float(read_points(typed, worth)):.10g}"
    shares = item.essay.shares if item.essay else []
    ticked = [share for n, share in enumerate(shares) if str(n) in request.form.getlist("ticks")]
    if not ticked:
        raise BadInput("Tick the points that are made, or type the points. Type 0 for none.")
    return f"{float(worth * sum(ticked, Fraction(0))):.10g}"


def _within_limit(text: str) -> str:
    if len(text) > LONGEST:
        raise BadInput(f"An answer has at most {LONGEST:,} characters.")
    return text.strip()


def _box_id(name: str) -> int | None:
    found = request.args.get(name, 0, int)
    return found if 0 < found < 2**31 else None


def _next(
    exam_id: int, previous: int | None, again: int | None = None, notice: str = ""
) -> Response:
    if "HX-Request" not in request.headers:
        return go_to(_address(exam_id, previous=previous, box=again))
    values = _values(exam_id, again, previous)
    response = make_response(render_template("scans/item.html", notice=notice, **values))
    response.headers.update({"HX-Retarget": "#item", "HX-Reswap": "outerHTML"})
    return response


def _values(exam_id: int, box_id: int | None, previous: int | None) -> dict[str, Any]:
    if box_id:
        box = queue.load(database(), exam_id, box_id)
    elif "audit" in request.args:
        box = queue.next_to_audit(database(), exam_id)
    else:
        box = queue.next_for(database(), exam_id, _place().get("desk", ""))
    statuses = overview.counted(database(), exam_id, "status")
    return {
        "exam_id": exam_id,
        "item": Item(database(), box) if box else None,
        "place": _place(),
        "previous": previous and _address(exam_id, box=previous),
        "statuses": statuses,
        "left": statuses[Status.OPEN] + statuses[Status.EMPTY],
        "audits": overview.counted(database(), exam_id, "audit"),
    }


def _place() -> dict[str, Any]:
    return {name: request.args[name][:20] for name in ("desk", "audit") if name in request.args}


def _address(exam_id: int, **more: Any) -> str:
    return url_for(".page", exam_id=exam_id, **(_place() | more))
