"""Joins the months of one account, which were each read as a statement of their own, into the account of the result."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extraction.statements.header.ballot import Ballot, Mention
from extraction.statements.header.currency import currency_ballot
from extraction.statements.header.holder import same_name
from extraction.statements.line import Detail
from extraction.statements.metadata.account_numbers import same_account
from extraction.statements.reconcile.books import Books
from extraction.statements.rows.row import Row
from extraction.statements.stages import Stages, StatementStages
from extraction.values.currencies import CODES

# Periods that begin and end on days of business leave gaps of a few days. A gap this long is a lost statement.
LOST_STATEMENT = datetime.timedelta(days=20)
# How many of the first rows are searched for the currency.
_CURRENCY_ROWS = 50


@dataclass(frozen=True, slots=True, eq=False)
class Month:
    """One account in one statement, and where it stands in the result."""

    statement: StatementStages
    books: Books
    number: Detail | None
    currencies: Ballot
    # The position of its account among the result's, and of its first row among that account's.
    account: int
    first_row: int
    # Whether it goes on from the month before it in the file.
    continues: bool

    @property
    def currency(self) -> Detail | None:
        return self.currencies.winner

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
        currencies, number = _currencies(statement, books), books.ledger.number
        named = currencies.winner
        if last and last.statement is statement and named and last.currency and named.value != last.currency.value:
            # One number may hold an account in each of several currencies.
            number = number or last.number
        if (
            last
            and _continues(last, statement, books)
            and len({each.value for each in (named, last.currency) if each}) < 2
        ):
            first_row = last.first_row + len(last.books.hypothesis.flows)
            months.append(Month(statement, books, number, currencies, last.account, first_row, continues=True))
        else:
            months.append(
                Month(statement, books, number, currencies, last.account + 1 if last else 0, 0, continues=False)
            )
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
    holders = [each.holder.value for each in (earlier.statement, statement) if each.holder]
    if len(holders) > 1 and not same_name(*holders):
        return False
    end, start = earlier.statement.calendar.end, statement.calendar.start
    follows = not (end and start) or datetime.timedelta(0) <= start.value - end.value < LOST_STATEMENT
    return follows and books.first_balance is not None and books.first_balance == before.last_balance


def _currencies(statement: StatementStages, books: Books) -> Ballot:
    """The currency of the account's amounts or of the text above them; or else the statement's."""
    if named := next((name for name in books.ledger.names if name.value in CODES), None):
        return Ballot.of([Mention(named.value, named.words, {"settled": True})], {"settled": 10})
    rows, found = books.ledger.rows, books.audit
    amounts = [end.marked_cell for end in (found.opening, found.closing) if end]
    amounts += [row.amount for row in rows[:_CURRENCY_ROWS]]
    first_row = rows[0].line.index if rows else None
    if len(statement.accounts) > 1:
        above, number = statement.above(books), books.ledger.number
        # A summary of all the accounts may stand above the first one's number.
        start = next((each.line.index for each in above if number and number.words[0] in each.words), 0)
        for fragments in ([each for each in above if each.line.index >= start], above):
            if (own := currency_ballot(fragments, amounts, first_row)).winner:
                return own
    return currency_ballot(statement.sheet.fragments, amounts, first_row)
