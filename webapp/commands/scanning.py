"""`stepmark exam`: where a paper's boxes are, and what its scans hold."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from webapp.commands.grades import opened, takes_exam
from webapp.commands.options import FILE, takes_fonts, warn, working
from webapp.errors import BadInput
from webapp.export import exam_folder
from webapp.export.printing import Press
from webapp.export.spreadsheets import as_csv
from webapp.parallel import Progress
from webapp.problems.validating import about
from webapp.scanning.perfect_script import perfect_script
from webapp.scanning.survey import survey_of

if TYPE_CHECKING:
    from webapp.scanning.pages import Reader
    from webapp.scanning.piles import Pile


@click.command()
@takes_exam
@click.argument("paper")
@click.option("--key", is_flag=True, help="Add what a perfect script has in each box.")
@takes_fonts
def boxes(folder: Path, paper: str, key: bool, fonts: Sequence[Path]) -> None:
    """Print a JSON line for each box of a PAPER, with its page and its place in points."""
    exam = opened(folder)
    own = exam.paper_of(paper)
    answers = {k: text for task in exam.tasks(own) for k, text in perfect_script(task).items()}
    for box in survey_of(Press.of(exam, fonts), own).boxes:
        place = {name: round(value, 2) for name, value in box.places[0].rect._asdict().items()}
        line = {"label": box.label, "page": box.page, **place, "kind": box.kind}
        if box.ticks:
            line["ticks"] = {k: [round(x, 2) for x in rect] for k, rect in box.ticks.items()}
        if key:
            line["answer"] = answers.get(box.label, "")
        click.echo(json.dumps(line, ensure_ascii=False))


@click.command()
@takes_exam
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=FILE)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line a box.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The table of answers.  [default: DIR/scanned.csv, or none with --json]",
)
@takes_fonts
def scan(
    folder: Path, files: Sequence[Path], as_json: bool, out: Path | None, fonts: Sequence[Path]
) -> None:
    """Read scanned scripts, as PDF, JPEG, PNG or TIFF, into a table of answers."""
    from webapp.scanning.pages import Reader  # most commands need no pictures
    from webapp.scanning.piles import HEADINGS, Pile

    out = out or (None if as_json else folder / "scanned.csv")
    if out and out.exists():
        raise BadInput(f"{out} exists, and may have your entries. Name another file with --out.")
    reader = Reader(opened(folder), fonts)
    pile, faults = Pile(reader), []
    with working(alone=True) as workers:
        for path in dict.fromkeys(files):
            faults += _read(path, reader, pile, workers.progress)
    rows, settled, count = [HEADINGS], 0, 0
    for paper in pile.papers:
        questions = pile.settled(paper)
        rows += pile.rows(paper, questions)
        for box in pile.boxes(paper, questions):
            settled, count = settled + box.settled, count + 1
            if as_json:
                click.echo(json.dumps(box._asdict(), ensure_ascii=False))
    if out and pile.papers:
        exam_folder.update(out.parent, {out.name: as_csv(rows)})
        said = f"Papers: {len(pile.papers):,}. Boxes settled: {settled:,} of {count:,}."
        click.echo(f"{said} The answers are in {out}", err=as_json)
    warn(pile.notes())
    if faults or not pile.papers:
        raise BadInput("\n".join(faults) or "No page is of this exam.")


def _read(path: Path, reader: "Reader", pile: "Pile", progress: Progress) -> list[str]:
    """Return the file's faults. None of them costs another page."""
    from webapp.scanning import files

    faults = []
    try:
        with about(path), files.opened(path) as pictures:
            for index in range(len(pictures)):
                progress(f"Reading {path.name}", index, len(pictures))
                try:
                    picture = pictures.picture(index)
                except BadInput as error:
                    faults.append(f"{path}: {error}")
                else:
                    pile.add(reader.read(picture), f"page {index + 1} of {path}")
    except BadInput as error:
        faults.append(str(error))
    return faults
