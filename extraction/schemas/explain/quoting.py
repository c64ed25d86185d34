"""How an explanation quotes the document. All that comes from it passes through a `Quoter`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from extraction.mask import mask
from extraction.result import CellSource, PageSource
from extraction.schemas.text.printout import Printout

# In characters.
_LONGEST_QUOTED = 100


@dataclass(frozen=True)
class Quoter:
    printout: Printout
    masked: bool

    def show(self, text: str) -> str:
        return mask(text) if self.masked else text

    def quote(self, text: str) -> str:
        """`text` on one line, in quotes, and cut short if it is long."""
        words = " ".join(text.split())
        return f'"{self.show(words[:_LONGEST_QUOTED])}{"…" * (len(words) > _LONGEST_QUOTED)}"'

    def line_at(self, offset: int) -> str:
        return self.quote(self.printout.line(self.printout.row_at(offset)))

    def where(self, offset: int) -> str:
        """The line of a text, the row of a sheet or the page on which an offset of the printout lies."""
        source = self.printout.source(((offset, offset + 1),))
        if self.printout.document.parts:
            return f"attachment {self.quote(source.attachment)}" if source.attachment else "the email's text"
        if isinstance(source, PageSource):
            return f"page {source.page}"
        if isinstance(source, CellSource):
            return f"row {source.row}"
        return f"line {(self.printout.document.text or '').count(chr(10), 0, source.start) + 1}"


def indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)


def counted(number: int, one: str, several: str = "") -> str:
    """As in "1 row" and "2 rows"."""
    return f"{number:,} {one if number == 1 else several or one + 's'}"


def shortened(lines: Iterable[str], total: int, most: int) -> Iterator[str]:
    """The first `most` of `total` lines, and then how many are left."""
    yield from islice(lines, most)
    if total > most:
        yield f"and {total - most:,} more"
