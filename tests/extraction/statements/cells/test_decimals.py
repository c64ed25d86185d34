"""Amounts whose decimals differ from the document's usual ones."""

from decimal import Decimal

import pytest

from tests.extraction.statements.typed import codes, column, read


def signed(result) -> list[Decimal]:
    pairs = zip(column(result, "amount"), column(result, "direction"), strict=True)
    return [Decimal(amount) * (-1 if direction == "debit" else 1) for amount, direction in pairs]


def test_headings_are_believed_where_the_balances_do_not_follow():
    result = read("""
        Date          Description    Ref No      Withdrawal    Deposit    Balance
        2024-03-02    Grocer         99610672          4000          -    51386.0
        2024-03-14    Wages          72670350             -       9000    40867.0
        2024-03-20    Rent           68096846          6215          -    54595.0
    """)
    assert (signed(result), result.verification.status) == ([-4000, 9000, -6215], "unverified")


@pytest.mark.parametrize("header", ["Date          Details    Amount    Balance", ""])
def test_amounts_as_a_spreadsheet_prints_them(header):
    result = read(f"""
        Opening balance   100
        Closing balance   129.5

        {header}
        2024-03-02    Grocer      -20.5       79.5
        2024-03-05    Baker       -0.25      79.25
        2024-03-14    Wages       80.75        160
        2024-03-15    Refund          5        165
        2024-03-20    Rent        -35.5      129.5
    """)
    assert (signed(result), codes(result)) == ([-20.5, -0.25, 80.75, 5, -35.5], set())


def test_a_table_of_whole_amounts_after_one_with_cents():
    result = read("""
        Opening balance   100.00
        Closing balance   130.00

        Withdrawals
        Date          Details       Amount
        2024-03-02    Grocer         20.25
        2024-03-20    Rent           29.75

        Deposits
        Date          Ref     Description      Amount
        2024-03-14    1041    Wages                50
        2024-03-15    1042    Bonus                30
    """)
    assert (signed(result), codes(result)) == ([-20.25, -29.75, 50, 30], set())


def test_a_page_with_cents_among_pages_of_whole_amounts():
    first = """
        Opening balance   900.00
        Closing balance   500.50

        Checks
        Date          Check no   Amount
        2024-03-02    1401        99.50
    """
    second = "Date          Description    Amount\n" + "2024-03-14    Grocer            -10\n" * 30
    result = read(first, second)
    assert (signed(result), codes(result)) == ([-99.5, *[-10] * 30], set())
