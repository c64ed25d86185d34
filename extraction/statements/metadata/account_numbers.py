"""Finds the lines that name an account, at which a statement's rows are split."""

import re
from collections.abc import Iterator, Sequence

from extraction.reading.document import Word
from extraction.statements.line import Detail, Line, words_of
from extraction.statements.vocabulary import DETAILS, tokens
from extraction.values.currencies import CODES

_NUMBER_PART = re.compile(r"\(?[A-Z0-9xX*•.…-]*[0-9*•][A-Z0-9xX*•./-]*\)?|[Xx]{2,}|[A-Z]{2,4}")
# In words: how far into its cell a label may begin, and how far after the label its value.
_LABEL_WITHIN, _VALUE_WITHIN = 4, 3
# The most blank space between a label and a value under it, and the most that their left edges differ.
_VALUE_GAP, _VALUE_INDENT = 1.5, 0.33
# A card is named by its last four digits. A line with more characters than this is a sentence.
_LAST_DIGITS, _MAX_LINE_LENGTH = 4, 129


def account_numbers(prose: Sequence[Line]) -> dict[int, Detail]:
    """The account that each line names, by the line's index."""
    found: dict[int, Detail] = {}
    for line, words in _labelled(prose):
        start = next(
            (at for at, word in enumerate(words[:_VALUE_WITHIN]) if _NUMBER_PART.fullmatch(word.text)), len(words)
        )
        start += start < len(words) and words[start].text in CODES
        end = next((at for at in range(start, len(words)) if not _NUMBER_PART.fullmatch(words[at].text)), len(words))
        while end > start and words[end - 1].text.isalpha():
            end -= 1
        number = Detail.of(words[start:end])
        if (
            sum(map(str.isdigit, number.value)) >= _LAST_DIGITS
            and len(line.text) <= _MAX_LINE_LENGTH
            and not line.amounts
        ):
            found.setdefault(line.index, number)
    return found


def same_account(first: Detail, second: Detail) -> bool:
    return same_number(first.value, second.value)


def same_number(first: str, second: str) -> bool:
    """Whether two numbers name one account: in full, by its last digits, or as an IBAN that holds its number."""
    short, long = sorted((re.sub(r"\D", "", number) for number in (first, second)), key=len)
    return short in long or (len(short) < len(long) and short[-_LAST_DIGITS:] == long[-_LAST_DIGITS:])


def _labelled(prose: Sequence[Line]) -> Iterator[tuple[Line, Sequence[Word]]]:
    """The words after each label of an account: in its cell, in the next, or below it."""
    for line, below in zip(prose, [*prose[1:], None], strict=False):
        for at, cell in enumerate(line.cells):
            matches = [match for match in DETAILS.matches(tokens(cell.text)) if match.meaning == "account"]
            if not matches or matches[0].start > _LABEL_WITHIN:
                continue
            owners = [index for index, word in enumerate(cell.words) for _ in tokens(word.text)]
            end = owners[min(matches[0].end, len(owners)) - 1] + 1
            rest = [word for word in cell.words[end:] if word.text not in (":", "#", "#:")]
            if rest:
                yield line, rest
            else:
                close = below.cells if below and line.gap_to(below) < _VALUE_GAP else ()
                under = [other for other in close if abs(other.left - cell.left) < _VALUE_INDENT * other.height]
                # Labels that stand one above the other have their values beside them.
                stacked = any(DETAILS.whole(other.text) for other in under)
                if at + 1 < len(line.cells):
                    yield line, line.cells[at + 1].words
                if under and not stacked:
                    yield line, words_of(under)
