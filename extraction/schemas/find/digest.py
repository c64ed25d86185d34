"""Which passages of a long document the model is shown for which targets."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, zip_longest

from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.targets import Target
from extraction.schemas.schema.shapes import leaves
from extraction.schemas.text.candidates import takes_any_text
from extraction.schemas.text.names import names_in
from extraction.schemas.text.passages import Passage, relevance
from extraction.schemas.text.vocabulary import any_of

# In tokens: the opening of a document, which says what it is and often whose.
_OPENING = 200
# In tokens: how far into a contract its parties are introduced, and how long that goes on.
_LATEST_PREAMBLE, _PREAMBLE = 450, 100
_BETWEEN = re.compile(rf"\b{any_of('before_signatories')}\b")
# What a name of the field's kind adds to a passage's score, of which a rare shared word gives about 2.
_NAME_SCORE = 3


def opening_of(passages: Sequence[Passage]) -> list[Passage]:
    return next(packed(passages, _OPENING, overflow=True))


def preamble_of(inputs: CallInputs, passages: Sequence[Passage]) -> list[Passage]:
    """The passages up to the end of a contract's "between A and B", or none if the document does not open so."""
    for at, passage in enumerate(next(packed(passages, _LATEST_PREAMBLE))):
        if _BETWEEN.search(" ".join(map(inputs.printout.line, passage.rows))):
            return [*passages[: at + 1], *next(packed(passages[at + 1 :], _PREAMBLE, overflow=True), [])]
    return []


def digest_of(inputs: CallInputs, passages: Sequence[Passage], targets: Sequence[Target], budget: int) -> list[Passage]:
    """The opening and then each target's best passages in turn, as many as fit `budget` tokens."""
    scores = relevance(inputs.printout, passages, [target.wording for target in targets])
    listed = [target for target in targets if not _is_anywhere(target)]

    @cache
    def held(passage: Passage) -> set[Target]:
        # For all the targets at once, so that a passage is parsed only once.
        return {target for target in listed if may_hold(inputs, passage, target)}

    rankings = (_ranked(inputs, passages, target, own, held) for target, own in zip(targets, scores, strict=True))
    chosen: dict[Passage, None] = {}
    for passage in filter(None, chain(opening_of(passages), chain.from_iterable(zip_longest(*rankings)))):
        budget -= passage.tokens * (passage not in chosen)
        if budget < 0 and chosen:
            break
        chosen[passage] = None
    return list(chosen)


def _ranked(
    inputs: CallInputs,
    passages: Sequence[Passage],
    target: Target,
    scores: list[float],
    held: Callable[[Passage], set[Target]],
) -> Iterator[Passage]:
    """The passages that may hold the value, the likeliest first."""
    printout = inputs.printout
    if kind := target.name_kind:
        starts = [printout.rows[passage.rows.start].start for passage in passages]
        names = names_in(printout, range(len(printout.rows)), kind)
        for index in {bisect_right(starts, name.start) - 1 for name in names}:
            scores[index] += _NAME_SCORE
    order = sorted(range(len(passages)), key=lambda index: -scores[index])
    # Text and choices are on offer everywhere, so only shared words point to a passage.
    is_anywhere = _is_anywhere(target)
    return (passages[at] for at in order if (scores[at] if is_anywhere else target in held(passages[at])))


def may_hold(inputs: CallInputs, passage: Passage, target: Target) -> bool:
    """Whether the passage prints anything that `target` could take, such as a date."""
    if _is_anywhere(target):
        return True
    excerpt = inputs.excerpt_of(passage.rows)
    return any(excerpt.candidates(leaf) != {} for leaf in leaves(target.shape))


def _is_anywhere(target: Target) -> bool:
    return any(leaf.kind in ("choice", "free") or takes_any_text(leaf) for leaf in leaves(target.shape))


def packed(passages: Sequence[Passage], budget: int, *, overflow: bool = False) -> Iterator[list[Passage]]:
    """`passages` in groups of at most `budget` tokens, or with `overflow` of just over that."""
    group: list[Passage] = []
    size = 0
    for passage in passages:
        if group and size + (0 if overflow else passage.tokens) > budget:
            yield group
            group, size = [], 0
        group.append(passage)
        size += passage.tokens
    if group:
        yield group


def rows_of(passages: Sequence[Passage]) -> list[int]:
    return sorted(index for passage in passages for index in passage.rows)
