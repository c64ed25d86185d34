"""DOCX files as Word shows them."""

import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from extraction.errors import ExtractionError
from extraction.reading import word
from tests.extraction.reading.drawing import encoded, picture

COMPATIBILITY = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def written(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def with_body(xml):
    document = docx.Document()
    document.element.body[:] = parse_xml(f"<w:body {nsdecls('w')} {COMPATIBILITY}>{xml}</w:body>")
    return written(document)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def repacked(content, changes):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, changes.get(name, old.read(name)))
    return file.getvalue()


def test_header_body_table_and_footer_come_in_order_without_hidden_styles(read):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Müller & Söhne"
    document.sections[0].footer.paragraphs[0].text = "IBAN DE02"
    document.styles.add_style("Secret", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    document.styles.add_style("Heir", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Secret"]
    document.add_paragraph("Margin 40%", "Heir")
    table = document.add_table(3, 3)
    for row, values in zip(
        table.rows, [("Item", "Out", "In"), ("Green tea", "", "20.00"), ("Sum", "", "9")], strict=True
    ):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = value
    table.cell(2, 0).merge(table.cell(2, 1))
    assert [line for line in read(written(document)).text.splitlines() if line] == [
        "Müller & Söhne",
        "Item         Out    In",
        "Green tea           20.00",
        "Sum                 9",
        "IBAN DE02",
    ]


BOX = f"<w:txbxContent><w:p>{run('Paid')}</w:p></w:txbxContent>"


@pytest.mark.parametrize(
    ("paragraph", "shown"),
    [
        (run("To") + run("tal ") + f"<w:del>{run('9')}</w:del><w:ins>{run('1')}</w:ins>", "Total 1"),
        (run("9", "<w:vanish/>") + run("1", '<w:vanish w:val="0"/>'), "1"),
        (f"<w:r><w:instrText>DATE</w:instrText></w:r><w:sdt><w:sdtContent>{run('May')}</w:sdtContent></w:sdt>", "May"),
        (
            f"<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{run('a')}<w:r><w:tab/><w:t>b</w:t><w:br/></w:r>{run('c')}",
            "a\tb\nc",
        ),
        (run("100") + run("1", '<w:vertAlign w:val="superscript"/>'), "100 1"),
        (
            f"<w:r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></w:r>",
            "Paid",
        ),
    ],
    ids=["tracked changes", "hidden", "field", "tabs", "raised", "text box"],
)
def test_only_what_is_shown_is_read(read, paragraph, shown):
    assert read(with_body(f"<w:p>{paragraph}</w:p>")).text == shown


def test_an_entity_does_not_bring_in_another_file(read, tmp_path):
    (other := tmp_path / "other.txt").write_text("elsewhere")
    body = f"<w:document {nsdecls('w')}><w:body><w:p>{run('Here &other;')}</w:p></w:body></w:document>"
    xml = f'<!DOCTYPE d [<!ENTITY other SYSTEM "{other.as_uri()}">]>{body}'
    assert read(repacked(with_body(""), {"word/document.xml": xml})).text == "Here"


def only_a_picture():
    (document := docx.Document()).add_picture(io.BytesIO(encoded(picture())))
    return written(document)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: with_body(""), "is empty"),
        (only_a_picture, "only pictures"),
        (lambda: with_body("")[:9000], "Word file is damaged"),
        (lambda: repacked(with_body(""), {"word/document.xml": "<w:document"}), "Word file is damaged"),
        (lambda: repacked(with_body(""), {"word/document.xml": " " * 2**21}), "unpacks to over 2 MB"),
    ],
)
def test_a_word_file_that_cannot_be_read_says_why(read, monkeypatch, content, cause):
    monkeypatch.setattr(word, "MAX_XML_MB", 2)
    with pytest.raises(ExtractionError, match=cause):
        read(content())
