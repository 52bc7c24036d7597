"""The sheets of an Excel workbook, with each cell as text."""

import io
import re
from collections.abc import Iterator
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, WorkSheetParser
from openpyxl.xml.functions import iterparse

from webapp.intake.packages import Cell, Package, no_stored_value

# A number format that writes an id, such as 000000, 00-000000 or "S"0000.
_ID_PIECE = re.compile(r'"([^"]*)"|\\(.)|([-0 /()])')
_LONGEST_FORMAT = 60


def sheets(data: bytes, package: Package) -> Iterator[tuple[str, Iterator[Cell]]]:
    """Yield each sheet's name and cells. The one that was in view is first, hidden ones last."""
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.archive = package
    reader.read()
    active = reader.wb.active
    order = sorted(reader.wb.worksheets, key=lambda s: (s.sheet_state != "visible", s != active))
    for sheet in order:
        yield sheet.title, _cells(sheet)


def _cells(sheet: Any) -> Iterator[Cell]:
    """openpyxl's own `iter_rows` gives a formula that has no value as an empty cell, and makes
    every empty cell that a file skips. So its parser is given the rows one at a time."""
    book = sheet.parent
    with sheet._get_source() as source:
        parser = WorkSheetParser(
            source,
            sheet._shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
        )
        for _, row in iterparse(source):
            if row.tag != ROW_TAG:
                continue
            number, cells = parser.parse_row(row)
            for element, cell in zip(row, cells, strict=True):
                if cell["value"] is not None:
                    yield Cell(number, cell["column"], _shown(ReadOnlyCell(sheet, **cell)))
                # A formula whose value is empty text has the type "str".
                elif element.find(FORMULA_TAG) is not None and element.get("t") != "str":
                    raise no_stored_value(f"{get_column_letter(cell['column'])}{number}")
            row.clear()


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        digits = f"{value:.15g}" if isinstance(value, float) else str(value)
        return _as_id(digits, cell.number_format or "") or digits
    # Excel writes a line break as _x000D_. Two such escapes can be the halves of one character.
    return unescape(str(value)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _as_id(digits: str, number_format: str) -> str | None:
    """Return a whole number as its format writes it, if that format is one for ids."""
    if not digits.isdigit() or len(number_format) > _LONGEST_FORMAT:
        return None
    if _ID_PIECE.sub("", number_format):
        return None
    pieces = _ID_PIECE.findall(number_format)
    places = [index for index, (_, _, plain) in enumerate(pieces) if plain == "0"]
    if len(places) < 2:  # 0" points" is a number with its unit
        return None
    written, padded = [*map("".join, pieces)], digits.zfill(len(places))
    spare = len(padded) - len(places) + 1  # the first place takes the digits that have none
    for place, text in zip(places, [padded[:spare], *padded[spare:]], strict=True):
        written[place] = text
    return "".join(written)
