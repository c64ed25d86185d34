"""Learns the words that the glossary lacks from how a statement's narrations repeat them."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from extraction.statements.parties.glossary import Phrase
from extraction.statements.parties.names import likeness
from extraction.statements.parties.parts import Split
from extraction.statements.parties.pieces import words_of

# A word that stands beside this many different names is part of none. One fewer will do with other evidence.
_NAMES = 3
_MAX_OPENING_WORDS = 4


def openings(splits: Collection[Split]) -> Iterator[tuple[Phrase, str]]:
    """The unknown words that come before several different names.

    UTALAS Kiss Anna
    UTALAS Nagy Peter
    """
    followers: dict[Phrase, set[Phrase]] = defaultdict(set)
    firsts: dict[Phrase, set[str]] = defaultdict(set)
    for split in splits:
        for opening, name in _ways_to_open(split):
            followers[opening].add(name)
            firsts[name].add(opening[0])
    for opening, own in followers.items():
        if len({name[0] for name in own}) + any(len(firsts[name]) > 1 for name in own) >= _NAMES:
            yield opening, "transfer"


def _ways_to_open(split: Split) -> Iterator[tuple[Phrase, Phrase]]:
    """Each few words at the head of the first part, with a name that could follow them."""
    texts = split.texts
    if not texts or texts[0].label or (split.opening and texts[0] is not split.parts[0]):
        return
    head = texts[0].pieces
    for size, piece in enumerate(head[:_MAX_OPENING_WORDS], 1):
        if piece.text == "-":
            continue
        if piece.kind != "word" or piece.among("trade", "legal", "title", "purpose"):
            return
        for rest in [head[size:]] if head[size:] else [part.pieces for part in texts[1:]]:
            is_caseless = rest[0].is_unknown and rest[0].text.upper() == rest[0].text.lower()
            if is_caseless or (len(rest) > 1 and not rest[0].text.islower() and likeness(rest) > 0):
                yield words_of(head[:size]), words_of(rest[:2])


def labels(splits: Collection[Split]) -> Iterator[tuple[Phrase, str]]:
    """The unknown words that are in the middle of every narration with one opening, after different words.

    UTALAS Kiss Anna KOZLEMENY lakber
    UTALAS Nagy Peter KOZLEMENY ebed
    """
    groups: dict[Phrase, list[dict[Phrase, Phrase]]] = defaultdict(list)
    for split in splits:
        pieces = [piece for part in split.parts for piece in part.pieces]
        pairs = pairwise(pieces[1:-1])
        groups[words_of(split.opening)].append({piece.words: last.words for last, piece in pairs if piece.is_unknown})
    for opening, rows in groups.items():
        for word in rows[0] if opening else ():
            if all(word in row for row in rows) and len({row[word] for row in rows}) >= _NAMES:
                yield word, "label"


def towns(splits: Collection[Split]) -> Iterator[tuple[Phrase, str]]:
    """The unknown words that follow the names of several shops.

    COPPER KETTLE STROUD
    FERNLEY STORES STROUD
    """
    shops: dict[Phrase, set[Phrase]] = defaultdict(set)
    endings: dict[Phrase, set[Phrase]] = defaultdict(set)
    for split in splits:
        name = next((part.pieces for part in split.texts), ())
        if len(name) > 2 and name[-1].is_unknown and split.may_be_shop:
            shops[name[-1].words].add(words_of(name[:-1]))
            endings[words_of(name[:-1])].add(name[-1].words)
    for town, own in shops.items():
        if len(own) + any(len(endings[shop]) > 1 for shop in own) >= _NAMES:
            yield town, "town"


def names(splits: Collection[Split]) -> Iterator[tuple[Phrase, str]]:
    """The names that stand alone in one narration, and have other words run up to them in another.

    TRANSFER FROM JO BLOGGS
    TRANSFER TO JO BLOGGS TENNIS
    """
    firsts = {part.words: part.pieces for split in splits for part in split.texts[:1] if part.label != "remark"}
    ends = {end for words in firsts for size in range(2, len(words)) for end in (words[:size], words[-size:])}
    return ((words, "name") for words, pieces in firsts.items() if words in ends and likeness(pieces) > 0)
