"""Puts named statements together into a ledger."""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import localcontext

from extraction.corrections.posted import MAX_DIGITS
from extraction.errors import ExtractionError
from extraction.exports.ledger import CheckedStatement
from extraction.ledger.accounts import group_by_account
from extraction.ledger.history import History, trace
from extraction.ledger.parts import PROVED, Part, parts_of


@dataclass(frozen=True)
class Ledger:
    histories: list[History]
    # By file name.
    statements: Mapping[str, CheckedStatement]
    # By file name: why it gave no statement.
    unread: Mapping[str, str]

    def of_account(self, number: int) -> "Ledger":
        """The ledger of one account. Files that were not read stay in it, since they may be this account's."""
        if not (kept := [history for history in self.histories if history.id == number]):
            raise ExtractionError("export_refused", f"There is no account {number}. {self.choice_of_accounts}")
        files = {part.file for part in kept[0].counted}
        return Ledger(kept, {name: each for name, each in self.statements.items() if name in files}, self.unread)

    @property
    def choice_of_accounts(self) -> str:
        return f"Set `account` to {'; '.join(f'{each.id} for {each.label}' for each in self.histories)}."

    @property
    def parts(self) -> list[tuple[History, Part]]:
        """The parts of all accounts, earliest first."""
        each = ([(history, part) for part in history.counted] for history in self.histories)
        return list(heapq.merge(*each, key=lambda pair: pair[1].order))

    def warnings(self) -> Iterator[str]:
        yield from (f"{name} could not be read, so it is left out." for name in self.unread)
        yield from (finding.message for history in self.histories for finding in history.findings)
        for name, statement in self.statements.items():
            problems = statement.verification.problems
            yield from (f"{name}: {problem.message}" for problem in problems if problem.code == "attachment_unread")
            if statement.verification.status not in PROVED:
                yield f"{name} is not proved: its status is {statement.verification.status}."


def combine(statements: Mapping[str, CheckedStatement], unread: Mapping[str, str]) -> Ledger:
    """The ledger of these statements, by file name. `unread` gives the reason for each file that gave none."""
    # As in an audit, no sum is rounded.
    with localcontext(prec=3 * MAX_DIGITS):
        parts = [part for name, statement in statements.items() for part in parts_of(name, statement)]
        histories = [trace(number, group) for number, group in enumerate(group_by_account(parts), 1)]
    return Ledger(histories, statements, unread)
