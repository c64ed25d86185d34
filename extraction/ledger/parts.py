"""One account on one statement: the unit that a ledger is put together from."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from extraction.corrections.chain import follow, move
from extraction.exports.ledger import CheckedStatement, money
from extraction.result import Account, Transaction

PROVED = ("verified", "reconciled")


@dataclass(frozen=True, eq=False)
class Row:
    file: str
    # Among its account's transactions, as they are printed.
    position: int
    transaction: Transaction
    # What it adds to the balance, or zero if it has no direction.
    move: Decimal
    # The balance after it, as printed or as it follows from the balance before.
    balance: Decimal | None

    @property
    def date(self) -> datetime.date | None:
        return self.transaction.date

    @cached_property
    def payment(self) -> tuple[Decimal, str | None]:
        return Decimal(self.transaction.amount), self.transaction.direction

    @cached_property
    def words(self) -> str:
        return plain(self.transaction.description)


@dataclass(frozen=True, eq=False)
class Part:
    file: str
    statement: CheckedStatement
    # Of the account within its statement.
    index: int
    # Oldest first.
    rows: list[Row]
    opening: Decimal | None
    # The printed period, if it is known to be this part's.
    period_start: datetime.date | None
    period_end: datetime.date | None
    # Tells apart the accounts that one statement prints under one number.
    rank: int = 0

    @property
    def account(self) -> Account:
        return self.statement.data.accounts[self.index]

    @property
    def is_proved(self) -> bool:
        return self.statement.verification.status in PROVED

    @cached_property
    def closing(self) -> Decimal | None:
        if self.account.closing_balance is not None:
            return money(self.account.closing_balance)
        return self.rows[-1].balance if self.rows else self.opening

    @cached_property
    def days(self) -> list[datetime.date]:
        return sorted({row.date for row in self.rows if row.date})

    @cached_property
    def start(self) -> datetime.date | None:
        return self.period_start or next(iter(self.days), self.period_end)

    @cached_property
    def end(self) -> datetime.date | None:
        return self.period_end or next(reversed(self.days), self.period_start)

    @cached_property
    def payments(self) -> frozenset[object]:
        return frozenset((row.date, row.payment) for row in self.rows)

    @cached_property
    def balances(self) -> frozenset[Decimal]:
        known = (self.opening, self.closing, *(row.balance for row in self.rows))
        return frozenset(balance for balance in known if balance is not None)

    @property
    def order(self) -> tuple[datetime.date, int, bool]:
        """Earliest first. Of those that start together the longest comes first, and then one that is proved."""
        return self.start or datetime.date.max, -(self.end or datetime.date.min).toordinal(), not self.is_proved

    def covers(self, day: datetime.date | None) -> bool:
        return bool(day and self.start and self.end and self.start <= day <= self.end)

    def meets(self, other: "Part") -> bool:
        """Whether the two have a day in common."""
        return self.covers(other.start) or other.covers(self.start)


def parts_of(file: str, statement: CheckedStatement) -> Iterator[Part]:
    """A part for each account. A file of several months may have one account several times, each with its own days."""
    namesakes: dict[object, list[list[Part]]] = {}
    for index, account in enumerate(statement.data.accounts):
        part = _part(file, statement, index)
        runs = namesakes.setdefault((account.number, account.currency, account.kind), [])
        if run := next((run for run in runs if _is_next_month(run[-1], part)), None):
            run.append(part)
        else:
            runs.append([part])
    for runs in namesakes.values():
        for rank, run in enumerate(runs):
            for part in run:
                start = part.period_start if part is run[0] else None
                end = part.period_end if part is run[-1] else None
                yield replace(part, rank=rank, period_start=start, period_end=end)


def plain(text: str | None) -> str:
    """The letters and digits of `text`, in one case."""
    return "".join(filter(str.isalnum, (text or "").casefold()))


def _part(file: str, statement: CheckedStatement, index: int) -> Part:
    data, account = statement.data, statement.data.accounts[index]
    chain = follow(account, "")
    rows, balance = [], chain.first_balance
    for position in chain.order:
        transaction = account.transactions[position]
        moved = move(account, transaction)
        if transaction.balance is not None:
            balance = Decimal(transaction.balance)
        else:
            balance = None if balance is None or moved is None else balance + moved
        rows.append(Row(file, position, transaction, moved or Decimal(0), balance))
    return Part(file, statement, index, rows, chain.first_balance, data.period_start, data.period_end)


def _is_next_month(earlier: Part, later: Part) -> bool:
    """Whether the rows of `later` come after those of `earlier`, and go on from its balance or in a later month."""
    if not (earlier.days and later.days) or (first := later.days[0]) < (last := earlier.days[-1]):
        return False
    continues = later.opening is not None and later.opening == earlier.closing
    return continues or (earlier.account.number is not None and (first.year, first.month) > (last.year, last.month))
