"""A statement's result as flat rows, each with its account and its problems."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from pydantic import BaseModel

from extraction.result import NOTES, Account, AuditedVerification, Statement, Transaction, Verification

Cell = str | Decimal | datetime.date | None

COLUMNS = (
    "date",
    "value_date",
    "description",
    "reference",
    "counterparty",
    "direction",
    "amount",
    "balance",
    "currency",
    "account",
    "verification",
    "problem",
    "remark",
    "category",
)


@dataclass(frozen=True)
class Entry:
    account: Account
    transaction: Transaction
    problem: str | None


class CheckedStatement(BaseModel):
    """What an export needs of a result."""

    data: Statement
    verification: Verification | AuditedVerification

    def entries(self) -> Iterator[Entry]:
        messages = defaultdict(list)
        for problem in self.verification.problems:
            if problem.code not in NOTES:
                messages[tuple(problem.path.split("/")[1:5])].append(problem.message)
        for number, account in enumerate(self.data.accounts):
            for row, transaction in enumerate(account.transactions):
                found = messages.get(("accounts", str(number), "transactions", str(row)), [])
                yield Entry(account, transaction, " ".join(found) or None)

    def rows(self) -> Iterator[tuple[Cell, ...]]:
        """A cell for each of `COLUMNS`."""
        for entry in self.entries():
            row = entry.transaction
            yield (
                row.date,
                row.value_date,
                row.description,
                row.reference,
                row.counterparty,
                row.direction,
                Decimal(row.amount),
                money(row.balance),
                entry.account.currency,
                entry.account.number,
                self.verification.status,
                entry.problem,
                row.remark,
                row.category,
            )


def money(text: str | None) -> Decimal | None:
    return None if text is None else Decimal(text)


def printable(text: str) -> str:
    """`text` without the characters that XML cannot hold."""
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "\ufffd", text)
