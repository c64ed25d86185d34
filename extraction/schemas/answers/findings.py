"""What was found for one target, in whatever way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from extraction.result import Problem
from extraction.schemas.answers.parse import ParsedAnswer


@dataclass(frozen=True)
class Findings:
    # A list's items, or the answers for a single value.
    answers: Sequence[ParsedAnswer] = ()
    problems: Sequence[Problem] = ()
    # Whether the reader has told of every line that it left out, so that no search for skipped lines is needed.
    is_accounted: bool = False


def joined(parts: Iterable[Findings]) -> Findings:
    parts = list(parts)
    return Findings(
        [answer for part in parts for answer in part.answers],
        [problem for part in parts for problem in part.problems],
        all(part.is_accounted for part in parts),
    )
