"""How synchronous extraction code pauses: it returns what it needs, and what to do once it has that.

Each step can so run in a worker process that is free again while the replicas think, or while others read pages.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from extraction.reading.document import Page
from extraction.reading.pdf import PageRun, PdfReader
from extraction.result import Extraction
from replica.protocol import Call, Failure, Reply

Answer = Reply | Failure


@dataclass(frozen=True)
class Questions:
    """Calls that may run in parallel. `resume` gets an answer for each, in order, and must be picklable."""

    calls: Sequence[Call]
    resume: Callable[[Sequence[Answer]], "Step"]


Step = Questions | Extraction


def then(step: Step, following: Callable[[Extraction], Step]) -> Step:
    """`step`, with `following` applied to its result once there is one. `following` must be picklable."""
    if isinstance(step, Questions):
        return Questions(step.calls, partial(_resume_then, step.resume, following))
    return following(step)


def _resume_then(
    resume: Callable[[Sequence[Answer]], Step], following: Callable[[Extraction], Step], answers: Sequence[Answer]
) -> Step:
    return then(resume(answers), following)


@dataclass(frozen=True)
class PagesLeft:
    """A PDF of which only the `first` pages are read. `reader` reads the rest, and `resume` gets all, in order."""

    first: PageRun
    reader: PdfReader
    resume: Callable[[Sequence[Page]], Step]


@dataclass(frozen=True)
class Postponed:
    """A document that is slow to read and cannot be divided: a photo, or a long text. `resume` reads it."""

    resume: Callable[[], Step]
