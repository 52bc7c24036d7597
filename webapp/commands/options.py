"""What several commands share: options, reading files, and showing progress."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from webapp.errors import BadInput
from webapp.parallel import Workers
from webapp.problems.reading import LARGEST_PROBLEM
from webapp.problems.theme_file import LARGEST_THEME_FILE, read_themes
from webapp.problems.validating import about
from webapp.problems.variants.themes import Themes

if TYPE_CHECKING:
    from webapp.problems.own_questions.definition import OwnQuestion

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_PICTURES = (".png", ".jpg", ".jpeg")


def themes_in(_: click.Context, __: click.Parameter, file: BinaryIO | None) -> Themes | None:
    if file is None:
        return None
    with about(getattr(file, "name", "<stdin>")):
        return read_themes(file.read(LARGEST_THEME_FILE + 1))


takes_themes = click.option(
    "--theme",
    "themes",
    type=click.File("rb"),
    callback=themes_in,
    help="A theme file, for variants about your own subjects.",
)
takes_fonts = click.option(
    "--fonts",
    type=FOLDER,
    multiple=True,
    envvar="STEPMARK_FONTS",
    help="A folder of fonts, for names in a script that the installed ones lack.",
)


def beside(path: Path) -> Callable[[str], bytes]:
    """Return a reader of the files that this one names, such as pictures."""

    def read_file(name: str) -> bytes:
        file = path.parent / name
        try:
            if file.suffix.lower() not in _PICTURES or _is_in_its_folder(file):
                return read(file, LARGEST_PROBLEM)
        except (OSError, ValueError, RuntimeError) as error:  # the last is a loop of links
            raise BadInput(f"{name[:80]}: {getattr(error, 'strerror', error)}") from None
        raise BadInput(
            "a picture must be a file in the question’s own folder, and no link to another place"
        )

    return read_file


def _is_in_its_folder(file: Path) -> bool:
    """A colleague's question must not put a private picture on every paper."""
    return file.resolve().parent == file.parent.resolve() and (file.is_file() or not file.exists())


def own_question_in(path: Path) -> "OwnQuestion":
    # This is slow to load, and most commands do without it.
    from webapp.problems.own_questions.reading import LARGEST_QUESTION, read_question_file

    with about(path):
        return read_question_file(read(path, LARGEST_QUESTION), beside(path))


def read(path: Path, largest: int) -> bytes:
    """One byte past the limit is enough for its reader to refuse it."""
    with path.open("rb") as file:
        return file.read(largest + 1)


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        click.echo(f"Note: {note}", err=True)


@contextmanager
def working(*, alone: bool = False) -> Iterator[Workers]:
    """With a progress bar, if a person is watching."""
    with Workers() as workers, ExitStack() as shown:
        if not alone:
            workers.start()  # before the bar, which has a thread
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress

            columns = (*Progress.get_default_columns(), MofNCompleteColumn())
            bars = shown.enter_context(
                Progress(*columns, console=Console(stderr=True), transient=True)
            )
            bar = bars.add_task("")
            workers.progress = lambda doing, done, total: bars.update(
                bar, description=doing, completed=done, total=total
            )
        yield workers
