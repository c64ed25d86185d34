"""The formats that a result can be had in."""

from typing import Literal

from pydantic import ValidationError

from extraction.corrections.posted import parse_result
from extraction.corrections.verdict import audit, verify
from extraction.errors import ExtractionError
from extraction.exports.ledger import CheckedStatement
from extraction.exports.ofx import statement_ofx
from extraction.exports.spreadsheets import statement_csv, statement_xlsx

Format = Literal["json", "csv", "xlsx", "ofx"]

MEDIA_TYPES: dict[Format, str] = {
    "json": "application/json; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ofx": "application/x-ofx",
}

_WRITERS = {"csv": statement_csv, "xlsx": statement_xlsx, "ofx": statement_ofx}


def export(result: bytes, form: Format, *, force: bool = False) -> bytes:
    """A result that comes straight from the reader, as JSON, in another format. Its status is taken as it is."""
    if form == "json":
        return result
    try:
        statement = CheckedStatement.model_validate_json(result)
    except ValidationError:
        raise ExtractionError("export_refused", f"Only a statement's result can be had as {form}.") from None
    return _write(statement, form, force=force)


def export_posted(body: bytes, form: Format, *, force: bool = False) -> bytes:
    """A result that anyone may have edited, in another format and with the status that an audit gives it."""
    try:
        if form == "json":
            return verify(body)[0]
        _, result = parse_result(body)
    except ExtractionError as error:
        # JSON is the one format of a schema's result, which has no sums to audit.
        if form == "json" and error.code == "not_a_statement":
            return body
        message = f"Only a statement's result can be had as {form}. {error.message}"
        raise ExtractionError("export_refused", message) from None
    return _write(CheckedStatement(data=result.data, verification=audit(result)), form, force=force)


def _write(statement: CheckedStatement, form: Format, *, force: bool) -> bytes:
    if form == "ofx" and statement.verification.status == "mismatch" and not force:
        raise ExtractionError(
            "export_refused",
            "The statement does not add up, and OFX cannot say so. Look at it as JSON, CSV or XLSX, or set `force`.",
        )
    return _WRITERS[form](statement)
