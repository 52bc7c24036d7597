"""What a student's feedback prints: the problem, their answers as marked, and their points."""

from webapp.exams.boxes import Block, laid_out
from webapp.exams.exam import Paper, Part, Plan
from webapp.exams.grading import Marked, StepGrade, grade, mark_script
from webapp.exams.points import show
from webapp.exams.scripts import STRAY, Script
from webapp.export.papers import Data, problem_data
from webapp.export.solutions import worked_out
from webapp.marking.cells import Cell, Verdict
from webapp.marking.score import counts

_LONGEST = 300  # characters of an answer


def feedback_data(plan: Plan, paper: Paper, script: Script) -> Data:
    marked = mark_script(plan, paper, script)
    result = grade(plan, script, marked)
    waiting = ", ".join(step.label for step in result.tally.unmarked)
    return {
        "code": script.code,
        "name": script.student.name if script.student else "",
        "id": script.student.id if script.student else "",
        "total": f"{show(result.points)} of {show(result.tally.out_of)} points",
        "waiting": f"So far: still unmarked are {waiting}." if waiting else "",
        "adjustments": [
            f"{'+' * (each.points > 0)}{show(each.points)} by {each.who}: {each.reason}"
            for each in result.adjustments
        ],
        "questions": [*map(_question, marked)],
    }


def _question(marked: Marked) -> Data:
    grades = {step.label: step for step in marked.steps}
    blocks = laid_out(marked.task, marked.sheet)
    steps = [_step(p, block, grades[p.label], marked) for block in blocks for p in block.parts]
    strays = [
        f"{key.removeprefix(STRAY)}: {text[:_LONGEST]}"
        for key, text in marked.answers.items()
        if text and key.startswith(STRAY)
    ]
    return problem_data(marked.task) | {
        "points": marked.standing,
        "steps": steps,
        "strays": strays,
    }


def _step(part: Part, block: Block, result: StepGrade, marked: Marked) -> Data:
    if result.points is None:
        points = "not marked yet" if result.state == "unmarked" else "dropped"
    else:
        points = f"{show(result.points)} of {show(result.out_of)}"
    notes = [result.note, "The marker gave these points directly." * (result.state == "direct")]
    if block.essay:
        notes.append(f"Model answer: {block.essay.essay.model}")
    captions = {box.cell: box.caption for box in block.every_box if box.cell}
    rows = [
        _row(cell, "Terms" if block.kind == "terms" else caption, marked)
        for cell, caption in captions.items()
        if cell.place.step is part.step and cell.key in marked.answers and _is_telling(cell)
    ]
    return {
        "label": part.label,
        "title": part.step.title,
        "points": points,
        "notes": [*filter(None, notes)],
        "right": [f"{row[0]}: {row[1]}" for row in rows if row[2] == Verdict.CORRECT],
        "rows": [row for row in rows if row[2] != Verdict.CORRECT],
    }


def _is_telling(cell: Cell) -> bool:
    return counts(cell) or not cell.place.step.sparse


def _row(cell: Cell, caption: str, marked: Marked) -> list[str]:
    mark = cell.mark
    if mark.verdict is Verdict.CORRECT:
        return [caption, cell.text[:_LONGEST], mark.verdict, ""]
    # A wrong decision changes the sheet's later values, so the right one comes from the key.
    right = marked.task.problem.key.cells.get(cell.key, cell)
    said = [f"{mark.mistake.name}." if mark.mistake else "", mark.message]
    said.append(marked.score.withheld.get(cell.key, ""))
    if mark.verdict is Verdict.CARRIED:
        said.append(f"The key has {right.shown}." if right is not cell else "")
    else:
        said.append(f"Right: {worked_out(right)}{right.shown}")
    return [caption, cell.text[:_LONGEST], mark.verdict, " ".join(filter(None, said))]
