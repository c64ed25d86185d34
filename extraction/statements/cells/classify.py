"""Turns lines of words into lines of cells: dates, amounts and runs of text."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import filterfalse

from extraction.hints import ColumnHint
from extraction.reading.document import Page, Word
from extraction.reading.spans import Span, find_spans, widest_space
from extraction.statements.cells.broken_figures import with_unbroken_figures
from extraction.statements.cells.decimals import Decimals, decimals_by_page, with_headed_amounts
from extraction.statements.cells.false_marks import false_marks
from extraction.statements.cells.leading_marks import with_leading_marks
from extraction.statements.cells.pieces import with_whole_figures, with_whole_words
from extraction.statements.cells.points import with_points
from extraction.statements.cells.sheet_figures import with_sheet_figures
from extraction.statements.cells.short_years import with_era_years
from extraction.statements.cells.signs import (
    own_marks,
    with_marks,
    with_marks_below,
    with_minus_above,
    without_filler_signs,
)
from extraction.statements.cells.split_dates import with_leading_date, with_loose_dates
from extraction.statements.kinds import (
    BALANCES,
)
from extraction.statements.line import Cell, Line
from extraction.statements.vocabulary import LABELS, is_word
from extraction.values.currencies import SYMBOLS
from extraction.values.dates import PrintedDate
from extraction.values.numbers import Number, NumberStyle, number_style

_IDENTIFIER = re.compile(r"0[0-9]+|[0-9]{10,}")
_RULE = re.compile(r"[|¦\u2500-\u257f†‡⧫♦◆¨þ☐□❑]+|[-+=_.|…·]{4,}|/[-=]")
_SPACED_RULE = 3
_BULLET = re.compile(r"[-–•*]|[0-9]{1,3}[.)]")
# Beside the label of a balance, a smaller whole number is a footnote's, and one of these a year.
_MIN_ROUND_BALANCE, _YEARS = 100, range(2001, 2100)


def read_number_style(pages: Sequence[Page]) -> NumberStyle:
    if pages and pages[0].sheet and pages[0].sheet.decimal and all(page.sheet for page in pages):
        return NumberStyle(pages[0].sheet.decimal)
    return number_style(text for page in pages for line in page.lines for text in _votes(line))


def read_lines(pages: Sequence[Page], style: NumberStyle, hints: Sequence[ColumnHint] = ()) -> list[Line]:
    """The pages' lines, with each amount joined to its sign and each date made whole."""
    printed = [with_whole_words(line, page) for page in pages for line in with_unbroken_figures(page.lines)]
    spanned = [spans for line in printed if (spans := _without_rules(find_spans(line, style)))]
    sheets = {page.number: page.sheet for page in pages if page.sheet}
    spanned = with_sheet_figures(spanned, sheets, style, hints)
    decimals = decimals_by_page(spanned)
    spanned = with_leading_marks(
        [with_whole_figures(spans, style, decimals[spans[0].words[0].page]) for spans in spanned]
    )
    marks = own_marks(spanned)
    worded = [[word for span in spans for word in span.words] for spans in spanned]
    celled = [
        with_leading_date(_cells(spans, decimals[words[0].page], widest_space(words)))
        for spans, words in zip(spanned, worded, strict=True)
    ]
    false, lines = false_marks(celled, marks), []
    for index, (words, cells) in enumerate(zip(worded, celled, strict=True)):
        page, top, bottom = words[0].page, min(word.top for word in words), max(word.bottom for word in words)
        kept = tuple(filterfalse(_is_currency_sign, with_marks(cells, marks, false)))
        lines.append(Line(index, page, top, bottom, kept, in_sheet=page in sheets))
    lines = with_marks_below(with_minus_above([line for line in lines if line.cells]))
    lines = with_headed_amounts(with_loose_dates(with_era_years(without_filler_signs(lines)), sheets), hints)
    return with_points(lines, min((each.places for each in decimals.values()), default=0))


