"""Groups entries by the template of their message, much as Drain does: numbers and words that vary are holes."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import islice

from extraction.schemas.text.printout import Extent

# A word is a hole if so many others take its place in messages that are otherwise the same.
_FEWEST_VARIANTS = 4
# Only so many words of a message count, and so many of them can become holes.
_MOST_WORDS, _MOST_WORD_HOLES = 48, 3
_MOST_SAMPLES = 6

_WORD = re.compile(r"""[^\s=()\[\]{}<>,;:|"']+(?::+(?!\d{1,5}\b(?!:))[^\s=()\[\]{}<>,;:|"']+|:\d\d(?::\d\d))*""")
_VARIABLE = re.compile(r"[\d/@]")
_NUMBER = re.compile(r"\d{1,18}(?:\.\d+)?(?![\d.])")

# A word, or None for a hole.
Wording = tuple[str | None, ...]


@dataclass(frozen=True)
class Template:
    wording: Wording
    # Indexes of its messages.
    members: Sequence[int]


def words_in(text: str, message: Extent) -> list[Extent]:
    """Where the words of a message are, without a full stop."""
    words = islice(_WORD.finditer(text, *message), _MOST_WORDS)
    return [(word.start(), word.start() + len(word[0].rstrip(".") or word[0])) for word in words]


def word_set(text: str, extent: Extent) -> frozenset[str]:
    """The words within `extent`, in lower case."""
    return frozenset(text[start:end].casefold() for start, end in words_in(text, extent))


def templates_of(text: str, messages: Sequence[Extent], kinds: Sequence[Hashable]) -> list[Template]:
    """The templates of `messages`. Those of different `kinds` never share one."""
    groups: dict[tuple[Hashable, Wording], list[int]] = defaultdict(list)
    for index, (message, kind) in enumerate(zip(messages, kinds, strict=True)):
        words = (text[start:end] for start, end in words_in(text, message))
        groups[kind, tuple(None if _VARIABLE.search(word) else word for word in words)].append(index)
    for _ in range(_MOST_WORD_HOLES):
        variants = Counter(hash((kind, holed)) for kind, wording in groups for holed in _with_a_hole(wording))
        merged: dict[tuple[Hashable, Wording], list[int]] = defaultdict(list)
        for (kind, wording), members in groups.items():
            count, holed = max(
                ((variants[hash((kind, holed))], holed) for holed in _with_a_hole(wording)),
                key=lambda each: each[0],
                default=(0, wording),
            )
            merged[kind, holed if count >= _FEWEST_VARIANTS else wording] += members
        groups = merged
    return [Template(wording, sorted(members)) for (_, wording), members in groups.items()]


def _with_a_hole(wording: Wording) -> list[Wording]:
    """`wording` with each word in turn as a hole. The first word says what happened, and stays."""
    return [(*wording[:at], None, *wording[at + 1 :]) for at in range(1, len(wording)) if wording[at]]


def extremes(text: str, lines: Sequence[Extent]) -> list[int]:
    """The indexes of a few lines: the first, the last, and those with the extremes of the most varied numbers.

    A judgement that turns on a time or a number, such as "slow", then differs among them.
    """
    numbers: dict[int, dict[float, int]] = defaultdict(dict)
    for index, line in enumerate(lines):
        for at, word in enumerate(words_in(text, line)):
            if number := _NUMBER.match(text, *word):
                numbers[at].setdefault(float(number[0]), index)
    varied = sorted(numbers.values(), key=lambda seen: max(seen) / (min(seen) + 1), reverse=True)
    ends = [seen[end(seen)] for seen in varied if len(seen) > 1 for end in (max, min)]
    return list(dict.fromkeys([0, len(lines) - 1, *ends]))[:_MOST_SAMPLES]
