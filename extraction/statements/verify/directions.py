"""Looks for printed evidence of each row's direction. The sums give none: they hold as well with every sign turned."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from extraction.result import Problem
from extraction.statements.line import Cell, Line
from extraction.statements.months import Month
from extraction.statements.reconcile.books import Books
from extraction.statements.reconcile.hypothesis import Flow
from extraction.statements.reconcile.penalties import SIGNS_TURNED
from extraction.statements.rows.row import Row
from extraction.statements.verify.sums import can_cancel
from extraction.statements.vocabulary import says
from extraction.values.currencies import currency_code

# Most rows of most accounts are money out. Where the labels are in a known language, a debt would have been named,
# so that half are enough.
_MOSTLY_OUT, _HALF_OUT = 0.6, 0.5
# More words than the first after a balance are no mark, and more than the second are no note but small print.
_MAX_MARK_WORDS, _MAX_NOTE_WORDS = 2, 16
_FOOTNOTES = "*†‡⧫♦◆^#"


def direction_problems(month: Month) -> Iterator[Problem]:
    books = month.books
    flows = books.hypothesis.flows
    unproven = [(row, path) for row, path in month.row_paths() if not _is_shown(row, flows[row], books)]
    if unproven and not _sums_need([row for row, _ in unproven], books):
        message = f"Nothing printed shows the direction of {len(unproven)} of the rows, of which this is the first."
        yield Problem(code="direction_unproven", message=message, path=f"{unproven[0][1]}/direction")
    elif doubt := _mirror_doubt(month):
        yield Problem(code="direction_unproven", message=doubt, path=month.path)


def _sums_need(rows: Sequence[Row], books: Books) -> bool:
    """Whether the figures hold with the directions of `rows`, and would not with any of their groups turned.

    A group is a column or a section, whose rows go one way unless their own sign differs; or a line with a hint.
    """
    found, flows = books.audit, books.hypothesis.flows
    if not found.opening or not found.closes or found.breaks or any(flows[row].evidence == "model" for row in rows):
        return False
    moves, ways = defaultdict[object, Decimal](Decimal), defaultdict[object, set[int]](set)
    for row in (row for row in rows if not (row.balance and flows[row].evidence == "hint")):
        group = row if row.line.hint else (row.layout, row.table.section, row.side)
        moves[group] += row.number.size * flows[row].sign
        ways[group].add(flows[row].sign * (-1 if row.number.value < 0 else 1))
    return all(way in ({1}, {-1}) for way in ways.values()) and not can_cancel([*moves.values()])


def _is_shown(row: Row, flow: Flow, books: Books) -> bool:
    """Whether the statement itself shows a row's direction, relative to the others'. A hint or the model never does."""
    found = books.audit
    if not row.number.value or flow.evidence not in ("guess", "hint", "model"):
        return True
    if flow.evidence != "guess" or not found.closes:
        return False
    # A balance that rises and falls with two columns tells them apart.
    told_apart = row.side in ("left", "right") and not found.breaks and bool(found.held or found.totals_held)
    # On a card that adds up, what is not shown to be a credit is a purchase.
    return told_apart or (books.card and flow.sign < 0)


def _mirror_doubt(month: Month) -> str | None:
    """Why the balances could as well be owed as held, with every direction the other way round. None if they cannot."""
    books, kinds = month.books, month.statement.kinds
    flows, owed = books.hypothesis.flows.values(), books.hypothesis.owed
    if books.against_wording:
        return "The narrations suggest that debits and credits are the other way round."
    if _has_unknown_marks(books):
        return "A word that was not understood stands after the balances, and may say that they are overdrawn."
    if any(cell.number and cell.number.mark for _, cell in _balances(books)):
        return None
    says_debt = bool(kinds & {"card", "loan"})
    if owed and books.card and "deposit" in kinds and not says_debt:
        return "The balances rise with money out, as debts do, but nothing printed says that they are overdrawn."
    labelled_totals = books.audit.totals_held and any(not f.hinted for f in books.ledger.figures("debits", "credits"))
    if not flows or labelled_totals or _names_a_side(books):
        return None
    may_be_debt = "loan" in kinds or ("deposit" not in kinds and kinds) or _balances_headed_as_debt(books)
    # Small print may well speak of being overdrawn, so narrations outweigh it.
    may_be_debt = may_be_debt or (not books.for_wording and _speaks_of_overdrawn(month))
    if may_be_debt and not owed and not books.card:
        return "The statement speaks of a debt, but its balances were taken for money held."
    if owed or books.card:
        titled = says_debt and "deposit" not in kinds
    else:
        # If a minus has to be money in, the account is as likely overdrawn without saying so.
        titled = "deposit" in kinds and not books.hypothesis.penalties.get(SIGNS_TURNED)
    known = any(end and not end.implied for end in (books.audit.opening, books.audit.closing))
    # Where only their order tells the two ends apart, no title shows that the rows lead from this one to that.
    titled = titled and (known or bool(books.audit.held) or any(flow.evidence == "sign" for flow in flows))
    out = sum(flow.sign < 0 for flow in flows) / len(flows)
    # Rows that are mostly money out speak for an account in credit. They do not show that a balance is a debt.
    out = 0 if owed and not says_debt else out
    if titled or books.for_wording or out >= (_HALF_OUT if known else _MOSTLY_OUT):
        return None
    return "No title, heading, total or narration says whether the balances are held or owed."


def _names_a_side(books: Books) -> bool:
    """Whether a column, a title or a mark says which rows are money in.

    Where signs direct other rows, a mark may be a stray code, such as the last letter of "Vitamin C".
    """
    flows = books.hypothesis.flows
    evidence = {flow.evidence for flow in flows.values()}
    return bool(evidence & {"column", "section"}) or ("mark" in evidence and "sign" not in evidence)


def _balances(books: Books) -> list[tuple[Line, Cell]]:
    """The opening, closing and running balances, with their lines."""
    ends = [(end.line, end.marked_cell) for end in (books.audit.opening, books.audit.closing) if end]
    return ends + [(row.line, row.balance) for row in books.hypothesis.flows if row.balance]


def _has_unknown_marks(books: Books) -> bool:
    """Whether a word or a sign that was not understood follows the balances, as in "3,000.00 Ovd" or "3,000.00*".

    One that is set apart counts only if it follows most of them, and the table has no heading for it.
    """
    balances, marks = _balances(books), Counter[str]()
    headings = [heading for row in books.ledger.rows[:1] for heading in row.layout.headings]
    for line, cell in balances:
        after = line.cells[-1]
        if cell.text[-1] in _FOOTNOTES:
            marks[cell.text[-1]] += 1
        elif after.left >= cell.right and _is_unknown_word(after):
            if cell.joined_right and not any(
                h.left > cell.right and after.overlap(h.left, h.right) > 0 for h in headings
            ):
                return True
            marks[after.text] += 1
    return (not headings or headings[-1].role == "balance") and 2 * max(marks.values(), default=0) > len(balances) > 2


def _speaks_of_overdrawn(month: Month) -> bool:
    """Whether a short note says so while no balance has a minus that would show it."""
    if any(cell.number and cell.number.sign for _, cell in _balances(month.books)):
        return False
    notes = (
        cell for line in month.statement.geometry.prose for cell in line.texts if len(cell.words) <= _MAX_NOTE_WORDS
    )
    return any(says("overdrawn", cell.text) for cell in notes)


def _is_unknown_word(cell: Cell) -> bool:
    word = cell.words[0].text.strip("().,")
    known = currency_code(word.upper()) or says("filler", word)
    return len(cell.words) <= _MAX_MARK_WORDS and word.isascii() and any(map(str.isalpha, word)) and not known


def _balances_headed_as_debt(books: Books) -> bool:
    """Whether the column of balances is headed "Balance owed" or "Balance (DR)"."""
    layout = books.ledger.rows[0].layout
    edge = max(column.right for column in layout.movements)
    text = " ".join(heading.text for heading in layout.headings if layout.balance and heading.left > edge)
    return any(says(kind, text) for kind in ("owing", "loan", "overdrawn", "debit_mark")) and not says(
        "credit_mark", text
    )
