"""One account's statements in order, with the rows that each adds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extraction.ledger.accounts import Group
from extraction.ledger.findings import Finding, between
from extraction.ledger.overlaps import Overlap, find_overlap
from extraction.ledger.parts import Part, Row


@dataclass(frozen=True)
class History:
    # From 1, in the order of the accounts' first statements.
    id: int
    group: Group
    # For each part in order: its rows that no earlier part has, oldest first.
    counted: dict[Part, list[Row]]
    findings: list[Finding]
    disputed: set[Row]
    # The parts that each go further in time than all before them.
    leading: list[Part]

    @property
    def latest(self) -> Part:
        return self.leading[-1]

    @property
    def label(self) -> str:
        """Its number and currency or, without a number, its first file."""
        name = self.group.number or f"the account of {next(iter(self.counted)).file}"
        return f"{name} {self.group.currency or ''}".strip()


def trace(number: int, group: Group) -> History:
    history = History(number, group, {}, list(_doubts(group)), set(), [])
    for part in _in_order(group.parts):
        overlap = Overlap()
        if history.leading:
            near = (rows for other, rows in history.counted.items() if _may_share_rows(other, part))
            if counted := [row for rows in near for row in rows]:
                overlap = find_overlap(part, history.latest, counted)
            history.findings.extend(between(history.latest, part, overlap))
        history.counted[part] = [row for row in part.rows if row not in overlap.shared]
        history.disputed.update(overlap.disputed)
        if not history.leading or _goes_further(part, history.latest, adds_rows=bool(history.counted[part])):
            history.leading.append(part)
    return history


def _in_order(parts: Sequence[Part]) -> list[Part]:
    """By first day, unless balances say otherwise: a row that was posted late makes a statement start early."""
    ordered: list[Part] = []
    for part in sorted(parts, key=lambda part: part.order):
        ordered.insert(len(ordered) - bool(ordered and _leads_into(part, ordered[-1])), part)
    return ordered


def _leads_into(part: Part, other: Part) -> bool:
    """Whether `part` ends no later than `other`, and `other` opens at its closing balance."""
    # One that starts from a balance of the other's may just lie within it.
    is_before = other.covers(part.end) and part.opening not in other.balances
    return is_before and other.opening is not None and part.closing == other.opening


def _may_share_rows(earlier: Part, later: Part) -> bool:
    return earlier.file != later.file and (earlier.meets(later) or not earlier.payments.isdisjoint(later.payments))


def _goes_further(part: Part, latest: Part, *, adds_rows: bool) -> bool:
    if part.end and latest.end and part.end != latest.end:
        return part.end > latest.end
    return adds_rows


def _doubts(group: Group) -> Iterator[Finding]:
    if group.assumed and group.number:
        files = list(dict.fromkeys(part.file for part in group.assumed))
        message = f"No number or balance shows the account of {', '.join(files)}. Only {group.number} fits."
        yield Finding(code="account_assumed", message=message, files=files)
    if group.is_in_doubt:
        files = list(dict.fromkeys(part.file for part in group.parts))
        message = f"No number or balance shows the account of {', '.join(files)}. It is kept apart from those that fit."
        yield Finding(code="account_unknown", message=message, files=files)
