"""Moodle XML has a category for each question, and in it a Moodle question for each variant."""

import io
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from webapp.exams.design.blueprint import Blueprint
from webapp.exams.exam import Exam
from webapp.exams.points import counted
from webapp.export.banks import losses, moodle_questions
from webapp.export.banks.moodle_questions import Marks, MoodleVariant, name
from webapp.export.banks.questions import BankQuestion, nothing_to_export, questions_of
from webapp.parallel import Workers

# Moodle stores a quiz's sum with five digits before the point. Forty such questions fit into it.
_MOST_MARKS = 2_499
_SCALES: list[int] = [digit * 10**power for power in range(6) for digit in (1, 2, 5)]
_MARKS_A_GAP = 10  # on average, so that whole numbers can share a step's marks evenly

_ZEROS = (
    "A gap whose key is 0 earns nothing, as in Stepmark, but a wrong entry there costs nothing "
    "either. A step that has only zeros is worth its marks."
)


def export(exam: Exam, workers: Workers) -> tuple[bytes, list[str]]:
    questions = questions_of(exam)
    scale = _marks_a_point(questions)
    file, worth = io.BytesIO(), []
    said: list[str] = []
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n')
    for question in questions:
        number, apart = question.number, _points_apart(question)
        points = question.points - apart
        marks = Marks(max(1, round(points * scale)), max(1, round(apart * scale)) if apart else 0)
        variants, lost = _variants(question, marks, workers)
        said += lost
        if any(variant.main for variant in variants):
            file.write(_category(exam.blueprint.title, question.title))
            file.writelines(variant.main for variant in variants)
            worth.append(f"question {number} has {marks.main} for its {counted(points)}")
        if any(variant.apart for variant in variants):
            title = f"{question.title} (free text)"
            file.write(_category(exam.blueprint.title, title))
            file.writelines(variant.apart for variant in variants)
            worth.append(
                f"question {number}’s free text has {marks.apart} for its {counted(apart)}"
            )
            said.append(
                f"Question {number}: a cloze question cannot hold free text, so that is an essay "
                f"question in a category of its own, “{title}”. Add a random question from it too. "
                "It repeats the statement, with the values of the variant that it draws."
            )
    if not worth:
        raise nothing_to_export(said)
    file.write(b"</quiz>\n")
    marking = (
        f"Moodle needs whole marks, so {', '.join(worth)}. Set each random question’s maximum mark "
        "in the quiz to its points."
    )
    zeros = [] if all(each.stands_alone for each in exam.blueprint.all_questions) else [_ZEROS]
    general = [losses.NO_CARRY, losses.WIDE_RANGES, *zeros, losses.RANDOM_DRAW, marking]
    general += losses.of_hints(exam.blueprint)
    return file.getvalue(), [*general, *_quiz_settings(exam.blueprint), *said]


def _variants(
    question: BankQuestion, marks: Marks, workers: Workers
) -> tuple[list[MoodleVariant], list[str]]:
    """Write the variants of all the question's alternatives, and say what they lose."""
    written, said = [], []
    for source in question.sources:
        variants = source.variants(partial(moodle_questions.write, source.title, marks), workers)
        # If all have such a tie, they are kept without the steps that hang on it.
        kept = [variant for variant in variants if not variant.is_tied] or variants
        if skipped := len(variants) - len(kept):
            said.append(
                f"Question {source.alternative.label}: {losses.some_of(skipped, len(variants))} "
                "skipped, where the key of a later step depends on how a tie is broken."
            )
        said += source.losses(kept)
        written += [variant.written for variant in kept if variant.written]
    return written, said


def _points_apart(question: BankQuestion) -> Fraction:
    """Add up the points of an author's free text that stands beside gaps.

    A pool has none apart, since a second draw could not follow the first one's alternative.
    """
    source = question.sources[0]
    own = source.alternative.question.question
    if not own or question.is_pool or all(part.step.manual for part in source.parts):
        return Fraction(0)
    ids = {part.id for part in own.parts}
    essays = (part for part in source.parts if part.step.manual and part.step.id in ids)
    return sum((part.points for part in essays), Fraction(0))


def _quiz_settings(blueprint: Blueprint) -> Iterator[str]:
    if minutes := blueprint.minutes:
        yield f"A bank holds no time limit. Set the exam’s, {minutes} min, in the quiz’s Timing."
    if blueprint.instructions:
        yield "A bank holds no instructions. Copy the exam’s into the quiz’s Description."


def _marks_a_point(questions: Sequence[BankQuestion]) -> int:
    def is_coarse(question: BankQuestion) -> bool:
        work = max(source.alternative.frame.work for source in question.sources)
        # An author has chosen the points of each part, so each must come out whole.
        own = (each for each in question.sources if each.alternative.question.question)
        shares = [question.full_points, *(part.points for each in own for part in each.parts)]
        parts = (part for each in question.sources for part in each.parts)
        shares += [part.points for part in parts if part.points.denominator == 2]
        if any((points * scale).denominator > 1 for points in shares):
            return True
        return 0 < question.points * scale < _MARKS_A_GAP * work

    scale, most = 1, max(question.points for question in questions)
    while 0 < most * scale < _MOST_MARKS and any(map(is_coarse, questions)):
        scale *= 10
    return max(each for each in _SCALES if each <= scale and most * each <= _MOST_MARKS)


def _category(*titles: str) -> bytes:
    # A slash at either end would run into the separator. Moodle trims the space again.
    names = [re.sub(r"\A(?=/)|(?<=/)\Z", " ", name(title)).replace("/", "//") for title in titles]
    path = "/".join(["$course$", *names])
    return (
        f'<question type="category"><category><text>{path}</text></category></question>\n'.encode()
    )