def _votes(line: Sequence[Word]) -> Iterator[str]:
    """The words that vote on the decimal mark.

    One that opens a cell counts thrice, since narrations write times and foreign amounts in their own way.
    """
    right = 0.0
    for word in line:
        if word.text[-1].isdigit() and word.left - right > word.bottom - word.top and right:
            yield from (word.text, word.text)
        yield word.text
        right = word.right


def _without_rules(spans: Sequence[Span]) -> list[Span]:
    """The spans, less rules and dot leaders drawn with characters, tick boxes, bullets and the marks of footnotes."""
    if len(spans) > 2 and isinstance(spans[1].value, PrintedDate) and _BULLET.fullmatch(spans[0].text):
        spans = spans[1:]
    if len(spans) > _SPACED_RULE and _is_rule(spans[:_SPACED_RULE]):
        # - - - - Deposits - - - -
        spans = [span for span in spans if span.text != spans[0].text] if not any(s.value for s in spans) else spans
    return [span for span in spans if span.value or not _RULE.fullmatch(span.words[0].text)]


def _is_rule(spans: Sequence[Span]) -> bool:
    return len({span.text for span in spans}) == 1 and spans[0].text in ("-", "*", "=", "–")


def _cells(spans: Sequence[Span], decimals: Decimals, space: float) -> list[Cell]:
    """A line's cells. A number that is no money joins the text around it, as the 54 of "Studio 54 Hair" does."""
    cells: list[Cell] = []
    places = decimals.places
    for index, span in enumerate(spans):
        left, right = span.words[0].left, span.words[-1].right
        before = spans[index - 1] if index and left - spans[index - 1].words[-1].right <= space else None
        after = spans[index + 1] if index + 1 < len(spans) and spans[index + 1].words[0].left - right <= space else None
        joined_left = bool(before and not (cells[-1].date or cells[-1].money or cells[-1].joined_right))
        joined_right = bool(after and after.value is None)
        value = span.value
        if isinstance(value, PrintedDate):
            after_serial = index == 1 and isinstance(spans[0].value, Number)
            cells.append(
                Cell(span.words, left, right, value, None, False, joined_left and not after_serial, joined_right)
            )
            continue
        if value and (value.grouped or not _IDENTIFIER.fullmatch(span.text)):
            dressed = value.grouped or bool((value.currency or value.mark or value.sign) and not joined_left)
            bare = (decimals.vary or not places) and not joined_left and not joined_right
            money = bool(places and value.places == places) or (value.places <= places and (dressed or bare))
            money = money or (span is spans[-1] and bool(cells) and _is_round_balance(value, cells[-1], places))
            # A whole amount may run up to a narration in the next column. Its place will tell.
            leads = not places and not joined_left and bool(cells and cells[-1].date)
            if money or leads or not (joined_left or joined_right):
                cells.append(Cell(span.words, left, right, None, value, money, joined_left, joined_right))
                continue
        if cells and is_word("nil", span.words[0].text) and LABELS.whole(cells[-1].text) in BALANCES and not after:
            cells.append(Cell(span.words, left, right, None, Number(Decimal(0).scaleb(-places), places), True))
        elif joined_left:
            cells[-1] = Cell(cells[-1].words + span.words, cells[-1].left, right)
        else:
            cells.append(Cell(span.words, left, right))
    return cells


def _is_round_balance(number: Number, label: Cell, places: int) -> bool:
    """Whether `number` is a balance that is printed without its decimals, as in "Opening balance: 500"."""
    size = number.size
    plausible = number.places <= places and (not size or size >= _MIN_ROUND_BALANCE) and size not in _YEARS
    return plausible and LABELS.whole(label.text) in ("opening", "closing")


def _is_currency_sign(cell: Cell) -> bool:
    """Whether `cell` is only a currency's symbol, as is set at the left edge of a column of amounts."""
    return len(cell.words) == 1 and cell.text in SYMBOLS and not cell.text.isalpha()
