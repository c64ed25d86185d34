"""A statement being set from the top down, in blocks of text and tables.

All text is a template for `Fields`. In it `~` or a new line breaks a line, `|` parts cells, a leading `*` makes a
line or row bold, and a leading `#` makes a line a title. A look is a few words, such as "box right 7"; a number among
them is the type size.
"""

import re
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import zip_longest
from pathlib import Path

from bench.layouts.canvas import FAMILIES, PAPERS, Canvas, Pen
from bench.layouts.fields import Fields, total
from bench.layouts.ledger import Account, Row, draw_rows
from bench.layouts.place import places

MARGIN, FOOT, PAD, GAP, LEADING = 38, 62, 3, 9, 1.25
WHITE, TINT = "#ffffff", "#eceff2"
COLOURS = {"blue": "#12467e", "red": "#b3141e", "green": "#146b45", "purple": "#5b2585", "orange": "#c85a0a"}


@dataclass(frozen=True)
class Column:
    x: float
    width: float
    align: str


@dataclass(frozen=True)
class Table:
    headings: str
    columns: list[Column]
    look: list[str]
    pen: Pen

    @property
    def extent(self) -> tuple[float, float]:
        """Its left edge and its width."""
        return self.columns[0].x, sum(column.width for column in self.columns)


def lines(text: str) -> list[str]:
    """The text's lines, without the indentation of the source."""
    return [re.sub(r" {4,}", " ", line.strip()) for line in re.split(r"[~\n]", text)]


