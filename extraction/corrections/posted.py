"""A result as it is sent back, and the errors for a body that is none."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import pydantic_core
from pydantic import BaseModel, Field, ValidationError

from extraction.errors import ExtractionError
from extraction.result import Account, Findings, Statement

# The most characters in an amount. It bounds the cost of every sum.
MAX_DIGITS = 100
_MAX_FAULTS = 5


class PostedVerification(Findings):
    """Its `status` is ignored."""

    as_read: Findings | None = None


class PostedResult(BaseModel):
    """A statement's result. Send it whole, with only `data` changed."""

    data: Statement
    verification: PostedVerification | None = None
    sources: Any = Field(None, description="As they came, even after rows were added, removed or moved.")
    left_out: Any = None
    hints: Any = None

    @property
    def as_read(self) -> Findings:
        """What the reader found, before any edit. Empty if only `data` was sent."""
        given = self.verification or PostedVerification()
        return given.as_read or Findings(checks=given.checks, problems=given.problems, figures=given.figures)


def parse_result(body: bytes) -> tuple[dict[str, Any], PostedResult]:
    """The body's fields as they are, and what the checks need of them."""
    body = body.removeprefix(b"\xef\xbb\xbf")
    try:
        fields = pydantic_core.from_json(body, allow_inf_nan=False)
    except ValueError as error:
        raise ExtractionError("bad_result", f"The body is not valid JSON: {error}.") from None
    if not isinstance(fields, dict) or "data" not in fields:
        raise ExtractionError("bad_result", "The body must be a result: an object with the statement in `data`.")
    if not _is_statement(fields["data"]):
        message = "`data` has no `accounts` with `transactions`. A schema's result has no sums to check."
        raise ExtractionError("not_a_statement", message)
    try:
        result = PostedResult.model_validate_json(body)
    except ValidationError as error:
        raise ExtractionError("bad_result", _explain(error)) from None
    for number, account in enumerate(result.data.accounts):
        for path, text in money_in(account):
            if len(text) > MAX_DIGITS:
                raise ExtractionError("bad_result", f"`/data/accounts/{number}{path}` has over {MAX_DIGITS} digits.")
    return fields, result


def money_in(account: Account) -> Iterator[tuple[str, str]]:
    """Each amount and balance, with its JSON pointer within the account."""
    values = {"/opening_balance": account.opening_balance, "/closing_balance": account.closing_balance}
    for at, row in enumerate(account.transactions):
        values |= {f"/transactions/{at}/amount": row.amount, f"/transactions/{at}/balance": row.balance}
    return ((path, text) for path, text in values.items() if text is not None)


def size_of(money: str) -> Decimal:
    return Decimal(money).copy_abs()


def _is_statement(data: object) -> bool:
    accounts = data.get("accounts") if isinstance(data, dict) else None
    return isinstance(accounts, list) and any(isinstance(each, dict) and "transactions" in each for each in accounts)


def _explain(error: ValidationError) -> str:
    """The first faults with their places, but not their values, which are a document's text."""
    faults = []
    for fault in error.errors(include_url=False, include_input=False)[:_MAX_FAULTS]:
        is_money = fault["loc"][0] == "data" and str(fault["loc"][-1]).endswith(("amount", "balance"))
        message = 'Money is a decimal string, such as "1234.50"' if is_money else fault["msg"]
        faults.append(f"`/{'/'.join(map(str, fault['loc']))}`: {message}.")
    return " ".join(faults)
