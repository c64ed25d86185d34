"""Print in the pictures and outlines of a page that also has typed text."""

from functools import partial

import pytest
from matplotlib.textpath import TextPath
from PIL import ImageFilter
from reportlab.lib.utils import ImageReader

from extraction.reading import pictures
from extraction.reading.merging import OVERPRINTED
from extraction.reading.pictures import PICTURE_ILLEGIBLE, PICTURE_UNREAD
from tests.extraction.reading.drawing import (
    HEIGHT,
    ROWS,
    WIDTH,
    hidden,
    layers,
    operators,
    pasted,
    pdf_bytes,
    picture,
    table,
    texts,
)

MIDDLE_ROW, LAST_AMOUNT = (10, 130, 290, 145), (236, 114, 284, 128)
outer_rows = layers(partial(table, rows=ROWS[:1]), partial(table, rows=ROWS[2:], first=2))
one_row_pasted = layers(outer_rows, pasted(table, MIDDLE_ROW))


def last_amount(text):
    return lambda canvas: canvas.drawRightString(280, 118, text)


def outlines(text, x, y):
    def draw(canvas):
        for polygon in TextPath((x, y), text, 9).to_polygons():
            canvas.addLiteral(" ".join(f"{a:.2f} {b:.2f} {'l' if at else 'm'}" for at, (a, b) in enumerate(polygon)))
        canvas.addLiteral("f")

    return draw


def test_a_single_row_pasted_as_a_picture_is_read(read):
    document = read(pdf_bytes(one_row_pasted))
    assert (texts(document), document.pages[0].origin, document.pages[0].unread) == (ROWS, "ocr", None)


def test_a_pasted_row_is_reported_without_ocr(read, without_ocr):
    document = read(pdf_bytes(one_row_pasted))
    assert (len(texts(document)), document.pages[0].unread) == (2, PICTURE_UNREAD)


def test_a_small_picture_is_passed_over_unless_the_reading_is_thorough(read, without_ocr):
    assert read(pdf_bytes(one_row_pasted), thorough=False).pages[0].unread is None


def test_a_pasted_row_that_is_not_legible_is_reported(read):
    blurred = picture().crop((30, 165, 870, 210)).resize((150, 8)).resize((840, 45)).filter(ImageFilter.SHARPEN)
    page = layers(outer_rows, lambda canvas: canvas.drawImage(ImageReader(blurred), 10, 130, 280, 15))
    assert read(pdf_bytes(page)).pages[0].unread == PICTURE_ILLEGIBLE


@pytest.mark.parametrize(("shown", "covered"), [("-386.09", "-86.09"), ("-86.09", "")])
def test_a_picture_of_an_amount_replaces_the_one_under_it(read, shown, covered):
    document = read(pdf_bytes(layers(table, pasted(last_amount(shown), LAST_AMOUNT))))
    assert (texts(document)[2], hidden(document)) == (f"18/03/2024 Water rates {shown}", covered)


def test_digits_pasted_before_an_amount_are_part_of_it(read):
    thousands = pasted(last_amount("14,186.09"), (232, 114, 249, 128))
    page = layers(partial(table, rows=[*ROWS[:2], "18/03/2024 Water rates 186.09"]), thousands)
    assert texts(read(pdf_bytes(page)))[2] == "18/03/2024 Water rates 14,186.09"


def test_an_amount_typed_over_another_in_a_picture_is_reported(read):
    page = layers(pasted(last_amount("-412.55"), LAST_AMOUNT), table)
    assert read(pdf_bytes(page)).pages[0].unread == OVERPRINTED


def test_a_row_drawn_as_outlines_is_read(read):
    page = layers(table, outlines("19/03/2024", 20, 102), outlines("Fee", 100, 102), outlines("31.50", 254, 102))
    assert texts(read(pdf_bytes(page))) == [*ROWS, "19/03/2024 Fee 31.50"]


def test_a_scan_is_read_however_much_is_typed_on_it(read):
    rows = [f"{day}/03/2024 Corner bakery {day}.40" for day in range(11, 17)]
    notes = [operators(f"BT /F1 4 Tf 20 {12 + 6 * line} Td ({'so it is ' * 7}) Tj ET") for line in range(4)]
    page = layers(pasted(partial(table, rows=rows[1:], first=1)), partial(table, rows=rows[:1]), *notes)
    assert texts(read(pdf_bytes(page)))[:6] == rows


def test_a_letterhead_is_read_once_for_all_pages(read, monkeypatch):
    calls, read_cutting = [], pictures.read_cutting
    monkeypatch.setattr(pictures, "read_cutting", lambda *cutting: calls.append(cutting) or read_cutting(*cutting))
    page = layers(pasted(lambda canvas: canvas.drawString(20, 20, "Registered office: Long Lane")), table)
    document = read(pdf_bytes(page, page))
    assert (texts(document, 2), len(calls)) == ([*ROWS, "Registered office: Long Lane"], 1)
    assert {word.page for line in document.pages[1].lines for word in line} == {2}


def test_hidden_text_is_reported_on_a_page_that_is_mostly_a_picture(read):
    notes = operators("BT /F1 8 Tf 20 40 Td (Checked by me) Tj 1 g 0 -12 Td (Fee 1.50) Tj ET")
    document = read(pdf_bytes(layers(pasted(table), notes)))
    assert (texts(document), hidden(document)) == ([*ROWS, "Checked by me"], "Fee 1.50")


def logo(canvas):
    canvas.circle(30, 30, 9, fill=1)
    canvas.setFont("Helvetica-Bold", 18)
    canvas.drawString(45, 24, "Kestrel")


def watermark(canvas):
    canvas.setFillGray(0.85)
    canvas.setFont("Helvetica-Bold", 70)
    canvas.rotate(25)
    canvas.drawString(90, 40, "COPY")


def icons(canvas):
    for row in range(3):
        canvas.circle(88, 153 - 16 * row, 4)


@pytest.mark.parametrize("draw", [logo, watermark, icons])
@pytest.mark.parametrize("as_picture", [True, False])
def test_logos_watermarks_and_icons_need_no_ocr(read, without_ocr, draw, as_picture):
    page = read(pdf_bytes(layers(pasted(draw, (0, 0, WIDTH, HEIGHT)) if as_picture else draw, table))).pages[0]
    assert (page.origin, page.unread, page.hidden) == ("text", None, ())
