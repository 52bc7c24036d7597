"""This is what a key prints, for an assistant who marks by hand."""

from collections.abc import Hashable, Mapping, Sequence
from string import ascii_lowercase

from webapp.exams.exam import Paper, Part, Plan, Task
from webapp.exams.papers.boxes import laid_out
from webapp.exams.points import counted, show
from webapp.export.authored import ticked, words
from webapp.export.papers import Data, introduction
from webapp.export.pictures import printed
from webapp.export.solutions import mistaken_answers, range_text, worked_out
from webapp.marking.answer_types.offered import Offered
from webapp.marking.cells import Cell, DecisionCell, NumberCell, are_counts
from webapp.marking.definitions import Essay, Mistake
from webapp.marking.judge_decisions import exact, scored
from webapp.marking.layouts.blocks import Block, Box, BoxTable
from webapp.marking.layouts.grid import by_panel
from webapp.marking.rich_text import RichText
from webapp.marking.rounding.accepted import accepted
from webapp.marking.rounding.ranges import Span
from webapp.marking.score import counts
from webapp.marking.seen import Seen
from webapp.pictures.svg import Picture
from webapp.problems.exercise import Problem

_MOST_LINES = 120  # of a step; its table has the rest
_MOST_VALUES = 2  # that one mistake would give in one cell
_MOST_PLACES = 4  # where one mistake would show among counts
_LONGEST_CAPTION = 40  # a whole question is on the paper, and need not be repeated

Ranges = Mapping[str, Span]


def key_data(plan: Plan, papers: Sequence[Paper]) -> Data:
    """Return the one key of some papers that have the same problems."""
    return key_heading(papers) | {"questions": [*map(_question, plan.tasks(papers[0]))]}


def key_heading(papers: Sequence[Paper]) -> Data:
    """A key names a student only if it is of their paper alone."""
    student = papers[0].student if len(papers) == 1 else None
    return {
        "code": papers[0].code,
        "others": [paper.code for paper in papers[1:]],
        "name": student.name if student else "",
        "id": student.id if student else "",
    }


def _question(task: Task) -> Data:
    key = task.problem.key
    ranges = accepted(key)
    return {
        "number": task.number,
        "title": task.question.heading,
        "points": counted(task.question.points),
        "introduction": introduction(task.problem),
        "steps": [
            _step(p, block, ranges)
            for block in laid_out(task, key)
            for p in task.parts_of(block.steps)
        ],
        "pictures": printed(_pictures(task.problem)),
    }


def _pictures(problem: Problem) -> list[Picture]:
    cells, draw = problem.key.cells, problem.exercise.figure
    seen, asked = Seen.solved(cells), [cell for cell in cells.values() if cell.place.asked]
    has_figure = any(cell.place.step.layout.repeats_steps for cell in asked)
    pictures = [each for panel in by_panel(asked) for each in problem.pictures(panel, seen)]
    figure = draw([*cells.values()], (), seen) if draw and has_figure else None
    # Any other figure is data for the exercise's own macro, which only a page can show.
    return [*pictures, figure] if isinstance(figure, Picture) else pictures


def _step(part: Part, block: Block, ranges: Ranges) -> Data:
    data: Data = {"label": part.label, "title": part.step.title, "points": counted(part.points)}
    if isinstance(block.prompt, RichText):
        panel = (block.essay or block.cells[0]).place.panel
        data |= {"ask": words(panel.prompt), "explanation": words(panel.explanation)}
    if block.essay:
        return data | _essay(part, block.essay.essay)
    if choices := _choices(part, block, ranges):
        return data | choices
    layout = part.step.layout
    in_order = _down_the_columns(block) if layout.key_style.by_columns else block.every_box
    boxes = {b.cell: b for b in in_order if b.cell and b.cell.place.step is part.step}
    earning = sum(map(counts, boxes))
    data |= {
        "share": f"{show(part.points / earning)} for each of {earning}" if earning > 1 else "",
        "notations": [*filter(None, dict.fromkeys(cell.definition.notation for cell in boxes))],
    }
    # The label of a term depends on the student's order, so values go by their names.
    names = {cell: _name(box, block) for cell, box in boxes.items()}
    skips_zeros = layout.key_style.skips_zeros or (block.kind == "table" and part.step.sparse)
    telling = {cell: name for cell, name in names.items() if counts(cell) or not skips_zeros}
    if are_counts(boxes) and not (layout.repeats_steps or "ask" in data):
        return data | _counts(block, telling, ranges)
    # A block's tables stand once, as on the paper, under the first of its steps.
    wants_tables = layout.key_style.has_tables or len(telling) < len(boxes)
    tables = block.tables if wants_tables and part.step is block.steps[0] else ()
    return data | {"tables": [*map(_by_columns, tables)]} | _lines(telling, boxes, ranges)


def _essay(part: Part, essay: Essay) -> Data:
    worths = [part.points * share for share in essay.shares]
    if len(set(worths)) == 1:
        share, asides = f"{show(worths[0])} for each point made", [""] * len(worths)
    else:
        share, asides = "" if worths else "marked by hand", [*map(counted, worths)]
    rubric = [*zip(map(words, essay.rubric), asides, strict=True)]
    return {"share": share, "model": words(essay.model), "rubric": rubric}


def _choices(part: Part, block: Block, ranges: Ranges) -> Data | None:
    """The choices stand as on the paper, with the right ones ticked."""
    cell = block.boxes[0].cell if block.boxes else None
    if type(cell) is not DecisionCell:
        return None
    if not isinstance(offered := cell.answer_type, Offered):
        return None
    mistakes = mistaken_answers(cell, ranges).items()
    notes = [f"{', '.join(labels)}: {mistake.name}." for mistake, labels in mistakes]
    if credit := cell.decision.partial:
        inputs, right = scored(cell.inputs, exact), cell.value
        wrong = [name for name in offered.choices if name not in right][:1]
        gain = part.points * credit(right[:1], *inputs)[0]
        loss = part.points * (1 - credit([*right, *wrong], *inputs)[0])
        notes.append(f"Each right tick earns {counted(gain)}.")
        if wrong:
            notes.append(f"Each wrong tick costs {counted(loss)}, but the total is never below 0.")
    return {"share": "", "choices": ticked(offered, cell.value), "notes": notes}


def _down_the_columns(block: Block) -> list[Box]:
    grids = ([row for _, row in table.rows] for table in block.tables)
    columns = (column for grid in grids for column in zip(*grid, strict=True))
    return [*block.boxes, *(box for column in columns for box in column if box)]


def _name(box: Box, block: Block) -> str:
    if box.key_name:
        return box.key_name
    if block.kind == "list":
        return block.cells[0].label
    is_long = any(len(each.caption) > _LONGEST_CAPTION for each in block.boxes)
    return box.label if is_long else box.caption


def _by_columns(table: BoxTable) -> list[list[str]]:
    rows = [[title, *(box.shown if box else "" for box in row)] for title, row in table.rows]
    return [[*column] for column in zip(["", *table.columns], *rows, strict=True)]


def _counts(block: Block, names: Mapping[Cell, str], ranges: Ranges) -> Data:
    """Counts have no range and little working, so they need no line each."""
    places: dict[str, list[str]] = {}
    for cell, name in names.items():
        for mistake, texts in mistaken_answers(cell, ranges).items():
            places.setdefault(mistake.name, []).append(f"{texts[0]} for {name}")
    notes = [
        f"{name}: {'; '.join(found[:_MOST_PLACES])}{'; …' if found[_MOST_PLACES:] else '.'}"
        for name, found in places.items()
    ]
    if block.kind == "table":
        return {"tables": [*map(_by_columns, block.tables)], "notes": notes}
    listed = [(f"{name}: {_sum(cell)}", cell.shown) for cell, name in names.items()]
    return {"listed": listed, "notes": notes}


def _sum(cell: Cell) -> str:
    return working if (working := worked_out(cell)).endswith("= ") else ""


def _lines(names: Mapping[Cell, str], boxes: Mapping[Cell, Box], ranges: Ranges) -> Data:
    """Values that are worked alike share a line. A mistake has a letter, and its name below."""
    alike: dict[Hashable, list[Cell]] = {}
    for cell in names:
        alike.setdefault(_likeness(cell), []).append(cell)
    letters: dict[Mistake, str] = {}
    rows, remarks = [], []
    for cells in [*alike.values()][:_MOST_LINES]:
        cell, wrong, right = cells[0], [], range_text(cells[0], ranges)
        for mistake, texts in mistaken_answers(cell, ranges).items():
            if mistake.right_as:
                remarks.append(
                    f"{names[cell]} is also right {mistake.right_as}: {', '.join(texts)}."
                )
            else:
                letter = letters.setdefault(mistake, ascii_lowercase[len(letters) % 26])
                wrong.append(f"{letter})\xa0{', '.join(texts[:_MOST_VALUES])}")
        places = "; ".join(names[each] for each in cells)
        rows.append([places, worked_out(cell), cell.shown, right, "  ".join(sorted(wrong))])
        if type(cell) is DecisionCell:
            remarks += _remarks(cell, boxes[cell])
    legend = "  ".join(f"{letter})\xa0{mistake.name}." for mistake, letter in letters.items())
    return {"rows": rows, "notes": [*filter(None, dict.fromkeys([legend, *remarks]))]}


def _likeness(cell: Cell) -> Hashable:
    if type(cell) is NumberCell and cell.place.step.layout.key_style.joins_alike:
        numbers = cell.exact.arguments(lambda x: getattr(x, "number", x))
        return cell.quantity, repr(numbers)
    return cell


def _remarks(cell: DecisionCell, box: Box) -> list[str]:
    remarks = ["An answer that is partly right earns its share."] if cell.decision.partial else []
    if rebuttals := cell.answer_type.rebuttals:
        remarks += [
            f"In {box.label}, {letter} is false. {why}" for letter, why in rebuttals.items()
        ]
    elif not box.on_paper.options and cell.decision.mistakes and not cell.decision.mistaken:
        remarks.append(f"Look out for: {'; '.join(m.name for m, _ in cell.decision.mistakes)}.")
    return remarks
