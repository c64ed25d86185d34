"""Finds the dates that frame a statement: its period, and the day on which it was made."""

import re
from calendar import monthrange
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise, takewhile

from extraction.statements.kinds import BALANCES
from extraction.statements.line import Cell, Line, words_of
from extraction.statements.vocabulary import DETAILS, HEADINGS, LABELS, WORDS, is_word, says, tokens
from extraction.values.dates import month_number, parse_date

_DAYS = (
    r"(?P<first>[0-9]{1,2})(?:st|nd|rd|th|er|\.)? ?(?P<until>[-–—]|[a-z]{1,7}) ?(?P<last>[0-9]{1,2})(?:st|nd|rd|th|\.)?"
)
_DAY_RANGES = (
    re.compile(rf"\b(?P<month>[^\W\d]{{3,}})\.? {_DAYS},? (?P<year>20[0-9]{{2}})\b"),
    re.compile(rf"(?<![0-9/.-]){_DAYS} (?:de )?(?P<month>[^\W\d]{{3,}})\.?,? (?:de )?(?P<year>20[0-9]{{2}})\b"),
)
MONTH_AND_YEAR = re.compile(r"([^\W\d]{3,})[ ,./-]+(?:de )?(20[0-9]{2})\b")
# So many words before a date say whose it is.
_OWN_LABEL_WORDS = 4
# How many of the first lines are searched for a period that is not printed as two dates.
_HEAD_LINES = 40
# A period's end is on one of so many lines under its start: a block beside them may have lines of its own.
_STACKED_LINES = 2
# A period on another page is the same kind if as many letters of its label are the same, and its line as far left.
_LABEL_LETTERS, _SAME_PLACE = 12, 4.5
# In words: the longest text between a period's dates, and the longest label of a date.
_MAX_JOINING_WORDS, _MAX_LABEL_WORDS = 3, 7


def find_periods(prose: Sequence[Line]) -> list[tuple[Cell, Cell]]:
    """The statement's period, and its like on other pages of a file that holds several months."""
    found = [
        (line, first, last)
        for line in prose
        for first, between, last in zip(line.cells, line.cells[1:], line.cells[2:], strict=False)
        if first.date and last.date and last.date.has_year and _joins_dates(between.text)
    ]
    if not found:
        start, end = (labelled_date(prose[:_HEAD_LINES], meaning) for meaning in ("first_day", "last_day"))
        return (
            [(start, end)]
            if start and end and start is not end
            else _days_of_a_month(prose) or whole_months(prose, "period") or _stacked(prose[:_HEAD_LINES])
        )
    found = [entry for entry in found if not is_other_period(entry[0])] or found
    early = [entry for entry in found if entry[0].page == found[0][0].page]
    model, opening, _ = next((entry for entry in early if "period" in DETAILS.meanings(entry[0].text)), found[0])
    return [
        (first, last)
        for line, first, last in found
        if first is opening
        or (
            line is not model
            and label_of(line) == label_of(model)
            and abs(line.left - model.left) < _SAME_PLACE * line.height
        )
    ]


def is_other_period(line: Line) -> bool:
    """Whether the words before a line's last date say that its range is of something else, such as an offer."""
    labels = list(dropwhile(lambda cell: not cell.date, reversed(line.cells)))
    label = next((cell.text for cell in labels if cell.is_text and not _joins_dates(cell.text)), "")
    return says("other_period", label) and not says("statement", label)


def _stacked(prose: Sequence[Line]) -> list[tuple[Cell, Cell]]:
    """A period whose ends stand one under the other, each after its word.

    From       06/01/25
    Through    06/30/25
    """

    def after(kind: str, line: Line) -> list[Cell]:
        pairs = pairwise(line.cells)
        return [cell for word, cell in pairs if cell.date and cell.date.has_year and is_word(kind, word.text)]

    return [
        (first, last)
        for at, line in enumerate(prose)
        for first in after("since", line)
        for below in prose[at + 1 : at + 1 + _STACKED_LINES]
        for last in after("until", below)
        if last.overlap(first.left, first.right) > 0
    ][:1]


