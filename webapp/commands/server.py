"""The commands that run the server, and look after its store."""

import json
import socket
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal

import click

from webapp import create_app
from webapp.commands.options import FILE, takes_fonts, takes_themes
from webapp.commands.store_options import Command, opened, setting, takes_store, takes_url
from webapp.errors import BadInput
from webapp.problems.variants.themes import Themes
from webapp.settings import Settings

if TYPE_CHECKING:  # the store and the server are loaded by the commands that use them
    from webapp.store.database import Database


def _takes_address(command: Command) -> Command:
    port = setting("port", default=8000, type=click.IntRange(1, 65535))
    return setting("host", default="127.0.0.1")(port(command))


_takes_course = click.option(
    "--course", type=click.IntRange(1, 10**9), help="Its number, as in its address. Else all."
)


@click.command()
@_takes_address
@takes_store
@setting("workers", default=1, type=click.IntRange(1, 256))
@takes_url
@setting("proxies", default=0, type=click.IntRange(0, 9), help="How many stand before it.")
@setting(
    "solver",
    default="anyone",
    type=click.Choice(["anyone", "instructors"]),
    help="Who may have own problems solved, by form or API.",
)
@takes_themes
@takes_fonts
def serve(
    host: str,
    port: int,
    data: Path | None,
    database: str | None,
    workers: int,
    url: str | None,
    proxies: int,
    solver: Literal["anyone", "instructors"],
    themes: Themes | None,
    fonts: Sequence[Path],
) -> None:
    """Serve practice, courses, exams and the HTTP API."""
    from webapp.serving import run
    from webapp.store.accounts import first_link
    from webapp.store.guarding import renew_digests
    from webapp.store.lms.connections import note_change_in_all

    address, local = _listening(host, port)
    click.echo(f"Stepmark is at {url or local}/")
    try:
        with opened(data, database, is_new=True) as store:
            click.echo(f"Its data is in {store.name}")
            if token := first_link(store):
                click.echo(f"Set up the first instructor, once, at {url or local}/setup/{token}")
            renew_digests(store)
            note_change_in_all(store)
    except BadInput as error:
        if data or database:
            raise
        click.echo(f"Only practice will work. {error}", err=True)
    settings = Settings(database, url, proxies, solver)
    run(partial(create_app, themes, data, fonts, settings), address, port, workers)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, type=click.IntRange(1, 65535), show_default=True)
def demo(host: str, port: int) -> None:
    """Serve a course full of made-up work, from a folder that is gone afterwards."""
    from webapp.demo import fill
    from webapp.serving import run

    address, local = _listening(host, port)
    with TemporaryDirectory(prefix="stepmark-demo-") as folder:
        click.echo(f"Making up a course in {folder}")
        with opened(Path(folder), None, is_new=True) as store:
            links = fill(store, time.time())
        for who, link in links.items():
            click.echo(f"Sign in as {who} at {local}/link/{link}")
        run(partial(create_app, None, Path(folder)), address, port)


@click.command()
@click.option("--login", help="Whose password is lost. Without it, the link makes an instructor.")
@takes_store
@takes_url
def invite(login: str | None, data: Path | None, database: str | None, url: str | None) -> None:
    """Print a one-time link for another instructor, or for a new password."""
    from webapp.store import accounts

    with opened(data, database) as store:
        click.echo(f"{url or 'http://127.0.0.1:8000'}/setup/{accounts.invite(store, login)}")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@takes_store
def backup(file: Path, data: Path | None, database: str | None) -> None:
    """Copy the whole store into FILE. The server can go on serving."""
    from webapp.store.backups import back_up

    with opened(data, database) as store:
        back_up(store, file)
        click.echo(f"{file} has all of {store.name}")


@click.command()
@click.argument("file", type=FILE)
@click.option("--replace", is_flag=True, help="Needed if the store holds anything.")
@takes_store
def restore(file: Path, replace: bool, data: Path | None, database: str | None) -> None:
    """Put the backup in FILE in the store's place. The server can go on serving."""
    from webapp.store import backups

    with opened(data, database, is_new=True) as store:
        if not (replace or backups.is_empty(store)):
            raise BadInput(f"{store.name} is not empty. Give --replace to put the backup there.")
        kept = file.with_name(f"before-restore-{time.strftime('%Y%m%d-%H%M%S')}.sqlite")
        backups.restore(store, file, kept)
        if kept.exists():
            click.echo(f"Restored to {store.name}. What it held is in {kept}")
        else:
            click.echo(f"Restored to {store.name}")


@click.group()
def student() -> None:
    """Export or erase one student's data."""


@student.command(name="export")
@click.argument("student_id", metavar="ID")
@_takes_course
@takes_store
def export(student_id: str, course: int | None, data: Path | None, database: str | None) -> None:
    """Print all that is stored about the student with this ID, as JSON."""
    with opened(data, database) as store:
        click.echo(json.dumps(_held(store, student_id, course), ensure_ascii=False, indent=1))


@student.command()
@click.argument("student_id", metavar="ID")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@_takes_course
@takes_store
def erase(
    student_id: str, yes: bool, course: int | None, data: Path | None, database: str | None
) -> None:
    """Erase all that is stored about the student with this ID."""
    from webapp.store import personal

    with opened(data, database) as store:
        held = _held(store, student_id, course)
        for each in held["courses"]:
            click.echo(f"{each['member']['name']}, in {each['course']}")
        for each in held["exams"]:
            click.echo(f"{each['title']}: {len(each['saves']):,} saves")
        if yes or click.confirm("Erase all this, for good?", abort=True):
            personal.erase(store, student_id, course)


def _held(store: "Database", student_id: str, course: int | None) -> dict[str, Any]:
    from webapp.store import personal
    from webapp.store.database import Missing

    try:
        return personal.export(store, student_id, course)
    except Missing:
        raise BadInput(f"No student has the id “{student_id}” there.") from None


def _listening(host: str, port: int) -> tuple[str, str]:
    """The address to listen on, and the one for a browser on this machine."""
    try:
        family, *_, where = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        # Granian shares a port with another server without a word, so try it first.
        socket.create_server(where, family=family).close()
    except (OSError, UnicodeError) as error:
        raise BadInput(f"cannot listen on {host}, port {port}: {error}") from None
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return str(where[0]), f"http://{f'[{name}]' if ':' in name else name}:{port}"
