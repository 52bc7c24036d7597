"""From a table's rows to scripts. No answer is dropped: it gets a cell, a note or a fault."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial

from webapp.exams.answer_table import BLANK, Entry, Transcript, read_table
from webapp.exams.exam import Exam, Paper, Plan, Task
from webapp.exams.placing import LABEL, place
from webapp.exams.points import points_key, read_points, step_of
from webapp.exams.scripts import STRAY, Script
from webapp.intake import BadInput, refuse
from webapp.intake.tables import Row
from webapp.marking.answers import fold
from webapp.marking.cells import Cell, NumberCell, Verdict
from webapp.marking.judge_decisions import LONGEST
from webapp.marking.sheet import Work
from webapp.parallel import Workers

UNMARKED = "unmarked"  # in place of a step's points: its empty cells are yet to be entered

_MONTH = r"(?!log|ln|sqrt|bits?\b)[^\W\d_]{3,10}\.?"
# What 3/7 becomes in a spreadsheet. Three numbers would even be read as a sum or a quotient.
_DATE = re.compile(
    r"((19|20)\d\d([-/.]) ?\d\d?\3 ?\d\d?|\d\d?([-/.]) ?\d\d?\4 ?(19|20)?\d\d)\.?([ T]\d.*)?"
    rf"|\d\d?[-./ ]+{_MONTH}([-/ ]+\d{{2,4}})?|{_MONTH}[-/ ]+\d{{1,4}}|(\d+[年년] ?)?\d+[月월].*",
    re.IGNORECASE,
)
_DAY_NUMBERS = range(43_831, 54_789)  # 2020 to 2049, as a spreadsheet counts days


@dataclass
class _Outcome:
    answers: list[dict[str, str]] = field(default_factory=list)
    faults: list[BadInput] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    foreign: list[tuple[Entry, str]] = field(default_factory=list)  # each with a likelier key

    def fault(self, entry: Entry, cause: str) -> None:
        self.faults.append(Row(entry.row, ()).fault(cause))

    def note(self, entry: Entry, cause: str) -> None:
        said = f"“{entry.text[:40]}” in {entry.cell[:80]} earns nothing: {cause}."
        self.notes.append(f"Row {entry.row}: {said}")


def read_scripts(exam: Exam, data: bytes, workers: Workers) -> tuple[list[Script], list[str]]:
    """The scripts, and notes on what a person should look at. Any fault refuses the whole file."""
    transcripts, faults = read_table(exam, data)
    outcomes = [*workers.map("Reading the answers", partial(_transcribe, exam.plan), transcripts)]
    keys = _all_keys(exam, workers) if any(outcome.foreign for outcome in outcomes) else set()
    for outcome in outcomes:
        for entry, likelier in outcome.foreign:
            if (entry.question, entry.cell) in keys:
                outcome.note(entry, "that is a cell of another paper")
            else:
                hint = f" Is it “{likelier}”?" if likelier else ""
                cause = f"question {entry.question} has no cell “{entry.cell[:80]}”.{hint}"
                outcome.fault(entry, cause)
    refuse([*faults, *(fault for outcome in outcomes for fault in outcome.faults)])
    scripts = [
        Script(each.paper.code, each.student, outcome.answers)
        for each, outcome in zip(transcripts, outcomes, strict=True)
    ]
    return scripts, [note for outcome in outcomes for note in outcome.notes]


def _transcribe(plan: Plan, transcript: Transcript) -> _Outcome:
    outcome = _Outcome()
    for task in plan.tasks(transcript.paper):
        entries = [entry for entry in transcript.entries if entry.question == task.number]
        answers = _answers(task, entries, outcome)
        if transcript.status == BLANK:
            answers = {points_key(p.step.id): "0" for p in task.parts if p.step.manual} | answers
        outcome.answers.append(answers)
    return outcome


def _answers(task: Task, entries: Sequence[Entry], outcome: _Outcome) -> dict[str, str]:
    spelt = {fold(key): key for key in task.problem.key.cells}
    known = task.problem.key.cells
    found = _once(
        [
            e if e.cell in known else e._replace(cell=spelt.get(fold(e.cell), e.cell))
            for e in entries
        ],
        outcome,
    )
    boxes = {cell: found.pop(cell) for cell in [*found] if LABEL.fullmatch(cell)}
    if any(entry.text for entry in boxes.values()):
        found = _once([*found.values(), *_placed(task, boxes, found, outcome)], outcome)
    answers = {key: entry.text for key, entry in found.items()}
    sheet = task.problem.mark(Work(answers))
    parts = {part.step.id: part for part in task.parts}
    waiting = set()
    for key, entry in found.items():
        step = step_of(key)
        if len(entry.text) > LONGEST:
            outcome.fault(entry, f"the answer has more than {LONGEST:,} characters.")
        elif step in parts and entry.text.lower() == UNMARKED:
            waiting.add(parts[step].step)
            del answers[key]
        elif step in parts:
            try:
                if entry.text:
                    read_points(entry.text, parts[step].points)
                    waiting.add(parts[step].step)  # its cells need not have been typed in
            except BadInput as error:
                outcome.fault(entry, f"for step {parts[step].label}, {error}")
        elif cell := sheet.cells.get(key):
            if _is_date(cell):
                outcome.fault(
                    entry,
                    f"“{entry.text[:40]}” in {cell.label} of question {task.number} is a date, as "
                    "a spreadsheet makes of a fraction. Format the cell as text, and retype it.",
                )
        elif key in known:
            if entry.text:
                outcome.note(entry, "the student’s own terms or splits do not lead there")
        elif not (key in sheet.essays or key.startswith(STRAY)):
            close = get_close_matches(key[:80], sheet.cells, 1) if len(outcome.foreign) < 3 else []
            outcome.foreign.append((entry, "".join(close)))
    asked = (c for c in sheet.cells.values() if c.place.asked and c.place.step not in waiting)
    return {cell.key: "" for cell in asked} | answers


def _placed(
    task: Task, boxes: Mapping[str, Entry], keyed: Mapping[str, Entry], outcome: _Outcome
) -> Iterator[Entry]:
    texts = {label: entry.text for label, entry in boxes.items() if entry.text}
    placed = place(task, texts, {key: entry.text for key, entry in keyed.items()})
    any_entry = next(iter(boxes.values()))
    for label, key, text in placed.cells:
        yield boxes.get(label, any_entry)._replace(cell=key, text=text)
    for label, cause in placed.strays.items():
        if texts[label].strip("-–—/"):
            outcome.note(boxes[label], cause)
        yield boxes[label]._replace(cell=STRAY + label)
    for label in placed.unknown:
        outcome.fault(boxes[label], f"this paper has no box {label}.")


def _once(entries: Sequence[Entry], outcome: _Outcome) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for entry in entries:
        first = found.setdefault(entry.cell, entry)
        if not first.text:
            found[entry.cell] = entry
        elif entry.text and entry.text != first.text:
            outcome.fault(
                entry,
                f"{entry.cell[:80]} of question {entry.question} is “{entry.text[:40]}” here, and "
                f"“{first.text[:40]}” in row {first.row}.",
            )
    return found


def _is_date(cell: Cell) -> bool:
    if type(cell) is not NumberCell or cell.mark.verdict is Verdict.CORRECT:
        return False
    text = cell.text.strip()
    is_day = text.isdecimal() and len(text) == 5 and int(text) in _DAY_NUMBERS
    return bool(_DATE.fullmatch(text)) or (is_day and abs(cell.value or 0) < 31)


def _all_keys(exam: Exam, workers: Workers) -> set[tuple[int, str]]:
    """One who copies a neighbour copies their terms too. That is no fault of the file."""
    papers = [version[0] for version in exam.versions]
    return set().union(*workers.map("Reading the keys", partial(_keys, exam.plan), papers))


def _keys(plan: Plan, paper: Paper) -> set[tuple[int, str]]:
    return {(task.number, key) for task in plan.tasks(paper) for key in task.problem.key.cells}
