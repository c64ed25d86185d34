"""Proposes the hypotheses that a ledger allows, and lets its printed figures choose between them."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

from extraction.statements.accounts.ledger import Ledger
from extraction.statements.kinds import AccountKind
from extraction.statements.metadata.calendar import Calendar
from extraction.statements.reconcile import penalties
from extraction.statements.reconcile.audit import Audit, audit
from extraction.statements.reconcile.books import Books, Trial
from extraction.statements.reconcile.directions import (
    UNKNOWN,
    Flows,
    as_printed,
    by_balance,
    by_section,
    with_hinted_lines,
)
from extraction.statements.reconcile.guesses import guessed, mostly_spending, wording_sign
from extraction.statements.reconcile.hypothesis import Flow, Hypothesis
from extraction.statements.reconcile.penalties import Penalties, cost
from extraction.statements.reconcile.row_choices import row_choices
from extraction.statements.rows.row import Row
from extraction.statements.rows.wrapped_lines import with_notes

# Rows to add up, over all the hypotheses of a ledger. It keeps a long statement that does not reconcile linear.
_EFFORT = 60_000
_MIN_TRIALS, _MAX_TRIALS = 16, 1000
# The narrations of this many rows are weighed, and they speak against the directions beyond this measure.
_WORDING_SAMPLE, _MOSTLY_AGAINST = 150, 0.5
_MANY_ROWS, _NEARLY_ALL = 8, 0.8


def reconcile(ledger: Ledger, calendar: Calendar, kinds: Set[AccountKind], hinted: str | None) -> Books:
    """The ledger's books, under the hypothesis that agrees with most figures and, among those, is the most usual.

    `kinds` are what the statement says that it is of, and `hinted` is the kind in the hints.
    """
    loan = "loan" in kinds and "deposit" not in kinds and hinted != "bank"
    card = hinted == "card" if hinted else loan or "card" in kinds
    wording = {row: sign for row in ledger.rows[:_WORDING_SAMPLE] if (sign := wording_sign(row))}
    hypotheses = _hypotheses(ledger, calendar, card=card, loan=loan, named=bool(hinted or kinds))
    hypothesis, found, trials, chosen = _search(ledger, hypotheses, wording)
    if guesses := guessed(ledger, hypothesis.flows, owed=hypothesis.owed):
        hypothesis = replace(hypothesis, flows={**hypothesis.flows, **guesses})
        found = audit(ledger, hypothesis)
    if hypothesis.owed:
        # Some banks mark every balance Cr, and leave an overdrawn one plain.
        is_card = card or not any(row.balance and row.balance.number and row.balance.number.mark for row in ledger.rows)
    else:
        is_card = card and (not found.opening or _owes_negative(ledger))
    noted = with_notes(ledger.rows, hypothesis.flows)
    against_wording = _against(wording, hypothesis.flows) > _MOSTLY_AGAINST
    for_wording = sum(sign * flow.sign for row, sign in wording.items() if (flow := hypothesis.flows.get(row))) > 0
    return Books(ledger, hypothesis, found, is_card, against_wording, for_wording, trials, chosen, noted)


def _search(
    ledger: Ledger, hypotheses: Iterator[Hypothesis], wording: Mapping[Row, int]
) -> tuple[Hypothesis, Audit, list[Trial], int]:
    """The best hypothesis and its audit; all the trials, and its place among them."""
    budget = max(_MIN_TRIALS, min(_MAX_TRIALS, _EFFORT // (len(ledger.rows) or 1)))
    trials: list[Trial] = []
    best: tuple[Hypothesis, Audit, int] | None = None
    for at, proposed in enumerate(hypotheses):
        found = audit(ledger, proposed)
        borne = {**proposed.penalties, **_consequences(proposed, found, wording)}
        eligible = not best or proposed.flows.keys() == best[0].flows.keys() or _is_justified(found, best[1])
        taken, owed, newest_first = len(proposed.flows), proposed.owed, proposed.newest_first
        trials.append(Trial(taken, owed, newest_first, found.agreements, found.faults, borne, eligible))
        if not eligible:
            continue
        if not best or trials[at].merit > trials[best[2]].merit:
            best = replace(proposed, penalties=borne), found, at
        if at >= budget or (best[1].closes and not best[1].faults and cost(best[0].penalties) <= penalties.GOOD_ENOUGH):
            break
    assert best
    return best[0], best[1], trials, best[2]


def _consequences(hypothesis: Hypothesis, found: Audit, wording: Mapping[Row, int]) -> Penalties:
    flows = hypothesis.flows.items()
    return {
        penalties.AGAINST_WORDING: _against(wording, hypothesis.flows),
        penalties.GUESSED_ROWS: any(flow.evidence == "guess" and row.side == "amount" for row, flow in flows),
        penalties.IDLE_ROWS: bool(found.closes) and any(not flow.sign and row.number.value for row, flow in flows),
    }


def _is_justified(found: Audit, rival: Audit) -> bool:
    """Whether another choice of rows mends the ledger, or at least closes it, and does not merely hide a fault."""
    return found.reconciles or (bool(found.closes) and found.faults < rival.faults)


def _hypotheses(ledger: Ledger, calendar: Calendar, *, card: bool, loan: bool, named: bool) -> Iterator[Hypothesis]:
    """Every choice of rows, order, kind of balance and directions; roughly the likeliest first.

    `named` says that something names the kind of account.
    """
    falling = ledger.dates_fall
    owed_usually = card and not _owes_negative(ledger)
    running = any(row.balance for row in ledger.rows) or bool(ledger.figures("carried", "unlabelled"))
    for choice in row_choices(ledger, calendar):
        for newest_first in (falling, not falling) if running else (falling,):
            for owed in (owed_usually, not owed_usually):
                for flows, of_flows in _directions(
                    ledger, choice.rows, card=card, owed=owed, newest_first=newest_first
                ):
                    borne = {
                        **choice.penalties,
                        penalties.AGAINST_DATES: newest_first != falling,
                        penalties.OTHER_KIND_OF_BALANCE: owed != owed_usually,
                        **of_flows,
                        penalties.ONLY_INCOME: not (named or owed) and _is_only_income(flows),
                        penalties.MOSTLY_REPAYMENTS: owed
                        and not loan
                        and sum(flow.sign for flow in flows.values()) > 0,
                    }
                    yield Hypothesis(flows, choice.left_out, owed, newest_first, borne)


def _directions(
    ledger: Ledger, rows: Sequence[Row], *, card: bool, owed: bool, newest_first: bool
) -> Iterator[tuple[Flows, Penalties]]:
    """The ways to give `rows` their directions: as printed, by the balances, with signs turned, and by section."""
    # On a card, most rows are purchases.
    as_card = card or (owed and not any(row.balance for row in rows))
    inverted = as_card and 2 * sum(row.number.value < 0 for row in rows) <= len(rows)
    inverted = inverted and ("-" in (signs := {row.number.sign for row in rows}) or "+" not in signs)
    printed = with_hinted_lines(as_printed(rows, inverted=inverted))
    evidence = {flow.evidence for flow in printed.values()}
    if any(not flow.sign for flow in printed.values()):
        yield (solved := by_balance(ledger, printed, owed=owed, newest_first=newest_first)), {penalties.BY_BALANCE: 1}
        if ledger.figures("opening") and ledger.figures("closing", "owed") and not all(row.balance for row in rows):
            yield mostly_spending(solved, card=card), {penalties.BY_WORDING: 1}
    else:
        yield printed, _lopsided(printed)
    if evidence & {"sign", "guess"}:
        if (opposite := with_hinted_lines(as_printed(rows, inverted=not inverted))) != printed:
            yield opposite, (_lopsided(opposite) if "guess" in evidence else {penalties.SIGNS_TURNED: 1})
        yield from ((with_hinted_lines(flows), borne) for flows, borne in by_section(rows, printed, card=card))
    if evidence & {"sign", "mark"} and any(row.balance for row in rows):
        unsigned = {row: flow if row.number.sign or row.number.mark else UNKNOWN for row, flow in printed.items()}
        yield by_balance(ledger, unsigned, owed=owed, newest_first=newest_first), {penalties.UNSIGNED_BY_BALANCE: 1}
    if evidence == {"column"} and len({flow.sign for flow in printed.values()}) == 1:
        # With only one side in use, amounts may have been put under the neighbouring heading.
        solved = by_balance(ledger, dict.fromkeys(rows, UNKNOWN), owed=owed, newest_first=newest_first)
        yield {row: Flow(flow.sign, "guess") for row, flow in solved.items()}, {penalties.AGAINST_HEADING: 1}


def _is_only_income(flows: Flows) -> bool:
    """Whether signs make nearly all of many rows money in, as those of a card do if it is taken for an account."""
    income = sum(flow == Flow(1, "sign") and not row.balance for row, flow in flows.items())
    return len(flows) >= _MANY_ROWS and income >= _NEARLY_ALL * len(flows)


def _lopsided(flows: Flows) -> Penalties:
    return {penalties.BUSIER_COLUMN_IN: sum(flow.sign for flow in flows.values() if flow.evidence == "guess") > 0}


def _owes_negative(ledger: Ledger) -> bool:
    """Whether the opening and closing balances are all negative, as some cards print what is owed."""
    balances = [figure.number for figure in ledger.figures("opening", "closing") if figure.number.value]
    return len(balances) > 1 and all(number.value < 0 for number in balances)


def _against(wording: Mapping[Row, int], flows: Mapping[Row, Flow]) -> float:
    """How far narrations contradict the directions that rest on a convention, from 0 to 1."""
    votes = [
        flow.sign != sign
        for row, sign in wording.items()
        if (flow := flows.get(row)) and flow.sign and flow.evidence in ("sign", "balance", "guess")
    ]
    return max(0, 2 * sum(votes) - len(votes)) / (len(votes) + 1)
