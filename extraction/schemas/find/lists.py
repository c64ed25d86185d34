"""Chooses how a list is read."""

from functools import partial

from extraction.schemas.answers.findings import Findings
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.targets import Target
from extraction.schemas.find.chunks import read_chunks
from extraction.schemas.find.patterns.reader import read_by_patterns
from extraction.schemas.find.prose import read_prose
from extraction.schemas.find.tables.search import find_in_table
from extraction.steps import Asking, then


def find_list(inputs: CallInputs, target: Target) -> Asking[Findings]:
    return then(find_in_table(inputs, target), partial(_unless_found, inputs, target))


def _unless_found(inputs: CallInputs, target: Target, found: Findings | None) -> Asking[Findings]:
    whole = [range(len(inputs.printout.rows))]
    return found or read_by_patterns(inputs, target) or read_prose(inputs, target) or read_chunks(inputs, target, whole)
