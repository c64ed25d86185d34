"""`slotwise extract`."""

import asyncio
import json
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import aiohttp
import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

from extraction.errors import ExtractionError
from extraction.exports.combined import combine as combine_statements
from extraction.exports.combined import resumed
from extraction.exports.formats import Format
from extraction.exports.ledger import CheckedStatement
from extraction.hints import DateOrder
from extraction.options import Strategy, Words
from extraction.reading.text import decode
from router.cli.batch import Batch, Outcome, render
from router.cli.categories import CategoriesFlag, categories_file, read_categories
from router.cli.connection import Key, connect, own_service
from router.cli.destination import Destination
from router.cli.documents import InputFile, find_documents, with_targets
from router.cli.hints import HintsFile, read_hints
from router.cli.photos import MAX_PHOTOS, are_photos, as_pages
from router.cli.report import console, report, warn
from router.cli.results import Records, check_writable, is_device, write_whole
from router.cli.table import print_table
from router.errors import SetupError
from router.system.logs import configure_logs

# 2 is a mistake in the command itself.
EXIT_FAILED, EXIT_MISMATCH = 1, 3


def extract(
    paths: Annotated[list[Path], typer.Argument(exists=True, help="PDFs, pictures, texts, or folders of them.")],
    schema: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="A JSON Schema file.")] = None,
    instructions: Annotated[str | None, typer.Option(help="Added to the model's prompt.")] = None,
    grounded: Annotated[bool, typer.Option(help="Whether values must be printed in the document.")] = True,
    strategy: Annotated[Strategy, typer.Option(help="How a statement is read.")] = "auto",
    date_order: Annotated[DateOrder | None, typer.Option(help="Settles dates such as 01/02/2024.")] = None,
    hints: HintsFile = None,
    words: Annotated[
        Words | None,
        typer.Option(help="Whether the model is asked about words.", show_default="the service's, or rules"),
    ] = None,
    categories: CategoriesFlag = None,
    password: Annotated[str | None, typer.Option(envvar="SLOTWISE_PASSWORD", help="Opens locked PDFs.")] = None,
    form: Annotated[Format | None, typer.Option("--format", show_default="by -o's ending, or json")] = None,
    force: Annotated[bool, typer.Option("--force", help="Write OFX even for a mismatch.")] = False,
    output: Annotated[str | None, typer.Option("--output", "-o", help="A file, or a FOLDER/.")] = None,
    combine: Annotated[bool, typer.Option("--combine", help="Write one ledger of all statements.")] = False,
    pages: Annotated[
        bool | None,
        typer.Option(
            "--pages/--separate", help="Whether photos are the pages of one document.", show_default="by sums"
        ),
    ] = None,
    table: Annotated[bool, typer.Option("--table", help="Show each result as a short table, not as JSON.")] = False,
    url: Annotated[str | None, typer.Option(envvar="SLOTWISE_URL", help="A running service.")] = None,
    key: Key = None,
    model: Annotated[str | None, typer.Option(help="With --url, a model's name; without, the model to run.")] = None,
) -> None:
    """Turn documents into JSON or a ledger. Exits with 1 if one failed, or else with 3 if one does not add up."""
    configure_logs(logging.ERROR)
    if table and (form or output or combine):
        raise typer.BadParameter("--table is for the terminal, so it goes without --format, -o and --combine")
    if hints and schema:
        raise typer.BadParameter("--hints is for statements; with --schema, use --instructions")
    if categories and schema:
        raise typer.BadParameter("--categories is for statements; in a schema, use an enum")
    guides = [schema, hints, categories_file(categories or ())]
    found = find_documents(paths, but=guides)
    if pages and len(found) > 1 and not are_photos(found):
        raise typer.BadParameter("--pages takes only PNG and JPEG files")
    # One result is asked for, and photos can give that only as pages.
    if pages is None and are_photos(found) and not combine and Destination.takes_one(output, form):
        pages = True
    undecided = pages is None and not schema and len(found) <= MAX_PHOTOS and are_photos(found)
    several = not pages and (len(paths) > 1 or paths[0].is_dir())
    to = Destination.of(output, form, several=several, combine=combine, schema=bool(schema))
    records = Records(to.folder) if to.folder else None
    documents = _documents(found, guides, to, records)
    documents = [as_pages(documents)] if pages else documents
    given = {
        "schema": _read_schema(schema) if schema else None,
        "instructions": instructions,
        "grounded": str(grounded),
        "strategy": strategy,
        "date_order": date_order,
        "hints": read_hints(hints).model_dump_json() if hints else None,
        "words": words,
        "categories": json.dumps(read_categories(categories)) if categories else None,
        "model": model,
    }
    fields = {name: value for name, value in given.items() if value}
    emit = None if combine else partial(_print, form=to.form, force=force, as_line=several)
    if table:
        emit = partial(print_table, statement=not schema)
    batch = Batch(fields, password, to.form, force, records, emit)
    outcomes: list[Outcome] = []
    try:
        asyncio.run(_run(connect(url, key) if url else own_service(model), batch, documents, outcomes, undecided))
    finally:  # After Ctrl-C too, what was done is reported.
        outcomes.sort(key=lambda outcome: outcome.document.name)
        if outcomes:
            report(outcomes)
    if combine:
        _write_ledger(outcomes, to)
    statuses = {outcome.status for outcome in outcomes}
    raise typer.Exit(EXIT_FAILED if "failed" in statuses else EXIT_MISMATCH if "mismatch" in statuses else 0)


