"""Decides what each column of a table holds: from its heading, and from whether the balances follow."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from itertools import combinations, pairwise
from statistics import median

from extraction.hints import ColumnHint
from extraction.statements.headings import Heading
from extraction.statements.kinds import (
    DATES,
    MOVEMENTS,
    Role,
)
from extraction.statements.line import Line
from extraction.statements.metadata.periods import is_period
from extraction.statements.tables.columns import Column, Shifts, date_columns, money_columns
from extraction.statements.tables.labelled_figures import Figure, is_label_line
from extraction.statements.tables.positions import with_positions
from extraction.statements.tables.sections import Table

# Enough lines to tell columns apart, however long the statement.
_SAMPLE = 120
# In points: headings whose left edges round to the same multiple of this are in the same place.
_HEADING_GRID = 4
# A page's table is shifted if its margin differs from the usual one by more than the first, and less than the second.
_MIN_SHIFT, _MAX_SHIFT = 0.33, 9
# A row's amount is at most this many lines under its date, and its lines have less than this gap between them.
_LINES_TO_AMOUNT, _MAX_ROW_GAP = 4, 2
# Dates follow their amounts if there are this many for each amount.
_MIN_FOLLOWING_DATES = 0.8
# A column dates each day once if it has fewer cells than this share of the next, and repeats few of them.
_SPARSE, _MAX_REPEATS = 0.9, 0.1
# A column runs both ways if its rarer sign has more than this share. Two sides share at most as many of their rows.
_MIXED = 0.2
# Text that begins at one edge on this many lines is a column, and it reaches as far as this share of them.
_MIN_TEXT_LINES, _REACH_QUANTILE = 3, 0.75

# The merit of a choice of columns. A dated line that they give one amount counts 1, and an undated one:
_UNDATED_LINE = 0.3
# A balance that follows from the one before.
_BALANCE_FOLLOWS = 3
# For each line sampled, a heading that agrees. One that says otherwise counts twice as much against.
_HEADING_AGREES, _HEADING_DENIES = 0.4, 0.8
# Against each of up to two columns of amounts, so that an idle second one is not taken.
_EACH_COLUMN = 0.35
# For each point towards the right, only to break ties.
_FURTHER_RIGHT = 1e-5


@dataclass(frozen=True, slots=True)
class Candidate:
    """One way to take a table's columns of money, and what speaks for it."""

    movements: Sequence[Column]
    balance: Column | None
    # How many balances follow from the one before, and how many of the columns have a heading that agrees.
    balances_held: int
    headings_agreeing: int
    merit: float


@dataclass(frozen=True, eq=False)
class Layout:
    """The columns that the tables under one header share."""

    headings: tuple[Heading, ...]
    shifts: Shifts
    dates: Sequence[Column]
    # The role of each is "debit", "credit" or "amount"; or "left" and "right" for a pair with unknown headings.
    # Those of fees come last.
    movements: Sequence[Column]
    balance: Column | None
    # For each edge that text is aligned left on, how far right its longer lines reach.
    reaches: Mapping[int, float] = field(default_factory=dict)
    # Every way to take the columns that was weighed, the chosen one first.
    candidates: Sequence[Candidate] = ()
    # Every column of amounts, used or not, with the role of its heading.
    columns: Sequence[Column] = ()

    @cached_property
    def has_hinted_sides(self) -> bool:
        """Whether only hints say which of its columns is money out."""
        sides = [heading for heading in self.headings if heading.role in ("debit", "credit", "fee")]
        return bool(sides) and all(heading.hinted for heading in sides)

    @property
    def has_open_fees(self) -> bool:
        """Whether its fees may be part of the amounts beside them: no balance or hint says that they come on top."""
        return any(column not in self.candidates[0].movements for column in self.movements if column.role == "fee")

    @property
    def runs(self) -> bool:
        """Whether any balance follows from the one before."""
        return bool(self.candidates and self.candidates[0].balances_held)

    @property
    def money(self) -> list[Column]:
        return [*self.movements, self.balance] if self.balance else [*self.movements]

    @cached_property
    def dates_follow(self) -> bool:
        """Whether each date stands on the line under its amount, as on a phone's screen."""
        amounts, dates = [column.cells for column in self.movements], self.dates[0].cells
        ends = next(iter(dates)), next(reversed(dates))
        if not amounts or any(end in cells for end in ends for cells in amounts):
            return False
        later = min(map(min, amounts)) < min(dates) and max(map(max, amounts)) < max(dates)
        return later and len(dates) >= _MIN_FOLLOWING_DATES * sum(map(len, amounts))

    @cached_property
    def dates_groups(self) -> bool:
        """Whether the first of two columns dates each day once. If not, a row that leaves it blank has one date."""
        if len(self.dates) < 2 or self.dates[1].role == "date":
            return False
        first, second = (column.cells for column in self.dates)
        repeats = sum(above.date == below.date for (_, above), (_, below) in pairwise(sorted(first.items())))
        sparse = len(first) < _SPARSE * len(second) and repeats <= _MAX_REPEATS * len(first) + 1
        return sparse or first.keys().isdisjoint(second)


