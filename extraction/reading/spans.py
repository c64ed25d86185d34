"""Finds the whole numbers and dates in a line of words."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from extraction.reading.document import Word
from extraction.values.currencies import CODES, SYMBOLS
from extraction.values.dates import PrintedDate, is_date_word, is_weekday, month_number, parse_date
from extraction.values.numbers import Number, NumberStyle, parse_number

# In line heights: wider than a space in any font, and narrower than two in a fixed-width one.
SPACE = 0.75

_DIGIT = re.compile(r"\d")
_DASHES = ("-", "–", "—")
_AFFIXES = CODES | set(SYMBOLS) | set("-+−–()")
_SIGNED_SYMBOL = re.compile(r"[-+−–(]\D{1,3}")
_BARRED = re.compile(r"\||[^|]+")
_TOUCHING = tuple(
    re.compile(pattern)
    for pattern in (
        r"([-−]?[0-9,]+\.[0-9]{2}(?:[CD][Rr])?)([-−]?[0-9,]+\.[0-9]{2}(?:[CD][Rr]|-)?)",
        r"([-−]?[0-9.]+,[0-9]{2})([-−]?[0-9.]+,[0-9]{2}-?)",
        r"([€£$])([0-9]+/[0-9]+)",
        r"([0-9,]+\.[0-9]{2})(/[-=])",
        r"([€£$][0-9,]+\.[0-9]{2})([.,;])",
        # A period with no spaces around the dash or word that joins its ends.
        r"([0-9]{1,2}[/.][0-9]{1,2}[/.][0-9]{2,4})([-–]|[a-z]{1,7})([0-9]{1,2}[/.][0-9]{1,2}[/.][0-9]{2,4})",
        r"(.*\d日|[A-Z]?\d+[/.]\d+[/.]\d+)([~～〜至])(.*\d日|[A-Z]?\d+[/.]\d+[/.]\d+)",
        # A label that runs into its date.
        r"([a-z]{2,})([0-9]{1,2}/[0-9]{1,2}/[0-9]{4})",
        r"((?:19|20)[0-9]{2})([a-z]{2,7})([A-Z][a-z]+)",
        r"([0-9]{2}[-/.][0-9]{2}[-/.](?:20)?[0-9]{2})([0-9]{2}[-/.][0-9]{2}[-/.][0-9]{2,4}|[A-Za-z].+)",
        r"([0-9]{4}-[0-9]{2}-[0-9]{2})(T[0-9:.]+(?:Z|[-+][0-9:]{2,5})?)",
        r"(.*[^.])?(\.{4,})([^.].*)?",
        r"(.*[^\W\d]:)([-$€£]?[0-9][0-9,.]*[.,][0-9]{2}|[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4})",
    )
)


class Span(NamedTuple):
    """The words of one number or date, or a single word that is part of neither."""

    words: tuple[Word, ...]
    value: Number | PrintedDate | None = None

    @property
    def text(self) -> str:
        words = self.words
        return words[0].text if len(words) == 1 else " ".join([word.text for word in words])


def find_spans(line: Sequence[Word], style: NumberStyle | None = None) -> list[Span]:
    """All of `line`, from left to right. A value is always taken whole: with its sign, groups and currency."""
    style = style or NumberStyle()
    # A scan may have a bar for a 1, as in |4/03/2024, but a typed table has several on a line.
    if sum([word.text.count("|") for word in line if "|" in word.text]) > 2:
        line = [part for word in line for part in parts_of(word, map(re.Match.span, _BARRED.finditer(word.text)))]
    words = [part for word in line for part in _untouched(word)]
    height = widest_space(words) / SPACE
    gaps = [(right.left - left.right) / (height or 1) for left, right in pairwise(words)]
    digits = [bool(_DIGIT.search(word.text)) for word in words] + [False, False]
    spans: list[Span] = []
    at = 0
    while at < len(words):
        text = words[at].text
        span = None
        if digits[at] or ((digits[at + 1] or digits[at + 2]) and _opens_date(text)):
            span = _date(words[at : at + 7], gaps[at : at + 6], style)
        if not span and (digits[at] or text in _AFFIXES or _SIGNED_SYMBOL.fullmatch(text)):
            span = _number(words[at : at + 8], gaps[at : at + 7], style)
        spans.append(span or Span((words[at],)))
        at += len(spans[-1].words)
    return spans


def widest_space(words: Sequence[Word]) -> float:
    """The widest gap that is still a space, in points. A scan's boxes hug the ink, so height alone can mislead."""
    height = max([word.bottom - word.top for word in words])
    letter = sum([word.right - word.left for word in words]) / sum([len(word.text) for word in words])
    return max(SPACE * height, min(1.5 * letter, 1.1 * height))


