"""Gives a Dr or Cr between an amount and a balance to the balance, where it cannot be the amount's."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from extraction.reading.document import Word
from extraction.reading.spans import Span
from extraction.result import Direction
from extraction.statements.vocabulary import HEADINGS
from extraction.values.numbers import MARKS, Number


@dataclass(frozen=True, slots=True)
class Ending:
    """The end of a line: an amount, a mark, and a balance with neither sign nor mark."""

    # The position of the amount among the line's spans.
    start: int
    amount: Number
    amount_words: tuple[Word, ...]
    mark: Direction
    mark_word: Word
    balance: Number
    balance_words: tuple[Word, ...]

    @property
    def is_nearer_to_balance(self) -> bool:
        word = self.mark_word
        return self.balance_words[0].left - word.right < word.left - self.amount_words[-1].right

    def spans(self) -> list[Span]:
        """The amount, and the balance with its mark."""
        balance = Span((self.mark_word, *self.balance_words), replace(self.balance, mark=self.mark))
        return [Span(self.amount_words, replace(self.amount, mark=None)), balance]


def with_leading_marks(lines: list[list[Span]]) -> list[list[Span]]:
    """The lines, with each mark that leads a balance made part of it.

    2 Mar    Grocer   -20.00   DR 9,020.00
    14 Mar   Wages     80.00   DR 8,940.00
    """
    endings = {at: ending for at, spans in enumerate(lines) if (ending := _ending(spans))}
    if endings and _lead_balances(endings) and not _are_descriptions(endings, lines):
        for at, ending in endings.items():
            lines[at] = lines[at][: ending.start] + ending.spans()
    return lines


def _ending(spans: Sequence[Span]) -> Ending | None:
    balance = spans[-1].value
    if len(spans) < 2 or not isinstance(balance, Number) or balance.mark or balance.sign:
        return None
    word = spans[-2].words[-1]
    if not (mark := MARKS.get(word.text.lower().rstrip("."))):
        return None
    # A mark that is only a space from the amount was read with it.
    start = len(spans) - (2 if spans[-2].value else 3)
    amount = spans[start].value if start >= 0 else None
    if not isinstance(amount, Number) or (amount.mark and not spans[-2].value):
        return None
    words = tuple(other for other in spans[start].words if other is not word)
    return Ending(start, amount, words, mark, word, balance, spans[-1].words)


def _are_descriptions(endings: Mapping[int, Ending], lines: Sequence[Sequence[Span]]) -> bool:
    """Whether the marks stand under the heading of descriptions, or where as many other rows have words."""
    places = {(ending.mark_word.page, round(ending.mark_word.left)) for ending in endings.values()}
    flush = [
        (span, spans[-1])
        for at, spans in enumerate(lines)
        for span in spans
        if at not in endings and not span.value and (span.words[0].page, round(span.words[0].left)) in places
    ]
    worded = sum(isinstance(last.value, Number) and span.text.lower().rstrip(".") not in MARKS for span, last in flush)
    return worded >= len(endings) or any(HEADINGS.whole(span.text) == "description" for span, _ in flush)


def _lead_balances(endings: Mapping[int, Ending]) -> bool:
    """Whether the marks cannot be the amounts': one stands beside both signs, or where balances both rise and fall.

    Failing that, whether there is only one mark, nearer to the balances, and every amount has a sign already.
    """
    signs: dict[Direction, set[bool]] = defaultdict(set)
    before = None
    rises: dict[Direction, list[bool]] = defaultdict(list)
    for ending in endings.values():
        signs[ending.mark].add(ending.amount.sign == "-")
        step = ending.balance.value - before.balance.value if before and before.mark == ending.mark else None
        if step and abs(step) == ending.amount.size:
            rises[ending.mark].append(step > 0)
        before = ending
    if any(len(set(found)) > 1 for found in (*signs.values(), *rises.values())):
        return True
    return len(signs) == 1 and all(ending.amount.sign and ending.is_nearer_to_balance for ending in endings.values())