def find_layouts(
    tables: Sequence[Table], figures: Mapping[int, Sequence[Figure]], hints: Sequence[ColumnHint]
) -> dict[Table, Layout]:
    """Each table's layout. Those under the same headings share one, so that a short page learns from the full ones."""
    labelled = {index for index, found in figures.items() if is_label_line(found)}
    labelled |= {line.index for table in tables for line in table.lines if line.hint == "leave" and not line.dates}
    groups: dict[object, list[Table]] = defaultdict(list)
    for table in tables:
        places = tuple((heading.text, round(heading.left / _HEADING_GRID)) for heading in table.headings)
        groups[places, 0 if places else round(table.lines[0].indent / _HEADING_GRID)].append(table)
    layouts: dict[Table, Layout] = {}
    for group in groups.values():
        lines = [line for table in group for line in _body(table) if not is_period(line)]
        headings = with_positions(group[0].headings, lines, hints)
        layouts |= dict.fromkeys(group, _layout(lines, labelled, headings, _shifts(group, labelled)))
    return layouts


def _body(table: Table) -> list[Line]:
    """The lines from the first that looks like a row, since what lies above may be a letterhead or a summary."""
    if table.headed:
        return table.lines
    openings = (
        at
        for at, line in enumerate(table.lines)
        if (line.dates and line.amounts)
        or (line.cells[0].date and any(below.amounts for below in table.lines[at : at + 1 + _LINES_TO_AMOUNT]))
    )
    start = next(openings, None)
    if start is None:
        start = next((at for at, line in enumerate(table.lines) if line.cells[0].date), len(table.lines))
    dated = [at for at, line in enumerate(table.lines) if line.cells[0].date and not line.amounts]
    moving = [at for at, line in enumerate(table.lines) if line.amounts]
    if len(dated) > 2 and dated[0] == start and all(at - 1 in moving for at in dated):
        # Each date stands under its amount, as on a phone's screen.
        return table.lines[max(0, start - 2) :]
    if start == len(table.lines) and table.section.kind in ("debit", "credit") and table.lines[0].amounts:
        return table.lines
    # Overleaf, the rest of a day's rows come before the first date.
    overleaf = bool(table.headings) or table.lines[0].page > 1
    while (
        overleaf and 0 < start < len(table.lines) and table.lines[start - 1].gap_to(table.lines[start]) < _MAX_ROW_GAP
    ):
        start -= 1
    return table.lines[start:]


def _shifts(tables: Sequence[Table], labelled: Collection[int]) -> Shifts:
    """How far each page without headings sets the table from its usual margin, as facing pages do."""
    margins: dict[int, list[float]] = defaultdict(list)
    for table in tables:
        for line in table.lines:
            if line.cells[0].date and line.amounts and line.index not in labelled:
                margins[line.page].append(line.left)
    if not margins:
        return {}
    headed = {table.lines[0].page for table in tables if table.headed}
    usual = median(margins[max(margins, key=lambda page: (page in headed, len(margins[page])))])
    shifts = {page: median(lefts) - usual for page, lefts in margins.items() if page not in headed}
    height = median(line.height for line in tables[-1].lines)
    return {page: shift for page, shift in shifts.items() if _MIN_SHIFT * height < abs(shift) < _MAX_SHIFT * height}


