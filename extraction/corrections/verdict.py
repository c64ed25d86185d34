"""Gives a result that was sent back a fresh verification. It never says `verified`, since it has seen no page."""

from collections.abc import Iterator, Sequence
from decimal import localcontext

import pydantic_core

from extraction.corrections.chain import Chain, follow
from extraction.corrections.doubts import Doubts
from extraction.corrections.edits import Edits
from extraction.corrections.figures import Figures
from extraction.corrections.posted import MAX_DIGITS, PostedResult, money_in, parse_result
from extraction.corrections.rows import row_problems
from extraction.result import MISMATCHES, NOTES, AuditedVerification, AuditProblem, AuditStatus, Findings


def verify(body: bytes) -> tuple[bytes, AuditStatus]:
    """The result in `body` with a fresh `verification` and every other field as it was; and its status."""
    fields, result = parse_result(body)
    verification = audit(result)
    return pydantic_core.to_json(fields | {"verification": verification}, inf_nan_mode="null"), verification.status


def audit(result: PostedResult) -> AuditedVerification:
    # Enough digits for the longest whole part with the longest fraction, so that no sum is rounded.
    with localcontext(prec=3 * MAX_DIGITS):
        statement, as_read, edits = result.data, result.as_read, Edits(result)
        chains = [follow(account, f"/accounts/{number}") for number, account in enumerate(statement.accounts)]
        figures = Figures(chains, as_read, edits)
        sums = [problem for chain in chains for problem in _account_problems(chain, figures, as_read, edits)]
        known = all(chain.has_directions for chain in chains)
        # Where an account's own sums fail, the other figures would only say so again.
        if known and not any(problem.code in MISMATCHES for problem in sums):
            sums += figures.problems()
        adds_up = known and not sums and all(figure.holds for figure in figures.checked)
        doubts = Doubts(statement, as_read, edits, adds_up)
        if doubts.blames_the_reading:
            sums = list(map(_as_doubt, sums))
        problems = [*sums, *row_problems(statement, edits)]
        found = {(problem.code, problem.path) for problem in problems}
        problems += [problem for problem in doubts.standing() if (problem.code, problem.path) not in found]
        codes = {problem.code for problem in problems} - NOTES
        return AuditedVerification(
            status="mismatch" if codes & MISMATCHES else "unverified" if codes else "reconciled",
            checks=[check for check, held in _checks(result, chains, figures, codes).items() if held and all(held)],
            problems=problems,
            figures=figures.checked,
            as_read=as_read,
        )


def _account_problems(chain: Chain, figures: Figures, as_read: Findings, edits: Edits) -> Iterator[AuditProblem]:
    """The breaks in its balances. Without both ends, totals have to show that no row is missing."""
    yield from chain.breaks
    if chain.breaks or chain.has_ends or not chain.has_directions:
        return
    if figures.has_totals(chain):
        balances = [chain.path + path for path, _ in money_in(chain.account) if path.endswith("balance")]
        if len(balances) == 1 and edits.changed("balance"):
            message = "A balance was changed, and this account has no second balance to check it against."
            yield AuditProblem(code="not_anchored", message=message, path=balances[0])
        return
    had_ends = all(edits.was_read(f"{chain.path}/{end}_balance") for end in ("opening", "closing"))
    codes = {problem.code for problem in as_read.problems if problem.path == chain.path}
    had_totals = "total_mismatch" in codes or not (had_ends or "not_anchored" in codes)
    if had_totals and (problem := figures.total_problem(chain)):
        yield problem
    else:
        message = "Without both an opening and a closing balance, or totals, rows could be missing at either end."
        yield AuditProblem(code="not_anchored", message=message, path=chain.path)


def _as_doubt(problem: AuditProblem) -> AuditProblem:
    if problem.code not in MISMATCHES:
        return problem
    message = f"{problem.message} The statement may well be right, and its reading wrong."
    return problem.model_copy(update={"code": "reading_doubtful", "message": message})


def _checks(result: PostedResult, chains: Sequence[Chain], figures: Figures, codes: set[str]) -> dict[str, list[bool]]:
    """For each check, whether it held in each place where it ran."""
    dated = result.data.period_start and any(chain.order for chain in chains)
    return {
        "running_balance": [
            all(problem.code != "balance_mismatch" for problem in chain.breaks) for chain in chains if chain.compared
        ],
        "closing_balance": [chain.adds_up for chain in chains if chain.has_ends],
        "totals": [each.holds and "total_mismatch" not in codes for each in figures.checked if each.kind == "total"],
        "daily_balances": [each.holds for each in figures.checked if each.kind == "daily_balance"],
        "dates_in_period": [not codes & {"date_missing", "date_outside_period"}] if dated else [],
    }
