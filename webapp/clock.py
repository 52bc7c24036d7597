"""A thread of the server looks for releases and chores that are due.

Chores mark work, read scans and wait for an LMS, so they run in processes of their own. None is
started on a server that has no chores.
"""

import io
import logging
import threading
import time
from concurrent.futures import Future
from contextlib import suppress

from flask import Flask

from webapp.chores.running import do_chores
from webapp.lanes import Environ, Factory, ProcessLane
from webapp.store import chores, releases
from webapp.store.database import Unavailable
from webapp.store.lms import connections
from webapp.views.site import database, font_folders, has_database, themes

_TICK = 2  # seconds
_AT_ONCE = 2  # chores, so that an LMS which hangs holds no other up


def start(app: Flask, factory: Factory) -> None:
    threading.Thread(target=_keep_going, args=(app, factory), daemon=True).start()


def _keep_going(app: Flask, factory: Factory) -> None:
    lane = ProcessLane(_AT_ONCE, factory)
    running: list[Future[None]] = []
    while True:
        time.sleep(_TICK)
        try:
            with app.app_context(), suppress(Unavailable):
                running = [each for each in running if not each.done()]
                if has_database() and _tick() and len(running) < _AT_ONCE:
                    running.append(lane.submit(_do_chores, {}, io.BytesIO()))
        except Exception:
            logging.getLogger(__name__).exception("Looking for due work has failed")


def _tick() -> bool:
    """Make the releases that are due, and say whether a chore is."""
    for course_id in releases.release_those_due(database(), time.time()):
        connections.note_change(database(), course_id)
    return bool(chores.count_due(database()))


def _do_chores(app: Flask, *_: Environ | bytes) -> None:
    with app.app_context(), suppress(Unavailable):
        do_chores(database(), themes(), font_folders())
