"""The formats that a result can be had in."""

from decimal import localcontext

from pydantic import ValidationError

from extraction.corrections.posted import MAX_DIGITS, parse_result
from extraction.corrections.verdict import audit, verify
from extraction.errors import ExtractionError
from extraction.exports.bank_csv import bank_csv
from extraction.exports.journal import journal
from extraction.exports.ledger import CheckedStatement
from extraction.exports.ofx import statement_ofx
from extraction.exports.options import ExportOptions, Format
from extraction.exports.spreadsheets import statement_csv, statement_xlsx

MEDIA_TYPES: dict[Format, str] = {
    "json": "application/json; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ofx": "application/x-ofx",
    "bank-csv": "text/csv; charset=utf-8",
    "journal": "text/plain; charset=utf-8",
}
# The formats that go straight into someone's books.
_BOOKED = ("ofx", "bank-csv", "journal")
_WRITERS = {"csv": statement_csv, "xlsx": statement_xlsx, "ofx": statement_ofx}


def ending(form: Format) -> str:
    """What the name of a file in this format ends with, without the dot."""
    return "csv" if form == "bank-csv" else form


def export(result: bytes, wanted: ExportOptions) -> bytes:
    """A result that comes straight from the reader, as JSON, in another format. Its status is taken as it is."""
    if wanted.format == "json":
        return result
    try:
        statement = CheckedStatement.model_validate_json(result)
    except ValidationError:
        raise ExtractionError("export_refused", f"Only a statement's result can be had as {wanted.format}.") from None
    return write(statement, wanted)


def export_posted(body: bytes, wanted: ExportOptions) -> bytes:
    """A result that anyone may have edited, in another format and with the status that an audit gives it."""
    try:
        if wanted.format == "json":
            return verify(body)[0]
        _, result = parse_result(body)
    except ExtractionError as error:
        # JSON is the one format of a schema's result, which has no sums to audit.
        if wanted.format == "json" and error.code == "not_a_statement":
            return body
        message = f"Only a statement's result can be had as {wanted.format}. {error.message}"
        raise ExtractionError("export_refused", message) from None
    return write(CheckedStatement(data=result.data, verification=audit(result)), wanted)


def write(statement: CheckedStatement, wanted: ExportOptions) -> bytes:
    """`statement` in any format but JSON."""
    if wanted.format in _BOOKED and statement.verification.status == "mismatch" and not wanted.force:
        raise ExtractionError(
            "export_refused",
            f"The statement does not add up, and as {wanted.format} it would be booked as if it did. "
            "Look at it as JSON, CSV or XLSX, or set `force`.",
        )
    # As in an audit, no sum is rounded.
    with localcontext(prec=3 * MAX_DIGITS):
        if wanted.format == "bank-csv":
            return bank_csv(statement.data.accounts, wanted.date_format, wanted.account)
        return journal([statement]) if wanted.format == "journal" else _WRITERS[wanted.format](statement)
