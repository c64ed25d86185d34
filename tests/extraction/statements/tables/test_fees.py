"""A column of fees, which come on top of the amounts beside them or are part of those."""

import pytest

from tests.extraction.corrections.posting import status
from tests.extraction.statements.typed import MOVES, codes, column, march, read, rows

WITH_FEES = ["03-02 -19.00", "03-02 -1.00", "03-14 +82.00", "03-14 -2.00", "03-20 -30.00"]
ON_TOP = """
    Date      Details     Amount     Fee
    2 Mar     Grocer      -19.00    1.00
    14 Mar    Wages        82.00    2.00
    20 Mar    Rent        -30.00    0.00
"""
RUNNING = """
    Date      Details     Amount     Fee    Balance
    2 Mar     Grocer      -19.00    1.00      80.00
    14 Mar    Wages        82.00    2.00     160.00
    20 Mar    Rent        -30.00    0.00     130.00
"""
NEWEST_FIRST = """
    Date      Details     Amount     Fee    Balance
    20 Mar    Rent        -30.00    0.00     130.00
    14 Mar    Wages        82.00    2.00     160.00
    2 Mar     Grocer      -19.00    1.00      80.00
"""
SIDES = """
    Date      Details     Paid out   Paid in    Fee    Balance
    2 Mar     Grocer         19.00             1.00      80.00
    14 Mar    Wages                    82.00   2.00     160.00
    20 Mar    Rent           30.00                      130.00
"""


@pytest.mark.parametrize("table", [ON_TOP, RUNNING, NEWEST_FIRST, SIDES])
def test_fees_that_the_balances_need_are_rows_and_reconcile_when_sent_back(table):
    result = read(march(table))
    assert (sorted(rows(result)), codes(result)) == (sorted(WITH_FEES), set())
    assert status(result.model_dump(mode="json")) == "reconciled"
    assert read(march(table), hints=result.hints).data == result.data


def test_a_cards_fees_add_to_what_is_owed():
    result = read("""
        Credit card statement
        Period: 1 March 2024 to 31 March 2024
        Previous balance   100.00
        New balance        130.00

        Date      Details     Amount     Fee    Balance
        2 Mar     Grocer       19.00    1.00     120.00
        14 Mar    Payment     -50.00    0.00      70.00
        20 Mar    Cash         57.00    3.00     130.00
    """)
    assert rows(result) == ["03-02 -19.00", "03-02 -1.00", "03-14 +50.00", "03-20 -57.00", "03-20 -3.00"]
    assert codes(result) == set()


def test_a_row_with_a_fee_may_borrow_its_date():
    result = read(march(ON_TOP.replace("14 Mar", "      ")))
    assert (rows(result), codes(result)) == ([row.replace("03-14", "03-02") for row in WITH_FEES], set())


def test_fees_that_are_part_of_the_amounts_are_no_rows():
    table = """
        Date      Details     Amount     Fee
        2 Mar     Grocer      -20.00    1.00
                  High Street
        14 Mar    Wages        80.00    2.00
        20 Mar    Rent        -30.00    0.00
                  Total        30.00    3.00
    """
    result = read(march(table))
    assert (rows(result), codes(result), column(result, "description")[0]) == (MOVES, set(), "Grocer High Street")


def test_without_balances_only_a_hint_takes_the_fees():
    table = "    Period: 1 March 2024 to 31 March 2024\n" + ON_TOP
    assert len(rows(read(table))) == 3
    assert rows(read(table, hints={"columns": [{"heading": "Fee", "role": "fee"}]})) == WITH_FEES
