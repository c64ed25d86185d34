"""Finds the labelled figures that rows are checked against: opening and closing balances, and totals."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from extraction.hints import LabelHint
from extraction.statements.hints import Phrase, phrase
from extraction.statements.kinds import (
    BALANCES,
    FigureKind,
)
from extraction.statements.line import FLUSH, Cell, Line
from extraction.statements.vocabulary import BARE_LABELS, HEADINGS, LABELS, SECTIONS, WORDS, is_word, says, tokens
from extraction.values.currencies import CODES
from extraction.values.dates import PrintedDate
from extraction.values.numbers import Number

_ENDS: dict[FigureKind, str] = {"opening": "start", "closing": "end"}
# In words: the longest label, and the longest that ends with "total".
_MAX_LABEL_WORDS, _MAX_TOTAL_WORDS = 14, 4
# How many unknown words a label may have: in general, with "Balance on", and on a dated line or with "start" or "end".
_MAX_SPARE, _MAX_SPARE_OF_BALANCE, _MAX_SPARE_OF_END = 4, 2, 3
# No shop has a name as long as this that means an opening balance. One is called New Balance.
_UNMISTAKABLE_LETTERS = 10
# Labels that are further apart than this belong to different boxes.
_BOXES_APART = 9
# The most blank space within a label that wraps, and between an amount and a label over it.
_WRAP_GAP, _BOX_GAP = 0.5, 2
# How many lines a label over its amount may take.
_LINES_ABOVE = 3
# How many lines a stack of amounts and labels may take on either side of one, and how many cells each.
_STACK_LINES, _STACK_CELLS = 14, 2
# An amount belongs to the label under it if it lies this much nearer to that than to the line above.
_NEARER = 0.2


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    """An amount that is no transaction, such as a balance or a total."""

    kind: FigureKind
    line: Line
    cell: Cell
    number: Number
    date: PrintedDate | None = None
    # What `date` means, once the calendar is known.
    day: datetime.date | None = None
    # Whether it stands among the rows, so that its place says which of them it follows.
    among_rows: bool = False
    # Whether the label has words that the vocabulary lacks, and so may be a narration such as "Total Fitness".
    loose: bool = False
    # Whether no known label says what it is, but only the sums or a hint.
    implied: bool = False
    hinted: bool = False
    # Whether the amount itself is a hint's, and is printed nowhere.
    given: bool = False

    @property
    def marked_cell(self) -> Cell:
        """Its cell, with the mark that its label or its column gives it."""
        return replace(self.cell, number=self.number)


def is_label_line(figures: Sequence[Figure]) -> bool:
    """Whether the line that `figures` share is surely no row."""
    first = figures[0]
    opening_amount = next(iter(first.line.amounts), None)
    return not first.loose and (opening_amount is None or any(figure.cell is opening_amount for figure in figures))


def find_figures(lines: Sequence[Line], hints: Sequence[LabelHint] = ()) -> dict[int, list[Figure]]:
    """The figures of each line that has any, by the line's index."""
    found = {}
    kinds: dict[Phrase, FigureKind] = {phrase(h.text): "aside" if h.role == "other" else h.role for h in hints}
    for at, line in enumerate(lines):
        if line.hint or not any(cell.money for cell in line.cells):
            continue
        figures = (
            _labelled_beside(line)
            or _labelled_after(line)
            or _labelled_around(line, lines[max(0, at - 1) : at], lines[at + 1 : at + 2])
            or _labelled_below(line, lines[max(0, at - _STACK_LINES) : at], lines[at + 1 : at + 1 + _STACK_LINES])
            or _captioned(line, lines[max(0, at - 1) : at], lines[at + 1 : at + 2])
            or _labelled_above(line, lines[max(0, at - _LINES_ABOVE) : at])
        )
        if kinds:
            by_cell = {f.cell: f for f in (*figures, *_hinted(line, lines[max(0, at - 1) : at], kinds))}
            figures = sorted(by_cell.values(), key=lambda figure: figure.cell.left)
        if figures:
            found[line.index] = figures
    return found


def printed_labels(line: Line, above: Sequence[Line]) -> Iterator[tuple[str, list[Cell]]]:
    """The words that may be a label, known or not, each with its amounts: those before them, or else over them."""
    for label, amounts in _runs(line):
        if wording := [cell.text for cell in label if _has_words(cell)]:
            yield from ((text, amounts) for text in dict.fromkeys((wording[-1], " ".join(wording))))
            continue
        for other in (other for other in above if other.gap_to(line) <= _BOX_GAP and not other.amounts):
            yield from ((over.text, [cell]) for cell in amounts for over in _in_line_with(cell, other) if over.is_text)


