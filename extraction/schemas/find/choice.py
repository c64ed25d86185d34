"""Has the model choose one value in an excerpt, and weighs its choice together with the labels."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from extraction.schemas.answers.findings import Findings
from extraction.schemas.answers.parse import ParsedAnswer, Tree, parse_value, values_in, with_confidence
from extraction.schemas.ask import prompts
from extraction.schemas.ask.calls import CallInputs, PlannedCall, build_call
from extraction.schemas.ask.targets import Target
from extraction.schemas.find.chunks import DID_NOT_FIT, read_chunks
from extraction.schemas.find.presence import Presence
from extraction.schemas.schema.shapes import Leaf
from extraction.schemas.text.candidates import Candidates, Excerpt, Value, to_json
from extraction.schemas.text.chunks import Chunk, runs_of
from extraction.schemas.text.labels import GOOD_LABEL, all_labelled, labelled
from extraction.schemas.text.names import names_in, whole_name
from extraction.steps import Answer, Asking, Questions, replies
from replica.protocol import Failure, Reply

# With more candidates than this, the model writes its choice under a grammar, and its other choices stay unknown.
_MOST_CHOICES = 400
# A label that matches in full makes a candidate e to this power times as likely.
_LABEL_WEIGHT = 2.5
# How likely a decoy, such as a subtotal, is to be meant, beside a value with the same label.
_DECOY_ODDS = 0.005
# The share of its belief that even a sure model leaves to all candidates alike; and one that failed the controls.
_OPEN_MIND, _UNTRUSTED_OPEN_MIND = 0.02, 0.4
# How often a copied text is right where it is a whole name, has the field's label, or has only the model's word.
_BY_NAME, _BY_LABEL, _BY_MODEL, _BY_UNTRUSTED_MODEL = 0.7, 0.8, 0.85, 0.45
_MOST_RIVALS = 5
# A text that is no name, and in more doubt than this, gives way to a likely name.
_OVERRULED = 0.65
# A rival with as good a label, in a document that was not shown whole, gets this share of the winner's support.
_CONFLICT = 0.9


def choose_value(inputs: CallInputs, excerpt: Excerpt, target: Target, presence: Presence) -> Asking[Findings]:
    """The value of `target` in an excerpt that probably states it."""
    rows = range(excerpt.rows[0], excerpt.rows[-1] + 1)
    if not (call := build_call(inputs, PlannedCall(target, Chunk(rows, 0), rows), excerpt)):
        return Findings()
    if listed := _choices(excerpt, target):
        choices = tuple(f"{prompts.value_opening(target)}{written}}}" for written in (*listed, "null"))
        call = call.model_copy(update={"constraint": None, "weigh": False, "choices": choices})
    return Questions([call], partial(_read, inputs, excerpt.rows, target, presence))


def _choices(excerpt: Excerpt, target: Target) -> Candidates | None:
    listed = excerpt.candidates(target.shape) if isinstance(target.shape, Leaf) else None
    return listed if listed and len(listed) <= _MOST_CHOICES else None


def _read(
    inputs: CallInputs, rows: Sequence[int], target: Target, presence: Presence, answers: Sequence[Answer]
) -> Asking[Findings]:
    if isinstance(answers[0], Failure) and answers[0].code in DID_NOT_FIT:
        return read_chunks(inputs, target, runs_of(rows))
    [reply], excerpt = replies(answers), inputs.excerpt_of(rows)
    if listed := _choices(excerpt, target):
        found = _likeliest(excerpt, target, listed, reply, presence)
    else:
        parsed = parse_value(reply, excerpt, target, range(rows[0], rows[-1] + 1))
        found = [replace(each, tree=mended(excerpt, target, each.tree, presence)) for each in parsed]
    if not found:
        return Findings()
    best = replace(found[0], tree=with_confidence(found[0].tree, presence.probability))
    support = min(value.confidence for value in values_in(best.tree))
    rivals = [replace(rival, support=_CONFLICT * support) for rival in found[1:]]
    return Findings([replace(best, support=support), *rivals])


def _likeliest(
    excerpt: Excerpt, target: Target, listed: Candidates, reply: Reply, presence: Presence
) -> list[ParsedAnswer]:
    """The likeliest candidate, unless that is null; then those that other parts of a long document set against it."""
    said: dict[str, float] = defaultdict(float)
    printed: dict[str, list[Value]] = defaultdict(list)
    for values, probability in zip(listed.values(), reply.probabilities, strict=False):
        said[key := to_json(values[0].data)] += probability
        printed[key] += values

    everything = [value for values in printed.values() for value in values]
    options = {each.value.place: each for each in all_labelled(excerpt.printout, everything, target.wording)}

    def match(value: Value) -> float:
        return options[value.place].match

    def support(value: Value) -> float:
        return math.exp(_LABEL_WEIGHT * match(value)) * (_DECOY_ODDS if options[value.place].is_decoy else 1)

    best = {key: max(values, key=match) for key, values in printed.items()}
    doubt = _OPEN_MIND if presence.is_trusted else _UNTRUSTED_OPEN_MIND
    weights = {key: (said[key] + doubt / len(best)) * support(best[key]) for key in best}
    if (null := reply.probabilities[-1]) > max(weights.values()):
        return []
    total = sum(weights.values()) + null
    order = sorted(weights, key=weights.__getitem__, reverse=True)
    winner, *rivals = (replace(best[key], confidence=weights[key] / total) for key in order)
    is_partial = len(excerpt.rows) < len(excerpt.printout.rows)
    equals = [rival for rival in rivals if is_partial and match(rival) >= max(match(winner), GOOD_LABEL)]
    ranked = [replace(winner, rivals=tuple(rivals[:_MOST_RIVALS])), *equals]
    return [ParsedAnswer(value, value.start if value.place else 0, 0) for value in ranked]


def mended(excerpt: Excerpt, target: Target, tree: Tree, presence: Presence) -> Tree:
    """A copied text as the whole name that it is a part of, if any, with the confidence that the print lends it."""
    weight = _BY_MODEL if presence.is_trusted else _BY_UNTRUSTED_MODEL
    if not (isinstance(tree, Value) and tree.place and isinstance(target.shape, Leaf)):
        return with_confidence(tree, weight)
    printout, doubt = excerpt.printout, 1 - weight * tree.confidence
    if kind := target.name_kind:
        names = names_in(printout, excerpt.rows, kind)
        if name := whole_name(printout, excerpt.occurrences(target.shape, tree.data), names, kind):
            tree, doubt = name, doubt * (1 - _BY_NAME)
        elif (
            (doubt > _OVERRULED or kind == "address")
            and not target.is_list
            and (likely := prompts.likely_names(excerpt, target))
        ):
            tree, doubt = replace(likely[0], rivals=(replace(tree, confidence=1 - doubt),)), 1 - _BY_NAME / len(likely)
    doubt *= 1 - _BY_LABEL * min(labelled(printout, tree, target.wording).match, 1) ** 2
    return replace(tree, confidence=1 - doubt)
