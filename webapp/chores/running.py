"""A server takes the chores that are due, one after another, and says when each is due again."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from webapp.chores.rosters import fetch_roster
from webapp.chores.sending import send_grades
from webapp.errors import BadInput
from webapp.lti.passback import pause_after
from webapp.parallel import Workers
from webapp.problems.variants.themes import Themes
from webapp.store import chores
from webapp.store.chores import Claim, TakenOver
from webapp.store.database import Database, Missing, Unavailable

_MOST_ROSTER_TRIES = 8  # a teacher's next launch asks for it again


def do_chores(database: Database, themes: Themes | None, fonts: Sequence[Path] = ()) -> None:
    """If the store goes away meanwhile, the chore is taken up again once it is back."""
    with suppress(Unavailable):
        while held := chores.claim(database):
            with suppress(TakenOver), _holding(database, held):
                _do(database, held, themes, fonts)


def _do(database: Database, held: Claim, themes: Themes | None, fonts: Sequence[Path]) -> None:
    again: float | None = None
    error, has_progressed = "", False
    try:
        with Workers(gives_way=True) as workers:
            if held.kind == "grades":
                again, error, has_progressed = send_grades(database, held, workers)
            elif held.kind == "scans":
                from webapp.chores.scanning import read_scans  # it loads PDFium

                read_scans(database, held, fonts)
            else:
                fetch_roster(database, held.subject, workers, themes)
    except Missing:  # the course or the exam has been deleted, or disconnected
        chores.drop(database, held)
        return
    except (TakenOver, Unavailable):
        raise
    except BadInput as fault:
        error = str(fault)
    except Exception:
        logging.getLogger(__name__).exception("The chore “%s” has failed", held.kind)
        error = "An error occurred in Stepmark. The server’s log has the details."
    failures = (1 if has_progressed else held.failures + 1) if error else 0
    if error and (held.kind != "roster" or failures < _MOST_ROSTER_TRIES):
        again = time.time() + pause_after(failures)
    chores.finish(database, held, again, error, failures)


@contextmanager
def _holding(database: Database, held: Claim) -> Iterator[None]:
    def renew() -> None:
        while not over.wait(chores.HELD_FOR / 4):
            with suppress(Unavailable, TakenOver), database.writing() as connection:
                chores.renew(connection, held)

    over = threading.Event()
    (renewing := threading.Thread(target=renew, daemon=True)).start()
    try:
        yield
    finally:
        over.set()
        renewing.join()
