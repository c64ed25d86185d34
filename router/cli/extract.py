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

from extraction.exports.combined import combine as combine_statements
from extraction.exports.combined import resumed
from extraction.exports.formats import ending
from extraction.exports.ledger import CheckedStatement
from extraction.exports.options import DateFormat, ExportOptions, Format
from router.cli import flags
from router.cli.batch import Batch, Outcome, render
from router.cli.categories import CategoriesFlag, categories_file
from router.cli.connection import Key, connect, own_service
from router.cli.destination import Destination
from router.cli.documents import InputFile, find_documents, with_targets
from router.cli.hints import HintsFile
from router.cli.photos import MAX_PHOTOS, are_photos, as_pages
from router.cli.report import progress_bars, report, warn
from router.cli.results import Records, check_writable, is_device, write_whole
from router.cli.table import print_table
from router.errors import SetupError
from router.system.logs import configure_logs

# 2 is a mistake in the command itself.
EXIT_FAILED, EXIT_MISMATCH = 1, 3


def extract(
    paths: Annotated[list[Path], typer.Argument(exists=True, help="PDFs, pictures, texts, or folders of them.")],
    schema: flags.SchemaFile = None,
    instructions: flags.Instructions = None,
    grounded: flags.Grounded = True,
    strategy: flags.StrategyFlag = "auto",
    date_order: flags.DateOrderFlag = None,
    hints: HintsFile = None,
    words: flags.WordsFlag = None,
    categories: CategoriesFlag = None,
    password: flags.Password = None,
    form: Annotated[Format | None, typer.Option("--format", show_default="by -o's ending, or json")] = None,
    force: Annotated[bool, typer.Option("--force", help="Write ofx, bank-csv or journal even for a mismatch.")] = False,
    date_format: Annotated[
        DateFormat | None, typer.Option(case_sensitive=False, help="For bank-csv.", show_default="dd/mm/yyyy")
    ] = None,
    account: Annotated[int | None, typer.Option(min=1, help="For bank-csv: which of several accounts, from 1.")] = None,
    output: Annotated[str | None, typer.Option("--output", "-o", help="A file, or a FOLDER/.")] = None,
    combine: Annotated[bool, typer.Option("--combine", help="Write one ledger of all statements.")] = False,
    pages: Annotated[
        bool | None,
        typer.Option(
            "--pages/--separate", help="Whether photos are the pages of one document.", show_default="by sums"
        ),
    ] = None,
    table: Annotated[bool, typer.Option("--table", help="Show each result as a short table, not as JSON.")] = False,
    url: flags.Url = None,
    key: Key = None,
    model: flags.Model = None,
) -> None:
    """Turn documents into JSON or a ledger. Exits with 1 if one failed, or else with 3 if one does not add up."""
    configure_logs(logging.ERROR)
    if table and (form or output or combine):
        raise typer.BadParameter("--table is for the terminal, so it goes without --format, -o and --combine")
    fields = flags.request_fields(schema, instructions, grounded, strategy, date_order, hints, words, categories, model)
    guides = [schema, hints, categories_file(categories or ())]
    found = find_documents(paths, but=guides)
    if pages and len(found) > 1 and not are_photos(found):
        raise typer.BadParameter("--pages takes only pictures")
    # One result is asked for, and photos can give that only as pages.
    if pages is None and are_photos(found) and not combine and Destination.takes_one(output, form):
        pages = True
    undecided = pages is None and not schema and len(found) <= MAX_PHOTOS and are_photos(found)
    several = not pages and (len(paths) > 1 or paths[0].is_dir())
    to = Destination.of(output, form, several=several, combine=combine, schema=bool(schema))
    if (date_format or account) and to.form != "bank-csv":
        raise typer.BadParameter("--date-format and --account go only with --format bank-csv")
    wanted = ExportOptions(format=to.form, force=force, date_format=date_format, account=account)
    records = Records(to.folder) if to.folder else None
    documents = _documents(found, guides, to, records)
    documents = [as_pages(documents)] if pages else documents
    emit = None if combine else partial(_print, wanted=wanted, as_line=several)
    if table:
        emit = partial(print_table, statement=not schema)
    batch = Batch(fields, password, wanted, records, emit)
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
        return with_targets(documents, records, f".{ending(to.form)}", to.ledger if to.combine else None)
    return documents if to.combine else [replace(document, target=to.file) for document in documents]


async def _run(
    service: AbstractAsyncContextManager[aiohttp.ClientSession],
    batch: Batch,
    documents: Sequence[InputFile],
    outcomes: list[Outcome],
    may_be_pages: bool,
) -> None:
    with progress_bars() as progress:
        bar = progress.add_task("", total=len(documents))

        def note(outcome: Outcome) -> None:
            outcomes.append(outcome)
            progress.advance(bar)

        async with service as session:
            if may_be_pages and len(documents := await batch.grouped(session, documents)) == 1:
                progress.update(bar, total=1)
                warn("The photos are read as the pages of one statement. --separate reads each by itself.")
            await batch.run(session, documents, note)


def _print(document: InputFile, result: bytes, *, wanted: ExportOptions, as_line: bool) -> None:
    """Writes a result to standard output. With `as_line`, it is one line of JSON that names its `file`."""
    if as_line:
        _write(None, json.dumps({"file": document.name} | json.loads(result), ensure_ascii=False).encode() + b"\n")
    else:
        _write(None, render(result, wanted))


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
