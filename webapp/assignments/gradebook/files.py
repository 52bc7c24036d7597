"""A gradebook is downloaded as a workbook, or as a file for an LMS's grade import."""

from collections import Counter
from collections.abc import Iterator, Sequence

from webapp.assignments.gradebook import reports
from webapp.assignments.gradebook.entries import Entry, Item, Status
from webapp.assignments.gradebook.table import Gradebook, GroupResult, Standing
from webapp.exams.design.roster import Roster
from webapp.exams.design.roster_reading import some
from webapp.exams.points import rounded, show
from webapp.export.canvas_users import CANVAS_HEADINGS, canvas_cells, canvas_title
from webapp.export.moodle_users import MoodleTable, findable
from webapp.export.spreadsheets import Value, as_csv, as_xlsx

_TOTAL = "Stepmark total"


def workbook(book: Gradebook, roster: Roster) -> bytes:
    headings: list[Value] = [*_headings(roster)]
    headings += [f"{item.title} ({show(item.out_of)})" for item in book.items]
    for group, _ in book.groups:
        headings.append(f"{group.name} (%)")
        if group.threshold is not None:
            headings.append(f"{group.name}: at least {group.threshold:g}%")
    grades = [[*headings, "total (%)", "grade", "status", "dropped"]]
    for each in book.standings:
        grades.append(
            [
                *roster.row_of(each.row.student),
                *(_as_cell(each.row.entries[item.id]) for item in book.items),
                *(value for group in each.groups for value in _group_cells(group)),
                each.percent,
                each.grade if each.is_final else None,
                "final" if each.is_final else "so far",
                "; ".join(item.title for item in book.items if item.id in each.dropped),
            ]
        )
    sheets = {"Grades": grades, "Scheme": _scheme_rows(book)}
    if warnings := [[item.title, message] for item, message in reports.warnings(book)]:
        return as_xlsx(sheets | {"Warnings": [["item", "warning"], *warnings]}, frozen=1)
    return as_xlsx(sheets, frozen=1)


def for_moodle(book: Gradebook, roster: Roster) -> bytes:
    """An item that Moodle's importer makes is out of 100, and it refuses any grade above that."""
    items, table = _finished(book), _moodle_table(book, roster)
    titles = [f"{title} (%)" for title in _titles(items, book)]
    rows: list[list[Value]] = [[*table.headings, *titles]]
    for cells, each in table.rows:
        entries = [(item, each.row.entries[item.id]) for item in items]
        percents = [100 * (e.points or 0) / i.out_of if e.counts else None for i, e in entries]
        percents += [each.percent] if _is_final(book) else []
        rows.append([*cells, *(None if p is None else rounded(min(p, 100)) for p in percents)])
    return as_csv(rows)


def for_canvas(book: Gradebook, roster: Roster) -> bytes:
    items, has_total = _finished(book), _is_final(book)
    possible = [rounded(item.out_of) for item in items] + ([100] if has_total else [])
    rows: list[list[Value]] = [
        [*CANVAS_HEADINGS, *map(canvas_title, _titles(items, book))],
        ["Points Possible", *[""] * (len(CANVAS_HEADINGS) - 1), *possible],
    ]
    for each in book.standings:
        entries = [each.row.entries[item.id] for item in items]
        points = [rounded(e.points or 0) if e.counts else None for e in entries]
        points += [each.percent] if has_total else []
        excused: list[Value] = ["EX" if value is None else value for value in points]
        rows.append([*canvas_cells(roster, each.row.student), *excused])
    return as_csv(rows)


def lms_notes(book: Gradebook, roster: Roster) -> Iterator[str]:
    """They say what the files for an LMS leave out."""
    finished = _finished(book)
    if left := [item.title for item in book.items if item not in finished]:
        yield (
            "An empty cell would erase a grade in the LMS. So its files leave out what is not "
            f"finished for every student: {some(left)}."
        )
    if not _is_final(book):
        yield "They have the total once all that counts is finished."
    table = _moodle_table(book, roster)
    if table.unknown:
        whose = some([each.row.student.id for each in table.unknown])
        yield f"Moodle’s file leaves out those who have no “{table.found_by}”: {whose}."


def _finished(book: Gradebook) -> list[Item]:
    return [i for i in book.items if not any(row.entries[i.id].is_pending for row in book.rows)]


def _is_final(book: Gradebook) -> bool:
    return bool(book.groups) and all(each.is_final for each in book.standings)


def _titles(items: Sequence[Item], book: Gradebook) -> list[str]:
    """An importer would put two columns of one title into the same item."""
    seen: Counter[str] = Counter()
    titles = []
    for title in [item.title for item in items] + ([_TOTAL] if _is_final(book) else []):
        seen[title] += 1
        titles.append(title if seen[title] == 1 else f"{title} [{seen[title]}]")
    return titles


def _headings(roster: Roster) -> list[str]:
    return roster.columns or ["id", "name"]


def _moodle_table(book: Gradebook, roster: Roster) -> MoodleTable[Standing]:
    return findable(_headings(roster), [(roster.row_of(s.row.student), s) for s in book.standings])


def _as_cell(entry: Entry) -> Value:
    return rounded(entry.points or 0) if entry.status is Status.GRADED else str(entry.status)


def _group_cells(result: GroupResult) -> list[Value]:
    return [result.percent, str(result.threshold)] if result.threshold else [result.percent]


def _scheme_rows(book: Gradebook) -> list[list[Value]]:
    rows: list[list[Value]] = [["group", "weight (%)", "lowest dropped", "threshold (%)", "items"]]
    for group, items in book.groups:
        titles = "; ".join(item.title for item in items)
        rows.append([group.name, group.weight, group.dropped, group.threshold, titles])
    if book.uncounted:
        rows.append(["not counted", None, None, None, "; ".join(i.title for i in book.uncounted)])
    if book.scheme.boundaries:
        rows += [[], ["grade", "from (%)"]]
        rows += [[each.grade, each.least] for each in book.scheme.boundaries]
    return rows
