"""`slotwise explain`."""

import io
from pathlib import Path
from typing import Annotated

import typer

from extraction.errors import ExtractionError
from extraction.hints import DateOrder, Hints
from router.cli.hints import HintsFile, read_hints
from router.cli.results import check_writable, write_whole
from router.errors import SetupError


def explain(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A statement: a PDF, a picture or a text.")],
    mask: Annotated[bool, typer.Option("--mask", help="Replace the statement's letters and digits.")] = False,
    pictures: Annotated[
        Path | None, typer.Option("--output", "-o", file_okay=False, help="A folder for a picture of each page.")
    ] = None,
    date_order: Annotated[DateOrder | None, typer.Option(help="Settles dates such as 01/02/2024.")] = None,
    hints: HintsFile = None,
    password: Annotated[str | None, typer.Option(envvar="SLOTWISE_PASSWORD", help="Opens a locked PDF.")] = None,
) -> None:
    """Say, stage by stage, why a statement is read as it is. It needs no service and asks no model."""
    from extraction.reading.files import read_document, render_page
    from extraction.statements.explain import text
    from extraction.statements.explain.pictures import SCALE, draw_page
    from extraction.statements.pipeline import open_case

    given = read_hints(hints) if hints else Hints()
    if pictures:
        check_writable(pictures)
    try:
        document = read_document(file, password=password)
        reading = (case := open_case(document, given, date_order)).reading()
        stages, verdict = reading.stages, reading.verdict
        typer.echo("\n".join(text.explain(stages, verdict, masked=mask)), nl=False)
        for note in case.notes:
            typer.echo(f"{note.code}: {'A hint was of no use.' if mask else note.message}", err=True)
        if not pictures:
            return
        for page in document.pages:
            as_shown = not mask and document.text is None and page.width
            shown = render_page(file, page.number, password, SCALE) if as_shown else None
            png = io.BytesIO()
            draw_page(page, stages, verdict, shown, masked=mask).save(png, "PNG")
            write_whole(pictures / f"{'masked' if mask else 'page'}-{page.number:03}.png", png.getvalue())
    except ExtractionError as error:
        raise SetupError(f"{file}: {error.message}") from error
    except OSError as error:
        raise SetupError(f"cannot use {error.filename or file}: {error.strerror}") from error
