"""How synchronous extraction code asks the model: it returns its questions and what to do with the answers.

Each step can so run in a worker process that is free again while the replicas think.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from extraction.result import Extraction
from replica.protocol import Call, Failure, Reply

Answer = Reply | Failure


@dataclass(frozen=True)
class Questions:
    """Calls that may run in parallel. `resume` gets an answer for each, in order, and must be picklable."""

    calls: Sequence[Call]
    resume: Callable[[Sequence[Answer]], "Step"]


Step = Questions | Extraction
