"""Finds the single values: first in the passages that are likeliest to hold them, then in the rest."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, combinations

from extraction.result import Problem
from extraction.schemas.answers.findings import Findings, joined
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.targets import Target
from extraction.schemas.find.choice import choose_value
from extraction.schemas.find.chunks import read_chunks
from extraction.schemas.find.digest import digest_of, may_hold, packed, rows_of
from extraction.schemas.find.presence import Presence, ask_presence
from extraction.schemas.schema.shapes import leaves
from extraction.schemas.text.candidates import Value
from extraction.schemas.text.labels import GOOD_LABEL, labelled
from extraction.schemas.text.passages import Passage, passages_of
from extraction.steps import Asking, then, together

Found = dict[Target, Findings]

# In tokens: the model is first shown so much, and so much more for each target.
_DIGEST, _DIGEST_PER_TARGET = 350, 200
# A document that is less than this many times as long is shown whole.
_NEARLY_FITS = 1.5
# In tokens: the most that one call shows, and that one round goes through.
_LARGEST_EXCERPT, _LARGEST_ROUND = 8192, 100_000
# A value that is absent with more than this probability of being there is reported. One above the second is sure.
_DOUBTFUL_ABSENCE, _SURE = 0.4, 0.9


def find_values(inputs: CallInputs, targets: Sequence[Target]) -> Asking[list[Findings]]:
    """The findings of each target. What the model writes in its own words, such as a summary, takes all the text."""
    free = [target for target in targets if any(leaf.kind == "free" for leaf in leaves(target.shape))]
    whole = [range(len(inputs.printout.rows))]
    written = then(together([read_chunks(inputs, target, whole) for target in free]), partial(_by_target, free))
    printed = _search(inputs, [target for target in targets if target not in free])
    return then(together([printed, written]), partial(_in_order, inputs, targets))


def _by_target(targets: Sequence[Target], findings: Sequence[Findings]) -> Found:
    return dict(zip(targets, findings, strict=True))


def first_passages(inputs: CallInputs, passages: Sequence[Passage], targets: Sequence[Target]) -> Sequence[Passage]:
    """Those of a document's `passages` that the model is shown first: all of a short one, or else a digest."""
    budget = _DIGEST + _DIGEST_PER_TARGET * len(targets)
    room = min(inputs.room, _LARGEST_EXCERPT)
    is_short = sum(passage.tokens for passage in passages) <= min(_NEARLY_FITS * budget, room)
    return passages if is_short else digest_of(inputs, passages, targets, min(budget, room))


def _search(inputs: CallInputs, targets: Sequence[Target]) -> Asking[Found]:
    if not targets or not (passages := passages_of(inputs.printout)):
        return {}
    first = first_passages(inputs, passages, targets)
    rest = sorted(set(passages).difference(first), key=lambda passage: passage.rows.start)
    return then(together([_read(inputs, targets, first)]), partial(_go_on, inputs, targets, rest, []))


def _go_on(
    inputs: CallInputs,
    targets: Sequence[Target],
    rest: Sequence[Passage],
    before: Sequence[Found],
    new: Sequence[Found],
) -> Asking[Found]:
    """What is found once the targets that are still open have been looked for in the `rest`."""
    found = {target: joined(part[target] for part in (*before, *new) if target in part) for target in targets}
    open_targets = [target for target in targets if not found[target].answers]
    while open_targets and rest:
        turn = next(packed(rest, _LARGEST_ROUND))
        rest = rest[len(turn) :]
        likely = [passage for passage in turn if any(may_hold(inputs, passage, target) for target in open_targets)]
        if steps := [_read(inputs, open_targets, each) for each in packed(likely, min(inputs.room, _LARGEST_EXCERPT))]:
            return then(together(steps), partial(_go_on, inputs, targets, rest, [found]))
    return found


def _read(inputs: CallInputs, targets: Sequence[Target], passages: Sequence[Passage]) -> Asking[Found]:
    """What these passages, shown together, give for each target."""
    rows = rows_of(passages)
    excerpt = inputs.excerpt_of(rows)
    possible = [target for target in targets if any(excerpt.candidates(leaf) != {} for leaf in leaves(target.shape))]
    if not possible:
        return {}
    return then(ask_presence(inputs, excerpt, possible), partial(_choose, inputs, rows, possible))


def _choose(inputs: CallInputs, rows: list[int], targets: Sequence[Target], presences: list[Presence]) -> Asking[Found]:
    excerpt = inputs.excerpt_of(rows)
    steps: list[Asking[Findings]] = []
    for target, presence in zip(targets, presences, strict=True):
        # A judgement, such as a mood, can be made of a text that does not state it.
        if all(leaf.kind == "choice" for leaf in leaves(target.shape)):
            presence = presence._replace(probability=1)
        is_there = presence.probability >= 1 / 2
        steps.append(choose_value(inputs, excerpt, target, presence) if is_there else _absent(target, presence))
    return then(together(steps), partial(_by_target, targets))


def _absent(target: Target, presence: Presence) -> Findings:
    if presence.probability < _DOUBTFUL_ABSENCE:
        return Findings()
    message = "This was taken to be absent, but the document may state it."
    return Findings(problems=[Problem(code="low_confidence", message=message, path=target.pointer)])


def _in_order(inputs: CallInputs, targets: Sequence[Target], parts: Sequence[Found]) -> list[Findings]:
    """Each target's findings, without a value that is another target's."""
    found = dict.fromkeys(targets, Findings()) | dict(chain.from_iterable(part.items() for part in parts))
    values = {
        target: answer.tree
        for target in targets
        for answer in found[target].answers[:1]
        if isinstance(answer.tree, Value) and answer.tree.place
    }
    for pair in combinations(values, 2):
        weaker, stronger = sorted(pair, key=lambda target: values[target].confidence)
        if _is_borrowed(inputs, weaker, values[weaker], values[stronger]):
            found[weaker] = Findings()
    # A doubt about its absence in some passages is void once the value is found in others, and is said only once.
    return [replace(each, problems=() if each.answers else each.problems[:1]) for each in found.values()]


def _is_borrowed(inputs: CallInputs, target: Target, value: Value, other: Value) -> bool:
    """Whether `value` is printed for the field of `other`, as an invoice's date is when it is given as its due date."""
    if (value.place, value.data) != (other.place, other.data) or value.confidence >= min(other.confidence, _SURE):
        return False
    return labelled(inputs.printout, value, target.wording).match < GOOD_LABEL
