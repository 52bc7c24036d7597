"""An author starts an exercise with one command, and checks it with another."""

import re
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from tests.authoring.test_checks import ALL_ACCEPTABLE, ASK_F1, listing, starter_with, stepmark
from tests.sizes import sized
from webapp import api
from webapp.authoring.checks.faults import authors_line
from webapp.authoring.checks.running import CHECKS
from webapp.authoring.checks.students import constant
from webapp.errors import BadInput
from webapp.marking.score import score
from webapp.marking.sheet import Work
from webapp.problems.generating import generate
from webapp.problems.loading import load_folder
from webapp.problems.registry import from_directories

# The checks must run where only Stepmark's own dependencies are installed.
WITHOUT_TEST_TOOLS = """
import sys
sys.modules.update(dict.fromkeys(["pytest", "hypothesis", "playwright", "numpy", "scipy", "tests"]))
from webapp.cli import main
main()
"""


@pytest.mark.thorough
def test_a_new_exercise_passes_every_check_and_ruff(tmp_path):
    folder = tmp_path / "my course" / "Search-2"
    said = stepmark("new-exercise", folder.name, "--out", folder.parent).output
    assert f"stepmark check-exercise '{folder}'" in said and "/practice/search-2" in said
    command = [sys.executable, "-c", WITHOUT_TEST_TOOLS, "check-exercise", folder]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert (checked.returncode, checked.stderr) == (0, ""), checked.stdout
    assert f"All {len(CHECKS) + 1} checks pass." in checked.stdout
    subprocess.run([sys.executable, "-m", "ruff", "check", "--isolated", folder], check=True)


def test_a_new_exercise_overwrites_nothing(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/exercise.py").write_text("my work")
    result = stepmark("new-exercise", "mine", "--out", tmp_path)
    assert result.exit_code == 2 and "exists already" in result.output
    assert [path.read_text() for path in (tmp_path / "mine").iterdir()] == ["my work"]


@pytest.mark.parametrize("name", ["../up", "a.b", "two words", "", "x" * 41, "TFIDF", "one_of"])
def test_a_name_that_would_not_load_is_refused(name, tmp_path):
    assert stepmark("new-exercise", name, "--out", tmp_path / "new").exit_code == 2
    assert not any(tmp_path.iterdir())


def test_a_folder_without_an_exercise_exits_with_2(tmp_path):
    assert stepmark("check-exercise", tmp_path / "absent").exit_code == 2
    result = stepmark("check-exercise", tmp_path)
    assert result.exit_code == 2 and "has no exercise.py" in result.output


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"class Search(Given):": "class Search(Given)"}, "exercise.py, line 22"),
        ({"expectations.toml": "pined = 1"}, "expectations.toml: pined: is not one of pinned"),
        ({'"found": 6': '"found": 60'}, "FAILED  Its fixed examples can be solved."),
        ({'(2 P R) / (P + R)",': '\\\\frac{P}{R}",'}, "is LaTeX"),
    ],
)
def test_a_fault_exits_with_1_and_holds_back_the_checks_that_rest_on_it(
    changes, expected, tmp_path
):
    result = stepmark("check-exercise", starter_with(changes, tmp_path))
    assert result.exit_code == 1 and result.output.count("FAILED") == 1
    assert expected in result.output and "The other checks can run" in result.output


def test_a_search_that_finds_nothing_names_the_rule_and_blames_no_convention(tmp_path, monkeypatch):
    monkeypatch.setattr("webapp.problems.generating._ATTEMPTS", 50)
    exercise = load_folder(
        starter_with(listing("tricky_needs_trap=True") | ALL_ACCEPTABLE, tmp_path)
    )
    with pytest.raises(
        BadInput, match=r"no fair tricky.*no tie and no undefined value \(50\)"
    ) as e:
        generate(exercise, 0, "tricky")
    assert "convention" not in str(e.value)


def test_a_guess_earns_little_in_a_new_exercise_of_any_name(tmp_path):
    """The variants of an exercise follow from its id."""
    for name in ["nearest", *(f"name-{n}" for n in range(sized(quick=2, thorough=50)))]:
        stepmark("new-exercise", name, "--out", tmp_path)
        exercise = load_folder(tmp_path / name)
        problems = [generate(exercise, seed, "standard") for seed in range(30)]
        for text in ("0", "0.5", "1"):
            shares = [score(each.mark(Work(constant(each, text)))).share for each in problems]
            assert sum(shares) / len(shares) < 0.05, (name, text)


@pytest.mark.parametrize(
    ("wrong", "said"), [("[][1]", "IndexError"), ("recall + 1", "A cell is used as a number")]
)
@pytest.mark.parametrize("command", ["exam", "generate"])
def test_any_command_names_the_authors_line_and_no_traceback(command, wrong, said, tmp_path):
    folder = starter_with({ASK_F1: f"{wrong}\n    {ASK_F1}"}, tmp_path)
    (blueprint := tmp_path / "quiz.toml").write_text(f'[[questions]]\nexercise = "{folder.name}"')
    arguments = {
        "exam": ["exam", "build", blueprint, "--count", 2, "--out", tmp_path / "quiz"],
        "generate": ["generate", folder.name],
    }
    result = stepmark(*arguments[command], "--exercises", tmp_path)
    assert result.exit_code == 2 and said in result.output and "webapp/" not in result.output
    assert re.search(rf"exercise.py, line \d+:\s+{re.escape(wrong)}", result.output)


def test_the_authors_line_is_found_in_the_error_of_a_worker_process(tmp_path):
    folder = starter_with({ASK_F1: f"[][1]\n    {ASK_F1}"}, tmp_path)
    with (
        from_directories([tmp_path]),
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
        pytest.raises(IndexError) as raised,
    ):
        pool.submit(api.generate, folder.name).result()
    assert authors_line(raised.value, folder)[1].strip() == "[][1]"


def test_a_fault_of_our_own_keeps_its_traceback(tmp_path, monkeypatch):
    starter_with({}, tmp_path)
    monkeypatch.setattr("webapp.marking.sheet.Sheet.begin", lambda *_: [][1])
    with pytest.raises(IndexError):
        stepmark("generate", "tfidf", "--exercises", tmp_path)
