"""The right answer for a statement, from what its layout printed."""

from bench.layouts.fields import Fields, row_fields, total
from bench.layouts.ledger import Account, Row

SIGNS = {"EUR": "€", "GBP": "£", "BRL": "R$", "MYR": "RM"}


def transaction(row: Row, account: Account, printed: list[str]) -> dict[str, str | None]:
    """A row's labels. Its balance and its words are labelled only where they are printed."""
    amounts = sum(name in ("amount", "debit", "credit", "debit0") for name in printed)
    assert amounts == 1, f"printed {amounts} times: {row}"
    fields = row_fields(row, account)
    words = " ".join(fields[name] for name in printed if name in ("text", "flat", "head", "tail"))
    labels = {key: label for key, label in row.labels.items() if words and (key != "reference" or label)}
    if words and "reference" in row.labels and "serial" not in printed:
        labels["reference"] = row.labels["reference"]
    return {
        "date": row.day.isoformat(),
        "amount": str(row.amount),
        "balance": str(row.balance) if {"balance", "eod"} & set(printed) else None,
        "description": " ".join(words.replace("~", " ").split()) or None,
    } | labels


def header(fields: Fields, words: str) -> dict[str, str | None]:
    """The first account's header fields, without those that are not printed. A bank of None must be null."""
    printed, code = {name for names in fields.printed.values() for name in names}, fields.place.currency
    labels = {"bank": fields.values["bank"], "holder": fields.values["holder"], "number": fields.accounts[0].number}
    labels |= {"start": fields.period[0].isoformat(), "end": fields.period[1].isoformat()}
    found = {f"period_{key}" if key in ("start", "end") else key: labels[key] for key in labels if key in printed}
    found |= {"bank": None} if labels["bank"] is None else {}
    return found | ({"currency": code} if code in words or SIGNS.get(code, code) in words else {})


def truth(fields: Fields, words: str, note: str) -> dict[str, object]:
    """The content of NAME.expected.json."""
    accounts, adds_up = [], not fields.misprints
    for account in fields.accounts:
        adds_up &= account.opening + total(account.rows) * (-1 if account.card else 1) == account.closing
        printed, closing = fields.printed[account], account.closing + fields.misprints.get("closing", 0)
        accounts.append(
            {
                "kind": "card" if account.card else "bank",
                "opening_balance": str(account.opening) if "opening" in printed else None,
                "closing_balance": str(closing) if "closing" in printed else None,
                "transactions": [transaction(row, account, fields.printed[row]) for row in account.rows],
            }
        )
    checks = {"opening", "balance", "eod", "credits", "debits"}
    return {
        "labels": "generated",
        "password": None,
        "scanned": False,
        "reconciles": adds_up if any(checks & set(names) for names in fields.printed.values()) else None,
        "note": note,
        "header": header(fields, words),
        "accounts": accounts,
    }
