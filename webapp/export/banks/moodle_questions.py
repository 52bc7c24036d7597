"""A variant becomes a cloze question for Moodle, and an author's free text an essay question."""

import base64
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from webapp.export.banks import authored, cloze, markup
from webapp.export.banks.gaps import Gap, Number, power_for
from webapp.export.banks.losses import Loss, Losses
from webapp.export.banks.mistakes import mistaken_ranges
from webapp.export.banks.own_parts import ALONE
from webapp.export.banks.quiz import Quiz, QuizSection
from webapp.marking.answer_types.quiz_items import Choices, DropDown, ShortAnswer

_SMALLEST = 1e-11  # some versions add 1e-14 to every tolerance
_CENTIMETRES_A_LINE = 0.6
_MOST_LINES = 40  # of an essay's box, which Moodle offers in steps of five


class Marks(NamedTuple):
    """These are the marks for the two members of a `MoodleVariant`."""

    main: int
    apart: int


class MoodleVariant(NamedTuple):
    main: bytes  # the cloze question, or the essay question if the variant has no gaps
    apart: bytes  # the essay question, if it goes into a category of its own


def write(title: str, marks: Marks, quiz: Quiz, index: int) -> tuple[MoodleVariant | None, Losses]:
    title = f"{title}, variant {index}"
    main, losses = _cloze(title, marks.main, quiz) if quiz.sections else (b"", set())
    apart = b""
    if quiz.essays and marks.apart:
        apart = _essay(f"{title} (free text)", marks.apart, quiz)
    elif quiz.essays and not main:
        main = _essay(title, marks.main, quiz)
    else:
        losses.update((Loss.POOLED_ESSAY, each.part.label) for each in quiz.essays)
    if apart or not quiz.sections:
        rubrics = (each for each in quiz.essays if each.answer.essay.rubric)
        losses.update((Loss.RUBRIC, each.part.label) for each in rubrics)
    return MoodleVariant(main, apart) if main or apart else None, frozenset(losses)


def name(title: str) -> str:
    """Moodle strips from a name whatever looks like a tag."""
    return markup.xml(title.replace("<", "‹").replace(">", "›"))


def _cloze(title: str, marks: int, quiz: Quiz) -> tuple[bytes, set[tuple[Loss, str]]]:
    sections, losses = quiz.sections, set()
    cells = [cell for section in sections for cell in section.cells]
    html = [quiz.given, quiz.context(cells, [section.part.step for section in sections])]
    if any(map(_numbers, sections)):
        html.append(markup.paragraph(quiz.how_to_type))
    shares = _shared(marks, [section.part.points for section in sections])
    powers = [power_for(_numbers(section), _SMALLEST) for section in sections]
    answers = {
        gap.cell: cloze.answers_to(gap, power)
        for section, power in zip(sections, powers, strict=True)
        for gap in _numbers(section)
    }
    width = max((len(each.value) for own in answers.values() for each in own), default=0)

    def written(section: QuizSection, gap: Gap, weight: int) -> str:
        if isinstance(gap, Number):
            return cloze.numerical(answers[gap.cell], weight, width)
        if isinstance(gap, DropDown):
            return cloze.drop_down(gap, weight)
        if isinstance(gap, Choices):
            return cloze.choices(gap, weight)
        typed = (each for each in section.gaps if isinstance(each, ShortAnswer))
        return cloze.short_answer(gap, weight, cloze.text_width(typed))

    for section, share, power in zip(sections, shares, powers, strict=True):
        weighted = zip(section.gaps, _weights(section, share), strict=True)
        gaps = (written(section, gap, weight) for gap, weight in weighted)
        html += [_introduction(section, power), section.laid_out(gaps, width)]
        if power:
            losses.add((Loss.SCALED, section.part.label))
        if section.is_own and not all(map(authored.is_just_words, _messages(section.gaps[0]))):
            losses.add((Loss.PLAIN_MESSAGE, section.part.label))
    return _question("cloze", title, "".join(html), quiz.solution(cells)), losses


def _essay(title: str, marks: int, quiz: Quiz) -> bytes:
    """All the free text shares one box, so that it is about one variant."""
    essays = quiz.essays
    asked = [quiz.given, quiz.context([], [each.part.step for each in essays])]
    asked += [markup.paragraph(ALONE if quiz.sections else ""), *(x.question for x in essays)]
    solution = "".join(
        markup.heading(each.title) + "".join(each.solution) for each in essays if each.solution
    )
    room = sum(each.answer.essay.room for each in essays)
    lines = min(5 * math.ceil(room / _CENTIMETRES_A_LINE / 5), _MOST_LINES)
    settings = (
        f"<defaultgrade>{marks}</defaultgrade><responseformat>editor</responseformat>"
        f"<responsefieldlines>{lines}</responsefieldlines>\n{_text('graderinfo', solution)}"
    )
    return _question("essay", title, "".join(asked), solution, settings)


def _question(kind: str, title: str, asked: str, solution: str, settings: str = "") -> bytes:
    return (
        f'<question type="{kind}"><name><text>{name(title)}</text></name>\n'
        f"{_text('questiontext', asked)}{_text('generalfeedback', solution)}{settings}</question>\n"
    ).encode()


def _text(tag: str, html: str) -> str:
    """Write a text with the files of its pictures."""
    html, images = markup.detached(html, "@@PLUGINFILE@@")
    files = "".join(
        f'<file name="{file}" path="/" encoding="base64">{base64.b64encode(data).decode()}</file>'
        for file, data in images.items()
    )
    return f'<{tag} format="html"><text>{markup.cdata(html)}</text>{files}</{tag}>\n'


def _shared(total: int, weights: Sequence[int | Fraction]) -> Iterator[int]:
    """Yield whole numbers in proportion to the weights, which add up to the total."""
    passed: int | Fraction = 0
    whole, given = sum(weights), 0
    for weight in weights:
        passed += weight
        due = (2 * total * passed + whole) // (2 * whole)
        yield due - given
        given = due


def _numbers(section: QuizSection) -> list[Number]:
    return [gap for gap in section.gaps if type(gap) is Number]


def _weights(section: QuizSection, marks: int) -> Iterator[int]:
    earning = [int(gap.earns) for gap in section.gaps]
    return _shared(marks, earning if any(earning) else [1] * len(earning))


def _introduction(section: QuizSection, power: int) -> str:
    is_small = any(gap.cell.quantity.precision.significant for gap in _numbers(section))
    scaled = "the value" if section.is_own else "each value"
    return section.introduction(
        f"Multiply {scaled} by 10^{power} before you type it." if power else "",
        section.help,
        "You may type 45e-6 for 45 × 10⁻⁶." if is_small else "",
    )


def _messages(gap: Gap) -> list[str]:
    if isinstance(gap, Number):
        return [message for message, *_ in mistaken_ranges(gap.cell)]
    return [*gap.feedback.values()]
