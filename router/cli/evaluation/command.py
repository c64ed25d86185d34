"""`slotwise eval`."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Annotated

import aiohttp
import typer

from extraction.exports.options import ExportOptions
from router.cli import flags
from router.cli.batch import Batch, Outcome
from router.cli.categories import CategoriesFlag, categories_file
from router.cli.connection import Key, connect, own_service
from router.cli.documents import InputFile
from router.cli.evaluation.cases import EXPECTED, Cases, find_cases
from router.cli.hints import HintsFile
from router.cli.report import progress_bars, warn
from router.errors import SetupError
from router.system.logs import configure_logs

# 2 is a mistake in the command itself.
EXIT_FAILED, EXIT_INACCURATE = 1, 3


def evaluate(
    folder: Annotated[
        Path, typer.Argument(exists=True, file_okay=False, help=f"Documents, each beside a NAME{EXPECTED}.")
    ],
    schema: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A JSON Schema file.", show_default="the folder's schema.json"),
    ] = None,
    model: flags.Model = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures and all misses as JSON.")] = False,
    min_accuracy: Annotated[
        float | None, typer.Option(min=0, max=1, help="Exit with 3 if the accuracy is lower, such as 0.9.")
    ] = None,
    instructions: flags.Instructions = None,
    grounded: flags.Grounded = True,
    strategy: flags.StrategyFlag = "auto",
    date_order: flags.DateOrderFlag = None,
    hints: HintsFile = None,
    words: flags.WordsFlag = None,
    categories: CategoriesFlag = None,
    password: flags.Password = None,
    url: flags.Url = None,
    key: Key = None,
) -> None:
    """Measure accuracy, tokens and time on your own documents. Exits with 1 if one could not be scored."""
    from router.cli.evaluation.report import percent, print_summary
    from router.cli.evaluation.summary import summarise

    configure_logs(logging.ERROR)
    cases = find_cases(folder, schema, but=[hints, categories_file(categories or ())])
    _require_some(folder, cases)
    groups: dict[tuple[Path | None, str | None], list[InputFile]] = defaultdict(list)
    for case in cases.usable:
        groups[case.schema, case.expected.password or password].append(case.document)
    batches = []
    for (own, secret), documents in groups.items():
        fields = flags.request_fields(
            own, instructions, grounded, strategy, date_order, hints, words, categories, model
        )
        batches.append((Batch(fields, secret, ExportOptions(), records=None, emit=None), documents))
    outcomes: dict[InputFile, Outcome] = {}
    started = time.perf_counter()
    try:
        asyncio.run(_run(connect(url, key) if url else own_service(model), batches, outcomes))
    finally:  # After Ctrl-C too, what was done is reported.
        summary = summarise(folder, cases, outcomes, time.perf_counter() - started)
        if outcomes and as_json:
            typer.echo(summary.model_dump_json(indent=2))
        elif outcomes:
            print_summary(summary)
        if 0 < len(outcomes) < len(cases.usable):
            warn(f"The run stopped early. These figures are of {len(outcomes)} of {len(cases.usable)} documents.")
    if summary.unusable or any(document.error for document in summary.documents):
        raise typer.Exit(EXIT_FAILED)
    if min_accuracy is not None and (summary.counts.accuracy or 0) < min_accuracy:
        warn(f"The accuracy is under {percent(min_accuracy)}.")
        raise typer.Exit(EXIT_INACCURATE)


def _require_some(folder: Path, cases: Cases) -> None:
    if not cases.usable:
        faults = "".join(f"\n  {name}: {fault}" for name, fault in cases.faults.items())
        how = f". Put the right data for NAME.pdf beside it as NAME{EXPECTED}: a corrected result will do"
        raise SetupError(f"{folder} has no document with an expected file that can be used{faults or how}")


async def _run(
    service: AbstractAsyncContextManager[aiohttp.ClientSession],
    batches: Sequence[tuple[Batch, Sequence[InputFile]]],
    outcomes: dict[InputFile, Outcome],
) -> None:
    with progress_bars() as progress:
        bar = progress.add_task("", total=sum(len(documents) for _, documents in batches))

        def note(outcome: Outcome) -> None:
            outcomes[outcome.document] = outcome
            progress.advance(bar)

        async with service as session:
            for batch, documents in batches:
                await batch.run(session, documents, note)
