"""Backups, one student's data, and the stores of earlier releases."""

import json
import re
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.course_support import Class, app_on, browser_of, text_of
from tests.exam_support import everything, exam_of
from webapp.cli import main
from webapp.exams.design import building
from webapp.exams.design.roster import Student
from webapp.exams.exam import Override
from webapp.exams.scripts import Script
from webapp.parallel import Workers
from webapp.problems.syllabus import Syllabus
from webapp.store import courses, exams, gradebooks, grades, jobs, practice, scripts
from webapp.store.classes import Online, OnPaper
from webapp.store.database import FILE, Database
from webapp.store.scans import showing

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.sqlite"))
PEOPLE = [Student(id="gone-id", name="Gone Sample"), Student(id="stays-id", name="Stays Sample")]


def run(*arguments, **more):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False, **more)


@pytest.fixture
def course(database):
    made = Class(database, people=PEOPLE)
    courses.change_syllabus(database, made.id, lambda _: Syllabus(textbook="iir"))
    made.exam_id = made.assign("evaluation")
    paper_exam = exam_of("evaluation", people=PEOPLE)
    sat = [
        Script(p.code, p.student, [{"tp": f"{p.student.id} on paper"}]) for p in paper_exam.papers
    ]
    exams.share(
        database, scripts.add_exam(database, made.owner, paper_exam, sat), made.id, made.owner
    )
    for index, student in enumerate(PEOPLE):
        sitting = made.sitting(made.exam_id, index)
        attempt = sitting.save({"tp": (text := f"{student.id} online")}).attempt
        given = Override(student=student.id, question=1, cell="tp", text=text, credit=1, who="T")
        grades.override(database, attempt, 1, "tp", given)
        assert sitting.grade.points > 0
        adjusting = student.id, "1", f"{student.name} was ill", "T"
        exams.change(database, made.exam_id, lambda e, a=adjusting: building.with_adjustment(e, *a))
    return made


@pytest.mark.parametrize("to", ["sqlite", "postgresql"])
def test_a_backup_restores_whole_to_either_database(course, place, to, tmp_path, request):
    url = request.getfixturevalue("cluster").new_database() if to == "postgresql" else None
    options = ["--database", url] if url else ["--data", tmp_path / "other"]
    assert run("backup", tmp_path / "copy", *place.options).exit_code == 0
    assert "never overwrites" in run("backup", tmp_path / "copy", *place.options).output
    assert run("restore", tmp_path / "copy", *options).exit_code == 0
    with closing(Database(tmp_path / "other", url)) as other:
        assert everything(other) == everything(course.database)
        new = Class(other)  # ids go on after the restored ones
        assert new.sitting(new.assign("heaps")).save({"x": "1"}).changes


def test_backup_and_restore_are_safe_while_saves_go_on(course, place, tmp_path):
    sitting, acknowledged, over = course.sitting(course.exam_id), [], threading.Event()

    def work():
        while not over.wait(0.005):
            sitting.save({"fp": (text := str(len(acknowledged))), "fn": text})
            acknowledged.append(text)

    (student := threading.Thread(target=work)).start()
    try:
        run("backup", tmp_path / "copy", *place.options)
        assert "--replace" in run("restore", tmp_path / "copy", *place.options).output
        assert run("restore", tmp_path / "copy", "--replace", *place.options).exit_code == 0
        assert student.is_alive()
    finally:
        over.set()
        student.join()
    [before] = tmp_path.glob("before-restore-*")
    found = {row.text for row in everything(course.database)["entries"]}
    for path in (tmp_path / "copy", before):
        with closing(sqlite3.connect(path)) as copy:
            rows = copy.execute("SELECT key, text FROM entries").fetchall()
        assert [t for key, t in rows if key == "fp"] == [t for key, t in rows if key == "fn"]
        found |= {text for _, text in rows}
    assert acknowledged and set(acknowledged) <= found


@pytest.mark.parametrize("content", [b"", b"no database " * 99, "cut", "later"])
def test_what_is_no_backup_changes_nothing(course, place, tmp_path, content):
    run("backup", copy := tmp_path / "copy", *place.options)
    if content == "later":
        with closing(sqlite3.connect(copy)) as connection, connection:
            connection.execute("UPDATE alembic_version SET version_num = '9999'")
    else:
        copy.write_bytes(copy.read_bytes()[:50_000] if content == "cut" else content)
    before = everything(course.database)
    result = run("restore", copy, "--replace", *place.options)
    assert result.exit_code == 2 and str(copy) in result.output
    assert everything(course.database) == before


