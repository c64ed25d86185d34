"""Text that is in a PDF but cannot be seen, and text that only looks as if it might be so."""

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont

from extraction.reading import visibility
from extraction.reading.doubts import CUT_FIGURE
from extraction.reading.merging import OVERPRINTED
from tests.extraction.reading.drawing import (
    HEIGHT,
    ROWS,
    WIDTH,
    handwritten,
    hidden,
    layers,
    operators,
    pdf_bytes,
    stream,
    table,
    texts,
)

pytestmark = pytest.mark.usefixtures("without_ocr")

FEE = "Fee 1.50"
TEXT = f"BT /F1 10 Tf 20 100 Td ({FEE}) Tj ET"
BOX = "15 96 80 14 re"
fee = operators(TEXT)


def translucent(alpha, content):
    return lambda canvas: (canvas.setFillAlpha(alpha), canvas.addLiteral(content))


def plain_picture(level, box=(15, 96, 80, 14)):
    return lambda canvas: canvas.drawImage(ImageReader(Image.new("L", (8, 8), level)), *box)


def gradient(canvas):
    canvas.addLiteral(f"{BOX} W n")
    canvas.linearGradient(15, 0, 95, 0, ("#000000", "#050505"))


HIDING = {
    "white": operators(f"1 g {TEXT}"),
    "nearly white": operators(f"0.96 g {TEXT}"),
    "the colour of its band": operators(f"0.2 0.3 0.7 rg {BOX} f {TEXT}"),
    "on a black bar": operators(f"{BOX} f {TEXT}"),
    "on a dark gradient": layers(gradient, fee),
    "on a black picture": layers(plain_picture(0), fee),
    "no alpha": translucent(0, TEXT),
    "next to no alpha": translucent(0.02, TEXT),
    "invisible mode": operators(f"3 Tr {TEXT}"),
    "clipping mode": operators(f"7 Tr {TEXT}"),
    "microscopic": operators(TEXT.replace("10 Tf", "0.5 Tf")),
    "clipped away": operators(f"0 0 10 10 re W n {TEXT}"),
    "clipped to a sliver": operators(f"0 105.6 300 90 re W n {TEXT}"),
    "under a white box": operators(f"{TEXT} 1 g {BOX} f"),
    "under a black bar": operators(f"{TEXT} {BOX} f"),
    "under a thick stroke": operators(f"{TEXT} 14 w 15 103 m 95 103 l S"),
    "under thin strokes": operators(f"{TEXT} 1.4 w " + " ".join(f"15 {y} m 95 {y} l S" for y in range(96, 110))),
    "under a picture": layers(fee, plain_picture(200)),
    "under a white copy": operators(f"{TEXT} 1 g 1 G 2 Tr BT /F1 10.01 Tf 20 100 Td ({FEE} ) Tj ET"),
}
HARMLESS = {
    "light grey": operators(f"0.85 g {TEXT}"),
    "yellow": operators(f"1 1 0 rg {TEXT}"),
    "small and grey": operators(f"0.7 g {TEXT.replace('10 Tf', '4 Tf')}"),
    "white on a dark band": operators(f"0.1 0.2 0.5 rg {BOX} f 1 g {TEXT}"),
    "red on green as dark": operators(f"0 0.5 0 rg {BOX} f 1 0 0 rg {TEXT}"),
    "white on a picture": layers(plain_picture(40), operators(f"1 g {TEXT}")),
    "outlined": operators(f"1 Tr 0.3 w {TEXT}"),
    "translucent": translucent(0.5, TEXT),
    "under a translucent tint": layers(fee, translucent(0.4, f"0.6 g {BOX} f")),
    "under a multiplied tint": layers(fee, lambda c: (c.setBlendMode("Multiply"), c.addLiteral(f"0.8 g {BOX} f"))),
    "under a watermark": layers(fee, translucent(0.3, "0.5 g BT /F1 60 Tf .8 .6 -.6 .8 20 70 Tm (COPY) Tj ET")),
    "crossed by a line": operators(f"{TEXT} 15 103 80 0.8 re f"),
    "crossed by a stroke": operators(f"{TEXT} 0.8 w 15 103 m 95 103 l S"),
    "with a white shadow": operators(f"1 g {TEXT} 0 g {TEXT}"),
    "typed again on a white box": operators(f"{TEXT} 1 g {BOX} f 0 g {TEXT}"),
    "struck twice under a tint": layers(fee, fee, translucent(0.2, f"{BOX} f")),
}


@pytest.mark.parametrize("way", HIDING)
def test_text_that_cannot_be_seen_is_hidden(read, way):
    document = read(pdf_bytes(layers(table, HIDING[way])))
    assert texts(document) == ROWS
    assert hidden(document).startswith(FEE)
    assert document.pages[0].unread is None


