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
# The trials are shared among about so many climbs.
_CLIMBS = 4


class Proposal(NamedTuple):
    """One answer to a question."""

    # None for the answer that the rules have given already.
    hint: Hint | None
    probability: float
    # Whether no sum could tell it from another answer, so that it is kept unless the figures are against it.
    is_beyond_sums: bool = False
    # Whether a model that is believed finds it likely.
    is_credible: bool = False


# Each question's answers, which exclude each other.
Answers = Sequence[Sequence[Proposal]]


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

    def supported(self, given: Sequence[Hint], questions: Answers, so_far: Sequence[Hint]) -> list[Hint]:
        """`given`, and the answers that the figures support better. `so_far` are those that an earlier round kept.

        Among many answers, some agree with a figure by chance. So one that is not credible has to make it all add up.
        """
        credible = [kept for answers in questions if (kept := [a for a in answers if a.is_credible or not a.hint])]
        best = self._best(given, credible, so_far)
        if not self._support(best).verified:
            bolder = self.reading(bold := self._best(given, questions, best))
            if bolder.support.verified or (bolder.adds_up and not self.reading(best).adds_up):
                best = bold
        return best if self._support(best).verified else self._with_unchecked(best, credible)

    def _best(self, given: Sequence[Hint], questions: Answers, so_far: Sequence[Hint]) -> list[Hint]:
        """The fewest hints with the best support that a few climbs find."""
        every = [hint for answers in questions if (hint := _likeliest(answers).hint)]
        # Hints on the layout help only together, and one wrong label can spoil them all.
        layout = [hint for hint in every if hint.field not in ("labels", "lines")]
        starts = [*dict.fromkeys(tuple(dict.fromkeys((*given, *start))) for start in (layout, every, so_far, ()))]
        best = list(given)
        for start in sorted(starts, key=self._support, reverse=True):
            if not self._support(best).verified and self._is_better(found := self._climb(start, questions), best):
                best = found
        return self._without(best, lambda less, more: less.support >= more.support, keep=given)

    def _with_unchecked(self, hints: list[Hint], questions: Answers) -> list[Hint]:
        """The hints, and the likeliest answers that are beyond the sums, unless the figures are against them."""
        for field in ("columns", "sections", "kind", "lines"):
            likeliest = (answer.hint for answer in map(_likeliest, questions) if answer.is_beyond_sums)
            unchecked = {hint.subject: hint for hint in likeliest if hint and hint.field == field}
            more = [*(hint for hint in hints if hint.subject not in unchecked), *unchecked.values()]
            old, new = self.reading(hints), self.reading(more)
            if new.support >= old.support and (new.goes_both_ways or not old.goes_both_ways):
                hints = more
        return hints

    def _support(self, hints: Sequence[Hint]) -> Support:
        return self.reading(hints).support

    def _climb(self, start: Sequence[Hint], questions: Answers) -> list[Hint]:
        """The hints after each change of one answer that helps, the likeliest changes first."""
        changes = [(answer, {other.hint for other in answers}) for answers in questions for answer in answers]
        changes.sort(key=lambda change: -change[0].probability)
        hints, limit = list(start), len(self._tried) + self._budget // _CLIMBS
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


def _likeliest(answers: Sequence[Proposal]) -> Proposal:
    return max(answers, key=lambda answer: answer.probability)
