"""An exam's files by name. The command line writes them to a folder, and the browser gets them."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count

from webapp.errors import BadInput
from webapp.exams.design.roster import Roster, Student
from webapp.exams.design.spread import Spread
from webapp.exams.exam import LARGEST_EXAM, Exam, Paper
from webapp.exams.grading.results import Results
from webapp.exams.scripts import Script
from webapp.export import answer_files, gradebook, moodle_feedback, reports
from webapp.export.exam_folder import EXAM
from webapp.export.moodle_feedback import safe_name
from webapp.export.printing import Press
from webapp.export.spreadsheets import as_csv, as_xlsx
from webapp.export.typesetting import joined
from webapp.parallel import Workers

Files = dict[str, bytes]


ANSWERS = "answers.csv"
FOR_MOODLE = "feedback-moodle.zip"


def templates(exam: Exam, spreads: Sequence[Spread]) -> Files:
    rows = answer_files.template(exam, spreads)
    padded = ([*row, *[None] * (len(rows[0]) - len(row))] for row in rows)
    return {
        ANSWERS: as_csv(padded),
        "answers.xlsx": as_xlsx({"Answers": rows}, frozen=3, all_text=True),
    }


def lists(exam: Exam, spreads: Sequence[Spread]) -> Files:
    report = reports.variants_report(exam, spreads)
    return {
        "handout.csv": as_csv([answer_files.HANDOUT, *answer_files.handout(exam)]),
        "variants.html": reports.as_file(f"{exam.blueprint.title}: the variants", report),
    }


def printed(exam: Exam, press: Press, workers: Workers) -> Files:
    return {
        "papers.pdf": press.papers(exam.papers, workers),
        "keys.pdf": press.keys(exam.versions, workers),
        "handout.pdf": press.handout(answer_files.handout(exam)),
    }


def separate(papers: Sequence[Paper], press: Press, workers: Workers) -> Files:
    names = (f"papers/{file_name(paper.code, paper.student)}" for paper in papers)
    return dict(zip(names, press.each_paper(papers, workers), strict=True))


def with_keys(papers: Sequence[Paper], press: Press, workers: Workers) -> Files:
    keys = {f"keys/{file_name(p.code, p.student)}": press.keys([[p]], workers) for p in papers}
    return separate(papers, press, workers) | keys


def grades(results: Results, notes: Sequence[str] = ()) -> Files:
    title = f"{results.exam.blueprint.title}: the class report"
    return {
        "gradebook.xlsx": gradebook.workbook(results),
        "gradebook-moodle.csv": gradebook.for_moodle(results),
        "gradebook-canvas.csv": gradebook.for_canvas(results),
        "report.html": reports.as_file(title, reports.class_report(results, notes)),
    }


def feedback(
    exam: Exam,
    scripts: Sequence[Script],
    press: Press,
    workers: Workers,
    worksheet: Roster | None,
    scanned: Callable[[Script], bytes | None] = lambda _: None,
) -> tuple[Files, list[str]]:
    """A PDF for each script, and Moodle's zip of them if it can be made; and notes on that.

    A script's marked pages come first, if it was `scanned`.
    """
    numbers = moodle_feedback.participants(exam, worksheet)
    files: Files = {}
    for_moodle, missing = {}, []
    for script, pdf in zip(scripts, press.each_feedback(exam, scripts, workers), strict=True):
        if pages := scanned(script):
            pdf = joined([pages, pdf], on_fresh_sheets=False)
        name = file_name(script.code, script.student)
        files[next(f"feedback/{n}" for n in _spellings(name) if f"feedback/{n}" not in files)] = pdf
        if script.student and script.student.id in numbers:
            for_moodle[moodle_feedback.file_name(script.student, numbers[script.student.id])] = pdf
        else:
            missing.append(script.whose)
    if not for_moodle:
        return files, [moodle_feedback.NO_PARTICIPANTS]
    notes = [f"Moodle’s worksheet does not list {whose}." for whose in missing]
    return files | {FOR_MOODLE: zipped(for_moodle)}, notes


def whole(exam: Exam, scripts: Sequence[Script], workers: Workers) -> Files:
    """All that there is to keep, in the form that the command line reads."""
    entered = {ANSWERS: as_csv(answer_files.entered(exam, scripts, workers))} if scripts else {}
    return {EXAM: exam.as_json(), **entered}


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def unpacked(data: bytes) -> tuple[bytes, bytes | None]:
    """`exam.json` and the answers, from the zip of `whole`. A bare `exam.json` has no answers."""
    if not data.startswith(b"PK"):
        return data, None
    found = {}
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        for member in archive.filelist:
            if (name := member.filename.rpartition("/")[2]) in (EXAM, ANSWERS):
                if name in found or member.file_size > LARGEST_EXAM:
                    raise BadInput(f"it has {name} twice, or larger than {LARGEST_EXAM:,} bytes")
                found[name] = archive.read(member)
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError, EOFError):
        raise BadInput("this zip file is damaged, or needs a password") from None
    if EXAM not in found:
        raise BadInput(f"this zip file has no {EXAM}")
    return found[EXAM], found.get(ANSWERS)


def file_name(code: str, student: Student | None) -> str:
    whose = safe_name(student.id, student.name) if student else ""
    return f"{whose}-{code}.pdf".lstrip("-")


def _spellings(name: str) -> Iterator[str]:
    yield name
    yield from (name.replace(".pdf", f"-{number}.pdf") for number in count(2))
