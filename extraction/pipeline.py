"""The way into extraction: a file and options in, the first step out."""

from pathlib import Path

from extraction.options import Options
from extraction.reading.files import read_document
from extraction.schemas.pipeline import check_request, extract_schema
from extraction.statements.pipeline import extract_statement
from extraction.steps import Step


def extract(path: Path, options: Options, *, max_pages: int, context: int) -> Step:
    """`context` is the size in tokens of the smallest slot that the questions may go to."""
    if options.json_schema is not None:
        check_request(options)
    document = read_document(path, password=options.password, max_pages=max_pages)
    if options.json_schema is None:
        return extract_statement(document, options)
    return extract_schema(document, options, context)
