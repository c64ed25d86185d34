"""A result as a short table, for a person at a terminal."""

import json
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from pydantic import ValidationError
from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from extraction.result import Account, Statement
from router.cli.documents import InputFile

# Of a longer list, the first and the last half of this many rows are shown.
_MOST_ROWS = 12

Row = tuple[str, ...]


def print_table(document: InputFile, body: bytes, *, statement: bool) -> None:
    """Writes the result's rows and its verdict to standard output."""
    result = json.loads(body)
    parts = _statement(result["data"]) if statement else _fields(result["data"], result["sources"])
    verification = result["verification"]
    checks = ", ".join(check.replace("_", " ") for check in verification["checks"])
    verdict = f"Verdict: {verification['status']}." + (f" Checks that held: {checks}." if checks else "")
    if not statement:
        verdict += " Only a statement can be verified."
    Console(highlight=False).print(plain_text(document.name, "bold"), *parts, plain_text(verdict, "bold"), sep="\n")


def _statement(data: Any) -> Iterator[RenderableType]:
    try:
        statement = Statement.model_validate(data)
    except ValidationError:
        yield from _fields(data, {})
        return
    period = " to ".join(str(day) for day in (statement.period_start, statement.period_end) if day)
    for account in statement.accounts:
        about = statement.bank, account.holder, account.number, account.currency, period
        yield plain_text(", ".join(filter(None, about)))
        amounts = (Column(heading, justify="right", no_wrap=True) for heading in ("out", "in", "balance"))
        yield _table([Column("date", no_wrap=True), Column("description"), *amounts], _rows(account))


def _rows(account: Account) -> list[Row]:
    rows: list[Row] = []
    for row in account.transactions:
        amounts = {"debit": (row.amount, ""), "credit": ("", row.amount), None: (f"{row.amount}?",) * 2}[row.direction]
        rows.append((str(row.date or ""), row.description or "", *amounts, row.balance or ""))
    totals = (
        f"{sum((Decimal(row.amount) for row in account.transactions if row.direction == direction), Decimal(0)):f}"
        for direction in ("debit", "credit")
    )
    opening = ("", "Opening balance", "", "", account.opening_balance or "")
    return [opening, *_shortened(rows), ("", "Totals and closing balance", *totals, account.closing_balance or "")]


def _fields(data: Any, sources: Mapping[str, Any]) -> Iterator[RenderableType]:
    rows: list[Row] = [
        (pointer.removeprefix("/"), value, str(sources.get(pointer, {}).get("page", "")))
        for pointer, value in _leaves(data, "")
    ]
    yield _table([Column("field", overflow="fold"), Column("value"), Column("page")], _shortened(rows, 3 * _MOST_ROWS))


def _leaves(value: Any, pointer: str) -> Iterator[tuple[str, str]]:
    """Each plain value as text, with its JSON pointer."""
    if value and isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, f"{pointer}/{str(key).replace('~', '~0').replace('/', '~1')}")
    else:
        yield pointer, value if isinstance(value, str) else json.dumps(value)


def _shortened(rows: list[Row], most: int = _MOST_ROWS) -> list[Row]:
    if len(rows) <= most + 1:
        return rows
    return [*rows[: most // 2], ("", f"... {len(rows) - most} more rows"), *rows[-most // 2 :]]


def _table(columns: list[Column], rows: list[Row]) -> Table:
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*map(plain_text, row))
    return table


def plain_text(words: str, style: str = "") -> Text:
    """A document's words without markup, and without the codes that a terminal obeys."""
    return Text("".join(character if character.isprintable() else " " for character in words), style)
