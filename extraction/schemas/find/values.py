"""Finds the single values."""

from collections.abc import Sequence

from extraction.schemas.answers.findings import Findings
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.targets import Target
from extraction.schemas.find.chunks import read_chunks
from extraction.steps import Asking, together


def find_values(inputs: CallInputs, targets: Sequence[Target]) -> Asking[list[Findings]]:
    return together([read_chunks(inputs, target, [range(len(inputs.printout.rows))]) for target in targets])
