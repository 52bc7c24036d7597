"""A student's standing accommodation is changed, with what follows for exams under way."""

from webapp.assignments.timing import State
from webapp.store import assignments, attempts, members, saves
from webapp.store.database import Database
from webapp.store.members import Member

_CLOSED = State.OVER, State.MISSED


def grant(database: Database, member: Member, percent: int, now: float) -> list[str]:
    """Return the titles of the exams that had closed for the student, and now have not.

    Their work in an exam whose solutions are out stays closed.
    """
    own = assignments.of_course(database, member.course_id)
    before = attempts.of_member(database, member.id)
    for each in own:
        if each.released and each.rules.kind == "exam" and before[each.id].is_started:
            attempts.close(database, each.id, member.id, now)
    members.accommodate(database, member, percent)
    for each in own:
        saves.count_in_time(database, each.id)
    after = attempts.of_member(database, member.id)
    return [
        each.title
        for each in own
        if before[each.id].timing.state(now) in _CLOSED
        and after[each.id].timing.state(now) not in _CLOSED
    ]
