"""A scan's text layer is checked against its picture."""

from functools import partial

import numpy as np
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from extraction.reading.document import Word
from extraction.reading.ocr import layer
from extraction.reading.ocr.sheet import Sheet
from extraction.reading.ocr.sighting import Sighting
from extraction.reading.pdf_page import LAYER_UNCHECKED
from extraction.reading.placement import Placement
from tests.extraction.reading.drawing import (
    HEIGHT,
    ROWS,
    WIDTH,
    layers,
    pasted,
    pdf_bytes,
    picture,
    scan,
    table,
    texts,
)


def invisible(rows):
    return lambda canvas: (canvas.addLiteral("3 Tr"), table(canvas, rows))


def sheet(image, size=10):
    place = Sighting("", 6 * size, 17 * size, image.height / 2, size)
    return Sheet(np.asarray(image), Placement(0, image.size, image.size), [place], size)


def changed(old, new):
    return [row.replace(old, new) for row in ROWS]


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param(ROWS, id="right"),
        pytest.param(changed("2,310.75", "310.75"), id="a stale amount"),
        pytest.param(changed("-86.09", "86.09"), id="a lost sign"),
        pytest.param(changed("15/03", "16/03"), id="a misread date"),
        pytest.param(changed("March", "April"), id="another month"),
        pytest.param(changed("12.40", "l2.4O"), id="letters for digits"),
        pytest.param(ROWS[:2], id="a row too few"),
        pytest.param([*ROWS, "19/03/2024 Fee 1.50"], id="a row too many"),
        pytest.param(["01/02/2023 Rent 700.00", "02/02/2023 Gas 41.17"], id="another statement"),
    ],
)
def test_a_scan_with_a_layer_gives_what_the_picture_shows(read, rows):
    document = read(pdf_bytes(layers(scan, invisible(rows))))
    page = document.pages[0]
    assert (texts(document), page.origin, page.unread, page.hidden) == (ROWS, "ocr", None, ())


def test_a_scan_may_be_misread_unless_its_layer_has_the_same_figures(read):
    drawn = [scan, layers(scan, invisible(changed("15/03", "16/03"))), layers(scan, invisible(ROWS))]
    assert [read(pdf_bytes(page)).pages[0].may_be_misread for page in drawn] == [True, True, False]


def test_a_figure_is_confirmed_only_by_the_layers_word_in_its_place(read):
    rows = [ROWS[0], ROWS[1], "18/03/2024 Water rates -12.40"]
    page = layers(pasted(partial(table, rows=rows)), invisible([*rows[:2], "18/03/2024 Water rates -86.09"]))
    assert read(pdf_bytes(page)).pages[0].may_be_misread


def test_a_layer_under_a_scan_in_strips_is_checked_too(read):
    strips = [pasted(table, (0, bottom, WIDTH, bottom + 40)) for bottom in range(0, HEIGHT, 40)]
    document = read(pdf_bytes(layers(partial(table, rows=changed("86.09", "36.09")), *strips)))
    assert (texts(document), document.pages[0].hidden) == (ROWS, ())


@pytest.mark.parametrize(("rotation", "skew"), [(0, 0), (90, 0), (0, 2)])
def test_the_layer_spells_the_words_that_the_picture_bears_out(read, rotation, skew):
    def page(canvas):
        canvas.setPageRotation(rotation)
        canvas.addLiteral("0.65 0 0 0.65 0 0 cm" if rotation else "")
        canvas.drawImage(ImageReader(picture().rotate(skew, Image.Resampling.BICUBIC, fillcolor=255)), 0, 0, 300, 200)
        invisible(changed("bakery", "bäkery"))(canvas)

    assert texts(read(pdf_bytes(page))) == changed("bakery", "bäkery")