def _runs(words: Sequence[Word], gaps: Sequence[float], widest: float, joins: Callable[[str], bool]) -> list[Span]:
    """The openings of `words` that cross no gap wider than `widest`, nor a word that `joins` refuses; longest first."""
    reach = 1
    while reach < len(words) and gaps[reach - 1] <= widest and joins(words[reach].text):
        reach += 1
    return [Span(tuple(words[:size])) for size in range(reach, 0, -1)]


@lru_cache(maxsize=4096)
def _opens_date(text: str) -> bool:
    return bool(month_number(text.lstrip("("))) or is_weekday(text) or is_date_word(text)


def _joins_date(text: str) -> bool:
    if len(text) <= 3 or (len(text) <= 6 and not text.isalpha()) or (text.endswith("日") and text[0].isdigit()):
        return True
    return bool(month_number(text.strip("0123456789-/.,"))) or is_date_word(text)


def _joins_number(text: str) -> bool:
    return len(text) <= 4 or not text[0].isalpha()


def _date(words: Sequence[Word], gaps: Sequence[float], style: NumberStyle) -> Span | None:
    if _is_serial(words, gaps):
        return None
    # A fixed-width "Jan  3" is padded with a second space.
    for run in _runs(words[:6], gaps, 2 * SPACE, _joins_date):
        size, text = len(run.words), run.text
        if not (date := parse_date(text)):
            continue
        if size == 1 and style.decimal != "," and re.fullmatch(r"[0-9]+\.[0-9]+\.?", text) and text[-1] != ".":
            return None
        short_year = size > 1 and date.has_year and len(run.words[-1].text) == 2
        # In "02 Jan 03 Jan", 03 is no year.
        if short_year and size < len(words) and _starts_date(words[size - 1 :]):
            continue
        # Nor is a cheque's number in the next column.
        if size > 1 and date.has_year and gaps[size - 2] > max(SPACE, 1.5 * min(gaps[: size - 2], default=0)):
            continue
        if size > 1 and not re.search(r"[^\W\d]", text) and (not date.has_year or max(gaps[: size - 1]) > SPACE):
            continue
        return Span(run.words, date)
    return None


def _is_serial(words: Sequence[Word], gaps: Sequence[float]) -> bool:
    """In "17  Feb 10, 2024", 17 is the row's number."""
    if len(words) < 3 or not words[0].text.isdigit() or not month_number(words[1].text):
        return False
    day = words[2].text.rstrip(",")
    return day.isdigit() and len(day) <= 2 and (gaps[0] > max(SPACE, 1.5 * gaps[1]) or _has_year(words[1:4]))


def _has_year(words: Sequence[Word]) -> bool:
    date = parse_date(" ".join(word.text for word in words))
    return bool(date and date.has_year and words[1].text.endswith(","))


def _starts_date(words: Sequence[Word]) -> bool:
    day, month = words[:2]
    return bool(month_number(month.text)) and month.left - day.right < SPACE * (day.bottom - day.top)


def _number(words: Sequence[Word], gaps: Sequence[float], style: NumberStyle) -> Span | None:
    for run in _runs(words, gaps, SPACE, _joins_number):
        size = len(run.words)
        if not style.spaced and sum(bool(_DIGIT.search(word.text)) for word in run.words) > 1:
            continue
        # A sign or symbol between two numbers belongs to the second, unless it is closer to the first.
        leads_on = 1 < size < len(words) and gaps[size - 1] <= min(SPACE, gaps[size - 2] + 0.05)
        if leads_on and run.words[-1].text in _AFFIXES and re.fullmatch(r"[0-9.,]+", words[size].text):
            continue
        # A dash before a bare whole number is more often a range or a separator, as in "1 May - 31 May".
        if (
            size == 2
            and run.words[0].text in _DASHES
            and (run.words[1].text.isdigit() or parse_date(run.words[1].text))
        ):
            continue
        if number := parse_number(run.text, style.decimal):
            return Span(run.words, number)
    return None


def _untouched(word: Word) -> Sequence[Word]:
    """Parts a word in which two columns touch."""
    if len(word.text) < 4 or word.text.isalpha() or word.text.isdigit():
        return (word,)
    match = next((match for pattern in _TOUCHING if (match := pattern.fullmatch(word.text))), None)
    if not match:
        return (word,)
    return parts_of(word, map(match.span, range(1, len(match.groups()) + 1)))


def parts_of(word: Word, spans: Iterable[tuple[int, int]]) -> list[Word]:
    """The word's box is shared out by characters."""
    edges = [0, *accumulate(0.5 if letter in ".," else 1 for letter in word.text)]
    scale = (word.right - word.left) / edges[-1]
    return [
        word._replace(
            text=word.text[start:end],
            left=word.left + edges[start] * scale,
            right=word.left + edges[end] * scale,
            offset=None if word.offset is None else word.offset + start,
        )
        for start, end in spans
        if start < end
    ]