def _documents(
    documents: list[InputFile], guides: Sequence[Path | None], to: Destination, records: Records | None
) -> list[InputFile]:
    """The documents with their targets. `guides` are the files that flags name, which -o may not replace."""
    inputs = {os.path.realpath(path) for path in (*guides, *(document.path for document in documents)) if path}
    if to.file and os.path.realpath(to.file) in inputs:
        raise typer.BadParameter(f"{to.file} is an input", param_hint="-o")
    if to.file and not is_device(to.file):
        check_writable(to.file.parent)
    if records:
        check_writable(records.folder)
        return with_targets(documents, records, f".{to.form}", to.ledger if to.combine else None)
    return documents if to.combine else [replace(document, target=to.file) for document in documents]


def _read_schema(path: Path) -> str:
    try:
        return json.dumps(json.loads(decode(path.read_bytes())))
    except (OSError, ValueError, ExtractionError) as error:
        raise SetupError(f"{path} is not valid JSON: {error}") from error


async def _run(
    service: AbstractAsyncContextManager[aiohttp.ClientSession],
    batch: Batch,
    documents: Sequence[InputFile],
    outcomes: list[Outcome],
    may_be_pages: bool,
) -> None:
    columns = SpinnerColumn(), "Extracting", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as progress:
        bar = progress.add_task("", total=len(documents))

        def note(outcome: Outcome) -> None:
            outcomes.append(outcome)
            progress.advance(bar)

        async with service as session:
            if may_be_pages and len(documents := await batch.grouped(session, documents)) == 1:
                progress.update(bar, total=1)
                warn("The photos are read as the pages of one statement. --separate reads each by itself.")
            await batch.run(session, documents, note)


def _print(document: InputFile, result: bytes, *, form: Format, force: bool, as_line: bool) -> None:
    """Writes a result to standard output. With `as_line`, it is one line of JSON that names its `file`."""
    if as_line:
        _write(None, json.dumps({"file": document.name} | json.loads(result), ensure_ascii=False).encode() + b"\n")
    else:
        _write(None, render(result, form, force=force))


def _write_ledger(outcomes: Sequence[Outcome], to: Destination) -> None:
    read = {
        outcome.document.name: resumed(outcome.result) if outcome.skipped else CheckedStatement(**outcome.result)
        for outcome in outcomes
        if outcome.result
    }
    if not read:
        warn("No statement was read, so no ledger is written.")
        return
    combined = combine_statements(read, [outcome.document.name for outcome in outcomes if not outcome.result])
    for warning in combined.warnings:
        warn(f"Warning: {warning}")
    _write(to.ledger, combined.write(to.ledger_form))


def _write(path: Path | None, content: bytes) -> None:
    try:
        if path:
            write_whole(path, content)
        else:
            sys.stdout.buffer.write(content)
            sys.stdout.flush()
    except OSError as error:
        raise SetupError(f"cannot write to {path or 'standard output'}: {error.strerror}") from error
