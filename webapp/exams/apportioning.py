"""A question's points are shared among its steps, by their marks."""

from collections.abc import Sequence
from fractions import Fraction


def in_proportion(points: Fraction, marks: Sequence[int | Fraction]) -> list[Fraction]:
    worth = points / sum(marks)
    return [worth * each for each in marks]


def in_halves(points: Fraction, marks: Sequence[int | Fraction]) -> list[Fraction]:
    """Give each step whole or half points, and at least a half, by the largest remainder.

    The shares stay exact if the points cannot be cut so, or if the marks add up to them: their
    author has then chosen each step's points. An exam stores its totals alone, so a change to this
    rule would change the grades of exams that have been sat.
    """
    total = 2 * points
    if points == sum(marks) or total.denominator > 1 or total < len(marks):
        return in_proportion(points, marks)
    due = in_proportion(total, marks)
    halves = [max(1, int(each)) for each in due]
    steps = range(len(marks))

    def claim(step: int) -> tuple[Fraction, int | Fraction, int]:
        """Of equal remainders, the step with more marks wins, and then the earlier one."""
        return due[step] - halves[step], marks[step], -step

    while sum(halves) < total:
        halves[max(steps, key=claim)] += 1
    while sum(halves) > total:  # small steps were raised to a half
        halves[min((step for step in steps if halves[step] > 1), key=claim)] -= 1
    return [Fraction(each, 2) for each in halves]
