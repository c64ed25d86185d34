"""What the user asks for, beside the document."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from extraction.category_names import parse_categories
from extraction.hints import DateOrder, Hints

Strategy = Literal["auto", "layout", "model"]
Words = Literal["rules", "model"]
# What the Flask route puts in `Remark`: the row's problem, or what the payer wrote.
FlaskRemark = Literal["problem", "payer"]


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", validate_by_name=True, serialize_by_alias=True)

    json_schema: dict[str, Any] | None = Field(
        None, alias="schema", description="A JSON Schema for `data`. Absent means a bank statement."
    )
    instructions: str | None = Field(None, max_length=8000, description="Added to the model's prompt.")
    password: str | None = Field(None, repr=False, description="Opens a locked PDF. Never accepted in a query.")
    strategy: Strategy = Field("auto", description="How a statement is read.")
    date_order: DateOrder | None = Field(None, description="Settles dates such as 01/02/2024.")
    hints: Hints | None = Field(None, description="How to read a statement, such as an earlier result's `hints`.")
    words: Words | None = Field(None, description="Whether the model is asked about words that the rules leave open.")
    categories: tuple[str, ...] | None = Field(None, description="Each transaction gets one of these, or null.")
    grounded: bool = Field(True, description="Whether values for a schema must be printed in the document.")

    @field_validator("categories", mode="before")
    @classmethod
    def _parse_categories(cls, given: object) -> object:
        return None if given is None else parse_categories(given)

    @model_validator(mode="after")
    def _suits_a_schema(self) -> Self:
        if self.hints is not None and self.json_schema is not None:
            raise ValueError("`hints` are for statements; with a `schema`, send `instructions` instead")
        if self.categories and self.json_schema is not None:
            raise ValueError("`categories` are for statements; in a `schema`, use an `enum` instead")
        return self
