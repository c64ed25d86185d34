"""Learns the words that the glossary lacks from how a statement's narrations repeat them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import dropwhile, pairwise, takewhile

from extraction.statements.parties.glossary import Phrase
from extraction.statements.parties.labels import PARTIES
from extraction.statements.parties.names import is_firm, likeness
from extraction.statements.parties.parts import UNCLEAR, Split
from extraction.statements.parties.people import is_given_name, is_person
from extraction.statements.parties.pieces import Run, words_of

# A word that stands beside this many different names is part of none. One fewer will do with other evidence.
_NAMES = 3
_MAX_OPENING_WORDS, _MIN_LAST_LETTERS = 4, 3
_MOST = 0.7


def openings(splits: Collection[Split]) -> Iterator[tuple[Phrase, str]]:
    """The unknown words that come before several different names.

    UTALAS Kiss Anna
    UTALAS Nagy Peter

    They must be in most rows of the opening before them, or take turns with another word before the same name.
    A name that comes before several remarks does neither.
    """
    followers: dict[tuple[Phrase, Phrase], list[Phrase]] = defaultdict(list)
    firsts: dict[Phrase, set[str]] = defaultdict(set)
    sure: set[Phrase] = set()
    for split in splits:
        for head, rest in _ways_to_open(split):
            opening, name = words_of(head), words_of(rest[:2])
            followers[words_of(split.opening), opening].append(name)
            firsts[name].add(opening[0])
            if is_person(rest) or is_firm(rest):
                sure.add(name)
    rows = Counter(words_of(split.opening) for split in splits if split.texts)
    for (known, opening), own in followers.items():
        has_rival = any(len(firsts[name]) > 1 for name in own)
        total = rows[known] if known else len(followers.get((known, opening[:1]), ()))
        is_usual = len(own) >= _MOST * total or (has_rival and len(opening) == 1)
        if is_usual and len({name[0] for name in own}) + (has_rival or not sure.isdisjoint(own)) >= _NAMES:
            yield opening, "transfer"


def _ways_to_open(split: Split) -> Iterator[tuple[Run, Run]]:
    """Each few words at the head of the first part, with a name that could follow them."""
    texts = split.texts
    if not texts or texts[0].label not in ("", UNCLEAR, *PARTIES):
        return
    head = split.loose or texts[0].pieces
    if is_given_name(head[0]):
        return
    # After a label the name is at hand, so only the first word can be in doubt: "COMPRA A VISTA ACME".
    most = 1 if texts[0].label in PARTIES else _MAX_OPENING_WORDS
    for size, piece in enumerate(head[:most], 1):
        if piece.text == "-":
            continue
        if piece.kind != "word" or piece.among("trade", "legal", "title") or (piece.among("purpose") and size == 1):
            return
        after = list(dropwhile(lambda each: each.kind == "number", head[size:]))
        for rest in [after] if after else [part.pieces for part in texts[1:] if part.label != "remark"]:
            is_caseless = rest[0].is_unknown and rest[0].text.upper() == rest[0].text.lower()
            if is_caseless or (len(rest) > 1 and not rest[0].text.islower() and likeness(rest) > 0):
                yield head[:size], rest


def labels(splits: Collection[Split]) -> Iterator[tuple[Phrase, str]]:
    """The unknown words that are in the middle of every narration with one opening, after different words.

    UTALAS Kiss Anna KOZLEMENY lakber
    UTALAS Nagy Peter KOZLEMENY ebed
    """
    groups: dict[Phrase, list[dict[Phrase, Phrase]]] = defaultdict(list)
    for split in splits:
        pieces = split.pieces
        pairs = pairwise(pieces[1:-1])
        groups[words_of(split.opening)].append({piece.words: last.words for last, piece in pairs if piece.is_unknown})
    for opening, rows in groups.items():
        for word in rows[0] if opening else ():
            if all(word in row for row in rows) and len({row[word] for row in rows}) >= _NAMES:
                yield word, "label"


def names(splits: Collection[Split]) -> Iterator[tuple[Phrase, str]]:
    """The names whose ends other rows show: by another tail or none, or by the same tail after other names.

    TRANSFER FROM JO BLOGGS         POS COPPER KETTLE ELMBY
    TRANSFER TO JO BLOGGS TENNIS    POS OLD FORGE ELMBY
    """
    runs = {words_of(split.loose): split for split in splits if split.loose}
    # By a head, the first word of each of its tails; and by a tail, the last word of each of its heads.
    tails: dict[Phrase, set[Phrase]] = defaultdict(set)
    heads: dict[Phrase, set[Phrase]] = defaultdict(set)
    cuts = [(split, head, tail) for split in runs.values() for head, tail in _ways_to_end(split.loose)]
    for _, head, tail in cuts:
        tails[words_of(head)].add(words_of(tail[:1]))
        heads[words_of(tail)].add(head[-1].words)
    forks = {words_of(tail) for _, head, tail in cuts if len(tails[words_of(head)]) > 1}
    found: dict[Split, Phrase] = {}
    for split, head, tail in cuts:
        own, others = tails[words_of(head)], len(heads[words_of(tail)])
        is_shared = others > 1 and words_of(tail) in forks
        # Two people may differ in a last word alone, and two rows of an unknown kind share their first words.
        is_fork = len(own) > 1 and (() in own or (len(tail) > 1 and bool(split.opening) and not is_firm(tail)))
        if tail and (is_fork or is_shared or (others >= _NAMES and split.may_be_shop and len(tail) == 1)):
            found.setdefault(split, words_of(head))
    yield from ((name, "name") for name in found.values())
    for words, split in runs.items():
        starts = (words[at:] for at in range(1, len(words) - 1) if not split.loose[0].among("title"))
        yield from ((end, "name") for end in starts if end in runs and likeness(runs[end].loose) > 0)


def _ways_to_end(run: Run) -> Iterator[tuple[Run, Run]]:
    """Each head of the run that could be a whole name, with the tail after it."""
    run = list(takewhile(lambda piece: piece.kind == "word" and not piece.among("end"), run))
    for size in range(2, len(run) + 1):
        head, tail = run[:size], run[size:]
        is_open = len(head[-1].words[-1]) < _MIN_LAST_LETTERS or not (head[-1].is_unknown or is_firm(head[-2:]))
        is_short = size == 2 and head[0].among("title")
        if not (is_open or is_short or (tail and tail[0].among("trade", "legal"))) and likeness(head) > 0:
            yield head, tail
