"""A ledger in each of the export formats."""

from collections.abc import Iterator
from decimal import localcontext
from textwrap import wrap
from typing import Self

from pydantic import Field, model_validator

from extraction.corrections.posted import MAX_DIGITS
from extraction.errors import ExtractionError
from extraction.exports.bank_csv import bank_csv
from extraction.exports.bookings import one_line
from extraction.exports.journal import journal
from extraction.exports.ledger import CheckedStatement
from extraction.exports.ofx import statement_ofx
from extraction.exports.options import ExportOptions
from extraction.exports.spreadsheets import to_csv, to_xlsx
from extraction.ledger.history import History
from extraction.ledger.overview import ROW_HEADING, files, overview, table_rows
from extraction.ledger.parts import Part
from extraction.ledger.pipeline import Ledger
from extraction.result import Account, Problem, Statement, Verification


class LedgerOptions(ExportOptions):
    account: int | None = Field(None, ge=1, description="Only the account with this `id`.")

    @model_validator(mode="after")
    def _suits_the_format(self) -> Self:
        if self.format != "bank-csv" and self.date_format:
            raise ValueError("`date_format` goes only with `format=bank-csv`")
        return self


def write_ledger(ledger: Ledger, wanted: LedgerOptions) -> bytes:
    ledger = ledger.of_account(wanted.account) if wanted.account else ledger
    with localcontext(prec=3 * MAX_DIGITS):
        match wanted.format:
            case "json":
                return overview(ledger).model_dump_json().encode()
            case "csv":
                return to_csv([ROW_HEADING, *table_rows(ledger)])
            case "xlsx":
                return _xlsx(ledger)
            case "journal":
                _require_bookable(ledger, wanted)
                return _journal(ledger)
            case "ofx":
                _require_bookable(ledger, wanted)
                return statement_ofx(_as_one_statement(ledger))
            case "bank-csv":
                _require_bookable(ledger, wanted)
                return bank_csv(_only_account(ledger), wanted.date_format)


def _xlsx(ledger: Ledger) -> bytes:
    return to_xlsx(
        {
            "Ledger": [ROW_HEADING, *table_rows(ledger)],
            "Warnings": [("warning",), *zip(ledger.warnings())],
            "Files": [("file", "status", "reason"), *((each.name, each.status, each.reason) for each in files(ledger))],
        }
    )


def _journal(ledger: Ledger) -> bytes:
    """The journal, after a comment for each warning."""
    comments = "".join(f"; {line}\n" for warning in ledger.warnings() for line in wrap(one_line(warning), 118))
    return comments.encode() + journal([each for history in ledger.histories for each in _trimmed(history, ledger)])


def _require_bookable(ledger: Ledger, wanted: LedgerOptions) -> None:
    """Refuses a row that cannot be booked and, without `force`, rows that are likely to be wrong."""
    faults = []
    for history, part in ledger.parts:
        for row in history.counted[part]:
            if row.date is None or (row.transaction.direction is None and row.payment[0]):
                message = f"Row {row.position + 1} of {part.file} has no {'direction' if row.date else 'date'}"
                raise ExtractionError(
                    "export_refused", f"{message}, so it cannot be booked. Correct it, or send hints."
                )
        if history.counted[part] and part.statement.verification.status == "mismatch":
            faults.append(f"{part.file} does not add up.")
    faults += [each.message for history in ledger.histories for each in history.findings if each.code == "conflict"]
    if faults and not wanted.force:
        message = f"As {wanted.format} the rows would be booked as they are. Look at CSV or XLSX, or set `force`."
        raise ExtractionError("export_refused", " ".join([*dict.fromkeys(faults), message]))


def _only_account(ledger: Ledger) -> list[Account]:
    used = [history for history in ledger.histories if any(history.counted.values())]
    if len(used) > 1:
        message = f"A bank-csv file holds one account, and here are several. {ledger.choice_of_accounts}"
        raise ExtractionError("export_refused", message)
    return [_whole_account(history, ledger) for history in used]


def _as_one_statement(ledger: Ledger) -> CheckedStatement:
    parts = [part for _, part in ledger.parts]
    data = Statement(
        bank=parts[0].statement.data.bank,
        period_start=min((part.start for part in parts if part.start), default=None),
        period_end=max((part.end for part in parts if part.end), default=None),
        accounts=[_whole_account(history, ledger) for history in ledger.histories],
    )
    return CheckedStatement(data=data, verification=Verification(status="unverified"))


def _whole_account(history: History, ledger: Ledger) -> Account:
    """The account with all its rows, oldest first, from its first opening balance to its last closing one."""
    opening, closing = next(iter(history.counted)).opening, history.latest.closing
    return _identity(history, ledger).model_copy(
        update={
            "opening_balance": None if opening is None else f"{opening:f}",
            "closing_balance": None if closing is None else f"{closing:f}",
            "transactions": [row.transaction for rows in history.counted.values() for row in rows],
        }
    )


def _trimmed(history: History, ledger: Ledger) -> Iterator[CheckedStatement]:
    """Each statement of the account with only the rows that it adds, so that none overlaps another."""
    for part, rows in history.counted.items():
        is_whole, leads = len(rows) == len(part.rows), part in history.leading
        if not (rows or leads):
            continue
        opening = part.account.opening_balance if is_whole and leads else None
        figures = {"opening_balance": opening, "closing_balance": part.account.closing_balance if leads else None}
        transactions = [row.transaction for row in rows]
        account = _identity(history, ledger).model_copy(update={**figures, "transactions": transactions})
        start = part.period_start if is_whole else None
        data = Statement(bank=history.group.bank, period_start=start, period_end=part.period_end, accounts=[account])
        problems = list(_moved_problems(part, {row.position: at for at, row in enumerate(rows)}))
        verification = part.statement.verification.model_copy(update={"problems": problems})
        yield CheckedStatement(data=data, verification=verification)


def _moved_problems(part: Part, positions: dict[int, int]) -> Iterator[Problem]:
    """The statement's problems. Those of a row that is kept point to its new position, and the others to no row."""
    paths = {f"/accounts/{part.index}/transactions/{old}": new for old, new in positions.items()}
    for problem in part.statement.verification.problems:
        new = paths.get("/".join(problem.path.split("/")[:5]))
        yield problem.model_copy(update={"path": "" if new is None else f"/accounts/0/transactions/{new}"})


def _identity(history: History, ledger: Ledger) -> Account:
    """The account without figures. Writers know accounts by number, so a number that is taken gets the id added."""
    group = history.group
    namesakes = [
        each for each in ledger.histories if (each.group.number, each.group.currency) == (group.number, group.currency)
    ]
    number = group.number if namesakes[0] is history else f"{group.number or 'account'}-{history.id}"
    kind = group.parts[0].account.kind
    return Account(kind=kind, number=number, holder=group.holder, currency=group.currency, transactions=[])
