"""Reading scans and photos."""

import os
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFilter, ImageOps
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from extraction.errors import ExtractionError
from extraction.reading import pdf_page
from extraction.reading.document import Page
from extraction.reading.files import read_document, render_page
from extraction.reading.ocr import detection, networks
from extraction.reading.ocr.marks import with_even_marks
from extraction.reading.ocr.reasons import ILLEGIBLE, ROW_ILLEGIBLE
from extraction.reading.ocr.rereading import reread_figures
from extraction.reading.ocr.sighting import Sighting
from tests.extraction.reading.drawing import (
    HEIGHT,
    ROWS,
    WIDTH,
    encoded,
    ink_box,
    pasted,
    pdf_bytes,
    picture,
    saved,
    scan,
    table,
    texts,
)
from tests.generator.scanning import photo, watermarked


def stamped_scan(canvas):
    scan(canvas)
    canvas.drawString(20, 20, "Received by fax")


def unmappable():
    """A font whose glyphs are numbered in the order of their use, without the table that says what they are."""
    pdfmetrics.registerFont(TTFont("Numbered", "VeraIt.ttf", asciiReadable=False))
    content = pdf_bytes(lambda canvas: (canvas.setFont("Numbered", 10), table(canvas)))
    return content.replace(b"/ToUnicode", b"/NoUnicode")


def test_text_that_maps_to_no_characters_goes_through_ocr(read):
    assert texts(read(unmappable())) == ROWS


def test_only_the_scanned_page_of_a_pdf_goes_through_ocr(read):
    document = read(pdf_bytes(table, stamped_scan))
    assert [page.origin for page in document.pages] == ["text", "ocr"]
    assert texts(document, 2) == [*ROWS, "Received by fax"]
    printed, scanned = (document.source(page.lines[1]) for page in document.pages)
    assert scanned.box == pytest.approx(printed.box, abs=2)


@pytest.mark.parametrize("degrees", [-4, 92, 180, 270])
def test_a_turned_photo_reads_level_and_its_sources_are_as_shown(tmp_path, degrees):
    path = saved(tmp_path, encoded(picture().rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)))
    document = read_document(path)
    assert texts(document) == ROWS
    source = document.source([word for line in document.pages[0].lines for word in line])
    assert source.box == pytest.approx(ink_box(render_page(path, 1, None, 1), 1), abs=10)


@pytest.mark.parametrize("degrees", [0, 180])
def test_figures_tell_which_way_is_up_where_the_classifier_cannot(read, monkeypatch, degrees):
    monkeypatch.setattr(networks, "upside_down_odds", lambda _: 0.6)
    assert texts(read(encoded(picture().rotate(degrees)))) == ROWS


def test_a_photo_is_turned_as_its_camera_noted_and_read_through_a_shadow(read):
    page = picture()
    shadowed = Image.fromarray((np.asarray(page) * np.linspace(0.35, 0.95, page.width)).astype(np.uint8))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    document = read(encoded(shadowed.rotate(90, expand=True), "JPEG", exif=exif))
    assert texts(document) == ROWS
    assert document.pages[0].width > document.pages[0].height


def test_rules_are_not_read_and_light_text_on_a_banner_is(read):
    def ruled(canvas):
        table(canvas)
        canvas.grid([16, 96, 230, 284], [113, 129, 145, 161])
        canvas.rect(0, 170, 300, 30, fill=True)
        canvas.setFillGray(1)
        canvas.drawString(20, 181, "Current account")

    assert texts(read(encoded(picture(ruled)))) == ["Current account", *ROWS]


def test_a_page_that_lies_askew_on_a_dark_desk_is_read(read):
    photo = ImageOps.expand(picture(), 120, fill=40).rotate(3, Image.Resampling.BICUBIC, fillcolor=40)
    assert texts(read(encoded(photo, "JPEG"))) == ROWS


