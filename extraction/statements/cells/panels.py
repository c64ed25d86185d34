"""Puts tables that stand side by side into reading order: all of the left one, then all of the right one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice, takewhile
from statistics import median

from extraction.statements.headings import Header, find_headers, role_of
from extraction.statements.kinds import DATES, MONEY, MOVEMENTS, Role
from extraction.statements.line import Cell, Line
from extraction.statements.vocabulary import SECTIONS

# A title and a header take this many lines above a table's first row, with less blank space than this between them.
_HEAD_LINES, _HEAD_GAP = 5, 3
# A row's wrapped lines follow it more closely than this.
_WRAP_GAP = 0.9
# Without headings, two tables are alike if their widths differ by less than this, and each has this many rows.
_SAME_WIDTH, _MIN_ROWS = 2, 2
# Shorter text between a date and an amount is a mark or a currency.
_MIN_NARRATION_LETTERS = 4
# The left table is looked for among this many rows before and after one of the right table's.
_NEARBY_ROWS = 40


@dataclass(frozen=True, slots=True)
class Gutter:
    """The blank strip between two tables."""

    left: float
    right: float
    # How far the right table lies from the left one.
    indent: float

    def sides(self, line: Line) -> tuple[list[Cell], list[Cell]]:
        """The line's cells to the left of the strip, and those to its right."""
        middle = (self.left + self.right) / 2
        cells = [part for cell in line.cells for part in self._parted(cell)]
        count = sum(cell.left < self.left or (cell.right < self.right and cell.left < middle) for cell in cells)
        return cells[:count], cells[count:]

    def _parted(self, cell: Cell) -> list[Cell]:
        """The cell, or its halves if the left table's last heading runs into the right one's first."""
        if cell.is_text and cell.left < self.left and self.right < cell.right:
            count = sum(word.left + word.right < self.left + self.right for word in cell.words)
            before, after = cell.words[:count], cell.words[count:]
            if role_of(before) in MONEY and role_of(after):
                return [Cell.of(before), Cell.of(after)]
        return [cell]

    def is_bridged(self, line: Line) -> bool:
        """Whether `line` belongs to both sides: its text crosses, or a label, row or header goes on to the right."""
        left, right = self.sides(line)
        if not left or left[-1].right > self.right:
            return bool(left)
        if not right or any(cell.money for cell in left):
            return False
        if right[0].money and not any(cell.date for cell in right):
            return True
        before, after = _roles(left), _roles(right)
        return bool(before & DATES and not before & MONEY and after & MONEY and not after & DATES)

    def panels(self, lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
        """The lines of the left side, and those of the right."""
        parted = [(line, *self.sides(line)) for line in lines]
        return (
            [line.part(left) for line, left, _ in parted if left],
            [replace(line.part(right), indent=line.indent + self.indent) for line, _, right in parted if right],
        )


def in_reading_order(lines: Sequence[Line]) -> list[Line]:
    """The lines, with those of tables that stand side by side cut apart, and each table's put together.

    Date    Details   Amount      Purchases, continued
    2 Mar   Grocer     20.00      Date     Details   Amount
            High Street           20 Mar   Rent       30.00
    """
    ordered: list[Line] = []
    # The indents at which tables have stood so far. Overleaf they go on without headings.
    known: list[float] = []
    for _, page in groupby(lines, lambda line: line.page):
        ordered += _ordered(list(page), known)
    return ordered


def _ordered(lines: list[Line], known: list[float]) -> list[Line]:
    done: list[Line] = []
    while found := _dated_last(lines) or _first_pair(lines, known):
        gutter, start, end = found
        known.append(gutter.indent)
        left, right = gutter.panels(lines[start:end])
        done += _ordered(lines[:start], known) + _ordered(left, known) + _ordered(right, known)
        lines = lines[end:]
    return done + lines


def _dated_last(lines: Sequence[Line]) -> tuple[Gutter, int, int] | None:
    """Like `_first_pair`, for tables that have the date after the amount. Only their headings show which go together.

    Number   Amount   Date      Number   Amount   Date
    """
    for at, line in enumerate(lines):
        roles = [role_of(cell.words) for cell in line.cells] if len(line.texts) == len(line.cells) > 3 else []
        size = roles.index("date") + 1 if "date" in roles else len(roles)
        if size < len(roles) and "amount" in roles[:size] and roles == roles[:size] * (len(roles) // size):
            first, last, second = line.cells[0], line.cells[size - 1], line.cells[size]
            rows = list(takewhile(lambda row: row.dates and row.amounts, lines[at + 1 :]))
            return Gutter(last.right, second.left, second.left - first.left), at, at + 1 + len(rows)
    return None


def _first_pair(lines: Sequence[Line], known: Sequence[float]) -> tuple[Gutter, int, int] | None:
    """The first gutter between two tables, and the positions at which they begin and end."""
    rows = [(at, date, amount) for at, line in enumerate(lines) for date, amount in _rows(line.cells)]
    reach = min((amount.right for _, _, amount in rows), default=0)
    # For each column of dates, the position down to which it is known to begin no second table.
    refused: dict[int, int] = {}
    for number, (at, date, _) in enumerate(rows):
        column = round(date.left / date.height)
        if date.left < reach or at < refused.get(column, 0):
            continue
        gutter = _gutter(lines, at, date, rows[max(0, number - _NEARBY_ROWS) : number + _NEARBY_ROWS])
        if gutter and not gutter.is_bridged(lines[at]):
            start, end = _start(lines, at, gutter), _end(lines, at, gutter)
            if _are_two_tables(*gutter.panels(lines[start:end]), known):
                return gutter, start, end
            refused[column] = end
    return None


def _rows(cells: Sequence[Cell]) -> list[tuple[Cell, Cell]]:
    """Each date that an amount follows, with that amount. Of two dates before one amount, the first counts."""
    found, date = [], None
    for cell in cells:
        if cell.date and not cell.joined_left:
            date = date or cell
        elif date and cell.money and not (cell.joined_left and cell.joined_right):
            found.append((date, cell))
            date = None
    return found


def _gutter(lines: Sequence[Line], at: int, date: Cell, rows: Sequence[tuple[int, Cell, Cell]]) -> Gutter | None:
    """The strip between the row with this `date`, on the line `at`, and the nearest of `rows` that ends to its left."""
    beside = [row for row in rows if row[2].right < date.left]
    if not beside:
        return None
    other, first, amount = min(beside, key=lambda row: (abs(row[0] - at), row[1].left))
    right = date.left
    if first is not lines[other].cells[0]:
        # A cheque's number may come before its date.
        ends = [cell.right for cell in (amount, *lines[at].amounts) if cell.right < date.left]
        right = min(cell.left for cell in lines[at].cells if cell.left > max(ends))
    left = max(cell.right for cell in lines[other].cells if cell.right < right)
    return Gutter(left, right, date.left - first.left)


def _start(lines: Sequence[Line], at: int, gutter: Gutter) -> int:
    """The position of the right table's title or header, given that of its first dated row."""
    start = at
    for above in range(at - 1, -1, -1):
        line, right = lines[above], gutter.sides(lines[above])[1]
        if gutter.is_bridged(line) or line.gap_to(lines[above + 1]) > _HEAD_GAP or start - above > _HEAD_LINES:
            break
        if above and len(lines[above - 1].amounts) == len(lines[above - 1].cells) > 2:
            # These are the captions of a summary.
            break
        if _is_head(right):
            start = above
        elif right and start < at:
            break
        elif any(cell.money for cell in right):
            # A balance brought forward, or the rest of a day's rows.
            start = at = above
    return start


def _end(lines: Sequence[Line], at: int, gutter: Gutter) -> int:
    """The position after the last line of the two tables, given that of the right one's first dated row."""
    sides = _band(lines, at, gutter)
    last = max((step for step, (_, right) in enumerate(sides) if any(cell.money for cell in right)), default=0)
    lefts = {step: left for step, (left, _) in enumerate(sides)}
    rows = [step for step, left in lefts.items() if _rows(left)]
    head = next(
        (step for step, left in lefts.items() if step > last and (_is_title(left) or _is_header(left))), len(sides)
    )
    # Where both sides end level, a title below them begins something new. Otherwise the left side runs on.
    above = [step for step in rows if step < head]
    level = above and sum(step > last for step in above) <= 1
    last = max([last, *(above if level else rows)])
    while last + 1 not in (head, len(sides)) and _is_wrapped(lines[at + last + 1], lines[at + last]):
        last += 1
    return at + last + 1


def _band(lines: Sequence[Line], at: int, gutter: Gutter) -> list[tuple[list[Cell], list[Cell]]]:
    """The two sides of each line from `at` on, until one bridges the gutter or another pair of tables begins."""
    sides = [gutter.sides(lines[at])]
    for line in takewhile(lambda line: not gutter.is_bridged(line), islice(lines, at + 1, None)):
        if all(map(_is_header, pair := gutter.sides(line))):
            while len(sides) > 1 and any(map(_is_title, sides[-1])):
                sides.pop()
            break
        sides.append(pair)
    return sides


def _is_wrapped(line: Line, above: Line) -> bool:
    return above.gap_to(line) < _WRAP_GAP and not line.amounts


def _roles(cells: Sequence[Cell]) -> set[Role | None]:
    """The meanings of the cells as headings. None of them is one if any is a date or an amount."""
    return set() if any(cell.money or cell.date for cell in cells) else {role_of(cell.words) for cell in cells}


def _is_header(cells: Sequence[Cell]) -> bool:
    roles = _roles(cells)
    return bool(roles & DATES and roles & MONEY)


def _is_title(cells: Sequence[Cell]) -> bool:
    return len(cells) == 1 and bool(SECTIONS.meanings(cells[0].text))


def _is_head(cells: Sequence[Cell]) -> bool:
    """Whether the cells may be a title, or one line of a header."""
    return _is_title(cells) or bool(_roles(cells) - {None})


def _are_two_tables(left: Sequence[Line], right: Sequence[Line], known: Sequence[float]) -> bool:
    """Whether each side is a table of its own, unlike "Date, Details, Amount" beside "Value date, Balance"."""
    rows = [[(line, row) for line in side for row in _rows(line.cells)[:1]] for side in (left, right)]
    if not all(rows):
        return False
    headers = [find_headers(side) for side in (left, right)]
    if all(headers):
        return _are_alike(headers[0][0], headers[1][0])
    widths = [median(amount.right - date.left for _, (date, amount) in side) for side in rows]
    (line, (first, _)), (_, (second, _)) = rows[0][0], rows[1][0]
    if abs(widths[0] - widths[1]) > _SAME_WIDTH * line.height:
        return False
    if any(abs(second.left - first.left - indent) < line.height for indent in known):
        return True
    narrated = [sum(_is_narrated(line, *row) for line, row in side) for side in rows]
    return min(narrated) >= (1 if headers[1] else _MIN_ROWS)


def _are_alike(first: Header, second: Header) -> bool:
    """Whether the second header repeats the first, or each has a date and an amount of its own.

    One table may have two of each, so the dates must then have the same heading, or both tables a description.
    """
    left, right = ([heading.role for heading in header.headings] for header in (first, second))
    dates = [{heading.text for heading in header.headings if heading.role in DATES} for header in (first, second)]
    complete = all(dates) and all(MOVEMENTS.intersection(roles) for roles in (left, right))
    described = "description" in left and "description" in right
    return left == right[: len(left)] or (complete and (described or dates[0] == dates[1]))


def _is_narrated(line: Line, date: Cell, amount: Cell) -> bool:
    return any(date.right < cell.left < amount.left and len(cell.text) >= _MIN_NARRATION_LETTERS for cell in line.texts)
