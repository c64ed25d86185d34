"""Cuts a long document into passages, and ranks them by the words that they share with a field."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from extraction.schemas.text.chunks import estimate_tokens
from extraction.schemas.text.labels import Wording, terms
from extraction.schemas.text.organisations import organisations_in
from extraction.schemas.text.printout import Printout

# In tokens. A passage ends with the first sentence after the shorter length, and at the latest after the longer.
_SHORT_PASSAGE, _LONG_PASSAGE = 50, 130
# Words that begin with so many equal letters count as one: "governs", "governed", "governing".
_STEM = 5
# What a word of a field's description counts for, where one of its name counts 1.
_DESCRIPTION_WEIGHT = 0.7
# A row of running text has at least so many words, and a document of prose this share of its characters in such rows.
_SENTENCE_WORDS, _PROSE_SHARE = 8, 0.6
_WORD = re.compile(r"[^\W\d_]+")
_INNER_CAPITAL = re.compile(r"(?<=[a-z,]\s)[A-ZÀ-Þ][a-zß-ÿ]\w*")
_DEFINED = re.compile(r"[“\"]\s?([A-Z][\w ]{1,40})[,.]?[”\"]")


@dataclass(frozen=True, eq=False)
class Passage:
    rows: range
    tokens: int


def passages_of(printout: Printout) -> list[Passage]:
    """The document in runs of a few rows, which end with a sentence or a paragraph where they can."""
    passages, first, tokens = [], 0, 0
    for index, row in enumerate(printout.rows):
        tokens += estimate_tokens(row.text) + 1
        is_last = index + 1 == len(printout.rows)
        may_end = is_last or row.text.endswith((".", "。")) or printout.rows[index + 1].starts_paragraph
        if is_last or tokens >= (_SHORT_PASSAGE if may_end else _LONG_PASSAGE):
            passages.append(Passage(range(first, index + 1), tokens))
            first, tokens = index + 1, 0
    return passages


def relevance(printout: Printout, passages: Sequence[Passage], wordings: Sequence[Wording]) -> list[list[float]]:
    """For each wording, a score for each passage: the words that they share, of which rare ones count more."""
    weights = [_weights(wording) for wording in wordings]
    wanted = set().union(*weights)
    texts = (" ".join(map(printout.line, passage.rows)) for passage in passages)
    stems = [wanted.intersection(map(_stem, terms(text))) for text in texts]
    holders = Counter(stem for own in stems for stem in own)
    rarity = {stem: math.log((len(passages) + 1) / count) for stem, count in holders.items()}
    return [[sum(weight.get(stem, 0) * rarity[stem] for stem in sorted(own)) for own in stems] for weight in weights]


def share_in_sentence(printout: Printout, offset: int, wording: Wording) -> float | None:
    """How much of a field's wording stands around `offset`, from 0 to 1. None if that is not in running text."""
    index = printout.row_at(offset)
    around = [printout.line(at) for at in range(max(index - 1, 0), min(index + 2, len(printout.rows)))]
    if not any(map(_is_sentence, around[: 2 - (index == 0)])):
        return None
    stems, weights = set(map(_stem, terms(" ".join(around)))), _weights(wording)
    return sum(weight for stem, weight in weights.items() if stem in stems) / max(sum(weights.values()), 1)


def with_new_names(printout: Printout, passages: Sequence[Passage]) -> list[Passage]:
    """The first passage, and those that bring a name: a business's, or a word with a capital inside a sentence.

    A word is no name if the document also has it in lower case, or defines it in quotes.
    """
    text = printout.text
    known = {word for word in _WORD.findall(text) if word.islower()}
    known |= {word.lower() for defined in _DEFINED.findall(text) for word in _WORD.findall(defined)}
    kept: list[Passage] = []
    for passage in passages:
        start, end = printout.rows[passage.rows[0]].start, printout.rows[passage.rows[-1]].end
        names = [*_INNER_CAPITAL.findall(text, start, end), *(text[a:b] for a, b in organisations_in(text, start, end))]
        words = {word.lower() for name in names for word in _WORD.findall(name)}
        if words - known or not kept:
            kept.append(passage)
            known |= {word.lower() for word in _WORD.findall(text, start, end)}
    return kept


def is_prose(printout: Printout) -> bool:
    """Whether most of the document is running text, rather than a form, a table or a log."""
    return sum(len(row.text) for row in printout.rows if _is_sentence(row.text)) > _PROSE_SHARE * len(printout.text)


def _is_sentence(line: str) -> bool:
    words = line.split()
    plain = sum(word.strip(".,;:()“”\"'").isalpha() for word in words)
    return "\t" not in line and plain >= max(_SENTENCE_WORDS, len(words) * 2 / 3) and not line[0].isdigit()


def _weights(wording: Wording) -> dict[str, float]:
    return {_stem(word): _DESCRIPTION_WEIGHT for word in wording.description} | {
        _stem(word): 1 for word in wording.name
    }


def _stem(word: str) -> str:
    return word.removesuffix("ies").removesuffix("s").removesuffix("y")[:_STEM]
