"""What a schema is, how large it may be, and how a place in it is named."""

import json
from typing import Any

from extraction.errors import ExtractionError

Schema = dict[str, Any]

MAX_BYTES = 250_000
# Levels of JSON, of which an object inside another takes two.
MAX_DEPTH = 64


def refusal(message: str) -> ExtractionError:
    """The `bad_schema` error with this message."""
    return ExtractionError("bad_schema", message)


def pointer(parent: str, step: str | int) -> str:
    """The JSON pointer one `step` below `parent`."""
    return f"{parent}/{str(step).replace('~', '~0').replace('/', '~1')}"


def check_size(schema: Schema) -> None:
    """Raises `bad_schema` if the schema is too deep, too large, or not JSON."""
    if _is_deeper(schema, MAX_DEPTH):
        raise refusal(f"The schema is nested more than {MAX_DEPTH} levels deep. Move inner parts to `$defs`.")
    try:
        size = len(json.dumps(schema, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode())
    except ValueError as error:
        raise refusal(f"The schema is not valid: {error}") from error
    if size > MAX_BYTES:
        raise refusal(f"The schema has {size:,} bytes; the limit is {MAX_BYTES:,}. Leave out what you do not need.")


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(child, levels - 1) for child in children)
