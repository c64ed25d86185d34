"""Finds the tables that are set in columns, under headings or, as on a receipt, above a total."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby, pairwise

from extraction.schemas.find.tables.grid import table_of
from extraction.schemas.find.tables.headings import NO_HEADING, Headings, headings_at
from extraction.schemas.find.tables.items import Entry, items_among
from extraction.schemas.find.tables.lines import LineCell, TableLine, line_at
from extraction.schemas.find.tables.table import ItemTable
from extraction.schemas.find.tables.wrapping import may_describe
from extraction.schemas.text.billing import sense_of
from extraction.schemas.text.numbers_and_dates import Conventions
from extraction.schemas.text.printout import Printout

# So many lines in a row that fill no columns end a table. A bill's may go on after the foot and head of a page.
_MOST_MISSES, _MOST_MISSES_IN_BILL = 4, 40
# After so many such lines, only a line as wide as the items before it is one.
_FAR = 8
# In line heights: how far to the side of its heading an amount may stand.
_BESIDE_HEADING = 2.5
# A gap so many times the widest within a table ends it.
_TABLE_GAP = 1.4
# In line heights: lines that are further apart have a gap between them.
_GAP = 2.1
# A longer document is not searched for items without headings.
_LONGEST_RECEIPT = 1000
# Such items are looked for from so many places.
_MOST_STARTS = 16
_TAX_MARK = re.compile(r"[A-Z]{1,3}-?\d?|.{1,2}|[\d.,]+ ?%")
# In line heights: the first row under unknown headings is no further from them.
_FURTHEST_FIRST_ROW = 4.5


class AlignedTables:
    def __init__(self, printout: Printout, conventions: Conventions) -> None:
        self._printout = printout
        self._line = lru_cache(maxsize=_LONGEST_RECEIPT)(
            lambda index: line_at(printout, conventions, index) if 0 <= index < len(printout.rows) else None
        )

    def headed(self, rows: range) -> Iterator[ItemTable]:
        """The tables within `rows` that have headings."""
        index = rows.start
        while index < rows.stop:
            if headings := self._headings(index):
                lines, entries = self._body(headings, rows.stop)
                if (items := items_among(entries)) and not self._is_ragged(headings, lines, items):
                    above = self._line(index - 1)
                    yield table_of(above.text if above else "", headings, lines, entries, items)
                    index = items[-1].line.index
            index += 1

    def unheaded(self, rows: Sequence[range]) -> Iterator[ItemTable]:
        """Runs of lines among `rows` that end in money, from each place at which items may begin. They overlap."""
        if len(self._printout.rows) > _LONGEST_RECEIPT:
            return
        lines = [line for line in map(self._line, chain(*rows)) if line and line.cells]
        entries = [Entry(line, cell.number) for line in lines if (cell := _last_money(line))]
        starts = [at + 1 for at, entry in enumerate(entries) if _ends_run(entry, entries[at + 1 : at + 2])]
        for start in list(dict.fromkeys([0, 1, 2, *starts]))[:_MOST_STARTS]:
            items = items_among(entries[start:])
            if 2 * sum(map(_is_summary, items)) < len(items):
                own = [line for line in lines if items[0].line.index - 1 <= line.index <= items[-1].line.index + _FAR]
                yield table_of("", None, own, [entry for entry in entries if entry.line in own], items)

    def _is_ragged(self, headings: Headings, lines: Sequence[TableLine], items: Sequence[Entry]) -> bool:
        """Whether the amounts are in no column, as in a receipt's text whose spacing was lost."""
        own = [line for line in lines if line.index <= items[-1].line.index + 1 and not line.label]
        ends = [cell for line in own if (cell := _last_money(line))]
        edges = Counter(edge for cell in ends for edge in (-cell.left, cell.right))
        if self._printout.document.text is None or not ends:
            return False
        widest, first = max(headings.lines, key=lambda line: len(line.cells)), items[0].line
        gaps = {after.left - cell.right for line in (widest, first) for cell, after in pairwise(line.cells)}
        over, under = widest.cells[-1], first.cells[-1]
        is_joined = len(gaps) == 1 and over.left != under.left and over.right != under.right
        return is_joined or 2 * max(edges.values()) <= len(ends)

    def _headings(self, index: int) -> Headings | None:
        text = self._printout.line(index)
        # Most rows are ruled out by their text, which costs far less than their cells.
        if NO_HEADING.search(text) or ("\t" not in text and not sense_of(text).is_whole):
            return None
        return headings_at(self._line, index)

    def _body(self, headings: Headings, stop: int) -> tuple[list[TableLine], list[Entry]]:
        """The lines under `headings`, up to the next table, and those of them that fill its columns."""
        lines: list[TableLine] = []
        entries: list[Entry] = []
        misses, widest, above = 0, 0.0, headings.lines[-1]
        for line in filter(None, map(self._line, range(above.index + 1, stop))):
            if not line.cells:
                continue
            other = self._headings(line.index)
            if other and (other.text == headings.text or _heads_bill(other, headings)):
                break
            if (
                not headings.money
                and not entries
                and (line.below(above) > _FURTHEST_FIRST_ROW or _outdoes(other, headings))
            ):
                break
            entry = _bill_entry(line, headings, entries) if headings.money else _entry(line, headings)
            is_apart = bool(entries) and _TABLE_GAP * widest < line.below(above) < float("inf")
            has_money = bool(entries) and any(cell.is_money for cell in entries[0].line.figures)
            if not headings.money and entries and _is_in_line(entries[-1].line, headings) and line.below(above) > _GAP:
                is_apart = not self._goes_on(line, headings) and (is_apart or _is_in_line(line, headings))
            is_end = not headings.money and is_apart and (other if has_money else not (entry and line.figures))
            if is_end and not self._resumes(line, entries[-1].line):
                break
            # The gaps around a title say nothing of how far apart the rows are.
            is_around_title = is_apart and not headings.money and (is_end or above is not entries[-1].line)
            entry = None if has_money and not line.figures else entry
            if entry and (misses < _FAR or not entries or entry.width >= entries[0].width or line.label):
                entries.append(entry)
                misses = 0
            elif (misses := misses + 1) > (_MOST_MISSES_IN_BILL if headings.money and entries else 2 * _MOST_MISSES):
                break
            if line.page == above.page and not is_around_title:
                widest = max(widest, line.below(above))
            above = line
            lines.append(line)
        return lines, entries

    def _resumes(self, line: TableLine, last: TableLine) -> bool:
        """Whether figures in the columns of `last` follow `line`, with only titles or a page's foot before them."""
        following = filter(None, map(self._line, range(line.index, line.index + _MOST_MISSES + 1)))
        row = next((each for each in following if len(each.cells) > 1), None)
        if not (row and last.figures and len(row.cells) == len(last.cells)):
            return False
        return row.cells[0].left == last.cells[0].left and all(map(_are_alike, row.cells, last.cells))

    def _goes_on(self, line: TableLine, headings: Headings) -> bool:
        """Whether a line of words after a gap is a row, and not the headings of a table of figures."""
        below = self._line(line.index + 1)
        return _is_in_line(line, headings) and not (below and below.figures)


