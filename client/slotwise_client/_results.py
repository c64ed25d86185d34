"""What the service answers. Codes and kinds are plain strings, since a later service may have more of them."""

import datetime
from decimal import Decimal
from typing import Annotated, Any, Generic, TypeVar, cast

from pydantic import BaseModel, ConfigDict, PlainSerializer

Data = TypeVar("Data")
# The service takes no exponent, which `str` gives to such amounts as Decimal("100").normalize().
Money = Annotated[Decimal, PlainSerializer(lambda amount: f"{amount:f}", return_type=str, when_used="json")]


class Open(BaseModel):
    """Keeps the fields that it does not know, as attributes, and sends them back."""

    model_config = ConfigDict(extra="allow", validate_assignment=True)


class Transaction(Open):
    date: datetime.date | None
    value_date: datetime.date | None = None
    description: str | None = None
    reference: str | None = None
    counterparty: str | None = None
    remark: str | None = None
    category: str | None = None
    amount: Money
    """Never negative."""
    direction: str | None
    """`debit` is money out, or a card purchase; the other is `credit`."""
    balance: Money | None = None


class Account(Open):
    kind: str = "bank"
    """`bank` or `card`. A card's balances are what is owed."""
    number: str | None = None
    holder: str | None = None
    currency: str | None = None
    opening_balance: Money | None = None
    closing_balance: Money | None = None
    transactions: list[Transaction]


class Statement(Open):
    bank: str | None = None
    period_start: datetime.date | None = None
    period_end: datetime.date | None = None
    accounts: list[Account]


class Source(Open):
    """Where a value is printed: a box on a page, a span of a text, or a cell. The other kinds' fields are None."""

    text: str | None = None
    page: int | None = None
    box: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom, in points from the top left."""
    start: int | None = None
    end: int | None = None
    sheet: str | None = None
    row: int | None = None
    column: int | None = None
    attachment: str | None = None
    """In an email: the name of the attachment within which the other fields count."""
    context: str | None = None
    """In HTML, a Word file or an email: the line that holds the text."""


class Problem(Open):
    code: str
    message: str
    path: str = ""
    """A JSON pointer into `data`."""
    difference: Money | None = None
    """After `verify`, for a figure that disagrees: it, less what the rows give."""


class Verification(Open):
    status: str
    """`verified`, `unverified` or `mismatch`. After `verify`, `reconciled` takes the place of the first."""
    checks: list[str] = []
    problems: list[Problem] = []


class LeftOut(Open):
    reason: str
    source: Source


class Result(Open, Generic[Data]):
    data: Data
    verification: Verification
    sources: dict[str, Source] = {}
    """By JSON pointer into `data`, such as `/total`."""
    confidence: dict[str, float] = {}
    """For a schema: from 0 to 1, by JSON pointer into `data`."""
    left_out: list[LeftOut] = []
    hints: dict[str, Any] | None = None
    """How a statement was read. Send them with the next one of its layout."""
    pages: int | None = None
    usage: dict[str, Any] = {}
    timings: dict[str, Any] = {}
    model: str | None = None
    notice: str | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle looks a class up by its name, which `Result[Invoice]` has in no module."""
        arguments = self.__pydantic_generic_metadata__["args"]
        return _blank_result, (arguments[0] if arguments else Any,), self.__getstate__()


def result_of(data: Any) -> type[Result[Any]]:
    """The class `Result[data]`, for a type that is known only at run time."""
    return cast(type[Result[Any]], Result.__class_getitem__(data))


def _blank_result(data: Any) -> Result[Any]:
    return object.__new__(result_of(data))


class LedgerRow(Transaction):
    source: str
    """The name of the result that it comes from."""
    account: str | None = None
    currency: str | None = None
    verification: str
    problem: str | None = None


class Finding(Open):
    code: str
    """Such as `gap`, `break` or `overlap`."""
    message: str
    files: list[str] = []
    start: datetime.date | None = None
    end: datetime.date | None = None
    difference: Money | None = None


class LedgerAccount(Open):
    id: int
    """Pass it to `export` as `account`."""
    kind: str = "bank"
    number: str | None = None
    currency: str | None = None
    findings: list[Finding] = []


class Ledger(Open):
    rows: list[LedgerRow]
    warnings: list[str] = []
    """Every finding and every file that is not proved, as sentences."""
    accounts: list[LedgerAccount] = []


class Progress(Open):
    calls_done: int
    calls_planned: int


class Failure(Open):
    code: str
    message: str
    request_id: str | None = None


class Job(Open):
    id: str
    state: str
    """`queued`, `running`, `done`, `failed` or `cancelled`."""
    filename: str | None = None
    created_at: datetime.datetime
    finished_at: datetime.datetime | None = None
    progress: Progress | None = None
    verification: str | None = None
    error: Failure | None = None
