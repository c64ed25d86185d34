"""A ledger as JSON: its rows, each account's statements in order, and how far each file is proved."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, Field

from extraction.exports.ledger import COLUMNS, Cell
from extraction.ledger.findings import Finding
from extraction.ledger.history import History
from extraction.ledger.parts import PROVED, Part
from extraction.ledger.pipeline import Ledger
from extraction.result import NOTES, Money

ROW_HEADING = ("source", *COLUMNS)
_DISPUTED = "Another statement of this account covers this day, and lacks this row."


class LedgerStatement(BaseModel):
    file: str
    path: str = Field(description="A JSON pointer into that result's `data`.")
    status: str
    start: datetime.date | None = Field(description="Of the printed period, or else of the rows.")
    end: datetime.date | None
    opening_balance: Money | None = Field(description="As printed, or as it follows from the rows' balances.")
    closing_balance: Money | None
    rows: int
    shared_rows: list[int] = Field(description="The positions of the rows that are counted from another statement.")
    conflicting_rows: list[int] = Field(description="The positions of the rows that another statement lacks.")


class LedgerAccount(BaseModel):
    id: int = Field(description="Pass this as `account`, with the same results, for this account alone.")
    kind: Literal["bank", "card"]
    number: str | None
    bank: str | None
    holder: str | None
    currency: str | None
    rows: int = Field(description="How many the ledger has of it.")
    statements: list[LedgerStatement] = Field(description="Earliest first.")
    findings: list[Finding]


class LedgerFile(BaseModel):
    name: str
    status: Literal["verified", "reconciled", "unverified", "mismatch", "failed"]
    proved: bool
    reason: str | None = Field(description="Its first problem, or why it was not read.")


class Overview(BaseModel):
    rows: list[dict[str, str | None]] = Field(description="With the columns of the CSV.")
    warnings: list[str] = Field(description="Every finding and every file that is not proved, as sentences.")
    accounts: list[LedgerAccount]
    files: list[LedgerFile]


def overview(ledger: Ledger) -> Overview:
    return Overview(
        rows=[dict(zip(ROW_HEADING, map(_text, row), strict=True)) for row in table_rows(ledger)],
        warnings=list(ledger.warnings()),
        accounts=list(map(_account, ledger.histories)),
        files=list(files(ledger)),
    )


def table_rows(ledger: Ledger) -> Iterator[tuple[Cell, ...]]:
    """A cell for each of `ROW_HEADING`. A row has its account's number and currency even if its own file has none."""
    printed = {name: list(statement.rows()) for name, statement in ledger.statements.items()}
    for history, part in ledger.parts:
        first = sum(len(account.transactions) for account in part.statement.data.accounts[: part.index])
        identity = {"account": history.group.number, "currency": history.group.currency}
        for row in history.counted[part]:
            cells = dict(zip(COLUMNS, printed[part.file][first + row.position], strict=True)) | identity
            if row in history.disputed:
                cells["problem"] = f"{cells['problem'] or ''} {_DISPUTED}".strip()
            yield part.file, *cells.values()


def files(ledger: Ledger) -> Iterator[LedgerFile]:
    for name, statement in ledger.statements.items():
        status, problems = statement.verification.status, statement.verification.problems
        reason = next((problem.message for problem in problems if problem.code not in NOTES), None)
        yield LedgerFile(name=name, status=status, proved=status in PROVED, reason=reason)
    for name, reason in ledger.unread.items():
        yield LedgerFile(name=name, status="failed", proved=False, reason=reason)


def _account(history: History) -> LedgerAccount:
    group = history.group
    return LedgerAccount(
        id=history.id,
        kind=group.parts[0].account.kind,
        number=group.number,
        bank=group.bank,
        holder=group.holder,
        currency=group.currency,
        rows=sum(map(len, history.counted.values())),
        statements=[_statement(history, part) for part in history.counted],
        findings=history.findings,
    )


def _statement(history: History, part: Part) -> LedgerStatement:
    counted = set(history.counted[part])
    return LedgerStatement(
        file=part.file,
        path=f"/accounts/{part.index}",
        status=part.statement.verification.status,
        start=part.start,
        end=part.end,
        opening_balance=_text(part.opening),
        closing_balance=_text(part.closing),
        rows=len(part.rows),
        shared_rows=sorted(row.position for row in part.rows if row not in counted),
        conflicting_rows=sorted(row.position for row in part.rows if row in history.disputed),
    )


def _text(cell: Cell) -> str | None:
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    return cell.isoformat() if isinstance(cell, datetime.date) else cell
