"""Fills templates such as `{day:dd MMM}|{text}|{amount:#;(#)}`, and remembers what has been printed."""

import string
from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal

from bench.layouts.ledger import Account, Row
from bench.layouts.place import Place


def total(rows: list[Row]) -> Decimal:
    """The signed sum of the rows."""
    return sum((row.amount for row in rows), Decimal(0))


def row_fields(row: Row, account: Account) -> dict[str, object]:
    """What a template may say of a row. `eod` is the balance on a day's last row; `daily` is for a table of days."""
    head, _, tail = row.text.partition("~")
    return vars(row) | {
        "head": head,
        "tail": tail,
        "flat": row.text.replace("~", " "),
        "debit": -row.amount if row.amount < 0 else None,
        "credit": row.amount if row.amount > 0 else None,
        "debit0": max(-row.amount, Decimal(0)),
        "credit0": max(row.amount, Decimal(0)),
        "eod": row.balance if row in account.day_ends else None,
        "daily": row.balance,
        "net": row.amount,
        "index": account.rows.index(row) + 1,
        "reference": row.labels.get("reference"),
        "cheque": row.labels.get("reference") if row.kind == "cheque" else None,
    }


def account_fields(account: Account, place: Place) -> dict[str, object]:
    """What a template may say of an account."""
    limit, balances = Decimal(str(8000 * place.scale)), [row.balance for row in account.day_ends]
    return {
        "number": account.number,
        "opening": account.opening,
        "closing": account.closing,
        "credits": total(account.select("in")),
        "debits": -total(account.select("out")),
        "net": total(account.rows),
        "average": sum(balances) / len(balances),
        "lowest": min(balances),
        "limit": limit,
        "available": limit - account.closing,
        "minimum": account.closing / 20,
    }


class Fields(string.Formatter):
    """`{sum[card fx]}` and `{count[in]}` take the words of `Account.select`; `{closing[1]}` is the second account's."""

    def __init__(self, place: Place, period: tuple[date, date], values: dict[str, object]) -> None:
        self.place, self.period = place, period
        self.values = values | {"start": period[0], "end": period[1], "address": place.address, "terms": place.terms}
        self.values |= {"eve": period[0] - timedelta(1), "issued": period[1] + timedelta(1)}
        self.values |= {"due": period[1] + timedelta(24)}
        # By how much an account's figures, such as `closing`, are printed wrong.
        self.misprints: dict[str, Decimal] = {}
        self.accounts: list[Account] = []
        self.account: Account | None = None
        self.row: Row | None = None
        # For each row and account, the names of its printed fields, in order.
        self.printed: dict[Row | Account, list[str]] = defaultdict(list)

    def fill(self, template: str, row: Row | None = None) -> str:
        """The template with its fields filled from the row, the current account and the statement."""
        self.row = row
        return self.format(template)

    def get_field(self, field: str, args: object, kwargs: object) -> tuple[object, str]:
        name, _, index = field.rstrip("]").partition("[")
        account = self.accounts[int(index)] if index.isdigit() else self.account
        if name in ("sum", "count"):
            rows = account.select(index)
            return abs(total(rows)) if name == "sum" else len(rows), name
        if name == "wealth":
            return sum(getattr(each, index or "closing") for each in self.accounts), name
        if self.row and name in (fields := row_fields(self.row, account)):
            if fields[name] is not None:
                self.printed[self.row].append(name)
            return fields[name], name
        self.printed[account].append(name)
        value = self.values[name] if name in self.values else account_fields(account, self.place)[name]
        return value + self.misprints[name] if name in self.misprints else value, name

    def format_field(self, value: object, picture: str) -> str:
        return str(value).upper() if picture == "^" else self.place.show(value, picture)