def _days_of_a_month(prose: Sequence[Line]) -> list[tuple[Cell, Cell]]:
    """A period that names its month once: "March 1-31, 2025" or "1 to 31 March 2025"."""
    for line in prose[:_HEAD_LINES]:
        for match in filter(None, (form.search(line.text) for form in _DAY_RANGES)):
            first, last = (parse_date(f"{match[day]} {match['month']} {match['year']}") for day in ("first", "last"))
            if first and last and _joins_dates(match["until"]):
                cell = _cell_at(line, *match.span())
                return [(replace(cell, date=first), replace(cell, date=last))]
    return []


def whole_months(prose: Sequence[Line], label: str, *, bare: bool = False) -> list[tuple[Cell, Cell]]:
    """A period that is only named, as "March 2025" or "January 2025 - March 2025".

    Its line has a word of the vocabulary's that means `label` or, if it may be `bare`, nothing else.
    """
    for line in (line for line in prose[:_HEAD_LINES] if not any(cell.date for cell in line.cells)):
        named = [(match, month) for match in MONTH_AND_YEAR.finditer(line.text) if (month := month_number(match[1]))]
        if not named:
            continue
        (first, start), (last, end), before = named[0], named[-1], line.text[: named[0][0].start()]
        labelled = label in DETAILS.meanings(before) or (label in WORDS and says(label, line.text))
        if (labelled and is_own_label(before)) or (bare and first[0] == line.text):
            days = f"{first[2]}-{start}-1", f"{last[2]}-{end}-{monthrange(int(last[2]), end)[1]}"
            cell = _cell_at(line, first.start(), last.end())
            return [(replace(cell, date=parse_date(days[0])), replace(cell, date=parse_date(days[1])))]
    return []


def is_own_label(text: str) -> bool:
    """Whether a date after these words is the statement's own, unlike one after "Customer since" or "Card expires"."""
    words = tokens(text)[-_OWN_LABEL_WORDS:]
    known = {
        at for lexicon in (DETAILS, HEADINGS, LABELS, WORDS["filler"], WORDS["until"]) for at in lexicon.known(words)
    }
    named = WORDS["statement"].matches(words) or any(match.meaning in BALANCES for match in LABELS.matches(words))
    return bool(named) or (len(known) == len(words) and "other" not in HEADINGS.meanings(" ".join(words)))


def _cell_at(line: Line, start: int, end: int) -> Cell:
    """The words that print these characters of the line's text."""
    return Cell.of(words_of(line.cells)[line.text.count(" ", 0, start) : line.text.count(" ", 0, end) + 1])


def is_period(line: Line) -> bool:
    """Whether `line` is a range of dates and nothing else."""
    cells = line.cells
    return len(cells) == 3 and bool(cells[0].date and cells[2].date) and _joins_dates(cells[1].text)


def label_of(line: Line) -> tuple[str, ...]:
    """The words right before a line's first date, by which the same period is known on another page."""
    before = list(takewhile(lambda cell: not cell.date, line.cells))
    return tokens(before[-1].text[:_LABEL_LETTERS]) if before else ()


def _joins_dates(text: str) -> bool:
    dashes = ("-", "–", "—", "~", "～", "〜", "−", "--")
    # A label or a time zone may stand on one side of the dash.
    return (len(words := text.split()) <= _MAX_JOINING_WORDS and (words[0] in dashes or words[-1] in dashes)) or bool(
        is_word("until", text)
    )


def labelled_date(prose: Sequence[Line], meaning: str) -> Cell | None:
    """The first date beside or under a label with that meaning among the vocabulary's details."""
    for line, below in zip(prose, [*prose[1:], None], strict=False):
        for at, label in enumerate(line.cells):
            if meaning in DETAILS.meanings(label.text) and len(label.words) <= _MAX_LABEL_WORDS:
                under = [cell for cell in below.cells if cell.overlap(label.left, label.right) > 0] if below else []
                dates = (cell for cell in (*line.cells[at + 1 : at + 2], *under) if cell.date and cell.date.has_year)
                if date := next(dates, None):
                    return date
    return None
