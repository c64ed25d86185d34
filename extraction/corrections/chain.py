"""Follows an account from its opening balance through its rows to its closing balance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from extraction.result import Account, AuditProblem, Transaction


@dataclass(frozen=True)
class Chain:
    account: Account
    path: str
    # The positions of the rows, oldest first.
    order: Sequence[int]
    # One for each balance that does not follow, oldest first.
    breaks: list[AuditProblem]
    # How many running balances were compared with an earlier balance.
    compared: int
    # The balance before the oldest row, if any balance gives it.
    first_balance: Decimal | None

    @property
    def has_ends(self) -> bool:
        return self.account.opening_balance is not None and self.account.closing_balance is not None

    @property
    def adds_up(self) -> bool:
        """Whether the opening balance and the rows lead to the closing balance, whatever the balances between say."""
        opening, closing = self.account.opening_balance, self.account.closing_balance
        if opening is None or closing is None or not self.has_directions:
            return False
        return Decimal(opening) + sum(move(self.account, row) or 0 for row in self.rows) == Decimal(closing)

    @property
    def rows(self) -> list[Transaction]:
        return [self.account.transactions[at] for at in self.order]

    @property
    def has_directions(self) -> bool:
        return all(move(self.account, row) is not None for row in self.account.transactions)


def move(account: Account, row: Transaction) -> Decimal | None:
    """What `row` adds to the balance, which on a card is what is owed. None if it has no direction."""
    amount = Decimal(row.amount)
    if row.direction is None:
        return None if amount else amount
    return amount if (row.direction == "debit") == (account.kind == "card") else -amount


def follow(account: Account, path: str) -> Chain:
    """The chain from the top or from the bottom, whichever breaks less often. The dates settle a tie."""
    days = [row.date for row in account.transactions if row.date]
    falling = sum((later < earlier) - (later > earlier) for earlier, later in pairwise(days)) > 0
    order = range(len(account.transactions))[:: -1 if falling else 1]
    chain = _follow(account, path, order)
    return min(chain, _follow(account, path, order[::-1]), key=lambda each: len(each.breaks)) if chain.breaks else chain


def _follow(account: Account, path: str, order: Sequence[int]) -> Chain:
    first = None if account.opening_balance is None else Decimal(account.opening_balance)
    # What the last balance may have been. After a break that is the stated one, if a row was wrong, or any of those
    # that the rows led to, if the balance was. So one wrong value breaks the chain once.
    bases = [] if first is None else [first]
    breaks, compared = [], 0
    for where, stated, moved, count in _stretches(account, order):
        reached = [] if moved is None else [base + moved for base in bases]
        if first is None and moved is not None:
            first = stated - moved
        compared += bool(reached and where != "/closing_balance")
        bases = [stated]
        if reached and stated not in reached:
            breaks.append(_break(path + where, stated, reached[0], count))
            bases += dict.fromkeys((reached[0], reached[-1]))
    return Chain(account, path, order, breaks, compared, first)


def _stretches(account: Account, order: Sequence[int]) -> Iterator[tuple[str, Decimal, Decimal | None, int]]:
    """For each balance after the opening one: its pointer, its value, and the sum and number of the rows before it."""
    moved: Decimal | None = Decimal(0)
    count = 0
    for at in order:
        row = account.transactions[at]
        step = move(account, row)
        moved, count = None if moved is None or step is None else moved + step, count + 1
        if row.balance is not None:
            yield f"/transactions/{at}", Decimal(row.balance), moved, count
            moved, count = Decimal(0), 0
    if account.closing_balance is not None:
        yield "/closing_balance", Decimal(account.closing_balance), moved, count


def _break(path: str, stated: Decimal, reached: Decimal, count: int) -> AuditProblem:
    closing = path.endswith("/closing_balance")
    rows = f"the {count} rows since the last balance" if count > 1 else "the rows"
    return AuditProblem(
        code="closing_mismatch" if closing else "balance_mismatch",
        message=f"The {'closing ' * closing}balance is {stated:f}, but {rows} lead to {reached:f}: "
        f"a difference of {stated - reached:f}.",
        path=path,
        difference=f"{stated - reached:f}",
    )
