"""What is called proven, and what is said when it is not."""

import pytest

from extraction.errors import ExtractionError
from tests.extraction.statements.typed import codes, column, read, rows

STATEMENT = """
    Fernhill Bank
    Account holder: Ada Quill
    Account number: 1234 5678
    Period: 01/03/2024 - 31/03/2024
    Date          Value date    Ref     Payee      Details            Debit    Credit    Balance
                                                   Opening balance                       £100.00
    02/03/2024    03/03/2024    A-17    Grocer     Card payment       20.00                80.00
    04/03/2024    04/03/2024    A-18    Mill Ltd   Wages                        80.00     160.00
    09/03/2024    09/03/2024    A-19    Landlord   Rent               30.00               130.00
                                                   Closing balance                       £130.00
"""


def test_a_statement_that_adds_up_is_verified():
    verification = read(STATEMENT).verification
    assert (verification.status, verification.problems) == ("verified", [])
    assert verification.checks == ["running_balance", "closing_balance", "dates_in_period"]


def test_header_fields_and_every_field_of_a_row_are_read():
    data = read(STATEMENT).data.model_dump(mode="json")
    account = data["accounts"][0]
    assert (data["bank"], data["period_start"], data["period_end"]) == ("Fernhill Bank", "2024-03-01", "2024-03-31")
    assert (account["holder"], account["number"], account["currency"]) == ("Ada Quill", "1234 5678", "GBP")
    assert account["transactions"][0] == {
        "date": "2024-03-02",
        "value_date": "2024-03-03",
        "description": "Card payment",
        "reference": "A-17",
        "counterparty": "Grocer",
        "remark": None,
        "category": None,
        "amount": "20.00",
        "direction": "debit",
        "balance": "80.00",
    }


def test_every_printed_value_has_a_source():
    result = read(STATEMENT)
    row = "/accounts/0/transactions/2"
    assert {f"{row}/{field}" for field in ("date", "value_date", "description", "reference", "balance")} < {
        *result.sources
    }
    assert [result.sources[path].text for path in (f"{row}/amount", "/accounts/0/closing_balance", "/bank")] == [
        "30.00",
        "£130.00",
        "Fernhill Bank",
    ]


@pytest.mark.parametrize(("printed", "misprinted"), [("80.00     160", "81.00     160"), ("160.00", "169.00")])
def test_a_misprint_is_kept_and_pointed_at(printed, misprinted):
    result = read(STATEMENT.replace(printed, misprinted))
    assert result.verification.status == "mismatch"
    assert [problem.path for problem in result.verification.problems] == ["/accounts/0/transactions/1"]
    assert misprinted.split()[0] in column(result, "amount") + column(result, "balance")


def test_a_wrong_closing_balance_is_a_mismatch():
    assert codes(read(STATEMENT.replace("£130.00", "£131.00"))) == {"closing_mismatch"}


def test_two_closing_balances_that_differ_prove_nothing():
    assert codes(read("    Closing balance    £500.00" + STATEMENT)) == {"balances_conflict"}


def test_a_balance_carried_forward_does_not_close_a_statement():
    assert codes(read(STATEMENT.replace("Closing balance", "Carried forward"))) == {"not_anchored"}


def test_page_numbers_show_a_missing_page():
    assert codes(read(STATEMENT + "\n    Page 1 of 2")) == {"page_missing"}


def test_a_date_outside_the_period_is_reported():
    result = read(STATEMENT.replace("09/03/2024", "09/08/2024"))
    assert (result.verification.status, codes(result)) == ("unverified", {"date_outside_period"})


def test_an_unreadable_date_is_not_taken_from_the_row_above():
    assert "date_missing" in codes(read(STATEMENT.replace("09/03/2024", "O9/O3/2O24")))


def test_date_order_settles_what_the_document_cannot():
    undated = STATEMENT.replace("Period: 01/03/2024 - 31/03/2024", "")
    assert codes(read(undated)) == {"date_order_ambiguous"}
    settled = read(undated, date_order="mdy")
    assert (rows(settled)[0], codes(settled)) == ("02-03 -20.00", set())


def test_a_direction_that_nothing_shows_is_left_open():
    result = read("""
        Date           Description    Amount
        2024-03-02     Aaa             20.00
        2024-03-14     Bbb             80.00
    """)
    assert rows(result) == ["03-02 ?20.00", "03-14 ?80.00"]
    assert codes(result) == {"direction_unproven", "not_anchored"}


def test_daily_balances_catch_a_row_on_the_wrong_day():
    statement = """
        Period: 03/01/2024 through 03/31/2024
        Beginning balance    100.00
        Ending balance        70.00

        Withdrawals
        Date     Description    Amount
        03/02    Grocer          20.00
        03/14    Cafe            10.00

        Daily balances
        Date     Balance    Date     Balance
        03/02      80.00    03/14      70.00
    """
    assert "daily_balances" in read(statement).verification.checks
    assert codes(read(statement.replace("03/02    Grocer", "03/03    Grocer"))) == {"daily_balance_mismatch"}


def test_an_invoice_is_no_statement():
    with pytest.raises(ExtractionError) as refusal:
        read("""
            Invoice 17            Date: 2 March 2024
            Description    Quantity    Amount
            Chairs                4    200.00
            Total                      200.00
        """)
    assert refusal.value.code == "not_a_statement"


def test_a_table_left_out_for_the_sums_alone_is_reported():
    plans = """
    Start date    Plan      Amount
    05/03/2024    Laptop    900.00
    """
    result = read(STATEMENT.replace("Closing balance", "Carried forward") + plans + "Closing balance    £130.00")
    assert (len(rows(result)), codes(result)) == (3, {"table_left_out"})
