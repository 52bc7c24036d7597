"""A layout describes its answer boxes with these classes. Papers, keys and pages draw them.

A label names a position, and is the same on every paper: `1b.3.2` is row 3, column 2 of step 1b.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from webapp.marking.answer_types.widgets import PaperBox
from webapp.marking.cells import Cell, DecisionCell, FreeText, NumberCell
from webapp.marking.definitions import Step
from webapp.marking.rounding.precision import Precision


@dataclass(frozen=True)
class Box:
    label: str
    caption: str
    cell: Cell | None  # None until the student has named the box's row or column
    name: str = ""  # what the box holds, if it names a row or a column
    key_name: str = ""  # what a key calls the value, if the caption is too long for that

    @property
    def shown(self) -> str:
        return self.name or (self.cell.shown if self.cell else "")

    @property
    def on_paper(self) -> PaperBox:
        return self.cell.answer_type.paper_box() if type(self.cell) is DecisionCell else PaperBox()


@dataclass(frozen=True)
class BoxTable:
    """A table has a title and some boxes in each row. `None` in a row is a hole.

    With "named rows" the student writes a name beside each row, and with "named columns" in the
    boxes of the first row. A "list" is printed in two halves, without the titles of its rows.
    """

    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Box | None]]]
    style: Literal["plain", "named rows", "named columns", "list"] = "plain"
    heading: str = ""  # a paper prints it above the table; in a list, above the first column


@dataclass(frozen=True)
class Block:
    """A block holds the boxes that are filled in together, which are usually those of one step.

    The boxes of a "strip" stand side by side, and "lines" have one each. The boxes of a "list" hold
    one answer between them. A "table" block has tables instead.
    """

    kind: Literal["strip", "lines", "list", "table", "essay"]
    steps: Sequence[Step]
    prompt: str = ""
    help: str = ""
    boxes: Sequence[Box] = ()
    tables: Sequence[BoxTable] = ()
    instructions: str = ""  # a paper prints them above the boxes
    sketch: str = ""  # the caption of a space to draw in, below the boxes
    essay: FreeText | None = None
    # A paper has a box for the term of each row. This is its label, by those of the row's boxes.
    term_labels: Mapping[str, str] = field(default_factory=dict)

    @property
    def every_box(self) -> list[Box]:
        tabled = (box for table in self.tables for _, row in table.rows for box in row if box)
        return [*self.boxes, *tabled]

    @property
    def cells(self) -> list[Cell]:
        """List each cell once, though several boxes may stand for it."""
        return [*dict.fromkeys(box.cell for box in self.every_box if box.cell)]


def help_for(cells: Iterable[Cell], sparse: bool = False) -> str:
    """Say how the answers to these cells are to be written."""
    cells = [*cells]
    rounding = rounding_help(cells)
    rules = [
        rounding[cell.quantity.precision] if isinstance(cell, NumberCell) else cell.answer_type.help
        for cell in cells
    ]
    if sparse:
        rules.append("Zeros may be left blank.")
    return " ".join(filter(None, dict.fromkeys(rules)))


def rounding_help(cells: Iterable[Cell]) -> dict[Precision, str]:
    """Word each precision of these cells. If they differ, say which quantities each is for."""
    names: dict[Precision, dict[str, None]] = {}
    for cell in cells:
        if isinstance(cell, NumberCell):
            names.setdefault(cell.quantity.precision, {})[cell.quantity.name] = None
    if len({precision.help for precision in names}) < 2:
        return {precision: precision.help for precision in names}
    return {
        precision: f"For {' and '.join(own)}, {precision.help[0].lower()}{precision.help[1:]}"
        for precision, own in names.items()
    }
