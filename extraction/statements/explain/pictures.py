"""Draws the stages' own objects on a page: columns, rows, checked figures and what was left out."""

import io
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from extraction.mask import mask
from extraction.reading.document import Page, Word
from extraction.reading.placement import Box
from extraction.reading.raster import bounded_scale
from extraction.statements.line import words_of
from extraction.statements.stages import Stages, StatementStages
from extraction.statements.verify.amounts import Checked
from extraction.statements.verify.verdict import Verdict

# Pixels to a point.
SCALE = 2
_COLOURS = {
    "column": (0, 114, 178),
    "row": (150, 150, 150),
    "money out": (230, 159, 0),
    "money in": (0, 158, 115),
    "checked": (86, 180, 233),
    "left out": (204, 121, 167),
    "stops the proof": (220, 0, 0),
}
# In pixels: the size of a label, and the height of the legend under the page. And how opaque a tint is, of 255.
_LABEL_SIZE, _LEGEND_HEIGHT, _TINT = 11, 30, 36


class Mark(NamedTuple):
    """A box on the level page, the key of its colour, and its label."""

    box: Box
    kind: str
    label: str = ""


def draw_page(page: Page, stages: Stages, verdict: Verdict, shown: bytes | None, *, masked: bool) -> Image.Image:
    """The marks over the PNG of the page as it is `shown` or, without one, over its words on blank paper."""
    placement = page.placement if shown else None
    paper = Image.open(io.BytesIO(shown)) if shown else _typeset(page, masked=masked)
    scale = paper.width / (placement.shown_size[0] if placement else page.width or 1)
    picture = Image.new("RGB", (paper.width, paper.height + _LEGEND_HEIGHT), "white")
    picture.paste(paper)
    pen, font = ImageDraw.Draw(picture, "RGBA"), ImageFont.load_default(_LABEL_SIZE)
    for box, kind, label in marks(page, stages, verdict):
        left, top, right, bottom = (edge * scale for edge in (placement.shown(box) if placement else box))
        colour = _COLOURS[kind]
        pen.rectangle((left - 1, top - 1, right + 1, bottom + 1), None if kind == "row" else (*colour, _TINT), colour)
        if kind == "column":
            pen.text((left, top - 1), label, colour, font, anchor="ld")
        else:
            pen.text((right + _LABEL_SIZE / 2, (top + bottom) / 2), label, colour, font, anchor="lm")
    x = _LABEL_SIZE
    for kind, colour in _COLOURS.items():
        pen.text((x, paper.height + _LEGEND_HEIGHT / 2), kind, colour, font, anchor="lm")
        x += round(font.getlength(kind)) + 2 * _LABEL_SIZE
    return picture


def marks(page: Page, stages: Stages, verdict: Verdict) -> Iterator[Mark]:
    for statement in stages.statements:
        if any(own is page for own in statement.geometry.pages):
            yield from _columns(page, statement)
            yield from _rows(page, statement)
    for amount in (amount for amount in verdict.amounts if amount.page == page.number):
        ruling, box = amount.ruling, _box(amount.words, page)
        if isinstance(ruling, Checked):
            yield Mark(box, "checked" if ruling.holds else "stops the proof", ruling.kind)
        else:
            yield Mark(box, "stops the proof" if amount.is_doubt else "left out", ruling)


def _columns(page: Page, statement: StatementStages) -> Iterator[Mark]:
    for table in (table for table in statement.geometry.tables if table.lines[0].page == page.number):
        layout = statement.geometry.layouts[table]
        for column in (*layout.dates, *layout.money):
            if cells := [column.cells[line.index] for line in table.lines if line.index in column.cells]:
                role = "balance" if column is layout.balance else column.role or "date"
                yield Mark(_box(words_of(cells), page), "column", role)


def _rows(page: Page, statement: StatementStages) -> Iterator[Mark]:
    for books in statement.accounts:
        broken = {fault.row for fault in books.audit.breaks}
        for row, flow in books.hypothesis.flows.items():
            if row.line.page == page.number:
                yield Mark(
                    _box([word for line in books.noted[row].lines for word in words_of(line.cells)], page), "row"
                )
                yield Mark(
                    _box(row.amount.words, page), {-1: "money out", 1: "money in"}.get(flow.sign, "stops the proof")
                )
                if row in broken and row.balance:
                    yield Mark(_box(row.balance.words, page), "stops the proof", "does not follow")


def _box(words: Sequence[Word], page: Page) -> Box:
    _, lefts, tops, rights, bottoms, *_ = zip(*(word for word in words if word.page == page.number), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _typeset(page: Page, *, masked: bool) -> Image.Image:
    """The page's words in their places, each letter in an equal share of its word's width."""
    size = page.width or 1, page.height or 1
    scale = bounded_scale(size, SCALE)
    paper = Image.new("RGB", (math.ceil(size[0] * scale), math.ceil(size[1] * scale)), "white")
    pen, fonts = ImageDraw.Draw(paper), {}
    for word in (word for line in page.lines for word in line):
        step = (word.right - word.left) * scale / len(word.text)
        height = max(1, round(min((word.bottom - word.top) * scale, 2 * step)))
        if height not in fonts:
            fonts[height] = ImageFont.load_default(height)
        for at, letter in enumerate(mask(word.text) if masked else word.text):
            middle = word.left * scale + (at + 0.5) * step, (word.top + word.bottom) * scale / 2
            pen.text(middle, letter, "black", fonts[height], anchor="mm")
    return paper
