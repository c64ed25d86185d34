"""Checks the hints that a user sends, in a request or in a file."""

import pydantic_core
from pydantic import BaseModel, ValidationError

from extraction.hints import ColumnHint, Hints, LineHint
from router.errors import RequestError, explain

_KEYS = [*Hints.model_fields, *ColumnHint.model_fields, *LineHint.model_fields]


class _Sent(BaseModel):
    """Gives each fault a place that starts with `hints`."""

    hints: Hints


def parse_hints(given: object) -> Hints:
    """The hints in `given`: hints, a result or a finished job, as JSON text or parsed. Or a `bad_request`."""
    try:
        value = pydantic_core.from_json(given, allow_inf_nan=False) if isinstance(given, str) else given
    except ValueError as error:
        raise RequestError("bad_request", f"`hints` is not valid JSON: {error}") from None
    if isinstance(value, dict) and "verification" in value:
        result = value.get("result", value)
        if (value := result.get("hints") if isinstance(result, dict) else None) is None:
            raise RequestError("bad_request", "`hints` is a result that has none. Extract its statement again.")
    try:
        # As JSON, so that a fault speaks of arrays and objects, and not of Python's types.
        return _Sent.model_validate_json(pydantic_core.to_json({"hints": value})).hints
    except ValidationError as error:
        raise RequestError("bad_request", explain(error, _KEYS)) from None
