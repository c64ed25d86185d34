"""`slotwise extract`."""

import asyncio
import json
import logging
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, cast, get_args

import aiohttp
import typer
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

from extraction.errors import ExtractionError
from extraction.exports.combined import combine as combine_statements
from extraction.exports.formats import Format
from extraction.exports.ledger import CheckedStatement
from extraction.options import DateOrder, Strategy
from extraction.reading.text import decode
from router.cli.batch import Batch, Outcome, render, write_whole
from router.cli.connection import Key, connect, own_service
from router.cli.documents import Document, find_documents
from router.cli.report import console, report, warn
from router.errors import SetupError
from router.logs import configure_logs

# 2 is a mistake in the command itself.
EXIT_FAILED, EXIT_MISMATCH = 1, 3


def extract(
    paths: Annotated[list[Path], typer.Argument(exists=True, help="PDFs, pictures, texts, or folders of them.")],
    schema: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="A JSON Schema file.")] = None,
    instructions: Annotated[str | None, typer.Option(help="Added to the model's prompt.")] = None,
    grounded: Annotated[bool, typer.Option(help="Whether values must be printed in the document.")] = True,
    strategy: Annotated[Strategy, typer.Option(help="How a statement is read.")] = "auto",
    date_order: Annotated[DateOrder | None, typer.Option(help="Settles dates such as 01/02/2024.")] = None,
    password: Annotated[str | None, typer.Option(envvar="SLOTWISE_PASSWORD", help="Opens locked PDFs.")] = None,
    form: Annotated[Format | None, typer.Option("--format", show_default="by -o's ending, or json")] = None,
    force: Annotated[bool, typer.Option("--force", help="Write OFX even for a mismatch.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A file, or for several a folder.")] = None,
    combine: Annotated[bool, typer.Option("--combine", help="Write one ledger of all statements.")] = False,
    url: Annotated[str | None, typer.Option(envvar="SLOTWISE_URL", help="A running service.")] = None,
    key: Key = None,
    model: Annotated[str | None, typer.Option(help="With --url, a model's name; without, the model to run.")] = None,
) -> None:
    """Turn documents into JSON or a ledger. Exits with 1 if one failed, or else with 3 if one does not add up."""
    configure_logs(logging.ERROR)
    several = len(paths) > 1 or paths[0].is_dir()
    file, folder = _file_or_folder(output, for_each=several, combine=combine)
    form = form or _format_of(file)
    each_form: Format = form or "json"
    _check_usage(form, schema=bool(schema), combine=combine, to_stdout=not output, several=several)
    ledger_form: Format = form if form in ("json", "xlsx") else "csv"
    ledger = folder / f"ledger.{ledger_form}" if folder else file
    documents = find_documents(paths, folder, f".{each_form}", [ledger] if ledger and combine else [])
    if file and any(file.resolve() == document.path.resolve() for document in documents):
        raise typer.BadParameter(f"{file} is an input", param_hint="-o")
    if file and not combine:
        documents = [replace(documents[0], target=file)]
    given = {
        "schema": _read_schema(schema) if schema else None,
        "instructions": instructions,
        "grounded": str(grounded),
        "strategy": strategy,
        "date_order": date_order,
        "model": model,
    }
    fields = {name: value for name, value in given.items() if value}
    batch = partial(Batch, fields=fields, password=password, form=each_form, force=force, folder=folder)
    outcomes = asyncio.run(_run(connect(url, key) if url else own_service(model), batch, documents))
    if not output and not combine:
        outcomes = [_print(outcome, each_form, force=force, as_line=several) for outcome in outcomes]
    report(outcomes)
    if combine:
        _write_ledger(outcomes, ledger_form, ledger)
    statuses = {outcome.status for outcome in outcomes}
    raise typer.Exit(EXIT_FAILED if "failed" in statuses else EXIT_MISMATCH if "mismatch" in statuses else 0)


def _format_of(file: Path | None) -> Format | None:
    ending = file.suffix[1:].lower() if file else None
    return cast(Format, ending) if ending in get_args(Format) else None


def _file_or_folder(output: Path | None, *, for_each: bool, combine: bool) -> tuple[Path | None, Path | None]:
    if output is None:
        return None, None
    if output.is_dir() or (for_each and not _format_of(output)):
        return None, output
    if for_each and not combine:
        raise typer.BadParameter("several results go in a folder; for one file, add --combine", param_hint="-o")
    return output, None


def _check_usage(form: Format | None, *, schema: bool, combine: bool, to_stdout: bool, several: bool) -> None:
    tabular = form not in (None, "json")
    if schema and (tabular or combine):
        raise typer.BadParameter("with --schema, each result is JSON and there is no ledger to --combine")
    if combine and form == "ofx":
        raise typer.BadParameter("a combined ledger is csv, xlsx or json")
    if to_stdout and tabular and several and not combine:
        raise typer.BadParameter(f"several {form} files need -o FOLDER, or --combine")
    if to_stdout and form == "xlsx" and sys.stdout.isatty():
        raise typer.BadParameter("xlsx needs -o FILE")


def _read_schema(path: Path) -> str:
    try:
        return json.dumps(json.loads(decode(path.read_bytes())))
    except (OSError, ValueError, ExtractionError) as error:
        raise SetupError(f"{path} is not valid JSON: {error}") from error


async def _run(
    service: AbstractAsyncContextManager[aiohttp.ClientSession],
    batch: Callable[[aiohttp.ClientSession], Batch],
    documents: Sequence[Document],
) -> list[Outcome]:
    outcomes: dict[Document, Outcome] = {}
    columns = SpinnerColumn(), "Extracting", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("", total=len(documents))

        def note(outcome: Outcome) -> None:
            outcomes[outcome.document] = outcome
            progress.advance(bar)

        async with service as session:
            await batch(session).run(documents, note)
    return [outcomes[document] for document in documents]


def _print(outcome: Outcome, form: Format, *, force: bool, as_line: bool) -> Outcome:
    """Of several results, each is a line of JSON with its `file`."""
    if outcome.result is not None:
        named = {"file": outcome.document.name} if as_line else {}
        body = json.dumps(named | outcome.result, ensure_ascii=False).encode()
        try:
            sys.stdout.buffer.write(body + b"\n" if as_line else render(body, form, force=force))
            sys.stdout.flush()
        except ExtractionError as error:
            return Outcome(outcome.document, error=str(error))
    return outcome


def _write_ledger(outcomes: Sequence[Outcome], form: Format, path: Path | None) -> None:
    read = {outcome.document.name: CheckedStatement(**outcome.result) for outcome in outcomes if outcome.result}
    combined = combine_statements(read)
    for warning in combined.warnings:
        warn(f"Warning: {warning}")
    try:
        (partial(write_whole, path) if path else sys.stdout.buffer.write)(combined.write(form))
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror}") from error
