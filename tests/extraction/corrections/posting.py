"""Sends a result back, and puts the answer in a form that is easy to compare."""

import json

from extraction.corrections.verdict import verify
from tests.extraction.statements.typed import read

HEAD = """
Current account
Period: 1 March 2024 to 31 March 2024
"""
ENDS = """Opening balance   100.00
Closing balance   130.00
"""
TABLE = """
Date          Description       Money out     Money in
02 Mar 2024   Grocer                20.00
14 Mar 2024   Salary                             80.00
20 Mar 2024   Rent                  30.00
"""


def extracted(*pages):
    return read(*pages).model_dump(mode="json")


def sent(result):
    return json.loads(verify(json.dumps(result).encode())[0])


def status(result):
    return sent(result)["verification"]["status"]


def problems(result):
    """Each as its code, its pointer within the first account, and its difference."""
    found = sent(result)["verification"]["problems"]
    return [(each["code"], each["path"].removeprefix("/accounts/0"), each["difference"]) for each in found]


def account(result):
    return result["data"]["accounts"][0]


def rows(result):
    return account(result)["transactions"]


def row(move, balance=None, day=10):
    direction = "debit" if move.startswith("-") else "credit"
    return {"date": f"2024-03-{day:02}", "amount": move.lstrip("-"), "direction": direction, "balance": balance}


def bare(transactions, opening="100", closing="130", **fields):
    ends = {"opening_balance": opening, "closing_balance": closing}
    return {"data": {"accounts": [{**ends, **fields, "transactions": transactions}]}}
