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

from extraction.exports.formats import ending
from extraction.exports.options import DateFormat, ExportOptions, Format
from extraction.ledger.formats import LedgerOptions
from router.cli import flags
from router.cli.batch import Batch, Outcome, render
from router.cli.categories import CategoriesFlag, categories_file
from router.cli.connection import Key, connect, own_service
from router.cli.destination import Destination
from router.cli.documents import SUFFIXES, InputFile, with_targets
from router.cli.hints import HintsFile
from router.cli.ledger import combined
from router.cli.listing import list_documents
from router.cli.photos import MAX_PHOTOS, are_photos, as_pages
from router.cli.report import progress_bars, report, report_passed_over, warn
from router.cli.results import RECORDS, Records, check_writable, is_device, write_whole
from router.cli.table import print_table
from router.errors import SetupError
from router.system.logs import configure_logs
from router.system.scratch import scratch_folder

# 2 is a mistake in the command itself.
EXIT_FAILED, EXIT_MISMATCH = 1, 3


def extract(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(exists=True, help="Documents, or folders or ZIPs of them.")],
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
    account: Annotated[
        int | None, typer.Option(min=1, help="For bank-csv or --combine: which account, from 1.")
    ] = None,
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
    listing = list_documents(paths, context.with_resource(scratch_folder()), password, but=guides)
    if not (found := list(listing.documents.values())):
        report_passed_over(listing.passed_over)
        raise SetupError(f"found no file that ends in {', '.join(SUFFIXES)} or .zip")
    if pages and len(found) > 1 and not are_photos(found):
        raise typer.BadParameter("--pages takes only pictures")
    # One result is asked for, and photos can give that only as pages.
    if pages is None and are_photos(found) and not combine and Destination.takes_one(output, form):
        pages = True
    undecided = pages is None and not schema and len(found) <= MAX_PHOTOS and are_photos(found)
    several = not pages and (len(paths) > 1 or paths[0].is_dir() or bool(listing.archives))
    to = Destination.of(output, form, several=several, combine=combine, schema=bool(schema))
    wanted, wanted_ledger = _options(to, force, date_format, account)
    documents = _documents(found, [*guides, *map(Path, listing.archives)], to)
    records = _records(to)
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
        report_passed_over(listing.passed_over)
    if combine:
        _write_ledger(combined(outcomes, listing.passed_over, wanted_ledger), to, records)
    statuses = {outcome.status for outcome in outcomes}
    raise typer.Exit(EXIT_FAILED if "failed" in statuses else EXIT_MISMATCH if "mismatch" in statuses else 0)


def _options(
    to: Destination, force: bool, date_format: DateFormat | None, account: int | None
) -> tuple[ExportOptions, LedgerOptions]:
    """Those for each result, and those for the ledger."""
    if to.chosen != "bank-csv" and (date_format or (account and not to.combine)):
        raise typer.BadParameter("--date-format goes only with --format bank-csv, and --account also with --combine")
    ledger = LedgerOptions(format=to.ledger_form, force=force, date_format=date_format, account=account)
    if to.combine:
        return ExportOptions(format=to.form), ledger
    return ExportOptions(format=to.form, force=force, date_format=date_format, account=account), ledger


def _records(to: Destination) -> Records | None:
    """Those in the results' folder, or beside the ledger's file. That may be private, so new ones beside it are."""
    if to.combine and to.file and not is_device(to.file):
        (to.file.parent / RECORDS).mkdir(0o700, exist_ok=True)
        return Records(to.file.parent)
    return Records(to.folder) if to.folder else None


def _documents(documents: list[InputFile], others: Sequence[Path | None], to: Destination) -> list[InputFile]:
    """The documents with their targets. `others` are ZIPs and the files that flags name, which -o may not replace."""
    inputs = {os.path.realpath(path) for path in (*others, *(document.path for document in documents)) if path}
    if (single := to.ledger if to.combine else to.file) and os.path.realpath(single) in inputs:
        raise typer.BadParameter(f"{single} is an input", param_hint="-o")
    if to.file and not is_device(to.file):
        check_writable(to.file.parent)
    if to.folder:
        check_writable(to.folder)
        return with_targets(documents, Records(to.folder), f".{ending(to.form)}", to.ledger if to.combine else None)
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


def _write_ledger(content: bytes | None, to: Destination, records: Records | None) -> None:
    if content is None:
        raise typer.Exit(EXIT_FAILED)
    _write(to.ledger, content)
    if records and to.ledger:
        records.note_ledger(to.ledger)


def _write(path: Path | None, content: bytes) -> None:
    try:
        if path:
            write_whole(path, content)
        else:
            sys.stdout.buffer.write(content)
            sys.stdout.flush()
    except OSError as error:
        raise SetupError(f"cannot write to {path or 'standard output'}: {error.strerror}") from error
