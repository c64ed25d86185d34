"""Reads an expected file: plain data, or a result that was put right."""

import json
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any

from extraction.errors import ExtractionError
from extraction.reading.text import decode
from extraction.result import Statement

_DEEPEST = 64


@dataclass(frozen=True)
class Expected:
    data: Any
    # Whether a key that it lacks is absent from the document, as in a result. Otherwise that key is not scored.
    is_complete: bool = False
    password: str | None = None


def read_expected(content: bytes, *, statement: bool) -> Expected:
    """What the file says that a document holds. Raises `ValueError` with the cause if it cannot be used."""
    try:
        given = json.loads(decode(content))
        # Python reads NaN and halves of characters, which no report could write out.
        json.dumps(given, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError, ExtractionError) as error:
        raise ValueError(f"it is not valid JSON: {error}") from error
    if _is_deeper(given, _DEEPEST):
        raise ValueError(f"it is nested more than {_DEEPEST} levels deep")
    verification = given.get("verification") if isinstance(given, dict) and "data" in given else None
    is_result = isinstance(verification, dict) and "status" in verification
    data = given["data"] if is_result else given
    if not statement:
        return Expected(data, is_complete=is_result)
    statement_data, password = _statement(data), given.get("password")
    return Expected(statement_data, password=str(password) if password else None)


def _is_deeper(value: Any, levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return levels < 0 or any(_is_deeper(each, levels - 1) for each in inner)


def _statement(data: Any) -> dict[str, Any]:
    """`data` in the form of a result's, without other keys, such as a note. A `header` is about the first account."""
    if not isinstance(data, dict) or not ("accounts" in data or data.keys() & Statement.model_fields.keys()):
        raise ValueError("it has no `accounts`, so it is no statement: give --schema, or put a schema.json beside it")
    [header] = _objects([data.get("header") or {}], "`header` must be an object")
    statement = {key: value for key, value in (header | data).items() if key in Statement.model_fields}
    if "accounts" in data:
        accounts = list(map(_account, _objects(data["accounts"], "`accounts` must be a list of objects")))
        own = {key: value for key, value in header.items() if key not in Statement.model_fields}
        statement["accounts"] = [*(own | first for first in accounts[:1]), *accounts[1:]]
    return statement


def _account(account: dict[str, Any]) -> dict[str, Any]:
    if "transactions" not in account:
        return account
    rows = _objects(account["transactions"], "`transactions` must be a list of objects")
    return account | {"transactions": list(map(_with_direction, rows))}


def _with_direction(row: dict[str, Any]) -> dict[str, Any]:
    """The row as a result has it. Without a `direction` its amount is signed, and negative is money out."""
    if "direction" in row or row.get("amount") is None:
        return row
    try:
        amount = Decimal(str(row["amount"]))
        direction = {"direction": "debit" if amount < 0 else "credit"} if amount else {}
    except InvalidOperation:
        raise ValueError(f"the amount {row['amount']!r} is not a number such as -1234.50") from None
    return row | {"amount": str(amount.copy_abs())} | direction


def _objects(value: Any, fault: str) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise ValueError(fault)
    return value
