"""An exam's uploaded scans are read page by page, and each page is stored as it is done."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from sqlalchemy import Connection

from webapp.errors import BadInput
from webapp.parallel import lower_priority
from webapp.scanning import files
from webapp.scanning.pages import Found, Page, Reader
from webapp.scanning.pictures import as_jpeg
from webapp.store import chores, exams
from webapp.store.chores import Claim
from webapp.store.database import Database, Missing
from webapp.store.lms import connections
from webapp.store.scans import boxes, pages, uploads
from webapp.store.scans.pages import State

_MOST_TRIES = 3  # at one page, which may be one that brings the process down


def read_scans(database: Database, held: Claim, fonts: Sequence[Path]) -> None:
    # Only the reading gives way. A thread that did so while it wrote would hold the saves up.
    with ThreadPoolExecutor(1, initializer=lower_priority) as beside:
        _Run(database, held, fonts, lambda work: beside.submit(work).result()).read_all()


class _Run:
    def __init__(
        self, database: Database, held: Claim, fonts: Sequence[Path], gently: Callable[..., Any]
    ) -> None:
        self._database, self._held, self._gently = database, held, gently
        self._exam_id = held.subject
        # What comes after these, a newer paper too, is for the next run.
        self._files = uploads.listed(database, held.subject)
        self._placed = pages.listed(database, held.subject, state=State.TO_READ)
        self._reader = Reader(exams.load(database, held.subject), fonts)

    def read_all(self) -> None:
        for row in self._placed:
            with suppress(Missing):
                self._read_placed(pages.load(self._database, self._exam_id, row.id))
        for row in self._files:
            if row.done < row.pages:
                self._read_file(row)
        for script_id in boxes.stale_scripts(self._database, self._exam_id):
            with suppress(Missing):  # its student has been erased
                boxes.resettle(self._database, script_id, run=self._gently)
        uploads.tidy(self._database, self._exam_id)
        if course_id := exams.course_of(self._database, self._exam_id):
            connections.note_change(self._database, course_id)

    def _read_placed(self, row: Any) -> None:
        said = row.picture, row.is_straight, row.code, row.number
        page = self._gently(lambda: self._reader.read_as(*said))
        with self._database.writing() as connection:
            chores.renew(connection, self._held)
            self._file(connection, row.id, page)

    def _read_file(self, row: Any) -> None:
        with self._database.writing() as connection:
            uploads.note_try(connection, row.id)
        with TemporaryFile() as copy:
            uploads.copy_to(self._database, row.id, copy)
            with closing(files.pile_in(copy)) as pile:
                for index in range(row.done, row.pages):
                    is_hopeless = index == row.done and row.tries >= _MOST_TRIES
                    self._read_page(row, pile, index, is_hopeless)

    def _read_page(self, row: Any, pile: files.Pile, index: int, is_hopeless: bool) -> None:
        def read() -> tuple[Page, bytes]:
            if is_hopeless:
                raise BadInput(f"page {index + 1} could not be read. Scan it again.")
            page = self._reader.read(pile.picture(index))
            return page, b"" if page.found is Found.BLANK else as_jpeg(page.picture)

        page, jpeg, fault = None, b"", ""
        try:
            page, jpeg = self._gently(read)
        except BadInput as error:
            fault = str(error)
        origin = f"page {index + 1} of {row.name}" if row.pages > 1 else row.name
        with self._database.writing() as connection:
            chores.renew(connection, self._held)
            uploads.advance(connection, row.id, index + 1, fault)
            page_id = page and jpeg and pages.add(connection, self._exam_id, origin, page, jpeg)
            if page and page_id and page.found is Found.PAGE:
                self._file(connection, page_id, page)

    def _file(self, connection: Connection, page_id: int, page: Page) -> None:
        paper, survey = self._reader.exam.by_code[page.code], self._reader.survey(page.code)
        pages.file(connection, page_id, page, paper, survey)
