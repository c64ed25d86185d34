"""CSV and XLSX. A document's text is never a formula in either."""

import csv
import datetime
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache

from extraction.exports.ledger import COLUMNS, Cell, CheckedStatement, money, printable
from extraction.result import NOTES

Table = Iterable[Sequence[Cell]]

_FORMULA_STARTS = ("=", "+", "-", "@")
_MAX_COLUMN_WIDTH = 60


def statement_csv(statement: CheckedStatement) -> bytes:
    return to_csv([COLUMNS, *statement.rows()])


def statement_xlsx(statement: CheckedStatement) -> bytes:
    return to_xlsx({"Transactions": [COLUMNS, *statement.rows()], "Summary": _summary(statement)})


def to_csv(table: Table, encoding: str = "utf-8-sig") -> bytes:
    """By default with a byte order mark, without which Excel reads the file in the system's code page."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in table)
    return text.getvalue().encode(encoding)


def _csv_cell(cell: Cell) -> object:
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell


def to_xlsx(sheets: Mapping[str, Table]) -> bytes:
    """The first row of each table is its heading."""
    from xlsxwriter import Workbook  # Slow to import, and most workers never need it.

    file = io.BytesIO()
    # Otherwise each sheet passes through a temporary file, which a reader that is killed would leave behind.
    with Workbook(file, {"in_memory": True}) as workbook:
        bold, style = workbook.add_format({"bold": True}), cache(lambda form: workbook.add_format({"num_format": form}))
        for title, table in sheets.items():
            rows, sheet = list(table), workbook.add_worksheet(title)
            sheet.freeze_panes(1, 0)
            for column in range(len(rows[0])):
                longest = max(len(str(row[column] or "")) for row in rows if column < len(row))
                sheet.set_column(column, column, min(longest + 4, _MAX_COLUMN_WIDTH))
            for at, row in enumerate(rows):
                for column, cell in enumerate(row):
                    match cell:
                        case str():
                            sheet.write_string(at, column, printable(cell), None if at else bold)
                        case Decimal():
                            sheet.write_number(at, column, cell, style(_number_format(cell)))
                        case datetime.date():
                            sheet.write_datetime(at, column, cell, style("yyyy-mm-dd"))
    return file.getvalue()


def _number_format(number: Decimal) -> str:
    decimals = f"{number:f}".partition(".")[2]
    return f"#,##0.{'0' * len(decimals)}".rstrip(".")


def _summary(statement: CheckedStatement) -> Iterator[Sequence[Cell]]:
    data, verification = statement.data, statement.verification
    yield "verification", verification.status
    yield "checks", ", ".join(verification.checks)
    yield from (("note" if each.code in NOTES else "problem", each.message) for each in verification.problems)
    yield from (("bank", data.bank), ("period_start", data.period_start), ("period_end", data.period_end))
    for account in data.accounts:
        yield ()
        yield from (("account", account.number), ("holder", account.holder), ("currency", account.currency))
        yield "opening_balance", money(account.opening_balance)
        yield "closing_balance", money(account.closing_balance)
