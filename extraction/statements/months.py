"""Joins the months of one account, which were each read as a statement of their own, into the account of the result."""

import datetime
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter

from extraction.statements.metadata.identity import Detail, currency, same_account
from extraction.statements.reconcile.books import Books
from extraction.statements.rows.row import Row
from extraction.statements.stages import Stages, StatementStages
from extraction.statements.vocabulary import tokens

# Periods that begin and end on days of business leave gaps of a few days. A gap this long is a lost statement.
LOST_STATEMENT = datetime.timedelta(days=20)
# How many of the first lines, and of the first rows, are searched for the currency.
_HEAD_LINES, _CURRENCY_ROWS = 200, 50


@dataclass(frozen=True, slots=True, eq=False)
class Month:
    """One account in one statement, and where it stands in the result."""

    statement: StatementStages
    books: Books
    number: Detail | None
    currency: Detail | None
    # The position of its account among the result's, and of its first row among that account's.
    account: int
    first_row: int
    # Whether it goes on from the month before it in the file.
    continues: bool

    @property
    def path(self) -> str:
        return f"/accounts/{self.account}"

    def row_paths(self) -> Iterator[tuple[Row, str]]:
        """Each transaction, and its JSON pointer."""
        rows = enumerate(self.books.hypothesis.flows, self.first_row)
        return ((row, f"{self.path}/transactions/{at}") for at, row in rows)


def join_months(stages: Stages) -> list[Month]:
    """Every account of every statement, in order. One that continues the one before shares its place in the result."""
    months: list[Month] = []
    for statement, books in stages.accounts():
        last = months[-1] if months else None
        named, number = _currency(statement, books), books.ledger.number
        if last and last.statement is statement and named and last.currency and named.value != last.currency.value:
            # One number may hold an account in each of several currencies.
            number = number or last.number
        if (
            last
            and _continues(last, statement, books)
            and len({each.value for each in (named, last.currency) if each}) < 2
        ):
            first_row = last.first_row + len(last.books.hypothesis.flows)
            months.append(Month(statement, books, number, named, last.account, first_row, continues=True))
        else:
            months.append(Month(statement, books, number, named, last.account + 1 if last else 0, 0, continues=False))
    return months


def by_account(months: Sequence[Month]) -> list[list[Month]]:
    accounts: list[list[Month]] = []
    for month in months:
        if not month.continues:
            accounts.append([])
        accounts[-1].append(month)
    return accounts


def _continues(earlier: Month, statement: StatementStages, books: Books) -> bool:
    """Whether `books` continues `earlier`: the same account in the next period, opening as the other closed."""
    before = earlier.books
    if statement is earlier.statement or books.card != before.card:
        return False
    # The rows of months that each run newest first are in no order once they are joined.
    if books.hypothesis.newest_first or before.hypothesis.newest_first:
        return False
    if before.ledger.number and books.ledger.number and not same_account(before.ledger.number, books.ledger.number):
        return False
    holders = {tokens(each.holder.value) for each in (earlier.statement, statement) if each.holder}
    end, start = earlier.statement.calendar.end, statement.calendar.start
    follows = not (end and start) or datetime.timedelta(0) <= start.value - end.value < LOST_STATEMENT
    return (
        len(holders) < 2 and follows and books.first_balance is not None and books.first_balance == before.last_balance
    )


def _currency(statement: StatementStages, books: Books) -> Detail | None:
    """The currency of the account's amounts, or else the first that is named under its number, or in the statement."""
    ledger, found, prose = books.ledger, books.audit, statement.geometry.prose
    amounts = [end.marked_cell for end in (found.opening, found.closing) if end]
    amounts += [row.amount for row in ledger.rows[:_CURRENCY_ROWS]]
    start = ledger.number.words[0] if ledger.number and len(statement.accounts) > 1 else None
    at = bisect_left(prose, start.page, key=attrgetter("page")) if start else 0
    own = (line for line in islice(prose, at, None) if not start or (line.page, line.bottom) > (start.page, start.top))
    return currency(list(islice(own, _HEAD_LINES)), amounts) or currency(prose[:_HEAD_LINES], ())