def _hinted(line: Line, above: Sequence[Line], kinds: Mapping[Phrase, FigureKind]) -> Iterator[Figure]:
    date = next((cell.date for cell in line.cells if cell.date), None)
    for text, amounts in printed_labels(line, above):
        if kind := kinds.get(phrase(text)):
            for cell in amounts:
                # Totals of the debit and credit columns may stand before the balance.
                own = len(amounts) == 1 or kind == "aside" or (kind in BALANCES and cell is amounts[-1])
                yield replace(_figure(kind if own else "total", line, cell, date), implied=True, hinted=True)


def _labelled_beside(line: Line) -> list[Figure]:
    """The figures whose labels stand before them on the line, as in "Opening balance 100.00  Money in 80.00"."""
    figures: list[Figure] = []
    dated = any(cell.date for cell in line.cells[: 2 if line.cells[0].number else 1])
    for label, amounts in _runs(line):
        label = label if dated else _nearest_label(label)
        date = next((cell.date for cell in label if cell.date), None)
        wording = [cell.text for cell in label if cell.is_text]
        kind = _kind(" ".join(wording), dated=dated)
        if not kind and not dated:
            # Other text may share the line, to the left of the label.
            wording = wording[-1:]
            kind = _kind("".join(wording), dated=False)
        if kind in BALANCES:
            # Totals of the debit and credit columns may stand before the balance.
            figures += [_figure("total", line, cell, date) for cell in amounts[:-1]]
            figure = _figure(kind, line, amounts[-1], date)
            if any(says("overdrawn", text) for text in wording):
                figure = replace(figure, number=replace(figure.number, mark="debit"))
            figures.append(figure)
        elif kind:
            loose = kind in ("total", "aside", "owed") and _is_loose(" ".join(wording))
            figures += [
                replace(_figure(kind if len(amounts) == 1 else "total", line, cell, date), loose=loose)
                for cell in amounts
            ]
        # A date belongs to the first label alone. Later ones may be those of a panel beside the table.
        dated = dated and amounts[-1].joined_right
    return figures


def _labelled_after(line: Line) -> list[Figure]:
    """A balance whose label follows it, in a table that has its narrations last.

    31 Mar    100.00   Opening balance
    """
    label, others = next(iter(line.texts), None), [cell for cell in line.cells if not cell.date and not cell.money]
    if not label or others != [label] or len(line.amounts) != 1 or line.amounts[0].left > label.left:
        return []
    kind = _kind(label.text, dated=True)
    date = next((cell.date for cell in line.cells if cell.date), None)
    return [_figure(kind, line, line.amounts[0], date)] if kind in ("opening", "closing", "carried") else []


def _nearest_label(cells: list[Cell]) -> list[Cell]:
    """The last label among `cells`, where the one before it belongs to a box beside this one.

    Average balance      Opening balance   100.00
    """
    starts = [at for at in range(1, len(cells)) if _has_words(cells[at]) and _ends_label(cells, at - 1)]
    own = cells[starts[-1] :] if starts else []
    kind = _kind(" ".join(cell.text for cell in own if _has_words(cell)), dated=False)
    if kind in ("opening", "closing", "debits", "credits"):
        return own
    # Nor is the far label this amount's if a near one says something else.
    apart = own and own[0].left - cells[starts[-1] - 1].right > _BOXES_APART * own[0].height
    other = apart and not kind and len(_unknown(own[0].text)) > 1
    return own if other and _kind(cells[starts[-1] - 1].text, dated=False) in ("opening", "closing") else cells


def _ends_label(cells: Sequence[Cell], at: int) -> bool:
    """Whether the cell at this place is words, or a date that is some label's value and is not run on from."""
    return _has_words(cells[at]) or bool(at and cells[at].date and not cells[at].joined_right)


def _unknown(label: str) -> list[str]:
    """The words of a label that neither belong to a known phrase nor merely fill it out."""
    words = tokens(label)
    known = LABELS.known(words)
    return [
        word
        for at, word in enumerate(words)
        if at not in known and word.isascii() and word.upper() not in CODES and not is_word("filler", word)
        if not is_word("statement", word)
    ]


def _has_words(cell: Cell) -> bool:
    return cell.is_text and bool(tokens(cell.text))


def _is_loose(label: str) -> bool:
    """Whether the vocabulary knows only one of the label's words, as of "Total Fitness", or lacks many."""
    words = tokens(label)
    known = {at for lexicon in (LABELS, SECTIONS, HEADINGS, WORDS["filler"]) for at in lexicon.known(words)}
    return (len(words) > 1 and len(known) == 1) or len(words) - len(known) > _MAX_SPARE