def _heads_bill(other: Headings, headings: Headings) -> bool:
    """Whether `other` is no stray line among the items: most of its cells are known, or it repeats that of money."""
    if other.money and headings.money and other.money.text == headings.money.text:
        return True
    return bool(other.money) and 2 * sum(bool(sense_of(cell.text).role) for cell in other.cells) > len(other.cells)


def _is_in_line(line: TableLine, headings: Headings) -> bool:
    """Whether the line has just words, which begin exactly under each heading."""
    return not line.figures and [round(cell.left) for cell in line.cells] == [round(c.left) for c in headings.cells]


def _outdoes(other: Headings | None, headings: Headings) -> bool:
    return other is not None and len(other.cells) > len(headings.cells)


def _entry(line: TableLine, headings: Headings) -> Entry | None:
    """The line as an entry, if it has cells under several headings, among them the first, a figure or all others."""
    nearest = [max(headings.cells, key=lambda over: cell.overlap(over.left, over.right)) for cell in line.cells]
    under = [over for over, _ in groupby(nearest)]
    # The first cell of a group's later rows is empty. Cells that were wrapped seldom all go on with a capital.
    is_grouped = len(under) == len(headings.cells) - 1 and all(cell.text[0].isupper() for cell in line.cells)
    if len(under) < 2 or not (under[0] is headings.cells[0] or line.figures or is_grouped):
        return None
    return Entry(line, line.figures[-1].number if line.figures else None)


def _bill_entry(line: TableLine, headings: Headings, earlier: Sequence[Entry]) -> Entry | None:
    """The line as an entry, if it has an amount under that heading, or is like the first entry in all but that."""
    assert headings.money
    left, right = headings.money.left, headings.money.right
    figures = [cell for cell in line.figures if "%" not in cell.text]
    if earlier and any(cell.is_money for cell in earlier[0].line.figures):
        figures = [cell for cell in figures if cell.is_money or len(line.cells) >= earlier[0].width]
    if nearest := max(figures, key=lambda cell: cell.overlap(left, right), default=None):
        closest = max(headings.cells, key=lambda over: nearest.overlap(over.left, over.right))
        is_under = closest.overlap(left, right) > 0 or nearest.overlap(left, right) > 0
        if is_under and (nearest.overlap(left, right) > -_BESIDE_HEADING * line.height or nearest.left > right):
            return Entry(line, nearest.number)
    if not earlier or not line.figures or ":" in line.text or line.label:
        return None
    first = earlier[0].line.cells
    in_line = [cell for cell in line.cells if any(_are_alike(cell, other) for other in first)]
    is_like = len(in_line) >= max(3, len(first) - 2) and _are_alike(line.cells[0], first[0])
    # A free item has a name and a quantity, like the one just above it. A page's foot is further off.
    counts = [cell for cell in headings.cells if sense_of(cell.text).role == "quantity"]
    is_counted = (
        line.index == earlier[-1].line.index + 1
        and line.below(earlier[-1].line) <= _GAP
        and all(
            any(map(may_describe, each.cells))
            and any(
                cell.text.isdigit() and cell.overlap(over.left, over.right) > 0
                for cell in each.cells
                for over in counts
            )
            for each in (line, earlier[-1].line)
        )
    )
    return Entry(line, None) if is_like or is_counted else None


def _are_alike(cell: LineCell, other: LineCell) -> bool:
    return cell.is_figure == other.is_figure and cell.overlap(other.left, other.right) > 0


def _last_money(line: TableLine) -> LineCell | None:
    """The amount that ends a line, but for a tax code. A price, as in `@7.20`, is none."""
    cells = line.cells[:-1] if _TAX_MARK.fullmatch(line.cells[-1].text) else line.cells
    is_priced = len(cells) > 1 and cells[-2].text.casefold().endswith(("x", "×", "@")) and cells[-2].is_figure
    return cells[-1] if cells and cells[-1].is_money and "@" not in cells[-1].text and not is_priced else None


def _is_summary(entry: Entry) -> bool:
    label = entry.line.label
    return bool(label and (label.is_whole or label.kind in ("total", "tax", "paid")))


def _ends_run(entry: Entry, following: Sequence[Entry]) -> bool:
    """Whether items may begin anew after `entry`: it is a total or the like, or several lines follow without money."""
    return bool(entry.line.label) or any(other.line.index - entry.line.index > 2 for other in following)
