"""Ordering by score, with ties. Among equals, the given order stands."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

Scores = Mapping[str, float]


def equal(a: float, b: float) -> bool:
    """Equal but for float noise: two routes to one value differ in their last bits."""
    return math.isclose(a, b, rel_tol=1e-10)


def rank(scores: Scores) -> list[list[str]]:
    """Groups of equal score, best first."""
    groups: list[list[str]] = []
    for name in sorted(scores, key=scores.__getitem__, reverse=True):
        if groups and equal(scores[name], scores[groups[-1][0]]):
            groups[-1].append(name)
        else:
            groups.append([name])
    if len(groups) == len(scores):
        return groups
    given = list(scores)
    return [sorted(group, key=given.index) for group in groups]


def is_ranking(groups: Sequence[Sequence[str]], scores: Scores) -> bool:
    """Every name once, no pair inverted, and only equal scores within a group."""
    names = [name for group in groups for name in group]
    return (
        sorted(names) == sorted(scores)
        and all(at_least(scores[a], scores[b]) for a, b in pairwise(names))
        and all(equal(scores[a], scores[b]) for group in groups for a, b in pairwise(group))
    )


def at_least(a: float, b: float) -> bool:
    return a > b or equal(a, b)


def leaders(scores: Scores) -> list[str]:
    best = max(scores.values())
    return [name for name, score in scores.items() if equal(score, best)]


def majority(labels: Iterable[str]) -> list[str]:
    """The most frequent labels, that of the earliest row first."""
    votes = list(labels)
    counts = {label: votes.count(label) for label in dict.fromkeys(votes)}
    most = max(counts.values())
    return [label for label, count in counts.items() if count == most]


def negated(scores: Scores) -> dict[str, float]:
    return {name: -score for name, score in scores.items()}
