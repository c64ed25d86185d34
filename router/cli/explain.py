"""`slotwise explain`."""

import io
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from extraction.errors import ExtractionError
from extraction.hints import DateOrder, Hints
from extraction.options import Options
from router.cli import flags
from router.cli.hints import HintsFile, read_hints
from router.cli.results import check_writable, write_whole
from router.errors import SetupError
from router.errors import explain as faults_of


def explain(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A PDF, a picture or a text.")],
    schema: flags.SchemaFile = None,
    instructions: flags.Instructions = None,
    mask: Annotated[bool, typer.Option("--mask", help="Replace the document's letters and digits.")] = False,
    pictures: Annotated[
        Path | None, typer.Option("--output", "-o", file_okay=False, help="A folder for a picture of each page.")
    ] = None,
    date_order: flags.DateOrderFlag = None,
    hints: HintsFile = None,
    password: flags.Password = None,
) -> None:
    """Say why a statement is read as it is, or how a document is read for a schema. It needs no service or model."""
    if schema and (hints or pictures):
        raise typer.BadParameter(f"{'--hints' if hints else '-o'} is for statements, and does not go with --schema")
    if instructions and not schema:
        raise typer.BadParameter("--instructions needs --schema")
    try:
        if schema:
            _explain_schema(file, schema, instructions, date_order, password, mask=mask)
        else:
            _explain_statement(file, read_hints(hints) if hints else Hints(), date_order, password, pictures, mask=mask)
    except ExtractionError as error:
        raise SetupError(f"{schema if error.code == 'bad_schema' else file}: {error.message}") from error
    except OSError as error:
        raise SetupError(f"cannot use {error.filename or file}: {error.strerror}") from error


def _explain_schema(
    file: Path, schema: Path, instructions: str | None, order: DateOrder | None, password: str | None, *, mask: bool
) -> None:
    from extraction.reading.files import read_document
    from extraction.schemas.explain import text
    from extraction.schemas.pipeline import check_request
    from router.settings import ReplicaSettings

    try:
        options = Options(json_schema=flags.read_schema(schema), instructions=instructions, date_order=order)
    except ValidationError as error:
        raise SetupError(faults_of(error)) from error
    check_request(options)
    document = read_document(file, password=password, thorough=False)
    context = ReplicaSettings.model_fields["context"].default
    typer.echo("\n".join(text.explain(document, options, context, masked=mask)), nl=False)


def _explain_statement(
    file: Path, hints: Hints, order: DateOrder | None, password: str | None, pictures: Path | None, *, mask: bool
) -> None:
    from extraction.pipeline import only_statements
    from extraction.reading.files import read_document, render_page
    from extraction.statements.explain import text
    from extraction.statements.explain.pictures import SCALE, draw_page
    from extraction.statements.pipeline import open_case

    if pictures:
        check_writable(pictures)
    document = only_statements(read_document(file, password=password), Options(hints=hints, date_order=order))
    reading = (case := open_case(document, hints, order)).reading()
    stages, verdict = reading.stages, reading.verdict
    typer.echo("\n".join(text.explain(stages, verdict, masked=mask)), nl=False)
    for note in case.notes:
        typer.echo(f"{note.code}: {'A hint was of no use.' if mask else note.message}", err=True)
    if not pictures:
        return
    for page in document.pages:
        as_shown = not mask and document.text is None and not document.parts and page.width
        shown = render_page(file, page.number, password, SCALE) if as_shown else None
        png = io.BytesIO()
        draw_page(page, stages, verdict, shown, masked=mask).save(png, "PNG")
        write_whole(pictures / f"{'masked' if mask else 'page'}-{page.number:03}.png", png.getvalue())
