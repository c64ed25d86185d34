"""The way into extraction: a file and options in, the first step out."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from extraction.categories.pipeline import categorise
from extraction.emails import statements_in, with_notes
from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.reading.document import Document, Page
from extraction.reading.emptiness import require_content
from extraction.reading.files import PAGED, file_type, open_pages, read_document
from extraction.result import Extraction
from extraction.schemas.pipeline import check_request, extract_schema
from extraction.second_look import with_figures_read_again
from extraction.statements.pipeline import extract_statement
from extraction.steps import PagesLeft, Postponed, Step, then

# A text of this size takes about a second.
LONG_TEXT_BYTES = 2**17


def extract(path: Path, options: Options, *, max_pages: int, context: int) -> Step:
    """The first step, with the whole document read in this process.

    `context` is the size in tokens of the smallest slot that the questions may go to.
    """
    _check(options)
    return _from_file(path, options, max_pages, context)


def begin(
    path: Path, options: Options, *, max_pages: int, context: int, seconds: float
) -> Step | PagesLeft | Postponed:
    """Like `extract` for a document that is read within `seconds` and has no scanned page. Otherwise, what is left."""
    _check(options)
    if (kind := file_type(path)) in PAGED:
        reader, assemble = open_pages(path, options.password, max_pages, thorough=_is_thorough(options))
        first = reader.read(seconds=seconds, scans=False)
        resume = partial(_from_pages, options, context, assemble)
        return resume(first.pages) if len(first.pages) == first.page_count else PagesLeft(first, reader, resume)
    read = partial(_from_file, path, options, max_pages, context)
    return read() if kind in ("text", "html") and path.stat().st_size < LONG_TEXT_BYTES else Postponed(read)


def _check(options: Options) -> None:
    if options.json_schema is not None:
        check_request(options)


def _is_thorough(options: Options) -> bool:
    """Whether OCR is spent on checking what the pages show. Only a statement can be `verified`, and is worth it."""
    return options.json_schema is None


def _from_file(path: Path, options: Options, max_pages: int, context: int) -> Step:
    document = read_document(path, password=options.password, max_pages=max_pages, thorough=_is_thorough(options))
    return _from_document(document, options, context)


def _from_pages(
    options: Options, context: int, assemble: Callable[[Sequence[Page]], Document], pages: Sequence[Page]
) -> Step:
    require_content(document := assemble(pages))
    return _from_document(document, options, context)


def _from_document(document: Document, options: Options, context: int) -> Step:
    if options.json_schema is None:
        document = with_figures_read_again(only_statements(document, options), partial(_by_layout, options))
        step = then(extract_statement(document, options), partial(categorise, options))
    else:
        step = extract_schema(document, options, context)
    return then(step, partial(with_notes, document.unread)) if document.unread else step


def only_statements(document: Document, options: Options) -> Document:
    """The parts of an email that are statements, or all of any other document."""
    return statements_in(document, partial(_by_layout, options))


def _by_layout(options: Options, document: Document) -> Extraction | None:
    """The result without a model, or None if that finds no statement."""
    try:
        step = extract_statement(document, options.model_copy(update={"strategy": "layout", "words": "rules"}))
    except ExtractionError:
        return None
    return step if isinstance(step, Extraction) else None