def test_a_mistyped_folder_gives_no_empty_backup(tmp_path):
    assert "There is no store" in run("backup", tmp_path / "copy", "--data", tmp_path / "x").output
    assert not [*tmp_path.iterdir()]


def test_an_export_has_all_of_one_student_and_nothing_of_another(course, place):
    text = run("student", "export", "gone-id", *place.options).output
    online, on_paper = json.loads(text)["exams"]
    assert [each["saves"][0]["text"] for each in (online, on_paper)] == [
        "gone-id online",
        "gone-id on paper",
    ]
    assert online["overrides"] and online["adjustments"] and online["attempts"][0]["grade"]
    assert "stays" not in text.lower() and course.students[0].link not in text
    assert run("student", "export", "gone-id", "--course", 99, *place.options).exit_code == 2


def test_erasing_leaves_no_trace_of_one_student_and_all_of_the_other(course, place):
    notes = ["Not in this file, and kept: Gone Sample (gone-id)."]
    jobs.create(course.database, course.owner, jobs.Job(title="Roster", notes=notes))
    other = run("student", "export", "stays-id", *place.options).output
    assert run("student", "erase", "gone-id", *place.options, input="n\n").exit_code == 1
    assert "gone-id" in str(everything(course.database))
    assert run("student", "erase", "gone-id", *place.options, input="y\n").exit_code == 0
    assert not re.search("gone-id|Gone Sample", str(everything(course.database)))
    assert not [file for file in place.folder.glob("*") if b"gone-id" in file.read_bytes()]
    assert run("student", "export", "stays-id", *place.options).output == other
    results, _ = Online(course.database, course.exam_id, None).results(Workers())
    assert [student.id for student, _ in results.rows] == ["stays-id"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_the_store_of_a_release_opens_whole(release, place):
    """releases/README.md says what is in it."""
    if place.url:
        assert run("restore", release, *place.options).exit_code == 0
    else:
        place.folder.mkdir()
        shutil.copyfile(release, place.folder / FILE)
    expected = json.loads(release.with_suffix(".json").read_text())
    with closing(Database(*place)) as database:
        sources = Online(database, 1, None), Online(database, 2, None), OnPaper(database, 3)
        found = [[grade.data() for grade in each.results(Workers())[0].grades] for each in sources]
        tries = [
            each.model_dump(mode="json") for own in practice.of_course(database, 1) for each in own
        ]
        assert courses.load(database, 1).syllabus == Syllabus(**expected.get("syllabus", {}))
        if "scanned" in expected:
            [scanned] = OnPaper(database, 4).results(Workers())[0].grades
            assert scanned.data()["points"] == expected["scanned"]
            assert showing.for_a_marker(database, showing.script_ids(database, 4).popitem()[1], 1)
        if "term" in expected:
            standings = gradebooks.read_completed(database, 1, Workers()).book.standings
            assert [[each.percent, each.grade] for each in standings] == expected["term"]
    assert found == expected["grades"] and tries == expected.get("tries", [])
    student, teacher = browser_of(app := app_on(place)), browser_of(app)
    student.post(f"/link/{expected['link']}")
    assert "by the late policy" in text_of(student.get("/work/1/result"))
    teacher.post("/sign-in", data={"login": "teacher", "password": expected["password"]})
    assert "no: too late" in text_of(teacher.get("/assignments/2/students/2/saves"))


def test_erased_text_leaves_the_log_once_a_reader_is_done_and_saves_go_on_meanwhile(tmp_path):
    course = Class(database := Database(tmp_path))
    sitting = course.sitting(course.assign("heaps"))
    forgetting = threading.Thread(target=database.forget_deleted)
    with database.reading() as connection:
        connection.exec_driver_sql("SELECT * FROM attempts").all()
        sitting.save({"ratio": "1"})
        forgetting.start()
        sitting.save({"ratio": "2"})
        assert forgetting.is_alive()
    forgetting.join()
    assert (tmp_path / f"{FILE}-wal").stat().st_size == 0
