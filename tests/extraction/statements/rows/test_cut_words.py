"""Which words the edge of a column has cut, and which only wrap."""

import textwrap
from random import Random

import pytest

from extraction.reading.document import Document
from tests.extraction.statements.typed import column, document, read

NARRATIONS = [
    "NEFT CR-WXYZ0000417-HARBOURLINE LIMITED-SALARY MARCH",
    "UPI-MARIGOLD STORES-MARIGOLD@PAY-WXYZ0000417-GROCERIES",
    "CHEQUE PAID-LAKESIDE GRAIN MERCHANTS",
    "NEFT DR-HARBOURLINE LIMITED-WXYZ0000417-DEPOSIT BACK",
    "CASH",
    "IMPS-551200981234-KAVYA MARIGOLD-LOAN RETURN",
]
WORDS = "TO AT OF A PAYMENT CARD SHOP NORTH LANE 12 4417 LTD INVOICE 20240331 RENT MARKET UK GARDEN CO"


def statement(cells):
    lines = [f"{'Date':12}{'Details':50}Amount"]
    for day, (first, *rest) in enumerate(cells, 13):
        lines += [f"{day} Mar 2024 {first:50}-20.00", *(" " * 12 + line for line in rest)]
    return "\n".join(lines)


def chopped(width):
    return statement([[text[at : at + width] for at in range(0, len(text), width)] for text in NARRATIONS])


@pytest.mark.parametrize("width", [24, 30, 35])
def test_lines_that_are_cut_after_a_count_of_letters_are_whole_again(width):
    assert column(read(chopped(width)), "description") == NARRATIONS


def test_the_source_of_a_word_covers_both_pieces():
    result = read(chopped(35))
    assert result.sources["/accounts/0/transactions/2/description"].text.split()[-3:] == ["MERCHANT", "-20.00", "S"]


def test_the_box_of_a_word_covers_both_pieces():
    printed = document("SALA\nRY")
    (head,), (tail,) = printed.pages[0].lines
    source = Document(printed.pages).source([head._replace(text="SALARY", pieces=(head, tail))])
    assert source.text == "SALARY"
    assert source.box == pytest.approx((head.left, head.top, head.right, tail.bottom), abs=0.1)


def test_where_lines_wrap_at_spaces_only_a_word_longer_than_a_line_is_joined():
    narrations = [
        "UPI/CR/5512009812345678901234/KAVYA RAO",
        "NEFT*WXYZ0000417*HARBOURS*WAGES",
        "UPI/DR/551200981/MARIGOLD STORES",
        "PAID AT THE HARBOUR MARKET IN TOWN",
    ]
    cells = [textwrap.wrap(text, 25) for text in narrations]
    assert column(read(statement(cells)), "description") == narrations


@pytest.mark.parametrize("seed", range(20))
def test_words_that_merely_wrap_stay_apart(seed):
    random = Random(seed)
    narrations = [" ".join(random.choices(WORDS.split(), k=random.randint(2, 12))) + " END" for _ in range(12)]
    width = random.randint(18, 40)
    cells = [textwrap.wrap(f"POS {text}", width) for text in narrations]
    assert column(read(statement(cells)), "description") == [f"POS {text}" for text in narrations]
