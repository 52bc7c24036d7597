import json
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.exam_support import long_rows, long_table, pages_of, right_answers, rows_of, run
from webapp.export.exam_folder import open_exam
from webapp.intake.files import as_text

BLUEPRINT = 'title = "Quiz"\n[[questions]]\nexercise = "heaps"\npoints = 9\n'
FILES = {"exam.json", "answers.csv", "answers.xlsx", "handout.csv", "variants.html"}
PDFS = {"papers.pdf", "keys.pdf", "handout.pdf"}


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("quiz.toml").write_text(BLUEPRINT)
    Path("roster.csv").write_text("id,name\n007,Sample One\n008,Sample Two\n")


def build(*more, out="quiz"):
    assert run("build", "quiz.toml", "--roster", "roster.csv", "--out", out, *more).exit_code == 0
    return open_exam(Path(out))


def answer(exam):
    paper = exam.papers[0]
    Path("filled.csv").write_bytes(long_table(long_rows(paper, right_answers(exam, paper))))


def refused(*arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    return result.stderr


def test_build_writes_the_exam_and_a_file_for_each_student_on_request():
    exam = build("--separate", "--spares", 1)
    assert set(os.listdir("quiz")) == FILES | PDFS | {"papers"}
    first, _, spare = exam.papers
    assert (
        first.code in pages_of(Path(f"quiz/papers/007-Sample-One-{first.code}.pdf").read_bytes())[0]
    )
    assert [*rows_of(Path("quiz/handout.csv").read_bytes())[2].values()] == [
        "",
        "",
        spare.code,
        "3",
    ]
    build("--no-pdf", out="deep/bare")
    assert set(os.listdir("deep/bare")) == FILES


@pytest.mark.thorough
def test_a_seed_gives_the_same_exam_on_any_number_of_cores():
    command = [
        sys.executable,
        "-m",
        "webapp",
        "exam",
        "build",
        "quiz.toml",
        "--count",
        "40",
        "--seed",
        "4",
        "--no-pdf",
        "--out",
    ]
    subprocess.run([*command, "many"], check=True)
    subprocess.run(
        [*command, "one"],
        check=True,
        preexec_fn=lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]),
    )
    assert Path("one/exam.json").read_bytes() == Path("many/exam.json").read_bytes()


def test_an_exam_is_never_overwritten():
    before = build("--no-pdf", out=".")
    assert "has exam.json already" in refused("build", "quiz.toml", "--count", 1, "--out", ".")
    assert "never overwritten" in refused("export", ".", "--to", "moodle", "--out", "exam.json")
    assert open_exam(Path()) == before


def test_a_build_that_fails_while_writing_leaves_nothing(monkeypatch):
    write = Path.write_bytes

    def until_full(path, data):
        if path.name == "answers.xlsx":
            raise OSError(28, "No space left on device", str(path))
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", until_full)
    for out in ("quiz", "."):
        assert "No space left" in refused(
            "build", "quiz.toml", "--count", 2, "--out", out, "--no-pdf"
        )
        assert set(os.listdir()) == {"quiz.toml", "roster.csv"}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_terminal_shows_progress_and_an_interrupted_build_leaves_nothing(how):
    screen, terminal = pty.openpty()
    command = [
        sys.executable,
        "-m",
        "webapp",
        "exam",
        "build",
        "quiz.toml",
        "--count",
        "2000",
        "--out",
        "quiz",
    ]
    process = subprocess.Popen(
        command,
        stderr=terminal,
        stdout=subprocess.PIPE,
        env=os.environ | {"TERM": "xterm"},
        # If the tests run in a shell's background, Ctrl-C is ignored, and that is inherited.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown = b""
    while b"/2000" not in shown:
        shown += os.read(screen, 4096)
    process.send_signal(how)
    # This ends only once every worker, which shares the pipe, has ended too.
    assert process.communicate(timeout=60)[0] == b""
    os.close(screen)
    assert b"Drawing question 1" in shown and process.returncode != 0
    assert set(os.listdir()) == {"quiz.toml", "roster.csv"}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["quiz.toml"], "either --count or --roster"),
        (["quiz.toml", "--count", 1, "--roster", "roster.csv"], "either --count or --roster"),
        (["quiz.toml", "--count", 5001], "1<=x<=5000"),
        (["quiz.toml", "--count", 1, "--seed", "x"], "seed: “x” is not a whole number"),
        (["quiz.toml", "--count", 1, "--avoid", "."], "exam.json: No such file"),
        (["roster.csv", "--count", 1], "roster.csv: not valid TOML"),
        (["quiz.toml", "--roster", "quiz.toml"], "quiz.toml: No row names the columns"),
    ],
)
def test_bad_input_exits_2_with_its_place_and_cause(arguments, said):
    assert said in refused("build", *arguments, "--out", "quiz")
    assert not Path("quiz").exists()


