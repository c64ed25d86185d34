"""The one rule by which a field is decided: enough evidence, and clearly more than any rival has."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from extraction.reading.document import Word
from extraction.statements.line import Detail

# The points that a winner needs, and its lead over the next.
ENOUGH, MARGIN = 4, 2


class Mention(NamedTuple):
    """A value at one place, and whether each kind of evidence holds there."""

    value: str
    words: Sequence[Word]
    evidence: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Candidate:
    detail: Detail
    evidence: frozenset[str]
    points: int


@dataclass(frozen=True, slots=True)
class Ballot:
    """The candidates for one field, best first."""

    candidates: Sequence[Candidate]

    @classmethod
    def of(
        cls, mentions: Iterable[Mention], weights: Mapping[str, int], same: Callable[[str, str], bool] = operator.eq
    ) -> Self:
        """Mentions of the `same` value make one candidate, which is worded as the best of them.

        It has the evidence against that mention and the evidence for any, each kind once. To be "repeated" is evidence
        too, and so is to be the "first" of those that have the most points.
        """

        def held(mention: Mention) -> set[str]:
            return {name for name, holds in mention.evidence.items() if holds}

        def points(evidence: Iterable[str]) -> int:
            return sum(weights.get(name, 0) if name in ("repeated", "first") else weights[name] for name in evidence)

        groups: list[list[Mention]] = []
        for mention in sorted(mentions, key=lambda mention: -points(held(mention))):
            if group := next((group for group in groups if same(group[0].value, mention.value)), None):
                group.append(mention)
            else:
                groups.append([mention])
        candidates = []
        for at, (best, *others) in enumerate(groups):
            evidence = held(best) | {name for other in others for name in held(other) if weights[name] > 0}
            evidence |= {name for name, holds in (("repeated", others), ("first", at == 0)) if holds}
            candidates.append(Candidate(Detail(best.value, tuple(best.words)), frozenset(evidence), points(evidence)))
        return cls(sorted(candidates, key=lambda candidate: -candidate.points))

    @property
    def winner(self) -> Detail | None:
        best, second, *_ = *(candidate.points for candidate in self.candidates), 0, 0
        return self.candidates[0].detail if best >= ENOUGH and best - second >= MARGIN else None
