"""Chooses how a list is read."""

from extraction.schemas.answers.findings import Findings
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.targets import Target
from extraction.schemas.find.chunks import read_chunks
from extraction.schemas.find.patterns.reader import read_by_patterns
from extraction.schemas.find.prose import read_prose
from extraction.steps import Asking


def find_list(inputs: CallInputs, target: Target) -> Asking[Findings]:
    whole = [range(len(inputs.printout.rows))]
    return read_by_patterns(inputs, target) or read_prose(inputs, target) or read_chunks(inputs, target, whole)
