"""A line of work: a value, how it follows from earlier ones, and how far rounding can move it.

Every numeric cell lies on the key's line. After a slip it also lies on the student's own. Ranges
are worked out only when a typed number is not simply the rounding of the value.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from webapp.engine.arithmetic import Undefined
from webapp.marking.definitions import Formula
from webapp.marking.habits import (
    Habit,
    any_order,
    any_rounding,
    habitual_rounding,
    widen,
)
from webapp.marking.precision import Precision
from webapp.marking.ranges import Range, Rounding, Span, span
from webapp.marking.typed import Typed

_NO_VALUE = (Undefined, ZeroDivisionError, OverflowError)


class Line:
    """An input is a line, a number, a list of those, or anything else, which is passed as it is."""

    __slots__ = (
        *("formula", "inputs", "precision", "value", "number"),
        *("written", "printed", "_span", "_worked", "_rough", "_slips"),
    )

    def __init__(self, formula: Formula, inputs: Sequence[Any], precision: Precision) -> None:
        self.formula, self.inputs, self.precision = formula, inputs, precision
        self.value = self._evaluate(_numbers(inputs))
        self.number: float = self.value or 0  # "undefined" counts as 0 in later steps
        self.written: Typed | None = None
        self.printed = False
        self._span: Span | None = None
        self._worked: dict[Habit, float] | None = None
        self._rough: dict[Habit, float] | None = None
        self._slips: frozenset[str] | None = None

    @classmethod
    def stated(cls, typed: Typed, precision: Precision, slip: str | None) -> Line:
        """A value that follows from nothing. `slip` is its cell's key, if it was wrong."""
        x = typed.value or 0
        line = cls(lambda: x, (), precision)
        line.written = typed
        # The student may have gone on with more digits than they wrote down.
        line._span = _off_zero(typed.low, typed.high, x) if x and not precision.exact else (x, x)
        line._slips = frozenset([slip] if slip else [])
        return line

    def gives(self, typed: Typed) -> bool:
        """Is the typed number the rounding or the cut-off of a value in this line's range?"""
        if self.value is None:
            return not typed.value
        if typed.value is None:
            return False
        if typed.low <= self.value <= typed.high:
            return True
        if self.precision.exact:
            return False
        # The commonest point of the range, and far cheaper than the range itself.
        if any(line.written for line in self.sources()):
            as_written = self._evaluate(self.used_inputs())
            if as_written is not None and typed.low <= as_written <= typed.high:
                return True
        return typed.meets(*self.reach(typed))

    def gives_roughly(self, typed: Typed, habits: Sequence[Habit]) -> bool:
        """Does the typed number follow from one of these ways of rounding all unseen work?"""
        if self.value is None or typed.value is None or self.precision.exact:
            return False
        return any(typed.meets(*self._roughly(habit)) for habit in habits)

    def accept(self, typed: Typed) -> bool:
        """Hand on the typed number with the range, unless that would take the range to zero."""
        x = typed.value or 0
        if (x > 0, x < 0) != (self.number > 0, self.number < 0):
            return False
        self.written = typed
        return True

    def reach(self, typed: Typed | None) -> Span:
        """The formula over its inputs' ranges, with its terms rounded as the student rounds."""
        written = [line._is_coarse(line.written) for line in self.sources() if line.written]
        coarse = self._is_coarse(typed) or any(written)
        return self._over(Line.handed_on, any_rounding(self.precision, int(coarse)))

    def handed_on(self) -> Span:
        if self._span is None:
            if self.precision.exact or not self.value:
                self._span = (self.number, self.number)
            elif self.written:
                x = self.written.value or 0
                ends = self._written_ends(self.written)
                if self.written.long:
                    ends += widen(min(ends), max(ends), self.precision)
                self._span = _off_zero(min(ends), max(ends), min(x, self.value, key=abs))
            else:
                self._span = _off_zero(*widen(*self.reach(None), self.precision), self.value)
        return self._span

    def worked_by(self, habit: Habit) -> float:
        """The value that a student with this habit gets, before rounding it."""
        if self._worked is None:
            self._worked = {}
        if (x := self._worked.get(habit)) is None:
            x = self._worked[habit] = self._work_out(habit) or self.number
        return x

    def noted_by(self, habit: Habit) -> float:
        """The value that a student with this habit goes on with. A non-zero one never gets to 0."""
        if not self.written:
            if not self.value or not self.precision.digits:
                return self.number
        elif habit.long and self.written.long:
            return habit.shorten(self.used, self.precision) or self.used
        else:
            return self.used
        if self._rough is None:
            self._rough = {}
        if (x := self._rough.get(habit)) is None:
            printed = self.printed and habit.printed != "reworked"
            x = self.precision.shorten(self.value) if printed else self.worked_by(habit)
            if not (printed and habit.printed == "copied"):
                x = habit.shorten(x, self.precision)
            x = self._rough[habit] = x or self.value
        return x

    def has_shares(self) -> bool:
        """Does the formula have a proportion, which a student may round before going on?"""
        shares = []

        def noted(low: float, high: float) -> Span:
            shares.append(low)
            return low, high

        self._over(lambda line: span(line.number), Rounding(share=noted))
        return bool(shares)

    @property
    def used(self) -> float:
        """What the student wrote, or else what follows."""
        return (self.written.value or 0) if self.written else self.number

    @property
    def slips(self) -> frozenset[str]:
        """The keys of the wrong cells that this line rests on."""
        if self._slips is None:
            self._slips = frozenset().union(*(line.slips for line in self.sources()))
        return self._slips

    def sources(self) -> list[Line]:
        """The lines among its inputs."""
        lines = []
        for x in self.inputs:
            if type(x) is Line:
                lines.append(x)
            elif type(x) is list:
                lines += [item for item in x if type(item) is Line]
        return lines

    def arguments(self, convert: Callable[[Line | float], Any]) -> list[Any]:
        """The inputs, with every line and number among them converted."""
        return [
            [convert(item) for item in x]
            if type(x) is list
            else convert(x)
            if type(x) in (Line, int, float)
            else x
            for x in self.inputs
        ]

    def used_inputs(self) -> list[Any]:
        """The inputs as the student wrote them, or else as they follow."""
        return self.arguments(lambda x: x.used if type(x) is Line else x)

    def _work_out(self, habit: Habit) -> float:
        """`_over` for single values, in a fraction of its time."""
        arguments = _noted(self.inputs, habit)
        if habit.terms or habit.shares:
            arguments = _as_ranges(arguments, habitual_rounding(self.precision, habit))
        try:
            value = span(self.formula(*arguments))[0]
        except _NO_VALUE:
            return self.number
        return value if math.isfinite(value) else self.number

    def _roughly(self, habit: Habit) -> Span:
        """From coarse inputs, a student may still work this formula to the digits asked for."""
        if habit.terms or habit.shares:
            return span(self.worked_by(habit))
        # Cut factors already pull a product far down, where more slack would pass wrong answers.
        rounding = any_rounding(self.precision, 0) if habit.cut else any_order(self.precision)
        return self._over(lambda x: span(x.noted_by(habit)), rounding)

    def _evaluate(self, arguments: Sequence[Any]) -> float | None:
        try:
            value = self.formula(*arguments)
        except _NO_VALUE:
            return None
        return self.precision.denoise(value) if math.isfinite(value) else None

    def _over(self, span_of: Callable[[Line], Span], rounding: Rounding) -> Span:
        def convert(x: Line | float) -> Range:
            low, high = span_of(x) if isinstance(x, Line) else (x, x)
            return Range(low, high, rounding)

        try:
            low, high = span(self.formula(*self.arguments(convert)))
        except _NO_VALUE:
            return self.number, self.number
        return (low, high) if math.isfinite(high - low) else (self.number, self.number)

    def _written_ends(self, typed: Typed) -> list[float]:
        """Rounded terms are handed on only as far as they could have led to what was typed."""
        ends = [*self._over(Line.handed_on, Rounding()), typed.value or 0]
        low, high = self.reach(typed)
        low, high = max(low, typed.low), min(high, typed.high)
        return [*ends, low, high] if low <= high else ends

    def _is_coarse(self, typed: Typed | None) -> bool:
        """Was a digit left off? 0.5 for 0.500 shows nothing about how a student rounds."""
        if not (typed and typed.short):
            return False
        return not self.inputs or typed.value != self.precision.shorten(self.number)


