"""Finds a table's columns from where its amounts and dates line up, and pairs them with its headings."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, takewhile
from statistics import median, mode

from extraction.statements.headings import Heading
from extraction.statements.kinds import (
    DATES,
    MONEY,
    Role,
)
from extraction.statements.line import FLUSH, Cell, Line

# How far to the right a page's table lies from the first page's, in points.
Shifts = Mapping[int, float]

# The furthest that a column of dates lies from its heading.
_DATE_TO_HEADING = 2.8
# Without headings, a column of dates has this share of the cells of the fullest one.
_MIN_DATE_SHARE = 0.3
# Days of booking open at least one line for this many value dates.
_VALUE_DATES_PER_BOOKING = 3
_DATE_RANKS: dict[Role, int] = {"transaction_date": 0, "date": 1, "value_date": 2}
# Headings are paired with columns by trying every way, so both are limited. Two columns may go without a heading.
_MAX_MONEY_COLUMNS, _MAX_HEADINGS, _MAX_UNPAIRED = 7, 12, 2
# In a pairing, a distance counts up to the first. A heading of money earns the second, and another the third.
_FAR, _MONEY_HEADING, _OTHER_HEADING = 16.7, 11.1, 6.7
# A heading may well lie left of its column, but seldom right of it, so that distance counts this many times.
_RIGHT_OF_COLUMN = 3
# A column counts in full from this many cells on, so that one stray figure cannot push it from under its heading.
_FULL_COLUMN = 3
# Shorter text beside an amount is a mark or a currency, and no narration.
_MIN_NARRATION_LETTERS = 4
# Shares of the narrower of two ranges: that stacks cells in a column, that has narration cross a column, and that
# takes a bare number into one.
_STACKED, _CROSSED, _ADOPTED = 0.45, 0.5, 0.7
# A cell is compared with this many of a column's most frequent ranges.
_USUAL_RANGES = 4
# Amounts are told by their place from the line's end if there are this many rows, and nearly all end alike.
_MIN_RAGGED_ROWS, _NEARLY_ALL = 3, 0.9
# Rows line up if this share ends flush with the row above, or, among this many or more, with the one before that.
_FLUSH_WITH_NEXT, _MIN_ALTERNATING_ROWS, _FLUSH_WITH_SECOND = 0.4, 5, 0.6


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    """Dates or amounts that stand over one another."""

    left: float
    right: float
    # Its cell on each line, by the line's index.
    cells: dict[int, Cell]
    role: Role | None = None


def date_columns(lines: Sequence[Line], headings: Sequence[Heading], shifts: Shifts) -> list[Column]:
    """The column that dates the rows, then the one with their second date, if there is one."""
    found = _aligned([(line, cell) for line in lines for cell in line.dates], shifts)
    if not found:
        return []
    chosen: list[Column] = []
    for heading in (heading for heading in headings if heading.role in DATES):
        near = [
            column for column in found if _distance(column, heading) < _DATE_TO_HEADING and not _among(column, chosen)
        ]
        if near:
            best = max(near, key=lambda column: (_distance(column, heading) < 0, len(column.cells)))
            chosen.append(replace(best, role=heading.role))
    if [column.role for column in chosen] == ["value_date"]:
        # The days of booking may open or head their rows under no known heading.
        opening = {line.cells[0] for line in lines}
        others = [column for column in found if not _among(column, chosen) and column.left < chosen[0].left]
        booking = [
            column
            for column in others
            if _VALUE_DATES_PER_BOOKING * len(opening & {*column.cells.values()}) > len(chosen[0].cells)
        ]
        chosen += booking[:1]
    if chosen:
        return sorted(chosen, key=lambda column: _DATE_RANKS[column.role or "date"])[:2]
    most = max(len(column.cells) for column in found)
    first, *others = [column for column in found if len(column.cells) >= _MIN_DATE_SHARE * most]
    apart = [column for column in others if not any(cell.joined_right for cell in column.cells.values())]
    return [first, *apart[:1]]


def money_columns(
    lines: Sequence[Line], headings: Sequence[Heading], shifts: Shifts, dated: Collection[int]
) -> list[Column]:
    """The columns of amounts, from left to right. `dated` are the indexes of the lines that surely belong to rows."""
    found = _aligned([(line, cell) for line in lines for cell in line.amounts], shifts)
    if ragged := _ragged([line for line in lines if line.index in dated], found, headings):
        return ragged
    found = _with_stragglers([line for line in lines if line.index in dated], found, headings)
    texts = [
        (cell.left - shifts.get(line.page, 0), cell.right - shifts.get(line.page, 0))
        for line in lines
        if line.index in dated
        for cell in line.texts
        if len(cell.text) >= _MIN_NARRATION_LETTERS
    ]
    columns = [column for column in found if not _in_narration(column, texts, headings, dated)]
    columns = sorted(
        sorted(columns, key=lambda column: -len(column.cells))[:_MAX_MONEY_COLUMNS], key=lambda column: column.left
    )
    for line in lines:
        _adopt_strays(line, columns, shifts.get(line.page, 0))
    return _headed(columns, headings)


def _ragged(lines: Sequence[Line], aligned: Sequence[Column], headings: Sequence[Heading]) -> list[Column]:
    """Columns by their place from the line's end, if the amounts do not line up. Otherwise none.

    2 Mar  Grocer  -20.00  80.00
    14 Mar  Wages from the mill  80.00  160.00
    """
    ends = {line: list(takewhile(lambda cell: cell.money, reversed(_filled(line)))) for line in lines}
    ends = {line: cells for line, cells in ends.items() if cells}
    if len(ends) < _MIN_RAGGED_ROWS:
        return []
    count = mode(map(len, ends.values()))
    if sum(cells[-1].joined_left for cells in ends.values()) < _NEARLY_ALL * len(ends):
        # Without a balance after it, only its place can tell a debit from a credit.
        sided = count == 1 and [heading.role for heading in headings if heading.role in MONEY] != ["amount"]
        sided = sided and not any(cell.number and cell.number.sign for cells in ends.values() for cell in cells)
        if sided or sum(len(cells) == count for cells in ends.values()) < _NEARLY_ALL * len(lines) or _line_up(ends):
            return []
    if any(len(column.cells) >= _NEARLY_ALL * len(lines) for column in aligned) and len(aligned) <= count:
        return []
    stacks = [
        {line.index: cells[::-1][-count:][at] for line, cells in ends.items() if at < len(cells)} for at in range(count)
    ]
    return [
        Column(median(cell.left for cell in stack.values()), median(cell.right for cell in stack.values()), stack)
        for stack in stacks
    ]


def _with_stragglers(rows: Sequence[Line], columns: list[Column], headings: Sequence[Heading]) -> list[Column]:
    """The columns, with the amounts of each row that is out of line with them but ends with as many.

    2 Mar    Grocer   -20.00   80.00
    14 Mar   Wages from the mill        80.00   160.00
    20 Mar   Rent                      -30.00   130.00
    """
    full = [column for column in columns if 2 * sum(line.index in column.cells for line in rows) > len(rows)]
    roles = [heading.role for heading in headings if heading.role in MONEY]
    # Only its place can tell a debit from a credit, or a lone amount from a figure in another column.
    sided = len(roles) > len(full) or (len(full) == 1 and (roles != ["amount"] or headings[-1].role != "amount"))
    if not full or sided:
        return columns
    for line in rows:
        if line.index in full[-1].cells:
            continue
        ending = list(takewhile(lambda cell: cell.money, reversed(_filled(line))))[::-1]
        placed = any(column.cells.get(line.index) is cell for column, cell in zip(full, ending, strict=False))
        if len(ending) == len(full) and not placed and not ending[0].joined_left:
            for column in columns:
                column.cells.pop(line.index, None)
            for column, cell in zip(full, ending, strict=True):
                column.cells[line.index] = cell
    return [column for column in columns if column.cells]


def _filled(line: Line) -> list[Cell]:
    return [cell for cell in line.cells if cell.text.strip("-–—")]


def _line_up(ends: Mapping[Line, Sequence[Cell]]) -> bool:
    """Whether a good part of the rows end flush with, or centred on, the row above; or most do with the one before."""
    lasts = [cells[0] for cells in ends.values()]

    def share(step: int) -> float:
        shifts = [(b.left - a.left, b.right - a.right) for a, b in zip(lasts, lasts[step:], strict=False)]
        return sum(
            min(abs(left), abs(right), abs(left + right)) < FLUSH * lasts[0].height for left, right in shifts
        ) / len(shifts)

    return share(1) > _FLUSH_WITH_NEXT or (len(lasts) >= _MIN_ALTERNATING_ROWS and share(2) > _FLUSH_WITH_SECOND)


def _among(column: Column, others: Sequence[Column]) -> bool:
    return any(column.cells is other.cells for other in others)


def _aligned(cells: Sequence[tuple[Line, Cell]], shifts: Shifts) -> list[Column]:
    """The columns of cells that stand over one another, whether they are aligned left, right or on their centres."""
    stacks: dict[tuple[int, int], dict[int, Cell]] = defaultdict(dict)
    for line, cell in cells:
        shift = shifts.get(line.page, 0)
        stacks[round(cell.left - shift), round(cell.right - shift)][line.index] = cell
    groups: list[list[tuple[int, int]]] = []
    members: list[dict[int, Cell]] = []
    for (left, right), stack in sorted(stacks.items(), key=lambda item: -len(item[1])):
        fits = [
            (share, at)
            for at, group in enumerate(groups)
            if (share := max(shared_width(left, right, *span) for span in group[:_USUAL_RANGES])) > _STACKED
            and members[at].keys().isdisjoint(stack)
        ]
        if fits:
            groups[max(fits)[1]].append((left, right))
            members[max(fits)[1]].update(stack)
        else:
            groups.append([(left, right)])
            members.append(dict(stack))
    columns = [
        Column(median(left for left, _ in group), median(right for _, right in group), stack)
        for group, stack in zip(groups, members, strict=True)
    ]
    return sorted(columns, key=lambda column: column.left)


def shared_width(left: float, right: float, other_left: float, other_right: float) -> float:
    """How much of the narrower range lies within the other."""
    return (min(right, other_right) - max(left, other_left)) / max(1, min(right - left, other_right - other_left))


def _in_narration(
    column: Column, texts: Sequence[tuple[float, float]], headings: Sequence[Heading], dated: Collection[int]
) -> bool:
    """Whether the column's amounts are part of narrations, which only happen to stand over one another."""
    if any(heading.role in MONEY and _distance(column, heading) < 0 for heading in headings):
        return False
    joined = sum(cell.joined_left or cell.joined_right for cell in column.cells.values())
    crossing = sum(shared_width(column.left, column.right, *text) > _CROSSED for text in texts)
    on_rows = sum(index in dated for index in column.cells)
    if 2 * on_rows > len(dated):
        return 2 * joined > len(column.cells) and any(cell.joined_right for cell in column.cells.values())
    return 2 * joined > len(column.cells) or crossing > max(on_rows, len(column.cells) / 2)


