"""The commands that work on the store share these options, and open it in the same way."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

import click

from webapp.errors import BadInput

if TYPE_CHECKING:  # the store and the server are loaded by the commands that use them
    from webapp.store.database import Database

Command = TypeVar("Command", bound=Callable[..., Any])


def setting(name: str, **more: Any) -> Callable[[Command], Command]:
    variable = f"STEPMARK_{name.upper()}"
    return click.option(f"--{name}", envvar=variable, show_envvar=True, show_default=True, **more)


def _origin(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    if not text:
        return None
    try:
        parts = urlsplit(text.strip().lower().rstrip("/"))
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or any(parts[2:]):
        raise click.BadParameter("give an address with no path, such as https://stepmark.example")
    return parts.geturl()


def takes_store(command: Command) -> Command:
    folder = click.Path(file_okay=False, path_type=Path)
    data = setting("data", type=folder, help="SQLite’s folder. Your data folder, if left out.")
    database = setting("database", metavar="URL", help="A PostgreSQL database, in its place.")
    return data(database(command))


takes_url = setting("url", callback=_origin, help="The address that users type, for links.")


@contextmanager
def opened(data: Path | None, url: str | None, *, is_new: bool = False) -> Iterator["Database"]:
    """A mistyped folder must not give a new store, and so an empty backup."""
    from webapp.store.database import Database, Unavailable, file_in

    if not (is_new or url or file_in(data).exists()):
        raise BadInput(f"There is no store at {file_in(data)}.")
    try:
        with closing(Database(data, url)) as store:
            yield store
    except Unavailable as error:
        raise BadInput(str(error)) from None
