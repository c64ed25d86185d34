"""An account's books: its ledger, the hypothesis chosen for it, and how that fared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from extraction.statements.accounts.ledger import Ledger
from extraction.statements.reconcile.audit import Audit
from extraction.statements.reconcile.hypothesis import Hypothesis, worth
from extraction.statements.reconcile.penalties import Penalties, cost
from extraction.statements.rows.description import Narration, read_narrations
from extraction.statements.rows.row import Row


@dataclass(frozen=True, slots=True)
class Trial:
    """What is kept of a hypothesis that was tried."""

    rows_taken: int
    owed: bool
    newest_first: bool
    agreements: int
    faults: int
    penalties: Penalties
    # False for another choice of rows that would only hide a fault.
    eligible: bool

    @property
    def merit(self) -> tuple[int, float]:
        return self.agreements - self.faults, -cost(self.penalties)


@dataclass(frozen=True, eq=False)
class Books:
    ledger: Ledger
    hypothesis: Hypothesis
    audit: Audit
    # Whether its balances are reported as what is owed, as those of a card or a loan are.
    card: bool
    # Whether the narrations mostly speak against the directions that rest on a convention, or for them.
    against_wording: bool
    for_wording: bool
    # In the order in which they were tried, and the place of the one that was chosen.
    trials: Sequence[Trial]
    chosen: int
    # Laid over the rows: each one's copy with the notes under it, and the narrations that the model sorted.
    noted: Mapping[Row, Row]
    answered: Mapping[Row, Narration] = field(default_factory=dict)

    @cached_property
    def first_balance(self) -> Decimal | None:
        """The balance before the oldest row, from the holder's side, if any printed balance gives it."""
        if self.audit.opening:
            return worth(self.audit.opening.number, owed=self.hypothesis.owed)
        moved = sum(row.number.size * flow.sign for row, flow in self.hypothesis.flows.items())
        return None if self.audit.computed is None else self.audit.computed - moved

    @property
    def last_balance(self) -> Decimal | None:
        """The closing balance, from the holder's side, or else the one that the rows lead to."""
        closing = self.audit.closing
        return worth(closing.number, owed=self.hypothesis.owed) if closing else self.audit.computed

    @property
    def adds_up(self) -> bool:
        """Whether the opening balance and the rows lead to the closing balance, whatever the balances between say."""
        return bool(self.audit.opening and self.audit.closing) and self.last_balance == self.audit.computed

    @cached_property
    def carried_sizes(self) -> set[Decimal]:
        """The balances that are carried between its pages, or between its months within one statement."""
        return self.ledger.sizes("carried") - {abs(end) for end in (self.first_balance, self.last_balance) if end}

    def narration(self, row: Row) -> Narration:
        return self.answered.get(row) or self._narrations[self.noted[row]]

    @cached_property
    def _narrations(self) -> dict[Row, Narration]:
        return read_narrations(self.noted.values())
