"""Tables in HTML and in Excel's XML of 2003, both of which banks save with the ending .xls."""

import io
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, iterparse

from extraction.errors import ExtractionError
from extraction.reading.sheets.delimited import is_transaction
from extraction.reading.sheets.grid import CellBudget, Grid, GridRow, Value

_OPENING = re.compile(r"\s*<[!?a-z]", re.IGNORECASE)
_WORKBOOK = re.compile(r"(?>\s|<\?.*?\?>|<!--.*?-->)*+<(?:\w+:)?Workbook[\s>]", re.DOTALL)
_ROW = re.compile(r"<tr[\s>]", re.IGNORECASE)
_END_OF_ROW = re.compile(r"</(?:tr|table|body|html)\s*>", re.IGNORECASE)
_MIDNIGHT = re.compile(r"(?<=^[0-9]{4}-[0-9]{2}-[0-9]{2})T00:00:00(?:\.0+)?$")


def read_markup(text: str) -> list[Grid] | None:
    """The sheets, or None unless `text` is markup with a table that has columns."""
    if _WORKBOOK.match(text):
        return _xml_sheets(text)
    return _html_sheets(text) if _OPENING.match(text) and _ROW.search(text) else None


def _html_sheets(text: str) -> list[Grid] | None:
    """One sheet, with what a browser shows."""
    from extraction.reading.html import html_rows

    shown, hidden = html_rows(text)
    if all(len(cells) < 2 for cells in shown):
        return None
    if not _END_OF_ROW.search(text, max(row.end() for row in _ROW.finditer(text))):
        raise ExtractionError("unreadable_document", f"The table is cut short in row {len(shown)}.")
    rows = CellBudget().within(GridRow(number, dict(cells)) for number, cells in enumerate(shown, 1))
    count = sum(map(is_transaction, hidden))
    doubt = f"The HTML hides rows with a date and a number, which are left out: {count}. Save it with all rows shown."
    return [Grid(None, list(rows), doubt if count else None)]


def _xml_sheets(text: str) -> list[Grid]:
    grids: list[Grid] = []
    budget, number = CellBudget(), 0
    try:
        for event, element in iterparse(io.StringIO(text.lstrip()), ("start", "end")):
            if (event, _name(element.tag)) == ("start", "Worksheet"):
                grids.append(Grid(_attribute(element, "Name"), []))
                number = 0
            elif (event, _name(element.tag)) == ("end", "Row") and grids:
                number = max(number + 1, _count(element, "Index"))
                grids[-1].rows.extend(budget.within([GridRow(number, dict(_cells(element)))]))
                number += _count(element, "Span")
                element.clear()
    except ParseError as error:
        message = f"The workbook's XML is damaged or cut short in line {error.position[0]}. Export it again."
        raise ExtractionError("unreadable_document", message) from None
    return grids


def _cells(row: Element) -> Iterator[tuple[int, Value]]:
    """The cells that are not blank. One that follows an empty or a merged one states its column."""
    column = 0
    for cell in row.iterfind("{*}Cell"):
        column = max(column, _count(cell, "Index") - 1)
        if (data := cell.find("{*}Data")) is not None and (text := " ".join("".join(data.itertext()).split())):
            yield column, _value(text, _attribute(data, "Type"))
        column += 1 + _count(cell, "MergeAcross")


def _value(text: str, kind: str | None) -> Value:
    with suppress(ValueError):
        if kind == "Number" and math.isfinite(number := float(text)):
            return number
    return _MIDNIGHT.sub("", text)


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def _attribute(element: Element, name: str) -> str | None:
    return next((value for key, value in element.items() if _name(key) == name), None)


def _count(element: Element, name: str) -> int:
    digits = re.match(r"\s*([0-9]{1,7})", _attribute(element, name) or "")
    return int(digits[1]) if digits else 0