def _runs(line: Line) -> list[tuple[list[Cell], list[Cell]]]:
    """Each run of amounts, with the cells between it and the run before."""
    runs: list[tuple[list[Cell], list[Cell]]] = [([], [])]
    for cell in line.cells:
        if cell.money:
            runs[-1][1].append(cell)
        elif runs[-1][1] and (cell.date or tokens(cell.text)):
            runs.append(([cell], []))
        else:
            runs[-1][0].append(cell)
    return [run for run in runs if run[1]]


def _kind(label: str, *, dated: bool) -> FigureKind | None:
    """What an amount with this label is, or None if the words are no label. `dated` says that it may be a row."""
    words = tokens(label)
    matches = LABELS.matches(words)
    if not matches or len(words) > _MAX_LABEL_WORDS:
        return None if dated else BARE_LABELS.whole(label)
    match = max(
        matches, key=lambda match: (match.meaning == "aside", match.meaning in BALANCES - {"balance"}, match.size)
    )
    spare = _unknown(label)
    if match.meaning in ("balance", "owed") and (end := _end_named(spare, dated=dated)):
        return end
    if dated:
        # A shop may be called Total or New Balance, so a dated line must hold a balance's label and nothing else.
        labelled = match.meaning in BALANCES or (match.meaning in ("debits", "credits") and is_word("total", words[0]))
        labelled = labelled or (match.meaning in ("total", "owed") and match.size > 1)
        letters = len("".join(words[: match.end])) - (match.meaning == "closing")
        unmistakable = match.meaning in ("opening", "carried", "closing") and letters >= _UNMISTAKABLE_LETTERS
        return (
            match.meaning
            if labelled and len(spare) <= (_MAX_SPARE_OF_END if unmistakable and not match.start else 0)
            else None
        )
    if match.meaning in ("debits", "credits"):
        return match.meaning if not spare else "total" if _opens_with_total(words) else None
    if match.meaning == "balance":
        return (
            "balance"
            if (match.start == 0 or words[0].upper() in CODES)
            and len(spare) <= (_MAX_SPARE_OF_BALANCE if match.size > 1 else 0)
            else None
        )
    if match.meaning == "total":
        opens = match.start == 0 or tokens(label.rpartition(":")[2])[:1] == words[match.start : match.start + 1]
        return "total" if opens or (match.end == len(words) and len(words) <= _MAX_TOTAL_WORDS) else None
    return match.meaning if max(match.start, len(spare)) <= _MAX_SPARE else None


def _opens_with_total(words: Sequence[str]) -> bool:
    """Whether the first word is "total", in any of its endings."""
    return any(is_word("total", words[0][:end]) for end in range(len(words[0]), 0, -1))


def _end_named(spare: Sequence[str], *, dated: bool) -> FigureKind | None:
    """Which balance it is, by the other words of a label such as "Balance at the start of the month"."""
    ends = [kind for word in spare for kind, name in _ENDS.items() if is_word(name, word)]
    return ends[0] if len(ends) == 1 and len(spare) <= (1 if dated else _MAX_SPARE_OF_END) else None


def _labelled_around(line: Line, above: Sequence[Line], below: Sequence[Line]) -> list[Figure]:
    """A balance whose label wraps, beside the label's first line, its last, or the space between them.

    Balance at the end
    of the period        130.00
    """
    if len(line.amounts) != 1 or line.cells[0].date or not line.cells[-1].money:
        return []
    cell = line.cells[-1]
    over = [other for other in above if other.gap_to(line) < _WRAP_GAP and not other.amounts]
    under = [other for other in below if line.gap_to(other) < _WRAP_GAP and not other.amounts]
    for parts in ([*over, line], [line, *under]) if line.texts else ([*over, *under],):
        if (
            len(parts) == 2
            and abs(parts[0].left - parts[1].left) < FLUSH * line.height
            and all(len(p.texts) == 1 for p in parts)
        ):
            kind = _kind(" ".join(part.wording for part in parts), dated=False)
            if kind in ("opening", "closing") and all(part.texts[0].right < cell.left for part in parts):
                return [_figure(kind, line, cell, None)]
    return []


