"""From a file's bytes to text. A workbook becomes the text that pasting its sheet would give."""

import io
import logging
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from webapp.intake import BadInput
from webapp.intake.packages import NOT_A_WORKBOOK, Package
from webapp.intake.tables import MOST_ROWS, as_pasted, too_many_rows

LARGEST_UPLOAD = 1_000_000
LARGEST_UNPACKED = 10_000_000
MOST_COLUMNS = 100
_SHEET_ROWS = 2**20  # all that a spreadsheet can have
_MOST_SHEETS = 10  # to look through, for one that is not empty
_ENCODINGS = ("utf-8", "cp1252", "utf-16le", "utf-16be")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns of files that we refuse


@dataclass(frozen=True)
class Limits:
    size: int = LARGEST_UPLOAD
    unpacked: int = LARGEST_UNPACKED
    rows: int = MOST_ROWS
    columns: int = MOST_COLUMNS


USUAL = Limits()


def decode(data: bytes) -> str:
    """A byte order mark decides. Without one, it is UTF-8 if it can be, or else Windows-1252."""
    from bs4.dammit import UnicodeDammit  # most commands read no file

    found = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = found.unicode_markup or ""
    # Any other encoding is the library's guess, and a NUL shows a file that is no text.
    is_guess = found.original_encoding not in _ENCODINGS or found.contains_replacement_characters
    if text and (is_guess or "\0" in text):
        raise BadInput("not text in UTF-8, UTF-16 or Windows-1252")
    return text


def as_text(data: bytes, limits: Limits = USUAL) -> str:
    if len(data) > limits.size:
        raise BadInput(f"The file is larger than the limit of {limits.size:,} bytes.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, limits)
    try:
        return decode(data)
    except BadInput as error:
        raise BadInput(f"The file is {error}. Save it as XLSX, or as CSV in UTF-8.") from None


def _workbook(data: bytes, limits: Limits) -> str:
    """The sheet that was in view, or if that is empty the first that is not."""
    from openpyxl.reader.excel import ExcelReader  # it would double every command's start-up

    try:
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.archive = Package(data, limits.unpacked)
        with warnings.catch_warnings(action="ignore"):  # they are about styles
            reader.read()
            active = reader.wb.active
            sheets = sorted(reader.wb.worksheets, key=lambda sheet: sheet is not active)
            texts = (as_pasted(_rows(sheet, limits)).rstrip() for sheet in sheets[:_MOST_SHEETS])
            return next(filter(None, texts), "")
    except Exception as error:  # a damaged workbook can fail in any of three libraries, in any way
        ours = (each for each in (error, error.__cause__) if isinstance(each, BadInput))
        raise next(ours, BadInput(NOT_A_WORKBOOK)) from None


def _rows(sheet: Any, limits: Limits) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs record a wrong size
    for number, row in enumerate(islice(sheet.iter_rows(), _SHEET_ROWS), 1):
        if number > limits.rows:  # rows that have only a colour are no fault
            if any(cell.value is not None for cell in row):
                raise too_many_rows(limits.rows)
            continue
        cells = [_shown(cell) for cell in row[: limits.columns + 1]]
        if any(cells[limits.columns :]):
            raise BadInput(f"Row {number} has more than the limit of {limits.columns:,} columns.")
        yield cells if any(cells) else []


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))  # an id, with the zeros that it shows
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)
