"""Writes out the explanation: the document, the schema's problems, and a section for each value and list."""

from collections.abc import Iterable, Iterator

from extraction.mask import printable
from extraction.options import Options
from extraction.reading.document import Document
from extraction.schemas.explain.lists import explain_list
from extraction.schemas.explain.quoting import Quoter, counted, indented
from extraction.schemas.explain.values import explain_value, is_written
from extraction.schemas.find.digest import rows_of
from extraction.schemas.find.values import first_passages
from extraction.schemas.pipeline import prepare
from extraction.schemas.schema.drafts import upgrade
from extraction.schemas.text.chunks import runs_of
from extraction.schemas.text.passages import passages_of
from extraction.schemas.text.printout import print_out


def explain(document: Document, options: Options, context: int, *, masked: bool) -> Iterator[str]:
    """The lines of the explanation, for slots of `context` tokens. If `masked`, they hide the document's text."""
    printout = print_out(document)
    _, inputs = prepare(printout, options, context)
    quoter = Quoter(printout, masked)
    yield from _section("Document", _document(document, context))
    if problems := upgrade(options.json_schema or {}).problems:
        yield from _section("Schema", (f"{problem.code}: {problem.message}" for problem in problems))
    if not printout.rows:
        return
    if values := [target for target in inputs.targets if not target.is_list]:
        printed = [target for target in values if not is_written(target)]
        rows = rows_of(first_passages(inputs, passages_of(printout), printed))
        if printed and len(rows) < len(printout.rows):
            yield from _section("Shown first, for the single values", _digest(quoter, rows))
        excerpt = inputs.excerpt_of(rows)
        for target in values:
            yield from _section(f"Value {target.name}", explain_value(quoter, excerpt, target))
    for target in inputs.targets:
        if target.is_list:
            yield from _section(f"List {target.name}", explain_list(quoter, inputs, target))


def _section(title: str, lines: Iterable[str]) -> Iterator[str]:
    return map(printable, [title, *indented(lines), ""])


def _document(document: Document, context: int) -> Iterator[str]:
    pages = document.pages
    scanned = sum(page.origin == "ocr" for page in pages)
    lines = counted(sum(len(page.lines) for page in pages), "line")
    yield f"{lines} on {counted(len(pages), 'page')}" + (f", {scanned} by OCR." if scanned else ".")
    yield from (f"Page {page.number} was not read in full." for page in pages if page.unread)
    yield f"No model is asked here. The questions are those for a slot of {context:,} tokens."


def _digest(quoter: Quoter, rows: list[int]) -> Iterator[str]:
    printout = quoter.printout
    share = sum(len(printout.line(index)) for index in rows) / len(printout.text)
    yield f"{share:.1%} of the text. The rest is read only for a value that is not found here."
    for run in runs_of(rows):
        start = printout.rows[run.start].start
        yield f"  From {quoter.where(start)}: {quoter.line_at(start)}"