def _adopt_strays(line: Line, columns: Sequence[Column], shift: float) -> None:
    """Adds a bare 500 or 12.5 to the column of money that it stands in."""
    for cell in line.cells:
        if cell.number and not cell.money:
            for column in columns:
                if shared_width(cell.left - shift, cell.right - shift, column.left, column.right) > _ADOPTED:
                    column.cells.setdefault(line.index, cell)
                    break


def _distance(column: Column, heading: Heading) -> float:
    """How far a column lies from a heading, in line heights. Negative when they overlap."""
    gap = (max(column.left, heading.left) - min(column.right, heading.right)) / heading.height
    return gap * _RIGHT_OF_COLUMN if heading.left > column.right else gap


def _headed(columns: Sequence[Column], headings: Sequence[Heading]) -> list[Column]:
    """The columns with the roles of their headings, paired in their order and as closely as that allows."""
    candidates = [heading for heading in headings if heading.role not in DATES][-_MAX_HEADINGS:]
    size = min(len(columns), len(candidates))
    if not size:
        return list(columns)

    def cost(pairs: Sequence[tuple[Column, Heading]]) -> float:
        return sum(
            (min(_distance(column, heading), _FAR) - (_MONEY_HEADING if heading.role in MONEY else _OTHER_HEADING))
            * min(len(column.cells), _FULL_COLUMN)
            for column, heading in pairs
        )

    pairings = (
        list(zip(some, chosen, strict=True))
        for count in range(max(1, size - _MAX_UNPAIRED), size + 1)
        for some in combinations(columns, count)
        for chosen in combinations(candidates, count)
    )
    roles = {column: heading.role for column, heading in min(pairings, key=cost)}
    return [replace(column, role=roles.get(column, "other")) for column in columns]