@pytest.mark.parametrize("way", HARMLESS)
def test_text_that_can_be_seen_is_read(read, way):
    document = read(pdf_bytes(layers(table, HARMLESS[way])))
    assert (texts(document), hidden(document), document.pages[0].unread) == ([*ROWS, FEE], "", None)


@pytest.mark.parametrize(
    ("content", "form"),
    [
        pytest.param(f"/OC /Off BDC {TEXT} EMC", "", id="optional content"),
        pytest.param("/X Do", stream(TEXT, "/BBox [0 0 300 200] /OC 7 0 R"), id="an optional form"),
        pytest.param("1 g /X Do", stream(TEXT, "/BBox [0 0 300 200]"), id="handed a colour"),
        pytest.param("0 0 10 10 re W n /X Do", stream(TEXT, "/BBox [0 0 300 200]"), id="a clipped form"),
        pytest.param("/X Do", stream(TEXT, "/BBox [0 0 10 10]"), id="outside its form"),
        pytest.param(f"{TEXT} 2 0 0 2 15 96 cm /X Do", stream("1 g 0 0 40 7 re f", "/BBox [0 0 40 7]"), id="covered"),
    ],
)
def test_layers_and_forms_can_hide_text(read, content, form):
    document = read(handwritten(content, form=form))
    assert (texts(document), hidden(document)) == (ROWS, FEE)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_an_amount_typed_on_a_white_box_replaces_the_one_under_it(read, rotation):
    def corrected(canvas):
        canvas.setPageRotation(rotation)
        canvas.addLiteral("0.6 0 0 0.6 0 0 cm")
        table(canvas)
        canvas.addLiteral("1 g 240 115 45 12 re f 0 g")
        canvas.drawRightString(280, 118, "-88.09")

    document = read(pdf_bytes(corrected))
    assert (texts(document), hidden(document)) == ([*ROWS[:2], "18/03/2024 Water rates -88.09"], "-86.09")


@pytest.mark.parametrize("size", [10, 9])
def test_an_amount_typed_on_top_of_another_leaves_the_page_unread(read, size):
    over = operators(f"BT /F1 {size} Tf 250 118 Td (-412.55) Tj ET")
    assert read(pdf_bytes(layers(over, table))).pages[0].unread == OVERPRINTED


def test_the_digits_that_are_drawn_are_read_whatever_the_file_says_they_stand_for(read):
    assert texts(read(handwritten(f"/Span << /ActualText (Fee 9.75) >> BDC {TEXT} EMC"))) == [*ROWS, FEE]


def test_a_figure_that_is_partly_covered_leaves_the_page_unread(read):
    page = read(pdf_bytes(layers(table, operators("19 115 6.6 12 re f")))).pages[0]
    assert (page.lines[2][0].text, page.unread) == ("8/03/2024", CUT_FIGURE)


def test_a_description_that_its_cell_cuts_off_is_read_as_far_as_it_is_shown(read):
    document = read(
        pdf_bytes(layers(table, operators("0 0 59 200 re W n BT /F1 10 Tf 20 100 Td (Ref 00112233) Tj ET")))
    )
    assert (texts(document)[-1], document.pages[0].unread) == ("Ref 0011", None)


def test_a_page_whose_text_is_all_hidden_is_blank(read):
    page = read(pdf_bytes(table, HIDING["white"])).pages[1]
    assert (page.lines, page.unread, len(page.hidden)) == ((), None, 2)


def test_text_in_a_font_that_this_machine_may_lack_is_not_hidden(read):
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    chinese = layers(plain_picture(240), lambda c: (c.setFont("STSong-Light", 10), c.drawString(20, 100, "余额")))
    assert texts(read(pdf_bytes(layers(table, chinese))))[-1] == "余额"


def test_text_on_a_letterhead_that_fills_the_page_is_read_without_ocr(read):
    document = read(pdf_bytes(layers(plain_picture(235, (0, 0, WIDTH, HEIGHT)), table)))
    assert (texts(document), document.pages[0].origin, document.pages[0].unread) == (ROWS, "text", None)


def test_bands_rules_and_white_headings_need_no_closer_look(read, monkeypatch):
    monkeypatch.delattr(visibility, "_leaves_ink")
    zebra, frame = operators("0.9 g 15 130 270 14 re f"), operators("15 90 270 75 re S")
    assert texts(read(pdf_bytes(layers(zebra, table, HARMLESS["white on a dark band"], frame)))) == [*ROWS, FEE]


def test_a_minus_under_a_thin_white_stroke_is_not_read(read):
    assert texts(read(pdf_bytes(layers(table, operators("1 G 1.5 w 251 120.7 m 254.9 120.7 l S")))))[2].endswith(
        " 86.09"
    )
