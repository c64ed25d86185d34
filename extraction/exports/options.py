"""What the user asks of an export."""

from typing import Literal, Self

from pydantic import BaseModel, Field, field_validator, model_validator

Format = Literal["json", "csv", "xlsx", "ofx", "bank-csv", "journal"]
DateFormat = Literal["dd/mm/yyyy", "mm/dd/yyyy", "yyyy/mm/dd", "yyyy-mm-dd"]


class ExportOptions(BaseModel):
    format: Format = Field("json", description="Anything but `json` is for statements only.")
    force: bool = Field(False, description="Write `ofx`, `bank-csv` or `journal` even for a `mismatch`.")
    date_format: DateFormat | None = Field(None, description="For `bank-csv`. The default is `dd/mm/yyyy`.")
    account: int | None = Field(None, ge=1, description="For `bank-csv`: which of several accounts, counted from 1.")

    @field_validator("date_format", mode="before")
    @classmethod
    def _fold_case(cls, given: object) -> object:
        return given.lower() if isinstance(given, str) else given

    @model_validator(mode="after")
    def _suits_the_format(self) -> Self:
        if self.format != "bank-csv" and (self.date_format or self.account):
            raise ValueError("`date_format` and `account` go only with `format=bank-csv`")
        return self
