"""The router's own errors, and the one table from any error's code to an HTTP status."""

import errno
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Literal

from pydantic import ValidationError

from extraction.errors import ExtractionCode, ExtractionError
from replica.protocol import CallCode, CallError

RouterCode = Literal[
    "bad_request",
    "unsupported_parameter",
    "unauthorized",
    "forbidden_origin",
    "not_found",
    "method_not_allowed",
    "unknown_model",
    "unknown_job",
    "job_not_done",
    "idempotency_conflict",
    "jobs_unavailable",
    "service_crashed",
    "upload_too_large",
    "upload_timeout",
    "reading_timeout",
    "reading_crashed",
    "queue_full",
    "shutting_down",
    "disk_full",
    "internal_error",
]
Code = RouterCode | ExtractionCode | CallCode

_CODES_BY_STATUS: dict[int, tuple[Code, ...]] = {
    400: ("bad_request", "unsupported_parameter", "bad_schema", "bad_result", "bad_constraint", "bad_messages"),
    401: ("unauthorized",),
    403: ("forbidden_origin",),
    404: ("not_found", "unknown_model", "unknown_job"),
    405: ("method_not_allowed",),
    408: ("upload_timeout",),
    409: ("job_not_done", "idempotency_conflict"),
    413: ("upload_too_large", "too_many_pages", "document_too_large", "prompt_too_long"),
    415: ("unsupported_file_type",),
    422: (
        "empty_document",
        "unreadable_document",
        "password_required",
        "wrong_password",
        "ocr_unavailable",
        "not_a_statement",
        "reading_timeout",
        "reading_crashed",
        "unfinished_output",
        "schema_violation",
        "export_refused",
    ),
    429: ("queue_full",),
    500: ("internal_error", "replica_crashed", "service_crashed"),
    503: ("no_replica", "replica_full", "queue_timeout", "shutting_down", "jobs_unavailable"),
    507: ("disk_full",),
}
STATUSES = {code: status for status, codes in _CODES_BY_STATUS.items() for code in codes}


class RequestError(Exception):
    """A request that cannot be served. The message is shown to its sender."""

    def __init__(self, code: Code, message: str, field: str | None = None) -> None:
        message = message.encode(errors="replace").decode()  # It may quote bytes that were not UTF-8.
        super().__init__(code, message, field)
        self.field = field
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    @property
    def status(self) -> int:
        return STATUSES[self.code]


class SetupError(Exception):
    """Something that the operator has to mend: the message says what, and how."""


class WorkerError(RuntimeError):
    """A bug in a worker. The message has its type and place and nothing of the document, so it may be logged."""


def as_request_error(error: BaseException) -> RequestError | None:
    """`error` with its code, or None if it is a bug."""
    match error:
        case RequestError():
            return error
        case ExtractionError():
            return RequestError(error.code, error.message)
        case CallError():
            return RequestError(error.failure.code, error.failure.message)
        case OSError(errno=errno.ENOSPC | errno.EDQUOT):
            return RequestError("disk_full", "The server's disk is full. Nothing was stored.")
    return None


def explain(error: ValidationError, known: Collection[str] = (), homes: Mapping[str, str] | None = None) -> str:
    """Each fault with its place, but never its value, which may be a password.

    A misspelt key is told the nearest `known` one, and a misplaced key its table in `homes`.
    """
    faults = []
    for fault in error.errors(include_url=False, include_input=False)[:10]:
        place = ".".join(map(str, fault["loc"]))
        message = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            key = str(fault["loc"][-1])
            others = [name for name in known if name != key]
            nearest = [f"the nearest known key is `{name}`" for name in get_close_matches(key, others, 1, cutoff=0)]
            message = f"belongs under {homes[key]}" if homes and key in homes else "; ".join(["unknown", *nearest])
        faults.append(f"`{place}`: {message}" if place else message)
    return "; ".join(faults)
