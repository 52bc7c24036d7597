"""k nearest neighbours by cosine similarity: Manning, Raghavan and Schütze, section 14.3."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from webapp.engine.ranking import Scores, at_least, equal, majority, rank


def neighbours(cosines: Scores, k: int) -> list[str]:
    # Only a zero vector is similar to no training document, and it has no neighbours.
    if not any(cosines.values()):
        return []
    return sorted([name for group in rank(cosines) for name in group][:k])


def are_neighbours(chosen: Collection[str], cosines: Scores, k: int) -> bool:
    if not any(cosines.values()):
        return not chosen
    others = [cosine for name, cosine in cosines.items() if name not in chosen]
    return len(chosen) == k and all(at_least(cosines[c], o) for c in chosen for o in others)


def vote(labels: Sequence[str]) -> Sequence[str | None]:
    """The classes that lead the vote. With no voters the classifier abstains."""
    return majority(labels) if labels else [None]


def possible_classes(cosines: Scores, labels: Mapping[str, str], k: int) -> Sequence[str | None]:
    """The classes that lead the vote of some valid set of neighbours, without listing the sets."""
    if not (k and any(cosines.values())):
        return [None]
    last = min(sorted(cosines.values())[-k:])
    level, higher = [], []
    for name, cosine in cosines.items():
        if equal(cosine, last):
            level.append(labels[name])
        elif cosine > last:
            higher.append(name)
    above = [labels[name] for name in sorted(higher)]
    if len(above) + len(level) == k:  # all have a seat, so there is just one set
        return vote(above + level)
    sure, tied = Counter(above), Counter(level)
    seats = k - sure.total()

    def can_lead(label: str) -> bool:
        votes = sure[label] + min(seats, tied[label])
        room = sum(min(tied[other], votes - sure[other]) for other in tied)
        return votes >= max(sure.values(), default=0) and room >= seats

    return [label for label in sure + tied if can_lead(label)]
