"""The ledger that `--combine` writes."""

from collections.abc import Mapping, Sequence

from extraction.corrections.posted import PostedResult
from extraction.corrections.verdict import audit
from extraction.errors import ExtractionError
from extraction.exports.ledger import CheckedStatement
from extraction.ledger.formats import LedgerOptions, write_ledger
from extraction.ledger.pipeline import combine
from router.cli.batch import Outcome
from router.cli.listing import OTHER_TYPE
from router.cli.report import warn


def combined(outcomes: Sequence[Outcome], passed_over: Mapping[str, str], wanted: LedgerOptions) -> bytes | None:
    """The ledger, after its findings are shown. None, after the reason is shown, if there is none to write."""
    read = {
        outcome.document.name: resumed(outcome.result) if outcome.skipped else CheckedStatement(**outcome.result)
        for outcome in outcomes
        if outcome.result
    }
    if not read:
        warn("No statement was read, so no ledger is written.")
        return None
    unread = {outcome.document.name: outcome.remark for outcome in outcomes if not outcome.result}
    unread |= {name: f"Not read, {reason}." for name, reason in passed_over.items() if reason == OTHER_TYPE}
    ledger = combine(read, unread)
    for warning in ledger.warnings():
        warn(f"Warning: {warning}")
    try:
        return write_ledger(ledger, wanted)
    except ExtractionError as error:
        warn(f"No ledger is written. {error}")
        return None


def resumed(record: Mapping[str, object]) -> CheckedStatement:
    """A result that an earlier run stored. It keeps the reader's status unless its sums now contradict that."""
    statement = CheckedStatement.model_validate(record)
    found = audit(PostedResult.model_validate(record))
    if found.status == "mismatch" != statement.verification.status:
        return CheckedStatement(data=statement.data, verification=found)
    return statement
