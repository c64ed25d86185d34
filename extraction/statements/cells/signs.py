"""Gives an amount the Dr, Cr or sign that is printed apart from it: in a column of its own, or on the next line."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from extraction.reading.spans import Span
from extraction.result import Direction
from extraction.statements.line import EXACTLY, Cell, Line
from extraction.statements.vocabulary import is_word
from extraction.values.dates import PrintedDate
from extraction.values.numbers import Number

Marks = Mapping[str, Direction]

_DASHES = ("-", "–", "−")
# A line's marks are among its last few words, and the first lines show which marks a document uses.
_SIGN_WITHIN, _MARK_WITHIN, _SAMPLE = 3, 4, 200
# A mark is narrower than this. A wider "Credit" may be all of a row's description.
_MARK_WIDTH = 2.2
_MAX_STATE_WORDS = 2
# The most blank space between an amount and the mark that wraps under it, or the minus that it wraps under.
_MARK_GAP, _MINUS_GAP = 0.7, 0.5


def own_marks(lines: Sequence[Sequence[Span]]) -> Marks:
    """The marks that only some documents use, and this one does."""
    marks: dict[str, Direction] = {}
    # A lone dash is an empty cell, unless other rows show a lone plus.
    dated = (spans for spans in lines if isinstance(spans[0].value, PrintedDate))
    if any(span.words[0].text == "+" and not span.value for spans in dated for span in spans[-_SIGN_WITHIN:]):
        marks |= {"+": "credit", "-": "debit"}
    # Beside W for a withdrawal, D is a deposit and no debit.
    endings = [span.text for spans in lines[:_SAMPLE] for span in spans[-_MARK_WITHIN:]]
    if endings.count("W") > 1 and "C" not in endings:
        marks |= {"D": "credit", "W": "debit"}
    return marks


def with_marks(cells: list[Cell], marks: Marks, false: Container[Cell]) -> list[Cell]:
    """The cells, with each Dr, Cr or sign that has a cell of its own made part of the amount beside it.

    Those in `false` stay as they are.
    """
    if len(cells) < 2 or not any(cell.money for cell in cells):
        return cells
    for index in reversed(range(len(cells))):
        cell = cells[index]
        described = cell.right - cell.left >= _MARK_WIDTH * cell.height and sum(other.is_text for other in cells) < 2
        state = _state(cell)
        mark = state or (None if described or cell in false else mark_of(cell, marks))
        if not mark:
            continue
        # "Overdrawn" before an amount may be a fee's narration.
        sides = [index - 1] if state and described else [index - 1, index + 1]
        if state and index + 1 < len(cells) and cells[index + 1].joined_left and not cells[index - 1].joined_right:
            sides = sides[1:]
        for beside in sides:
            number = cells[beside].number if 0 <= beside < len(cells) and cells[beside].money else None
            if number and not number.mark:
                cells[beside] = replace(cells[beside], number=_marked(number, cell.text, mark))
                if state and beside < index and cells[beside].joined_right:
                    # Like Dr, it is set with the digits, and its column lines up on its end.
                    words = cells[beside].words + cell.words
                    cells[beside] = replace(cells[beside], words=words, right=cell.right, joined_right=False)
                del cells[index]
                break
    return cells


def with_marks_below(lines: list[Line]) -> list[Line]:
    """The lines, with each Dr or Cr that wrapped in a narrow column given back to its amount.

    14 Mar   Wages   80.00
                        Cr
    """
    for at, (line, below) in enumerate(pairwise(lines)):
        last = below.cells[-1]
        if last.text.upper() not in ("CR", "DR") or line.gap_to(below) > _MARK_GAP:
            continue
        for cell in line.amounts:
            if cell.number and not cell.number.mark and cell.overlap(last.left, last.right) > 0:
                marked = replace(cell, number=replace(cell.number, mark=mark_of(last, {})))
                lines[at] = lines[at].swapped(cell, marked)
                lines[at + 1] = replace(below, cells=below.cells[:-1])
    return [line for line in lines if line.cells]


def with_minus_above(lines: list[Line]) -> list[Line]:
    """The lines, with each amount that wrapped after its minus put back on the line with the row's date.

    2 Mar   Grocer          -
                     1,020.00
    """
    for at, line in enumerate(lines):
        for dash in [
            cell for cell in line.cells[-_SIGN_WITHIN:] if cell.words[0].text in _DASHES and len(cell.words) == 1
        ]:
            # Where cells are centred on their row, the dash and the digits lie on either side of its line.
            step = 2 if at + 2 < len(lines) and line.overlaps(lines[at + 1]) else 1
            if at + step < len(lines) and (digits := _digits_under(dash, lines[at + step - 1], lines[at + step])):
                whole = replace(digits[0], words=dash.words + digits[0].words, number=_marked(digits[1], "-", "debit"))
                lines[at], lines[at + step] = lines[at].without(dash), lines[at + step].without(digits[0])
                row = lines[at + step - 1]
                lines[at + step - 1] = replace(row, cells=tuple(sorted((*row.cells, whole), key=lambda c: c.left)))
    return [line for line in lines if line.cells]


def without_filler_signs(lines: list[Line]) -> list[Line]:
    """The lines, with the dash of an empty cell taken off the balance that follows it too closely.

    2 Mar    Grocer    20.00       -  1,080.00
    14 Mar   Wages         -   80.00  1,160.00
    """
    dashed = [at for at, line in enumerate(lines) if _ends_with_dashed_balance(line)]
    if not dashed:
        return lines
    # Where the column before the balances ends.
    others = (line.cells[-2] for line in lines if len(line.cells) > 2 and line.cells[-1].money)
    edges = {round(cell.right) for cell in others if cell.money or cell.text in _DASHES}
    for at in dashed:
        cell = lines[at].cells[-1]
        dash, *digits = cell.words
        if cell.number and round(dash.right) in edges:
            plain = replace(cell.number, value=cell.number.size, sign="")
            balance = replace(cell, words=tuple(digits), left=digits[0].left, number=plain)
            lines[at] = replace(lines[at], cells=(*lines[at].cells[:-1], Cell.of([dash]), balance))
    return lines


def _ends_with_dashed_balance(line: Line) -> bool:
    last = line.cells[-1]
    return last.money and len(last.words) > 1 and last.words[0].text in _DASHES and len(line.amounts) > 1


def _digits_under(dash: Cell, row: Line, below: Line) -> tuple[Cell, Number] | None:
    """The unsigned amount that stands flush under `dash`, if the row has no other that it could be."""
    if not row.dates or below.dates or len(below.amounts) != 1 or row.gap_to(below) > _MINUS_GAP:
        return None
    cell = below.amounts[0]
    # Beside an amount and a balance, a dash is an empty cell.
    alone = len(row.amounts) < 2 and all(other.left > cell.right for other in row.amounts)
    flush = min(abs(cell.left - dash.left), abs(cell.right - dash.right)) < EXACTLY * row.height
    return (cell, cell.number) if alone and flush and cell.number and not cell.number.sign else None


def _marked(number: Number, text: str, mark: Direction) -> Number:
    """`number` with its mark. A plus or minus stays a sign, since on a card it says what is added to the debt."""
    if text in ("+", "-") and not number.sign:
        return replace(number, value=number.value if text == "+" else -number.value, sign="+" if text == "+" else "-")
    return replace(number, mark=mark)


def _state(cell: Cell) -> Direction | None:
    """The side that words such as "overdrawn", "O/D" or "in credit" give to the balance before them."""
    if len(cell.words) > _MAX_STATE_WORDS or not cell.is_text or any(map(str.isdigit, cell.text)):
        return None
    return "debit" if is_word("overdrawn", cell.text) else "credit" if is_word("in_credit", cell.text) else None


def mark_of(cell: Cell, marks: Marks) -> Direction | None:
    """The direction that `cell` names, if it is only a mark."""
    if len(cell.words) > 1:
        return None
    if cell.text in marks:
        return marks[cell.text]
    text = cell.text.strip("().")
    if not text.isalpha():
        return None
    return "debit" if is_word("debit_mark", text) else "credit" if is_word("credit_mark", text) else None
