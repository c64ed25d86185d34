"""Reading the print in the pictures and outlines of a page that is mostly typed text."""

import hashlib
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np
import pypdfium2 as pdfium
from PIL import Image

from extraction.reading.document import Line, Page, Word
from extraction.reading.figures import is_amount, is_figure
from extraction.reading.imprints import Imprint
from extraction.reading.lines import baseline, moved
from extraction.reading.merging import MAX_GAP
from extraction.reading.objects import left_out
from extraction.reading.ocr.page import read_cutting
from extraction.reading.ocr.reasons import HOW_TO_INSTALL, NOT_INSTALLED
from extraction.reading.placement import Box
from extraction.reading.rendering import OCR_SCALE, draw_level
from extraction.reading.typed_text import TypedText

PICTURE_UNREAD = f"A picture on the page may hold figures, and can only be read by OCR. {HOW_TO_INSTALL}"
PICTURE_ILLEGIBLE = (
    "A picture among the page's figures is not legible. Use the statement as the bank issued it, or a sharper copy."
)

# The distances below are in sizes of the page's usual type.
# Rows may go on this far above the first amount and below the last.
TABLE_MARGIN = 4
# A lone imprint that is lower is a detail of a drawing.
MIN_TEXT_HEIGHT = 0.55
# Away from the amounts, print that is higher is a logo or a slogan, and a lone phrase that is shorter is a name.
MAX_TEXT_HEIGHT, MIN_PHRASE_WIDTH = 1.3, 9
# Print that stands on a typed line ends this near to its baseline, and print that is part of a figure this near to it.
MAX_BASELINE_DRIFT, MAX_JOINING_GAP = 0.3, 0.35
# Marks that touch more figures than this are symbols, such as a currency's sign.
MAX_ADDED_MARKS = 3
# Of the page's width: print among amounts that spreads over the first and fills the second is a row to be read.
MIN_ROW_SPREAD, MIN_ROW_FILL = 0.3, 0.15
# Of the page's height: the least that print must fill to be read when the reading is not thorough.
MIN_TABLE_SHARE = 0.1
# In points: what is cut out with the print above and below it, and to its sides.
MARGIN, SIDE_MARGIN = 2, 12
# How many readings of pictures go along when another process continues with the document.
MAX_HANDED_ON = 16


class PictureReader:
    """Reads the pictures of one document. One that is repeated on every page, such as a letterhead, is read once."""

    def __init__(self, thorough: bool) -> None:
        self.thorough = thorough
        self._known: dict[bytes, Page] = {}

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_known": dict(list(self._known.items())[-MAX_HANDED_ON:])}

    def read(
        self, page: pdfium.PdfPage, typed: TypedText, imprints: list[Imprint], number: int
    ) -> tuple[list[Line], str | None]:
        """The lines in those `imprints` that may bear on the figures, and why some of them could not be read."""
        wanted, needed = _select(imprints, typed)
        if not wanted or not (self.thorough or _fills_a_table(wanted, typed)):
            return [], None
        cutting, (left, top, right, bottom) = _cut_out(page, typed, wanted)
        key = hashlib.sha256(cutting.tobytes() + str(cutting.size).encode()).digest()
        if key not in self._known:
            self._known[key] = read_cutting(cutting, number, (right - left, bottom - top))
        found = self._known[key]
        if found.unread:
            return [], PICTURE_UNREAD if found.unread == NOT_INSTALLED else found.unread
        lines = [
            tuple(word.shifted(left, top)._replace(page=number) for word in moved(line, found.placement))
            for line in found.lines
        ]
        words = [word for line in lines for word in line]
        is_read = all(any(_touches(word, imprint) for word in words) for imprint in needed)
        return lines, None if is_read else PICTURE_ILLEGIBLE


def _select(imprints: list[Imprint], typed: TypedText) -> tuple[list[Imprint], list[Imprint]]:
    """The imprints that may bear on the figures, and those of them that no proof can do without."""
    if not imprints or not typed.shown:
        return [], []
    size = median(word.bottom - word.top for word in typed.shown)
    amounts = [word for word in typed.shown + typed.hidden if is_amount(word.text)]
    top = min((word.top for word in amounts), default=float("inf")) - TABLE_MARGIN * size
    bottom = max((word.bottom for word in amounts), default=0) + TABLE_MARGIN * size
    words = [imprint for imprint in imprints if imprint.is_word]
    figures, covered = _figures(typed.shown, amounts), _figures(typed.hidden, amounts)

    needed = [imprint for imprint in imprints if any(_touches(word, imprint) for word in covered)]
    added = [imprint for imprint in imprints if _adjoins(imprint, figures, size)]
    added = added if len(added) <= MAX_ADDED_MARKS else []
    needed += [imprint for imprint in added if any(_leads(imprint, word) for word in figures)]
    wanted = needed + added
    for imprint in words:
        row = [other for other in words if 2 * abs(other.middle - imprint.middle) < min(other.height, imprint.height)]
        if len(row) == 1 and imprint.height < MIN_TEXT_HEIGHT * size:
            continue
        if top < imprint.middle < bottom:
            wanted.append(imprint)
            if _is_table_row(row, typed):
                needed.append(imprint)
        elif len(row) > 1 or _is_like_text(imprint, typed.shown, size):
            wanted.append(imprint)
    # A day or a sign is too short to look like a word.
    beside = [imprint for imprint in imprints if any(other.top < imprint.middle < other.bottom for other in wanted)]
    return beside, needed


