"""A person's marks, in place of the marker's."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from fractions import Fraction

from webapp.exams.exam import Override
from webapp.marking.cells import Cell, Mark, NumberCell, Verdict
from webapp.marking.definitions import Essay
from webapp.marking.sheet import Sheet


def overridden(sheet: Sheet, overrides: Mapping[str, Override]) -> Sheet:
    """A copy: the sheet's own cells may be lent to the next one."""
    if not overrides:
        return sheet
    changed = copy(sheet)
    changed.cells = {
        key: _overridden(cell, overrides[key]) if key in overrides else cell
        for key, cell in sheet.cells.items()
    }
    return changed


def credit_of(override: Override) -> Fraction:
    return Fraction(override.credit).limit_denominator(1_000)


def on_essay(essay: Essay, override: Override) -> str:
    missed = [point for n, point in enumerate(essay.rubric, 1) if n not in override.ticks]
    return override.said + f" Missing: {' '.join(missed)}" * bool(missed)


def _overridden(cell: Cell, override: Override) -> Cell:
    if override.credit == 1:
        return replace(cell, mark=Mark(Verdict.CORRECT, override.said))
    mark = Mark(Verdict.WRONG, override.said, credit=credit_of(override), leaves=cell.mark.leaves)
    # A typed zero would otherwise stay out of the score.
    return (
        replace(cell, mark=mark, typed=None)
        if type(cell) is NumberCell
        else replace(cell, mark=mark)
    )