def test_a_transparent_picture_is_read_on_white(read):
    ink = Image.new("RGBA", picture().size, "black")
    ink.putalpha(ImageOps.invert(picture()))
    assert texts(read(encoded(ink))) == ROWS


def test_a_doubtful_figure_is_read_again():
    halves = [Sighting("27310", 723, 785, 198, 30, 40), Sighting("475", 795, 840, 198, 30, 55)]
    assert [word.text for word in reread_figures(np.asarray(picture()), halves)] == ["2,310.75"]


@pytest.mark.parametrize(
    "content", [pdf_bytes(scan), pdf_bytes(stamped_scan), encoded(picture()), unmappable()], ids=range(4)
)
def test_without_ocr_the_error_says_how_to_install_it(read, without_ocr, content):
    with pytest.raises(ExtractionError, match="pip install") as raised:
        read(content)
    assert raised.value.code == "ocr_unavailable"


def test_without_ocr_a_scanned_page_is_unread_unless_it_is_blank(read, without_ocr):
    def blank(canvas):
        canvas.drawInlineImage(Image.new("L", (600, 400), 235), 0, 0, 300, 200)

    document = read(pdf_bytes(table, scan, blank))
    assert [bool(page.unread) for page in document.pages] == [False, True, False]


def test_a_failing_network_costs_only_the_scanned_page(read, monkeypatch):
    monkeypatch.setattr(networks, "_session", lambda _: None)
    document = read(pdf_bytes(table, scan))
    assert texts(document) == ROWS
    assert document.pages[1].unread.startswith("OCR did not run properly")


def test_ocr_is_loaded_only_for_a_scan_and_then_reports_to_no_one(tmp_path):
    script = (
        "import pathlib, sys; from extraction import pipeline; assert not {'cv2', 'onnxruntime'} & set(sys.modules); "
        "pipeline.read_document(pathlib.Path(sys.argv[1]))"
    )
    (home := tmp_path / "home").mkdir()
    environment = {"HOME": str(home), "PYTHONPATH": os.pathsep.join(sys.path)}
    subprocess.run([sys.executable, "-c", script, saved(tmp_path, encoded(picture()))], env=environment, check=True)
    # With its telemetry on, ONNX Runtime keeps an identifier of the machine here.
    assert not list(home.iterdir())


@pytest.mark.parametrize(
    ("content", "code"),
    [
        pytest.param(encoded(Image.new("1", (7000, 7000))), "document_too_large", id="pixel bomb"),
        pytest.param(encoded(picture())[:2000], "unreadable_document", id="truncated"),
        pytest.param(encoded(Image.new("L", (400, 300), 240), "JPEG"), "empty_document", id="blank"),
        pytest.param(encoded(Image.new("L", (1, 1))), "empty_document", id="one pixel"),
        pytest.param(encoded(picture(), "GIF"), "unsupported_file_type", id="gif"),
    ],
)
def test_a_picture_that_cannot_be_read_says_why(read, content, code):
    with pytest.raises(ExtractionError) as raised:
        read(content)
    assert raised.value.code == code


def pasted_below(draw):
    """A page with too much real text to be a stamped scan, and a picture below that text."""

    def page(canvas):
        canvas.drawImage(ImageReader(picture(draw)), 0, -50, WIDTH, HEIGHT)
        for line in range(4):
            canvas.drawString(5, 188 - 12 * line, "so it is " * 7)

    return pdf_bytes(page)


def test_a_table_pasted_as_a_picture_is_read(read):
    assert texts(read(pasted_below(table)))[4:] == ROWS


def test_a_pasted_table_that_cannot_be_read_is_reported(read, without_ocr):
    assert "picture" in read(pasted_below(table)).pages[0].unread


def test_a_pasted_logo_is_passed_over(read, without_ocr):
    assert read(pasted_below(lambda canvas: canvas.circle(150, 100, 40, fill=1))).pages[0].unread is None


def with_middle_row(change):
    """The picture of the table, with `change` made to the band of its middle row."""
    page, band = picture(), (0, 168, 3 * WIDTH, 210)
    page.paste(change(page.crop(band)), band)
    return page


