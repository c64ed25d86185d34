"""CSV and XLSX. A document's text is never a formula in either."""

import csv
import datetime
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from extraction.exports.ledger import COLUMNS, Cell, CheckedStatement, money, printable

if TYPE_CHECKING:
    from openpyxl.cell import Cell as SheetCell

Table = Iterable[Sequence[Cell]]

_FORMULA_STARTS = ("=", "+", "-", "@")
_MAX_COLUMN_WIDTH = 60


def statement_csv(statement: CheckedStatement) -> bytes:
    return to_csv([COLUMNS, *statement.rows()])


def statement_xlsx(statement: CheckedStatement) -> bytes:
    return to_xlsx({"Transactions": [COLUMNS, *statement.rows()], "Summary": _summary(statement)})


def to_csv(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in table)
    # Without a byte order mark, Excel reads the file in the system's code page.
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(cell: Cell) -> object:
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell


def to_xlsx(sheets: Mapping[str, Table]) -> bytes:
    """The first row of each table is its heading."""
    from openpyxl import Workbook  # Slow to import, and most workers never need it.
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook(write_only=True)
    for title, table in sheets.items():
        heading, *rows = table
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "A2"
        for column in range(len(heading)):
            longest = max(len(str(row[column] or "")) for row in [heading, *rows] if column < len(row))
            width = min(longest + 4, _MAX_COLUMN_WIDTH)
            sheet.column_dimensions[get_column_letter(column + 1)].width = width
        titles = [_sheet_cell(sheet, cell) for cell in heading]
        for cell in titles:
            cell.font = Font(bold=True)
        sheet.append(titles)
        for row in rows:
            sheet.append([_sheet_cell(sheet, cell) for cell in row])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _sheet_cell(sheet: Any, value: Cell) -> "SheetCell":
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet)
    cell.value = printable(value) if isinstance(value, str) else value
    match value:
        case str():
            cell.data_type = "s"  # openpyxl takes text that starts with "=" for a formula.
        case Decimal():
            decimals = f"{value:f}".partition(".")[2]
            cell.number_format = f"#,##0.{'0' * len(decimals)}".rstrip(".")
        case datetime.date():
            cell.number_format = "yyyy-mm-dd"
    return cell


def _summary(statement: CheckedStatement) -> Iterator[Sequence[Cell]]:
    data, verification = statement.data, statement.verification
    yield "verification", verification.status
    yield "checks", ", ".join(verification.checks)
    yield from (("problem", problem.message) for problem in verification.problems)
    yield from (("bank", data.bank), ("period_start", data.period_start), ("period_end", data.period_end))
    for account in data.accounts:
        yield ()
        yield from (("account", account.number), ("holder", account.holder), ("currency", account.currency))
        yield "opening_balance", money(account.opening_balance)
        yield "closing_balance", money(account.closing_balance)
