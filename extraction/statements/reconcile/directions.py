"""The ways in which a statement can say whether a row is money in or money out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product

from extraction.statements.accounts.ledger import Ledger
from extraction.statements.kinds import Evidence, Role
from extraction.statements.reconcile import penalties
from extraction.statements.reconcile.hypothesis import Flow, worth
from extraction.statements.reconcile.penalties import Penalties
from extraction.statements.rows.row import Row
from extraction.statements.tables.sections import Section
from extraction.statements.vocabulary import TYPES, is_word

Flows = dict[Row, Flow]

UNKNOWN = Flow(0, "guess")
SIGNS = {"debit": -1, "credit": 1}
_SIDES = SIGNS | {"fee": -1}
# Signs are searched for among this many rows between two balances. Among more than the first number, one of the
# many combinations could fit a wrong figure by chance, so the answer is only a guess.
_PROVABLE, _SEARCHABLE = 5, 12
# Every direction is tried for each of so few sections. Among more, it is for the first few that have no telling title.
_FEW_SECTIONS, _MAX_UNTITLED = 4, 5


def as_printed(rows: Sequence[Row], *, inverted: bool) -> Flows:
    """The directions from columns, marks and signs. `inverted` takes a plain amount for money out, as most cards do."""
    single = [row.number for row in rows if row.side == "amount"]
    if (
        len(single) == len(rows)
        and not any(number.sign or number.mark for number in single)
        and (typed := _typed(rows, card=inverted) or _lettered(rows))
    ):
        return typed
    marks = {number.mark for number in single if number.mark}
    signs = {number.sign for number in single if number.sign}
    turn = -1 if inverted else 1
    if len(marks) == 1 and not signs:
        plain = Flow(-SIGNS[next(iter(marks))], "mark")
    elif signs:
        plain = Flow(turn * (1 if "-" in signs else -1), "sign")
    else:
        plain = UNKNOWN
    usual = _usual_negatives(rows)
    signed = {row.layout for row in rows if row.number.sign}
    flows = {}
    for row in rows:
        number = row.number
        # A minus in a column whose other amounts have none is a reversal.
        reversal = -1 if number.value < 0 and not usual[row.side] else 1
        if row.side in _SIDES:
            flows[row] = Flow(_SIDES[row.side] * reversal, "hint" if row.layout.has_hinted_sides else "column")
        elif number.mark:
            flows[row] = Flow(SIGNS[number.mark], "mark")
        elif row.side != "amount":
            flows[row] = Flow((-1 if row.side == "left" else 1) * turn * reversal, "guess")
        elif number.sign:
            flows[row] = Flow(turn * (1 if number.sign == "+" else -1), "sign")
        elif signs and row.layout not in signed and row.table.section.kind in SIGNS:
            # The signs of a table with other columns say less than this one's title.
            flows[row] = Flow(SIGNS[row.table.section.kind], "section")
        else:
            flows[row] = plain
    return flows


def with_hinted_lines(flows: Flows) -> Flows:
    """The directions, with those that hints give to single lines in their place."""
    return flows | {row: Flow(SIGNS[row.line.hint], "hint") for row in flows if row.line.hint in SIGNS}


def _typed(rows: Sequence[Row], *, card: bool) -> Flows:
    """The directions from a column that says only "Debit" or "Credit", or none unless it says so of every row."""
    flows = {}
    for row in rows:
        sides: set[str] = {side for cell in row.line.cells if (side := TYPES.whole(cell.text))}
        sides = sides - {"payments"} or {"credit" if card else "debit" for _ in sides}
        if len(sides) != 1:
            return {}
        flows[row] = Flow(SIGNS[sides.pop()], "mark")
    return flows


def _lettered(rows: Sequence[Row]) -> Flows:
    """The directions from a column with D or C in every row, and both among them, that is not beside the amounts."""
    flows, lefts = {}, set()
    for row in rows:
        marked = [(cell, side) for cell in row.line.texts for side in SIGNS if is_word(f"{side}_mark", cell.text)]
        if len(marked) != 1:
            return {}
        flows[row] = Flow(SIGNS[marked[0][1]], "mark")
        lefts.add(marked[0][0].left)
    return flows if len(lefts) == 1 and len({flow.sign for flow in flows.values()}) == 2 else {}


def _usual_negatives(rows: Sequence[Row]) -> dict[Role, bool]:
    """For each column, whether most of its amounts have a minus."""
    votes: Counter[Role] = Counter()
    for row in rows:
        votes[row.side] += 1 if row.number.value < 0 else -1
    return {side: vote > 0 for side, vote in votes.items()}


def by_section(rows: Sequence[Row], printed: Flows, *, card: bool) -> Iterator[tuple[Flows, Penalties]]:
    """The ways to give each section one direction."""
    members: dict[Section, list[Row]] = defaultdict(list)
    for row in rows:
        if row.side == "amount" and not row.number.mark:
            members[row.table.section].append(row)
    titled = {section: (SIGNS | {"payments": 1 if card else -1}).get(section.kind or "", 0) for section in members}
    free = [section for section in members if not (section.hinted and titled[section])]
    if len(free) > _FEW_SECTIONS:
        free = [section for section in free if not titled[section]][:_MAX_UNTITLED]
    if not members:
        return
    for signs in product((-1, 1), repeat=len(free)):
        chosen = titled | dict(zip(free, signs, strict=True))
        flows = dict(printed)
        for section, sign in chosen.items():
            evidence: Evidence = "guess" if sign != titled[section] else "hint" if section.hinted else "section"
            flows |= _section_flows(members[section], Flow(sign, evidence))
        overruled = [titled[section] for section, sign in chosen.items() if sign != titled[section]]
        borne = {
            penalties.BY_SECTION: 1,
            penalties.UNTITLED_SECTION: overruled.count(0),
            penalties.AGAINST_TITLE: len(overruled) - overruled.count(0),
            penalties.ONLY_PURCHASES: card and bool(overruled) and all(flow.sign <= 0 for flow in flows.values()),
        }
        yield flows, borne


def _section_flows(rows: Sequence[Row], flow: Flow) -> Mapping[Row, Flow]:
    """`flow` for each row, and its opposite for a row whose sign differs from most."""
    negative = 2 * sum(row.number.value < 0 for row in rows) > len(rows)
    return {row: flow if (row.number.value < 0) == negative else flow._replace(sign=-flow.sign) for row in rows}


def by_balance(ledger: Ledger, printed: Flows, *, owed: bool, newest_first: bool) -> Flows:
    """The directions, with unknown ones filled in from how the balance moves."""
    flows = dict(printed)
    openings, closings = ledger.figures("opening"), ledger.figures("closing")
    last = worth(openings[0].number, owed=owed) if openings else None
    pending: list[Row] = []
    for entry in [*ledger.chain(newest_first=newest_first), *closings[-1:]]:
        if not isinstance(entry, Row):
            number = entry.number
        elif entry not in flows:
            continue
        else:
            pending.append(entry)
            if not entry.balance or not entry.balance.number:
                continue
            number = entry.balance.number
        balance = worth(number, owed=owed)
        if last is not None:
            flows |= _solved(pending, flows, balance - last, provable=entry not in closings)
        last, pending = balance, []
    return flows


def _solved(rows: Sequence[Row], flows: Flows, change: Decimal, *, provable: bool) -> Flows:
    """Directions for the unknown ones among `rows`, such that all of them add up to `change`."""
    unknown = [row for row in rows if not flows[row].sign]
    rest = change - sum(row.number.size * flows[row].sign for row in rows)
    if len(unknown) == 1:
        return {unknown[0]: Flow(1 if rest > 0 else -1, "balance")}
    if not unknown or len(unknown) > _SEARCHABLE:
        return {}
    sums: list[tuple[Decimal, tuple[int, ...]]] = [(Decimal(0), ())]
    for row in unknown:
        sums = [(total + row.number.size * sign, (*signs, sign)) for total, signs in sums for sign in (-1, 1)]
    fitting = [signs for total, signs in sums if total == rest]
    evidence: Evidence = "balance" if provable and len(fitting) == 1 and len(unknown) <= _PROVABLE else "guess"
    return {row: Flow(sign, evidence) for row, sign in zip(unknown, fitting[0], strict=True)} if fitting else {}
