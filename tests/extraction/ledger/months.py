"""Statements in few words."""

import json
from decimal import Decimal

from extraction.ledger.formats import LedgerOptions, write_ledger
from extraction.ledger.posted import combine_posted


def statement(*rows, opening=None, period=None, number="1234 5678", **fields):
    """Each row is `MM-DD AMOUNT WORDS`, and `period` is `MM-DD MM-DD`. The closing balance follows from the rest."""
    transactions, balance = [], Decimal(opening or 0)
    for day, amount, words in (row.split(" ", 2) for row in rows):
        balance += Decimal(amount)
        direction = "debit" if amount.startswith("-") else "credit"
        transactions.append(
            {"date": f"2024-{day}", "description": words, "amount": amount.lstrip("-"), "direction": direction}
        )
    ends = {} if opening is None else {"opening_balance": str(opening), "closing_balance": str(balance)}
    days = dict(zip(("period_start", "period_end"), (f"2024-{day}" for day in (period or "").split()), strict=False))
    return {"data": {**days, "accounts": [{"number": number, **ends, **fields, "transactions": transactions}]}}


def body(**results):
    return {"results": [{"name": name, "result": result} for name, result in results.items()]}


def written(results, **options):
    return write_ledger(combine_posted(json.dumps(body(**results)).encode()), LedgerOptions(**options))


def ledger(**results):
    return json.loads(written(results))


def rows(combined):
    return [f"{row['source']} {row['description']}" for row in combined["rows"]]


def findings(combined):
    return [(each["code"], *each["files"]) for account in combined["accounts"] for each in account["findings"]]


def accounts(combined):
    return [[each["file"] for each in account["statements"]] for account in combined["accounts"]]
