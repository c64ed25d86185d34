"""Why a document could not be extracted."""

from typing import Literal

ExtractionCode = Literal[
    "empty_document",
    "unsupported_file_type",
    "unreadable_document",
    "password_required",
    "wrong_password",
    "ocr_unavailable",
    "too_many_pages",
    "document_too_large",
    "not_a_statement",
    "bad_schema",
    "bad_result",
    "schema_violation",
    "export_refused",
]


class ExtractionError(Exception):
    """The message is shown to the user: it names the cause and, where there is one, the remedy."""

    def __init__(self, code: ExtractionCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