def paler(image):
    return image.point(lambda level: 207 + level * 48 // 255)


def test_a_grey_row_among_black_ones_is_read(read):
    document = read(encoded(with_middle_row(paler)))
    assert (texts(document), document.pages[0].unread) == (ROWS, None)


def smudged(row):
    return row.filter(ImageFilter.GaussianBlur(5))


def struck_out(row):
    ImageDraw.Draw(row).line((0, 20, row.width, 20), width=5)
    return row


def test_a_row_that_ocr_passes_over_is_reported(read):
    assert read(encoded(with_middle_row(smudged))).pages[0].unread == ROW_ILLEGIBLE


def test_a_row_that_is_struck_out_does_not_vanish(read):
    document = read(encoded(with_middle_row(struck_out)))
    assert document.pages[0].unread or texts(document)[1].startswith("15/03/2024")


def test_a_row_that_shines_through_from_the_back_is_passed_over(read):
    document = read(encoded(with_middle_row(lambda row: paler(ImageOps.mirror(row)))))
    assert (texts(document), document.pages[0].unread) == (ROWS[::2], None)


@pytest.mark.parametrize(("turn", "rows"), [(Image.Image.copy, ROWS), (ImageOps.mirror, [])], ids=["front", "back"])
def test_a_pale_page_is_blank_only_if_its_print_is_that_of_the_back(read, turn, rows):
    pale = ImageReader(paler(turn(picture())))
    document = read(pdf_bytes(table, lambda canvas: canvas.drawImage(pale, 0, 0, WIDTH, HEIGHT)))
    assert (texts(document, 2), document.pages[1].unread) == (rows, None)


def test_a_faded_page_that_does_not_read_is_not_taken_for_a_blank_one(read):
    worn = picture().resize((130, 87)).resize(picture().size).point(lambda level: 255 * (level > 190))
    pale = ImageReader(paler(worn))
    document = read(pdf_bytes(table, lambda canvas: canvas.drawImage(pale, 0, 0, WIDTH, HEIGHT)))
    assert document.pages[1].unread == ILLEGIBLE


MANY_ROWS = [f"{day}/03/2024 Corner bakery {7 * day}.{day + 30}" for day in range(11, 20)]


def many_rows(canvas):
    table(canvas, MANY_ROWS, -2)


@pytest.mark.parametrize("spoil", [photo, watermarked])
def test_rows_stay_whole_in_perspective_and_under_a_watermark(read, spoil):
    assert texts(read(encoded(spoil(picture(many_rows), Random(2))))) == MANY_ROWS


def test_sources_follow_the_perspective(tmp_path):
    page = picture(many_rows)
    tilted = page.transform(
        page.size, Image.Transform.PERSPECTIVE, (1.1, 0, 0, 0, 1.1, 0, 0.00008, 0), 3, fillcolor=255
    )
    document = read_document(path := saved(tmp_path, encoded(tilted)))
    assert texts(document) == MANY_ROWS
    left, top, right, bottom = document.source(document.pages[0].lines[-1][-1:]).box
    shown = Image.open(path).resize((842, 562))
    # The last amount is the lowest and the rightmost print.
    around = shown.crop((left - 15, top, right + 15, bottom + 15))
    assert ink_box(encoded(around), 1)[::2] == pytest.approx([15, 15 + right - left], abs=5)


def test_an_upright_page_of_even_columns_is_searched_once(read, monkeypatch):
    calls, find_boxes = [], detection.find_boxes
    monkeypatch.setattr(detection, "find_boxes", lambda *given: calls.append(given) or find_boxes(*given))
    page = Image.new("L", (1785, 2526), 255)
    page.paste(picture(lambda canvas: table(canvas, ROWS[:1] * 9, -2)), (200, 200))
    assert (texts(read(encoded(page))), len(calls)) == (ROWS[:1] * 9, 1)


def test_small_print_up_the_margin_stays_out_of_the_rows(read):
    def noted(canvas):
        many_rows(canvas)
        canvas.setFont("Helvetica", 6)
        canvas.rotate(90)
        canvas.drawString(50, -289, "Co. Reg. No. 196800306E Form 7212-05/23")
        canvas.drawString(60, -14, "9999999999999999999999999999")

    assert texts(read(encoded(picture(noted)))) == MANY_ROWS


def test_a_grid_close_to_the_amounts_is_no_part_of_them(read):
    def ruled(canvas):
        many_rows(canvas)
        canvas.grid([16, 96, 230, 284], [194 - 16 * row for row in range(10)])

    plain, document = (read(pdf_bytes(page)) for page in (many_rows, pasted(ruled)))
    assert texts(document) == MANY_ROWS
    rights = [[line[-1].right for line in each.pages[0].lines] for each in (plain, document)]
    assert rights[1] == pytest.approx(rights[0], abs=2)


def test_a_close_column_of_single_digits_is_no_note_in_the_margin(read):
    rows = [f"{day} Corner bakery 1{day}.40" for day in range(1, 10)]
    assert texts(read(encoded(picture(lambda canvas: table(canvas, rows, step=11.5))))) == rows


def test_bold_rows_on_a_tint_are_read(read):
    def bold(canvas):
        canvas.setFillGray(0.62)
        canvas.rect(10, 129, 280, 16, stroke=False, fill=True)
        canvas.setFillGray(0)
        canvas.setFont("Helvetica-Bold", 11)
        table(canvas)

    assert texts(read(encoded(picture(bold)))) == ROWS


def test_lone_digits_stacked_words_and_loose_signs_are_read(read):
    def sparse(canvas):
        for row in range(3):
            for line, text in enumerate([str(3 * row + 1), "Mar", "2024"]):
                canvas.drawString(20, 170 - 40 * row - 11 * line, text)
            canvas.drawString(80, 170 - 40 * row, "Corner bakery")
            canvas.drawString(220, 170 - 40 * row, "-")
            canvas.drawRightString(280, 170 - 40 * row, "12.40")

    expected = [line for day in "147" for line in (f"{day} Corner bakery - 12.40", "Mar", "2024")]
    assert texts(read(encoded(picture(sparse)))) == expected


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("8,50 12.40 1.210.00 -3,00 7.15", "8,50 12,40 1.210,00 -3,00 7,15"),
        ("8.50 12,40 1,23,210.00 $3.00 S7.15", "8.50 12.40 1,23,210.00 $3.00 $7.15"),
        ("8,50 1.234 02.10.24 3,00 7,15 9,99", "8,50 1.234 02.10.24 3,00 7,15 9,99"),
    ],
)
def test_the_amounts_of_a_column_get_the_same_marks(column, expected):
    words = [Sighting(text, 0, 50, 20 * at, 10) for at, text in enumerate(column.split())]
    assert [word.text for word in with_even_marks(words)] == expected.split()


def test_a_coarse_scan_is_enlarged_smoothly(read, monkeypatch):
    drawn, coarse = [], picture().resize((WIDTH, HEIGHT))
    monkeypatch.setattr(pdf_page, "read_scan", lambda image, *_: drawn.append(image) or Page(2, WIDTH, HEIGHT, ()))
    read(pdf_bytes(table, lambda canvas: canvas.drawImage(ImageReader(coarse), 0, 0, WIDTH, HEIGHT)))
    levels = np.asarray(drawn[0], int)
    is_grey = (levels[:, 1:] > 20) & (levels[:, 1:] < 235)
    assert (np.diff(levels)[is_grey] == 0).mean() < 0.2


def test_a_heading_that_cannot_be_read_is_no_row(read):
    page, band = picture(lambda canvas: table(canvas, [ROWS[0], *ROWS])), (0, 120, 3 * WIDTH, 162)
    page.paste(smudged(page.crop(band)), band)
    assert read(encoded(page)).pages[0].unread is None
