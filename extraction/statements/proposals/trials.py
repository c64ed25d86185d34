"""Reads a document with one set of hints after another, and keeps those that the figures support."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from extraction.statements.hints import NO_HINTS, Hint, apart, together
from extraction.statements.proposals.reading import Reader, Reading, Support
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
        for hint in hints[: self._budget]:
            if self._support([*kept, hint]) >= self._support(kept):
                kept.append(hint)
        return kept

    def supported(
        self, given: Sequence[Hint], questions: Sequence[Sequence[Proposal]], so_far: Sequence[Hint]
    ) -> list[Hint]:
        """`given`, and the answers that the figures support better. Each question's answers exclude each other."""
        likeliest = [max(answers, key=lambda answer: answer.probability) for answers in questions]
        every = [answer.hint for answer in likeliest if answer.hint]
        # Hints on the layout help only together, and one wrong label can spoil them all.
        layout = [hint for hint in every if hint.field not in ("labels", "lines")]
        best = list(given)
        starts = sorted(
            dict.fromkeys((*given, *start) for start in (so_far, layout, every, ())), key=self._support, reverse=True
        )
        for start in starts:
            found = list(start) if self.reading(best).support.verified else self._climb(start, questions, len(starts))
            best = found if self._is_better(found, best) else best
        best = self._without(best, lambda less, more: less.support >= more.support, keep=given)
        for field in ("columns", "sections", "kind", "lines"):
            subjects = {hint.subject for hint in best}
            unchecked = [
                answer.hint
                for answer in likeliest
                if answer.is_beyond_sums and answer.hint and answer.hint.field == field
                if answer.hint.subject not in subjects
            ]
            if not self.reading(best).support.verified and self._support(best + unchecked) >= self._support(best):
                best += unchecked
        return best

    def _support(self, hints: Sequence[Hint]) -> Support:
        return self.reading(hints).support

    def _climb(self, start: Sequence[Hint], questions: Sequence[Sequence[Proposal]], climbs: int) -> list[Hint]:
        """The hints after each change of one answer that helps, the likeliest changes first."""
        changes = [(answer, {other.hint for other in answers}) for answers in questions for answer in answers]
        changes.sort(key=lambda change: -change[0].probability)
        hints, limit = list(start), len(self._tried) + self._budget // climbs
        for answer, rivals in changes * _PASSES:
            if self.reading(hints).support.verified or len(self._tried) > limit:
                break
            changed = [hint for hint in hints if hint not in rivals] + ([answer.hint] if answer.hint else [])
            if self._support(changed) > self._support(hints):
                hints = changed
        return hints

    def _is_better(self, hints: Sequence[Hint], than: Sequence[Hint]) -> bool:
        """Whether more figures agree, and no more fail. That fewer fail is not enough: a hint may only hide them."""
        new, old = self.reading(hints).support, self.reading(than).support
        return new[:2] > old[:2] and new.fewer_faults >= old.fewer_faults

    def _without(
        self, hints: list[Hint], prefer: Callable[[Reading, Reading], bool], keep: Sequence[Hint] = ()
    ) -> list[Hint]:
        """The hints, less each one for which `prefer` takes the reading without it over that with it."""
        limit = len(self._tried) + self._budget
        for hint in [hint for hint in reversed(hints) if hint not in keep]:
            rest = [other for other in hints if other != hint]
            if len(self._tried) <= limit and prefer(self.reading(rest), self.reading(hints)):
                hints = rest
        return hints
