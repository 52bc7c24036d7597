"""The store notes each grade before it is sent, and afterwards what came of it."""

import math
import time
from collections import defaultdict
from dataclasses import asdict, dataclass, replace

from sqlalchemy import Connection, delete, exists, insert, select, update

from webapp.assignments.gradebook.entries import Item
from webapp.assignments.gradebook.table import Row
from webapp.assignments.timing import Rules
from webapp.lti.passback import Delivery, Outcome, Score, score_for
from webapp.store import chores, releases, tables
from webapp.store.chores import Claim
from webapp.store.database import Database
from webapp.store.lms import links
from webapp.store.tables import deliveries, lms_columns, lms_courses


@dataclass(frozen=True)
class Parcel:
    """This is one student's grade for one item, on its way to the LMS or held back."""

    item: Item
    row: Row
    user_id: str
    score: Score | None
    why_not: str
    column: str | None
    last: Delivery | None

    @property
    def current(self) -> Delivery | None:
        """Return the last delivery, if it was of this very grade."""
        is_current = self.score and self.last and self.last.is_of(self.score, self.column)
        return self.last if is_current else None

    @property
    def due(self) -> float:
        if not self.score:
            return math.inf
        return self.current.next_try if self.current else 0

    @property
    def state(self) -> str:
        if not self.score:
            return "not sent"
        if not self.current or self.current.outcome in (Outcome.SENDING, Outcome.REPLACING):
            return "waiting"
        return str(self.current.outcome)


def parcels(database: Database, course_id: int, items: list[Item], rows: list[Row]) -> list[Parcel]:
    with database.reading() as connection:
        linked = links.listed(connection, course_id, is_staff=False)
        found = connection.execute(select(lms_columns).filter_by(course_id=course_id))
        columns = {each.exam_id: each.url for each in found}
        sent = _sent(connection, course_id, [item.id for item in items])
    users = {each.member_id: each for each in sorted(linked, key=lambda each: each.is_confirmed)}
    result = []
    for item in items:
        for row in rows:
            link, last = users.get(row.member_id), sent[item.id].get(row.member_id)
            wanted = _why_nobody(link) or score_for(item, row.entries[item.id], last)
            score, why_not = (None, wanted) if isinstance(wanted, str) else (wanted, "")
            user_id = link.user_id if link else ""
            result.append(Parcel(item, row, user_id, score, why_not, columns.get(item.id), last))
    return result


def begin(
    database: Database, held: Claim, parcel: Parcel, score: Score, column: str
) -> Delivery | None:
    """Note that the grade is about to be sent. It is none if that may no longer be done.

    An LMS refuses a grade that is no newer than its last, and Moodle counts in whole seconds. So a
    request that hung and arrives after all cannot overwrite a later one.
    """
    last = parcel.last
    sent = max(time.time(), math.floor(last.sent) + 1 if last else 0)
    times = last.times_sent + 1 if last and last.is_of(score, column) else 1
    grade = column, score.points, score.out_of, score.is_final
    new = Delivery(*grade, sent, times, Outcome.SENDING, "", last.arrived_share if last else None)
    place = _place(held, parcel)
    with database.writing() as connection:
        chores.renew(connection, held)
        if not _may_go(connection, held.subject, parcel):
            return None
        connection.execute(delete(deliveries).filter_by(**place))
        connection.execute(insert(deliveries).values(place | asdict(new)))
    return new


def end(
    database: Database, held: Claim, parcel: Parcel, begun: Delivery, outcome: Outcome, said: str
) -> Delivery:
    ended = replace(begun, outcome=outcome, said=said)
    if outcome is Outcome.ARRIVED:
        ended = replace(ended, arrived_share=begun.share)
    with database.writing() as connection:
        chores.renew(connection, held)
        connection.execute(
            update(deliveries).filter_by(**_place(held, parcel)).values(asdict(ended))
        )
    return ended


def send_again(database: Database, course_id: int, exam_id: int, *, everything: bool) -> None:
    """Try all that has not arrived at once. A column that is gone is looked for anew."""
    place = {"course_id": course_id, "exam_id": exam_id}
    arrived = [Outcome.ARRIVED] if everything else []
    stuck = deliveries.c.outcome.in_([Outcome.FAILED, Outcome.REFUSED, Outcome.HELD, *arrived])
    with database.writing() as connection:
        own = update(deliveries).filter_by(**place).where(stuck)
        connection.execute(own.values(outcome=Outcome.SENDING, times_sent=0))
        connection.execute(delete(lms_columns).filter_by(has_link=False, **place))
        chores.ask(connection, "grades", course_id)


