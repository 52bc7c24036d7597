"""`stepmark exam`: making an exam, changing it, and exporting it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import click

from webapp.commands import grades, scanning
from webapp.commands.grades import opened, roster_in, takes_exam
from webapp.commands.options import (
    FILE,
    FOLDER,
    beside,
    read,
    takes_fonts,
    takes_themes,
    warn,
    working,
)
from webapp.errors import BadInput
from webapp.exams.design import building, correcting
from webapp.exams.design.blueprint import LARGEST_BLUEPRINT, READY, Blueprint, read_blueprint
from webapp.exams.design.roster import MOST_STUDENTS, Roster
from webapp.exams.design.spread import Spread, spread
from webapp.exams.exam import Exam
from webapp.export import bundles, exam_folder
from webapp.export.printing import Press
from webapp.parallel import Workers
from webapp.problems.generating import read_seed
from webapp.problems.validating import about
from webapp.problems.variants.themes import Themes
from webapp.wording import plural

_HOW_MANY = click.IntRange(1, MOST_STUDENTS)
_takes_roster = click.option(
    "--roster", type=FILE, help="The class: CSV, XLSX or ODS, with id and name."
)
_takes_spares = click.option(
    "--spares", default=0, type=click.IntRange(0, MOST_STUDENTS), help="Unnamed papers to add."
)


@click.group(commands=[grades.grade, grades.adjust, grades.drop, scanning.boxes, scanning.scan])
def exam() -> None:
    """Make exam papers, and grade their answers."""


@exam.command(name="blueprint")
@click.argument("name", type=click.Choice([*READY], case_sensitive=False))
def ready_blueprint(name: str) -> None:
    """Print a ready blueprint, to save and edit."""
    click.echo(READY[name].read_text("utf-8"), nl=False)


@exam.command()
@click.argument("blueprint", metavar="BLUEPRINT.toml", type=FILE)
@click.option("--count", type=_HOW_MANY, help="So many unnamed papers, in place of a roster.")
@_takes_roster
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--seed", metavar="N", help="To get the same exam again. A fresh secret, if left out."
)
@click.option("--no-pdf", is_flag=True, help="Leave out the PDFs.")
@click.option("--separate", is_flag=True, help="Also write a PDF for each student.")
@click.option("--versions", metavar="K", type=_HOW_MANY, help="Share K versions among the class.")
@_takes_spares
@click.option("--avoid", type=FOLDER, multiple=True, help="An earlier exam, not to be repeated.")
@takes_fonts
@takes_themes
def build(
    blueprint: Path,
    count: int | None,
    roster: Path | None,
    out: Path,
    seed: str | None,
    no_pdf: bool,
    separate: bool,
    versions: int | None,
    spares: int,
    avoid: Sequence[Path],
    fonts: Sequence[Path],
    themes: Themes | None,
) -> None:
    """Make a paper for each student, with keys and answer templates."""
    if (count is None) == (roster is None):
        raise click.UsageError("Give either --count or --roster.")
    if no_pdf and separate:
        raise click.UsageError("--separate makes PDFs, and --no-pdf asks for none.")
    exam_folder.require_free(out)
    design = _blueprint(blueprint)
    students, columns = roster_in(roster) if roster else ([], Roster())
    order = building.Order(
        [*students, *[None] * ((count or 0) + spares)],
        columns,
        versions,
        [*map(opened, avoid)],
        None if seed is None else read_seed(seed),
    )
    with working() as workers:
        with about(blueprint):
            made, spreads = building.build(design, order, workers, themes)
        press = None if no_pdf else Press.of(made, fonts)
        files, notes = _files(made, spreads, press, workers)
        if press and separate:
            files |= bundles.separate(made.papers, press, workers)
    exam_folder.create(out, files)
    click.echo(plural(len(made.papers), "1 paper in {out}", "{n:,} papers in {out}", out=out))
    warn(notes)


@exam.command()
@takes_exam
@click.option("--id", "student_id", help="A late student’s id.")
@click.option("--name", default="", help="Their name.")
@click.option("--email", default="", help="Their email, by which Moodle can find them.")
@_takes_roster
@_takes_spares
@takes_fonts
@takes_themes
def add(
    folder: Path,
    student_id: str | None,
    name: str,
    email: str,
    roster: Path | None,
    spares: int,
    fonts: Sequence[Path],
    themes: Themes | None,
) -> None:
    """Add papers for late students. Of a roster, those who have none get one."""
    old = opened(folder)
    if (student_id and roster) or not (student_id or roster or spares):
        raise click.UsageError("Give --id or --roster, or --spares.")
    one = correcting.typed_student(student_id or "", name) if student_id or name or email else None
    if one:
        correcting.require_free(old, one, email)
    students, columns = roster_in(roster) if roster else ([one] if one else [], Roster())
    with working() as workers:
        new = building.with_students(old, [*students, *[None] * spares], columns, workers, themes)
        new = correcting.with_email(new, one, email) if one else new
        said = _revise(folder, old, new, fonts, workers)
    _report(*said)


@exam.command()
@takes_exam
@click.argument("paper")
@click.option("--id", "student_id", help="The student’s right id.")
@click.option("--name", help="Their right name.")
@click.option("--email", help="Their right email.")
@takes_fonts
def correct(
    folder: Path,
    paper: str,
    student_id: str | None,
    name: str | None,
    email: str | None,
    fonts: Sequence[Path],
) -> None:
    """Correct the student of a PAPER, or name an unnamed one. Its code and problems stay."""
    if (student_id, name, email) == (None, None, None):
        raise click.UsageError("Give --id, --name or --email.")
    old = opened(folder)
    own = old.paper_of(paper)
    was_id, was_name = (own.student.id, own.student.name) if own.student else ("", "")
    student = correcting.typed_student(student_id or was_id, name or was_name)
    email = correcting.email_of(old, own.student) if email is None else email
    new = correcting.with_details(old, own, student, email)
    with working() as workers:
        _, notes = _revise(folder, old, new, fonts, workers)
    if was_id not in ("", student.id):
        notes.append(f"If a table of answers has the old id “{was_id}”, correct it there too.")
    _report([f"Paper {own.code} is for {student.name} ({student.id})."], notes)


@exam.command()
@takes_exam
@click.argument("paper")
@click.option("--question", type=int, help="Only this question. All, if left out.")
@takes_fonts
@takes_themes
def replace(
    folder: Path, paper: str, question: int | None, fonts: Sequence[Path], themes: Themes | None
) -> None:
    """Draw a PAPER anew. Name it by its code, or by its student's id."""
    old = opened(folder)
    with working() as workers:
        new = building.with_replaced(old, old.paper_of(paper), question, workers, themes)
        said = _revise(folder, old, new, fonts, workers)
    _report(*said)