class Sheet:
    """`look` names a paper, a font family, a type size and a colour; `changes` are to the country's `Place`."""

    def __init__(
        self, country: str, bank: str | None, holder: str, period: str, look: str = "", **changes: object
    ) -> None:
        words = look.split()
        start, end = map(date.fromisoformat, period.split())
        self.fields = Fields(replace(places()[country], **changes), (start, end), {"bank": bank, "holder": holder})
        self.canvas = Canvas(next((word for word in words if word in PAPERS), "a4"))
        self.colour = next((COLOURS[word] for word in words if word in COLOURS), "#222222")
        self.pen = Pen("sans", 8)
        self.pen = self.pen_for(words)
        self.width = self.canvas.width - 2 * MARGIN
        # Where the next block starts, and where the last one did.
        self.y = self.top = MARGIN
        self.running_head = self.footer = ""
        self.current: Table | None = None

    def open(self, narrations: str, number: str, count: int, opening: str) -> Account:
        """Adds an account of `count` rows, which templates now speak of. Narrations named `card...` make a card."""
        fields, card = self.fields, narrations.startswith("card")
        seed = f"{fields.values['bank']} {number}"
        rows = draw_rows(fields.place, narrations, count, Decimal(opening), fields.period, card=card, seed=seed)
        fields.accounts.append(Account(number, Decimal(opening), rows, card))
        self.use(fields.accounts[-1])
        return fields.account

    def use(self, account: Account) -> None:
        """Makes templates speak of this account."""
        self.fields.account = account
        self.fields.values["running"] = account.opening

    def slip(self, index: int, error: str) -> None:
        """Makes the balances wrong by `error` from the row at `index` on, as a slip in arithmetic does."""
        rows = self.fields.account.rows
        rows[index:] = [replace(row, balance=row.balance + Decimal(error)) for row in rows[index:]]

    def misprint(self, name: str, error: str) -> None:
        """Makes `closing`, `credits` or `debits` wrong by `error` wherever it is printed."""
        self.fields.misprints[name] = Decimal(error)

    def pen_for(self, look: list[str]) -> Pen:
        size = next((float(word) for word in look if word[0].isdigit()), self.pen.size)
        family = next((word for word in look if word in FAMILIES), self.pen.family)
        return Pen(family, size, "bold" in look, WHITE if "band" in look else "#000000")

    def fits(self, height: float) -> bool:
        return self.y + height < self.canvas.height - FOOT

    def turn(self) -> None:
        """Starts a new page with the running head."""
        self.canvas.turn()
        self.y = self.top = MARGIN
        if self.running_head:
            self.write(self.running_head)

    def masthead(self, right: str = "", look: str = "") -> None:
        """The bank's name in large type, with a block at its right."""
        self.write("#{bank}", "13", width=self.width * 0.58)
        self.write(right, f"right {look}", x=self.width * 0.58)

    def write(self, text: str, look: str = "", *, x: float = 0, width: float = 0, tab: float = 0) -> None:
        """Sets a block. With `x` it stands beside the last one, unless its look is `below`.

        After a `|` comes a value, set at `tab` or else at the right edge. Looks: box, tint, band (white on colour),
        right, centre, dots (leaders), ruled, aside (the next block need not clear it).
        """
        words, width = look.split(), width or self.width - x
        pad = 5 * bool({"box", "tint", "band"} & set(words))
        inner, pieces, height = width - 2 * pad, [], pad
        for line in lines(self.fields.fill(text.strip())):
            height += self.set_line(line, words, inner, tab, height, pieces)
        if not x or "below" in words:
            self.y += GAP * (self.y > MARGIN)
            if not self.fits(height + pad + 30 * text.startswith("#")):
                self.turn()
                self.y += GAP
            self.top = self.y
        if pad:
            fill = self.colour if "band" in words else TINT if "tint" in words else None
            self.canvas.box(MARGIN + x, self.top, width, height + pad, fill)
        for indent, down, piece, pen, align in pieces:
            self.canvas.text(MARGIN + x + pad + indent, self.top + down, inner, piece, pen, align)
            if "ruled" in words and align == "r":
                self.canvas.box(MARGIN + x + pad, self.top + down + pen.size + 2, inner, 0)
        if "aside" not in words:
            self.y = max(self.y, self.top + height + pad)

    def set_line(self, line: str, look: list[str], width: float, tab: float, down: float, pieces: list) -> float:
        """Adds a line's pieces of text to `pieces`, and returns its height."""
        pen = self.pen_for(look)
        if line.startswith("#"):
            pen = replace(pen, size=pen.size + 3, bold=True, colour=WHITE if "band" in look else self.colour)
        pen = replace(pen, bold=pen.bold or line.startswith("*"))
        label, _, value = re.sub(r"^[*#]", "", line).partition("|")
        room = (tab or width - pen.width(value)) - 4 if value else width
        if value and "dots" in look:
            label += " " + "." * int((room - pen.width(label + "  ")) / pen.width("."))
        align = "r" if "right" in look else "c" if "centre" in look else "l"
        labels, values, step = pen.wrap(label, room), pen.wrap(value, width - tab), pen.size * LEADING + 0.5
        pieces += [(0, down + step * n, piece, pen, "l" if value else align) for n, piece in enumerate(labels)]
        pieces += [(tab, down + step * n, piece, pen, "l" if tab else "r") for n, piece in enumerate(values) if piece]
        return step * max(len(labels), len(values)) + 4 * ("ruled" in look)

    def table(self, headings: str, widths: str, look: str = "", *rows: str, x: float = 0, width: float = 0) -> None:
        """Starts a table, with any `rows`. Widths are like "50 * 70r": `*` takes the rest, `r` and `c` align.

        A cell `<` joins the one before. Looks of the headings: band, tint, dashes, bare, centred, once (not on later
        pages). Of the rows: grid, bars, ruled, zebra, roomy, tight, bottom and middle (where short cells stand),
        cramped (a figure or date may break in two).
        """
        sizes = [size.rstrip("rc") for size in widths.split()]
        rest = ((width or self.width - x) - sum(float(size) for size in sizes if size != "*")) / (sizes.count("*") or 1)
        columns, left = [], MARGIN + x
        for size, written in zip(sizes, widths.split(), strict=True):
            columns.append(Column(left, rest if size == "*" else float(size), written[len(size) :] or "l"))
            left += columns[-1].width
        self.current = Table(headings, columns, look.split(), replace(self.pen_for(look.split()), colour="#000000"))
        if not self.fits(50):
            self.turn()
        self.y += GAP / 2
        self.top = self.y
        self.set_headings()
        self.row(*rows)

    def set_headings(self) -> None:
        table = self.current
        look, (left, width) = table.look, table.extent
        pen = replace(table.pen, bold="dashes" not in look, colour=WHITE if "band" in look else "#000000")
        fill = self.colour if "band" in look else TINT if "tint" in look else None
        if not table.headings:
            return
        self.set_dashes()
        for tier in table.headings.split("\n"):
            self.set_cells(self.cells(self.fields.fill(tier), pen, heading=True), pen, fill)
        self.set_dashes()
        if not (fill or {"dashes", "bare"} & set(look)):
            self.canvas.box(left, self.y, width, 0)

    def set_dashes(self) -> None:
        (left, width), pen = self.current.extent, self.current.pen
        if "dashes" in self.current.look:
            self.canvas.text(left, self.y, width, "-" * int(width / pen.width("-")), pen)
            self.y += pen.size * LEADING

    def cells(self, text: str, pen: Pen, *, heading: bool = False, spill: bool = False) -> list:
        """Each cell's column and lines. With `spill`, a cell too long for its column runs on into empty ones."""
        merged: list[tuple[Column, str]] = []
        for column, cell in zip_longest(self.current.columns, text.split("|"), fillvalue=""):
            last, words = merged[-1] if merged else (column, "")
            if cell == "<" or (spill and not cell and last.align == "l" and pen.width(words) > last.width - 2 * PAD):
                align = "c" if heading and "\n" in self.current.headings else last.align
                merged[-1] = Column(last.x, last.width + column.width, align), words
            else:
                merged.append(
                    (replace(column, align="c") if heading and "centred" in self.current.look else column, cell)
                )
        cells = []
        for column, cell in merged:
            wrapped = [piece for line in lines(cell) if line for piece in pen.wrap(line, column.width - 2 * PAD)]
            split = re.fullmatch(r"\S{0,3}[\d.,/ '-]+\S{0,3}", cell) and len(wrapped) > 1
            assert not split or "cramped" in self.current.look, f"{cell!r} is split"
            cells.append((column, wrapped))
        return cells

    def height(self, cells: list) -> float:
        look = self.current.look
        space = 10 if "roomy" in look else 0.5 if "tight" in look else 4
        return max(len(cell) for _, cell in cells) * self.current.pen.size * LEADING + space

    def set_cells(self, cells: list, pen: Pen, fill: str | None = None) -> None:
        look, (left, width) = self.current.look, self.current.extent
        height, step, tallest = self.height(cells), pen.size * LEADING, max(len(cell) for _, cell in cells)
        if fill:
            self.canvas.box(left, self.y, width, height, fill)
        for column, cell in cells:
            drop = 0.5 if "middle" in look else "bottom" in look and column.align == "r"
            top = self.y + (height - tallest * step) / 2 + 1 + drop * (tallest - len(cell)) * step
            for n, line in enumerate(cell):
                self.canvas.text(column.x + PAD, top + n * step, column.width - 2 * PAD, line, pen, column.align)
            if "grid" in look:
                self.canvas.box(column.x, self.y, column.width, height)
            if "bars" in look:
                self.canvas.box(column.x, self.y, 0, height)
                self.canvas.box(column.x + column.width, self.y, 0, height)
        self.y += height
        if "ruled" in look:
            self.canvas.box(left, self.y, width, 0)

    def make_room(self, height: float, carry: tuple[str, str] = ("", "")) -> bool:
        """Whether the table had to go on to a new page to find this much room."""
        if self.fits(height):
            return False
        self.set_row(carry[0])
        self.turn()
        self.y += GAP
        if "once" not in self.current.look:
            self.set_headings()
        self.set_row(carry[1])
        return True

    def set_row(self, template: str, row: Row | None = None) -> None:
        if template:
            pen = replace(self.current.pen, bold=template.startswith("*"))
            self.set_cells(self.cells(self.fields.fill(template.removeprefix("*"), row), pen, spill=True), pen)

    def row(self, *templates: str) -> None:
        """Adds rows that are not transactions."""
        for template in templates:
            self.make_room(10)
            self.set_row(template)

    def rows(
        self,
        template: str,
        which: str | list[Row] = "all",
        *,
        under: str = "",
        daily: str = "",
        carry: tuple = ("", ""),
    ) -> None:
        """Adds transactions, each with a row `under` it, and a row `daily` before each day's.

        `carry` is the rows that end a page and start the next, where `{running}` is the balance so far. `{once}` is
        the date on a day's first row. Afterwards `{subtotal}` is the rows' signed sum. The look `newest` reverses them.
        """
        table, values, day = self.current, self.fields.values, None
        rows = self.fields.account.select(which) if isinstance(which, str) else which
        for n, row in enumerate(rows[::-1] if "newest" in table.look else rows):
            turned = self.make_room(table.pen.size * LEADING * (row.text.count("~") + 2 + 2 * bool(daily)), carry)
            values["once"] = row.day if turned or row.day != day else None
            if values["once"]:
                self.set_row(daily, row)
            fill = TINT if "zebra" in table.look and n % 2 else None
            self.set_cells(self.cells(self.fields.fill(template, row), table.pen), table.pen, fill)
            if (second := self.fields.fill(under, row)).strip("|<"):
                self.set_cells(self.cells(second, table.pen, spill=True), table.pen, fill)
            day, values["running"] = row.day, row.balance
        values["subtotal"] = total(rows)

    def tiles(self, headings: str, widths: str, template: str, which: str, across: int, look: str = "") -> None:
        """A narrow table that runs down and then on to the right. `which` may be `days`, for each day's last row."""
        account = self.fields.account
        rows = account.day_ends if which == "days" else account.select(which)
        down = -(-len(rows) // across)
        self.table("||".join([headings] * across), " * ".join([widths] * across), look)
        for n in range(down):
            self.row("||".join(self.fields.fill(template, row) for row in rows[n::down]))

    def save(self, path: Path) -> None:
        """Sets the footer, which may use `{page}` and `{pages}`, on each page and writes the PDF."""
        pen, canvas = replace(self.pen, size=6.5), self.canvas
        for number, page in enumerate(canvas.pages, 1):
            canvas.page = page
            self.fields.values |= {"page": number, "pages": len(canvas.pages)}
            pieces, down = [], 0
            for line in lines(self.fields.fill(self.footer)):
                down += self.set_line(line, [str(pen.size)], self.width, 0, down, pieces)
            for _, top, piece, _, align in pieces:
                canvas.text(MARGIN, canvas.height - 36 + top, self.width, piece, pen, align)
        canvas.save(path)
