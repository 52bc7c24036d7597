"""This is what a one-page key prints: points, answers and accepted ranges, with no working."""

from collections.abc import Iterator, Sequence

from webapp.exams.exam import Paper, Part, Plan, Task
from webapp.exams.papers.boxes import laid_out
from webapp.exams.points import counted, show
from webapp.export.authored import words
from webapp.export.keys import Ranges, key_heading
from webapp.export.papers import Data
from webapp.export.solutions import mistaken_answers, range_text
from webapp.marking.definitions import Essay
from webapp.marking.layouts.blocks import Block, Box, BoxTable
from webapp.marking.rounding.accepted import accepted
from webapp.marking.score import counts

_LONGEST_CAPTION = 40  # a longer one is a whole question, and the box's label will do

Answer = tuple[str, str]  # the value, and what else is accepted


def short_key_data(plan: Plan, papers: Sequence[Paper]) -> Data:
    """Return the one key of some papers that have the same problems."""
    return key_heading(papers) | {"questions": [*map(_question, plan.tasks(papers[0]))]}


def _question(task: Task) -> Data:
    key = task.problem.key
    ranges = accepted(key)
    return {
        "number": task.number,
        "title": task.question.heading,
        "points": counted(task.question.points),
        "blocks": [_block(task.parts_of(b.steps), b, ranges) for b in laid_out(task, key)],
    }


def _block(parts: Sequence[Part], block: Block, ranges: Ranges) -> Data:
    if block.kind == "list":
        listed = [("", block.cells[0].shown, "")]
    else:
        listed = [(_name(box, block), *_answer(box, ranges)) for box in block.boxes]
    tables = []
    for table in block.tables:
        if table.style == "list":
            listed += [("", " → ".join(b.shown for b in row if b), "") for _, row in table.rows]
        elif len(table.columns) == 1:  # as a line, it takes much less room
            listed += [(title, *_answer(box, ranges)) for title, (box,) in table.rows if box]
        else:
            tables.append(_table(table, ranges))
    return {
        "parts": [(part.label, part.step.title, _worth(part, block)) for part in parts],
        "listed": listed,
        "tables": tables,
        "texts": _rubric(parts[0], block.essay.essay) if block.essay else [],
        "notes": [*_also_right(block, ranges)],
    }


def _worth(part: Part, block: Block) -> str:
    earning = sum(counts(cell) for cell in block.cells if cell.place.step is part.step)
    return counted(part.points) + (f" for {earning} answers" if earning > 1 else "")


def _name(box: Box, block: Block) -> str:
    if len(block.every_box) == 1:
        return ""
    is_long = any(len(each.caption) > _LONGEST_CAPTION for each in block.boxes)
    return box.key_name or (box.label if is_long else box.caption)


def _answer(box: Box | None, ranges: Ranges) -> Answer:
    if not box:
        return "", ""
    return box.shown, range_text(box.cell, ranges) if box.cell and not box.name else ""


def _table(table: BoxTable, ranges: Ranges) -> Data:
    rows = [(title, [_answer(box, ranges) for box in row]) for title, row in table.rows]
    return {"heading": table.heading, "columns": table.columns, "rows": rows}


def _rubric(part: Part, essay: Essay) -> list[Data]:
    if not essay.rubric:
        return [{"text": words(essay.model) or "Marked by hand.", "points": ""}]
    return [
        {"text": words(text), "points": show(part.points * share)}
        for text, share in zip(essay.rubric, essay.shares, strict=True)
    ]


def _also_right(block: Block, ranges: Ranges) -> Iterator[str]:
    found = (mistake for cell in block.cells for mistake in mistaken_answers(cell, ranges))
    for way in dict.fromkeys(mistake.right_as for mistake in found if mistake.right_as):
        yield f"An answer is also right {way}. The full key has those values."