def _layout(body: Sequence[Line], labelled: Collection[int], headings: tuple[Heading, ...], shifts: Shifts) -> Layout:
    """The layout whose columns best fit the headings and the balances. `labelled` are the lines that are no rows."""
    lines = [line for line in body if line.index not in labelled]
    dates = date_columns([line for line in body if line.index not in labelled or line.cells[0].date], headings, shifts)
    dated = {index for column in dates for index in column.cells}
    columns = money_columns(lines, headings, shifts, dated)
    sample = [line.index for line in lines if any(line.index in column.cells for column in columns)][:_SAMPLE]
    values = {
        column: {index: cell.number.value for index in sample if (cell := column.cells.get(index)) and cell.number}
        for column in columns
    }

    def weighed(movements: Sequence[Column], fees: Sequence[Column], balance: Column | None) -> Candidate:
        filled = [sum(bool(values[column].get(index)) for column in movements) for index in sample]
        covered = sum(
            (1 if index in dated else _UNDATED_LINE)
            for index, n in zip(sample, filled, strict=True)
            if n == 1 or (n and len(movements) > 2)
        )
        ways = _moves(movements, fees, values) if balance else ()
        held = max(_chained(sample, moves, values[balance]) for moves in ways) if balance else 0
        agreeing = sum(column.role in MOVEMENTS for column in movements) + bool(balance and balance.role == "balance")
        denied = sum(column.role not in (None, *MOVEMENTS) for column in movements)
        denied += bool(balance and balance.role not in (None, "balance"))
        unfounded = bool(balance and not held and balance.role != "balance")
        merit = (
            covered
            + _BALANCE_FOLLOWS * held
            + len(sample) * (_HEADING_AGREES * (agreeing - unfounded) - _HEADING_DENIES * denied)
            - _EACH_COLUMN * (min(len(movements), 2) + len(fees))
            + _FURTHER_RIGHT * movements[-1].right
        )
        return Candidate([*movements, *fees], balance, held, agreeing, merit)

    fees = [column for column in columns if column.role == "fee"]
    choices = _choices([column for column in columns if column not in fees], dated)
    hinted = [column for column in columns if any(h.hinted and h.role == column.role for h in headings)]
    candidates = sorted(
        (weighed(movements, taken, balance) for movements, balance in choices for taken in {(), (*fees,)}),
        key=lambda candidate: (_disobeyed(candidate, hinted), -candidate.merit),
    )
    if not candidates or _lists_balances(headings):
        return Layout(headings, shifts, dates, (), None, columns=columns)
    best = candidates[0]
    # Without running balances, it is left to the account's ends to say whether fees come on top.
    taken = [column for column in fees if column in best.movements or not best.balance]
    movements = [*_named([column for column in best.movements if column not in fees]), *taken]
    return Layout(headings, shifts, dates, movements, best.balance, _reaches(lines[:_SAMPLE]), candidates, columns)


def _disobeyed(candidate: Candidate, hinted: Sequence[Column]) -> int:
    """How many of the `hinted` columns the candidate takes for something else than their role."""
    return sum(
        (column in candidate.movements) != (column.role in (*MOVEMENTS, "fee"))
        or (column is candidate.balance) != (column.role == "balance")
        for column in hinted
    )


def _reaches(lines: Sequence[Line]) -> dict[int, float]:
    rights: dict[int, list[float]] = defaultdict(list)
    for cell in (cell for line in lines for cell in line.texts):
        rights[round(cell.left)].append(cell.right)
    return {
        left: sorted(found)[int(_REACH_QUANTILE * len(found))]
        for left, found in rights.items()
        if len(found) >= _MIN_TEXT_LINES
    }


def _lists_balances(headings: Sequence[Heading]) -> bool:
    """Whether the table has only dates, balances and their rates of interest."""
    return bool(headings) and all(heading.role in ("balance", *DATES) or "%" in heading.text for heading in headings)


