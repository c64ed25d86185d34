"""A run's summary for a person: the misses, the documents, the fields, and last the totals."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from extraction.evaluation.score import Miss
from extraction.schemas.answers.doubts import LOW_CONFIDENCE
from router.cli.evaluation.cases import EXPECTED
from router.cli.evaluation.summary import Counts, DocumentSummary, Summary
from router.cli.table import plain_text

_OF_DOCUMENTS = "document", "status", "accuracy", "misses", "tokens", "seconds"
_OF_FIELDS = "field", "accuracy", "right", "wrong", "missing", "extra", "absent"
_MOST_MISSES = 8
# In characters.
_LONGEST_VALUE = 120


def print_summary(summary: Summary) -> None:
    console = Console(highlight=False)

    def write(lines: Iterable[str], style: str = "") -> None:
        for line in lines:
            console.print(plain_text(line, style), soft_wrap=True)

    for document in summary.documents:
        write(_misses(document))
    console.print(_table(_OF_DOCUMENTS, map(_document_row, summary.documents)))
    console.print(_table(_OF_FIELDS, ((name, *_field_row(counts)) for name, counts in summary.fields.items())))
    write(_totals(summary))
    write(_gaps(summary), "yellow")


def percent(share: float | None) -> str:
    """`share` rounded down, so that 100% means no miss."""
    return "" if share is None else f"{math.floor(round(1000 * share, 6)) / 10:.1f}%"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    figures = (Column(heading, justify="right", no_wrap=True) for heading in headings[1:])
    table = Table(Column(headings[0], overflow="fold"), *figures, box=box.SIMPLE_HEAD, padding=0)
    for row in rows:
        table.add_row(*map(plain_text, row))
    return table


def _document_row(document: DocumentSummary) -> Sequence[str]:
    work = document.work
    cost = (f"{len(document.misses):,}", f"{work.computed_tokens:,}", f"{work.seconds:.1f}") if work else ()
    return document.file, document.status, percent(document.counts.accuracy), *cost


def _field_row(counts: Counts) -> Sequence[str]:
    figures = (f"{figure:,}" for figure in (counts.right, counts.wrong, counts.missing, counts.extra))
    return percent(counts.accuracy), *figures, f"{counts.absent_right}/{counts.absent}" if counts.absent else ""


def _misses(document: DocumentSummary) -> Iterator[str]:
    if document.misses:
        yield document.file
    yield from (f"  {_miss(miss)}" for miss in document.misses[:_MOST_MISSES])
    if len(document.misses) > _MOST_MISSES:
        yield f"  and {len(document.misses) - _MOST_MISSES:,} more, which --json lists"


def _miss(miss: Miss) -> str:
    expected, returned = _quoted(miss.expected), _quoted(miss.returned)
    values = {"wrong": f"{returned}, expected {expected}", "missing": expected, "extra": returned}[miss.kind]
    confidence = "" if miss.confidence is None else f" (confidence {miss.confidence:.2f})"
    return f"{miss.kind:<7} {miss.path or '/'}: {values}{confidence}"


def _quoted(value: Any) -> str:
    stated = {key: each for key, each in value.items() if each is not None} if isinstance(value, dict) else value
    text = json.dumps(stated, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"


def _totals(summary: Summary) -> Iterator[str]:
    counts, work = summary.counts, summary.work
    exact = sum(not each.misses and not each.error for each in summary.documents)
    f1 = "" if counts.f1 is None else f", F1 {counts.f1:.3f}"
    accuracy = percent(counts.accuracy) or "unknown, as no value was scored"
    yield f"Accuracy {accuracy}{f1}. Documents with no miss: {exact} of {len(summary.documents)}."
    if counts.absent:
        yield f"Absent values that came back absent: {counts.absent_right:,} of {counts.absent:,}."
    if low := summary.low_confidence:
        yield (
            f"Confidence under {LOW_CONFIDENCE} flags {low.wrong_flagged:,} of {low.wrong:,} wrong values, "
            f"and {low.right_flagged:,} of {low.right:,} right ones."
        )
        if low.separation is not None:
            yield f"A wrong value has less confidence than a right one in {low.separation:.0%} of pairs."
    asked = (
        f"{work.model_calls:,} model calls, {work.computed_tokens:,} tokens computed ({work.cached_tokens:,} cached)"
    )
    yield f"{asked if work.model_calls else 'No model was asked'}; {work.seconds:.1f} s in all."
    if summary.models:
        yield f"Model: {', '.join(summary.models)}"


def _gaps(summary: Summary) -> Iterator[str]:
    """All that the figures leave out, or that makes them worse than the model is."""
    yield from summary.notices
    if summary.unscored_fields:
        yield f"Not scored, as no expected file has them: {', '.join(summary.unscored_fields)}"
    if summary.without_expected:
        yield f"Not scored, as they have no NAME{EXPECTED}: {', '.join(summary.without_expected)}"
    yield from (f"{name} is not used: {fault}" for name, fault in summary.unusable.items())
    for document in summary.documents:
        yield from (f"{document.file}: {warning}" for warning in document.warnings)
        if document.error:
            yield f"{document.file} failed, and its values count as missing: {document.error}"
