"""How synchronous extraction code pauses: it returns what it needs, and what to do once it has that.

Each step can so run in a worker process that is free again while the replicas think, or while others read pages.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeAlias, TypeVar, cast

from extraction.reading.document import Page
from extraction.reading.page_runs import PageReader, PageRun
from extraction.result import Extraction
from replica.protocol import Call, CallError, Failure, Reply

Answer = Reply | Failure
T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Questions(Generic[T]):
    """Calls that may run in parallel. `resume` gets an answer for each, in order, and must be picklable."""

    calls: Sequence[Call]
    resume: Callable[[Sequence[Answer]], "Asking[T]"]


# A result, or the questions that lead to it.
Asking: TypeAlias = Questions[T] | T
Step: TypeAlias = Asking[Extraction]


def then(step: Asking[T], following: Callable[[T], Asking[U]]) -> Asking[U]:
    """`step`, with `following` applied to its result once there is one. `following` must be picklable."""
    if isinstance(step, Questions):
        return Questions(step.calls, _Then(step.resume, following))
    return following(step)


@dataclass(frozen=True)
class _Then(Generic[U]):
    resume: Callable[[Sequence[Answer]], Any]
    following: Callable[[Any], Asking[U]]

    def __call__(self, answers: Sequence[Answer]) -> Asking[U]:
        return then(self.resume(answers), self.following)


def together(steps: Sequence[Asking[T]]) -> Asking[list[T]]:
    """The results of all `steps`, in order. Their questions share rounds."""
    if not (asking := [step for step in steps if isinstance(step, Questions)]):
        return cast(list[T], list(steps))
    # The calls are large, and no step needs them back.
    paused = [_Paused(len(step.calls), step.resume) if isinstance(step, Questions) else step for step in steps]
    return Questions([call for step in asking for call in step.calls], partial(_resume_together, paused))


@dataclass(frozen=True)
class _Paused:
    calls: int
    resume: Callable[[Sequence[Answer]], Any]


def _resume_together(steps: Sequence[Any], answers: Sequence[Answer]) -> Asking[list[Any]]:
    unread = iter(answers)
    return together(
        [step.resume(list(islice(unread, step.calls))) if isinstance(step, _Paused) else step for step in steps]
    )


def replies(answers: Sequence[Answer]) -> list[Reply]:
    """`answers`, if none is a failure. Otherwise the first failure is raised."""
    if failure := next((answer for answer in answers if isinstance(answer, Failure)), None):
        raise CallError(failure)
    return cast(list[Reply], list(answers))


@dataclass(frozen=True)
class PagesLeft:
    """A document of which only the `first` pages are read. `reader` reads the rest, and `resume` gets all, in order."""

    first: PageRun
    reader: PageReader
    resume: Callable[[Sequence[Page]], Step]


@dataclass(frozen=True)
class Postponed:
    """A document that is slow to read and cannot be divided, such as a long text. `resume` reads it."""

    resume: Callable[[], Step]
