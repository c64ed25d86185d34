"""A narration as one string, and the way back from a stretch of that string to the words on the page."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

from extraction.reading.document import Word

# In line heights: a gap that parts two columns, and a space.
_COLUMN_GAP, _SPACE = 1.1, 0.3
# A narration names its parties early. The limits bound the work on one that has swallowed a page.
_MAX_WORDS, _MAX_LETTERS = 80, 800
# Lines can be full if the widest takes this share of its column, or if this share of all line ends look forced.
_FULL, _MOSTLY = 0.7, 0.8
# No bank wraps after fewer letters than this.
_MIN_FULL_LETTERS = 24


class Length(NamedTuple):
    """Where a line ends: in points from the left, and in letters. Banks wrap by either."""

    right: float = math.inf
    letters: float = math.inf

    def exceeds(self, margin: "Length") -> bool:
        return self.right > margin.right or self.letters > margin.letters


class Printed(NamedTuple):
    words: Sequence[Word]
    # Has a line end before each new line or column.
    text: str
    # Where each word is in `text`.
    starts: Sequence[int]
    # By the position of a line's end, how long the line would be with one more word.
    wraps: dict[int, Length]
    most_letters: int

    @classmethod
    def of(cls, words: Sequence[Word]) -> Self:
        words = words[:_MAX_WORDS]
        text, starts, wraps, line_start, most = words[0].text if words else "", [0], {}, 0, 0
        for before, word in pairwise(words):
            height, last = word.bottom - word.top, before.pieces[-1] if before.pieces else before
            if last is not before:
                line_start = len(text) - len(last.text)
            if word.page != last.page or abs(word.top - last.top) > height / 2:
                letters, line_start = len(text) - line_start, len(text) + 1
                if word.left < last.right:
                    right = last.right + _SPACE * height + word.right - word.left
                    wraps[len(text)] = Length(right, letters + 1 + len(word.text))
                text, most = text + "\n", max(most, letters)
            elif word.left != last.right:
                text += "\n" if max(word.left - last.right, last.left - word.right) > _COLUMN_GAP * height else " "
            starts.append(len(text))
            text += word.text
        return cls(words, text, starts, wraps, max(most, len(text) - line_start))

    def unwrapped(self, margin: Length) -> str:
        """The text with a space wherever a line was merely full."""
        text = self.text
        for end, length in self.wraps.items():
            text = f"{text[:end]} {text[end + 1 :]}" if length.exceeds(margin) else text
        return text[:_MAX_LETTERS]

    def within(self, start: int, end: int) -> list[Word]:
        """The words of `text[start:end]`. Those at its ends are cut down to their share of it."""
        words = []
        for word, at in zip(self.words, self.starts, strict=False):
            if at >= end:
                break
            if (size := len(word.text)) > start - at:
                words.append(word if start <= at <= end - size else _share(word, start - at, end - at))
        return words


def find_margin(narrations: Sequence[Printed], columns: Sequence[float]) -> Length:
    """Where the lines of these narrations are full, if they ever are. `columns` are the left edges of all columns."""
    if not (wraps := [length for each in narrations for length in each.wraps.values()]):
        return Length()
    words = [word for each in narrations for word in each.words]
    left, right = min([word.left for word in words]), max([word.right for word in words])
    letters = max(each.most_letters for each in narrations)
    widest = Length(right, letters if letters >= _MIN_FULL_LETTERS else math.inf)
    room = min((edge for edge in columns if edge >= right), default=right) - left
    forced = sum(length.exceeds(widest) for length in wraps)
    return widest if right - left >= _FULL * room or forced >= _MOSTLY * len(wraps) else Length()


def _share(word: Word, start: int, end: int) -> Word:
    """Some of a word's letters, in a box that takes all letters to be equally wide."""
    if word.pieces:
        starts = accumulate((len(piece.text) for piece in word.pieces), initial=0)
        shares = (_share(piece, start - at, end - at) for piece, at in zip(word.pieces, starts, strict=False))
        own = tuple(share for share in shares if share.text)
        return own[0]._replace(text="".join(share.text for share in own), pieces=own if own[1:] else ())
    start, letter = max(start, 0), (word.right - word.left) / len(word.text)
    text, left = word.text[start : max(end, 0)], word.left + start * letter
    offset = None if word.offset is None else word.offset + start
    return Word(text, left, word.top, left + len(text) * letter, word.bottom, word.page, offset)
