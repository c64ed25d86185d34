"""Turns lines of words into lines of cells: dates, amounts and runs of text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from extraction.reading.document import Document, Word
from extraction.result import Direction
from extraction.statements.vocabulary import WORDS
from extraction.values.currencies import CODES, SYMBOLS
from extraction.values.dates import PrintedDate, month_number, parse_date
from extraction.values.numbers import Number, number_style
from extraction.values.spans import SPACE, Span, find_spans

_IDENTIFIER = re.compile(r"0[0-9]+|[0-9]{10,}")
_DATE_OPENING = re.compile(r"[0-9]{1,4}(?:[-/. ]+\w{1,9})?[-/.,]?|\w{3,9}\.? [0-9]{1,2},?|[0-9/.-]{6,9}")
_DAY_AND_MONTH = re.compile(r"[0-3][0-9][. ][01][0-9]")


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    words: tuple[Word, ...]
    left: float
    right: float
    date: PrintedDate | None = None
    number: Number | None = None
    # Whether the number is written as this document writes money, and so is more than a count or a reference.
    money: bool = False
    # Whether text runs up to the cell, or on from it, with no more than a space between.
    joined_left: bool = False
    joined_right: bool = False

    @classmethod
    def of(cls, words: Sequence[Word]) -> Self:
        return cls(tuple(words), min(word.left for word in words), max(word.right for word in words))

    @property
    def text(self) -> str:
        return " ".join([word.text for word in self.words])

    def overlap(self, left: float, right: float) -> float:
        """The width shared with a range; if negative, the distance from it."""
        return min(self.right, right) - max(self.left, left)


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    # Its place in the document, counted over all pages.
    index: int
    page: int
    top: float
    bottom: float
    cells: tuple[Cell, ...]

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def left(self) -> float:
        return self.cells[0].left

    @property
    def text(self) -> str:
        return " ".join([cell.text for cell in self.cells])

    @property
    def amounts(self) -> list[Cell]:
        """Money that could stand in a column: it is not in the middle of a sentence."""
        return [cell for cell in self.cells if cell.money and not (cell.joined_left and cell.joined_right)]

    @property
    def dates(self) -> list[Cell]:
        """Dates that could stand in a column."""
        return [cell for cell in self.cells if cell.date and not cell.joined_left]

    def gap_to(self, below: "Line") -> float:
        """The blank space between two lines, in line heights."""
        return (below.top - self.bottom) / (self.height or 1) if below.page == self.page else float("inf")


def words_of(cells: Iterable[Cell]) -> tuple[Word, ...]:
    return tuple(word for cell in cells for word in cell.words)


def read_lines(document: Document) -> list[Line]:
    printed = [line for page in document.pages for line in page.lines]
    style = number_style(word.text for line in printed for word in line)
    spanned = [find_spans(line, style) for line in printed]
    places = _usual_places(spanned)
    # A lone dash is an empty cell, unless other rows show a lone plus.
    signed = any(
        any(span.words[0].text == "+" and not span.value for span in spans[-3:])
        for spans in spanned
        if isinstance(spans[0].value, PrintedDate)
    )
    lines = []
    for index, (words, spans) in enumerate(zip(printed, spanned, strict=True)):
        top, bottom = min(word.top for word in words), max(word.bottom for word in words)
        cells = _cells(spans, places, SPACE * max(word.bottom - word.top for word in words))
        lines.append(Line(index, words[0].page, top, bottom, _with_marks(_with_leading_date(cells), signed=signed)))
    for index in range(len(lines) - 1):
        _join_wrapped_dates(lines, index)
    return [line for line in lines if line.cells]


def _usual_places(lines: Sequence[Sequence[Span]]) -> int:
    """How many decimals this document's money has, going mostly by its dated lines."""
    votes: Counter[int] = Counter()
    for spans in lines:
        dated = any(isinstance(span.value, PrintedDate) for span in spans[:3])
        for span in spans[1:]:
            if isinstance(number := span.value, Number) and (
                number.places or number.grouped or (dated and span is spans[-1])
            ):
                votes[number.places] += (3 if number.places or number.grouped else 1) * (4 if dated else 1)
    return max((2, 3, 0), key=lambda places: votes[places] * (2 if places == 2 else 1))


