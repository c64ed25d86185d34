"""The result of an extraction, as users receive it."""

import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from extraction.hints import Hints

# A decimal string such as "-1234.50": never a float, and never in exponent form.
Money = Annotated[str, Field(pattern=r"^-?[0-9]+(\.[0-9]+)?$")]
Direction = Literal["debit", "credit"]
Status = Literal["verified", "unverified", "mismatch"]
# Of a result that was sent back, and may have been edited.
AuditStatus = Literal["reconciled", "unverified", "mismatch"]
# The problems that make the status `mismatch`.
MISMATCHES = frozenset({"balance_mismatch", "closing_mismatch", "total_mismatch", "daily_balance_mismatch"})
# The problems that say how the request went, and nothing against the statement. They never change a status.
MODEL_NOTES = frozenset({"model_unavailable", "model_too_weak"})
NOTES = MODEL_NOTES | {"hint_unmatched", "hint_contradicted", "attachment_unread"}
Reason = Literal[
    "outside_tables",
    "other_figure",
    "other_column",
    "other_currency",
    "points",
    "not_booked",
    "outside_period",
    "repeats_rows",
    "repeated_page",
    "below_rows",
    "zero",
    "hidden",
    "hinted",
    "unexplained",
    "unreadable",
    "other_table",
    "hidden_in_table",
]


class Transaction(BaseModel):
    date: datetime.date | None
    value_date: datetime.date | None = None
    description: str | None = None
    reference: str | None = None
    counterparty: str | None = None
    remark: str | None = Field(None, description="What the payer wrote.")
    category: str | None = Field(None, description="One of the request's `categories`.")
    amount: Money = Field(description="Never negative.")
    direction: Direction | None = Field(description="`debit` is money out, or a card purchase.")
    balance: Money | None = None


class Account(BaseModel):
    kind: Literal["bank", "card"] = "bank"
    number: str | None = None
    holder: str | None = None
    currency: str | None = None
    opening_balance: Money | None = None
    closing_balance: Money | None = None
    transactions: list[Transaction]


class Statement(BaseModel):
    bank: str | None = None
    period_start: datetime.date | None = None
    period_end: datetime.date | None = None
    accounts: list[Account]


class Problem(BaseModel):
    code: str
    message: str
    path: str = Field("", description="A JSON pointer into `data`.")


def _is_none(value: object) -> bool:
    return value is None


class InFile(BaseModel):
    attachment: str | None = Field(None, exclude_if=_is_none, description="In an email: the attachment's name.")


class PageSource(InFile):
    page: int
    box: tuple[float, float, float, float] = Field(description="Left, top, right, bottom: points from the top left.")
    text: str


class TextSource(InFile):
    start: int = Field(description="Offset in characters into the decoded text.")
    end: int
    text: str
    context: str | None = Field(
        None, exclude_if=_is_none, description="In HTML, a Word file or an email: the line that holds the text."
    )


class CellSource(InFile):
    """In a spreadsheet: the cell in which the text begins."""

    sheet: str | None = Field(description="Its name. Null for CSV and HTML, whose sheets have none.")
    row: int = Field(description="From 1, with empty rows counted.")
    column: int = Field(description="From 1, which is column A.")
    text: str


class CsvSource(CellSource, TextSource):
    """In a statement in CSV or TSV: the cell, and the place in the file's text."""


Source = PageSource | TextSource | CellSource | CsvSource


class CheckedFigure(BaseModel):
    kind: str = Field(description="`opening`, `closing`, `balance`, `daily_balance` or `total`.")
    holds: bool
    source: Source


class Verification(BaseModel):
    status: Status
    checks: list[str] = Field([], description="The checks that ran and held.")
    problems: list[Problem] = []
    figures: list[CheckedFigure] = Field([], description="A statement's balances and totals that were checked.")


class Findings(BaseModel):
    """A `Verification` without its status."""

    checks: list[str] = []
    problems: list[Problem] = []
    figures: list[CheckedFigure] = []


class AuditProblem(Problem):
    difference: Money | None = Field(None, description="For a figure that disagrees: it, less what the rows give.")


class AuditedVerification(BaseModel):
    """The verification of a result that was sent back."""

    status: AuditStatus
    checks: list[str] = Field(description="The checks that ran and held.")
    problems: list[AuditProblem]
    figures: list[CheckedFigure] = Field(description="The reader's figures, with whether each holds now.")
    as_read: Findings = Field(description="What the reader found. Every later check starts from it.")


class LeftOut(BaseModel):
    reason: Reason
    source: Source


class Extraction(BaseModel):
    data: Any = Field(description="A `Statement`, or a value that fits the request's schema.")
    verification: Verification
    sources: dict[str, Source] = Field(description="Where each value is printed, by JSON pointer into `data`.")
    pages: int
    left_out: list[LeftOut] = Field(
        [], description="A statement's lines with an amount that is neither a transaction nor a checked figure."
    )
    confidence: dict[str, float] = Field(
        {}, description="For a schema: how likely each value is to be right, from 0 to 1, by JSON pointer into `data`."
    )
    hints: Hints | None = Field(None, description="How a statement was read. Send them with the next of its layout.")