def _choices(columns: Sequence[Column], dated: Collection[int]) -> Iterator[tuple[Sequence[Column], Column | None]]:
    """Each way to take one column or none for the balances, and one or more of the others for the amounts."""
    pairs = [pair for pair in combinations(columns, 2) if _are_sides(*pair, dated)]
    for balance in (None, *columns):
        rest = [column for column in columns if column is not balance]
        sided = [column for column in rest if column.role in ("debit", "credit")]
        if len(sided) > 2:
            yield sided, balance
        yield from (([column], balance) for column in rest)
        yield from ((pair, balance) for pair in pairs if balance not in pair)


def _are_sides(first: Column, second: Column, dated: Collection[int]) -> bool:
    """Whether two columns could be the debits and the credits: each runs one way, and a row fills only one."""
    if {first.role, second.role} <= {"debit", "credit"}:
        return True
    filled = [
        {index: cell.number.value for index, cell in column.cells.items() if cell.number and cell.number.value}
        for column in (first, second)
    ]
    for column, own, other in ((first, filled[0], second), (second, filled[1], first)):
        # Beside an amount that runs both ways, or that has every row to itself, a fee is no side.
        signs = {cell.number.sign for cell in other.cells.values() if cell.number}
        if other.role == "amount" and column.role != "amount" and (own.keys().isdisjoint(dated) or len(signs) > 1):
            return False
    shared = sum(index in dated for index in filled[0].keys() & filled[1].keys())
    mixed = any(
        _MIXED < sum(value < 0 for value in values.values()) / (len(values) or 1) < 1 - _MIXED for values in filled
    )
    # A column that is never filled by itself says more about the other's amounts, as one of foreign amounts does.
    return not mixed and shared <= _MIXED * max(map(len, filled)) and not 0 < min(map(len, filled)) == shared


def _moves(
    movements: Sequence[Column], fees: Sequence[Column], values: Mapping[Column, Mapping[int, Decimal]]
) -> Iterator[dict[int, Decimal]]:
    """What each line adds or takes. A fee goes against a plain amount or, as on a card, with it: so there are two ways.

    Of more than two columns the headings say which are of one side.
    """
    for fee_sign in (-1, 1) if fees else (-1,):
        moves: dict[int, Decimal] = defaultdict(Decimal)
        for column in (*movements, *fees):
            with_first = column is movements[0] or (len(movements) > 2 and column.role == movements[0].role)
            sign = fee_sign if column in fees else 1 if with_first else -1
            for index, value in values[column].items():
                moves[index] += value if with_first and len(movements) == 1 else sign * abs(value)
        yield moves


def _chained(indexes: Sequence[int], moves: Mapping[int, Decimal], balances: Mapping[int, Decimal]) -> int:
    """How many balances differ from the one before by the amounts between them, in the better of both orders."""

    def count(order: Sequence[int]) -> int:
        held, last, moved = 0, None, Decimal(0)
        for index in order:
            moved += moves.get(index, 0)
            if (balance := balances.get(index)) is not None:
                held += last is not None and moved != 0 and abs(moved) in (abs(balance - last), abs(balance + last))
                last, moved = balance, Decimal(0)
        return held

    return max(count(indexes), count(indexes[::-1]))


def _named(movements: Sequence[Column]) -> list[Column]:
    """The columns of amounts with their roles. Beside a known side, an unknown one is its opposite."""
    roles: list[Role | None] = [column.role if column.role in ("debit", "credit") else None for column in movements]
    if len(roles) == 1:
        # Under "Withdrawal / Deposit" or "Charges", a lone column with signs of its own runs both ways.
        kinds = {(cell.number.sign, cell.number.mark) for cell in movements[0].cells.values() if cell.number}
        roles = [roles[0] if roles[0] and len(kinds) == 1 else "amount"]
    elif len(roles) == 2 and None in roles:
        known = roles[0] or roles[1]
        opposite: Role = "credit" if known == "debit" else "debit"
        roles = [role or opposite for role in roles] if known else ["left", "right"]
    return [replace(column, role=role) for column, role in zip(movements, roles, strict=True)]
