"""The operator connects an LMS with these commands."""

import json
from pathlib import Path

import click

from webapp.commands.store_options import opened, takes_store, takes_url
from webapp.errors import BadInput
from webapp.lti.platform import Platform, is_safe

_LOCAL = "http://127.0.0.1:8000"


@click.group()
def lti() -> None:
    """Connect Moodle, Canvas or another LMS, by LTI 1.3."""


@lti.command()
@takes_store
@takes_url
def link(data: Path | None, database: str | None, url: str | None) -> None:
    """Print a one-time link with which an LMS's administrator registers it."""
    from webapp.store.lms import platforms

    site = _site(url)
    with opened(data, database) as store:
        click.echo(f"{site}/lti/register?link={platforms.invite(store)}")


@lti.command()
@takes_url
def canvas(url: str | None) -> None:
    """Print the JSON of a developer key for Canvas."""
    from webapp.lti.registration import canvas_configuration

    click.echo(json.dumps(canvas_configuration(_site(url)), indent=2))


@lti.command()
@click.option("--issuer", required=True, metavar="URL", help="Moodle calls it the platform ID.")
@click.option("--client-id", required=True, metavar="ID")
@click.option("--deployment", required=True, metavar="ID")
@click.option("--auth-url", required=True, metavar="URL", help="For authentication requests.")
@click.option("--token-url", required=True, metavar="URL", help="For access tokens.")
@click.option("--keyset-url", required=True, metavar="URL", help="For its public keys.")
@click.option(
    "--site", multiple=True, metavar="URL", help="Where users open it, if that is not its issuer."
)
@takes_store
def add(data: Path | None, database: str | None, site: tuple[str, ...], **given: str) -> None:
    """Register a platform, or change the addresses of one. A running server takes it at once."""
    from webapp.store.lms import platforms

    typed = {name: text.strip() for name, text in given.items()}
    if not typed["deployment"]:
        raise BadInput("The deployment is empty.")
    platform = Platform(sites=tuple(map(str.strip, site)), id=0, **typed).checked()
    with opened(data, database, is_new=True) as store:
        number = platforms.add(store, platform, replacing=True)
        click.echo(f"Platform {number} is registered in {store.name}")


@lti.command(name="list")
@takes_store
def list_platforms(data: Path | None, database: str | None) -> None:
    """List the registered platforms."""
    from webapp.store.lms import platforms

    with opened(data, database) as store:
        for each in platforms.listed(store):
            click.echo(
                f"{each.id}  {each.issuer}  client id: {each.client_id}  deployment: "
                f"{each.deployment or 'not known yet'}  courses: "
                f"{platforms.count_courses(store, each.id)}  may frame: {' '.join(each.origins)}"
            )


@lti.command()
@click.argument("number", type=click.IntRange(1, 10**9))
@click.option("--yes", is_flag=True, help="Do not ask first.")
@takes_store
def remove(number: int, yes: bool, data: Path | None, database: str | None) -> None:
    """Remove the platform with this NUMBER. Its courses stay, with all their work."""
    from webapp.store.lms import platforms

    with opened(data, database) as store:
        if (count := platforms.count_courses(store, number)) and not yes:
            click.confirm(f"Courses that this disconnects: {count:,}. Go on?", abort=True)
        platforms.remove(store, number)


@lti.command(name="rotate-key")
@click.option("--revoke", is_flag=True, help="Withdraw the old key at once, as after a leak.")
@takes_store
def rotate_key(revoke: bool, data: Path | None, database: str | None) -> None:
    """Sign with a new key from now on. Platforms fetch it by themselves."""
    from webapp.store.lms import platforms

    with opened(data, database) as store:
        platforms.rotate_key(store, keeping_the_last=not revoke)
        click.echo("Stepmark signs with a new key.")


def _site(url: str | None) -> str:
    if not is_safe(url or _LOCAL):
        raise BadInput(f"An LMS needs Stepmark at an https address, and --url is {url}")
    return url or _LOCAL
