"""A Canvas quiz as a zip of QTI 1.2: a group for each step, which draws one of the variants."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import cycle, islice, pairwise
from typing import NamedTuple

from webapp.errors import BadInput
from webapp.exams.design.blueprint import Blueprint
from webapp.exams.exam import Exam
from webapp.exams.points import counted
from webapp.exams.tasks import Part
from webapp.export.banks import losses, markup
from webapp.export.banks.canvas_items import IMAGES, CanvasItems, items, metadata
from webapp.export.banks.questions import BankQuestion, nothing_to_export, questions_of
from webapp.parallel import Workers
from webapp.wording import plural

_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'
_LARGEST = 2_000_000_000  # bytes of a file in a plain zip
_LONGEST_TITLE = 255

_STEPS_APART = (
    "Each step is a question of its own, and Canvas draws its variant independently. So a student "
    "works on different data from step to step, and the quiz takes longer than the paper."
)
_NO_MISTAKES = (
    "Known mistakes are not named, since Canvas would import them as right answers. The general "
    "feedback has the worked solution."
)
_MISTAKES_OF_CHOICES = (
    "A known mistake is named only where it is one of an own question’s choices, since Canvas "
    "would import any other as a right answer. The general feedback has the worked solution."
)


class _Asked(NamedTuple):
    """These are the parts of a question, or of a pool's alternative, that Canvas can ask."""

    parts: Sequence[Part]
    variants: Sequence[CanvasItems]

    def runs(self, count: int) -> list[Sequence[Part]]:
        """Cut the parts into so many runs."""
        ends = (index * len(self.parts) // count for index in range(count + 1))
        return [self.parts[start:end] for start, end in pairwise(ends)]

    def share(self, run: Sequence[Part]) -> Fraction:
        return Fraction(sum(x.points for x in run), sum(x.points for x in self.parts))


def export(exam: Exam, workers: Workers) -> tuple[bytes, list[str]]:
    ident, title = _ident(exam), markup.xml(exam.blueprint.title)
    file, total, size = io.BytesIO(), Fraction(0), 0
    said: list[str] = []
    images: dict[str, bytes] = {}
    with zipfile.ZipFile(file, "w") as archive:
        with archive.open(_entry(f"{ident}/{ident}.xml"), "w") as quiz:
            quiz.write(_opening(ident, title).encode())
            for question in questions_of(exam):
                asked, lost = _asked(ident, question, workers)
                said += lost
                total += question.points if asked else 0
                for variant in (variant for each in asked for variant in each.variants):
                    images |= variant.images
                for piece in _groups(ident, question, asked) if asked else ():
                    if (size := size + len(piece)) > _LARGEST:
                        raise BadInput("The quiz would be over 2 GB. Export fewer papers.")
                    quiz.write(piece)
            quiz.write(b"</section></assessment></questestinterop>\n")
        archive.writestr(
            _entry(f"{ident}/assessment_meta.xml"), _settings(ident, exam.blueprint, total)
        )
        for name, data in images.items():
            archive.writestr(_entry(f"{IMAGES}/{name}"), data)
        archive.writestr(_entry("imsmanifest.xml"), _manifest(ident, images))
    if not total:
        raise nothing_to_export(said)
    has_own = any(each.question for each in exam.blueprint.all_questions)
    mistakes = _MISTAKES_OF_CHOICES if has_own else _NO_MISTAKES
    general = [_STEPS_APART, losses.NO_CARRY, losses.WIDE_RANGES, mistakes, losses.RANDOM_DRAW]
    if total != exam.out_of:
        said.append(f"The quiz has {counted(total)}, and the exam {counted(exam.out_of)}.")
    if minutes := exam.blueprint.minutes:
        said.append(f"The quiz has the exam’s time limit, {minutes} min. It may need a longer one.")
    return file.getvalue(), general + losses.of_hints(exam.blueprint) + said


def _ident(exam: Exam) -> str:
    """Canvas overwrites what it has imported under the same name, so each exam has its own."""
    digest = hashlib.blake2s(exam.blueprint.model_dump_json().encode(), digest_size=8)
    for paper in exam.papers:
        digest.update(json.dumps(paper.problems).encode())
    return f"stepmark_{digest.hexdigest()}"


def _entry(name: str) -> zipfile.ZipInfo:
    """It has a fixed date, so that an exam always gives the same file."""
    entry = zipfile.ZipInfo(name)
    entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
    return entry


def _asked(ident: str, question: BankQuestion, workers: Workers) -> tuple[list[_Asked], list[str]]:
    """Write the items of all the question's alternatives, and say what they lose."""
    asked: list[_Asked] = []
    said: list[str] = []
    for source in question.sources:
        variants = source.variants(partial(items, ident), workers)
        said += source.losses(variants)
        if written := [variant.written for variant in variants if variant.written]:
            parts = [x for x in source.parts if any(x.label in each.items for each in written)]
            asked.append(_Asked(parts, written))
    counts = sorted(len(each.parts) for each in asked)
    if len(counts) > 1 and counts[-1] > 1:
        said.append(
            plural(
                counts[0],
                "Question {number}: Canvas cannot keep the steps of one alternative together. A "
                "student gets one step of any alternative, for all the points.",
                "Question {number}: Canvas cannot keep the steps of one alternative together. A "
                "student gets {n} steps, as in the shortest, and each may be of any alternative.",
                number=question.number,
            )
        )
    return asked, said


def _groups(ident: str, question: BankQuestion, asked: Sequence[_Asked]) -> Iterator[bytes]:
    """Write a group for each step. In a pool, the shortest alternative says how many there are,
    and a group draws from the steps that stand at about its place in any alternative."""
    count = min(len(each.parts) for each in asked)
    passed = given = Fraction(0)
    for place, runs in enumerate(zip(*(each.runs(count) for each in asked), strict=True), 1):
        # Rounded as they run, so that they add up to the question's points.
        passed += Fraction(sum(map(_Asked.share, asked, runs)), len(asked))
        points = round(question.points * passed, 4 if question.points < 1 else 2) - given
        given += points
        first = runs[0][0]
        title = f"{question.title}: {f'step {place}' if len(asked) > 1 else first.step.title}"
        yield (
            f'<section ident="{ident}_{first.label}" title="{markup.xml(title[:_LONGEST_TITLE])}">'
            "<selection_ordering><selection><selection_number>1</selection_number>"
            f"<selection_extension><points_per_item>{float(points):g}</points_per_item>"
            "</selection_extension></selection></selection_ordering>\n"
        ).encode()
        for each, run in zip(asked, runs, strict=True):
            # Each variant gives one step of the run, so that no alternative is more likely.
            pairs = zip(cycle(each.variants), cycle(run))
            for variant, part in islice(pairs, max(len(each.variants), len(run))):
                if packed := variant.items.get(part.label):
                    kind, opening, rest = zlib.decompress(packed).split(b"\n", 2)
                    yield opening + metadata(kind.decode(), float(points)).encode() + rest
        yield b"</section>\n"


def _opening(ident: str, title: str) -> str:
    return (
        f'{_HEAD}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
        f'<assessment ident="{ident}" title="{title}"><section ident="root_section">\n'
    )


def _settings(ident: str, blueprint: Blueprint, points: Fraction) -> str:
    instructions = "".join(map(markup.paragraph, blueprint.instructions.splitlines()))
    limit = f"<time_limit>{blueprint.minutes}</time_limit>" if blueprint.minutes else ""
    return (
        f'{_HEAD}<quiz identifier="{ident}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">'
        f"<title>{markup.xml(blueprint.title)}</title><quiz_type>assignment</quiz_type>"
        f"<description>{markup.xml(instructions)}</description>{limit}"
        f"<points_possible>{float(points):g}</points_possible>"
        "<shuffle_answers>false</shuffle_answers><allowed_attempts>1</allowed_attempts>"
        # Otherwise the first to finish could pass the solutions on.
        "<hide_results>always</hide_results><available>false</available></quiz>\n"
    )


def _manifest(ident: str, images: Iterable[str]) -> str:
    files = "".join(
        f'<resource identifier="{ident}_{name}" type="webcontent" href="{IMAGES}/{name}">'
        f'<file href="{IMAGES}/{name}"/></resource>'
        for name in images
    )
    settings = f"{ident}/assessment_meta.xml"
    return (
        f'{_HEAD}<manifest identifier="{ident}_manifest" '
        'xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">'
        "<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>"
        f'<organizations/><resources><resource identifier="{ident}" type="imsqti_xmlv1p2">'
        f'<file href="{ident}/{ident}.xml"/><dependency identifierref="{ident}_meta"/></resource>'
        f'<resource identifier="{ident}_meta" href="{settings}" '
        'type="associatedcontent/imscc_xmlv1p1/learning-application-resource">'
        f'<file href="{settings}"/></resource>{files}</resources></manifest>\n'
    )
