"""A course's grades are compared with those that its LMS was sent, and what differs is sent.

So nothing needs to remember what has changed: a regrade, an override or a server that was killed
all leave a difference, which the next run finds.
"""

import time
from contextlib import closing
from typing import NamedTuple

from webapp.assignments.gradebook.entries import Item
from webapp.assignments.timing import GRACE
from webapp.exams.points import show
from webapp.lti.calling import PlatformFault
from webapp.lti.passback import Outcome, Score, goes_back, would_lower_anothers
from webapp.lti.services import Client
from webapp.parallel import Workers
from webapp.store import gradebooks
from webapp.store.chores import Claim
from webapp.store.database import Database
from webapp.store.lms import connections, deliveries, platforms
from webapp.store.lms.deliveries import Parcel

_AT_LEAST_EVERY = 600  # seconds, in case a change was not noted
_MOST_IN_A_ROW = 3  # failures, after which the LMS is left alone for a while
_LONGEST_RUN = 60  # seconds, after which other courses get a turn


class Sent(NamedTuple):
    again: float
    error: str = ""
    has_progressed: bool = False


def send_grades(database: Database, held: Claim, workers: Workers) -> Sent:
    known = connections.load(database, held.subject)
    reading = gradebooks.read_completed(
        database, held.subject, workers, wanted=goes_back, with_running=True
    )
    items, now = [*filter(goes_back, reading.book.items)], time.time()
    parcels = deliveries.parcels(database, held.subject, items, [*reading.book.rows])
    ends = (each.row.entries[each.item.id].ends for each in parcels)
    later = [now + _AT_LEAST_EVERY, *(each + GRACE + 1 for each in ends if each)]
    later += [each.due for each in parcels if each.due > now]
    if not (due := [each for each in parcels if each.due <= now]):
        return Sent(min(later))
    # Those that have waited longest come first, so one that always fails holds no other up.
    due.sort(key=lambda each: each.last.sent if each.last else 0)
    with closing(Client(known.platform, platforms.keys(database)[0], known.services)) as client:
        client.require_access()
        return _Run(database, held, client, min(later)).send_all(due)


class _Run:
    def __init__(self, database: Database, held: Claim, client: Client, again: float) -> None:
        self._database, self._held, self._client, self._again = database, held, client, again
        self._columns: dict[int, str | None] = {}  # none if it could not be had
        self._error, self._has_progressed, self._in_a_row = "", False, 0

    def send_all(self, due: list[Parcel]) -> Sent:
        deadline = time.monotonic() + _LONGEST_RUN
        for parcel in due:
            if time.monotonic() > deadline:
                return Sent(time.time(), "", self._has_progressed)
            try:
                if parcel.score and (column := parcel.column or self._column(parcel.item)):
                    self._send(parcel, parcel.score, column)
            except PlatformFault as fault:
                return Sent(self._again, str(fault), self._has_progressed)
        return Sent(self._again, self._error, self._has_progressed)

    def _column(self, item: Item) -> str | None:
        if item.id not in self._columns:
            self._columns[item.id] = None
            try:
                self._columns[item.id] = url = self._client.column_for(item)
            except PlatformFault as fault:
                if fault.is_outage:
                    raise
                self._error = f"“{item.title}” has no column in the LMS. {fault}"
            else:
                place = self._database, self._held.subject, item.id
                deliveries.set_column(*place, url, has_link=False, wins=False)
        return self._columns[item.id]

    def _send(self, parcel: Parcel, score: Score, column: str) -> None:
        if parcel.last and parcel.last.is_of(score, column) and parcel.last.next_try > time.time():
            return  # its column was looked for anew, and is the same
        is_replacing = parcel.current and parcel.current.outcome is Outcome.REPLACING
        in_lms, fault = None, None
        try:
            in_lms = None if is_replacing else self._client.share_in(column, parcel.user_id)
        except PlatformFault as error:
            if error.is_outage:
                raise
            fault = error
        if not (begun := deliveries.begin(self._database, self._held, parcel, score, column)):
            return
        if fault:
            outcome, said = Outcome.FAILED, f"The grade that it holds could not be read. {fault}"
        elif in_lms and would_lower_anothers(in_lms, score, parcel.last):
            outcome = Outcome.HELD
            said = f"The LMS has {show(100 * in_lms)}%, which is higher and is not from Stepmark."
        else:
            try:
                self._client.send(column, parcel.user_id, score, begun.sent)
                outcome, said = Outcome.ARRIVED, ""
            except PlatformFault as error:
                fault, outcome, said = error, _outcome_of(error), _explained(error)
        ended = deliveries.end(self._database, self._held, parcel, begun, outcome, said)
        self._again = min(self._again, ended.next_try)
        self._has_progressed |= outcome is Outcome.ARRIVED
        self._in_a_row = self._in_a_row + 1 if outcome is Outcome.FAILED else 0
        if fault and fault.status == 404:
            deliveries.doubt_column(self._database, self._held.subject, parcel.item.id)
        if fault and (fault.status is None or self._in_a_row >= _MOST_IN_A_ROW):
            raise fault


def _outcome_of(fault: PlatformFault) -> Outcome:
    """Moodle answers 409 to a grade that is no newer than its last, and Canvas 400."""
    is_too_old = fault.status == 409 or "before last updated" in str(fault)
    return Outcome.FAILED if fault.passes or is_too_old else Outcome.REFUSED


def _explained(fault: PlatformFault) -> str:
    if fault.status == 404:
        return f"Its column may have been deleted in the LMS. {fault}"
    if fault.status in (400, 422) and _outcome_of(fault) is Outcome.REFUSED:
        return f"Check that they are a student there, and that the link is published. {fault}"
    return str(fault)