def _noted(inputs: Sequence[Any], habit: Habit) -> list[Any]:
    """Most of a vector is zeros, which no habit changes."""
    noted = []
    for x in inputs:
        if type(x) is Line:
            x = x.noted_by(habit)
        elif type(x) is list:
            x = [
                item
                if type(item) is not Line
                else item.noted_by(habit)
                if item.value or item.written
                else 0
                for item in x
            ]
        noted.append(x)
    return noted


def _as_ranges(arguments: Sequence[Any], rounding: Rounding) -> list[Any]:
    ranges, zero = [], Range(0, 0, rounding)
    for x in arguments:
        if type(x) is list:
            x = [Range(item, item, rounding) if item else zero for item in x]
        elif type(x) is float or type(x) is int:
            x = Range(x, x, rounding)
        ranges.append(x)
    return ranges


def _numbers(inputs: Sequence[Any]) -> list[Any]:
    """`Line.arguments` for plain values. It runs for every cell, so it is written for speed."""
    numbers = []
    for x in inputs:
        if type(x) is Line:
            x = x.number
        elif type(x) is list:
            x = [item.number if type(item) is Line else item for item in x]
        numbers.append(x)
    return numbers


def _off_zero(low: float, high: float, inside: float) -> Span:
    """A divisor whose range reached zero would let any quotient pass."""
    if low <= 0 <= high:
        return (inside / 2, high) if inside > 0 else (low, inside / 2)
    return low, high
