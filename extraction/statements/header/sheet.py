"""The text around a statement's rows as fragments, each with its neighbours and its label."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from statistics import median

from extraction.reading.document import Word
from extraction.reading.right_to_left import has_right_to_left, in_logical_order
from extraction.statements.header.words import LABELS, has, has_digit, phrases
from extraction.statements.line import Line, text_of
from extraction.statements.vocabulary import tokens

# In line heights: the widest space within a fragment, and the most blank space between the lines of a block.
_SPACE, _LEADING = 0.8, 1.6
# The most that the edges or the middles of a block's lines differ.
_ALIGNED = 0.7
# The most that the tops of fragments side by side differ.
_LEVEL = 0.5
# In words: the longest label, and the most that stands between a label and its value, as in "Compte de dépôt n° 12".
_MAX_LABEL_WORDS, _MAX_BETWEEN = 6, 3
# Where a word holds a label and its value, or a number and its currency: "No:123", ":123", "N°123", "123(INR)".
_SEAM = re.compile(
    r"(?<=[^\W\d][:：#°º])(?=[^\s/:.-])|(?:(?<=\.:)|(?<=^:)|(?<=:-))(?=\w)|(?<=\w)(?=[(（][^\W\d]{2,3}[)）])"
)
COLONS = (":", "：", ":-")


@dataclass(eq=False)
class Fragment:
    """Words with no more than a space between them, in the order of reading."""

    words: tuple[Word, ...]
    line: Line
    before: "Fragment | None" = None
    after: "Fragment | None" = None
    above: "Fragment | None" = None
    below: "Fragment | None" = None

    def __post_init__(self) -> None:
        self.left, self.right = self.words[0].left, self.words[-1].right
        self.is_backward = has_right_to_left(self.words)
        if self.is_backward:
            self.words = tuple(in_logical_order(self.words, from_right=False))
        self.text = " ".join([word.text for word in self.words])
        self.top = min(word.top for word in self.words)
        self.height = median(word.bottom - word.top for word in self.words) or 1

    def under(self, count: int) -> Iterator["Fragment"]:
        """The next lines of its block, up to `count` of them."""
        if count and self.below:
            yield self.below
            yield from self.below.under(count - 1)

    def label_before(self, at: int) -> str | None:
        """The meaning of the label that is read before the word at `at`, in this fragment or a neighbour."""
        if self._has_text_before(at):
            return _label(self.words[:at])
        sides = [self.before, self.after if self.after and self.after.is_backward else None]
        if self.before and self.before.is_backward:
            sides.reverse()
        return next(filter(None, (_label(side.words) for side in sides if side and side.is_label)), None)

    def label_above(self, at: int) -> str | None:
        """The meaning of the label over a value that opens this fragment, unless that label's value is beside it."""
        label = self.above
        if (
            self._has_text_before(at)
            or not label
            or not label.is_label
            or (label.after and label.after.text.startswith(COLONS))
        ):
            return None
        return _label(label.words)

    def _has_text_before(self, at: int) -> bool:
        return any(tokens(word.text) for word in self.words[:at])

    @cached_property
    def is_label(self) -> bool:
        """Whether it could be a label and nothing more."""
        valued = any(word.text.endswith(COLONS) for word in self.words[:-1])
        return len(self.words) <= _MAX_LABEL_WORDS and not valued and not has_digit(self.text)


class Sheet:
    """Lines that belong to no row. `first_row` is the index of the line with which the letterhead ends."""

    def __init__(self, lines: Sequence[Line], first_row: int | None = None) -> None:
        self.fragments = [fragment for line in lines for fragment in _fragments(line)]
        self.head = [each for each in self.fragments if first_row is None or each.line.index < first_row]
        pages = defaultdict(list)
        for fragment in self.fragments:
            pages[fragment.line.page].append(fragment)
        for page in pages.values():
            _link(sorted(page, key=lambda fragment: fragment.top))

    @cached_property
    def type_size(self) -> float:
        """The height of most of the letterhead's text."""
        return median(fragment.height for fragment in self.head or self.fragments)

    @cached_property
    def in_head(self) -> frozenset[Fragment]:
        return frozenset(self.head)

    def is_among_first(self, lines: int, fragment: Fragment) -> bool:
        return fragment in self.in_head and fragment.line.index - self.head[0].line.index < lines


