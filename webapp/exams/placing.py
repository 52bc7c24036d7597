"""From what stands in the labelled boxes to cells, by the student's own terms and splits."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from urllib.parse import unquote

from webapp.engine.text import words
from webapp.exams.boxes import ROOT, Block, Names, laid_out
from webapp.exams.exam import Task
from webapp.exams.shape import tree_of, vocabulary_of
from webapp.exercises.vocabulary import Terms
from webapp.marking.answers import fold
from webapp.marking.cells import Key
from webapp.marking.sheet import Sheet, Work, join

LABEL = re.compile(r"(\d{1,2})(?:[a-z]{1,2}|\.[a-z]+)(?:\.\d{1,4}){1,2}")
_MOST_EXTRA = 50  # rows or nodes beyond the printed ones, which a student added in the margin
_MOST_ROUNDS = 25  # two for each level of the deepest tree, and some


@dataclass(frozen=True)
class Placed:
    cells: list[tuple[str, str, str]]  # a label, its cell's key, and the answer
    strays: dict[str, str]  # labels that lead to no cell of this student's work, and why
    unknown: list[str]  # labels that the paper does not have


def place(task: Task, boxes: Mapping[str, str], keyed: Mapping[str, str]) -> Placed:
    """`keyed` has the answers that came with their keys. They shape the work too."""
    # A node is found under the splits above it, so each round may find more.
    placed = Placed([], {}, [])
    for _ in range(_MOST_ROUNDS):
        sheet = task.problem.mark(Work({key: text for _, key, text in placed.cells} | {**keyed}))
        before, placed = placed, _round(task, sheet, boxes)
        if placed == before or not (task.frame.terms or task.frame.leaves):
            break
    return placed


def _round(task: Task, sheet: Sheet, boxes: Mapping[str, str]) -> Placed:
    listed, terms = _terms(task, sheet, boxes)
    nodes, leaves = _paths(task, sheet, boxes)
    placed = Placed([], {}, [])
    known: set[str] = set()
    for block in laid_out(task, sheet, Names(terms, nodes, leaves)):
        filled = [box for box in block.every_box if box.label in boxes]
        known.update(box.label for box in filled)
        if block.kind == "terms":
            placed.cells.extend((box.label, block.cells[0].key, listed) for box in filled[:1])
            continue
        for box in filled:
            if ".node." in box.label or ".leaf." in box.label:
                if not box.cell:
                    placed.strays[box.label] = "it is no path in this student’s tree, or a second"
            elif box.cell:
                placed.cells.append((box.label, box.cell.key, boxes[box.label]))
            else:
                placed.strays[box.label] = _WHY_NOT[block.kind == "tree"]
        if block.kind == "tree":
            placed.cells.extend(_decided(block, nodes, leaves, boxes))
    placed.unknown.extend(label for label in boxes if label not in known)
    return placed


_WHY_NOT = (
    "the vocabulary has no term of the documents for its row, or has that term twice",
    "this student’s tree has no such place",
)


def _terms(task: Task, sheet: Sheet, boxes: Mapping[str, str]) -> tuple[str, list[str | None]]:
    """The vocabulary as one answer, and the term of each row, once the sheet has that term."""
    cell = vocabulary_of(sheet)
    if not cell or not isinstance(kind := cell.kind, Terms):
        return "", []
    label = next((part.label for part in task.parts if part.step is cell.place.step), None)
    texts = _numbered(boxes, f"{label}.", task.frame.terms)
    if not any(texts[1:]):  # none, or the whole list in the first box
        return texts[0], [*cell.taken.terms, *[None] * (len(texts) - len(cell.taken.terms))]
    rows: list[str | None] = []
    listed = []
    for text in texts:
        found = [kind.resolve(word) for word in words(text.lower())]
        # "argu (argue, arguing)" is one term, and not a failure to stem.
        listed += words(text)[:1] if len(set(found)) == 1 else words(text)
        term = next(filter(None, found), None)
        rows.append(term if term in cell.taken.terms and term not in rows else None)
    return ", ".join(listed), rows


def _paths(
    task: Task, sheet: Sheet, boxes: Mapping[str, str]
) -> tuple[list[Key | None], list[Key | None]]:
    if not task.frame.leaves:
        return [], []
    known = _spellings([path for paths in tree_of(sheet) for path in paths])
    nodes = _numbered(boxes, f"{task.number}.node.", task.frame.nodes)
    leaves = _numbered(boxes, f"{task.number}.leaf.", task.frame.leaves)
    paths = [known.get(_plain(t), known.get(_plain(t.replace(" > ", ",")))) for t in nodes + leaves]
    if () not in paths[len(nodes) :]:
        paths[0] = ()
    once = [None if path in paths[:index] else path for index, path in enumerate(paths)]
    return once[: len(nodes)], once[len(nodes) :]


def _decided(
    block: Block,
    nodes: Sequence[Key | None],
    leaves: Sequence[Key | None],
    boxes: Mapping[str, str],
) -> Iterator[tuple[str, str, str]]:
    """Whoever works at a node has split it, and whoever lists it as a leaf has not."""
    splitting, listing = block.tables
    for index, path in enumerate(nodes):
        column = [box.label for _, row in splitting.rows if (box := row[index])]
        if path is not None and any(label in boxes for label in column):
            yield column[0], join((*path, "node")), "split"
    for (_, row), path in zip(listing.rows, leaves, strict=True):
        if path is not None and row[0]:
            yield row[0].label, join((*path, "node")), "leaf"


def _numbered(boxes: Mapping[str, str], stem: str, printed: int) -> list[str]:
    texts = [boxes.get(f"{stem}{index}", "") for index in range(1, printed + _MOST_EXTRA + 1)]
    used = max((index for index, text in enumerate(texts, 1) if text), default=0)
    return texts[: max(printed, used, 1)]


def _spellings(paths: Sequence[Key]) -> dict[str, Key]:
    """With the features or without, or by the last branch alone, wherever that is one node."""
    found: dict[str, Key] = {}
    for ways in (_last_branch, _values, _in_full):
        pairs = {(_plain("".join(way)), path) for path in paths if path for way in ways(path)}
        counts = Counter(spelling for spelling, _ in pairs)
        found |= {spelling: path for spelling, path in pairs if counts[spelling] == 1}
    return found | {ROOT: ()}


def _in_full(path: Key) -> list[Sequence[str]]:
    branches = [*map(unquote, path)]
    return [*permutations(branches)] if len(path) <= 4 else [branches]


def _values(path: Key) -> list[Sequence[str]]:
    return [[unquote(part.partition("=")[2]) for part in path]]


def _last_branch(path: Key) -> list[Sequence[str]]:
    return _in_full(path[-1:])


def _plain(text: str) -> str:
    text = re.sub(rf"^{ROOT}\b(?=.*\w)| and | is |->", " ", fold(text))
    return re.sub(r"[\s,;/:&=→›∧()]", "", text)
