"""A question's variants are fair if they are alike in steps and work, and differ in numbers."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from statistics import median_low, mode

from webapp.errors import BadInput
from webapp.exams.design.questions import Question, numbered
from webapp.exams.design.shape import Variant, measure
from webapp.exams.tasks import Frame
from webapp.marking.layouts.layout import Size
from webapp.parallel import Workers
from webapp.problems.exercise import Problem
from webapp.problems.generating import SEEDS
from webapp.problems.variants.themes import Themes

WORK_BAND = 0.1  # either side of the usual number of entries, and 2 entries at least
_SAMPLE = 12  # variants at least, to judge what is usual
_PATIENCE = 150  # variants in a row with no new numbers, before we conclude that there are none
_HOPELESS = 1_500


@dataclass(frozen=True)
class Source:
    """A source says where a question's variants come from."""

    number: int
    question: Question
    secret: int
    themes: Themes | None
    place: int = 0  # in its pool

    @property
    def label(self) -> str:
        return numbered(self.number, self.place)

    def seeds(self) -> Iterator[int]:
        """Give seeds beyond those of practice, so that no exam's variant can be called up there."""
        for index in count():
            digest = hashlib.sha256(f"{self.secret}/{self.label}/{index}".encode()).digest()
            yield SEEDS + int.from_bytes(digest[:16])


def draw(
    source: Source, wanted: int, used: Counter[str], workers: Workers, frame: Frame | None = None
) -> tuple[Frame, list[Variant]]:
    """`used` counts the digests of the problems and numbers that are taken, and gets the new."""
    question, seeds = source.question, source.seeds()
    require_fit_to_print(sample := question.variant(next(seeds), source.themes))
    if question.is_fixed:
        # Every secret gives the same, so that a late paper is of the same version.
        fixed = measure(question.variant(SEEDS) if question.stands_alone else sample)
        return frame or frame_for([fixed]), [fixed] * wanted

    new: list[Variant] = []
    repeats: list[Variant] = []
    stale, enough = 0, 2 * wanted + _PATIENCE
    while len(new) < wanted and (stale < _PATIENCE or len(new) + len(repeats) < wanted):
        if question.stands_alone and len(new) + len(repeats) >= enough:
            break  # it has few variants, and the last of them would take long to find
        if stale > _HOPELESS:
            name = f"“{question.heading}”" if question.question else question.exercise
            raise BadInput(f"{name} has fewer than {wanted:,} different problems")
        size = max(wanted - len(new), min(stale, _PATIENCE), 1 if frame else _SAMPLE)
        batch = [*islice(seeds, size)]
        label = f"Drawing question {source.label}"
        found = [*workers.map(label, partial(_variant, question, source.themes), batch)]
        frame = frame or frame_for(found)
        for variant in found:
            stale += 1
            if len(new) == wanted or used[variant.given] or not fits(variant, frame):
                continue
            used[variant.given] += 1
            if used[variant.numbers]:
                repeats.append(variant)
                stale = min(stale, _PATIENCE)
            else:
                used[variant.numbers], stale = 1, 0
                new.append(variant)
    assert frame
    return frame, new + _least_used(repeats, wanted - len(new), used)


def frame_for(variants: Sequence[Variant]) -> Frame:
    steps = mode(variant.steps for variant in variants)
    alike = [variant for variant in variants if variant.steps == steps]
    needs: dict[str, list[Size]] = {}
    for variant in alike:
        for name, size in variant.sizes.items():
            needs.setdefault(name, []).append(size)
    sizes = {name: _roomy(max(sizes)) for name, sizes in needs.items()}
    work = median_low(variant.work for variant in alike)
    return Frame.model_validate({"steps": [*steps], "work": work, "half_points": True, **sizes})


def fits(variant: Variant, frame: Frame) -> bool:
    return (
        list(variant.steps) == frame.steps
        and abs(variant.work - frame.work) <= max(2, WORK_BAND * frame.work)
        and all(size.needed <= frame.sizes.get(name, 0) for name, size in variant.sizes.items())
    )


def require_fit_to_print(problem: Problem) -> None:
    key = problem.key
    asked = [cell for cell in key.cells.values() if cell.place.asked]
    if problem.steps == () or not (asked or key.essays):
        present = dict.fromkeys(cell.place.step.id for cell in key.cells.values())
        steps = present or [step.id for step in problem.exercise.steps]
        raise BadInput(f"steps: this leaves nothing to answer. Ask for {', '.join(steps)}")
    first = None
    for cell in key.cells.values():
        first = first or (cell if cell.place.asked else None)
        if first and cell.place.step in problem.shown:
            raise BadInput(
                f"printed: “{cell.place.step.id}” comes after “{first.place.step.id}”, which is "
                "asked, and could give it away. A printed step must end before any asked one begins"
            )


def _variant(question: Question, themes: Themes | None, seed: int) -> Variant:
    return measure(question.variant(seed, themes))


def _roomy(largest: Size) -> int:
    """Give more than any variant needs, in round numbers, to hide even a fixed problem's size."""
    needed, unit = largest
    return (needed // unit + 1) * unit if needed and unit else needed


def _least_used(repeats: Sequence[Variant], wanted: int, used: Counter[str]) -> list[Variant]:
    """Take each set of numbers in turn, so that papers with the same lie far apart in the pile."""
    turns = used.copy()
    ranked = []
    for index, variant in enumerate(repeats):
        turns[variant.numbers] += 1
        ranked.append((turns[variant.numbers], variant.numbers, index))
    chosen = [repeats[index] for *_, index in sorted(ranked)[:wanted]]
    used.update(variant.numbers for variant in chosen)
    return chosen
