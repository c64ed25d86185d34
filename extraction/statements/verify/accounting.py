"""Accounts for every printed amount: it is a transaction's, a checked figure, or left out for a stated reason."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby, pairwise

from extraction.result import Reason
from extraction.statements.line import Cell, Line, words_of
from extraction.statements.reconcile.books import Books
from extraction.statements.rows.row import date_on
from extraction.statements.rows.texts import is_amount
from extraction.statements.stages import Stages
from extraction.statements.verify.amounts import DOUBTS, Amount, Checked, Ruling
from extraction.statements.verify.daily_balances import check_daily_balances
from extraction.statements.verify.rulings import Ends, Rules
from extraction.statements.verify.surroundings import Surroundings

Ruled = list[tuple[Cell, Ruling]]

# This many dated lines in a row are a table. Fewer are notes.
_MIN_TABLE_LINES = 3
# Rulings that two rows could earn by chance, through their narration or by repeating the amount above.
_WEAK = ("other_figure", "outside_tables", Checked("total", holds=True))


def account_for_amounts(stages: Stages, statements: Sequence[Surroundings]) -> list[Amount]:
    """Every amount in the file that no transaction holds, in the order of the pages."""
    ends = _account_ends(stages)
    numbers = {(page, printed.line.text) for page, printed in stages.page_numbers.items()}
    amounts = [amount for around in statements for amount in _amounts(around, Rules(around, ends), numbers)]
    copied = (line for line in stages.whole.lines if line.page in stages.copies and any(map(is_amount, line.cells)))
    amounts += [Amount(words_of(line.cells), "repeated_page") for line in copied]
    return sorted(amounts, key=lambda amount: amount.page)


def _account_ends(stages: Stages) -> Ends:
    """The opening and closing balances that a summary of several accounts may list."""
    openings: set[Decimal] = set()
    closings: set[Decimal] = set()
    for statement in stages.statements:
        pairs = [(books.audit.opening, books.audit.closing) for books in statement.accounts]
        for sizes, figures in zip((openings, closings), zip(*pairs, strict=True), strict=False):
            values = [figure.number.value for figure in figures if figure]
            sizes |= {abs(value) for value in (*values, sum(values, Decimal(0)))}
    return {"opening": openings, "closing": closings}


def _amounts(around: Surroundings, rules: Rules, page_numbers: Container[tuple[int, str]]) -> Iterator[Amount]:
    checked = _checked(around)
    rulings: dict[Line, Ruled] = {}
    for line in around.statement.geometry.lines:
        free = (cell for cell in line.cells if cell not in around.used)
        ruled = [(cell, ruling) for cell in free if (ruling := checked.get(cell) or rules.rule(line, cell))]
        if ruled and (line.amounts or (line.page, line.text) not in page_numbers):
            rulings[line] = ruled
    excused = dict(_excused(around, rulings))
    excused |= dict.fromkeys((*_cancelling(around, rulings), *_early_reversals(around, rulings)), "unexplained")
    for line, ruled in rulings.items():
        yield from _cited(around, line, [(cell, excused[line]) for cell, _ in ruled] if line in excused else ruled)
    yield from _rows_without_amounts(around, rulings)
    yield from _hidden(around)


def _checked(around: Surroundings) -> dict[Cell, Checked]:
    """The figures that the audit compared, those of summaries, and daily balances."""
    checked = {cell: Checked("total", holds) for cell, holds in around.summary_figures.items()}
    for books in around.statement.accounts:
        found = books.audit
        checked |= {figure.cell: Checked(figure.kind, holds) for figure, holds in found.checked.items()}
        if found.opening and found.closing:
            checked[found.closing.cell] = Checked(found.closing.kind, books.adds_up)
    repeats = {cell for cell, (_, reason) in around.left_out.items() if reason == "repeats_rows"}
    daily = check_daily_balances(around.statement, list(around.sums.values()), {*around.used, *checked, *repeats})
    return checked | {cell: Checked("daily", holds) for cell, holds in daily}


def _cited(around: Surroundings, line: Line, ruled: Ruled) -> Iterator[Amount]:
    """A checked figure is cited by itself. A line that is left out for one reason is cited whole."""
    books = around.books_at(line)
    whole = line.index not in around.row_lines and len({ruling for _, ruling in ruled}) == 1
    for ruling, group in groupby(ruled, lambda pair: pair[1]):
        cells = [cell for cell, _ in group]
        if isinstance(ruling, Checked):
            yield from (Amount(cell.words, ruling, books, cell) for cell in cells)
        else:
            yield Amount(words_of(line.cells if whole else cells), ruling, books, cells[0])


def _excused(around: Surroundings, rulings: Mapping[Line, Ruled]) -> Iterator[tuple[Line, Reason]]:
    """The unexplained lines that their place shows to be notes, if the sums hold and no two have the same amount.

    Those are a dated line or two outside the tables, and one undated line under rows whose printed totals hold.
    """
    doubts: dict[Books | None, dict[Line, list[Cell]]] = defaultdict(dict)
    for line, ruled in rulings.items():
        if any(ruling in DOUBTS for _, ruling in ruled):
            doubts[around.books_at(line)][line] = [cell for cell, ruling in ruled if ruling == "unexplained"]
    for books, lines in doubts.items():
        sizes = Counter(
            size for cells in lines.values() for size in {cell.number.size for cell in cells if cell.number}
        )
        if (books and books.audit.faults) or not all(lines.values()) or max(sizes.values(), default=0) > 1:
            continue
        outside = [line for line, cells in lines.items() if not _is_in_table(around, cells[0])]
        for _, run in groupby(enumerate(outside), lambda pair: pair[1].index - pair[0]):
            if len(notes := [line for _, line in run]) < _MIN_TABLE_LINES:
                yield from ((line, "outside_tables") for line in notes)
        inside = [line for line in lines if line not in outside]
        if books and len(inside) == 1 and _is_note_below(inside[0], books) and around.totals_hold(books):
            yield inside[0], "below_rows"


def _is_in_table(around: Surroundings, cell: Cell) -> bool:
    """Whether `cell` is in a column of money, or among transactions. A page of notes inherits the columns before it."""
    area = around.area_of.get(cell)
    return bool(area and (area.zone(cell.left, cell.right) or any(x.index in around.row_lines for x in area.lines)))


def _cancelling(around: Surroundings, rulings: Mapping[Line, Ruled]) -> Iterator[Line]:
    """Neighbouring lines whose amounts cancel in the columns of money in and out, unless a label makes them totals."""
    for area in around.areas:
        for pair in pairwise(area.lines):
            cells = [cell for line in pair for cell, ruling in rulings.get(line, [])[:1] if ruling in _WEAK]
            kinds = {around.figure_of[cell].kind for cell in cells if cell in around.figure_of}
            if len(cells) == 2 and kinds.isdisjoint({"total", "debits", "credits"}) and area.cancel(pair):
                yield from pair


def _early_reversals(around: Surroundings, rulings: Mapping[Line, Ruled]) -> Iterator[Line]:
    """Lines from before the period whose amounts cancel. A purchase and its refund may both have been posted in it.

    2 Feb    Hotel           -45.00
    9 Feb    Hotel refund     45.00
    """
    calendar = around.statement.calendar
    values = {
        line: cell.number.value
        for line, ruled in rulings.items()
        for cell, ruling in ruled[:1]
        if ruling == "outside_period" and cell.number and line.dates and (day := calendar.resolve(line.dates[0].date))
        if not calendar.is_after_end(day) and (books := around.books_at(line)) and not around.totals_hold(books)
    }
    opposites = {-value for value in values.values() if value}
    return (line for line, value in values.items() if value in opposites)


def _is_note_below(line: Line, books: Books) -> bool:
    last = all(row.line.index < line.index for row in books.hypothesis.flows)
    return last and bool(line.texts) and not line.dates and len(line.amounts) == 1


def _rows_without_amounts(around: Surroundings, rulings: Mapping[Line, Ruled]) -> Iterator[Amount]:
    """Lines with a date or a placeholder, and no amount. One is a notice, but two between balances could cancel.

    Where every row prints a balance, a row that lost its amount would still show by that.
    """
    rows = around.transactions
    balances = [row.line.index for row in rows if row.balance]
    layouts = {row.layout for row in rows if not row.borrowed_date and not row.balance}
    # Where most rows have a second date under their first, such a line is part of its row.
    doubled = [row for row in rows if sum(bool(date_on(line, row.layout)) for line in row.lines) > 1]
    loose = {line.index for row in doubled for line in row.lines} if 2 * len(doubled) < len(rows) else set()
    stretches = defaultdict(list)
    for area in around.areas:
        for line in area.lines:
            free = line.index not in around.row_lines and (line.index in loose or line.index not in around.row_of)
            noticed = any(ruling != "outside_tables" for _, ruling in rulings.get(line, ()))
            dated = free and (area.layout in layouts or line.amounts) and line.texts and date_on(line, area.layout)
            if not noticed and (dated or (line.index not in around.row_lines and area.has_placeholder(line))):
                stretches[around.books_at(line), bisect_right(balances, line.index)].append(line)
    for (books, _), lines in stretches.items():
        if books and len(lines) > 1 and not around.totals_hold(books):
            yield from (Amount(words_of(line.cells), "unreadable", books) for line in lines)


def _hidden(around: Surroundings) -> Iterator[Amount]:
    """The amounts that are in the file but not on the page. In a table, one that nothing replaces is a doubt."""
    for page in (page for page in around.statement.geometry.pages if page.hidden):
        areas = [area for area in around.areas if area.lines[0].page == page.number]
        for word in (word for word in page.hidden if is_amount(Cell.of([word]))):
            area = next((area for area in areas if area.lacks(word)), None)
            yield (
                Amount([word], "hidden_in_table", around.books_at(area.lines[0])) if area else Amount([word], "hidden")
            )
