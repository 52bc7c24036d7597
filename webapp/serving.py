"""The web server's settings."""

import sys
from functools import partial

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from webapp.dispatching import Dispatcher
from webapp.folders import folder, static_route
from webapp.lanes import Factory
from webapp.parallel import cores

_MOST_CORES = 8  # that a lane uses; each process holds memory, and connections to the database
_CONNECTIONS = 8_192
_YEAR = 365 * 86_400


def run(factory: Factory, host: str, port: int, workers: int = 1) -> None:
    _allow_connections()
    # With two at least, one large problem does not hold up its whole lane.
    processes = max(2, min(cores(), _MOST_CORES) // workers)
    Granian(
        "stepmark",
        interface=Interfaces.ASGINL,
        address=host,
        port=port,
        workers=workers,
        # An idle browser connection counts against this, and a class has many.
        backpressure=_CONNECTIONS,
        # Most of a first visit's requests are for files, and these need no Python.
        static_path_route=[static_route()],
        static_path_mount=[folder("static")],
        static_path_expires=_YEAR,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.warning,
    ).serve(target_loader=partial(Dispatcher, factory, processes), wrap_loader=False)


def _allow_connections() -> None:
    """A process may usually have 1,024 files open, and often only 256, unless it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _CONNECTIONS + 1_024
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < most:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
