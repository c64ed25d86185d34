"""Explains a list: the way in which it is read, and the first questions about it."""

from collections.abc import Iterator

from extraction.schemas.answers.findings import Findings
from extraction.schemas.ask import prompts
from extraction.schemas.ask.calls import CallInputs, plan_calls
from extraction.schemas.ask.targets import Target
from extraction.schemas.explain.patterns import explain_patterns
from extraction.schemas.explain.quoting import Quoter, counted, indented, shortened
from extraction.schemas.explain.tables import explain_table
from extraction.schemas.explain.values import list_names
from extraction.schemas.find.patterns.reader import read_by_patterns
from extraction.schemas.find.prose import read_prose
from extraction.schemas.find.tables.questions import COLUMNS, ROWS
from extraction.schemas.find.tables.search import find_in_table, tables_for
from extraction.steps import Asking, Questions

_MOST_QUESTIONS, _MOST_CHOICES = 4, 6
_CONTROLS = {query.text for subject in (COLUMNS, ROWS) for query in subject.controls}


def explain_list(quoter: Quoter, inputs: CallInputs, target: Target) -> Iterator[str]:
    """The table that may hold the items and, unless it surely does, the next way of reading that applies."""
    if pairings := tables_for(inputs, target)[0]:
        for pairing in pairings:
            yield from explain_table(quoter, pairing)
        yield from _questions(quoter, find_in_table(inputs, target))
        if any(pairing.holds_list for pairing in pairings):
            return
    else:
        yield "No table holds it."
    if step := read_by_patterns(inputs, target):
        yield from explain_patterns(quoter, inputs, target)
        yield from _questions(quoter, step)
    elif prose := read_prose(inputs, target):
        if not isinstance(prose, Questions):
            yield "The document is prose, and no passage prints a possible item."
            return
        yield "The document is prose. It is shown in excerpts, and only those that may hold an item."
        yield from list_names(quoter, range(len(inputs.printout.rows)), target)
        yield f"Question: {prompts.presence_question(prompts.subject(target))}"
        yield f"If so: {prompts.value_question(inputs.excerpt_of([0]), target).splitlines()[0]}"
    else:
        chunks = plan_calls(inputs, target, range(len(inputs.printout.rows)))
        yield f"The model reads it line by line, which is the slowest way, in {counted(len(chunks), 'chunk')}."
        yield f"Question: {prompts.list_question(target)}"


def _questions(quoter: Quoter, step: Asking[Findings] | Asking[Findings | None]) -> Iterator[str]:
    """The first round of `step`, without its controls; or what it found, if it needs no model."""
    if not isinstance(step, Questions):
        yield f"The model is not asked, and this gives {counted(len(step.answers) if step else 0, 'item')}."
        return
    calls = [call for call in step.calls if call.messages[-1].content not in _CONTROLS]
    yield f"The first round has {counted(len(calls), 'question')}." + " They quote the document." * quoter.masked
    if quoter.masked:
        return
    for call in calls[:_MOST_QUESTIONS]:
        lines = [line for line in call.messages[-1].content.splitlines() if line]
        # A call without choices shows a whole chunk, which the last line asks about.
        first, *others = lines if call.choices else lines[-1:]
        yield f"Question: {first}"
        yield from indented(others)
        if call.choices:
            yield f"  Choices: {' | '.join(shortened(call.choices, len(call.choices), _MOST_CHOICES))}"
    if len(calls) > _MOST_QUESTIONS:
        yield f"and {len(calls) - _MOST_QUESTIONS:,} more"
