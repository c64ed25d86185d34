"""Runs the checks on a result's tree: they choose among rivals, change confidences, and report what fails."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product
from math import prod

from extraction.result import Extraction, Problem
from extraction.schemas.answers.parse import Tree, UnionValue
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.schema.accept import pointer
from extraction.schemas.schema.shapes import Many, Record, Shape
from extraction.schemas.sums.check import FAILS, STRONG, WEAK, Check, Outcome, number_of
from extraction.schemas.sums.equations import Equation, equations_of
from extraction.schemas.sums.implied import implied_checks
from extraction.schemas.sums.stated import stated_check
from extraction.schemas.text.candidates import Value

# Of one object's values so many are tried with their rivals, of which so many each.
_MOST_OPEN, _MOST_RIVALS = 4, 3
# The least likelihood of a value or rival, which a sum can still raise.
_LEAST_CONFIDENCE = 0.01
# The share of a value's doubt that is left once a check has held.
_DOUBT_LEFT = {WEAK: 0.6, STRONG: 0.2}
# A failed check takes this share of confidence from its values, shared out among them if they are many.
_BLAME, _MANY = 0.55, 3
# The failures of one relation that are listed one by one.
_MOST_LISTED = 10


@dataclass(frozen=True)
class Audit:
    held: Sequence[str]
    problems: Sequence[Problem]
    breaks_schema: bool

    def laid_over(self, result: Extraction) -> Extraction:
        old = result.verification
        status = "mismatch" if self.breaks_schema else old.status
        update = {"status": status, "checks": [*old.checks, *self.held], "problems": [*old.problems, *self.problems]}
        return result.model_copy(update={"verification": old.model_copy(update=update)})


def audit(inputs: CallInputs | None, shape: Shape, tree: Tree, problems: Sequence[Problem]) -> Audit:
    """What the checks say of `tree`, which is changed in place. Without `inputs`, only stated ones are run."""
    partial_lists = {problem.path for problem in problems if problem.code == "selected_rows"}
    equations: dict[Record, list[Equation]] = {}
    outcomes: dict[str, list[tuple[Check, Outcome | None]]] = defaultdict(list)
    for record, node, at in _objects(shape, tree, ""):
        if record not in equations:
            equations[record] = equations_of(record)
        checks = [stated_check(equation, node, at) for equation in equations[record]]
        if inputs and not checks:
            checks = list(implied_checks(inputs, record, node, at, partial_lists))
        _choose(checks)
        for check in checks:
            outcome = check.outcome({slot: number_of(slot.value) for slot in check.slots})
            if not any(check.slots == other.slots for other, _ in outcomes[check.text][-1:]):
                outcomes[check.text].append((check, outcome))
                _weigh(check, outcome)
    failed = {text: [(c, o) for c, o in own if o and o.support == FAILS] for text, own in outcomes.items()}
    held = [
        text.replace(" = ", " + adjustments = ") if any(o and o.is_adjusted for _, o in own) else text
        for text, own in outcomes.items()
        if not failed[text] and any(outcome for _, outcome in own)
    ]
    found = [problem for own in failed.values() for problem in _failures(own)]
    found += [problem for own in outcomes.values() for problem in _unchecked([c for c, o in own if not o])]
    return Audit(held, found, any(check.is_stated for own in failed.values() for check, _ in own))


def _objects(shape: Shape, tree: Tree, at: str) -> Iterator[tuple[Record, Tree, str]]:
    """Each object in `tree` with its pointer, after those within it."""
    match shape, tree:
        case _, UnionValue() as union:
            yield from _objects(union.shape, union.tree, at)
        case Record(fields) as record, dict(branches):
            for field in fields:
                yield from _objects(field.shape, branches.get(field.name), pointer(at, field.name))
            yield record, tree, at
        case Many(item), list(items):
            for index, branch in enumerate(items):
                yield from _objects(item, branch, pointer(at, index))


def _choose(checks: Sequence[Check]) -> None:
    """Puts rivals in place of values where, with what the checks say, they are likelier."""
    slots = list(dict.fromkeys(slot for check in checks for slot in check.slots))
    open_ = sorted((slot for slot in slots if slot.value.rivals), key=lambda slot: slot.value.confidence)[:_MOST_OPEN]
    if not open_:
        return
    numbers = {slot: number_of(slot.value) for slot in slots}

    def likelihood(values: Sequence[Value]) -> float:
        tried = numbers | dict(zip(open_, map(number_of, values), strict=True))
        supports = (outcome.support if (outcome := check.outcome(tried)) else FAILS for check in checks)
        return prod(supports) * prod(max(value.confidence, _LEAST_CONFIDENCE) for value in values)

    options = [[slot.value, *[r for r in slot.value.rivals if r.data is not None][:_MOST_RIVALS]] for slot in open_]
    for slot, value in zip(open_, max(product(*options), key=likelihood), strict=True):
        if value is not slot.value:
            slot.put(replace(value, confidence=max(value.confidence, slot.value.confidence / 2)))


def _weigh(check: Check, outcome: Outcome | None) -> None:
    for slot in check.slots if outcome else ():
        assert outcome
        confidence = slot.value.confidence
        if outcome.support == FAILS:
            confidence *= 1 - _BLAME * (1 if slot is check.slots[-1] else min(_MANY / len(check.slots), 1))
        else:
            confidence = 1 - (1 - confidence) * _DOUBT_LEFT[outcome.support]
        slot.put(replace(slot.value, confidence=confidence))


def _failures(failed: Sequence[tuple[Check, Outcome]]) -> Iterator[Problem]:
    for count, (check, (_, computed, printed, _)) in enumerate(failed[:_MOST_LISTED], 1):
        message = f"`{check.text}` does not hold: the left side is {_shown(computed)} and the right {_shown(printed)}."
        if not check.is_stated:
            message += " No tax, discount or charge was found that makes up the difference."
        if count == _MOST_LISTED < len(failed):
            message += f" It fails in {len(failed) - count:,} more places."
        yield Problem(code="sum_mismatch", message=message, path=check.pointer)


def _unchecked(checks: Sequence[Check]) -> Iterator[Problem]:
    if checks and checks[0].is_stated:
        places = f" in {len(checks):,} places, of which this is the first" if len(checks) > 1 else ""
        message = f"`{checks[0].text}` could not be checked{places}: a value is absent, or a divisor is 0."
        yield Problem(code="sum_unchecked", message=message, path=checks[0].pointer)


def _shown(number: Decimal) -> str:
    return f"{number:.4f}".removesuffix("00")


def tree_of(data: object) -> Tree:
    """The tree of data that the model wrote freely."""
    match data:
        case dict():
            return {name: tree_of(branch) for name, branch in data.items()}
        case list():
            return list(map(tree_of, data))
    return None if data is None else Value(data)
