"""The docs' examples run, and their lists are complete."""

import doctest
import json
import os
import re
import subprocess
import sysconfig
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.course_support import Class
from tests.exam_support import everything, exam_of
from tests.support import variant
from webapp import api
from webapp.cli import COMMANDS
from webapp.commands.exam import exam
from webapp.commands.server import serve
from webapp.exams.design.blueprint import Blueprint, Question, read_blueprint
from webapp.marking.cells import NumberCell
from webapp.marking.judge_numbers import extra_mistakes_of
from webapp.marking.parsing.typed import read_number
from webapp.problems import results
from webapp.problems.generating import classic
from webapp.problems.reading import read_problem
from webapp.problems.registry import EXERCISES
from webapp.problems.variants.vetting import LEVELS
from webapp.scanning.vision.recogniser import FOLDER_VARIABLE
from webapp.store.database import Database

ROOT = Path(__file__).parents[1]
REFERENCES = sorted(ROOT.glob("webapp/exercises/*/README.md"))


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def block(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def shell(commands, folder, **variables):
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.defpath])
    subprocess.run(["sh", "-ec", commands], cwd=folder, env={"PATH": path} | variables, check=True)


def test_the_notebooks_examples_give_what_they_show():
    outcome = doctest.testfile(str(ROOT / "docs/notebooks.md"), False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed
    assert all(f"`{name}(" in page("notebooks") for name in api.__all__ if name.islower())


@pytest.mark.thorough
def test_the_readmes_commands_run(tmp_path):
    readme = (ROOT / "README.md").read_text("utf-8")
    commands = re.findall(r"^    (stepmark (?!demo).*)", readme, re.M)
    shell("\n".join(commands), tmp_path)
    assert len(commands) == 3 and (tmp_path / "midterm/papers.pdf").exists()


def test_every_make_target_and_command_that_is_named_exists():
    text = (ROOT / "README.md").read_text("utf-8") + page("contributing")
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.M)
    assert set(re.findall(r"(?:`|^    )make ([a-z-]+)", text, re.M)) == set(targets)
    assert all(f"`{name}`" in page("interface") for name in COMMANDS)


def test_what_the_students_guide_says_can_be_typed_is_read():
    table = page("practising").partition("| decimals |")[2].partition("| a set |")[0]
    examples = re.findall("`(.*?)`", table)
    assert len(examples) > 20 and all(map(read_number, examples))


def test_the_example_problem_is_marked():
    data = json.loads(block("interface", "json"))
    cells = results.check(read_problem(data), data["answers"])["cells"]
    assert [cells[key]["verdict"] for key in data["answers"]] == ["correct", "wrong", "correct"]


@pytest.mark.parametrize("name", EXERCISES)
def test_every_step_classic_convention_and_mistake_is_listed(name):
    exercise = EXERCISES[name]
    ids = {name, *(each.id for each in (*exercise.steps, *exercise.fixed_examples))}
    for level in LEVELS:
        for cell in variant(name, 0, level).key.cells.values():
            known = extra_mistakes_of(cell) if type(cell) is NumberCell else cell.decision.mistakes
            ids |= {each[0].id for each in known}
    assert f"(../webapp/exercises/{exercise.folder.name}/README.md)" in page("exercises")
    pages = page("exercises") + "".join(path.read_text("utf-8") for path in REFERENCES)
    assert ids <= set(re.findall("`(.*?)`", pages))
    parts = exercise.sheet_questions  # a whole sheet has the conventions of its parts
    folders = [exercise.folder, *(EXERCISES[part].folder for part in parts)]
    pages = page("interface") + "".join((f / "README.md").read_text("utf-8") for f in folders)
    assert set(exercise.conventions.declared()) <= set(re.findall("`(.*?)`", pages))


def test_each_question_of_the_sheets_is_asked_by_a_classic_problem():
    rows = re.findall(r"^\| (?:recap|Bayes).*?\| `(.*?)` \| (.*) \|$", page("exercises"), re.M)
    on_sheets = {name for name, each in EXERCISES.items() if each.is_on_course_sheet}
    assert {name for name, _ in rows} == on_sheets - {"bayes-sheet"}
    for name, steps in rows:
        asked = {step.id for step in classic(EXERCISES[name]).asked}
        assert set(re.findall("`(.*?)`", steps)) <= asked


def test_the_instructors_guide_goes_from_a_roster_to_grades(tmp_path):
    (tmp_path / "roster.csv").write_text("id,name\n0042,A. Sample\n")
    shell(block("exams", "sh"), tmp_path)
    listed = re.findall(r"`(\w+\.\w+)`[,| ]", page("exams").partition("| in `midterm/`")[2])
    assert set(listed) == set(os.listdir(tmp_path / "midterm"))
    book = load_workbook(tmp_path / "midterm/answers.xlsx")
    book.active["D2"] = "blank"
    book.save(tmp_path / "midterm/answers.xlsx")
    shell(block("grading", "sh"), tmp_path)
    assert len(os.listdir(tmp_path / "midterm/grades/feedback")) == 1


def test_the_example_blueprint_builds_and_every_key_and_option_is_listed():
    members = read_blueprint(block("blueprints", "toml").encode()).model_dump()
    assert exam_of(*members.pop("questions"), **members).out_of == 15
    keys = set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", page("blueprints")))))
    assert {*Blueprint.model_fields, *Question.model_fields} <= keys
    for name, command in exam.commands.items():
        usage = re.search(rf"    stepmark exam {name} .*(\n {{8}}.*)?", page("exam-files"))[0]
        assert all(p.opts[0] in usage for p in command.params if p.opts[0].startswith("--")), name


@pytest.mark.thorough
def test_the_operators_guide_lists_every_setting_and_its_backup_restores(tmp_path):
    listed = re.findall(r"^\| `(STEPMARK_\w+)` \| `(--\w+)`", page("deployment"), re.M)
    own = {(each.envvar, each.opts[0]) for each in serve.params if each.envvar}
    assert set(listed) == own | {("STEPMARK_EXERCISES", "--exercises")}
    assert set(re.findall(r"STEPMARK_\w+", page("deployment"))) == {*dict(listed), FOLDER_VARIABLE}
    Class(database := Database(tmp_path))
    before = everything(database)
    shell(block("deployment", "sh"), tmp_path, STEPMARK_DATA=str(tmp_path))
    assert everything(database) == before and any(tmp_path.glob("before-restore-*"))


def test_links_lead_somewhere():
    for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *REFERENCES):
        for name, part in re.findall(r"\]\(([^)#:]*)#?([\w-]*)\)", path.read_text("utf-8")):
            target = path.parent / name if name else path
            assert target.exists(), (path.name, name)
            if part:
                titles = re.findall("^#+ (.*)", target.read_text("utf-8").lower(), re.M)
                assert part in [re.sub(r"[^\w-]", "", t.replace(" ", "-")) for t in titles], path
