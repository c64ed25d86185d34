"""Cuts a narration into pieces: words and known phrases, numbers, codes and punctuation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from extraction.statements.parties.glossary import GLUED_LABELS, SHAPES, UNKNOWN, Glossary, Phrase, Sense, folded

# A "number" is short and may be part of a remark; a "code" may be a reference; a "shape" is a date, an account or such.
Kind = Literal["word", "number", "code", "shape", "mark"]

_PIECE = re.compile(
    rf"(?P<shape>{SHAPES})(?![\w@])"
    rf"|(?P<word>[A-Za-z]/[A-Za-z](?![\w@.])(?!/\w)|\([^\W!-~]\)\w*|99?-[^\W\d]{{3,}}|[^\W\d]+\.(?=9)"
    rf"|(?i:{GLUED_LABELS})(?:(?=9{{4}})|\.(?=\w)))"
    r"|(?P<mark>[-\n/|\\*;:,+=#()\[\]~–—·•_<>\"：])"
    r"|[^-\s/|\\*;:,+=#()\[\]~–—·•_<>\"：]+"
)
# A number and a word that have lost the space between them.
_RUN_TOGETHER = re.compile(r"9{6}[A-Z][a-z]{3}|[A-Z][a-z]{3}[A-Za-z]*9{6}")
_CODE_DIGITS, _CODE_LENGTH = 2, 6


@dataclass(frozen=True, slots=True)
class Piece:
    kind: Kind
    text: str
    start: int
    end: int
    words: Phrase = ()
    sense: Sense = UNKNOWN

    def among(self, *lists: str) -> bool:
        """Whether it is in one of these lists of the glossary."""
        return not self.sense.lists.isdisjoint(lists)

    @property
    def is_unknown(self) -> bool:
        return self.kind == "word" and not self.sense.lists


Run = Sequence[Piece]
END = Piece("mark", "\n", -1, -1)


@dataclass(frozen=True, slots=True)
class Pieces:
    """A narration's pieces, with `END` before the first and after the last."""

    own: Sequence[Piece]

    def __getitem__(self, at: int) -> Piece:
        return self.own[at] if 0 <= at < len(self.own) else END

    def between(self, start: int, end: int) -> Sequence[Piece]:
        return self.own[start:end]

    def is_tight(self, at: int) -> bool:
        """Whether no space stands on either side of a piece."""
        return self[at - 1].end == self[at].start and self[at].end == self[at + 1].start


def words_of(pieces: Sequence[Piece]) -> Phrase:
    return tuple([word for piece in pieces for word in piece.words])


def cut(text: str, glossary: Glossary) -> Pieces:
    """The pieces of a masked narration. A known phrase is one piece, even with hyphens for its spaces."""
    found = [(_kind(match), match) for match in _PIECE.finditer(text)]
    pieces, at = [], 0
    while at < len(found):
        kind, match = found[at]
        if kind == "word":
            words, at = _phrase(found, at, glossary)
            start, end = match.start(), found[at][1].end()
            pieces.append(Piece(kind, text[start:end], start, end, words, glossary.sense(words, match[0])))
        else:
            pieces.append(Piece(kind, match[0], *match.span()))
        at += 1
    return Pieces(pieces)


def _kind(match: re.Match[str]) -> Kind:
    if match.lastgroup:
        return "shape" if match.lastgroup == "shape" else "mark" if match.lastgroup == "mark" else "word"
    text = match[0]
    digits = text.count("9")
    if not digits:
        return "word" if text == "&" or any(map(str.isalpha, text)) else "mark"
    if len(text) >= _CODE_LENGTH and digits >= _CODE_DIGITS:
        return "shape" if _RUN_TOGETHER.search(text) else "code"
    return "word" if digits < sum(map(str.isalpha, text)) + (digits == 1) and text != "9" else "number"


def _phrase(found: Sequence[tuple[Kind, re.Match[str]]], start: int, glossary: Glossary) -> tuple[Phrase, int]:
    """The longest known phrase from `start` on, or else that one word; and the position of its last word."""
    words: Phrase = (folded(found[start][1][0]),)
    best, longest = (words, start), glossary.longest.get(words[0], 1)
    for at in range(start + 1, len(found)):
        kind, match = found[at]
        if len(words) >= longest or (kind != "word" and match[0] != "-"):
            break
        if kind == "word" and (words := (*words, folded(match[0]))) in glossary.senses:
            best = words, at
    return best
