"""Has the model read rows chunk by chunk, and splits the chunks that do not fit."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import accumulate
from math import ceil

from extraction.schemas.answers.findings import Findings
from extraction.schemas.answers.parse import ParsedAnswer, parse_list, parse_value
from extraction.schemas.ask.calls import CallInputs, PlannedCall, build_call, plan_calls, token_limit
from extraction.schemas.ask.targets import Target
from extraction.schemas.text.chunks import estimate_tokens, split_chunk
from extraction.steps import Answer, Asking, Questions
from replica.protocol import Call, CallError, Failure

DID_NOT_FIT = ("prompt_too_long", "unfinished_output")
# A round is planned in one go and held in memory with its grammars, so a long document takes several. Each ends at so
# many calls, or at so many characters of the rows that they are about. A schema's targets share these.
_ROUND_CALLS, _ROUND_CHARACTERS = 512, 400_000
# A call had room to finish if its rows and its token limit take less than this share of a slot.
_ROOMY_SHARE = 0.75
# A prompt that was too long is split into this many times the chunks that would just fit, as sizes are estimates.
_SPLIT_HEADROOM = 1.5


def read_chunks(inputs: CallInputs, target: Target, runs: Sequence[range], *, alone: bool = False) -> Asking[Findings]:
    """What the model finds for `target` in these runs of rows. A list is asked line by line.

    Rows that are read `alone` are shown without those around them.
    """
    plan = [planned for rows in runs for planned in plan_calls(inputs, target, rows)]
    return _ask(inputs, [], [replace(each, chunk=replace(each.chunk, margin=0)) for each in plan] if alone else plan)


def _ask(inputs: CallInputs, found: list[ParsedAnswer], plan: Sequence[PlannedCall]) -> Asking[Findings]:
    """The next round of calls from `plan`, or what was found once none is left."""
    excerpt_of = lru_cache(maxsize=1)(inputs.excerpt)
    calls: list[Call] = []
    asked: list[PlannedCall] = []
    taken = _round_size(inputs, plan)
    for planned in plan[:taken]:
        if call := build_call(inputs, planned, excerpt_of(planned.chunk)):
            calls.append(call)
            asked.append(planned)
    if calls or taken < len(plan):
        return Questions(calls, partial(_read, inputs, found, asked, plan[taken:]))
    return Findings(found)


def _round_size(inputs: CallInputs, plan: Sequence[PlannedCall]) -> int:
    """How many of the first calls of `plan` make one round."""
    rows, sharers = inputs.printout.rows, len(inputs.targets)
    sizes = (rows[each.rows[-1]].end - rows[each.rows[0]].start for each in plan[:_ROUND_CALLS])
    return min(bisect_left(list(accumulate(sizes)), _ROUND_CHARACTERS / sharers), _ROUND_CALLS // sharers) + 1


def _read(
    inputs: CallInputs,
    found: list[ParsedAnswer],
    asked: Sequence[PlannedCall],
    waiting: Sequence[PlannedCall],
    answers: Sequence[Answer],
) -> Asking[Findings]:
    """The step after a round: its answers are parsed, and calls that did not fit are asked again in smaller chunks."""
    excerpt_of = lru_cache(maxsize=1)(inputs.excerpt)
    again: list[PlannedCall] = []
    for planned, answer in zip(asked, answers, strict=True):
        if isinstance(answer, Failure):
            again += _split_failed_call(inputs, planned, answer)
        else:
            parse = parse_list if planned.target.is_list else parse_value
            found += parse(answer, excerpt_of(planned.chunk), planned.target, planned.rows)
    return _ask(inputs, found, [*again, *waiting])


def _split_failed_call(inputs: CallInputs, planned: PlannedCall, failure: Failure) -> list[PlannedCall]:
    """Calls on smaller chunks in place of one that failed. Raises `CallError` if splitting cannot help."""
    size = sum(estimate_tokens(inputs.printout.line(index)) for index in planned.rows)
    # A single value that had room for its whole token limit is a loop, which smaller chunks would only multiply.
    had_room = size + (token_limit(inputs, planned) or 0) < int(_ROOMY_SHARE * inputs.context)
    loops = failure.code == "unfinished_output" and not planned.target.is_list and had_room
    if loops:
        message = (
            f"The model did not finish the value of {planned.target.name!r}. If it is meant to be a long free text, "
            "give it a `maxLength`."
        )
        raise CallError.of(failure.code, message)
    ways = max(2, ceil(_SPLIT_HEADROOM * (failure.prompt_tokens or 0) / (failure.context or inputs.context)))
    chunks = split_chunk(inputs.printout, replace(planned.chunk, rows=planned.rows), ways)
    if failure.code not in DID_NOT_FIT or not chunks:
        raise CallError(failure)
    return [PlannedCall(planned.target, chunk, chunk.rows) for chunk in chunks]
