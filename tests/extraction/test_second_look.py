"""A scan's figures are read again where its sums fail."""

from collections import Counter
from dataclasses import replace

import pytest

from extraction import pipeline
from extraction.options import Options
from extraction.reading.document import Clipping
from extraction.reading.files import read_document
from extraction.reading.ocr import clippings
from tests.extraction.reading.drawing import encoded, pdf_bytes, picture, saved

ROWS = [("14/03/2024", "Bakery", "-12.40"), ("15/03/2024", "Salary", "310.75"), ("18/03/2024", "Water", "-86.09")]


def statement(canvas):
    lines = [("Date", "Description", "Amount"), ("", "Opening balance", "100.00"), *ROWS]
    canvas.drawString(20, 180, "Statement period 01/03/2024 to 31/03/2024")
    for at, (date, description, amount) in enumerate([*lines, ("", "Closing balance", "312.26")]):
        canvas.drawString(20, 150 - 16 * at, date)
        canvas.drawString(100, 150 - 16 * at, description)
        canvas.drawRightString(280, 150 - 16 * at, amount)


def misread(document, errors):
    """The document with other texts for some words, as if OCR had read those."""

    def changed(words):
        return tuple(word._replace(text=errors.get(word.text, word.text)) for word in words)

    (page,) = document.pages
    figures = tuple(clipping._replace(words=changed(clipping.words)) for clipping in page.clippings)
    return replace(document, pages=(replace(page, lines=tuple(map(changed, page.lines)), clippings=figures),))


def outcome(document):
    result = pipeline._from_document(document, Options(strategy="layout"), 4096)
    return result.verification.status, [row.amount for row in result.data.accounts[0].transactions]


@pytest.fixture
def scan_with(tmp_path, monkeypatch):
    """A scan with `errors`, whose figures read again as `votes` say, and otherwise as they did at first."""

    def scan(errors, votes):
        def read_again(suspects):
            words = [clipping.words[0] for clipping in suspects]
            return [Counter({(w._replace(text=t),): n for t, n in votes.get(w.text, {}).items()}) for w in words]

        monkeypatch.setattr(clippings, "read_again", read_again)
        typed = read_document(saved(tmp_path, pdf_bytes(statement)))
        figures = tuple(Clipping((word,), 90, b"", (0, 0, 0, 0)) for line in typed.pages[0].lines for word in line)
        return misread(replace(typed, pages=(replace(typed.pages[0], origin="ocr", clippings=figures),)), errors)

    return scan


def test_a_figure_that_was_misread_with_confidence_is_read_again_from_its_picture(tmp_path):
    scan = read_document(saved(tmp_path, encoded(picture(statement))))
    assert outcome(misread(scan, {"-86.09": "-36.09"})) == ("verified", ["12.40", "310.75", "86.09"])


@pytest.mark.parametrize(
    ("errors", "votes", "status"),
    [
        pytest.param({"-86.09": "-36.09"}, {"-36.09": {"-86.09": 2}}, "verified", id="two readings and the sum"),
        pytest.param({"-86.09": "-86.O9"}, {"-86.O9": {"-86.09": 2}}, "verified", id="a letter for a digit"),
        pytest.param({"-86.09": "-36.09"}, {}, "unverified", id="never read"),
        pytest.param({"-86.09": "-36.09"}, {"-36.09": {"-86.09": 1}}, "unverified", id="read once"),
        pytest.param(
            {"-86.09": "-36.09"},
            {"-36.09": {"-86.09": 2}, "-12.40": {"-62.40": 2}},
            "unverified",
            id="either of two would mend the sum",
        ),
        pytest.param(
            {"-86.09": "-36.09", "-12.40": "-12.48"},
            {"-36.09": {"-86.09": 2}, "-12.48": {"-12.40": 2}},
            "unverified",
            id="combinations are not searched",
        ),
        pytest.param(
            {"-86.09": "-36.09", "-12.40": "-12.48"},
            {"-36.09": {"-86.09": 3}, "-12.48": {"-12.40": 4}},
            "verified",
            id="majorities are taken together",
        ),
    ],
)
def test_the_sums_choose_only_among_few_and_real_readings(scan_with, errors, votes, status):
    found, amounts = outcome(scan_with(errors, votes))
    assert (found, amounts == ["12.40", "310.75", "86.09"]) == (status, status == "verified")


def test_an_error_is_not_cancelled_while_its_own_figure_is_in_doubt(scan_with):
    votes = {"-36.09": {"-86.09": 1}, "-12.40": {"-62.40": 2}}
    assert outcome(scan_with({"-86.09": "-36.09"}, votes)) == ("unverified", ["12.40", "310.75", "36.09"])


def test_a_scan_that_adds_up_is_not_read_again(scan_with, monkeypatch):
    scan = scan_with({}, {})
    monkeypatch.setattr(clippings, "read_again", pytest.fail)
    assert outcome(scan)[0] == "verified"
