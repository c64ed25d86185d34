"""Writes the books out as a statement, noting where each value is printed."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from extraction.reading.document import Document, Word
from extraction.result import (
    Account,
    CheckedFigure,
    Direction,
    Extraction,
    LeftOut,
    Problem,
    Source,
    Statement,
    Transaction,
    Verification,
)
from extraction.statements.identity import header_ballots
from extraction.statements.kinds import FigureKind
from extraction.statements.line import Cell, Detail, text_of
from extraction.statements.months import Month, by_account
from extraction.statements.parties.find import Narrations
from extraction.statements.reconcile.books import Books
from extraction.statements.reconcile.hypothesis import worth
from extraction.statements.rows.row import Row
from extraction.statements.stages import Stages
from extraction.statements.verify.amounts import Checked
from extraction.statements.verify.verdict import Verdict

_DIRECTIONS: dict[int, Direction] = {-1: "debit", 1: "credit"}
# The kinds of checked figure that users see. All others are a "balance".
_KINDS: dict[FigureKind, str] = {
    "opening": "opening",
    "closing": "closing",
    "daily": "daily_balance",
    "debits": "total",
    "credits": "total",
    "total": "total",
}
# With fewer balances on lines of their own to a page, they only carry the balance forward.
_MIN_DAYS_BALANCES = 3


def report(stages: Stages, verdict: Verdict, notes: Sequence[Problem] = ()) -> Extraction:
    """The result as users receive it. `notes` are added to its problems."""
    writer, document = _Writer(stages.document, Narrations.of(verdict.months)), stages.document
    figures, left_out = [], []
    for amount in verdict.amounts:
        ruling, source = amount.ruling, document.source(amount.words)
        if isinstance(ruling, Checked):
            figures.append(CheckedFigure(kind=_KINDS.get(ruling.kind, "balance"), holds=ruling.holds, source=source))
        else:
            left_out.append(LeftOut(reason=ruling, source=source))
    problems = [*verdict.problems, *notes]
    return Extraction(
        data=writer.statement(verdict.months),
        verification=Verification(status=verdict.status, checks=verdict.checks, problems=problems, figures=figures),
        sources=writer.sources,
        pages=len(document.pages),
        left_out=left_out,
    )


@dataclass(frozen=True)
class _Writer:
    document: Document
    narrations: Narrations
    sources: dict[str, Source] = field(default_factory=dict)

    def statement(self, months: Sequence[Month]) -> Statement:
        header = {path: self._detail(path, ballot.winner) for path, ballot in header_ballots(months).items()}
        start, end = (
            day and datetime.date.fromisoformat(day) for day in (header["/period_start"], header["/period_end"])
        )
        return Statement(
            bank=header["/bank"],
            period_start=start or None,
            period_end=end or None,
            accounts=[self._account(joined, header) for joined in by_account(months)],
        )

    def _account(self, months: Sequence[Month], header: Mapping[str, str | None]) -> Account:
        first, last, path = months[0], months[-1], months[0].path
        opening, closing = (
            end.marked_cell if end else None for end in (first.books.audit.opening, last.books.audit.closing)
        )
        account = Account(
            kind="card" if first.books.card else "bank",
            number=header[f"{path}/number"],
            holder=header[f"{path}/holder"],
            currency=header[f"{path}/currency"],
            opening_balance=self._balance(f"{path}/opening_balance", opening, first.books),
            closing_balance=self._balance(f"{path}/closing_balance", closing, last.books),
            transactions=[
                self._transaction(where, row, month.books) for month in months for row, where in month.row_paths()
            ],
        )
        for name, end in (("opening", first.books.audit.opening), ("closing", last.books.audit.closing)):
            if end and end.given:
                del self.sources[f"{path}/{name}_balance"]
        return account

    def _transaction(self, path: str, row: Row, books: Books) -> Transaction:
        narration, found = self.narrations.rows[path].narration, self.narrations.fields(path)
        self._cite(f"{path}/date", row.date.words if row.date and row.day else ())
        self._cite(f"{path}/value_date", row.second_date.words if row.second_date and row.value_day else ())
        self._cite(f"{path}/amount", row.amount.words)
        return Transaction(
            date=row.day,
            value_date=row.value_day,
            description=self._text(f"{path}/description", narration.description),
            reference=self._text(f"{path}/reference", found.get("reference", ())),
            counterparty=self._text(f"{path}/counterparty", found.get("counterparty", ())),
            remark=self._text(f"{path}/remark", found.get("remark", ())),
            amount=_money(row.number.size),
            direction=_DIRECTIONS.get(books.hypothesis.flows[row].sign),
            balance=self._balance(f"{path}/balance", row.balance or _days_balance(row, books), books),
        )

    def _balance(self, path: str, cell: Cell | None, books: Books) -> str | None:
        if not cell or not cell.number:
            return None
        self._cite(path, cell.words)
        value = worth(cell.number, owed=books.hypothesis.owed)
        return _money(-value if books.card else value)

    def _detail(self, path: str, detail: Detail | None) -> str | None:
        self._cite(path, detail.words if detail else ())
        return detail.value if detail else None

    def _text(self, path: str, words: Sequence[Word]) -> str | None:
        self._cite(path, words)
        return text_of(words) or None

    def _cite(self, path: str, words: Sequence[Word]) -> None:
        if words:
            self.sources[path] = self.document.source(words)


def _days_balance(row: Row, books: Books) -> Cell | None:
    """The balance on a line of its own after `row`, unless such lines only end pages."""
    after = books.audit.balances_after
    figure = after.get(row)
    if not figure or sum(other.line.page == figure.line.page for other in after.values()) < _MIN_DAYS_BALANCES:
        return None
    return figure.marked_cell


def _money(value: Decimal) -> str:
    return f"{value or abs(value):f}"
