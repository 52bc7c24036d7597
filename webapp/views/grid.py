"""Cells and steps, grouped as a page shows them."""

from collections.abc import Callable, Iterable
from typing import Any

from webapp.exercises.exercise import Exercise, Part
from webapp.marking.cells import Cell
from webapp.marking.definitions import Step
from webapp.marking.grid import Grid, grid

__all__ = ["Grid", "by_panel", "grid", "in_parts"]


def by_panel(cells: Iterable[Cell]) -> list[list[Cell]]:
    panels: dict[str, list[Cell]] = {}
    for cell in cells:
        panels.setdefault(cell.place.panel.id, []).append(cell)
    return list(panels.values())


def in_parts(
    exercise: Exercise, marked: Iterable[Any], essays: Iterable[Any], step: Callable[[Any], Step]
) -> list[tuple[Part, list[Any]]]:
    """Sections under their headings. Within a part, the essays come last."""
    sections = [*marked, *essays]
    parts = [(part, [s for s in sections if step(s) in part.steps]) for part in exercise.layout]
    return [(part, members) for part, members in parts if members]
