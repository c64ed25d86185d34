"""Proposes the readings that a ledger allows, and lets its printed figures choose between them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from extraction.statements.audit import Audit, Flow, Reading, audit
from extraction.statements.dating import Calendar
from extraction.statements.directions import SIGNS, Flows, as_printed, by_balance, by_section
from extraction.statements.ledgers import Ledger
from extraction.statements.rows import Row
from extraction.statements.tables import Table
from extraction.statements.vocabulary import NARRATION

# Rows to add up, over all the readings of a ledger. It keeps a long statement that does not reconcile linear.
_EFFORT = 60_000
_WORDING_SAMPLE = 150


@dataclass(frozen=True, slots=True, eq=False)
class Books:
    """A ledger, with the reading chosen for it."""

    ledger: Ledger
    reading: Reading
    audit: Audit
    card: bool
    # Whether the narrations mostly speak against the directions.
    against_wording: bool


def read_books(ledger: Ledger, calendar: Calendar, *, card: bool) -> Books:
    wording = {row: sign for row in ledger.rows[:_WORDING_SAMPLE] if (sign := _wording_sign(row))}
    best: tuple[tuple[int, float], Reading, Audit] | None = None
    budget = max(16, _EFFORT // (len(ledger.rows) or 1))
    for tried, (oddness, reading) in enumerate(_readings(ledger, calendar, card=card)):
        found = audit(ledger, reading)
        against = _against(wording, reading.flows)
        unknown = any(not flow.sign for flow in reading.flows.values())
        # Leaving rows out is justified only by a ledger that then has no fault at all.
        if len(reading.flows) < len(ledger.rows) and found.faults and oddness >= 3:
            continue
        merit = (found.agreements - found.faults, -oddness - 3 * against - 4 * unknown)
        if not best or merit > best[0]:
            best = merit, reading, found
        if tried >= budget or (best[2].closes and not best[2].faults and best[0][1] >= -0.5):
            break
    assert best
    _, reading, found = best
    flows = reading.flows | {
        row: Flow(sign, "guess") for row, sign in wording.items() if reading.flows.get(row) == (0, "guess")
    }
    if flows != reading.flows:
        reading = Reading(flows, reading.owed, reading.newest_first)
        found = audit(ledger, reading)
    is_card = reading.owed or (card and (not found.opening or _owes_negative(ledger)))
    return Books(ledger, reading, found, is_card, _against(wording, flows) > 0.5)


def _readings(ledger: Ledger, calendar: Calendar, *, card: bool) -> Iterator[tuple[float, Reading]]:
    """Each with a measure of how unusual it is; roughly the likeliest first."""
    falling = _dates_fall(ledger.rows, calendar)
    owed_usually = card and not _owes_negative(ledger)
    running = any(row.balance for row in ledger.rows) or bool(ledger.figures("carried", "unlabelled"))
    for left_out, rows in _selections(ledger.rows):
        for newest_first in (falling, not falling) if running else (falling,):
            for owed in (owed_usually, not owed_usually):
                base = left_out + (newest_first != falling) + 2 * (owed != owed_usually)
                for oddness, flows in _flows(ledger, rows, card=card, owed=owed, newest_first=newest_first):
                    yield base + oddness, Reading(flows, owed, newest_first)


def _flows(
    ledger: Ledger, rows: Sequence[Row], *, card: bool, owed: bool, newest_first: bool
) -> Iterator[tuple[float, Flows]]:
    # On a card, most rows are purchases.
    inverted = card and 2 * sum(row.number.value < 0 for row in rows) <= len(rows)
    inverted = inverted and ("-" in (signs := {row.number.sign for row in rows}) or "+" not in signs)
    printed = as_printed(rows, inverted=inverted)
    evidence = {flow.evidence for flow in printed.values()}
    if any(not flow.sign for flow in printed.values()):
        yield 0.4, by_balance(ledger, printed, owed=owed, newest_first=newest_first)
    else:
        yield _lopsided(printed), printed
    if evidence & {"sign", "guess"}:
        if (opposite := as_printed(rows, inverted=not inverted)) != printed:
            yield (_lopsided(opposite) if "guess" in evidence else 2), opposite
        for oddness, flows in by_section(rows, printed):
            purchases = card and all(flow.sign <= 0 for flow in flows.values())
            yield 0.35 + oddness - 0.5 * (purchases and oddness > 0), flows
    if "sign" in evidence and any(row.balance for row in rows):
        unsigned = {row: flow if row.number.sign else Flow(0, "guess") for row, flow in printed.items()}
        yield 1, by_balance(ledger, unsigned, owed=owed, newest_first=newest_first)


def _lopsided(flows: Flows) -> float:
    """Of two columns with unknown headings, the busier is more likely the debits."""
    return 0.3 if sum(flow.sign for flow in flows.values() if flow.evidence == "guess") > 0 else 0


def _selections(rows: Sequence[Row]) -> Iterator[tuple[float, Sequence[Row]]]:
    """All the rows, and the rows without those that may be no transactions of their own."""
    undated = {row for row in rows if row.borrowed_date and not row.balance}
    dated = [row for row in rows if row not in undated]
    totals = _unlabelled_totals(rows, undated)
    # Where a day's date is printed on every one of its rows, a line without a date is hardly a row.
    repeats = sum(
        a.date is not b.date and bool(a.date and b.date) and a.date.date == b.date.date
        for a, b in pairwise(dated)
        if a.date and b.date
    )
    if undated and dated and repeats > 1:
        yield 0, dated
        yield 0.5, rows
    else:
        yield 0, rows
        if undated and dated:
            yield 3, dated
    if totals and totals != undated:
        yield 3, [row for row in rows if row not in totals]
    if repeated := _repeated(rows):
        yield 0.6 if len(repeated) > 2 else 3, [row for row in rows if row not in repeated]


def _unlabelled_totals(rows: Sequence[Row], undated: set[Row]) -> set[Row]:
    totals, running = set(), Decimal(0)
    for row in rows:
        if row in undated and abs(row.number.value) == abs(running):
            totals.add(row)
            running = Decimal(0)
        else:
            running += row.number.value
    return totals


def _repeated(rows: Sequence[Row]) -> set[Row]:
    """The rows of tables that only list again what other tables hold, as a summary of cheques does."""
    tables: dict[Table, list[Row]] = defaultdict(list)
    for row in rows:
        tables[row.table].append(row)

    def key(row: Row) -> tuple[object, Decimal]:
        return row.date and row.date.date, abs(row.number.value)

    remaining = Counter(map(key, rows))
    repeated: set[Row] = set()
    for members in sorted(reversed(tables.values()), key=len):
        own = Counter(map(key, members))
        if members[0].table.headed and all(remaining[item] >= 2 * count for item, count in own.items()):
            remaining -= own
            repeated.update(members)
    return repeated


def _dates_fall(rows: Sequence[Row], calendar: Calendar) -> bool:
    days = [day for row in rows[:200] if row.date and (day := calendar.resolve(row.date.date))]
    return sum((later < earlier) - (later > earlier) for earlier, later in pairwise(days)) > 0


def _owes_negative(ledger: Ledger) -> bool:
    """Some cards print what is owed as a negative balance."""
    balances = [figure.number for figure in ledger.figures("opening", "closing") if figure.number.value]
    return len(balances) > 1 and all(number.value < 0 for number in balances)


def _wording_sign(row: Row) -> int:
    meanings = set(NARRATION.meanings(row.lines[0].text))
    return SIGNS[meanings.pop()] if len(meanings) == 1 else 0


def _against(wording: Mapping[Row, int], flows: Mapping[Row, Flow]) -> float:
    """How far narrations contradict the directions that rest on a convention, from 0 to 1."""
    votes = [
        flow.sign != sign
        for row, sign in wording.items()
        if (flow := flows.get(row)) and flow.sign and flow.evidence in ("sign", "balance", "guess")
    ]
    return max(0, 2 * sum(votes) - len(votes)) / (len(votes) + 1)
