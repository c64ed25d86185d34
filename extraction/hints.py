"""Hints: how someone proposes that a statement be read. A request may bring them, and every result returns its own."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    StringConstraints,
    model_serializer,
    model_validator,
)

DateOrder = Literal["dmy", "mdy", "ymd"]
ColumnRole = Literal[
    "date",
    "transaction_date",
    "value_date",
    "description",
    "reference",
    "counterparty",
    "debit",
    "credit",
    "amount",
    "fee",
    "balance",
    "other",
]
LabelRole = Literal["opening", "closing", "carried", "debits", "credits", "total", "other"]
SectionRole = Literal["debit", "credit", "take", "leave", "daily_balances"]
LineRole = Literal["debit", "credit", "take", "leave"]

MAX_HINTS, MAX_TEXT, MAX_POSITION = 200, 300, 50

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT)]
Balance = Annotated[str, Field(pattern=r"^-?[0-9]{1,20}(\.[0-9]{1,6})?$", coerce_numbers_to_str=True)]
Currency = Annotated[str, Field(pattern=r"^[A-Za-z]{3}$"), AfterValidator(str.upper)]


class _Sparse(BaseModel):
    """Written out without the fields that say nothing."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    # A return type would replace the model's own schema in the API's description.
    @model_serializer(mode="wrap")
    def _given(self, handler: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        fields: dict[str, Any] = handler(self)
        return {name: value for name, value in fields.items() if value not in (None, (), [])}


class ColumnHint(_Sparse):
    heading: Text | None = Field(None, description="The words over the column. Case and accents do not matter.")
    position: int | None = Field(None, ge=1, le=MAX_POSITION, description="Its place from the left. The first is 1.")
    role: ColumnRole

    @model_validator(mode="after")
    def _names_one_column(self) -> Self:
        if (self.heading is None) == (self.position is None):
            raise ValueError("a column has either a heading or a position")
        return self


class LabelHint(_Sparse):
    text: Text = Field(description="The words before or over an amount that is no transaction.")
    role: LabelRole


class SectionHint(_Sparse):
    text: Text = Field(description="The title over some rows.")
    role: SectionRole


class LineHint(_Sparse):
    text: Text = Field(description="Words of the line with the amount, in their order. Every such line is meant.")
    role: LineRole


class Hints(_Sparse):
    columns: tuple[ColumnHint, ...] = Field((), max_length=MAX_HINTS)
    labels: tuple[LabelHint, ...] = Field((), max_length=MAX_HINTS)
    sections: tuple[SectionHint, ...] = Field((), max_length=MAX_HINTS)
    lines: tuple[LineHint, ...] = Field((), max_length=MAX_HINTS)
    kind: Literal["bank", "card"] | None = None
    date_order: DateOrder | None = None
    currency: Currency | None = Field(None, description="An ISO 4217 code.")
    number: Text | None = Field(None, description="The account's number.")
    year: int | None = Field(None, ge=1900, le=2099, description="The year of the last row.")
    opening_balance: Balance | None = Field(None, description="As in a result: on a card, what is owed is positive.")
    closing_balance: Balance | None = None
