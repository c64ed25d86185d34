"""Explains the forms that a document's lines repeat: their cells, each field's likely place, and the messages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nlargest

from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.targets import Target
from extraction.schemas.explain.quoting import Quoter, counted, indented, shortened
from extraction.schemas.find.patterns.columns import Column, ParsedEntry, profiles_of
from extraction.schemas.find.patterns.entries import Form, commonest_form, lines_of, spread
from extraction.schemas.find.patterns.fields import Converter, ItemField, fields_of
from extraction.schemas.find.patterns.priors import priors_of
from extraction.schemas.find.patterns.templates import templates_of

_MOST_FORMS, _MOST_PLACES, _MOST_LINES = 6, 3, 8
# A place with less than this share of a field's odds is not listed.
_LEAST_SHARE = 0.01


def explain_patterns(quoter: Quoter, inputs: CallInputs, target: Target) -> Iterator[str]:
    lines = lines_of(inputs.printout)
    for number in range(1, _MOST_FORMS + 1):
        if not (form := commonest_form(inputs.printout, lines)):
            break
        probe = [ParsedEntry(inputs.printout.text, form, entry) for entry in spread(form.entries)]
        first = form.entries[0].start
        yield f"Form {number}: {len(form.entries):,} entries, the first on {quoter.where(first)}."
        yield from indented(_cells(quoter, form, probe))
        yield "  Fields, with the likeliest places by name, type and look:"
        yield from indented(indented(_fields(quoter, inputs, form, probe, fields_of(target.shape) or [])))
        yield from indented(_messages(quoter, form))
        lines = sorted(form.others, key=lambda entry: entry.start)
    if lines:
        yield f"In no form, and read by the model one by one: {counted(len(lines), 'line')}."
        yield from indented(shortened((quoter.line_at(line.start) for line in lines), len(lines), _MOST_LINES))


def _cells(quoter: Quoter, form: Form, probe: Sequence[ParsedEntry]) -> Iterator[str]:
    for at, cell in enumerate(form.header.cells[: form.header.length]):
        yield f"Cell {at + 1}: {cell.look}{_example(quoter, probe, Column('cells', at, at))}"
    if form.is_labelled or form.header.is_keyed:
        keys = dict.fromkeys(key for entry in probe for key in entry.pairs)
        yield f"Keys: {', '.join(shortened(map(quoter.quote, keys), len(keys), 3 * _MOST_LINES))}"


def _fields(
    quoter: Quoter, inputs: CallInputs, form: Form, probe: Sequence[ParsedEntry], fields: Sequence[ItemField]
) -> Iterator[str]:
    profiles, converter = profiles_of(form, probe), Converter(inputs)
    for field in fields:
        odds = priors_of(field, fields, form.header, profiles, probe, converter)
        yield f"{field.name}:"
        for column in nlargest(_MOST_PLACES, odds, key=odds.__getitem__):
            if (share := odds[column] / sum(odds.values())) >= _LEAST_SHARE:
                yield f"  {share:.2f} {_place(quoter, probe, column)}"


def _place(quoter: Quoter, probe: Sequence[ParsedEntry], column: Column | None) -> str:
    if not column:
        return "no fixed place: it is settled for each template"
    return f"{replace(column, key=quoter.show(column.key))}{_example(quoter, probe, column)}"


def _example(quoter: Quoter, probe: Sequence[ParsedEntry], column: Column) -> str:
    printed = next(filter(None, (entry.printed(column) for entry in probe)), None)
    return f", such as {quoter.quote(printed)}" if printed else ""


def _messages(quoter: Quoter, form: Form) -> Iterator[str]:
    """The commonest templates of what follows the header, with `*` for a word that varies."""
    if form.is_labelled or form.header.is_keyed:
        return
    text, rest = quoter.printout.text, Column("rest", last=form.header.length - 1)
    messages = list(filter(None, (ParsedEntry(text, form, entry).extent(rest) for entry in form.entries)))
    templates = sorted(templates_of(text, messages, [None] * len(messages)), key=lambda each: -len(each.members))
    if templates:
        yield f"Their messages have {counted(len(templates), 'template')}:"
        lines = (
            f"{len(each.members):,} × {quoter.quote(' '.join(word or '*' for word in each.wording))}"
            for each in templates
        )
        yield from indented(shortened(lines, len(templates), _MOST_LINES))
