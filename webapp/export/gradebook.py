"""The grades as tables. Where a script is absent or not fully marked, there is no total."""

from collections.abc import Iterator
from fractions import Fraction

from webapp.exams.design.roster import Student
from webapp.exams.grading.grades import Grade, StepGrade, Tally
from webapp.exams.grading.results import Results
from webapp.exams.points import rounded
from webapp.export.canvas_users import CANVAS_HEADINGS, canvas_cells, canvas_title
from webapp.export.moodle_users import MoodleTable, findable
from webapp.export.spreadsheets import Value, as_csv, as_xlsx


def status(grade: Grade | None) -> str:
    if grade is None:
        return "absent"
    waiting = [step.label for step in grade.tally.unmarked]
    return f"unmarked: {', '.join(waiting)}" if waiting else "graded"


def workbook(results: Results) -> bytes:
    exam = results.exam
    parts = [part for own in exam.parts for part in own]
    start = [*_heading(results), "paper", "status"]
    questions = [f"question {number}" for number in range(1, len(exam.frames) + 1)]
    if exam.scales_up:
        questions.append("scaled up")
    totals: list[list[Value]] = [[*start, *questions, "adjusted", "points", "out of", "percent"]]
    steps: list[list[Value]] = [
        [*start, *(f"{part.label} {part.title} ({rounded(part.points):g})" for part in parts)]
    ]
    for student, grade in results.rows:
        who: list[Value] = [*_who(results, student), grade.code if grade else "", status(grade)]
        totals.append(who + (_totals(grade, exam.scales_up) if grade else []))
        steps.append(who + ([_step(grade.step(part)) for part in parts] if grade else []))
    changes: list[list[Value]] = [["for", "points", "reason", "who"]]
    for each in exam.adjustments:
        changes.append([each.student or f"paper {each.paper}", each.points, each.reason, each.who])
    for part in parts:
        if drop := exam.drop_of(part):
            changes.append([f"all: step {part.label}", "dropped", drop.reason, drop.who])
    return as_xlsx({"Grades": totals, "Steps": steps, "Adjustments": changes}, frozen=1)


def for_moodle(results: Results) -> bytes:
    """Moodle's importer asks which column is which, so the roster's own serve. An item that it
    makes is out of 100, and so takes the percentage. One that exists may take the points."""
    exam, table = results.exam, _moodle_table(results)
    title = exam.blueprint.title
    rows: list[list[Value]] = [[*table.headings, "paper", f"{title} (%)", title]]
    for cells, grade in table.rows:
        # Moodle refuses the whole file for one grade above its item's maximum.
        share = min(grade.share, Fraction(1))
        rows.append([*cells, grade.code, rounded(100 * share), rounded(share * exam.out_of)])
    return as_csv(rows)


def moodle_advice(results: Results) -> str:
    out_of = rounded(results.exam.out_of)
    return (
        "In Moodle’s grade import, map the column with “(%)” to “New grade item”. For an item that "
        f"exists and has the maximum {out_of:g}, map the last column, which has the points."
    )


def moodle_notes(results: Results) -> Iterator[str]:
    """They say where Moodle's file differs from the gradebook."""
    table = _moodle_table(results)
    for heading in table.dropped:
        yield (
            f"Moodle’s file has no column “{heading}”, since some students have nothing in it. "
            f"Map the students by “{table.found_by}”."
        )
    for grade in table.unknown:
        whose = grade.student.id if grade.student else f"paper {grade.code}"
        yield (
            f"Moodle’s file leaves out {whose}, for whom the roster has no “{table.found_by}”. "
            "Enter that grade in Moodle by hand."
        )
    if above := sum(grade.is_above_full for _, grade in table.rows):
        yield f"Moodle takes no grade above the maximum. Grades that were lowered to it: {above:,}."


def for_canvas(results: Results) -> bytes:
    exam = results.exam
    rows: list[list[Value]] = [
        [*CANVAS_HEADINGS, canvas_title(exam.blueprint.title)],
        ["Points Possible", "", "", "", "", rounded(exam.out_of)],
    ]
    for grade in _finished(results):
        if grade.student:
            rows.append([*canvas_cells(exam.roster, grade.student), _total(grade)])
    return as_csv(rows)


def _finished(results: Results) -> list[Grade]:
    """Only these go to Moodle or Canvas, where a blank would erase a grade that is there."""
    return [grade for _, grade in results.rows if grade and not grade.tally.unmarked]


def _moodle_table(results: Results) -> MoodleTable[Grade]:
    rows = [(_who(results, grade.student), grade) for grade in _finished(results)]
    return findable(_heading(results), rows)


def _heading(results: Results) -> list[str]:
    return results.exam.roster.columns or ["id", "name"]


def _who(results: Results, student: Student | None) -> list[str]:
    roster = results.exam.roster
    if not student:
        return [""] * len(_heading(results))
    return roster.row_of(student) if roster.columns else [student.id, student.name]


def _total(grade: Grade | None) -> float | None:
    return rounded(grade.points) if grade and not grade.tally.unmarked else None


def _step(step: StepGrade | None) -> Value:
    """A step of an alternative that the paper does not have stays empty."""
    if step is None:
        return None
    return step.state if step.points is None else rounded(step.points)


def _totals(grade: Grade, with_scaling: bool) -> list[Value]:
    total, out_of = _total(grade), grade.tally.out_of
    percent = None if total is None else rounded(100 * grade.share)
    adjusted = rounded(grade.adjusted) if grade.adjustments else None
    scaling = [rounded(grade.tally.scaled_up)] if with_scaling else []
    return [*map(_points, grade.questions), *scaling, adjusted, total, rounded(out_of), percent]


def _points(tally: Tally) -> Value:
    return "unmarked" if tally.unmarked else rounded(tally.points)
