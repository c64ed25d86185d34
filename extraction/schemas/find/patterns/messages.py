"""Settles for each message template what no column holds: whether it is wanted, judgements, and values inside it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from statistics import fmean
from typing import Any, NamedTuple

from extraction.schemas.find.patterns.entries import Entry, spread
from extraction.schemas.find.patterns.fields import Converter, ItemField
from extraction.schemas.find.patterns.looks import look_of
from extraction.schemas.find.patterns.questions import LONGEST_SHOWN, Asker, choice_of
from extraction.schemas.find.patterns.templates import Template, extremes, words_in
from extraction.schemas.text.printout import Extent
from extraction.steps import Answer, Asking, Questions, replies, then
from replica.protocol import Call

# Samples that are asked where a value stands.
_SAMPLES = 2
# In words: the longest value, unless it runs to the end of the message.
_LONGEST_VALUE = 4
# Odds, beside 1 for no value: a hole that the field's name labels, one that looks as the field should, and any other.
_LABELLED, _ALIKE, _UNKNOWN = 30, 10, 0.5
# The factor for each word of a value that all messages of the template share.
_FIXED_WORD = 0.2
# Added to each probability, for the model's errors.
_ERROR_RATE = 0.05
# The looks that few other values have.
_RARE_LOOKS = frozenset({"address", "level", "path", "url", "method", "stamp", "clock", "date"})

# The first and last word of a value.
Run = tuple[int, int]


class Ruling(NamedTuple):
    """A field's value for all messages of a template: an option of an enum, a run of words, or neither."""

    confidence: float
    option: Any = None
    run: Run | None = None


@dataclass(frozen=True)
class Verdict:
    # The probability that the template's entries are items.
    wanted: float
    # None if the samples disagree, so that each entry has to be read by itself.
    rulings: Mapping[ItemField, Ruling] | None


@dataclass(frozen=True)
class Judge:
    """Asks about the templates of one form."""

    asker: Asker
    text: str
    entries: Sequence[Entry]
    # For each entry.
    messages: Sequence[Extent]

    def verdict(
        self, template: Template, fields: Sequence[ItemField], converter: Converter, prior: float
    ) -> Asking[Verdict]:
        """Whether the template is wanted, unless its `prior` is 1, and then its `fields`."""
        selects = prior < 1
        judged = [field for field in fields if field.leaf.kind == "choice"]
        lines = [(self.entries[member].start, self.messages[member][1]) for member in template.members]
        shown = [self._shown(template.members[at]) for at in extremes(self.text, lines)] if selects or judged else []
        calls = [self.asker.judge(entry, field) for entry in shown for field in judged]
        located = [self._locate(template, field, converter) for field in fields if field not in judged]
        rule = partial(_ask_fields, judged, calls, located)
        if not selects:
            return rule([1])
        asked = Questions([self.asker.belongs(entry) for entry in shown], partial(_chances_of_yes, prior))
        return then(asked, rule)

    def _shown(self, member: int) -> str:
        entry = self.entries[member]
        return self.text[entry.start : min(entry.end, entry.start + LONGEST_SHOWN)]

    def _locate(self, template: Template, field: ItemField, converter: Converter) -> "_Search":
        """The questions on where `field` stands. There are none if no words of the template have its type."""
        members = spread(template.members, _SAMPLES)
        words = [words_in(self.text, self.messages[member]) for member in members]
        priors = self._priors(template, field, words, converter)
        calls, ballots = [], []
        for number, (member, own) in enumerate(zip(members, words, strict=True) if priors else ()):
            runs: dict[str, list[Run]] = defaultdict(list)
            for first, last in priors:
                runs[choice_of(field, self.text[own[first][0] : own[last][1]])].append((first, last))
            shown = self._shown(member)
            ballots.append(list(runs.values()))
            asked = {"states": self.asker.states(shown, field), "which": self.asker.which(shown, field, list(runs))}
            about = field, template.wording, ballots[-1], number
            calls += [self.asker.reusable(call, name, *about) for name, call in asked.items()]
        return _Search(field, priors, calls, ballots)

    def _priors(
        self, template: Template, field: ItemField, words: Sequence[Sequence[Extent]], converter: Converter
    ) -> dict[Run, float]:
        """The odds of each run of words that has the field's type in all samples."""
        wording, priors = template.wording, {}
        looks = field.role.looks.keys() if field.role else set()
        for first, last in ((a, b) for a in range(len(wording)) for b in range(a, len(wording))):
            if last - first >= _LONGEST_VALUE and last < len(wording) - 1:
                continue
            label = field.label_match(wording[first - 1] or "") if first else 0
            if not label and field.role and field.role.in_header:
                continue
            extents = [(own[first][0], own[last][1]) for own in words]
            values = [converter.value(field.leaf, extent) for extent in extents]
            is_exact = first == last or all(v and v.place == (e,) for v, e in zip(values, extents, strict=True))
            look = look_of(self.text[start:end] for start, end in extents)
            if not (all(values) and is_exact) or (looks and looks <= _RARE_LOOKS and look not in looks):
                continue
            is_alike = (look in looks and look in _RARE_LOOKS) or bool(field.leaf.schema.keys() & {"format", "pattern"})
            fixed = sum(word is not None for word in wording[first : last + 1])
            priors[first, last] = (_UNKNOWN + _LABELLED * label + _ALIKE * is_alike) * _FIXED_WORD ** (
                fixed + last - first
            )
        return priors


