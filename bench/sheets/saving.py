"""Saves an export as banks, Excel and Windows do."""

import csv
import datetime
import html
import io
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

import xlsxwriter
import xlwt

from bench.sheets.forms import Cell, Export


@dataclass(frozen=True)
class Locale:
    dates: str = "%d/%m/%Y"
    decimal: str = "."
    groups: str = ""
    drops_zeros: bool = False

    def text(self, cell: Cell) -> str:
        return "".join(map(self._piece, cell))

    def _piece(self, piece: str | datetime.date | Decimal) -> str:
        if isinstance(piece, Decimal):
            number = piece.normalize() if self.drops_zeros else piece
            return f"{number:,f}".translate({ord(","): self.groups, ord("."): self.decimal})
        return piece if isinstance(piece, str) else piece.strftime(self.dates)


PLAIN = Locale()


def as_csv(export: Export, locale: Locale = PLAIN, encoding: str | None = "utf-8", *, padded=False, **dialect) -> bytes:
    """Without an `encoding`, in the export's code page. Excel writes rows `padded` to one length."""
    width = max(map(len, export.rows)) if padded else 0
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([*map(locale.text, row), *[""] * (width - len(row))] for row in export.rows)
    return text.getvalue().encode(encoding or export.code_page)


def _typed(cell: Cell) -> str | datetime.date | float:
    if len(cell) != 1:
        return PLAIN.text(cell)
    return float(cell[0]) if isinstance(cell[0], Decimal) else cell[0]


def as_xlsx(*exports: Export) -> bytes:
    """A sheet for each export, with real dates and numbers."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yyyy", "constant_memory": True}) as book:
        for export in exports:
            sheet = book.add_worksheet(export.name)
            for number, row in enumerate(export.rows):
                sheet.write_row(number, 0, map(_typed, row))
    return file.getvalue()


def as_xls(export: Export) -> bytes:
    file, book, dated = io.BytesIO(), xlwt.Workbook(), xlwt.easyxf(num_format_str="dd/mm/yyyy")
    sheet = book.add_sheet(export.name)
    for number, row in enumerate(export.rows):
        for column, value in enumerate(map(_typed, row)):
            sheet.write(number, column, value, *[dated] * isinstance(value, datetime.date))
    book.save(file)
    return file.getvalue()


def as_html(export: Export) -> bytes:
    locale = Locale("%d %b %Y", groups=",")
    cells = ([html.escape(locale.text(cell)).replace("\n", "<br>") or "&nbsp;" for cell in row] for row in export.rows)
    rows = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>\n" for row in cells)
    return f"<html><head><style>td {{ width: 1.25em }}</style></head><body><table>{rows}</table></body></html>".encode()


WAYS: dict[str, Callable[[Export], bytes]] = {
    "csv": as_csv,
    "csv, quoted, US": partial(as_csv, locale=Locale("%m/%d/%Y", groups=","), quoting=csv.QUOTE_ALL),
    "csv, Excel US": partial(as_csv, locale=Locale("%-m/%-d/%Y", drops_zeros=True), encoding=None, padded=True),
    "csv, Excel German": partial(
        as_csv, locale=Locale("%d.%m.%Y", ",", drops_zeros=True), encoding=None, padded=True, delimiter=";"
    ),
    "csv, French": partial(as_csv, locale=Locale("%d/%m/%y", ",", "\u202f"), encoding="utf-8-sig", delimiter=";"),
    "csv, Mac": partial(as_csv, locale=Locale("%d-%b-%y", ",", "."), lineterminator="\r", quoting=csv.QUOTE_ALL),
    "bars": partial(as_csv, locale=Locale("%Y-%m-%d"), delimiter="|", lineterminator="\n"),
    "tsv, Unicode": partial(as_csv, locale=Locale(drops_zeros=True), encoding="utf-16", padded=True, delimiter="\t"),
    "xlsx": as_xlsx,
    "xls": as_xls,
    "html": as_html,
}
