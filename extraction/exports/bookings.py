"""An account's rows as accounting programs take them: dated, signed, and oldest first."""

import datetime
from dataclasses import dataclass
from decimal import Decimal

from extraction.corrections.chain import follow
from extraction.errors import ExtractionError
from extraction.exports.ledger import printable
from extraction.result import Account, Transaction


@dataclass(frozen=True)
class Booking:
    row: Transaction
    # Of the row in its account, from 0.
    position: int
    day: datetime.date
    # From the holder's side: money out is negative, and so is a purchase with a card.
    amount: Decimal


def bookings(account: Account, number: int) -> list[Booking]:
    """The rows by date, and within a day in the order of their balances. `number` is the account's, from 1.

    Refuses an account with a row that lacks its date or direction, since a guess would be booked as a fact.
    """
    found = []
    for position, row in enumerate(account.transactions):
        size = Decimal(row.amount)
        if row.date is None or (row.direction is None and size):
            raise ExtractionError(
                "export_refused",
                f"Row {position + 1} of account {number} has no {'direction' if row.date else 'date'}, so it cannot be "
                "booked. Send hints, or fill it in the JSON result and send that to /v1/export.",
            )
        found.append(Booking(row, position, row.date, -size if row.direction == "debit" else size))
    return sorted((found[position] for position in follow(account, "").order), key=lambda booking: booking.day)


def narration(row: Transaction) -> str:
    """The description, and the remark if that is not part of it, on one line. Empty if the row has no words."""
    words, remark = one_line(row.description or row.counterparty or row.reference), one_line(row.remark)
    return words if remark in words else f"{words} {remark}".strip()


def one_line(text: str | None) -> str:
    return printable(" ".join((text or "").split()))


def bare_number(account: Account) -> str:
    """The account's number without the spaces and dashes that statements print in it. Empty if it has none."""
    return "".join(filter(str.isalnum, account.number or ""))
