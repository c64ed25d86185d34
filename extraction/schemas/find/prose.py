"""Reads a list from running text: the passages that hold items are found, and only the items are written."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from extraction.schemas.answers.findings import Findings, joined
from extraction.schemas.answers.parse import ParsedAnswer, parse_array, with_confidence
from extraction.schemas.ask import prompts
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.fitting import fit_text
from extraction.schemas.ask.grammar import value_grammar
from extraction.schemas.ask.targets import Target
from extraction.schemas.ask.token_limits import growing_token_limit
from extraction.schemas.find.choice import mended
from extraction.schemas.find.chunks import DID_NOT_FIT, read_chunks
from extraction.schemas.find.digest import may_hold, opening_of, packed, preamble_of, rows_of
from extraction.schemas.find.presence import Presence, ask_presence
from extraction.schemas.schema.shapes import Leaf, Many, leaves
from extraction.schemas.text.candidates import Value
from extraction.schemas.text.chunks import runs_of
from extraction.schemas.text.names import plain_name
from extraction.schemas.text.organisations import is_alias
from extraction.schemas.text.passages import Passage, is_prose, passages_of, with_new_names
from extraction.schemas.text.vocabulary import WORDS
from extraction.steps import Answer, Asking, Questions, replies, then, together
from replica.protocol import Call, Failure

# In tokens. Shown more at once, a model stops early and loses items.
_EXCERPT = 500
# How many excerpts one round asks about.
_ROUND = 128


def read_prose(inputs: CallInputs, target: Target) -> Asking[Findings] | None:
    """The items of `target`, or None unless the document is prose and the items are printed in it."""
    is_printed = any(leaf.kind not in ("free", "choice") for leaf in leaves(target.shape))
    if not is_printed or not is_prose(inputs.printout):
        return None
    passages = [passage for passage in passages_of(inputs.printout) if may_hold(inputs, passage, target)]
    if target.name_kind != "organisation":
        return _ask(inputs, target, list(packed(passages, min(_EXCERPT, inputs.room))), Findings(), [])
    is_of_contract = not WORDS["signatory"].isdisjoint(target.wording.name)
    if is_of_contract and (preamble := preamble_of(inputs, passages)):
        first = _ask(inputs, target, [preamble], Findings(), [])
        return then(first, partial(_unless_both_sides, inputs, target, passages))
    return _read_names(inputs, target, passages, Findings())


def _unless_both_sides(
    inputs: CallInputs, target: Target, passages: Sequence[Passage], found: Findings
) -> Asking[Findings]:
    """The preamble's parties if it names two or more. Otherwise also the later names, as of "the undersigned"."""
    return found if len(found.answers) > 1 else _read_names(inputs, target, passages, found)


def _read_names(inputs: CallInputs, target: Target, passages: Sequence[Passage], found: Findings) -> Asking[Findings]:
    # Without the opening, which says who is who, a small model takes any name for the one that it is asked for.
    opening, named = opening_of(passages), with_new_names(inputs.printout, passages)
    groups = packed([passage for passage in named if passage not in opening], min(2 * _EXCERPT, inputs.room // 2))
    return _ask(inputs, target, [[*opening, *group] for group in groups] or [opening], found, [])


def _ask(
    inputs: CallInputs, target: Target, waiting: Sequence[list[Passage]], before: Findings, new: Sequence[Findings]
) -> Asking[Findings]:
    """The next round about the `waiting` excerpts, or all that was found."""
    found = joined([before, *new])
    if not waiting:
        return replace(found, answers=_distinct(inputs, target, found.answers))
    steps = [
        then(ask_presence(inputs, inputs.excerpt_of(rows_of(each)), [target]), partial(_list, inputs, target, each))
        for each in waiting[:_ROUND]
    ]
    return then(together(steps), partial(_ask, inputs, target, waiting[_ROUND:], found))


def _list(inputs: CallInputs, target: Target, passages: list[Passage], presences: list[Presence]) -> Asking[Findings]:
    [presence], excerpt = presences, inputs.excerpt_of(rows_of(passages))
    constraint = value_grammar(excerpt, Many(target.shape), prompts.value_opening(target))
    if presence.probability < 1 / 2 or not constraint:
        return Findings()
    question = fit_text(prompts.value_question(excerpt, target), inputs.context // 4)
    call = Call(
        messages=prompts.about(prompts.document(excerpt), question, inputs.background),
        constraint=constraint,
        max_tokens=growing_token_limit(sum(passage.tokens for passage in passages)),
        weigh=True,
    )
    return Questions([call], partial(_read, inputs, target, excerpt.rows, presence))


def _read(
    inputs: CallInputs, target: Target, rows: Sequence[int], presence: Presence, answers: Sequence[Answer]
) -> Asking[Findings]:
    if isinstance(answers[0], Failure) and answers[0].code in DID_NOT_FIT:
        return read_chunks(inputs, target, runs_of(rows))
    excerpt = inputs.excerpt_of(rows)
    items = [
        replace(item, tree=with_confidence(mended(excerpt, target, item.tree, presence), presence.probability))
        for item in parse_array(replies(answers)[0], excerpt, target)
    ]
    return Findings(items)


def _distinct(inputs: CallInputs, target: Target, items: Sequence[ParsedAnswer]) -> list[ParsedAnswer]:
    """`items` with one mention of each name or text, and without the aliases that the document gives to names."""
    if not isinstance(target.shape, Leaf) or target.shape.kind != "text":
        return list(items)
    first: dict[str, ParsedAnswer] = {}
    for item in sorted(items, key=lambda item: item.position):
        name = str(item.tree.data) if isinstance(item.tree, Value) else ""
        if target.name_kind != "organisation" or not is_alias(inputs.printout.text, name):
            first.setdefault(plain_name(name), item)
    return list(first.values()) or list(items[:1])
