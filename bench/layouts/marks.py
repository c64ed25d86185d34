"""What is added to a finished statement to make it a specimen, or to hide whose it is."""

import math
import re
from dataclasses import replace

from bench.layouts.canvas import Page, Pen, Text
from bench.layouts.sheet import MARGIN, WHITE, Sheet


def find(sheet: Sheet, words: str) -> tuple[Page, Text]:
    """The first text that has these words, and its page."""
    return next((page, text) for page in sheet.canvas.pages for text in page.texts if words in text.words)


def watermark(sheet: Sheet, words: str, size: float = 90, angle: float = 40) -> None:
    """Lays pale words across the middle of every page."""
    pen, canvas = Pen("sans", size, bold=True, colour="#666666"), sheet.canvas
    half, turn = pen.width(words) / 2, math.radians(angle)
    x, top = canvas.width / 2 - half * math.cos(turn), canvas.height * 0.36 + half * math.sin(turn)
    for page in canvas.pages:
        page.stamps.append(Text(x, top, words, pen, angle))


def call_out(sheet: Sheet, anchors: str, labels: str = "123456789", *, after: bool = False) -> None:
    """Puts a label on a coloured square before or `after` each of the texts that `anchors` names, with `|` between."""
    pen = Pen("sans", 8, bold=True, colour=WHITE)
    for anchor, label in zip(anchors.split("|"), labels, strict=False):
        page, text = find(sheet, anchor)
        x = text.right + 3 if after else text.x - 13
        page.boxes.append((x, text.top - 2, 10, 10, sheet.colour))
        page.texts.append(Text(x + 5 - pen.width(label) / 2, text.top - 0.5, label, pen))


def annotate(sheet: Sheet, anchor: str, note: str, x: float, width: float, down: float = 0) -> None:
    """Puts a note in a yellow box, level with the text that has `anchor` or `down` from it."""
    (page, text), pen = find(sheet, anchor), Pen("sans", 7, colour=sheet.colour)
    lines, top = pen.wrap(note, width - 6), text.top + down
    page.boxes.append((MARGIN + x, top - 2, width, 8.5 * len(lines) + 3, "#fff4c2"))
    page.texts += [Text(MARGIN + x + 3, top + 8.5 * n, line, pen) for n, line in enumerate(lines)]


def retype(sheet: Sheet, pattern: str, family: str, drop: float) -> None:
    """Sets the texts that match again, as a PDF editor does: last, in another font, and `drop` below their line."""
    for page in sheet.canvas.pages:
        for text in [text for text in page.texts if re.search(pattern, text.words)]:
            pen = replace(text.pen, family=family)
            pen = replace(pen, size=pen.size * min(1.1, text.pen.width(text.words) / pen.width(text.words)))
            page.texts.remove(text)
            page.stamps.append(replace(text, top=text.top + drop, pen=pen))
