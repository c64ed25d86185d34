"""Hebrew and Arabic come in logical order, however a PDF stores them."""

import unicodedata

import numpy as np
import pytest
from bidi import get_display
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from extraction.options import Options
from extraction.reading.files import read_document
from extraction.reading.glyphs import Glyphs
from extraction.reading.words import group_words
from extraction.statements.pipeline import extract_statement
from tests.extraction.reading.drawing import pdf_bytes, saved
from tests.extraction.statements.typed import column, read

FONT, SIZE = "DejaVuSans", 6
NARRATIONS = [
    "שכר דירה 12 (חודשי) ABC Ltd",
    'מאפיית הגליל בע"מ ב-12 תשלומים',
    "PAYPAL - חנות ספרים",
    # In presentation forms, with a ligature.
    "ﺗﺤﻮﻳﻞ ﺍﻟﺴﻼﻡ ١٢٣",
    "Corner Bakery 24",
]


def placed(pieces):
    left = 200 - pdfmetrics.stringWidth("".join(pieces), FONT, SIZE)
    for piece in pieces:
        yield left, piece
        left += pdfmetrics.stringWidth(piece, FONT, SIZE)


STORAGE = {
    "whole lines from the left": lambda shown: placed([shown]),
    "letters from the left": placed,
    "letters from the right": lambda shown: [*placed(shown)][::-1],
    "words from the right": lambda shown: [*placed([f" {word}" for word in shown.split()])][::-1],
}


@pytest.fixture
def _font():
    try:
        pdfmetrics.registerFont(TTFont(FONT, f"{FONT}.ttf"))
    except TTFError:
        pytest.skip("DejaVu Sans is not installed")


@pytest.mark.usefixtures("_font")
def test_the_header_is_read_from_the_right(tmp_path):
    lines = [("בנק הגליל", ""), ("שם הלקוח", "דנה לוי"), ("מספר חשבון", "55120987")]

    def draw(canvas):
        canvas.setFont(FONT, SIZE)
        for at, texts in enumerate(lines):
            for right, text in zip((270, 200), texts, strict=True):
                canvas.drawRightString(right, 180 - 20 * at, get_display(text, base_dir="R"))
        for at, narration in enumerate(NARRATIONS):
            for right, text in ((270, f"{13 + at}/03/2024"), (200, get_display(narration)), (40, "-20.00")):
                canvas.drawRightString(right, 100 - 16 * at, text)

    data = extract_statement(read_document(saved(tmp_path, pdf_bytes(draw))), Options(strategy="layout")).data
    assert (data.bank, data.accounts[0].holder, data.accounts[0].number) == ("בנק הגליל", "דנה לוי", "55120987")


@pytest.mark.usefixtures("_font")
@pytest.mark.parametrize("storage", STORAGE)
def test_descriptions_come_in_logical_order(tmp_path, storage):
    def draw(canvas):
        canvas.setFont(FONT, SIZE)
        for at, narration in enumerate(NARRATIONS):
            canvas.drawString(230, 150 - 16 * at, f"{13 + at}/03/2024")
            canvas.drawString(20, 150 - 16 * at, "-20.00")
            for left, piece in STORAGE[storage](get_display(narration, base_dir="R")):
                canvas.drawString(left, 150 - 16 * at, piece)

    result = extract_statement(read_document(saved(tmp_path, pdf_bytes(draw))), Options(strategy="layout"))
    assert column(result, "description") == [unicodedata.normalize("NFKC", text) for text in NARRATIONS]


@pytest.mark.parametrize("ligature", ["لا", "ال"])
def test_lam_and_alef_that_share_a_box_have_one_order(ligature):
    code, left = np.array([*map(ord, f"س{ligature}م")]), np.array([20.0, 15, 15, 10])
    same = np.zeros(4, np.int64)
    glyphs = Glyphs(code, same, np.arange(4), same, left, left + 5, same + 50.0, same + 10.0, (300, 200))
    assert [word.text for word in group_words(glyphs, 1)] == ["سلام"]


def test_plain_text_is_in_logical_order_already():
    narrations = ["שכר דירה", "חנות ספרים", "דמי ניהול"]
    rows = [f"{13 + at}/03/2024   {text:16}-20.00" for at, text in enumerate(narrations)]
    assert column(read("\n".join(["Date         Details         Amount", *rows])), "description") == narrations