def test_a_figure_that_a_second_look_does_not_settle_is_disputed(monkeypatch):
    def seen(text, left=10, confidence=70):
        return Sighting(text, left, left + 30, 18, 10, confidence)

    monkeypatch.setattr(layer, "look_again", lambda *_: [[seen("86.09")], [seen("88.09")], [seen("36.09")]])
    claims = [Word("86.09", 10, 10, 40, 20, 1), Word("12.40", 60, 10, 90, 20, 1)]
    level = Placement(0, (100, 30), (100, 30))
    words, doubt, _ = layer.check_layer(
        sheet(Image.new("L", (100, 30))), [seen("88.09"), seen("12.40", 60)], claims, level
    )
    assert (sorted(word.text for word in words), doubt) == (["12.40", "86.09"], layer.DISPUTED)


def test_without_ocr_the_layer_is_read_and_reported(read, without_ocr):
    document = read(pdf_bytes(layers(scan, invisible(ROWS))))
    assert (texts(document), document.pages[0].origin, document.pages[0].unread) == (ROWS, "ocr", LAYER_UNCHECKED)


@pytest.mark.parametrize("is_on_top", [True, False])
def test_a_layer_is_trusted_unless_the_reading_is_thorough(read, without_ocr, is_on_top):
    rows = [f"1{day}/03/2024 so it is so it is {day}.40" for day in range(8)]
    page = layers(scan, invisible(rows)) if is_on_top else layers(partial(table, rows=rows), scan)
    document = read(pdf_bytes(page), thorough=False)
    assert (texts(document), document.pages[0].origin, document.pages[0].unread) == (rows, "ocr", None)


@pytest.mark.parametrize(
    ("claimed", "readings", "doubt"),
    [
        ("03/03/2024", ["0303/2024"] * 4, None),
        ("2,310.75", ["2310.75", "231075", "2310.75", "2310.75"], None),
        ("987.60", ["987.60)"] * 4, None),
        ("43.18", ["-43.18", "-43.18", "-43.18", "43.18"], layer.DISPUTED),
        ("1/12/2024", ["11/2/2024"] * 4, layer.DISPUTED),
    ],
)
def test_thin_marks_that_ocr_loses_in_small_print_do_not_contradict_the_layer(monkeypatch, claimed, readings, doubt):
    first, *again = ([Sighting(text, 10, 40, 18, 10, 70)] for text in readings)
    monkeypatch.setattr(layer, "look_again", lambda *_: again)
    other = Sighting("12.40", 60, 90, 18, 10, 95)
    claims = [Word(claimed, 10, 10, 40, 20, 1), Word("12.40", 60, 10, 90, 20, 1)]
    level = Placement(0, (100, 30), (100, 30))
    words, found, _ = layer.check_layer(sheet(Image.new("L", (100, 30))), [*first, other], claims, level)
    assert ({word.text for word in words}, found) == ({claimed, "12.40"}, doubt)


@pytest.mark.parametrize("font", ["Helvetica", "Times-Roman", "Courier"])
@pytest.mark.parametrize("printed", ["-43.18", "-7.18", "43.18", "13.18", "73.18", "23.18"])
def test_a_minus_that_ocr_loses_is_looked_for_in_the_picture(monkeypatch, font, printed):
    claimed = "-" + printed.lstrip("-")
    seen = [Sighting(claimed[1:], 60, 170, 300, 30, 70), Sighting("12.40", 300, 390, 300, 30, 95)]
    monkeypatch.setattr(layer, "look_again", lambda *_: [seen[:1]] * 3)
    page = picture(lambda canvas: (canvas.setFont(font, 10), canvas.drawString(20, 100, printed)))
    claims = [Word(claimed, 20, 92, 56, 102, 1), Word("12.40", 100, 92, 130, 102, 1)]
    _, doubt, _ = layer.check_layer(sheet(page, 30), seen, claims, Placement(0, (WIDTH, HEIGHT), (WIDTH, HEIGHT)))
    assert doubt == (None if printed == claimed else layer.DISPUTED)