class _Search(NamedTuple):
    field: ItemField
    priors: Mapping[Run, float]
    # Two for each sample: whether it states the field, and which words.
    calls: Sequence[Call]
    # For each sample and choice, the runs that print it.
    ballots: Sequence[Sequence[Sequence[Run]]]


def _chances_of_yes(prior: float, answers: Sequence[Answer]) -> list[float]:
    chances = (reply.probabilities for reply in replies(answers))
    return [prior * yes / (prior * yes + (1 - prior) * no) for yes, no in chances]


def _ask_fields(
    judged: Sequence[ItemField], calls: Sequence[Call], searches: Sequence[_Search], wanted: Sequence[float]
) -> Asking[Verdict]:
    """The verdict, for a template whose samples are items with the probabilities `wanted`."""
    if min(wanted) < 0.5 <= max(wanted):
        return Verdict(fmean(wanted), None)
    if max(wanted) < 0.5:
        return Verdict(fmean(wanted), {})
    rule = partial(_verdict, fmean(wanted), judged, len(calls), searches)
    asked = [*calls, *(call for search in searches for call in search.calls)]
    return Questions(asked, rule) if asked else rule([])


def _verdict(
    wanted: float, judged: Sequence[ItemField], judgements: int, searches: Sequence[_Search], answers: Sequence[Answer]
) -> Verdict:
    unread = iter([reply.probabilities for reply in replies(answers)])
    votes = list(islice(unread, judgements))
    rulings = {field: _judgement(field, votes[at :: len(judged)]) for at, field in enumerate(judged)}
    rulings |= {search.field: _location(search, list(islice(unread, len(search.calls)))) for search in searches}
    agreed = {field: ruling for field, ruling in rulings.items() if ruling}
    return Verdict(wanted, agreed if len(agreed) == len(rulings) else None)


def _judgement(field: ItemField, votes: Sequence[Sequence[float]]) -> Ruling | None:
    """The option that every sample got, or None if they differ."""
    best, *others = {vote.index(max(vote)) for vote in votes}
    return None if others else Ruling(fmean(vote[best] for vote in votes), option=field.leaf.schema["enum"][best])


def _location(search: _Search, votes: Sequence[Sequence[float]]) -> Ruling:
    """The likeliest run of words, or none. Samples that disagree lower its confidence."""
    odds: dict[Run | None, float] = defaultdict(float)
    for ballot, (yes, no), which in zip(search.ballots, votes[::2], votes[1::2], strict=True):
        odds[None] += no + _ERROR_RATE
        for runs, probability in zip(ballot, which, strict=True):
            for run in runs:
                odds[run] += search.priors[run] * (yes + _ERROR_RATE) * (probability + _ERROR_RATE)
    best = max(odds, key=odds.__getitem__, default=None)
    return Ruling(odds[best] / sum(odds.values()) if odds else 1, run=best)