def _figures(words: list[Word], amounts: list[Word]) -> list[Word]:
    """The amounts and dates among `words`. A number of one or two digits counts only on the line of an amount."""
    return [
        word
        for word in words
        if is_figure(word.text)
        and (len(word.text) > 2 or any(amount.top < baseline(word) < amount.bottom for amount in amounts))
    ]


def _is_table_row(row: list[Imprint], typed: TypedText) -> bool:
    """Whether imprints side by side are the cells of a row, rather than a pattern behind the text."""
    spread = max(imprint.right for imprint in row) - min(imprint.left for imprint in row)
    fill = sum(imprint.width for imprint in row)
    is_wide = spread >= MIN_ROW_SPREAD * typed.size[0] and fill >= MIN_ROW_FILL * typed.size[0]
    return is_wide and len(row) > 1 and not any(_touches(word, imprint) for word in typed.shown for imprint in row)


def _is_like_text(imprint: Imprint, typed: Sequence[Word], size: float) -> bool:
    """Whether print in the size of text is a whole phrase, or stands on a typed line."""
    return imprint.height <= MAX_TEXT_HEIGHT * size and (
        imprint.width >= MIN_PHRASE_WIDTH * size
        or any(abs(imprint.bottom - baseline(word)) <= MAX_BASELINE_DRIFT * size for word in typed)
    )


def _fills_a_table(imprints: list[Imprint], typed: TypedText) -> bool:
    """Whether the print runs over a good part of the page's height, with no typed text between its lines."""
    edges = sorted([0, typed.size[1], *(word.bottom for word in typed.shown)])
    for above, below in pairwise(edges):
        middles = [imprint.middle for imprint in imprints if above < imprint.middle < below]
        if middles and max(middles) - min(middles) >= MIN_TABLE_SHARE * typed.size[1]:
            return True
    return False


def _touches(word: Word, imprint: Imprint, reach: float = 0) -> bool:
    is_across = word.left - reach < imprint.right and imprint.left < word.right + reach
    return is_across and (word.top < imprint.middle < word.bottom or imprint.top < word.top < imprint.middle)


def _adjoins(imprint: Imprint, figures: list[Word], size: float) -> bool:
    reach = MAX_JOINING_GAP * size
    return imprint.height <= size and any(_touches(word, imprint, reach) for word in figures)


def _leads(imprint: Imprint, word: Word) -> bool:
    """Whether the imprint stands where one more digit of the word would."""
    size = word.bottom - word.top
    is_on_line = abs(imprint.bottom - baseline(word)) <= MAX_BASELINE_DRIFT * size
    return is_on_line and abs(word.left - imprint.right) <= MAX_GAP * size and word.text[0].isdigit()


def _cut_out(page: pdfium.PdfPage, typed: TypedText, imprints: list[Imprint]) -> tuple[Image.Image, Box]:
    """A picture of the imprints alone, dark on light and each in its place, and its box on the level page."""
    boxes = [(at.left - SIDE_MARGIN, at.top - MARGIN, at.right + SIDE_MARGIN, at.bottom + MARGIN) for at in imprints]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    area = min(lefts) - SIDE_MARGIN, min(tops) - SIDE_MARGIN, max(rights) + SIDE_MARGIN, max(bottoms) + SIDE_MARGIN
    with left_out(typed.readable):
        drawn = draw_level(page, typed.degrees, OCR_SCALE, area, grey=True)
    cutting = np.full_like(drawn.pixels, 255)
    for left, top, right, bottom in boxes:
        rows = slice(round((top - drawn.top) * drawn.scale), round((bottom - drawn.top) * drawn.scale))
        columns = slice(round((left - drawn.left) * drawn.scale), round((right - drawn.left) * drawn.scale))
        patch = drawn.pixels[rows, columns]
        cutting[rows, columns] = 255 - patch if np.median(patch) < 128 else patch
    return Image.fromarray(cutting), area
