"""The operations that formulas need beyond + − × ÷.

A formula is written once, for floats. The marker runs the same function on ranges, and the worked
solution on numbers that write themselves down. Both are `StandIn`s.
"""

import math
from collections.abc import Iterable
from functools import reduce
from operator import mul
from typing import Any, Literal, Self, cast

Base = Literal[10, 2, "e"]


class Undefined(ArithmeticError):
    """A formula has no value on its inputs."""


class StandIn:
    """Takes a float's place in a formula: it has the arithmetic operators, and these."""

    __slots__ = ()

    def log(self, base: Base) -> Self:
        raise NotImplementedError

    def sqrt(self) -> Self:
        raise NotImplementedError

    def power(self, exponent: Any) -> Self:
        raise NotImplementedError

    def as_term(self) -> Self:
        """This number as a term of a sum, which a student may round before adding."""
        raise NotImplementedError

    def as_share(self) -> Self:
        """This number as a proportion, which a student may round before using."""
        return self


def log(x: Any, base: Base) -> float:
    if isinstance(x, StandIn):
        return cast(float, x.log(base))
    if x <= 0:
        raise Undefined
    return math.log10(x) if base == 10 else math.log2(x) if base == 2 else math.log(x)


def sqrt(x: Any) -> float:
    if isinstance(x, StandIn):
        return cast(float, x.sqrt())
    if x < 0:
        raise Undefined
    return math.sqrt(x)


def power(x: Any, exponent: Any) -> float:
    """x to any real exponent, where `**` could give a complex number."""
    if isinstance(x, StandIn):
        return cast(float, x.power(exponent))
    try:
        return math.pow(x, exponent)
    except ValueError:
        raise Undefined from None


def term(x: Any) -> float:
    """A part of a formula that is written down before it is used."""
    return cast(float, x.as_term() if isinstance(x, StandIn) else x)


def product(factors: Iterable[float]) -> float:
    return reduce(mul, factors)


def total(terms: Iterable[Any]) -> float:
    """A sum whose terms are written down one by one."""
    return cast(float, sum([t.as_term() if isinstance(t, StandIn) else t for t in terms]))


def share(part: Any, whole: Any) -> float:
    ratio = part / whole
    return cast(float, ratio.as_share() if isinstance(ratio, StandIn) else ratio)
