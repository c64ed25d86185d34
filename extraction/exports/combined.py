"""Many statements as one ledger, with a warning wherever they overlap or leave a gap."""

import datetime
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from extraction.corrections.posted import PostedResult
from extraction.corrections.verdict import audit
from extraction.exports.ledger import COLUMNS, Cell, CheckedStatement, money
from extraction.exports.options import Format
from extraction.exports.spreadsheets import to_csv, to_xlsx
from extraction.result import Account, Statement

_HEADING = ("source", *COLUMNS)


@dataclass(frozen=True)
class Combined:
    rows: list[tuple[Cell, ...]]
    warnings: list[str]

    def write(self, form: Format) -> bytes:
        if form == "json":
            rows = [dict(zip(_HEADING, row, strict=True)) for row in self.rows]
            return json.dumps({"rows": rows, "warnings": self.warnings}, default=str, ensure_ascii=False).encode()
        if form == "xlsx":
            return to_xlsx({"Ledger": [_HEADING, *self.rows], "Warnings": [("warning",), *zip(self.warnings)]})
        return to_csv([_HEADING, *self.rows])


def combine(statements: Mapping[str, CheckedStatement], unread: Sequence[str] = ()) -> Combined:
    """Takes statements by the name of their file. They go in order of date, and one given twice counts once."""
    kept: dict[str, Statement] = {}
    alike: defaultdict[object, list[str]] = defaultdict(list)
    warnings = [f"{name} could not be read, so it is left out." for name in unread]
    for name in sorted(statements, key=lambda name: _first_day(statements[name].data)):
        statement = statements[name].data
        earlier = alike[_figures(statement)]
        if first := next((other for other in earlier if _may_be_same_accounts(kept[other], statement)), None):
            warnings.append(f"{name} is the same statement as {first}, so it is left out.")
        else:
            kept[name] = statement
            earlier.append(name)
    rows: list[tuple[Cell, ...]] = [(name, *row) for name in kept for row in statements[name].rows()]
    return Combined(rows, [*warnings, *_gaps(kept)])


def resumed(record: Mapping[str, object]) -> CheckedStatement:
    """A result that an earlier run stored. It keeps the reader's status unless its sums now contradict that."""
    statement = CheckedStatement.model_validate(record)
    found = audit(PostedResult.model_validate(record))
    if found.status == "mismatch" != statement.verification.status:
        return CheckedStatement(data=statement.data, verification=found)
    return statement


def _first_day(statement: Statement) -> datetime.date:
    days = (row.date for account in statement.accounts for row in account.transactions if row.date)
    return statement.period_start or min(days, default=datetime.date.max)


def _figures(statement: Statement) -> object:
    """What a second download or a scan of a statement shares with the first."""
    return tuple(
        tuple((row.date, row.amount, row.direction) for row in account.transactions) or _first_day(statement)
        for account in statement.accounts
    )


def _may_be_same_accounts(first: Statement, second: Statement) -> bool:
    """A scan may have lost a detail, so only those that both have can tell them apart."""
    return all(
        mine == theirs or not (mine and theirs)
        for a, b in zip(first.accounts, second.accounts, strict=True)
        for mine, theirs in [(_digits(a), _digits(b)), (a.currency, b.currency), (a.closing_balance, b.closing_balance)]
    )


def _digits(account: Account) -> str:
    return "".join(filter(str.isalnum, account.number or ""))


def _identity(statement: Statement, account: Account) -> tuple[str | None, ...]:
    if account.number:
        return _digits(account), account.currency
    return statement.bank, account.holder, account.kind, account.currency


def _gaps(statements: Mapping[str, Statement]) -> Iterator[str]:
    histories = defaultdict(list)
    for name, statement in statements.items():
        for account in statement.accounts:
            histories[_identity(statement, account)].append((name, account))
    for history in histories.values():
        for (earlier, before), (later, after) in pairwise(history):
            closing, opening = money(before.closing_balance), money(after.opening_balance)
            if earlier != later and None not in (closing, opening) and closing != opening:
                yield f"{earlier} closes at {closing} but {later} opens at {opening}: there is a gap or an overlap."
