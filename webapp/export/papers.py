"""This is what a paper prints. It takes an asked cell's label and options, and never its value."""

from typing import Any

from webapp.exams.exam import Paper, Plan, Task
from webapp.exams.papers import boxes
from webapp.exams.points import counted, show
from webapp.export.authored import Words, words
from webapp.export.page_marks import marks_data, stamps
from webapp.export.prose import prose
from webapp.export.rendering import statement
from webapp.marking.cells import DecisionCell, are_counts
from webapp.marking.layouts.blocks import Block, Box, BoxTable
from webapp.marking.rich_text import RichText
from webapp.marking.rounding.precision import TOLERANCE
from webapp.problems.exercise import Problem

Data = dict[str, Any]

_MOST_PAGES = 999


def heading_data(plan: Plan) -> Data:
    blueprint = plan.blueprint
    minutes = f"{blueprint.minutes} minutes" if blueprint.minutes else ""
    total = counted(sum(part.points for parts in plan.parts for part in parts))
    return {
        "title": blueprint.title,
        "course": blueprint.course,
        "facts": [*filter(None, (blueprint.date, minutes, total))],
        "size": "us-letter" if blueprint.paper == "letter" else "a4",
        "instructions": blueprint.instructions,
        "tolerance": TOLERANCE,
        "cover": blueprint.cover,
        "points": [show(question.points) for question in blueprint.questions],
        "total": show(plan.printed_points),
        "marks": marks_data(blueprint.paper),
    }


def paper_data(plan: Plan, paper: Paper) -> Data:
    questions = [*map(question_data, plan.tasks(paper))]
    return {
        "code": paper.code,
        "name": paper.student.name if paper.student else "",
        "id": paper.student.id if paper.student else "",
        "questions": questions,
        "stamps": stamps(paper, min(_most_pages(questions), _MOST_PAGES)),
    }


def problem_data(task: Task) -> Data:
    return {
        "number": task.number,
        "title": task.question.heading,
        "points": counted(task.question.points),
        "introduction": introduction(task.problem),
        "statement": prose(statement(task.problem)),
        "rules": task.problem.rules,
        "given": given_data(task),
    }


def introduction(problem: Problem) -> Words:
    """Return an own question's statement, which stands above any exercise's data."""
    return words(problem.own.statement) if problem.own else ""


def given_data(task: Task) -> list[Data]:
    return [*map(_given, boxes.given(task))]


def question_data(task: Task) -> Data:
    blocks = [] if task.question.is_blank else boxes.blank(task)
    asked = [part.step for part in task.parts]
    # A whole sheet has headings, each above the first of its steps that is asked.
    sections = {
        next((step for step in asked if step in each.steps), None): each.title
        for each in task.problem.exercise.step_groups
    }
    return problem_data(task) | {
        "blocks": [
            _blank(task, block) | {"section": sections.get(block.steps[0], "")} for block in blocks
        ],
        "room": task.question.room,
        "is_blank": task.question.is_blank,
    }


def _most_pages(questions: list[Data]) -> int:
    """Only Typst will know their number, and each needs its stamp by then. This is ample."""
    blocks = [block for question in questions for block in question["blocks"]]
    rooms = sum(each["room"] for each in (*questions, *blocks))
    return int(2 + 3 * len(questions) + len(blocks) + rooms / 10 + len(str(questions)) / 1_000)


def _blank(task: Task, block: Block) -> Data:
    def printed(box: Box) -> Data:
        has_choices = block.kind == "lines"
        legend = box.on_paper.legend if has_choices else {}
        return {
            "label": box.label,
            "term": block.term_labels.get(box.label),
            "caption": box.caption,
            "options": [*box.on_paper.options] if has_choices else [],
            "is_wide": has_choices and box.on_paper.is_wide,
            "claims": {label: words(text) for label, text in legend.items()},
            "ticks": box.on_paper.ticks if legend else "",
        }

    parts = task.parts_of(block.steps)
    cells = [cell for cell in task.problem.key.cells.values() if cell.place.step in block.steps]
    return {
        "kind": block.kind,
        "parts": [(part.label, part.step.title, counted(part.points)) for part in parts],
        "prompt": words(block.prompt),
        "is_authored": isinstance(block.prompt, RichText),
        "room": block.essay.essay.room if block.essay else 0,
        "help": block.help,
        "instructions": block.instructions,
        "boxes": [*map(printed, block.boxes)],
        "tables": [_blank_table(table, block) for table in block.tables],
        "has_counts": are_counts(cells),
        "sketch": block.sketch,
    }


def _blank_table(table: BoxTable, block: Block) -> Data:
    return {
        "columns": table.columns,
        "rows": [(title, [box and box.label for box in row]) for title, row in table.rows],
        "terms": [block.term_labels.get(row[0].label) if row[0] else None for _, row in table.rows],
        "style": table.style,
        "heading": table.heading,
    }


def _given(block: Block) -> Data:
    def value(box: Box | None) -> str:
        if not (box and box.cell):
            return ""
        if box.on_paper.legend and type(box.cell) is DecisionCell:
            return box.cell.answer_type.in_words(box.cell.value)
        return box.shown

    listed = [f"{box.caption}: {value(box)}" for box in block.boxes]
    return {
        "title": ", ".join(step.title for step in block.steps),
        "text": block.cells[0].shown if block.kind == "list" else "; ".join(listed),
        "tables": [
            [["", *table.columns], *([title, *map(value, row)] for title, row in table.rows)]
            for table in block.tables
        ],
    }