def _labelled_below(line: Line, above: Sequence[Line], below: Sequence[Line]) -> list[Figure]:
    """An amount over its label: it lies nearer to that than to the one before, or its stack ends with a label.

        80.00
     Money in
        50.00
    Money out
    """
    if len(line.amounts) != 1 or line.dates or len(line.cells) > _STACK_CELLS + 1:
        return []
    cell = line.amounts[0]
    own = line.part([cell])
    over, under = _stacked(own, above[::-1]), _stacked(own, below)
    if not under or under[0].amounts or len(under[0].cells) > 1:
        return []
    nearer = own.gap_to(under[0]) <= (over[0].gap_to(own) if over else _BOX_GAP) - _NEARER
    stack = [part for part in (*over[::-1], own, *under) if part.amounts or _kind(part.text, dated=False)]
    alone = [not part.cells[0].joined_right and len(part.cells) == 1 for part in stack if part.amounts]
    ends_with_label = len(alone) > 1 and all(alone) and stack[0].amounts and not stack[-1].amounts
    kind = _kind(under[0].text, dated=False) if nearer or ends_with_label else None
    return [_figure(kind, line, cell, None)] if kind and kind not in ("balance", "total") else []


def _captioned(line: Line, above: Sequence[Line], below: Sequence[Line]) -> list[Figure]:
    """The figures of a summary that prints a row of amounts, and a label under each.

             100.00      80.00       50.00            130.00
    Opening balance   Money in   Money out   Closing balance
    """
    if (
        not below
        or below[0].amounts
        or line.gap_to(below[0]) > _BOX_GAP
        or not 1 < len(line.amounts) == len(line.cells)
    ):
        return []
    kinds = {cell: _kind(" ".join(c.text for c in _in_line_with(cell, below[0])), dated=False) for cell in line.cells}
    if "opening" not in kinds.values() or _labelled_above(line, above):
        return []
    return [_figure(kind, line, cell, None) for cell, kind in kinds.items() if kind]


def _stacked(own: Line, others: Sequence[Line]) -> list[Line]:
    """The parts of `others` that are in line with `own`, up to a wide gap or a line of a table."""
    parts: list[Line] = []
    for other in others:
        if cells := _in_line_with(own.cells[0], other):
            last, part = parts[-1] if parts else own, other.part(cells)
            if min(last.gap_to(part), part.gap_to(last)) > _BOX_GAP or (parts and len(other.cells) > _STACK_CELLS):
                break
            parts.append(part)
    return parts


def _in_line_with(cell: Cell, line: Line) -> list[Cell]:
    return [other for other in line.cells if other.overlap(cell.left, cell.right) > 0]


def _labelled_above(line: Line, above: Sequence[Line]) -> list[Figure]:
    """The figures of a summary box that prints each label over its amount.

    Opening balance   Money in   Money out   Closing balance
             100.00      80.00       50.00            130.00
    """
    if line.cells[0].date and not all(cell.date or cell.money for cell in line.cells):
        return []
    labels: list[Line] = []
    for candidate in reversed(above):
        if candidate.gap_to(labels[0] if labels else line) > _BOX_GAP or any(cell.money for cell in candidate.cells):
            break
        labels.insert(0, candidate)
    figures = []
    for cell in line.amounts if labels else ():
        over = [
            " ".join(c.text for c in label.cells if not c.date and c.overlap(cell.left, cell.right) > 0)
            for label in labels
        ]
        readings = (_kind(" ".join(over[start:]), dated=False) for start in range(len(over)))
        date = _date_over(cell, labels[-1])
        if kind := next((kind for kind in readings if kind and kind != "total" and (date or kind != "balance")), None):
            figures.append(_figure(kind, line, cell, date if kind == "balance" else None))
    # Under the headings of a table, "Money out" and "Closing balance" stand over the first row.
    boxed = not line.dates and len(line.cells) == len(line.amounts) == len(figures) == 1
    boxed = boxed or (len(line.cells) == len(line.amounts) and len(figures) > 2)
    kinds = {figure.kind for figure in figures}
    boxed = boxed or (len(kinds) > 1 and "aside" in kinds and all(cell.date or cell.money for cell in line.cells))
    roles = {meaning for label in labels for meaning in HEADINGS.meanings(label.text)}
    boxed = boxed or (bool(kinds & {"closing", "balance"}) and not line.dates and not roles & {"date", "description"})
    # A table may give each row the balance before it.
    is_row = bool(line.dates and line.texts) and {"description", "amount"} <= roles
    return figures if boxed or ("opening" in kinds and not is_row) else []


def _date_over(cell: Cell, labels: Line) -> PrintedDate | None:
    """The date that ends the label over `cell`."""
    for label, date in pairwise(labels.cells):
        if date.date and date.joined_left and cell.overlap(label.left, date.right) > 0:
            return date.date
    return None


def _figure(kind: FigureKind, line: Line, cell: Cell, date: PrintedDate | None) -> Figure:
    assert cell.number
    return Figure(kind, line, cell, cell.number, date)
