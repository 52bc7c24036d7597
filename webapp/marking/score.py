"""From verdicts to marks. Each step has fixed marks, shared among the student's own cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from webapp.caching import cached_property
from webapp.marking.answers import Choice
from webapp.marking.cells import Cell, DecisionCell, NumberCell, Verdict
from webapp.marking.claims import Lettered
from webapp.marking.definitions import Mistake, Step
from webapp.marking.sheet import Sheet

MOSTLY_WRONG = (
    "It earns nothing, because most of the answers that come straight from the problem are wrong."
)
CONSTANT_CARRY = (
    "It earns nothing: it rests on a step that has one wrong value filled in throughout."
)
UNASKED_CARRY = "It earns nothing: it rests on a wrong answer to a step that is not marked."

_NONE, _HALF, _ALL = Fraction(0), Fraction(1, 2), Fraction(1)
_HARMLESS = (Verdict.BLANK, Verdict.CORRECT)  # in place of a zero
_NEAR = 0.1  # as a share of the key
_PICKS_PER_ANSWER = 3  # a pick may be right by luck, so it takes three to make up for a mistake


@dataclass(frozen=True)
class StepScore:
    step: Step
    share: Fraction
    note: str = ""

    @property
    def marks(self) -> Fraction:
        return self.share * self.step.marks


@dataclass(frozen=True)
class Score:
    steps: tuple[StepScore, ...]
    withheld: dict[str, str]  # why a right cell earns nothing, by its key

    @cached_property
    def marks(self) -> Fraction:
        return sum((step.marks for step in self.steps), _NONE)

    @property
    def out_of(self) -> int:
        return sum(step.step.marks for step in self.steps)

    @property
    def share(self) -> Fraction:
        return self.marks / self.out_of if self.steps else _NONE


def asked_cells(sheet: Sheet) -> dict[Step, list[Cell]]:
    steps: dict[Step, list[Cell]] = {}
    for cell in (*sheet.cells.values(), *sheet.forfeited):
        if cell.place.asked:
            steps.setdefault(cell.place.step, []).append(cell)
    return steps


def counts(cell: Cell) -> bool:
    """Zeros are too easy to guess to earn marks, but a wrong entry in their place costs."""
    if type(cell) is not NumberCell or cell.exact.value != 0:
        return True
    if cell.mark.verdict in _HARMLESS:
        return False
    return not (cell.typed and cell.typed.value == 0)


def score(sheet: Sheet, carried: Fraction = _ALL) -> Score:
    """`carried` is the credit for right work on an earlier wrong value."""
    steps = asked_cells(sheet)
    counted = {step: [cell for cell in cells if counts(cell)] for step, cells in steps.items()}
    withheld = withheld_credit(sheet)
    scores: list[StepScore] = []
    kept: dict[str, Fraction] = {}
    for step, cells in counted.items():
        left = kept.get(step.follows, _ALL)
        if cells:
            share = _share(cells, withheld, carried)
        else:
            share = _ALL if _has_earned_zeros(steps[step], scores) else _NONE
        if left == 1:
            scores.append(StepScore(step, share))
        else:
            note = f"Scaled by {left}, the share of the {step.follows} you kept."
            scores.append(StepScore(step, share * left, note))
        for cell in cells:
            if type(cell) is DecisionCell and cell.mark.leaves < 1:
                kept[cell.decision.shapes] = cell.mark.leaves
    return Score(tuple(scores), withheld)


def withheld_credit(sheet: Sheet) -> dict[str, str]:
    """Say why some right cells earn nothing, by their keys.

    Anyone can get a carried answer from made-up numbers, and a pick from a list by luck. So these
    earn marks only in work that began from the student's own problem: among the answers that come
    straight from it, the mistakes must not outnumber the correct ones by more than one.
    """
    if all(cell.mark.verdict in _HARMLESS for cell in sheet.cells.values()):
        return {}
    cells = [cell for cell in sheet.cells.values() if cell.place.asked and counts(cell)]
    first_hand = [cell for cell in cells if not (_uses_answers(cell) or _is_theory(cell))]
    slips = frozenset().union(*(cell.mark.rests_on for cell in cells))
    mistakes = {cell.key: _mistake_in(cell) for cell in first_hand if _is_mistaken(cell, slips)}
    correct = [cell for cell in first_hand if cell.mark.verdict is Verdict.CORRECT]
    picks = sum(map(_is_pick, correct))
    allowed = 1 + len(correct) - picks
    is_mostly_wrong = len(set(mistakes.values())) > allowed + picks / _PICKS_PER_ANSWER
    constant = _constant_cells(sheet)
    # A wrong answer there costs nothing, so it could be chosen to make the results trivial.
    unasked = {key for key, cell in sheet.cells.items() if not cell.place.asked}

    withheld = {}
    mistakes_before = set()
    for cell in cells:
        if cell.key in mistakes:
            mistakes_before.add(mistakes[cell.key])
        elif cell.mark.rests_on & unasked:
            withheld[cell.key] = UNASKED_CARRY
        elif cell.mark.rests_on & constant:
            withheld[cell.key] = CONSTANT_CARRY
        elif _is_carried_arithmetic(cell):
            # Neither a later mistake nor a lucky pick has any bearing on it.
            if len(mistakes_before) > allowed:
                withheld[cell.key] = MOSTLY_WRONG
        elif is_mostly_wrong and _may_be_luck(cell):
            withheld[cell.key] = MOSTLY_WRONG
    return withheld


def _share(cells: Sequence[Cell], withheld: dict[str, str], carried: Fraction) -> Fraction:
    marks = [cell.mark for cell in cells if not (cell.place.revealed or cell.key in withheld)]
    verdicts = [mark.verdict for mark in marks]
    if (correct := verdicts.count(Verdict.CORRECT)) == len(cells):  # fractions are slow
        return _ALL
    partly = sum(mark.credit for mark in marks if mark.verdict is Verdict.WRONG)
    return (correct + verdicts.count(Verdict.CARRIED) * carried + partly) / len(cells)


def _has_earned_zeros(cells: Sequence[Cell], before: Sequence[StepScore]) -> bool:
    if any(cell.place.revealed for cell in cells):
        return False
    if not before:
        return any(cell.mark.right for cell in cells)
    # More than half, not all: one earlier slip must not cost this step too.
    return Score(tuple(before), {}).share > _HALF


def _uses_answers(cell: Cell) -> bool:
    """Is the cell worked out from numbers that the student gave? A note has no box of its own."""
    for given in cell.inputs:
        group = given.values() if type(given) is dict else given if type(given) is list else [given]
        for source in group:
            if type(source) is NumberCell and (
                source.typed and source.place.asked if source.key else _uses_answers(source)
            ):
                return True
    return False


def _is_carried_arithmetic(cell: Cell) -> bool:
    """A carried zero takes no arithmetic."""
    is_non_zero = type(cell) is NumberCell and cell.typed is not None and bool(cell.typed.value)
    return is_non_zero and cell.mark.verdict is Verdict.CARRIED


def _may_be_luck(cell: Cell) -> bool:
    if cell.mark.verdict is Verdict.CORRECT:
        return _is_pick(cell) and not cell.mark.by_hand
    return cell.mark.verdict is Verdict.CARRIED


def _is_pick(cell: Cell) -> bool:
    return type(cell) is DecisionCell and isinstance(cell.kind, Choice)


def _is_theory(cell: Cell) -> bool:
    """A reason or a proof is no part of the working, and stands by itself."""
    return type(cell) is DecisionCell and isinstance(cell.kind, Lettered)


def _is_mistaken(cell: Cell, slips: frozenset[str]) -> bool:
    """Does this answer suggest that the student did not work their own problem?"""
    if cell.mark.verdict is Verdict.BLANK:
        return cell.key in slips  # later work took it for a zero
    # One slip in unseen work moves many answers a little, and made-up ones are seldom so near.
    value = cell.typed.value if type(cell) is NumberCell and cell.typed else None
    if value and cell.value and abs(value / cell.value - 1) < _NEAR:
        return False
    return not cell.mark.right and cell.mark.credit < _HALF


def _mistake_in(cell: Cell) -> Mistake | str:
    """A named mistake in the arithmetic is one mistake, however many cells it spoils."""
    return cell.mark.mistake if type(cell) is NumberCell and cell.mark.mistake else cell.key


def _constant_cells(sheet: Sheet) -> set[str]:
    """Find the steps that are filled with one wrong value, which makes all later work trivial."""
    found: set[str] = set()
    for cells in asked_cells(sheet).values():
        counted = [cell for cell in cells if type(cell) is NumberCell and counts(cell)]
        wrong = [cell for cell in counted if cell.typed and not cell.mark.right]
        values = {cell.typed.value for cell in wrong if cell.typed}
        if len(values) != 1 or len(wrong) < 2 or 2 * len(wrong) <= len(counted):
            continue
        # One named mistake on equal inputs gives equal values, and that is honest work.
        if values <= {0, 1, None} or not all(cell.mark.mistake for cell in wrong):
            found.update(cell.key for cell in wrong)
    return found
