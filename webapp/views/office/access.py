"""Who may open the instructor's pages, and what those pages share."""

import threading
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from flask import current_app, redirect, request
from werkzeug import Response

from webapp.intake import BadInput
from webapp.store.database import Database
from webapp.variants.themes import Themes

_RELAYED = ("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via")
_opening = threading.Lock()


def is_local() -> bool:
    """A proxy on this machine would pass on anybody's request, and another site's name can be
    pointed at this machine. So neither the address nor the name is enough alone."""
    if any(header in request.headers for header in _RELAYED):
        return False
    name = urlsplit(request.host_url).hostname or ""
    return _is_loopback(request.remote_addr or "") and (name == "localhost" or _is_loopback(name))


def is_same_origin() -> bool:
    """A browser names the origin of every POST. What names none is no browser."""
    return request.headers.get("Origin", request.host_url[:-1]) == request.host_url[:-1]


def database() -> Database:
    with _opening:
        if "store" not in current_app.extensions:
            current_app.extensions["store"] = Database(current_app.config["DATA"])
    store: Database = current_app.extensions["store"]
    return store


def font_folders() -> Sequence[Path]:
    return [*current_app.config["FONTS"]]


def themes() -> Themes | None:
    chosen: Themes | None = current_app.config["THEMES"]
    return chosen


def go_to(url: str) -> Response:
    return (
        Response(headers={"HX-Redirect": url})
        if "HX-Request" in request.headers
        else redirect(url, 303)
    )


def uploaded(name: str, largest: int) -> tuple[str, bytes] | None:
    """Its name and content. One byte past the limit is enough for its reader to refuse it."""
    file = request.files.get(name)
    return (file.filename, file.read(largest + 1)) if file and file.filename else None


def required(name: str, largest: int) -> tuple[str, bytes]:
    if file := uploaded(name, largest):
        return file
    raise BadInput("Choose a file first.")


def whole_number(name: str, what: str, least: int, most: int) -> int | None:
    text = request.form.get(name, "").strip()
    if text and not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
        raise BadInput(f"{what}: “{text[:40]}” is not a whole number from {least} to {most:,}.")
    return int(text) if text else None


def _is_loopback(text: str) -> bool:
    try:
        address = ip_address(text)
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback
