"""A plain-text journal that both hledger and Ledger read, with the printed balances as assertions."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from extraction.corrections.chain import follow
from extraction.exports.bookings import Booking, bare_number, bookings, narration, one_line
from extraction.exports.ledger import CheckedStatement, money
from extraction.result import NOTES, Account

_ROOTS = {"bank": "assets:bank", "card": "liabilities:card"}
# A category that starts with one of these is the whole name of an account.
_TOP_ACCOUNTS = ("assets:", "liabilities:", "equity:", "income:", "revenue:", "revenues:", "expenses:")
# Ledger refuses a line of 4,096 bytes, and a character may take four.
_MAX_CHARACTERS = 900


@dataclass(frozen=True)
class _Period:
    """One account in one statement. Its balances are from the holder's side: what a card owes is negative."""

    statement: CheckedStatement
    account: Account
    bookings: list[Booking]
    # By the row's position.
    problems: list[str | None]

    @property
    def days(self) -> list[datetime.date]:
        data = self.statement.data
        return [day for day in (data.period_start, *(each.day for each in self.bookings), data.period_end) if day]

    @property
    def mark(self) -> str:
        """Cleared if the statement's sums prove its rows, and otherwise pending."""
        return "*" if self.statement.verification.status in ("verified", "reconciled") else "!"

    def held(self, balance: Decimal | None) -> Decimal | None:
        return -balance if balance and self.account.kind == "card" else balance


@dataclass(frozen=True)
class _Entry:
    """A transaction of the journal."""

    day: datetime.date
    # The day on which it moves the account's balance, which orders the journal.
    posted: datetime.date
    mark: str
    title: str
    # None sets the account to `balance`, whatever it held before.
    amount: Decimal | None
    balance: Decimal | None = None
    other_account: str | None = None
    tags: Sequence[tuple[str, str | None]] = ()


def journal(statements: Sequence[CheckedStatement]) -> bytes:
    """One journal of all the statements, which must not overlap. An account opens once, however many it has."""
    blocks = ["\n".join(line for statement in statements for line in _preamble(statement))]
    histories = _histories(statements)
    for name, periods in histories.items():
        if not all(period.days for period in periods):
            blocks.append(f"; The balances of {name} are left out where its statement has no rows and no period.")
        dated = sorted((period for period in periods if period.days), key=lambda period: period.days[0])
        entries = sorted(_entries(dated, histories.keys()), key=lambda entry: entry.posted)
        blocks += _written(entries, name, _commodity(periods[0].account.currency))
    return ("\n\n".join(blocks) + "\n").encode()


def _preamble(statement: CheckedStatement) -> Iterator[str]:
    data, verification = statement.data, statement.verification
    period = f"{data.period_start or '?'} to {data.period_end or '?'}"
    yield f"; {_text(data.bank) or 'Statement'}, {period}: {verification.status}"
    yield from (f"; {_text(problem.message)}" for problem in verification.problems if problem.code not in NOTES)


def _histories(statements: Sequence[CheckedStatement]) -> dict[str, list[_Period]]:
    """Each account's periods, by its name in the journal. A number with several currencies has an account for each."""
    found: defaultdict[tuple[str, str], list[_Period]] = defaultdict(list)
    for statement in statements:
        entries, unnumbered = statement.entries(), 0
        for number, account in enumerate(statement.data.accounts, 1):
            if not (name := _text(bare_number(account))):
                unnumbered += 1
                name = _account_name(statement.data.bank or "") or "unnumbered"
                name += f" {unnumbered}" if unnumbered > 1 else ""
            problems = [next(entries).problem for _ in account.transactions]
            period = _Period(statement, account, bookings(account, number), problems)
            found[f"{_ROOTS[account.kind]}:{name}", _account_name(account.currency or "")].append(period)
    uses = Counter(name for name, _ in found)
    return {
        f"{name}:{currency or 'unknown'}" if uses[name] > 1 else name: periods
        for (name, currency), periods in found.items()
    }


