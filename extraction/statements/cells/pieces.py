"""Joins the words and figures that a stray space has cut in pieces, as in "B alance" and "$1,679.8 9"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from extraction.reading.document import Page, Word
from extraction.reading.spans import SPACE, Span
from extraction.statements.cells.decimals import Decimals
from extraction.statements.vocabulary import BARE_LABELS, HEADINGS, LABELS, WORDS
from extraction.values.dates import PrintedDate, parse_date
from extraction.values.numbers import Number, NumberStyle, parse_number

# A gap narrower than this is no space in any font: between letters, and between digits.
_HAIR, _DIGIT_HAIR = 0.07, 0.13
# How far the pieces of a figure may overlap, as a scan's text layer sets them.
_OVERLAP = 0.25
# The mark of a footnote is smaller than the figure, or raised, by more than this.
_RAISED = 0.18
_MAX_PIECES = 4
# With fewer letters, two words make a known one by chance.
_MIN_LETTERS = 4
_UNFINISHED = re.compile(r".*[0-9][.,][0-9]{0,2}")
_FEW_DIGITS = re.compile(r"[^0-9]*[0-9]{1,3}")
_IN_FIGURE = frozenset("0123456789.,/")


def with_whole_words(line: Sequence[Word], page: Page) -> Sequence[Word]:
    """The line, with the pieces of each word joined. Plain text stays as it is, since its words are cited by offset."""
    if line[0].offset is not None:
        return line
    words, hair = [line[0]], _HAIR * (line[0].bottom - line[0].top)
    for word in line[1:]:
        before = words[-1]
        suspect = len(before.text) == 1 or len(word.text) == 1 or word.left - before.right < hair
        if suspect and before.text[-1].isalpha() and word.text[0].isalpha() and _are_one_word(before, word, page):
            words[-1] = before._replace(text=before.text + word.text, right=word.right)
        else:
            words.append(word)
    return words


def with_whole_figures(spans: list[Span], style: NumberStyle, decimals: Decimals) -> list[Span]:
    """A line's spans, with the pieces of each amount or date made one span."""
    cuts = {
        at
        for at, (span, after) in enumerate(pairwise(spans))
        if after.words[0].text[0] in _IN_FIGURE and _may_go_on(span.words[-1], after.words[0])
    }
    if not cuts:
        return spans
    whole: list[Span] = []
    at = 0
    while at < len(spans):
        end = at + 1
        while end - 1 in cuts and end - at < _MAX_PIECES:
            end += 1
        alone = not at or _gap(spans[at - 1].words[-1], spans[at].words[0]) > SPACE
        while end > at + 1 and not (value := _value(spans[at:end], style, decimals, opens_cell=alone)):
            end -= 1
        whole.append(
            Span(tuple(word for span in spans[at:end] for word in span.words), value) if end > at + 1 else spans[at]
        )
        at = end
    return whole


def _gap(before: Word, word: Word) -> float:
    return (word.left - before.right) / (before.bottom - before.top or 1)


def _are_one_word(before: Word, word: Word, page: Page) -> bool:
    """Whether two of these hold: no room is left between them, one is a lone letter, and they make a known word."""
    gap = _gap(before, word)
    touch = abs(gap) < _HAIR and page.origin == "text" and (before.top, before.bottom) == (word.top, word.bottom)
    letter = len(before.text) == 1 or len(word.text) == 1
    if gap > SPACE or touch == letter:
        return touch
    text = before.text + word.text
    return len(text) >= _MIN_LETTERS and _is_known(text) and not _is_known(max(before.text, word.text, key=len))


def _is_known(word: str) -> bool:
    return any(lexicon.whole(word) for lexicon in (LABELS, BARE_LABELS, HEADINGS, WORDS["start"], WORDS["end"]))


def _may_go_on(before: Word, word: Word) -> bool:
    """Whether a figure may go on in `word`: across no more than a space, in the same type and on the same level."""
    if before.text[-1] not in _IN_FIGURE:
        return False
    height = before.bottom - before.top
    smaller, raised = height - (word.bottom - word.top), abs(before.bottom - word.bottom)
    return -_OVERLAP < _gap(before, word) <= SPACE and max(abs(smaller), raised) < _RAISED * height


def _value(
    pieces: Sequence[Span], style: NumberStyle, decimals: Decimals, *, opens_cell: bool
) -> Number | PrintedDate | None:
    """The amount or full date that `pieces` make together, unless they could be values of their own.

    Across a real space, what stands before it must be unfinished, as "41,9" is. Where the pieces touch, it may also
    be the first digits of a cell. The 12 of "Shop 12" is no part of the amount that it runs into.
    """
    texts = [piece.text for piece in pieces]
    touching = [_gap(a.words[-1], b.words[0]) < _DIGIT_HAIR for a, b in pairwise(pieces)]
    number = parse_number("".join(texts), style.decimal)
    if not number:
        date = parse_date("".join(texts)) if all(touching) else None
        return date if date and date.has_year else None
    if number.places != decimals.places or not (number.places or number.grouped):
        return None
    begins = opens_cell or not texts[0][0].isdigit()
    for at, touches in enumerate(touching, 1):
        head = "".join(texts[:at])
        unfinished = _UNFINISHED.fullmatch(head) or texts[at][0] in ".,"
        if touches:
            sure = unfinished or (begins and (_FEW_DIGITS.fullmatch(head) or "," in head or "." in head))
        else:
            sure = unfinished and begins and not decimals.vary
        if not sure:
            return None
    return number
