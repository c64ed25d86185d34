"""A statement is accused only by a reading with support, and a check is listed only if it held."""

from dataclasses import replace

from extraction.options import Options
from extraction.statements.pipeline import extract_statement
from tests.extraction.statements.typed import codes, document, march, read

TABLE = """
Date      Description      Money out    Money in    Balance
2 Mar     Grocer               20.00                  80.00
14 Mar    Wages                            80.00     160.00
20 Mar    Rent                 30.00                 130.00
"""


def test_the_closing_balance_does_not_hold_after_a_wrong_amount():
    verification = read(march(TABLE.replace("30.00 ", "35.00 "))).verification
    assert (verification.status, verification.checks) == ("mismatch", ["dates_in_period"])


def test_the_closing_balance_holds_beside_a_wrong_running_balance():
    assert read(march(TABLE.replace("160.00", "165.00"))).verification.checks == ["closing_balance", "dates_in_period"]


def test_rows_with_dates_in_an_unknown_form_accuse_nobody():
    result = read(march(TABLE.replace(" Mar ", ".R06 ")))
    assert (result.verification.status, codes(result)) == ("unverified", {"reading_doubtful", "line_unread"})


def test_nor_does_an_amount_that_could_not_be_read():
    result = read(march(TABLE.replace("20.00 ", "2O.00 ")))
    assert result.verification.status == "unverified"
    assert "line_unread" in codes(result)


def test_nor_does_a_scan():
    typed = document(march(TABLE.replace("30.00 ", "35.00 ")))
    result = extract_statement(
        replace(typed, pages=(replace(typed.pages[0], origin="ocr"),)), Options(strategy="layout")
    )
    (problem,) = result.verification.problems
    assert (problem.code, problem.path) == ("reading_doubtful", "/accounts/0/transactions/2")