def _cells(spans: Sequence[Span], places: int, space: float) -> list[Cell]:
    cells: list[Cell] = []
    for index, span in enumerate(spans):
        left, right = span.words[0].left, span.words[-1].right
        before = spans[index - 1] if index and left - spans[index - 1].words[-1].right <= space else None
        after = spans[index + 1] if index + 1 < len(spans) and spans[index + 1].words[0].left - right <= space else None
        joined_left = bool(before and not cells[-1].date and not cells[-1].money)
        joined_right = bool(after and after.value is None)
        value = span.value
        if isinstance(value, PrintedDate):
            after_serial = index == 1 and isinstance(spans[0].value, Number)
            cells.append(
                Cell(span.words, left, right, value, None, False, joined_left and not after_serial, joined_right)
            )
            continue
        if value and not _IDENTIFIER.fullmatch(span.text):
            dressed = value.grouped or bool((value.currency or value.mark or value.sign) and not joined_left)
            bare = not places and not joined_left and not joined_right
            money = bool(places and value.places == places) or (value.places <= places and (dressed or bare))
            if money or not (joined_left or joined_right):
                cells.append(Cell(span.words, left, right, None, value, money, joined_left, joined_right))
                continue
        if joined_left:
            cells[-1] = Cell(cells[-1].words + span.words, cells[-1].left, right)
        else:
            cells.append(Cell(span.words, left, right))
    return cells


def _with_leading_date(cells: list[Cell]) -> list[Cell]:
    """At the head of a row, 02.10 is a date even where the decimal mark is a point."""
    if len(cells) < 3 or not cells[-1].money:
        return cells
    for index in (0, 1):
        text = cells[index].text
        if not _DAY_AND_MONTH.fullmatch(text) or not (date := parse_date(text.replace(" ", "."))):
            break
        cells[index] = replace(cells[index], date=date, number=None, money=False)
    return cells


def _with_marks(cells: list[Cell], *, signed: bool) -> tuple[Cell, ...]:
    """Gives a Dr or Cr that has a column of its own to the amount beside it."""
    for index in reversed(range(len(cells))) if any(cell.money for cell in cells) else ():
        # "Credit" may also be all of a row's description.
        texts = sum(not cell.date and not cell.number for cell in cells)
        mark = (
            _mark(cells[index], signed=signed)
            if len(cells) > 1 and (texts > 1 or cells[index].right - cells[index].left < 20)
            else None
        )
        for beside in (index - 1, index + 1) if mark else ():
            number = cells[beside].number if 0 <= beside < len(cells) and cells[beside].money else None
            if number and not number.mark:
                cells[beside] = replace(cells[beside], number=replace(number, mark=mark))
                del cells[index]
                break
    # A currency sign set at the left edge of an amount's column is no text.
    return tuple(cell for cell in cells if len(cell.words) > 1 or cell.text.isalpha() or not _is_currency(cell.text))


def _is_currency(text: str) -> bool:
    return text in SYMBOLS or text in CODES


def _mark(cell: Cell, *, signed: bool) -> Direction | None:
    if signed and cell.text in ("+", "-"):
        return "credit" if cell.text == "+" else "debit"
    text = cell.words[0].text.strip("().")
    if len(cell.words) > 1 or not text.isalpha():
        return None
    return "debit" if WORDS["debit_mark"].whole(text) else "credit" if WORDS["credit_mark"].whole(text) else None


def _join_wrapped_dates(lines: list[Line], index: int) -> None:
    """Gathers a date that wraps in a narrow cell onto its first line."""
    for cell in lines[index].cells[:4]:
        if len(cell.words) > 3 or (cell.date and cell.date.has_year) or (cell.money and len(cell.text) > 2):
            continue
        if not _DATE_OPENING.fullmatch(cell.text) and not (len(cell.words) == 1 and month_number(cell.text)):
            continue
        pieces = _pieces_below(lines, index, cell)
        while pieces:
            texts = [cell.text, *(piece.text for _, piece in pieces)]
            if date := parse_date(" ".join(texts)) or (None if cell.date else _unbroken_date(texts)):
                whole = Cell(cell.words + words_of(piece for _, piece in pieces), cell.left, cell.right, date)
                lines[index] = replace(lines[index], cells=tuple(whole if c is cell else c for c in lines[index].cells))
                for at, piece in pieces:
                    lines[at] = replace(lines[at], cells=tuple(c for c in lines[at].cells if c is not piece))
                break
            pieces.pop()


def _unbroken_date(texts: Sequence[str]) -> PrintedDate | None:
    return parse_date("".join(texts)) if re.search(r"[-/.]", texts[0]) else None


def _pieces_below(lines: Sequence[Line], index: int, cell: Cell) -> list[tuple[int, Cell]]:
    pieces: list[tuple[int, Cell]] = []
    above = lines[index]
    for at in range(index + 1, min(index + 5, len(lines))):
        piece = next((c for c in lines[at].cells if c.overlap(cell.left, cell.right) > 0), None)
        if above.gap_to(lines[at]) > 0.9 or len(pieces) == 2 or (piece and (piece.date or len(piece.words) > 3)):
            break
        if piece:
            pieces.append((at, piece))
            above = lines[at]
    return pieces
