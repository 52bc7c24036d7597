"""The time of `stepmark --help`, beside Python's own and click's, turn by turn."""

import compileall
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from statistics import median

import webapp

COMMANDS = {
    "python -c pass": [sys.executable, "-c", "pass"],
    "python -c 'import click'": [sys.executable, "-c", "import click"],
    "stepmark --help": [Path(sysconfig.get_path("scripts")) / "stepmark", "--help"],
}


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def as_installed():
    """pip compiles what it installs. Where no bytecode is written, each start would do it anew."""
    compileall.compile_dir(Path(webapp.__file__).parent, quiet=1)


if __name__ == "__main__":
    as_installed()
    turns = [[*map(seconds, COMMANDS.values())] for _ in range(50)]
    medians = [*map(median, zip(*turns, strict=True))]
    for name, each in zip(COMMANDS, medians, strict=True):
        print(f"{name}: {1000 * each:.0f} ms, {each / medians[0]:.1f} times")
