"""Naive Bayes under both event models: Manning, Raghavan and Schütze, sections 13.2 and 13.3."""

from collections.abc import Sequence

from webapp.engine.arithmetic import Base, log, power, product, term


def smoothed(count: float, size: float, outcomes: float, alpha: float) -> float:
    """`size` trials gave this outcome `count` times, and `outcomes` were possible."""
    return (count + alpha) / (size + alpha * outcomes)


def multinomial(likelihoods: Sequence[float], counts: Sequence[float]) -> list[tuple[float, float]]:
    """The factors of a document's probability, each with its exponent."""
    return [(p, n) for p, n in zip(likelihoods, counts, strict=True) if n]


def bernoulli(likelihoods: Sequence[float], values: Sequence[float]) -> list[tuple[float, float]]:
    """Every term is a factor: an absent one with the chance of its absence."""
    return [(p, x) if x else (1 - p, 1) for p, x in zip(likelihoods, values, strict=True)]


def score(prior: float, factors: Sequence[tuple[float, float]]) -> float:
    return product([prior, *(term(power(p, n)) for p, n in factors)])


def log_score(prior: float, factors: Sequence[tuple[float, float]], base: Base) -> float:
    terms = [term(log(p, base)) if _is_one(n) else n * term(log(p, base)) for p, n in factors]
    return sum(terms, term(log(prior, base)))


def _is_one(n: float) -> bool:
    return not n - 1
