"""Reading the text of PDFs."""

import io

import pypdfium2 as pdfium
import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from extraction.errors import ExtractionError
from extraction.reading.files import read_document, render_page
from extraction.reading.pdf import unlock
from tests.extraction.reading.drawing import HEIGHT, ROWS, WIDTH, ink_box, pdf_bytes, saved, table, texts


@pytest.fixture
def read(tmp_path):
    return lambda *pages: read_document(saved(tmp_path, pdf_bytes(*pages)))


def locked(password):
    return pdf_bytes(table, encrypt=StandardEncryption(password, ownerPassword="owner", strength=128))


def test_every_page_gives_its_lines_from_top_to_bottom(read):
    document = read(table, lambda canvas: (canvas.drawString(20, 20, "last"), canvas.drawString(20, 90, "first")))
    assert (texts(document, 1), texts(document, 2)) == (ROWS, ["first", "last"])


def test_the_words_of_a_line_share_top_and_bottom(read):
    line = read(table).pages[0].lines[0]
    assert {(word.top, word.bottom) for word in line} == {(42, 52)}
    assert (line[0].left, line[-1].right) == pytest.approx((20, 280), abs=0.1)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("drawn_at", [0, 90, 180, 270])
def test_a_turned_and_cropped_page_reads_level_and_its_sources_are_as_shown(tmp_path, rotation, drawn_at):
    def turned(canvas):
        canvas.translate(WIDTH / 2, HEIGHT / 2)
        canvas.rotate(drawn_at)
        canvas.drawString(-20, 30, "Fee 1.50")
        canvas.drawString(-20, 10, "Tax 0.25")

    file = io.BytesIO()
    with pdfium.PdfDocument(pdf_bytes(turned)) as pdf:
        pdf[0].set_cropbox(40, 10, 280, 180)
        pdf[0].set_rotation(rotation)
        pdf.save(file)
    path = saved(tmp_path, file.getvalue())
    document = read_document(path)
    assert texts(document) == ["Fee 1.50", "Tax 0.25"]
    source = document.source([word for line in document.pages[0].lines for word in line])
    assert source.box == pytest.approx(ink_box(render_page(path, 1, None, 2), 2), abs=3)


@pytest.mark.parametrize("degrees", [30, 90])
def test_watermarks_and_margin_notes_are_dropped(read, degrees):
    def marked(canvas):
        table(canvas)
        canvas.translate(250, 100)
        canvas.rotate(degrees)
        canvas.drawString(0, 0, "COPY 123")

    assert texts(read(marked)) == ROWS


def test_text_outside_the_page_is_dropped(read):
    assert texts(read(lambda canvas: (table(canvas), canvas.drawString(400, 150, "99.00")))) == ROWS


def test_a_page_struck_twice_reads_once(read):
    assert texts(read(lambda canvas: (table(canvas), canvas.translate(0.3, 0.1), table(canvas)))) == ROWS


@pytest.mark.parametrize("strikes", [(0,), (0, 0.3), (0, 0.3, 0.6)])
def test_letters_drawn_one_by_one_make_words_and_keep_their_true_doubles(read, strikes):
    def letters(canvas):
        text = "Bill 1100.00"
        for index, letter in enumerate(text):
            for shift in strikes:
                canvas.drawString(20 + canvas.stringWidth(text[:index]) + shift, 100, letter.strip())

    assert texts(read(letters)) == ["Bill 1100.00"]


def test_cells_that_nearly_touch_stay_apart(read):
    document = read(lambda canvas: (canvas.drawRightString(99, 99, "4711"), canvas.drawString(100, 99, "25.00")))
    assert texts(document) == ["4711 25.00"]


def test_a_footer_printed_over_a_row_is_a_line_of_its_own(read):
    document = read(lambda canvas: (table(canvas), canvas.drawString(30, 116.5, "Registered office: 1 Long Lane")))
    assert texts(document) == [*ROWS, "Registered office: 1 Long Lane"]


def test_a_no_break_space_parts_words(read):
    pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
    (line,) = read(lambda canvas: (canvas.setFont("Vera", 10), canvas.drawString(20, 99, "1\xa0234,56"))).pages[0].lines
    assert [word.text for word in line] == ["1", "234,56"]


def test_a_hyphen_at_the_end_of_a_line_is_kept(read):
    document = read(lambda canvas: (canvas.drawString(20, 99, "north-"), canvas.drawString(20, 87, "west")))
    assert texts(document) == ["north-", "west"]


def test_filled_form_fields_are_read(read):
    def form(canvas):
        canvas.drawString(20, 100, "Total")
        canvas.acroForm.textfield(name="total", value="86.09", x=100, y=95, height=16, fontSize=10)

    assert texts(read(form)) == ["Total 86.09"]


@pytest.mark.parametrize("draw", [lambda canvas: None, lambda canvas: canvas.rect(9, 9, 8, 8)], ids=["bare", "marked"])
def test_a_blank_page_is_not_unread(read, draw):
    blank = read(table, draw).pages[1]
    assert (blank.lines, blank.unread, blank.origin) == ((), None, "text")


@pytest.mark.parametrize(("password", "given"), [("sesame", "sesame"), ("", None), ("", "meant for another file")])
def test_a_locked_file_opens_and_can_be_unlocked_for_good(tmp_path, password, given):
    path = saved(tmp_path, locked(password))
    assert texts(read_document(path, password=given)) == ROWS
    assert texts(read_document(saved(tmp_path, unlock(path, given)))) == ROWS


def test_bytes_before_the_header_and_after_the_end_do_no_harm(tmp_path):
    assert texts(read_document(saved(tmp_path, b"Notice: cache miss\n" + pdf_bytes(table) + bytes(5000)))) == ROWS


@pytest.mark.parametrize(
    ("content", "options", "code"),
    [
        pytest.param(locked("sesame"), {}, "password_required", id="no password"),
        pytest.param(locked("sesame"), {"password": "barley"}, "wrong_password", id="wrong password"),
        pytest.param(pdf_bytes(table, table)[:-400], {}, "unreadable_document", id="truncated"),
        pytest.param(b"%PDF-1.7\nnothing\n%%EOF", {}, "unreadable_document", id="hollow"),
        pytest.param(pdf_bytes(table, table), {"max_pages": 1}, "too_many_pages", id="long"),
        pytest.param(pdf_bytes(lambda canvas: None), {}, "empty_document", id="blank"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, options, code):
    with pytest.raises(ExtractionError) as raised:
        read_document(saved(tmp_path, content), **options)
    assert raised.value.code == code


@pytest.mark.parametrize("number", [0, 2])
def test_a_page_that_is_not_there_cannot_be_rendered(tmp_path, number):
    with pytest.raises(IndexError):
        render_page(saved(tmp_path, pdf_bytes(table)), number)


def test_a_word_drawn_in_two_kerned_runs_is_one_word(read):
    def kerned(canvas):
        canvas.drawString(20, 100, "DA")
        canvas.drawString(20 + canvas.stringWidth("DA") - 1.1, 100, "TE")

    assert texts(read(kerned)) == ["DATE"]
