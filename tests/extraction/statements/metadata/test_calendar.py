"""A year or an order of day, month and year that the document does not settle is said to be unsettled."""

import pytest

from tests.extraction.statements.typed import codes, column, read


def statement(head, dates, heading="Date", **options):
    amounts = ("-20.00", " 80.00", "-30.00")
    lines = [
        f"{date:18}{name}    {amount}"
        for date, name, amount in zip(dates, ("Shops", "Wages", "Rents"), amounts, strict=True)
    ]
    summary = ["Opening balance   100.00", "Closing balance   130.00", "", f"{heading:18}Details  Amount"]
    return read("\n".join([head, *summary, *lines]), **options)


def days(result):
    return [str(day) for day in column(result, "date")]


def test_rows_without_a_year_in_a_period_of_over_a_year():
    result = statement("Period: 1 January 2023 to 30 June 2024", ("2 Mar", "14 Sep", "20 Mar"))
    assert codes(result) == {"year_guessed"}


def test_a_period_of_one_year_settles_them():
    result = statement("Period: 1 July 2023 to 30 June 2024", ("2 Aug", "14 Jan", "20 Jun"))
    assert (days(result), codes(result)) == (["2023-08-02", "2024-01-14", "2024-06-20"], set())


def test_rows_that_would_follow_the_statements_date():
    assert codes(statement("Statement date: 31 December 2024", ("20 Jan", "14 Jun", "20 Nov"))) == {"year_guessed"}


@pytest.mark.parametrize(
    "line",
    ["Printed on 2 April 2025", "Customer since 12 March 2019", "Card expires March 2027", "Rate as of 1 April 2024"],
)
def test_a_date_that_is_not_the_statements_does_not_give_the_year(line):
    assert codes(statement(line, ("2 Mar", "14 Mar", "20 Mar"))) == {"year_guessed"}


def test_a_period_may_be_a_months_name():
    result = statement("Statement period: March 2025", ("2 Mar 2025", "14 Mar 2024", "20 Mar 2025"))
    assert (str(result.data.period_end), codes(result)) == ("2025-03-31", {"date_outside_period"})


def test_a_date_order_that_puts_rows_after_the_statements_date_is_contradicted():
    result = statement("Statement date: 2 April 2025", ("02/03/2025", "06/03/2025", "09/03/2025"), date_order="mdy")
    assert codes(result) == {"date_order_contradicted"}


YEAR_FIRST = ("25/03/14", "25/03/15", "25/03/22")


def test_a_short_year_first_is_read_as_that_but_not_proven():
    result = statement("Fernhill Bank", YEAR_FIRST)
    assert (days(result)[0], codes(result)) == ("2025-03-14", {"date_order_ambiguous"})


@pytest.mark.parametrize("settling", [{"heading": "Date (YY/MM/DD)"}, {"date_order": "ymd"}])
def test_a_heading_or_the_user_settles_it(settling):
    result = statement("Fernhill Bank", YEAR_FIRST, **settling)
    assert (days(result)[0], codes(result)) == ("2025-03-14", set())


def test_a_short_year_before_a_months_name_is_not_proven_to_be_the_day():
    assert codes(statement("Fernhill Bank", ("25-Mar-01", "25-Mar-14", "25-Mar-22"))) == {"date_order_ambiguous"}


def test_a_short_year_last_needs_no_settling():
    result = statement("Fernhill Bank", ("14/03/25", "15/03/25", "22/03/25"))
    assert (days(result)[0], codes(result)) == ("2025-03-14", set())


def test_a_date_order_that_the_document_contradicts_is_not_followed():
    result = statement("Period: 01/03/2024 - 31/03/2024", ("02/03", "04/03", "09/03"), date_order="mdy")
    assert (days(result)[0], codes(result)) == ("2024-03-02", {"date_order_contradicted"})


def test_a_date_order_that_changes_nothing_is_no_problem():
    assert (
        codes(statement("Period: 1 March 2024 to 31 March 2024", ("2 Mar", "4 Mar", "9 Mar"), date_order="mdy"))
        == set()
    )


@pytest.mark.parametrize("head", ["From       03/01/24\nThrough    03/31/24", "Datum afschrift    31 March 2024"])
def test_the_letterhead_gives_the_year(head):
    result = statement(head, ("03/02", "03/14", "03/20"))
    assert (days(result)[0], codes(result)) == ("2024-03-02", set())