def _entries(periods: Sequence[_Period], own_accounts: Collection[str]) -> Iterator[_Entry]:
    """An account's opening balance, rows and closing balances, and any gap between two of its statements."""
    reached: Decimal | None = None
    for period in periods:
        account, start, end = period.account, period.days[0], max(period.days)
        opening = period.held(follow(account, "").first_balance)
        if opening is not None and reached is None:
            title = "Opening balance" if account.opening_balance else "Opening balance, worked back from a later one"
            yield _Entry(start, start, period.mark, title, None, opening, "equity:opening balances")
        elif opening is not None and reached is not None and opening != reached:
            title = "Difference from the statement before"
            yield _Entry(start, start, "!", title, opening - reached, opening, "equity:unexplained")
        for booking in period.bookings:
            row = booking.row
            yield _Entry(
                booking.day,
                # A row dated before its period was posted late, and is not in the earlier statement's closing balance.
                max(booking.day, start),
                period.mark,
                narration(row),
                booking.amount,
                period.held(money(row.balance)),
                _category_account(booking, own_accounts),
                [
                    ("counterparty", row.counterparty),
                    ("reference", row.reference),
                    ("problem", period.problems[booking.position]),
                ],
            )
        if account.closing_balance is not None:
            yield _Entry(
                end, end, period.mark, "Closing balance", Decimal(0), period.held(money(account.closing_balance))
            )
        if (before := reached if opening is None else opening) is not None:
            reached = before + sum(booking.amount for booking in period.bookings)


def _written(entries: Sequence[_Entry], account: str, commodity: str) -> Iterator[str]:
    """Each entry's text. A printed balance is an assertion where it holds in this order, and otherwise a comment."""
    held = Decimal(0)
    for entry in entries:
        posting, comments = f"    {account}  ", []
        if entry.amount is None:
            held = entry.balance or Decimal(0)
        else:
            held += entry.amount
            posting += f"{entry.amount:f}{commodity} "
        if entry.posted != entry.day:
            comments.append(f"[{entry.posted}]")
        if entry.balance == held:
            posting += f"= {entry.balance:f}{commodity}"
        elif entry.balance is not None:
            comments.append(f"printed-balance: {entry.balance:f}{commodity}")
        # A semicolon would start a comment, and a first word in brackets would be taken for a code.
        title = _text(entry.title).replace(";", ",")
        lines = [f"{entry.day} {entry.mark} {'() ' * title.startswith('(')}{title}".rstrip()]
        # A comma would end the tag, and let what follows be another.
        lines += [f"    ; {tag}: {text}" for tag, value in entry.tags if (text := _text(value).replace(",", ";"))]
        lines += [posting.rstrip(), *(f"        ; {comment}" for comment in comments)]
        yield "\n".join([*lines, f"    {entry.other_account}"] if entry.other_account else lines)


def _category_account(booking: Booking, own_accounts: Collection[str]) -> str:
    name = _account_name(booking.row.category or "") or "unknown"
    if name.lower().startswith(_TOP_ACCOUNTS) and name not in own_accounts:
        return name
    return f"{'income' if booking.amount > 0 else 'expenses'}:{name}"


def _account_name(text: str) -> str:
    """`text` as a part of an account's name. Colons still divide it into levels, none of which may be empty."""
    return ":".join(filter(None, map(str.strip, _text(text).replace(";", ",").split(":"))))


def _commodity(currency: str | None) -> str:
    """What follows an amount: nothing, or a space and the currency, which is quoted unless it is a code."""
    name = re.sub(r'[";\\]', "", _text(currency))[:20].strip()
    return name and (f" {name}" if re.fullmatch("[A-Z]{3}", name) else f' "{name}"')


def _text(text: str | None) -> str:
    line = one_line(text)
    return line if len(line) <= _MAX_CHARACTERS else line[: _MAX_CHARACTERS - 1] + "…"
