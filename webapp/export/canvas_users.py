"""Canvas's grade import wants its own columns, in its own order."""

import re

from webapp.exams.design import roster as columns
from webapp.exams.design.roster import Roster, Student

CANVAS_HEADINGS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")

# Canvas takes a column with one of these in its title for one of its own, and skips it.
_RESERVED = re.compile("(Current|Final|Override) (Score|Points|Grade|Status)")


def canvas_title(title: str) -> str:
    title = _RESERVED.sub(lambda found: found[0].lower(), title)
    return re.sub(r"(?<=\s)\((\d+)\)$", r"[\1]", title)  # or it would be an assignment's id


def canvas_cells(roster: Roster, student: Student) -> list[str]:
    kinds = columns.PLAIN_ID, columns.SIS_ID, columns.LOGIN, columns.EMAIL, columns.SECTION
    own, sis, login, email, section = (roster.cell(student.id, names) for names in kinds)
    # Under ID stands Canvas's own number. Any other there could be somebody else's.
    if not (columns.is_canvas(roster.columns) and student.id in roster.rows and (own or sis)):
        own, sis, login = "", student.id, login or email
    return [student.name, own, sis, login, section]