def trimmed(words: Sequence[Word]) -> Sequence[Word]:
    """The words without the marks that stand alone at either end."""
    kept = [at for at, word in enumerate(words) if any(map(str.isalnum, word.text))]
    return words[kept[0] : kept[-1] + 1] if kept else ()


def wording(words: Sequence[Word]) -> str:
    """The words as printed, without the punctuation of the sentence around them."""
    return text_of(words).strip(',;:：=*_|©®™•·"“”')


def _label(words: Sequence[Word]) -> str | None:
    """The meaning of the label with which `words` end. "Number" only counts where nothing says whose it is."""
    start = max((at + 1 for at, word in enumerate(words[:-1]) if _ends_value(word.text)), default=0)
    own = trimmed(words[start:])
    found = [phrase for phrase in phrases(LABELS, own) if len(own) - phrase.end <= _MAX_BETWEEN]
    for phrase in reversed(found):
        whole = phrase.end == len(own) and (not phrase.start or own[phrase.start - 1].text.endswith("/"))
        # Neither "Branch name" nor "Account summary" is a label.
        if (phrase.meaning == "name" and not whole) or has("never_name", wording(own[phrase.end :])):
            continue
        if phrase.meaning != "bare_number" or (len(found) == 1 and phrase.end == len(own)):
            return phrase.meaning
    return None


def _ends_value(text: str) -> bool:
    return has_digit(text) or (len(text) > 1 and text.endswith(COLONS))


def _fragments(line: Line) -> list[Fragment]:
    runs = [list(line.cells[0].words)]
    for before, cell in pairwise(line.cells):
        if (before.is_text and cell.is_text) or cell.left - before.right > _SPACE * cell.height:
            runs.append([])
        runs[-1] += cell.words
    return [Fragment(tuple(part for word in run for part in _parts(word)), line) for run in runs]


def _parts(word: Word) -> list[Word]:
    """The word cut at its seams, each part with its share of the box."""
    texts = _SEAM.split(word.text)
    if len(texts) == 1:
        return [word]
    width = (word.right - word.left) / len(word.text)
    return [
        word._replace(
            text=word.text[start:end],
            left=word.left + start * width,
            right=word.left + end * width,
            offset=None if word.offset is None else word.offset + start,
        )
        for start, end in pairwise(accumulate(map(len, texts), initial=0))
    ]


def _link(page: Sequence[Fragment]) -> None:
    """Links each fragment to its neighbour on the right, and to the next line of its block."""
    tops = [fragment.top for fragment in page]
    for own in page:
        level, lower, end = (bisect_right(tops, own.top + own.height * by) for by in (-_LEVEL, _LEVEL, 1 + _LEADING))
        right = (other for other in page[level:lower] if other.left > own.left)
        own.after = min(right, key=lambda other: other.left, default=None)
        if own.after and (not own.after.before or own.after.before.left < own.left):
            own.after.before = own
        own.below = next((other for other in page[lower:end] if _is_aligned(own, other)), None)
        if own.below:
            own.below.above = own


def _is_aligned(upper: Fragment, lower: Fragment) -> bool:
    """Whether two fragments are flush left, flush right or centred; or a short one stands over a number."""
    left, right = lower.left - upper.left, lower.right - upper.right
    heads_number = left * right < 0 and upper.is_label and not tokens(lower.text)
    return heads_number or min(abs(left), abs(right), abs(left + right) / 2) < _ALIGNED * lower.height
