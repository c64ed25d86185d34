"""Scans in other alphabets than English's."""

from pathlib import Path

import matplotlib
import pytest
from PIL import Image, ImageDraw, ImageFont

from extraction.reading.ocr import networks, scripts, tesseract
from extraction.reading.ocr.sighting import Sighting
from extraction.statements import vocabulary
from tests.extraction.reading.drawing import encoded, texts

FONT = ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), 22)
RUSSIAN = ["Оплата товаров", "Перевод с карты", "Входящий остаток", "Выдача наличных"]
VIETNAMESE = ["Số dư đầu kỳ", "Tiền lương", "Thanh toán hóa đơn", "Chuyển khoản"]


def rows(descriptions):
    return [f"1{day}.03.2024 {description} 2{day}3,50" for day, description in enumerate(descriptions)]


def photo(descriptions):
    pen = ImageDraw.Draw(image := Image.new("L", (640, 220), 255))
    for at, row in enumerate(rows(descriptions)):
        date, *words, amount = row.split()
        for x, text in ((20, date), (200, " ".join(words)), (540, amount)):
            pen.text((x, 30 + 42 * at), text, 0, FONT)
    return encoded(image)


def test_accents_need_no_tesseract(read, without_tesseract):
    descriptions = ["Opłata za kartę", "Příchozí platba", "Überweisung März", "Dépôt reçu"]
    assert texts(read(photo(descriptions))) == rows(descriptions)


@pytest.mark.skipif("rus" not in tesseract.languages(), reason="Tesseract's Russian is not installed")
def test_cyrillic_is_read_by_tesseract(read):
    document = read(photo(RUSSIAN))
    assert (texts(document), document.pages[0].unread) == (rows(RUSSIAN), None)


@pytest.mark.parametrize("descriptions", [RUSSIAN, VIETNAMESE])
def test_without_its_pack_a_page_keeps_its_figures_and_says_what_to_install(read, without_tesseract, descriptions):
    (page,) = read(photo(descriptions)).pages
    assert [line[-1].text for line in page.lines] == [row.split()[-1] for row in rows(descriptions)]
    assert page.unread == scripts.PACK_MISSING


def test_blurred_latin_is_not_taken_for_another_script(monkeypatch):
    def read_lines(cuttings, _):
        return [[Sighting(text, 0, 50, 20, 10, confidence)] for text, confidence in [("Вода", 80), *[("Tae", 40)] * 5]]

    monkeypatch.setattr(tesseract, "languages", lambda: {"eng", "rus"})
    monkeypatch.setattr(tesseract, "read_lines", read_lines)
    assert scripts._language(None, []) is None


def test_a_failing_tesseract_is_reported_and_the_figures_are_kept(read, without_tesseract, tmp_path):
    program = tmp_path / "tesseract"
    program.write_text("#!/bin/sh\n[ $1 = --list-langs ] && echo 'List\nrus' && exit\necho 'No data' >&2\nexit 1\n")
    program.chmod(0o755)
    (page,) = read(photo(RUSSIAN)).pages
    assert (page.lines[0][-1].text, page.unread) == ("203,50", "Tesseract failed with status 1. No data")


def test_syllables_that_tesseract_parts_are_joined():
    words = [Sighting(text, left, left + 10, 20, 10) for text, left in (("급", 0), ("여", 11), ("입금", 26))]
    assert [word.text for word in scripts._combined([], words)] == ["급여", "입금"]


def test_each_letter_of_the_vocabulary_is_known_to_one_of_the_engines():
    letters = set(filter(str.isalpha, Path(vocabulary.__file__).with_suffix(".toml").read_text()))
    known = set(filter(networks.knows, letters))
    known |= {letter for letter in letters for script in scripts.SCRIPTS if script.letters.match(letter)}
    # Scripts that run from right to left are not read from scans.
    assert {letter for letter in letters - known if not "\u0590" <= letter <= "\u06ff"} == set()
