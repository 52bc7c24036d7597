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
    notes = result.note.splitlines()
    if result.state == "direct":
        notes.append("The marker gave these points directly.")
    if block.essay:
        notes.append(f"Your answer: {block.essay.text}" if block.essay.text else "")
        notes.append(f"Model answer: {block.essay.essay.model}")
    captions = {box.cell: box.caption for box in block.every_box if box.cell}
    right: dict[str, list[str]] = {}
    rows = []
    for cell, caption in captions.items():
        if cell.place.step is not part.step or cell.key not in marked.answers or _is_idle(cell):
            continue
        caption, text = "Terms" if block.kind == "terms" else caption, cell.text[:_LONGEST]
        # A wrong decision changes the sheet's later values, so the right one comes from the key.
        key = marked.task.problem.key.cells.get(cell.key)
        withheld, mark = marked.score.withheld.get(cell.key, ""), cell.mark
        if mark.right and not withheld:
            aside = f" (key {key.shown})" if key and mark.verdict is Verdict.CARRIED else ""
            right.setdefault(mark.verdict, []).append(f"{caption}: {text or 0}{aside}")
        else:
            said = [f"{mark.mistake.name}." if mark.mistake else "", mark.message, withheld]
            said.append(f"Key: {worked_out(key or cell)}{(key or cell).shown}")
            rows.append([caption, text, mark.verdict, " ".join(filter(None, said))])
    return {
        "label": part.label,
        "title": part.step.title,
        "points": points,
        "notes": [*filter(None, notes)],
        "right": right,
        "rows": rows,
    }


def _is_idle(cell: Cell) -> bool:
    """A zero that may be left out, and earns nothing."""
    return cell.place.step.sparse and not counts(cell)
