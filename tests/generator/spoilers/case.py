"""A spoilt file, its truth, and the judgement of a result against them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from enum import Enum
from pathlib import Path
from typing import Literal, NamedTuple

from extraction.errors import ExtractionError
from extraction.hints import DateOrder
from extraction.options import Options
from extraction.pipeline import extract
from extraction.result import Account, Extraction, Statement
from tests.generator.ledger import Ledger
from tests.generator.page import Page, bind
from tests.generator.sample import Sample, figures

Fault = Literal["false proof", "false mismatch", "lost proof"]


class Outcome(Enum):
    NEVER = "Its figures disagree or something is lost: it must not be verified."
    IF_EXACT = "It adds up as shown: it may be verified if it is read exactly."
    SOUND = "Nothing is wrong with it: it should be verified."


class Trial(NamedTuple):
    is_verified: bool
    fault: Fault | None


@dataclass(frozen=True, repr=False)
class Case:
    outcome: Outcome
    # Their truths, in order, are what a careful person reads from the pages as shown.
    statements: Sequence[Sample]
    pages: Sequence[Page]
    date_order: DateOrder | None = None

    @classmethod
    def of(cls, outcome: Outcome, *statements: Sample) -> "Case":
        """The statements joined in one file."""
        return cls(outcome, statements, [page for statement in statements for page in statement.pages])

    @property
    def pdf(self) -> bytes:
        return bind(self.pages, self.statements[0].style.password)

    @property
    def options(self) -> Options:
        return Options(strategy="layout", password=self.statements[0].password, date_order=self.date_order)

    @property
    def accounts(self) -> list[Account]:
        """The truth, with an account for each month."""
        return [account for statement in self.statements for account in statement.truth.accounts]

    def extract(self, folder: Path) -> Extraction:
        """The product's result for the file, which is written to `folder`."""
        path = folder / "statement.pdf"
        path.write_bytes(self.pdf)
        return extract(path, self.options, max_pages=1000, context=4096)

    def trial(self, folder: Path) -> Trial:
        """How the product fares on the file. To refuse it is a fault only if it is sound."""
        try:
            result = self.extract(folder)
        except ExtractionError:
            return Trial(False, "lost proof" if self.outcome is Outcome.SOUND else None)
        return Trial(result.verification.status == "verified", self.fault(result))

    def fault(self, result: Extraction) -> Fault | None:
        """The worst that is wrong with the result's status, if anything is."""
        status = result.verification.status
        if status == "verified":
            return "false proof" if self.outcome is Outcome.NEVER or not self.is_read_exactly(result.data) else None
        if status == "mismatch" and self.outcome is not Outcome.NEVER:
            return "false mismatch"
        return "lost proof" if self.outcome is Outcome.SOUND else None

    def is_read_exactly(self, statement: Statement) -> bool:
        """Whether the accounts have the true rows and ends, each once. Consecutive months may be given as one."""
        truth, used = self.accounts, []
        for found in (account for account in statement.accounts if account.transactions):
            run = next((run for run in self._runs() if _is_reading_of(found, truth[run])), None)
            if run is None:
                return False
            used += range(run.start, run.stop)
        return sorted(used) == list(range(len(truth)))

    def _runs(self) -> Iterator[slice]:
        """Each stretch of `accounts` in which every month continues the one before."""
        ledgers = [ledger for statement in self.statements for ledger in statement.ledgers]
        for start in range(len(ledgers)):
            for last in range(start, len(ledgers)):
                if last > start and not _continues(ledgers[last - 1], ledgers[last]):
                    break
                yield slice(start, last + 1)


def _continues(earlier: Ledger, later: Ledger) -> bool:
    return (later.number, later.opening, later.start) == (earlier.number, earlier.closing, earlier.end + timedelta(1))


def _is_reading_of(found: Account, months: Sequence[Account]) -> bool:
    """Whether `found` has the rows of the months, and no opening or closing balance but theirs."""
    ends = (found.opening_balance, months[0].opening_balance), (found.closing_balance, months[-1].closing_balance)
    has_ends = all(given is None or Decimal(given) == Decimal(true) for given, true in ends)
    return has_ends and figures(found) == sum(map(figures, months), Counter())
