"""A script's boxes become its entries, as far as they are settled.

Any entry that did not come from the boxes is a person's, and stays.
"""

import json
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select, update

from webapp.exams.exam import Paper, Plan
from webapp.exams.papers.stamps import Rect
from webapp.scanning.readings import Look, Reading
from webapp.scanning.settling import Settled, settle
from webapp.scanning.survey import Place
from webapp.store import exams, scripts, tables
from webapp.store.database import Database, Missing
from webapp.store.scripts import Answers
from webapp.store.tables import scan_boxes, scanned_scripts

Outcomes = dict[int, Settled]  # by question
Runner = Callable[[Callable[[], Outcomes]], Outcomes]


class _Script(NamedTuple):
    boxes: Sequence[Any]
    answers: Answers
    written: Answers

    @property
    def typed(self) -> Answers:
        return {
            place: text for place, text in self.answers.items() if self.written.get(place) != text
        }


def places_of(box: Any) -> list[Place]:
    return [Place(page, Rect(*rect)) for page, rect in json.loads(box.places)]


def stale_scripts(database: Database, exam_id: int) -> list[int]:
    query = select(tables.scripts.c.id).filter_by(exam_id=exam_id).join(scanned_scripts)
    with database.glancing() as connection:
        return [*connection.scalars(query.where(scanned_scripts.c.is_stale))]


def resettle(
    database: Database,
    script_id: int,
    questions: Collection[int] = (),
    run: Runner = lambda work: work(),
) -> Outcomes:
    """Settle these questions, or all. Marking is too slow to hold the lock, so it may be redone."""
    while True:
        with database.reading() as connection:
            whose = select(tables.scripts).filter_by(id=script_id).join(scanned_scripts)
            if not (row := connection.execute(whose).first()):
                raise Missing
            plan, paper = exams.one_paper(connection, row.exam_id, row.code)
            script = _read(connection, script_id)
        outcomes = run(partial(_settled, plan, paper, script, questions or plan.numbers))
        with database.writing() as connection:
            if _read(connection, script_id) == script:
                _write(connection, script_id, script, outcomes, is_whole=not questions)
                return outcomes


def _read(connection: Connection, script_id: int) -> _Script:
    columns = scan_boxes.c["id", "question", "label", "look", "reading", "entry", "status"]
    boxes = connection.execute(select(*columns).filter_by(script_id=script_id).order_by("id")).all()
    text = connection.scalar(select(scanned_scripts.c.written).filter_by(script_id=script_id))
    written = {(number, key): answer for number, key, answer in json.loads(text or "[]")}
    return _Script(boxes, scripts.answers_of(connection, script_id), written)


def _settled(plan: Plan, paper: Paper, script: _Script, questions: Collection[int]) -> Outcomes:
    outcomes = {}
    for number in questions:
        own = [box for box in script.boxes if box.question == number]
        readings = {box.label: Reading(Look(box.look), box.reading) for box in own if box.look}
        entered = {box.label: box.entry for box in own if box.entry is not None}
        typed = {key: text for (n, key), text in script.typed.items() if n == number}
        outcomes[number] = settle(plan.task(paper, number), readings, entered, typed)
    return outcomes


def _write(
    connection: Connection, script_id: int, script: _Script, outcomes: Outcomes, *, is_whole: bool
) -> None:
    written = {place: text for place, text in script.written.items() if place[0] not in outcomes}
    typed, changed = script.typed, []
    for number, outcome in outcomes.items():
        written |= {(number, k): t for k, t in outcome.answers.items() if (number, k) not in typed}
    places = [p for p in {**script.answers, **written} if p[0] in outcomes and p not in typed]
    new = {p: written.get(p) for p in places if written.get(p) != script.answers.get(p)}
    scripts.append(connection, script_id, new)
    for box in script.boxes:
        if (
            box.question in outcomes
            and (now := outcomes[box.question].statuses[box.label]) != box.status
        ):
            changed.append({"box": box.id, "status": now})
    if changed:
        connection.execute(update(scan_boxes).filter_by(id=bindparam("box")), changed)
    values: dict[str, Any] = {"is_stale": False} if is_whole else {}
    values["written"] = json.dumps([[*place, text] for place, text in written.items()])
    connection.execute(update(scanned_scripts).filter_by(script_id=script_id).values(values))
