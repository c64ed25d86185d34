"""Reads a document with one set of hints after another, and keeps those that the figures support."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from extraction.statements.hints import NO_HINTS, Hint, apart, together
from extraction.statements.proposals.reading import Reader, Reading
from extraction.statements.proposals.unproven import on_trial

# Lines to read, over all the trials of a document. It keeps a long statement that nothing mends linear.
_EFFORT = 8_000
_MIN_TRIALS, _MAX_TRIALS = 3, 80
# A change that did nothing may help once another has been made, so each is tried again.
_PASSES = 2


class Proposal(NamedTuple):
    """One answer to a question."""

    # None for the answer that the rules have given already.
    hint: Hint | None
    probability: float
    # Whether no sum could tell it from another answer, so that it is kept unless the figures are against it.
    is_beyond_sums: bool = False


class Trials:
    """The readings of one document, each made once."""

    def __init__(self, read: Reader) -> None:
        self._read = read
        self._plain = plain = read(NO_HINTS)
        self._tried: dict[frozenset[Hint], Reading] = {frozenset(): plain}
        self._budget = max(_MIN_TRIALS, min(_MAX_TRIALS, _EFFORT // (len(plain.stages.whole.lines) or 1)))

    def reading(self, hints: Sequence[Hint]) -> Reading:
        key = frozenset(hints)
        if key not in self._tried:
            self._tried[key] = self.judged(self._read(together(hints)))
        return self._tried[key]

    def judged(self, reading: Reading) -> Reading:
        """`reading`, with a problem for what rests on its hints alone."""
        return on_trial(reading, self._plain) if apart(reading.hints) else reading

    def uncontradicted(self, hints: Sequence[Hint]) -> list[Hint]:
        """The hints, less those without which the figures support the reading better."""
        kept = self._without(list(hints), lambda less, more: less.support > more.support)
        if self.reading(kept).support >= self._plain.support:
            return kept
        # Several are wrong together, so the others are taken one by one.
        kept = []
        for hint in hints:
            if self._can_try([*kept, hint]) and self.reading([*kept, hint]).support >= self.reading(kept).support:
                kept.append(hint)
        return kept

    def supported(self, given: Sequence[Hint], questions: Sequence[Sequence[Proposal]]) -> list[Hint]:
        """`given`, and the answers that the figures support better. Each question's answers exclude each other."""
        likeliest = [max(answers, key=lambda answer: answer.probability) for answers in questions]
        best = list(given)
        for start in ([*given, *(answer.hint for answer in likeliest if answer.hint)], list(given)):
            if not self.reading(best).support.verified and self._is_better(
                found := self._climb(start, questions), best
            ):
                best = found
        best = self._without(best, lambda less, more: less.support >= more.support, keep=given)
        unchecked = [
            answer.hint
            for answer, answers in zip(likeliest, questions, strict=True)
            if answer.hint and answer.is_beyond_sums and not any(other.hint in best for other in answers)
        ]
        if self.reading(best).support.verified or self.reading(best + unchecked).support < self.reading(best).support:
            return best
        return best + unchecked

    def _climb(self, hints: list[Hint], questions: Sequence[Sequence[Proposal]]) -> list[Hint]:
        """The hints after each change of one answer that helps, the likeliest changes first."""
        changes = [(answer, {other.hint for other in answers}) for answers in questions for answer in answers]
        changes.sort(key=lambda change: -change[0].probability)
        # Each of the two climbs has its share, and some is left to weed the result.
        limit = len(self._tried) + self._budget // 2
        for answer, rivals in changes * _PASSES:
            if self.reading(hints).support.verified or len(self._tried) > limit:
                break
            changed = [hint for hint in hints if hint not in rivals] + ([answer.hint] if answer.hint else [])
            if self._is_better(changed, hints):
                hints = changed
        return hints

    def _is_better(self, hints: Sequence[Hint], than: Sequence[Hint]) -> bool:
        """Whether more figures agree. That fewer fail is not enough, since a hint may only hide them."""
        return self.reading(hints).support[:2] > self.reading(than).support[:2]

    def _without(
        self, hints: list[Hint], prefer: Callable[[Reading, Reading], bool], keep: Sequence[Hint] = ()
    ) -> list[Hint]:
        """The hints, less each one for which `prefer` takes the reading without it over that with it."""
        self._budget += len(self._tried)
        for hint in [hint for hint in reversed(hints) if hint not in keep]:
            rest = [other for other in hints if other != hint]
            if self._can_try(rest) and prefer(self.reading(rest), self.reading(hints)):
                hints = rest
        return hints

    def _can_try(self, hints: Sequence[Hint]) -> bool:
        return len(self._tried) <= self._budget or frozenset(hints) in self._tried