def replace_held(database: Database, course_id: int, exam_id: int, member_id: int) -> None:
    place = {"course_id": course_id, "exam_id": exam_id, "member_id": member_id}
    with database.writing() as connection:
        own = update(deliveries).filter_by(outcome=Outcome.HELD, **place)
        connection.execute(own.values(outcome=Outcome.REPLACING))
        chores.ask(connection, "grades", course_id)


def set_column(
    database: Database, course_id: int, exam_id: int, url: str, *, has_link: bool, wins: bool
) -> None:
    """The column of a link replaces one that has none. If it `wins`, it replaces any."""
    place = {"course_id": course_id, "exam_id": exam_id}
    with database.writing() as connection:
        old = connection.execute(select(lms_columns).filter_by(**place)).first()
        if old and (not has_link or (old.has_link and (old.url == url or not wins))):
            return
        if _is_in_course(connection, course_id, exam_id):
            connection.execute(delete(lms_columns).filter_by(**place))
            connection.execute(insert(lms_columns).values(url=url, has_link=has_link, **place))
            chores.ask(connection, "grades", course_id)


def has_unlinked_column(database: Database, course_id: int, exam_id: int) -> bool:
    """Say whether the grades arrive in a column that Stepmark has added by itself."""
    place = {"course_id": course_id, "exam_id": exam_id}
    column = select(lms_columns.c.url).filter_by(has_link=False, **place)
    sent = select(deliveries.c.outcome).filter_by(**place).where(deliveries.c.url.in_(column))
    with database.glancing() as connection:
        outcomes = {*connection.scalars(sent.distinct())}
    return Outcome.ARRIVED in outcomes and Outcome.REFUSED not in outcomes


def doubt_column(database: Database, course_id: int, exam_id: int) -> None:
    """Its link may be gone from the LMS, so the next that anybody opens takes its place."""
    with database.writing() as connection:
        own = update(lms_columns).filter_by(course_id=course_id, exam_id=exam_id)
        connection.execute(own.values(has_link=False))


def _why_nobody(link: links.Link | None) -> str:
    if not link:
        return "The LMS has not named this student."
    if not link.is_confirmed:
        return "You have not confirmed who they are in the LMS."
    return "" if link.is_listed else "They are no longer a student of the course in the LMS."


def _sent(
    connection: Connection, course_id: int, exam_ids: list[int]
) -> dict[int, dict[int, Delivery]]:
    found: dict[int, dict[int, Delivery]] = defaultdict(dict)
    query = (
        select(deliveries).filter_by(course_id=course_id).where(deliveries.c.exam_id.in_(exam_ids))
    )
    for _, exam_id, member_id, *values in connection.execute(query):
        each = Delivery(*values)
        found[exam_id][member_id] = replace(each, outcome=Outcome(each.outcome))
    return found


def _place(held: Claim, parcel: Parcel) -> dict[str, int]:
    return {"course_id": held.subject, "exam_id": parcel.item.id, "member_id": parcel.row.member_id}


def _may_go(connection: Connection, course_id: int, parcel: Parcel) -> bool:
    """A class takes minutes to send, in which its grades may be hidden again."""
    exam_id, member = parcel.item.id, {"member_id": parcel.row.member_id}
    rules = connection.scalar(select(tables.assignments.c.rules).filter_by(exam_id=exam_id))
    sends_early = bool(rules) and Rules.model_validate_json(rules).sends_early
    return bool(
        (sends_early or releases.released(connection, exam_id))
        and _is_in_course(connection, course_id, exam_id)
        and links.listed(connection, course_id, user_id=parcel.user_id, is_confirmed=True, **member)
        and not connection.scalar(
            select(exists(select(tables.excusals).filter_by(exam_id=exam_id, **member)))
        )
    )


def _is_in_course(connection: Connection, course_id: int, exam_id: int) -> bool:
    connected = tables.exams.c.course_id.in_(select(lms_courses.c.course_id))
    own = select(tables.exams.c.id).filter_by(id=exam_id, course_id=course_id)
    return bool(connection.scalar(own.where(connected)))
