"""The results that are sent to be combined, each audited as an export is."""

from typing import Any, Self

import pydantic_core
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from extraction.corrections.posted import PostedResult, parse_result
from extraction.corrections.verdict import audit
from extraction.errors import ExtractionError
from extraction.exports.ledger import CheckedStatement
from extraction.ledger.pipeline import Ledger, combine

# Statements without a number are compared in pairs, so these bound the time.
MAX_RESULTS, MAX_ACCOUNTS = 1000, 3000


class NamedError(BaseModel):
    message: str


class NamedResult(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(min_length=1, max_length=1000, description="The file's name, which no other may have.")
    result: dict[str, Any] | None = Field(None, description="A statement's result, as `/v1/verify` takes it.")
    error: NamedError | None = Field(None, description="Instead of `result`: why the file was not read.")

    @model_validator(mode="after")
    def _has_one_of_both(self) -> Self:
        if (self.result is None) == (self.error is None):
            raise ValueError("give either `result` or `error`")
        return self


class PostedResults(BaseModel):
    """The answer to a ZIP from `/v1/extract` is one of these."""

    results: list[NamedResult] = Field(min_length=1, max_length=MAX_RESULTS)


def combine_posted(body: bytes) -> Ledger:
    statements: dict[str, CheckedStatement] = {}
    unread: dict[str, str] = {}
    for named in _parse(body).results:
        if named.name in statements or named.name in unread:
            raise ExtractionError("bad_result", f"Two results have the name {named.name}. Give each its own.")
        if named.error is not None:
            unread[named.name] = named.error.message
        else:
            result = _parse_named(named)
            statements[named.name] = CheckedStatement(data=result.data, verification=audit(result))
    if not statements:
        raise ExtractionError("bad_result", "No file has a `result`, so there is no ledger.")
    if sum(len(statement.data.accounts) for statement in statements.values()) > MAX_ACCOUNTS:
        raise ExtractionError("document_too_large", f"The results hold more than {MAX_ACCOUNTS:,} accounts in all.")
    return combine(statements, unread)


def _parse(body: bytes) -> PostedResults:
    try:
        return PostedResults.model_validate_json(body.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        fault = error.errors(include_url=False, include_input=False)[0]
        place = f"`/{'/'.join(map(str, fault['loc']))}`: " if fault["loc"] else ""
        shape = 'The body is {"results": [{"name": ..., "result": ...}, ...]}.'
        raise ExtractionError("bad_result", f"{place}{fault['msg'].removeprefix('Value error, ')}. {shape}") from None


def _parse_named(named: NamedResult) -> PostedResult:
    try:
        return parse_result(pydantic_core.to_json(named.result))[1]
    except ExtractionError as error:
        raise ExtractionError(error.code, f"{named.name}: {error.message}") from None
