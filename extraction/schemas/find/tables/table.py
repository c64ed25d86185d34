"""A table, however it was printed: its items, and the place of each of their cells."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from extraction.schemas.text.printout import Place, Printout

# So many rows, spread over a table, stand for it where its columns are judged.
_SAMPLED_ROWS = 24


@dataclass(frozen=True, eq=False)
class TableColumn:
    heading: str
    # For each item. An empty cell has no extent.
    cells: Sequence[Place]
    # Whether its cells stand on lines above or below the items, and not in a column of the page.
    is_note: bool = False


@dataclass(frozen=True, eq=False)
class ItemTable:
    # The line above its headings.
    title: str
    columns: Sequence[TableColumn]
    # For each item, the offset at which it starts.
    starts: Sequence[int]
    # Offsets of the lines within it that were left out as totals, taxes and the like, and of those that fit no form.
    left_out: Sequence[int] = ()
    unread: Sequence[int] = ()
    # Its line of headings, by which its parts on other pages are known. Empty if it has none.
    headings: str = ""
    # Those of `left_out` that look like items, where no printed total shows that they are none.
    doubtful: Sequence[int] = ()
    # Whether its first line looks like the others, and so may be an item.
    may_lack_headings: bool = False

    @property
    def sample(self) -> range:
        return range(0, len(self.starts), -(-len(self.starts) // _SAMPLED_ROWS))


def text_at(printout: Printout, place: Place) -> str:
    return " ".join(word for start, end in place for word in printout.text[start:end].split())


def concatenated(parts: Sequence[ItemTable]) -> ItemTable:
    """One table with the items of all `parts`, whose columns are paired by their headings."""
    keyed = [_keyed(part) for part in parts]
    columns = [
        TableColumn(
            key[0],
            [cell for part, own in zip(parts, keyed, strict=True) for cell in own.get(key) or [()] * len(part.starts)],
            key[1],
        )
        for key in dict.fromkeys(key for own in sorted(keyed, key=len, reverse=True) for key in own)
    ]
    starts = [start for part in parts for start in part.starts]
    left_out, unread = [at for part in parts for at in part.left_out], [at for part in parts for at in part.unread]
    doubtful = [at for part in parts for at in part.doubtful]
    return replace(parts[0], columns=columns, starts=starts, left_out=left_out, unread=unread, doubtful=doubtful)


def unfolded(table: ItemTable) -> ItemTable:
    """The table with one item to a row, if it prints several side by side under the same headings.

    Name  Age    Name  Age
    Ann    30    Bo     41
    """
    headings = [column.heading for column in table.columns]
    width = len(set(headings))
    if width < 2 or width == len(headings) or headings != headings[:width] * (len(headings) // width):
        return table
    rows = zip(*(column.cells for column in table.columns), strict=True)
    items = [row[at : at + width] for row in rows for at in range(0, len(row), width) if any(row[at : at + width])]
    columns = [TableColumn(name, [item[at] for item in items]) for at, name in enumerate(headings[:width])]
    return replace(table, columns=columns, starts=[min(filter(None, item))[0][0] for item in items])


def _keyed(table: ItemTable) -> dict[tuple[str, bool, int], Sequence[Place]]:
    """The cells of each column, by its heading and the number of columns so far with that heading."""
    seen: Counter[str] = Counter()
    keyed = {}
    for column in table.columns:
        seen[column.heading] += 1
        keyed[column.heading, column.is_note, seen[column.heading]] = column.cells
    return keyed
