"""The sheets of an OpenDocument spreadsheet, as LibreOffice saves it, with each cell as text.

The format writes a run of equal rows or cells once, with a count, and a sheet ends in a million
empty rows. Libraries spell those out, so this reader walks the XML itself.
"""

import re
from collections.abc import Iterator
from datetime import datetime
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse
from openpyxl.utils import get_column_letter

from webapp.intake.packages import Cell, Package, no_stored_value

_TABLE, _OFFICE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")
)
_SHEET, _ROW = f"{_TABLE}table", f"{_TABLE}table-row"
_SPACES = (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break")
# A number that its format writes as an id, such as 007, 12-000345 or S0012.
_AS_ID = re.compile(r"0\d+|\d+([-/]\d+)+|[A-Za-z]+-?\d{2,}")

Events = Iterator[tuple[str, Element]]


def sheets(package: Package) -> Iterator[tuple[str, Iterator[Cell]]]:
    """Yield each sheet's name and cells. Its cells must be read before the next sheet is."""
    with package.open("content.xml") as source:
        events = iterparse(source, ("start", "end"))
        for event, element in events:
            if event == "start" and element.tag == _SHEET:
                yield element.get(f"{_TABLE}name", ""), _cells(element, events)


def _cells(sheet: Element, events: Events) -> Iterator[Cell]:
    number = 1
    for event, element in events:
        if element is sheet:
            return
        if event == "end" and element.tag == _ROW:
            runs, times = [*_runs(element, number)], _repeats(element, "rows")
            for row in range(number, number + times) if runs else ():
                for columns, text in runs:
                    yield from (Cell(row, column, text) for column in columns)
            number += times
            element.clear()


def _runs(row: Element, number: int) -> Iterator[tuple[range, str]]:
    """Yield each text of the row with the columns that have it."""
    column = 1
    for cell in row:
        times = _repeats(cell, "columns")
        if text := _shown(cell):
            yield range(column, column + times), text
        elif cell.get(f"{_TABLE}formula") and not (cell.get(f"{_OFFICE}value-type") or len(cell)):
            raise no_stored_value(f"{get_column_letter(column)}{number}")
        column += times


def _repeats(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _shown(cell: Element) -> str:
    """A number is its stored value, whatever the decimals and the language of its format."""
    text = " ".join(map(_text, cell.findall(f"{_TEXT}p")))  # a comment's paragraphs lie deeper
    kind = cell.get(f"{_OFFICE}value-type")
    if kind in ("float", "percentage", "currency"):
        value = float(cell.attrib[f"{_OFFICE}value"])
        is_id = kind == "float" and value.is_integer() and _AS_ID.fullmatch(text)
        return text if is_id else f"{value:.15g}"
    if kind == "date":
        return str(datetime.fromisoformat(cell.attrib[f"{_OFFICE}date-value"]))
    if kind == "boolean":
        return cell.attrib[f"{_OFFICE}boolean-value"].upper()
    return text or cell.get(f"{_OFFICE}string-value", "")


def _text(element: Element) -> str:
    if element.tag in _SPACES:
        return " "
    return (element.text or "") + "".join(_text(each) + (each.tail or "") for each in element)
