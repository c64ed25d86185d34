"""What a table's columns hold, to judge by their headings, their cells and the sums among them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import permutations

from extraction.schemas.find.tables.cells import CellReader
from extraction.schemas.find.tables.table import ItemTable, TableColumn
from extraction.schemas.schema.shapes import Leaf
from extraction.schemas.text.billing import Role, Sense, sense_of

NUMBER, _DATE = Leaf("number", {}), Leaf("date", {})
# A column is of a type if this share of its cells are.
MOST = 0.7
# In characters: what a figure's cell may have besides it, such as a unit.
_BESIDE_FIGURE = 10
# Products are looked for among so many of the last columns of figures.
_MOST_FACTORS = 7
_CODE = re.compile(r"[A-Z]+[-_/][\w/-]+")
_CENT = Decimal("0.01")
# Roles that the sums may overrule: some print "Amount" over quantities, and "Price" over a line's total.
_OPEN_ROLES = (None, "amount", "price", "quantity", "unit", "item")

Numbers = Sequence[Decimal | None]


@dataclass(frozen=True, eq=False)
class Content:
    column: TableColumn
    # The sampled cells that are not empty.
    texts: Sequence[str]
    sense: Sense
    # By its heading, unless the sums say otherwise; or else by its cells.
    role: Role | None
    is_figures: bool
    # Whether quantity times price, or a printed sum, bears the role out.
    is_proven: bool


def contents_of(table: ItemTable, reader: CellReader) -> list[Content]:
    sampled = {column: [column.cells[at] for at in table.sample] for column in table.columns}
    texts = {column: [reader.text(cell) for cell in cells if cell] for column, cells in sampled.items()}
    roles = {column: sense_of(column.heading).role for column in table.columns}
    figures: dict[TableColumn, Numbers] = {}
    words: list[TableColumn] = []
    for column, cells in sampled.items():
        values = [reader.value(NUMBER, cell) for cell in cells]
        values = [None if _CODE.fullmatch(reader.text(cell)) else v for cell, v in zip(cells, values, strict=True)]
        sizes = [len(reader.text(cell)) - len(reader.text(v.place)) for cell, v in zip(cells, values, strict=True) if v]
        enough = max(MOST * len(texts[column]), 1)
        dates = [reader.text(date.place) for cell in cells if (date := reader.value(_DATE, cell))]
        if len(dates) >= enough and 3 * sum(map(len, dates)) > sum(map(len, texts[column])) and not column.is_note:
            roles[column] = roles[column] or "date"
        elif sum(size <= _BESIDE_FIGURE for size in sizes) >= enough and roles[column] not in ("description", "code"):
            figures[column] = [Decimal(str(value.data)) if value else None for value in values]
        elif not column.is_note:
            words.append(column)
    free = [c for c in figures if roles[c] in _OPEN_ROLES and not c.is_note and "%" not in "".join(texts[c])]
    proven = _product({column: figures[column] for column in free[-_MOST_FACTORS:]}, roles)
    proven = proven or _summed_price(table, figures, roles, reader)
    roles |= proven
    _guess_texts(words, texts, roles)
    _guess_figures({column: figures[column] for column in figures if not column.is_note}, texts, roles)
    return [
        Content(column, texts[column], sense_of(column.heading), roles[column], column in figures, column in proven)
        for column in table.columns
    ]


def _product(
    figures: Mapping[TableColumn, Numbers], roles: Mapping[TableColumn, Role | None]
) -> dict[TableColumn, Role]:
    """The columns of quantity, price and amount, if in most rows the first two multiply to the last."""
    order: tuple[Role, ...] = ("quantity", "price", "amount")
    found = []
    for three in permutations(figures, 3):
        rows = [(q, p, a) for q, p, a in zip(*(figures[column] for column in three), strict=True) if q and p and a]
        holding = sum(abs(abs(q * p) - abs(a)) <= _CENT * max(abs(q) / 2, Decimal(1)) for q, p, a in rows)
        places = [list(figures).index(column) for column in three]
        if holding and 2 * holding >= len(rows) and places[2] > min(places[:2]):
            agreeing = sum(roles[column] == role for column, role in zip(three, order, strict=True))
            whole = sum(q == int(q) for q, _, _ in rows)
            found.append(((holding, agreeing, whole, places[2], -places[0]), three))
    return dict(zip(max(found, key=lambda each: each[0])[1], order, strict=True)) if found else {}


def _summed_price(
    table: ItemTable,
    figures: Mapping[TableColumn, Numbers],
    roles: Mapping[TableColumn, Role | None],
    reader: CellReader,
) -> dict[TableColumn, Role]:
    """A lone column of "prices" as the amounts, if a total is their plain sum though not every quantity is 1."""
    money = [column for column in figures if roles[column] in ("price", "amount")]
    counts = {count for column in figures if roles[column] == "quantity" for count in figures[column]}
    if [roles[column] for column in money] != ["price"] or counts <= {None, 1} or not table.left_out:
        return {}
    total = sum(Decimal(str(value.data)) for cell in money[0].cells if (value := reader.value(NUMBER, cell)))
    cells = (cell for start in table.left_out for cell in reader.printout.cells(reader.printout.row_at(start)))
    printed = (reader.value(NUMBER, ((cell.start, cell.end),)) for cell in cells)
    return {money[0]: "amount"} if any(each and Decimal(str(each.data)) == total for each in printed) else {}


def _guess_texts(
    words: Sequence[TableColumn], texts: Mapping[TableColumn, Sequence[str]], roles: dict[TableColumn, Role | None]
) -> None:
    """Fills in the roles of columns of text: codes, and the description, which has the most letters."""
    for column in words:
        if roles[column] in (None, "item", "position") and all(map(_is_code, texts[column])):
            roles[column] = "code"
    if not any(roles[column] == "description" for column in words):
        open_ = [column for column in words if roles[column] == "item"]
        open_ = open_ or [column for column in words if roles[column] in (None, "position")]
        if open_:
            roles[max(open_, key=lambda column: sum(map(str.islower, "".join(texts[column]).lower())))] = "description"


def _is_code(text: str) -> bool:
    return not any(word.isalpha() and len(word) > 3 for word in text.split()) and (
        any(map(str.isdigit, text)) or "_" in text
    )


def _guess_figures(
    figures: Mapping[TableColumn, Numbers],
    texts: Mapping[TableColumn, Sequence[str]],
    roles: dict[TableColumn, Role | None],
) -> None:
    """Fills in the roles of columns of figures: the last is the amount, and others go by their form."""
    for column, numbers in reversed(list(figures.items())):
        printed, present = "".join(texts[column]), [number for number in numbers if number is not None]
        if "%" in printed:
            roles[column] = "tax_rate" if roles[column] in (None, "tax", "price") else roles[column]
        elif roles[column] == "item":
            roles[column] = "position" if max(present) < 1000 else "code"
        elif roles[column] == "unit":
            roles[column] = "price" if "quantity" in roles.values() else "quantity"
        elif roles[column] is None and "amount" not in roles.values() and not printed.isdigit():
            roles[column] = "amount"
        elif roles[column] is None and not column.heading:
            if len(present) > 2 and present == list(range(1, len(present) + 1)):
                roles[column] = "position"
            elif any(number != int(number) for number in present):
                roles[column] = None if "price" in roles.values() else "price"
            else:
                roles[column] = "code" if max(present) >= 1000 else None if "quantity" in roles.values() else "quantity"
