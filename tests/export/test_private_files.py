"""What the commands write is their user's alone, and is on the disk when they end."""

import os
import stat
from pathlib import Path

import pytest

from tests.exam_support import long_rows, long_table, right_answers, run
from webapp.export import exam_folder


@pytest.fixture(autouse=True)
def lax_desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = os.umask(0o022)
    yield
    os.umask(before)


def test_no_file_or_folder_of_an_exam_is_open_to_other_users():
    Path("quiz.toml").write_text('[[questions]]\nexercise = "evaluation"\n')
    run("build", "quiz.toml", "--count", 1, "--out", "made/quiz", "--separate")
    exam = exam_folder.open_exam(Path("made/quiz"))
    [paper] = exam.papers
    Path("filled.csv").write_bytes(long_table(long_rows(paper, right_answers(exam, paper))))
    run("print", "made/quiz", paper.code)
    run("grade", "made/quiz", "filled.csv", "--feedback")
    run("export", "made/quiz", "--to", "moodle", "--out", "made/bank.xml")
    made = [*Path("made").rglob("*")]
    names = {"exam.json", "keys.pdf", "keys", "gradebook.xlsx", "feedback", "bank.xml"}
    assert names <= {path.name for path in made}
    assert [path for path in made if path.stat().st_mode & 0o077] == []


def test_a_folder_that_exists_stays_as_it_is_and_an_open_file_is_closed_when_it_is_renewed():
    Path("quiz").mkdir()
    Path("quiz/exam.json").write_text("old")
    exam_folder.update(Path("quiz"), {"exam.json": b"new"})
    modes = [stat.S_IMODE(Path(name).stat().st_mode) for name in ("quiz", "quiz/exam.json")]
    assert modes == [0o755, 0o600]


@pytest.mark.parametrize("exists", [False, True])
def test_files_are_synced_before_they_are_in_place_and_their_folder_afterwards(exists, monkeypatch):
    folder, synced = Path("quiz"), set()
    if exists:
        folder.mkdir()
    file = folder / "exam.json"
    monkeypatch.setattr(os, "fsync", lambda fd: synced.add((os.fstat(fd).st_ino, file.exists())))
    exam_folder.create(folder, {"exam.json": b"{}"})
    renamed_in = folder if exists else folder.parent
    assert {(file.stat().st_ino, False), (renamed_in.stat().st_ino, True)} <= synced
