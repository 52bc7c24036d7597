"""Installs Stepmark as a stranger would, outside the checkout, and uses it.

The wheel gets the oldest dependencies that pyproject.toml allows, and the git URL the newest.
"""

import html
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import urllib.request
from pathlib import Path

from tests.scanning.composing import model_in
from tests.server import serving

ROOT = Path(__file__).parents[1].resolve()
NOTEBOOK = """
import sys, webapp
from webapp import api
from webapp.engine import entropy
assert "site-packages" in webapp.__file__ and entropy([1, 1], 2) == 1
for name in api.exercises():
    problem = api.generate(name, 1)
    assert api.check(problem, api.solve(problem)["answers"])["score"] == 1
assert [*api.exercises()][-1] == "letter-overlap"
assert not {"flask", "werkzeug", "sqlalchemy"} & set(sys.modules)
"""
PLUGIN = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "course-exercises"
version = "1"

[project.entry-points."stepmark.exercises"]
course = "course_exercises"

[tool.hatch.build.targets.wheel]
packages = ["course_exercises"]
"""


def plugin(folder):
    """Make a package of the tests' outside exercises, as their author would."""
    shutil.copytree(ROOT / "tests/outside", folder / "course_exercises")
    (folder / "pyproject.toml").write_text(PLUGIN)
    return folder


def oldest():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    needed = project["dependencies"] + extras["postgres"] + extras["scan"]
    return [each.replace(">=", "==") for each in needed]


def use(folder, *requirements):
    def run(program, *arguments):
        command = [folder / "env/bin" / program, *arguments]
        return subprocess.check_output(command, cwd=folder, text=True)

    folder.mkdir()
    subprocess.check_call([sys.executable, "-m", "venv", folder / "env"])
    requirements = (*requirements, plugin(folder / "plugin"))
    run("pip", "install", "--quiet", "--disable-pip-version-check", *requirements)
    run("python", "-c", NOTEBOOK)
    (folder / "exam.toml").write_text(run("stepmark", "exam", "blueprint", "recap"))
    run("stepmark", "exam", "build", "exam.toml", "--count", "2", "--out", "exam")
    run("stepmark", "exam", "export", "exam", "--to", "moodle", "--out", "bank.xml")
    assert (folder / "exam/keys.pdf").read_bytes().startswith(b"%PDF")

    run("stepmark", "new-exercise", "my-search", "--out", "mine")
    run("stepmark", "check-exercise", "mine/my-search")

    # The first release's store, which the server must migrate.
    shutil.copyfile(ROOT / "tests/store/releases/0001.sqlite", folder / "stepmark.sqlite")
    stepmark = folder / "env/bin/stepmark"
    with serving("serve", "--data", folder, "--port", program=stepmark, cwd=folder) as port:
        browse(port, [line.split()[0] for line in run("stepmark", "list").splitlines()])
    assert '"practice"' in run("stepmark", "student", "export", "0001", "--data", ".")


def scan(folder, status):
    """Scan the papers that `use` has printed, and return all that the command says."""
    command = [folder / "env/bin/stepmark", "exam", "scan", "exam", "exam/papers.pdf"]
    variables = os.environ | {"STEPMARK_SCAN_MODEL": str(model_in(folder))}
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def browse(port, exercises):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    files = set()

    def get(path):
        with opener.open(f"http://127.0.0.1:{port}{path}") as reply:
            body = reply.read()
        files.update(re.findall(rb'"(/static/[^"]+)"', body))
        return reply.url.partition(str(port))[2].partition("?")[0], body

    for name in exercises:
        path, page = get(f"/practice/{name}?seed=1")
        assert b'value="check:' in page and b"<math" in get(f"{path}/solution")[1]
        assert get(f"{path}/solution.pdf")[1].startswith(b"%PDF")
    for path in ("/theory/tfidf", "/drills", "/progress", "/sign-in"):
        assert b"<h1" in get(path)[1]
    assert files and all(get(html.unescape(path.decode()))[1] for path in [*files])


def repository(folder):
    """The checkout's files in one commit. From a shallow clone, pip would fetch them one by one."""
    who = ["-c", "user.name=Stepmark", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    subprocess.check_call(["git", "init", "--quiet", "--bare", folder])
    for command in (["add", "--all"], ["commit", "--quiet", "--message", "All"]):
        subprocess.check_call(["git", *who, "--git-dir", folder, "--work-tree", ROOT, *command])
    return f"git+{folder.as_uri()}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        place = Path(scratch)
        build = ["wheel", "--quiet", "--disable-pip-version-check", "--no-deps", "-w", place, ROOT]
        subprocess.check_call([sys.executable, "-m", "pip", *build])
        use(place / "wheel", *place.glob("*.whl"), *oldest())
        assert "Papers: 2." in (said := scan(place / "wheel", 0)) and "Note" not in said
        print("The wheel works, with the oldest dependencies.")
        use(place / "git", repository(place / "stepmark.git"))
        assert "stepmark[scan]" in scan(place / "git", 2)
        print("The git URL works, with the newest.")
