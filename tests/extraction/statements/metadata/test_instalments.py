"""Rows of a card that keep the date of a purchase made months ago."""

import pytest

from tests.extraction.statements.typed import codes, column, read


def card(row: str, head: str = "Period: 1 October 2025 to 31 October 2025"):
    return read(f"""
        Credit card statement
        {head}
        Previous balance   100.00
        New balance        150.00

        Date     Description                  Amount
        {row:38}30.00
        22/10    Grocer                        20.00
    """)


@pytest.mark.parametrize("head", ["Period: 1 October 2025 to 31 October 2025", "Date of issue: 31/10/2025"])
@pytest.mark.parametrize(
    ("row", "day"),
    [
        ("19/06    Sofa 05/06", "2025-06-19"),
        ("19/01    Sofa 10 of 12", "2025-01-19"),
        ("19/06    Sofa 17/24", "2024-06-19"),
        ("19/10    Sofa instalment 13/18", "2024-10-19"),
        ("19/10    Cafe 10/18", "2025-10-19"),
    ],
)
def test_an_instalments_count_settles_its_year(head, row, day):
    result = card(row, head)
    assert (str(column(result, "date")[0]), codes(result)) == (day, set())


@pytest.mark.parametrize("row", ["19/06    Sofa", "19/06    Sofa 02/06"])
def test_an_old_row_needs_a_count_that_agrees(row):
    assert codes(card(row)) == {"date_outside_period"}


def test_a_bare_count_that_suggests_the_year_before_stops_the_proof():
    assert codes(card("19/10    Sofa 13/18")) == {"year_guessed"}


def test_an_old_instalment_without_a_count_may_be_of_any_year():
    assert codes(card("19/06    Sofa instalment", "Date of issue: 31/10/2025")) == {"year_guessed"}


@pytest.mark.parametrize(("other", "found"), [("19/06    Bed 05/06", {"year_guessed"}), ("20/10    Bed", set())])
def test_so_may_a_recent_one_on_a_card_that_keeps_the_days_of_purchases(other, found):
    assert codes(card(f"{'19/10    Sofa instalment':39}0.00\n        {other:38}")) == found


def test_a_count_dates_an_instalment_that_would_be_just_after_the_period():
    assert str(column(card("02/11    Sofa 12/12"), "date")[0]) == "2024-11-02"
