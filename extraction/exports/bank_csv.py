"""Date, description and signed amount: the CSV that Xero and QuickBooks import into one bank account."""

import datetime
from collections.abc import Sequence

from extraction.errors import ExtractionError
from extraction.exports.bookings import Booking, bare_number, bookings, narration, one_line
from extraction.exports.options import DateFormat
from extraction.exports.spreadsheets import to_csv
from extraction.result import Account

_HEADING = ("Date", "Description", "Amount")


def bank_csv(accounts: Sequence[Account], date_format: DateFormat | None = None, account: int | None = None) -> bytes:
    """The rows of the one account that has any, or of the `account`-th. Both programs refuse a row of zero."""
    rows = [booking for number in _chosen(accounts, account) for booking in bookings(accounts[number - 1], number)]
    table = [
        (_date(booking.day, date_format or "dd/mm/yyyy"), _description(booking), booking.amount)
        for booking in sorted(rows, key=lambda booking: booking.day)
        if booking.amount
    ]
    # A byte order mark could be taken for a part of the first heading.
    return to_csv([_HEADING, *table], encoding="utf-8")


def _chosen(accounts: Sequence[Account], wanted: int | None) -> list[int]:
    """The positions, from 1, of the account to write. It has several where a file holds several of its months."""
    alike: dict[object, list[int]] = {}
    for number, account in enumerate(accounts, 1):
        alike.setdefault((bare_number(account) or number, account.kind, account.currency), []).append(number)
    if wanted:
        found = [numbers for numbers in alike.values() if wanted in numbers]
    else:
        found = [numbers for numbers in alike.values() if any(accounts[at - 1].transactions for at in numbers)] or [[]]
    if len(found) == 1:
        return found[0]
    listed = "; ".join(f"{first} for {_label(accounts[first - 1])}" for first, *_ in alike.values())
    cause = f"There is no account {wanted}" if wanted else "A bank-csv file holds one account, and here are several"
    raise ExtractionError("export_refused", f"{cause}. Set `account` to {listed}.")


def _label(account: Account) -> str:
    name = one_line(f"{account.number or 'the one without a number'} {account.currency or ''}")
    return f"{name} ({len(account.transactions)} rows)"


def _date(day: datetime.date, form: DateFormat) -> str:
    return form.replace("yyyy", f"{day.year:04}").replace("mm", f"{day.month:02}").replace("dd", f"{day.day:02}")


def _description(booking: Booking) -> str:
    """The narration. QuickBooks takes neither an empty cell nor a number here, so those follow the direction."""
    words = narration(booking.row)
    return words if any(map(str.isalpha, words)) else f"{str(booking.row.direction).title()} {words}".strip()