@exam.command(name="print")
@takes_exam
@click.argument("papers", metavar="[PAPER]...", nargs=-1)
@click.option("--separate", is_flag=True, help="Also write a PDF for each student.")
@click.option("--short-keys", is_flag=True, help="Also write a one-page key for each version.")
@takes_fonts
def print_exam(
    folder: Path, papers: Sequence[str], separate: bool, short_keys: bool, fonts: Sequence[Path]
) -> None:
    """Write an exam's PDFs and lists again, or only these papers with their keys."""
    found = opened(folder)
    chosen = [*map(found.paper_of, papers)]
    notes: list[str] = []
    with working() as workers:
        press = Press.of(found, fonts)
        if chosen:
            files = bundles.with_keys(chosen, press, workers)
        else:
            kept = _typed_into(folder, found)
            files, notes = _files(found, spread(found, workers), press, workers, kept)
            files |= bundles.separate(found.papers if separate else [], press, workers)
        if short_keys:
            files[exam_folder.SHORT_KEYS] = press.short_keys(found.versions, workers)
    exam_folder.update(folder, files)
    _report([str(folder / name) for name in files] if chosen else [f"Written to {folder}"], notes)


@exam.command()
@takes_exam
@click.option("--to", required=True, type=click.Choice(["moodle", "canvas"], case_sensitive=False))
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
def export(folder: Path, to: Literal["moodle", "canvas"], out: Path) -> None:
    """Export the variants as a question bank."""
    from webapp.export.banks import bank

    if out.name == exam_folder.EXAM:
        raise BadInput(f"--out: {out} is an exam’s own file, and is never overwritten.")
    with working() as workers:
        made = bank(opened(folder), to, workers)
    exam_folder.update(out.parent, {out.name: made.data})
    click.echo(f"Written to {out}. What the export loses:")
    click.echo("".join(f"- {loss}\n" for loss in made.losses), nl=False)


def _blueprint(path: Path) -> Blueprint:
    with about(path):
        return read_blueprint(read(path, LARGEST_BLUEPRINT), beside(path))


def _files(
    made: Exam,
    spreads: Sequence[Spread],
    press: Press | None,
    workers: Workers,
    is_kept: Callable[[str], bool] = lambda name: False,
) -> tuple[bundles.Files, list[str]]:
    """All of an exam's files, but the templates that are to be kept."""
    notes = [warning for each in spreads for warning in each.warnings]
    files = {exam_folder.EXAM: made.as_json()} | bundles.lists(made, spreads)
    for name, data in bundles.templates(made, spreads).items():
        if is_kept(name):
            notes.append(
                f"{name} has entries, so it stays as it is. Add any new paper’s row to it."
            )
        else:
            files[name] = data
    return files | (bundles.printed(made, press, workers) if press else {}), notes


def _typed_into(folder: Path, exam: Exam) -> Callable[[str], bool]:
    """Tell which templates have entries, by the exam that they were written for."""
    return lambda name: exam_folder.is_in_use(folder / name, exam)


def _revise(
    folder: Path, old: Exam, new: Exam, fonts: Sequence[Path], workers: Workers
) -> tuple[list[str], list[str]]:
    press = Press.of(new, fonts) if (folder / "papers.pdf").exists() else None
    fresh = [paper for paper in new.papers if paper != old.by_code.get(paper.code)]
    files, notes = _files(new, spread(new, workers), press, workers, _typed_into(folder, old))
    if press and (folder / exam_folder.SHORT_KEYS).exists():
        files[exam_folder.SHORT_KEYS] = press.short_keys(new.versions, workers)
    exam_folder.update(folder, files | (bundles.with_keys(fresh, press, workers) if press else {}))
    lines = []
    for paper in fresh:
        file = folder / "papers" / bundles.file_name(paper.code, paper.student)
        whose = f"for {paper.student.id}" if paper.student else "unnamed"
        line = f"New paper {paper.code}, {whose}"
        lines.append(f"{line}: {file}" if press else line)
    return lines, notes


def _report(lines: Sequence[str], notes: Sequence[str]) -> None:
    click.echo("\n".join(lines))
    warn(notes)
