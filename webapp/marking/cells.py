"""The sheet records a cell for each value, with the mark that it got."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NoReturn

from webapp.errors import BadExercise
from webapp.marking.answer_types import AnswerType
from webapp.marking.definitions import Decision, Essay, Formula, Mistake, Panel, Quantity, Step
from webapp.marking.layouts.heading import full_name
from webapp.marking.parsing.typed import Typed
from webapp.marking.rounding.derivations import Derivation

Key = tuple[str, ...]
# A mistake that needs more than the cell's inputs comes with a formula, and that formula's inputs.
ExtraMistake = tuple[Mistake, Formula, Sequence[Any]]


class Verdict(StrEnum):
    BLANK = "blank"
    UNREADABLE = "unreadable"
    CORRECT = "correct"
    CARRIED = "carried"
    WRONG = "wrong"


@dataclass(frozen=True, slots=True)
class Mark:
    verdict: Verdict
    message: str = ""
    mistake: Mistake | None = None
    read_as: str = ""
    rests_on: frozenset[str] = frozenset()  # the wrong cells behind a carried one
    credit: Fraction = Fraction(0)  # for a wrong answer that is partly right
    leaves: Fraction = Fraction(1)  # the share of later steps that can still be earned
    by_hand: bool = False  # a person gave it, so no rule of the score withholds it

    @property
    def right(self) -> bool:
        return self.verdict in _RIGHT


_RIGHT = (Verdict.CORRECT, Verdict.CARRIED)
UNANSWERED = (Verdict.BLANK, Verdict.UNREADABLE)
BLANK = Mark(Verdict.BLANK)
CORRECT = Mark(Verdict.CORRECT)
CARRIED_MESSAGE = "You used your own earlier value correctly."
WRONG_MESSAGE = "This does not follow from the problem, nor from your earlier values."


@dataclass(frozen=True, slots=True)
class Place:
    """This is where the sheet stood when a cell was asked."""

    step: Step
    panel: Panel
    asked: bool
    revealed: bool
    filling: bool  # blank numbers are filled in for the student


class _NoNumber:
    """A cell refuses arithmetic with advice, since Python's own message would give none."""

    __slots__ = ()

    def _refuse(self, *_: object) -> NoReturn:
        raise BadExercise(
            "A cell is used as a number. `sheet.ask` and `sheet.note` return cells, which become "
            "numbers only as the inputs of a formula. Move this arithmetic into the formula, or "
            "into a `sheet.note`. Pass a formula its cells alone or in lists, and not in a tuple "
            "or a dict."
        )

    if not TYPE_CHECKING:  # a type checker shall go on reporting these
        __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __pow__ = _refuse
        __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = _refuse
        __rpow__ = __neg__ = __abs__ = __round__ = __float__ = __int__ = __index__ = _refuse
        __lt__ = __le__ = __gt__ = __ge__ = _refuse


# Cells are not frozen: later work can change a mark, as when a table's blanks turn out to be zeros.
@dataclass(slots=True, eq=False)
class NumberCell(_NoNumber):
    key: str
    parts: Key
    place: Place
    at: tuple[str, str] | None
    quantity: Quantity
    inputs: Sequence[Any]
    # The quantity's `extra_mistakes` reads this. It should hold earlier cells alone, and not the
    # sheet, because a sheet without cycles is freed at once.
    context: Any
    text: str
    exact: Derivation  # the key's line
    own: Derivation  # from the student's own values; a blank is work that we do not see
    literal: Derivation  # the same, but a blank in a sparse table is 0
    mark: Mark = BLANK
    typed: Typed | None = None
    filled: bool = False

    @property
    def definition(self) -> Quantity:
        return self.quantity

    @property
    def value(self) -> float | None:
        return self.exact.value

    @property
    def shown(self) -> str:
        return self.quantity.precision.show(self.value)

    @property
    def data(self) -> float | str:
        value, quantity = self.exact.value, self.quantity
        if value is None:
            return "undefined"
        return int(value) if quantity.precision.exact else quantity.reported(value)

    @property
    def position(self) -> tuple[str, str]:
        """Return the row and column in the panel's grid. `tf/TERM/DOC` needs only its key."""
        if self.at:
            return self.at
        if len(self.parts) == 3:
            return self.parts[1], self.parts[2]
        return "".join(self.parts[1:]), self.quantity.name

    @property
    def label(self) -> str:
        names = [
            name for name in map(full_name, self.position) if name not in ("", self.quantity.name)
        ]
        return f"{self.quantity.name}({', '.join(names)})" if names else self.quantity.name


@dataclass(slots=True, eq=False)
class DecisionCell:
    key: str
    parts: Key
    place: Place
    label: str
    decision: Decision
    answer_type: AnswerType
    inputs: Sequence[Any]
    text: str
    value: Any
    taken: Any  # the answer that later work goes on with
    mark: Mark = BLANK
    filled: bool = False  # a decision never is

    @property
    def definition(self) -> Decision:
        return self.decision.declared or self.decision

    @property
    def shown(self) -> str:
        return self.answer_type.show(
            self.taken if self.mark.verdict is Verdict.CORRECT else self.value
        )

    @property
    def data(self) -> Any:
        return self.answer_type.data(self.value)

    @property
    def is_open(self) -> bool:
        """Asked and not yet answered, so that what follows from it would give the key away."""
        return self.mark.verdict in UNANSWERED and self.place.asked and not self.place.revealed


Cell = NumberCell | DecisionCell


def are_counts(cells: Iterable[Cell]) -> bool:
    """Say whether all of these are numbers that are never rounded."""
    return all(type(cell) is NumberCell and cell.quantity.precision.exact for cell in cells)


def cells_among(inputs: Iterable[Any]) -> list[NumberCell]:
    """List the cells among some inputs, with those in lists and dicts at any depth."""
    cells = []
    for x in inputs:
        if type(x) is NumberCell:
            cells.append(x)
        elif type(x) is list:
            cells += cells_among(x)
        elif type(x) is dict:
            cells += cells_among(x.values())
    return cells


@dataclass(frozen=True, slots=True)
class FreeText:
    """This is the answer to an essay. It has no right value and no verdict, so it is no cell."""

    key: str
    place: Place
    essay: Essay
    text: str
