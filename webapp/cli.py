"""The `stepmark` command. A subcommand's module is loaded only to run it, so help is instant."""

import copy
import gc
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

# Each one's module in `commands`, and its line of help.
COMMANDS = {
    "serve": ("server", "Serve the pages and the API."),
    "demo": ("server", "Serve a course full of made-up work."),
    "list": ("problems", "List the exercises."),
    "generate": ("problems", "Print problems as JSON, one a line."),
    "solve": ("problems", "Solve the problems in a file."),
    "check": ("problems", "Mark the answers in a file of problems."),
    "theme": ("problems", "Vet a theme file."),
    "new-exercise": ("authoring", "Write a small exercise to start your own from."),
    "check-exercise": ("authoring", "Check an exercise, or a question of your own."),
    "import-questions": ("importing", "Turn a Moodle question bank into question files."),
    "exam": ("exam", "Build, export and grade paper exams."),
    "invite": ("server", "Print a one-time link for an instructor."),
    "lti": ("lti", "Connect Moodle, Canvas or another LMS."),
    "backup": ("server", "Copy the store to one file."),
    "restore": ("server", "Fill the store from a backup."),
    "student": ("server", "Export or erase one student's data."),
}

# These commands run whatever state the exercises are in.
_NEED_NO_EXERCISES = (
    "invite",
    "lti",
    "backup",
    "new-exercise",
    "check-exercise",
    "import-questions",
)


def _use_exercises(ctx: click.Context, _: click.Parameter, directories: tuple[Path, ...]) -> None:
    """Add the directories to those named earlier. The command that will run loads them at once."""
    is_last = not isinstance(ctx.command, click.Group)
    if not (directories or is_last):
        return
    from webapp.problems.registry import EXERCISES, from_directories

    if directories:
        ctx.meta["exercises"] = (*ctx.meta.get("exercises", ()), *directories)
        ctx.find_root().with_resource(from_directories(ctx.meta["exercises"]))
    if is_last:
        EXERCISES.load_if_extended()


_EXERCISES = click.Option(
    ["--exercises"],
    metavar="DIR",
    type=click.Path(path_type=Path),
    multiple=True,
    expose_value=False,
    callback=_use_exercises,
    help="Load each exercise folder in DIR.  [env var: STEPMARK_EXERCISES]",
)


def _taking_exercises(command: click.Command) -> click.Command:
    """Return a copy of the command in which it and all its subcommands have the option."""
    command = copy.copy(command)
    command.params = [*command.params, _EXERCISES]
    if isinstance(command, click.Group):
        command.commands = {name: _taking_exercises(c) for name, c in command.commands.items()}
    return command


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        from webapp.commands.refusals import refusing

        gc.set_threshold(10_000)  # modules, sheets and tables are many small objects that stay
        with refusing():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        members = vars(import_module(f"webapp.commands.{COMMANDS[cmd_name][0]}")).values()
        command = next(c for c in members if isinstance(c, click.Command) and c.name == cmd_name)
        return command if cmd_name in _NEED_NO_EXERCISES else _taking_exercises(command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in COMMANDS.items()])


@click.group(cls=_Commands, params=[_EXERCISES])
@click.version_option(package_name="stepmark")
def main() -> None:
    """Exercises in information retrieval and text classification, marked step by step."""
    # Windows would write a redirected ⊥ in a code page that lacks it.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
