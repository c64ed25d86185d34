"""One document's case: the hints that were proposed for it, those that stand, and how its result reports them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from extraction.hints import Hints
from extraction.result import Extraction, Problem
from extraction.statements.hints import Hint, together
from extraction.statements.proposals.description import describe
from extraction.statements.proposals.details import hinted_details
from extraction.statements.proposals.given import contradicted, is_followed, take_hints
from extraction.statements.proposals.reading import Reader, Reading
from extraction.statements.proposals.trials import Proposal, Trials

# How often the model's answers are tried, each time without those that the reading overruled.
_MAX_ATTEMPTS = 3


@dataclass(frozen=True, slots=True)
class Case:
    trials: Trials
    # The request's.
    hints: Hints
    # Those that it is read with, those that the result repeats, and a note for each that was of no use.
    used: Sequence[Hint]
    kept: Sequence[Hint]
    notes: Sequence[Problem]
    # The model's answers so far, by question, and the hints among them that stand.
    answers: Sequence[Sequence[Proposal]] = ()
    proposed: Sequence[Hint] = ()

    @classmethod
    def opened(cls, read: Reader, hints: Hints) -> Self:
        trials = Trials(read)
        return cls(trials, hints, *take_hints(hints, trials))

    def reading(self) -> Reading:
        return self.trials.reading([*self.used, *self.proposed])

    def with_proposals(self, questions: Sequence[Sequence[Proposal]]) -> Self:
        """The case with those of the model's answers that the figures support. The request's hints go before them.

        An answer that the reading overrules is dropped, as it would be if a request sent it back.
        """
        settled = {hint.subject for hint in self.used}
        free = [answers for answers in questions if settled.isdisjoint(a.hint.subject for a in answers if a.hint)]
        answers = [*self.answers, *free]
        for _ in range(_MAX_ATTEMPTS):
            supported = self.trials.supported(self.used, answers, self.proposed)
            proposed = [hint for hint in supported if hint not in self.used]
            overruled = {hint for hint in proposed if not is_followed(hint, self.trials.reading(supported))}
            if not overruled:
                return replace(self, answers=answers, proposed=proposed)
            answers = [rest for each in answers if (rest := [a for a in each if a.hint not in overruled])]
        return replace(self, answers=answers)

    def laid_over(self, result: Extraction, reading: Reading) -> Extraction:
        """`result` with the hinted details, the notes on hints, and the hints that describe `reading`."""
        kept, accounts = [*self.kept, *self.proposed], result.data.accounts
        result.verification.problems += self.notes
        for hint, places in hinted_details(reading, accounts, self.hints):
            if places is None:
                result.verification.problems.append(contradicted(hint, "what is printed"))
                continue
            kept.append(hint)
            for at in places:
                setattr(accounts[at], hint.field, hint.value)
                result.sources.pop(f"/accounts/{at}/{hint.field}", None)
        result.hints = self._own_hints(kept)
        return result

    def _own_hints(self, kept: Sequence[Hint]) -> Hints:
        """The reading's description and the `kept` hints. If the two interfere, less is described."""
        reading, described = self.reading(), describe(self.reading())
        whole = together({hint.subject: hint for hint in (*described, *kept)}.values())
        if not (self.used or self.proposed) or self.trials.reading(take_hints(whole, self.trials).used).is_like(
            reading
        ):
            return whole
        idle = [hint for hint in describe(self.trials.reading([])) if hint in described]
        return together({hint.subject: hint for hint in (*idle, *kept)}.values())
