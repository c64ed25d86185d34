"""A document into the user's schema."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any

import jsonschema
from referencing import Registry

from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.reading.document import Document
from extraction.result import Extraction, Verification
from extraction.steps import Answer, Questions, Step
from replica.protocol import Call, CallError, Constraint, Failure, Message


def extract_schema(document: Document, options: Options, context: int) -> Step:
    schema = options.json_schema or {}
    try:
        jsonschema.Draft202012Validator.check_schema(schema)
    except jsonschema.SchemaError as error:
        raise ExtractionError("bad_schema", f"The schema is not valid: {error.message}") from error
    text = "\n".join(" ".join(word.text for word in line) for page in document.pages for line in page.lines)
    task = f"Extract JSON that fits this schema from the document.\n{json.dumps(schema)}\n{options.instructions or ''}"
    call = Call(
        messages=(Message(role="system", content=task), Message(role="user", content=text)),
        constraint=Constraint(kind="schema", text=json.dumps(schema)),
    )
    return Questions([call], partial(_finish, schema, len(document.pages)))


def _finish(schema: dict[str, Any], pages: int, answers: Sequence[Answer]) -> Extraction:
    if isinstance(answer := answers[0], Failure):
        raise CallError(answer)
    data = json.loads(answer.text)
    for error in jsonschema.Draft202012Validator(schema, registry=Registry()).iter_errors(data):
        raise ExtractionError("schema_violation", f"The answer does not fit the schema: {error.message}")
    return Extraction(data=data, verification=Verification(status="unverified"), sources={}, pages=pages)