def test_a_fixed_problem_is_read_from_beside_the_blueprint_and_too_few_variants_are_said():
    Path("own").mkdir()
    Path("own/b.toml").write_text(
        '[[questions]]\nproblem = "p.json"\n[[questions]]\nexercise = "one-of"\n'
        'level = "easy"\nsteps = ["totals"]'
    )
    assert "question 1: problem: p.json: No such file" in refused(
        "build", "own/b.toml", "--count", 1, "--out", "x"
    )
    Path("own/p.json").write_text(
        '{"exercise": "chi-square", "given": {"n11": 1, "n10": 2, "n01": 3, "n00": 4}}'
    )
    result = run("build", "own/b.toml", "--count", 40, "--out", "x", "--no-pdf")
    assert "Question 1 (chi-square) is a fixed problem" in result.stderr
    assert "Question 2 (one-of) has too few variants for this class" in result.stderr


def test_grading_needs_only_exam_json_and_keeps_adjustments_and_drops():
    answer(build("--no-pdf"))
    Path("alone").mkdir()
    Path("quiz/exam.json").rename("alone/exam.json")

    def grade():
        [line] = run("grade", "alone", "filled.csv", "--json").stdout.splitlines()
        return [json.loads(line)[name] for name in ("points", "out_of", "unmarked")]

    assert grade() == [7, 9, ["1e"]]
    assert "reason: is empty" in refused("adjust", "alone", "007", "-1.5")
    run("adjust", "alone", "007", "-1.5", "--reason", "Notes", "--who", "TA")
    run("drop", "alone", "1e", "--reason", "Not taught", "--who", "TA")
    assert grade() == grade() == [5.5, 7, []]
    run("adjust", "alone", "7", "-1.5", "--undo")
    run("drop", "alone", "1e", "--undo")
    assert grade() == [7, 9, ["1e"]]


def test_grading_prints_for_a_person_and_writes_feedback_on_request():
    exam = build("--no-pdf")
    answer(exam)
    result = run("grade", "quiz", "filled.csv", "--feedback")
    assert [line.split() for line in result.stdout.splitlines()[:2]] == [
        f"{exam.papers[0].code} 007 Sample One 7 of 9 so far; unmarked: 1e".split(),
        ["008", "Sample", "Two", "absent"],
    ]
    assert "grading worksheet" in result.stderr
    assert os.listdir("quiz/grades/feedback") == [f"007-Sample-One-{exam.papers[0].code}.pdf"]
    assert "answers.csv: There is no answer in it" in refused("grade", "quiz", "quiz/answers.csv")


def test_correcting_a_student_renews_an_untouched_template():
    build("--no-pdf")
    assert not run("correct", "quiz", "007", "--name", "Sample Other").stderr
    assert rows_of(Path("quiz/answers.csv").read_bytes())[0]["name"] == "Sample Other"


@pytest.mark.parametrize("entry", [b"Sample One,,42", b"Sample One,absent,", b"Somebody Else,,"])
def test_adding_and_replacing_renew_the_files_but_never_a_template_that_is_in_use(entry):
    old = build()
    typed = Path("quiz/answers.csv").read_bytes().replace(b"Sample One,,", entry)
    Path("quiz/answers.csv").write_bytes(typed)
    Path("roster.csv").write_text("id,name\n007,Sample One\n009,Sample Three\n")
    assert "answers.csv has entries" in run("add", "quiz", "--roster", "roster.csv").stderr
    run("add", "quiz", "--id", "010", "--name", "Sample Four")
    said = run("replace", "quiz", "008", "--question", 1).stdout
    new = open_exam(Path("quiz"))
    assert [paper.student.id for paper in new.papers] == ["007", "008", "009", "010"]
    assert (new.papers[0], new.withdrawn) == (old.papers[0], [old.papers[1]])
    assert new.papers[1].code in pages_of(Path(said.split(": ")[1].strip()).read_bytes())[0]
    printed = " ".join(pages_of(Path("quiz/papers.pdf").read_bytes()))
    assert [code for code in new.by_code if code not in printed] == [old.papers[1].code]
    assert Path("quiz/answers.csv").read_bytes() == typed
    assert "Sample Four" in as_text(Path("quiz/answers.xlsx").read_bytes())


def test_an_exam_is_printed_later_whole_or_one_paper_with_its_key():
    code = build("--no-pdf").papers[1].code
    paper, key = run("print", "quiz", code.lower()).stdout.split()
    assert "Not for students" in pages_of(Path(key).read_bytes())[0]
    assert "Not for students" not in pages_of(Path(paper).read_bytes())[0]
    run("print", "quiz")
    assert set(os.listdir("quiz")) == FILES | PDFS | {"papers", "keys"}


@pytest.mark.parametrize(("to", "start"), [("moodle", b"<?xml"), ("canvas", b"PK")])
def test_export_writes_the_bank_and_says_what_it_loses(to, start):
    build("--no-pdf")
    assert "What the export loses:\n- " in run("export", "quiz", "--to", to, "--out", "bank").stdout
    assert Path("bank").read_bytes().startswith(start)
