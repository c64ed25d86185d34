"""Numbers that are written in words or with a multiplier: "twenty-four", "third", "$5M", "2.5 lakh", 3万5千."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import Literal, NamedTuple

from extraction.schemas.text.conversions.words import WORDS, either
from extraction.values.currencies import CURRENCY_PATTERN

# In characters: how much of a document tells its languages.
_SAMPLE = 20_000
# A language with this share of the leading one's common words is read too.
_SECOND_LANGUAGE = 0.5
# A smaller multiplier of one character also opens units, as 千 does 千米.
_SMALLEST_SURE = 10_000
# A smaller multiplier in letters follows no digits: "50 cent" is no 5,000.
_SMALLEST_AFTER_DIGITS = 1000
# The most parts of one word, such as "zweihundertvierundzwanzig".
_MOST_PARTS = 12
# The value of the first number in each of a language's lists, and the step to the next.
_COUNTING = {"small": (0, 1), "tens": (20, 10), "hundreds": (200, 100)}
# French counts on from these to nineteen: "soixante-douze".
_SCORES = (60, 80)

_Kind = Literal["digits", "words", "multiplier", "letter"]


def _powers(table: Mapping[str, str]) -> dict[str, int]:
    return {word: 10 ** int(power) for power, words in table.items() for word in words.split()}


_NUMBERS = WORDS["numbers"]
_NUMERALS = {each: int(unicodedata.numeric(each)) for each in _NUMBERS["numerals"]}
_NUMERALS |= dict.fromkeys(_NUMBERS["numerals_for_two"], 2)
_MULTIPLIERS, _LETTERS = _powers(_NUMBERS["multipliers"]), _powers(_NUMBERS["letters"])
_CHARACTERS = "".join(word for word in (*_MULTIPLIERS, *_NUMERALS) if len(word) == 1)
_TOKEN = re.compile(rf"[{_CHARACTERS}]|[^\W\d_\u3040-\ud7a3]+(?:-[^\W\d_]+)*")
_MONEY = re.compile(CURRENCY_PATTERN)
# A till prints a tax code right after a price: $3.99B.
_CENTS = re.compile(r"[.,]\d\d$")


class WordedNumber(NamedTuple):
    start: int
    end: int
    value: Decimal
    # Whether the digits within it surely are not the number: the 5 of "$5M" is not, but that of "5M" may be metres.
    replaces_digits: bool = False


class _Term(NamedTuple):
    start: int
    end: int
    value: Decimal
    kind: _Kind

    @property
    def multiplies(self) -> bool:
        return self.kind in ("multiplier", "letter")

    @property
    def is_word(self) -> bool:
        return self.end - self.start > 1


class _Language:
    """The number words of one language."""

    def __init__(self, name: str) -> None:
        table = WORDS["languages"][name]
        self.joiners: list[str] = table.get("joiners", "").split()
        self.after_multiplier: list[str] = table.get("after_multiplier", "").split()
        self._multipliers = _powers(table["multipliers"])
        self._values = self._multipliers | {
            word: first + step * at
            for key, (first, step) in _COUNTING.items()
            for at, words in enumerate(table.get(key, "").split(","))
            for word in words.split()
        }
        part, joiner = either(self._values), either(self.joiners)
        rest = rf"(?:-?(?:(?:{joiner})-?)?(?:{part})){{0,{_MOST_PARTS}}}(?![^\W\d_])"
        self._word = re.compile(rf"(?<![^-])(?:{part}){rest}")
        self._part = re.compile(rf"(?:{part})(?={rest})")

    def terms(self, token: re.Match[str]) -> Iterator[_Term]:
        """The parts of a word, or of words with hyphens, that are numbers: "vierundzwanzig" has 4 and 20."""
        lower = token[0].lower()
        for word in self._word.finditer(lower) if len(lower) == len(token[0]) else ():
            for part in self._part.finditer(lower, *word.span()):
                kind: _Kind = "multiplier" if part[0] in self._multipliers else "words"
                yield _Term(
                    token.start() + part.start(), token.start() + part.end(), Decimal(self._values[part[0]]), kind
                )


_language = cache(_Language)


def languages_of(text: str) -> tuple[str, ...]:
    """The languages in which the numbers of `text` are read: those whose common words it has, or else English."""
    counts = Counter(re.findall(r"\w+", text[:_SAMPLE].lower()))
    scores = {name: sum(counts[word] for word in each["common"].split()) for name, each in WORDS["languages"].items()}
    least = max(_SECOND_LANGUAGE * max(scores.values()), 1)
    return tuple(language for language, score in scores.items() if score >= least) or ("en",)


def worded_numbers(
    text: str, start: int, end: int, digits: Iterable[tuple[int, int, Decimal]], languages: Sequence[str]
) -> Iterator[WordedNumber]:
    """The numbers in `text[start:end]` that are more than digits. `digits` has the extent and value of the others."""
    spoken = [_language(name) for name in languages]
    tokens = list(_TOKEN.finditer(text, start, end))
    terms = [*(term for each in spoken for token in tokens for term in each.terms(token)), *_of_any_language(tokens)]
    if not terms:
        return
    terms += [_Term(*each, "digits") for each in digits]
    for run in _runs(text, terms, spoken):
        first, last = run[0], run[-1]
        if len(run) > 1 or first.kind != "digits":
            yield WordedNumber(first.start, last.end, _total(run), _replaces_digits(text, run))


def _replaces_digits(text: str, run: Sequence[_Term]) -> bool:
    if run[0].kind != "digits":
        return False
    printed = text[run[0].start : run[0].end]
    if run[-1].kind == "letter":
        return bool(_MONEY.search(printed) and not _CENTS.search(printed))
    return any(term.multiplies and (term.is_word or term.value >= _SMALLEST_SURE) for term in run)


def _of_any_language(tokens: Sequence[re.Match[str]]) -> Iterator[_Term]:
    for token in tokens:
        if value := _MULTIPLIERS.get(token[0].lower()):
            yield _Term(*token.span(), Decimal(value), "multiplier")
        elif token[0] in _NUMERALS:
            yield _Term(*token.span(), Decimal(_NUMERALS[token[0]]), "words")
        elif token[0] in _LETTERS and token.string[token.start() - 1 : token.start()].isdigit():
            yield _Term(*token.span(), Decimal(_LETTERS[token[0]]), "letter")


def _runs(text: str, terms: Iterable[_Term], spoken: Sequence[_Language]) -> list[list[_Term]]:
    """The terms of each number. Of terms that overlap, the first and then the longest is taken."""
    runs: list[list[_Term]] = []
    ordered = sorted(terms, key=lambda term: (term.start, -term.end))
    multiplied = {term.start - gap for term in ordered if term.multiplies for gap in (0, 1)}
    for term in ordered:
        last = runs[-1][-1] if runs else None
        if last and term.start < last.end:
            continue
        gap = text[last.end : term.start].lower() if last else ""
        if last and _joins(last, gap, term, spoken):
            if _goes_on(runs[-1], term, gap, is_multiplied=term.end in multiplied):
                runs[-1:] = _parted([*runs[-1], term])
                continue
            if last.kind == "digits" and term.multiplies:
                continue
        # A multiplier needs no "one" before it in "a million" and 十五. Alone, 万 and 만 are parts of other words.
        if not term.multiplies or term.is_word or term.value == 10:
            runs.append([term])
    return runs


def _joins(last: _Term, gap: str, term: _Term, spoken: Sequence[_Language]) -> bool:
    """Whether `gap` may lie within a number: it is a space, a hyphen or a word such as "and"."""
    if not (word := gap.strip(" -\n")):
        return " -" not in gap
    return term.kind == "words" and any(
        word in each.joiners or (last.multiplies and word in each.after_multiplier) for each in spoken
    )


def _parted(run: list[_Term]) -> list[list[_Term]]:
    """`run` as two numbers if its last multiplier repeats one, as in "two hundred and three hundred"."""
    earlier = [at for at, term in enumerate(run[:-1]) if term.multiplies and term.value >= run[-1].value]
    if run[-1].multiplies and earlier and run[earlier[-1]].value == run[-1].value:
        return [run[: earlier[-1] + 1], run[earlier[-1] + 1 :]]
    return [run]


def _goes_on(run: Sequence[_Term], term: _Term, gap: str, *, is_multiplied: bool) -> bool:
    """Whether `term` belongs to the number whose `run` of terms ends a `gap` before it."""
    last = run[-1]
    if term.multiplies:
        is_small_word = term.is_word and term.value < _SMALLEST_AFTER_DIGITS
        # A smaller one follows in "mille cent" and 二百十.
        return term.value != last.value if last.multiplies else not (last.kind == "digits" and is_small_word)
    if last.kind == "multiplier":
        in_words = term.kind == "words" and run[0].kind != "digits"
        return 0 <= term.value < last.value and (not gap or is_multiplied or in_words)
    if not last.kind == term.kind == "words":
        return False
    if last.value < 10:
        # The zero of 一百零五 only holds a place. German and Dutch put the unit first, within one word.
        return not gap if last.value == 0 else gap.isalpha() and term.value in range(20, 100, 10)
    room = 20 if last.value in _SCORES else 100 if last.value > 100 else 10 if last.value % 10 == 0 else 0
    return last.value >= 20 and 0 < term.value < room


def _total(run: Sequence[_Term]) -> Decimal:
    """The value of a number's terms: each multiplier applies to the smaller parts right before it."""
    parts: list[Decimal] = []
    for before, term in zip([None, *run], run, strict=False):
        if not term.multiplies:
            parts.append(abs(term.value))
            continue
        factors = [] if before is None or before.multiplies else [parts.pop()]
        while parts and parts[-1] < term.value:
            factors.append(parts.pop())
        parts.append(sum(factors or [Decimal(1)], Decimal(0)) * term.value)
    total = sum(parts, Decimal(0)).copy_sign(run[0].value)
    return Decimal(int(total)) if total == int(total) else total
