"""Settles which column is which field: samples vote, and their votes are weighed with the priors."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from heapq import nlargest
from itertools import product
from math import prod
from statistics import geometric_mean, median
from typing import NamedTuple

from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.find.patterns.columns import Column, ParsedEntry, profiles_of
from extraction.schemas.find.patterns.entries import Form, spread
from extraction.schemas.find.patterns.fields import Converter, ItemField
from extraction.schemas.find.patterns.priors import Odds, priors_of
from extraction.schemas.find.patterns.questions import Asker, choice_of
from extraction.steps import Answer, Asking, Questions, replies
from replica.protocol import Call

# Samples of the first round, and of a second about the fields on which those disagreed.
_FIRST_SAMPLES, _FURTHER_SAMPLES = 3, 2
# So many of the first samples may have been answered for an earlier file of the same form. The others check that.
_REUSED_SAMPLES = 2
# Added to each probability: however sure a small model is, it is wrong about this often.
_ERROR_RATE = 0.05
# The factor for two fields that take the same text.
_OVERLAP = 0.003
# How many partial assignments the search keeps, and how many columns it tries for a field.
_BEAM, _TRIED_COLUMNS = 50, 8
# A field with a column of these odds is not looked for among the words of the message.
_LIKELY = 0.35
_MESSAGE_WORD = re.compile(r"[^\s=()\[\],;\"']+")
_MOST_WORDS = 30


class Pick(NamedTuple):
    # None if the field is to be settled for each message template.
    column: Column | None
    confidence: float
    # Of the column.
    look: str


class _Question(NamedTuple):
    """What is asked about one field of one sample."""

    # Which is its value and, if no column is likely, whether it has one.
    calls: Sequence[Call]
    # For each choice of the first call, the columns that print it.
    ballot: Sequence[Sequence[Column | None]]


@dataclass(frozen=True)
class _Poll:
    """What is known between the rounds."""

    priors: Mapping[ItemField, Odds]
    looks: Mapping[Column | None, str]
    # Pairs of columns that take the same text.
    overlaps: frozenset[tuple[Column, Column]]
    # For each field and sample.
    questions: Mapping[ItemField, Sequence[_Question]]
    votes: Mapping[ItemField, Sequence[Odds]]


def pick_columns(
    inputs: CallInputs, asker: Asker, form: Form, fields: Sequence[ItemField]
) -> Asking[dict[ItemField, Pick]]:
    """The column of each field."""
    probe = [ParsedEntry(inputs.printout.text, form, entry) for entry in spread(form.entries)]
    profiles, converter = profiles_of(form, probe), Converter(inputs)
    priors = {field: priors_of(field, fields, form.header, profiles, probe, converter) for field in fields}
    samples = _samples(probe, [max(odds, key=odds.__getitem__) for odds in priors.values()])
    questions = {
        field: [_question(asker, form, field, odds, entry, at) for at, entry in enumerate(samples)]
        for field, odds in priors.items()
        if len(odds) > 1
    }
    likely = {column for odds in priors.values() for column in odds if column}
    looks: dict[Column | None, str] = {None: "text"} | {profile.column: profile.look for profile in profiles}
    poll = _Poll(priors, looks, _overlaps(form, samples, likely), questions, dict.fromkeys(fields, ()))
    return _ask(poll, list(questions), range(_FIRST_SAMPLES))


def _samples(probe: Sequence[ParsedEntry], likely: Sequence[Column | None]) -> list[ParsedEntry]:
    """Typical entries that fill the likeliest columns, each with other values than those before it."""
    columns = list(filter(None, likely))
    lengths = {each: each.entry.first_line_end - each.entry.start for each in probe}
    usual = median(lengths.values())
    typical_first = sorted(probe, key=lambda each: abs(lengths[each] - usual))
    values = {entry: {entry.printed(column) for column in columns} - {""} for entry in typical_first}
    samples: list[ParsedEntry] = []
    seen: set[str] = set()
    for _ in range(_FIRST_SAMPLES + _FURTHER_SAMPLES):
        samples.append(max(values, key=lambda entry: (len(values[entry]), len(values[entry] - seen))))
        seen |= values.pop(samples[-1])
    return samples


def _question(asker: Asker, form: Form, field: ItemField, odds: Odds, sample: ParsedEntry, number: int) -> _Question:
    columns: dict[str, list[Column | None]] = defaultdict(list)
    for column in odds:
        columns[choice_of(field, (sample.printed(column) or None) if column else None)].append(column)
    entry = sample.text[sample.entry.start : sample.entry.end]
    if max(odds.values()) < _LIKELY:
        message = sample.printed(Column("rest", last=form.header.length - 1))
        for word in _MESSAGE_WORD.findall(message)[:_MOST_WORDS]:
            columns.setdefault(choice_of(field, word), [None])
        return _Question([asker.which(entry, field, list(columns)), asker.states(entry, field)], [*columns.values()])
    call, ballot = asker.which(entry, field, list(columns)), list(columns.values())
    if number < _REUSED_SAMPLES:
        cells = [(cell.pattern.pattern, cell.look) for cell in form.header.cells[: form.header.length]]
        call = asker.reusable(call, field, cells, ballot, number)
    return _Question([call], ballot)


def _overlaps(form: Form, samples: Sequence[ParsedEntry], columns: set[Column]) -> frozenset[tuple[Column, Column]]:
    """The pairs of columns that two fields are unlikely to take. A message after a mark may hold other fields."""

    def may_hold(message: Column, column: Column) -> bool:
        is_marked = message.last >= 0 and form.header.cells[message.last].ending in ("colon", "dash")
        is_whole = is_marked and message.last == form.header.length - 1
        return message.kind == "rest" and column.kind != "rest" and (is_whole or column.kind == "key")

    pairs = set()
    for sample in samples:
        extents = [(column, extent) for column in columns if (extent := sample.extent(column))]
        pairs |= {(one, other) for one, a in extents for other, b in extents if a[0] < b[1] and b[0] < a[1]}
    return frozenset(pair for pair in pairs if not may_hold(*pair) and not may_hold(*pair[::-1]))


def _ask(poll: _Poll, fields: Sequence[ItemField], samples: range) -> Asking[dict[ItemField, Pick]]:
    if not fields:
        return _picks(poll)
    calls = [call for sample in samples for field in fields for call in poll.questions[field][sample].calls]
    return Questions(calls, partial(_count, poll, fields, samples))


def _count(
    poll: _Poll, fields: Sequence[ItemField], samples: range, answers: Sequence[Answer]
) -> Asking[dict[ItemField, Pick]]:
    """The picks or, after the first round, further samples for the fields whose votes go to different columns."""
    votes, unread = {field: list(cast) for field, cast in poll.votes.items()}, iter(replies(answers))
    for sample, field in product(samples, fields):
        calls, ballot = poll.questions[field][sample]
        which = next(unread).probabilities
        yes, no = next(unread).probabilities if len(calls) > 1 else (1, 0)
        vote: Odds = dict.fromkeys(poll.priors[field], 0)
        for columns, probability in zip(ballot, which, strict=True):
            for column in columns:
                vote[column] = max(vote[column], yes * probability + (0 if column else no) + _ERROR_RATE)
        votes[field].append(vote)
    is_first = samples.start == 0
    disputed = [
        field
        for field, odds in poll.priors.items()
        if is_first and len({max(odds, key=lambda column: odds[column] * vote[column]) for vote in votes[field]}) > 1
    ]
    return _ask(replace(poll, votes=votes), disputed, range(_FIRST_SAMPLES, _FIRST_SAMPLES + _FURTHER_SAMPLES))


def _picks(poll: _Poll) -> dict[ItemField, Pick]:
    """The likeliest columns for all fields together. A field's confidence is the share of assignments that agree.

    The votes count as one, since a model that misreads one sample will misread the next.
    """
    beam: list[tuple[float, tuple[Column | None, ...]]] = [(1, ())]
    for field, priors in poll.priors.items():
        votes = poll.votes[field] or [dict.fromkeys(priors, 1)]
        odds = {column: prior * geometric_mean(vote[column] for vote in votes) for column, prior in priors.items()}
        scale = beam[0][0] * max(odds.values())
        longer = (
            (
                weight / scale * odds[column] * prod(_OVERLAP for other in taken if (column, other) in poll.overlaps),
                (*taken, column),
            )
            for column in nlargest(_TRIED_COLUMNS, odds, key=odds.__getitem__)
            for weight, taken in beam
        )
        beam = nlargest(_BEAM, longer, key=lambda each: each[0])
    total = sum(weight for weight, _ in beam)
    return {
        field: Pick(column, sum(weight for weight, taken in beam if taken[at] == column) / total, poll.looks[column])
        for at, (field, column) in enumerate(zip(poll.priors, beam[0][1], strict=True))
    }
