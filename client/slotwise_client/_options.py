"""The arguments that calls take. Options have the names of the service's fields."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, TypeVar

from pydantic import BaseModel

from slotwise_client._errors import SlotwiseError
from slotwise_client._results import Job, Result, Statement

File = str | os.PathLike[str] | bytes
# Several files are photos of one document's pages.
Document = File | Sequence[File]
Model = TypeVar("Model", bound=BaseModel)
JsonSchema = Mapping[str, Any]
Schema = type[BaseModel] | JsonSchema | None
# By the name of each file.
Statements = Mapping[str, Result[Statement] | SlotwiseError]
Exportable = Result[Statement] | Job | Statements
Format = Literal["csv", "xlsx", "ofx", "bank-csv", "journal"]


class Options(TypedDict, total=False):
    instructions: str | None
    model: str | None
    password: str | None
    strategy: Literal["auto", "layout", "model"] | None
    date_order: Literal["dmy", "mdy", "ymd"] | None
    hints: Mapping[str, Any] | None
    words: Literal["rules", "model"] | None
    categories: Sequence[str] | None
    grounded: bool | None


class ExportOptions(TypedDict, total=False):
    force: bool | None
    date_format: Literal["dd/mm/yyyy", "mm/dd/yyyy", "yyyy/mm/dd", "yyyy-mm-dd"] | None
    account: int | None
