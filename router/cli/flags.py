"""The flags that several commands share, and the fields of a request that they stand for."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from extraction.errors import ExtractionError
from extraction.hints import DateOrder
from extraction.options import Strategy, Words
from extraction.reading.text import decode
from router.cli.categories import read_categories
from router.cli.hints import read_hints
from router.errors import SetupError

SchemaFile = Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="A JSON Schema file.")]
Instructions = Annotated[str | None, typer.Option(help="Added to the model's prompt.")]
Grounded = Annotated[bool, typer.Option(help="Whether values must be printed in the document.")]
StrategyFlag = Annotated[Strategy, typer.Option(help="How a statement is read.")]
DateOrderFlag = Annotated[DateOrder | None, typer.Option(help="Settles dates such as 01/02/2024.")]
WordsFlag = Annotated[
    Words | None, typer.Option(help="Whether the model is asked about words.", show_default="the service's, or rules")
]
Password = Annotated[str | None, typer.Option(envvar="SLOTWISE_PASSWORD", help="Opens locked PDFs.")]
Url = Annotated[str | None, typer.Option(envvar="SLOTWISE_URL", help="A running service.")]
Model = Annotated[str | None, typer.Option(help="With --url, a model's name; without, the model to run.")]


def request_fields(
    schema: Path | None,
    instructions: str | None,
    grounded: bool,
    strategy: Strategy,
    date_order: DateOrder | None,
    hints: Path | None,
    words: Words | None,
    categories: Sequence[str] | None,
    model: str | None,
) -> dict[str, str]:
    """The form fields for these flags."""
    if hints and schema:
        raise typer.BadParameter("--hints is for statements; with --schema, use --instructions")
    if categories and schema:
        raise typer.BadParameter("--categories is for statements; in a schema, use an enum")
    given = {
        "schema": json.dumps(read_schema(schema)) if schema else None,
        "instructions": instructions,
        "grounded": str(grounded),
        "strategy": strategy,
        "date_order": date_order,
        "hints": read_hints(hints).model_dump_json() if hints else None,
        "words": words,
        "categories": json.dumps(read_categories(categories)) if categories else None,
        "model": model,
    }
    return {name: value for name, value in given.items() if value}


def read_schema(path: Path) -> dict[str, Any]:
    try:
        schema = json.loads(decode(path.read_bytes()))
    except (OSError, ValueError, ExtractionError) as error:
        raise SetupError(f"{path} is not valid JSON: {error}") from error
    if not isinstance(schema, dict):
        raise SetupError(f"{path} is no JSON Schema: it must be an object")
    return schema
