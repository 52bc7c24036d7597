import os
import random
import secrets
from contextlib import closing
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from tests import sizes
from tests.postgresql import Cluster, programs
from webapp.store.database import Database

_ALWAYS = {"deadline": None, "database": None, "suppress_health_check": [*HealthCheck]}
settings.register_profile("fuzz", max_examples=250, **_ALWAYS)
settings.register_profile("thorough", max_examples=25, derandomize=True, **_ALWAYS)
settings.register_profile("quick", max_examples=5, derandomize=True, **_ALWAYS)


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run every sweep at its full size")


def pytest_configure(config):
    os.environ.pop("STEPMARK_EXERCISES", None)  # before the tests are collected
    config.addinivalue_line("markers", "thorough: the test runs only under --thorough")
    os.environ[sizes.VARIABLE] = "1" if config.getoption("thorough") else ""
    if not config.getoption("hypothesis_profile"):
        settings.load_profile(sizes.sized(quick="quick", thorough="thorough"))


def pytest_collection_modifyitems(config, items):
    if not config.getoption("thorough"):
        left_out = [item for item in items if item.get_closest_marker("thorough")]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


class Place(NamedTuple):
    folder: object
    url: str | None

    @property
    def options(self):
        return ["--database", self.url] if self.url else ["--data", str(self.folder)]


@pytest.fixture(scope="session", autouse=True)
def away_from_the_users_own_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("home")))
        for name in ("DATA", "DATABASE", "URL", "HOST", "PROXIES", "SOLVER", "WORKERS"):
            patch.delenv(f"STEPMARK_{name}", raising=False)
        yield


@pytest.fixture(autouse=True)
def same_variants_in_every_run(request, monkeypatch):
    """An exam's secret seed is drawn anew each time, which would let luck decide a test."""
    monkeypatch.setattr(secrets, "randbits", random.Random(request.node.nodeid).getrandbits)


@pytest.fixture(scope="session")
def cluster():
    if not (programs() or os.environ.get("STEPMARK_TESTS_NEED_POSTGRESQL")):
        pytest.skip("PostgreSQL is not installed")
    with Cluster() as started:
        yield started


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.thorough)])
def backend(request):
    """A module overrides this if its tests are to run on PostgreSQL in a quick run too."""
    return request.param


@pytest.fixture
def place(request, tmp_path, backend):
    """A test that takes this place for a store runs on both databases."""
    is_sqlite = backend == "sqlite"
    url = None if is_sqlite else request.getfixturevalue("cluster").new_database()
    return Place(tmp_path / "data", url)


@pytest.fixture
def database(place):
    with closing(Database(*place)) as opened:
        yield opened


@pytest.fixture(scope="session")
def recogniser_files(tmp_path_factory):
    from tests.scanning.composing import model_in  # most tests need no OpenCV

    with pytest.MonkeyPatch.context() as patch:
        folder = model_in(tmp_path_factory.mktemp("recogniser"))
        patch.setenv("STEPMARK_SCAN_MODEL", str(folder))
        yield folder
