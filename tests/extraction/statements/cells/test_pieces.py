"""Figures and labels with a space inside."""

from dataclasses import replace

import pytest

from extraction.reading.document import Page, Word
from extraction.statements.cells.classify import read_lines
from extraction.values.numbers import NumberStyle
from tests.extraction.statements.typed import codes, read, rows


def cells(*pieces: str | float | Word) -> list[str]:
    """The cells of a line of 10-point words, where a number is a gap. An amount is given as its value."""
    words, left = [], 0.0
    for piece in pieces:
        if isinstance(piece, int | float):
            left += piece
            continue
        word = Word(piece, 0, 0, 5 * len(piece), 10, 1) if isinstance(piece, str) else piece
        words.append(word.shifted(left, 0))
        left = words[-1].right
    row = Word("03/02/2024", 0, 20, 50, 30, 1), Word("20.00", 200, 20, 225, 30, 1)
    line = read_lines([replace(Page(1, 600, 800, ()), lines=(tuple(words), row))], NumberStyle(".", spaced=False))[0]
    return [str(cell.number.value) if cell.money and cell.number else cell.text for cell in line.cells]


@pytest.mark.parametrize(
    ("pieces", "value"),
    [
        (("$1,679.8", 0.4, "9"), "1679.89"),
        (("$1,679.8", 3, "9"), "1679.89"),
        (("$53,", 3, "578.24"), "53578.24"),
        (("41,9", -1.5, "82.42"), "41982.42"),
        (("-1,6", 0.4, "79", 0.4, ".89"), "-1679.89"),
        (("7", 0.4, "5.40"), "75.40"),
        (("12", 3, ".50"), "12.50"),
    ],
)
def test_joins_the_pieces_of_an_amount(pieces, value):
    assert cells("Rent", 40, *pieces) == ["Rent", value]


def test_the_number_that_ends_a_narration_is_no_part_of_the_amount_that_it_touches():
    assert cells("Shop", 3, "12", 0.4, "34.50") == ["Shop 12", "34.50"]
    assert cells("Invoice", 3, "53,", 3, "578.24") == ["Invoice 53,", "578.24"]


def test_neighbouring_columns_stay_apart():
    assert cells("Rent", 40, "7", 3, "5.40") == ["Rent", "7", "5.40"]
    assert cells("Rent", 40, "20.00", 0.4, "80.00") == ["Rent", "20.00", "80.00"]
    assert "76.89" not in cells("Rent", 40, "76.8", 12, "9")


def test_the_mark_of_a_footnote_is_no_decimal():
    assert "76.81" not in cells("Rent", 40, "$76.8", 0.4, Word("1", 0, 0, 3, 6, 1))
    assert cells("Rent", 40, "76.89", 0.4, "1")[1] == "76.89"


@pytest.mark.parametrize("pieces", [("B", 0.4, "alance"), ("B", 3, "alance"), ("Bal", 0.4, "ance")])
def test_joins_the_pieces_of_a_label(pieces):
    assert cells("New", 3, *pieces) == ["New Balance"]


def test_words_stay_apart():
    assert cells("Plan", 3, "B", 3, "Deposit", 3, "S") == ["Plan B Deposit S"]
    assert cells("If", 0.4, "you") == ["If you"]


def test_a_statement_with_spaces_in_its_amounts_is_proven():
    result = read("""
        Opening balance   $41,9 82.42
        Closing balance   $42, 905.53

        Date          Details        Amount
        2024-03-02    Grocer       -$76.8 9
        2024-03-14    Wages       $1,000.00
    """)
    assert (rows(result), codes(result)) == (["03-02 -76.89", "03-14 +1000.00"], set())
    assert result.sources["/accounts/0/transactions/0/amount"].text == "-$76.8 9"
