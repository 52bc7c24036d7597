"""An exam's folder. A file in it is whole or is not there, and `exam.json` comes last.

Nearly every file has keys, problems or students' names, so only its owner may read any of them.
"""

import os
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from webapp import private_files
from webapp.errors import BadInput
from webapp.exams.answer_entry.answer_table import ANSWER_LIMITS
from webapp.exams.exam import LARGEST_EXAM, Exam, read_exam
from webapp.export.answer_files import row_for
from webapp.intake.files import as_text
from webapp.intake.tables import headed, unguarded
from webapp.marking.parsing.names import fold

EXAM = "exam.json"
SHORT_KEYS = "short-keys.pdf"
_OURS = (
    *(EXAM, "papers.pdf", "keys.pdf", "answers.csv", "answers.xlsx", "papers"),
    *("handout.csv", "handout.pdf", "variants.html", SHORT_KEYS),
)


def open_exam(folder: Path) -> Exam:
    with (folder / EXAM).open("rb") as file:
        return read_exam(file.read(LARGEST_EXAM + 1))


def require_free(folder: Path) -> None:
    if taken := [name for name in _OURS if (folder / name).exists()]:
        raise BadInput(f"{folder} has {taken[0]} already, and an exam is never overwritten.")
    nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise BadInput(f"{nearest} is no folder that can be written to.")


def create(folder: Path, files: Mapping[str, bytes]) -> None:
    require_free(folder)
    if folder.exists():
        update(folder, files)
        return
    private_files.make_folder(folder.parent)
    with tempfile.TemporaryDirectory(prefix=".stepmark-", dir=folder.parent) as scratch:
        _write(Path(scratch, "exam"), files)
        _sync_folders(Path(scratch, "exam"), files)
        Path(scratch, "exam").rename(folder)
    private_files.sync_folder(folder.parent)


def update(folder: Path, files: Mapping[str, bytes]) -> None:
    """All are written before any is put in place, so that a full disk changes nothing."""
    private_files.make_folder(folder)
    with tempfile.TemporaryDirectory(prefix=".stepmark-", dir=folder) as scratch:
        _write(Path(scratch), files)
        for name in sorted(files, key=lambda name: name == EXAM):
            private_files.make_folder((folder / name).parent)
            Path(scratch, name).replace(folder / name)
    _sync_folders(folder, files)


def is_in_use(template: Path, exam: Exam) -> bool:
    """Has someone typed into it? Then it must stay."""
    if not template.exists():
        return False
    try:
        text = as_text(template.read_bytes(), ANSWER_LIMITS)
        table = headed(text, ["paper"], most_rows=ANSWER_LIMITS.rows)
    except BadInput:
        return True
    blank = {tuple(filter(None, map(fold, row_for(paper)))) for paper in exam.by_code.values()}
    typed = (
        (tuple(fold(unguarded(cell)) for cell in row.cells if cell) for row in table.rows)
        if table
        else [()]
    )
    return not blank.issuperset(typed)


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        private_files.make_folder((folder / name).parent)
        private_files.write(folder / name, data)


def _sync_folders(folder: Path, names: Iterable[str]) -> None:
    for each in {(folder / name).parent for name in names}:
        private_files.sync_folder(each)
