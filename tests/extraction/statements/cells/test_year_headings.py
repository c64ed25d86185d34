"""Years that stand on lines of their own among the dates."""

import pytest

from tests.extraction.statements.typed import codes, column, read


def days(head, first, second, third):
    result = read(f"""
        Savings account
        {head}
        Opening balance   100.00
        Closing balance   130.00

        Date      Details      Paid out    Paid in    Balance
        {first[0]}
        {first[1]:10}Grocer          20.00                 80.00
        {second[0]}
        {second[1]:10}Wages                      80.00     160.00
        {third[0]}
        {third[1]:10}Rent            30.00                130.00
    """)
    assert codes(result) == set()
    return [str(day) for day in column(result, "date")]


WINTER = "Period: 15 December 2023 to 14 January 2024"


@pytest.mark.parametrize("head", ["Statement date: 31 March 2024", "Period: 1 January 2022 to 31 December 2023"])
def test_rows_are_of_the_year_that_heads_them(head):
    found = days(head, (2022, "20 Jun"), ("", "28 Jul"), (2023, "3 Aug"))
    assert found == ["2022-06-20", "2022-07-28", "2023-08-03"]


@pytest.mark.parametrize("heading", [2024, ""])
def test_a_new_year_begins_with_or_without_its_heading(heading):
    found = days(WINTER, (2023, "20 Dec"), ("", "28 Dec"), (heading, "3 Jan"))
    assert found == ["2023-12-20", "2023-12-28", "2024-01-03"]


def test_a_year_under_each_date_is_part_of_it():
    result = read(f"""
        {WINTER}
        Date      Details      Amount
        28 Dec    Wages         80.00
        2023
        3 Jan     Rent         -30.00
        2024
    """)
    assert [str(day) for day in column(result, "date")] == ["2023-12-28", "2024-01-03"]
