"""The SQLite file in the data folder, brought up to date when it is opened."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError, IntegrityError

FILE = "stepmark.sqlite"
_PATIENCE = 30  # seconds, while another writes


class Missing(LookupError):
    pass


class Unavailable(RuntimeError):
    """The store cannot be read or written. Nothing was changed."""


class Database:
    def __init__(self, folder: Path | None) -> None:
        self.path = (folder or user_data_path("stepmark", appauthor=False)).absolute() / FILE
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)  # it holds keys and grades
        except OSError as error:
            raise Unavailable(f"{self.path} cannot be made: {error.strerror}.") from None
        url = URL.create("sqlite", database=str(self.path))
        self._engine = create_engine(url, connect_args={"timeout": _PATIENCE}, max_overflow=-1)
        event.listen(self._engine, "connect", _prepare)
        self._migrate()

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Connection]:
        """Writers take turns from the start, so what one has read is still so when it writes."""
        return self._transaction("BEGIN IMMEDIATE")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except IntegrityError:
            raise
        except DatabaseError as error:
            raise Unavailable(f"{self.path}: {error.orig}.") from error

    def _migrate(self) -> None:
        from alembic import command, config, util  # slow to load, and needed only here

        settings = config.Config()
        location = str(Path(__file__).with_name("migrations"))
        settings.set_main_option("script_location", location.replace("%", "%%"))
        with self.writing() as connection:
            settings.attributes["connection"] = connection
            try:
                command.upgrade(settings, "head")
            except util.CommandError:
                raise Unavailable(f"{self.path} is of a later release. Upgrade Stepmark.") from None


def _prepare(connection: Any, _: object) -> None:
    connection.isolation_level = None  # or the driver would begin transactions at times of its own
    for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {setting}")
