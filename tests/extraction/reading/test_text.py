"""Reading plain text."""

import codecs
from random import Random

import pytest

from extraction.errors import ExtractionError
from extraction.reading import text
from extraction.reading.files import read_document
from tests.extraction.reading.drawing import saved, texts

RECEIPT = "Café Müller\n\nTotal    12,40 €\n"


@pytest.fixture
def read(tmp_path):
    return lambda content, **options: read_document(saved(tmp_path, content), **options)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(read, encoding, line_end):
    document = read(RECEIPT.replace("\n", line_end).encode(encoding))
    words = [word for line in document.pages[0].lines for word in line]
    assert [(word.text, word.left, word.top) for word in words] == [
        ("Café", 0, 0),
        ("Müller", 30, 0),
        ("Total", 0, 24),
        ("12,40", 54, 24),
        ("€", 90, 24),
    ]
    source = document.source(words[-2:])
    assert document.text[source.start : source.end] == source.text == "12,40 €"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize(
    "written",
    [
        "",
        "£",
        "naïve São João",
        "\x1b[31mGebühr\x1b[0m\n" * 9,
        "12 €\r\n\x1a",
        "12 €" + "\0" * 99,
        "a\n" * 150_000 + "é",
    ],
    ids=["empty", "one sign", "few accents", "colours", "Ctrl-Z", "padded", "late accent"],
)
def test_little_evidence_and_control_codes_do_not_mislead_the_decoding(written, encoding):
    assert text.decode(written.encode(encoding)) == written


def test_form_feeds_part_pages(read):
    document = read(b"one\n\ftwo\tthree\n\f")
    assert [texts(document, page.number) for page in document.pages] == [["one"], ["two three"]]
    assert document.source(document.pages[1].lines[0][1:]).start == 9


@pytest.mark.parametrize(
    "content", [b"Tea\t\t1.50\nA long description\t12.00", b"Tea\t1.50\nA long description\t12.00"]
)
def test_tabs_move_to_stops_or_line_cells_up(read, content):
    first, second = read(content).pages[0].lines
    assert (first[-1].left, second[-1].left) == ((96, 144) if b"\t\t" in content else (144, 144))


def test_text_that_mentions_a_pdf_header_is_text(read):
    assert texts(read(b"Files begin with %PDF-1.7")) == ["Files begin with %PDF-1.7"]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        pytest.param(b"", "empty_document", id="empty"),
        pytest.param(codecs.BOM_UTF8 + b" \r\n", "empty_document", id="only spaces"),
        pytest.param(b"PK\x03\x04ppt/slides/slide1.xml", "unsupported_file_type", id="zip"),
        pytest.param(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "unsupported_file_type", id="old office"),
        pytest.param(Random(0).randbytes(2000), "unsupported_file_type", id="noise"),
        pytest.param(bytes(2000), "unsupported_file_type", id="zeros"),
        pytest.param(b"a\fb\fc", "too_many_pages", id="three pages"),
        pytest.param(b"word " * 11, "document_too_large", id="many words"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, monkeypatch, content, code):
    monkeypatch.setattr(text, "MAX_WORDS", 10)
    with pytest.raises(ExtractionError) as raised:
        read(content, max_pages=2)
    assert raised.value.code == code


def test_east_asian_characters_take_two_columns():
    wide, narrow = text.read_text("残高 1\nabcd 2".encode(), 1).pages[0].lines
    assert wide[1].left == narrow[1].left
