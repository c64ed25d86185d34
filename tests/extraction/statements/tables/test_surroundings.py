"""What stands beside, among and after the rows; and the places in which a balance and its label may be printed."""

from textwrap import dedent

import pytest

from tests.extraction.statements.typed import MOVES, assert_proven, codes, left_out, march, read, rows

HEAD = "Current account\nPeriod: 1 March 2024 to 31 March 2024\n"
TABLE = """
Date           Details                Amount
2 Mar 2024     Grocer                 -20.00
14 Mar 2024    Wages                   80.00
20 Mar 2024    Rent                   -30.00
"""
SIDES = """
Date           Details      Paid out    Paid in
2 Mar 2024     Grocer          20.00
14 Mar 2024    Wages                      80.00
20 Mar 2024    Rent            30.00
"""
CARD = """
Card 1234
Date           Merchant             Amount
2 Feb 2024     Hotel                -45.00
"""
UNTIDY = {
    "a foreign amount and its rate below": """
        Date      Details          Amount
        2 Mar     Grocer       -20.00 EUR
                               -21.50 USD
                                   1.0750
        14 Mar    Wages         80.00 EUR
        20 Mar    Rent         -30.00 EUR
    """,
    "a foreign amount and its rate beside": """
        Date      Details      Foreign amount     Rate      Amount
        2 Mar     Grocer            21.50 USD   1.0750      -20.00
        14 Mar    Wages                                      80.00
        20 Mar    Rent                                      -30.00
    """,
    "miles": """
        Date      Details           Amount
        2 Mar     Grocer            -20.00
                  Bonus miles          +40
        14 Mar    Wages              80.00
        20 Mar    Rent              -30.00
    """,
    "padded dates": """
        Date      Details      Amount
        Mar   2   Grocer       -20.00
        Mar  14   Wages         80.00
        Mar  20   Rent         -30.00
    """,
    "a sidebar on the left": """
        Rewards            Date      Details      Amount
        Earned    388      2 Mar     Grocer       -20.00
                           14 Mar    Wages         80.00
        Spent     12.00    20 Mar    Rent         -30.00
    """,
    "a tail with other headings": """
        Date      Details      Paid out    Paid in    Balance
        2 Mar     Grocer          20.00                 80.00
        14 Mar    Wages                      80.00     160.00
        20 Mar    Rent            30.00                130.00
        31 Mar    Closing balance                      130.00
        Rate      Tier         Minimum     Maximum    Interest
        Base      One             1.00      500.00        0.10
    """,
    "a deposit's maturity": SIDES
    + "\nMaturity date    Description     Amount\n15 Sep 2024      Deposit        5000.00\n",
}


@pytest.mark.parametrize("name", UNTIDY)
def test_what_is_no_row_does_not_stop_the_proof(name):
    assert_proven(dedent(UNTIDY[name]))


@pytest.mark.parametrize(
    "page",
    [
        "\n         100.00      80.00       50.00            130.00\n"
        "Opening balance   Money in   Money out   Closing balance\n" + TABLE,
        "\n100.00\nOpening balance\n80.00\nMoney in\n50.00\nMoney out\n130.00\nClosing balance\n" + TABLE,
        """
        Date      Amount   Details
        1 Mar     100.00   Opening balance
        2 Mar     -20.00   Grocer
        14 Mar     80.00   Wages
        20 Mar    -30.00   Rent
        31 Mar    130.00   Closing balance
        """,
    ],
    ids=["captions", "below", "after"],
)
def test_a_label_may_follow_its_balance(page):
    result = read(HEAD + dedent(page))
    (account,) = result.data.accounts
    assert (account.opening_balance, account.closing_balance) == ("100.00", "130.00")
    assert (rows(result), codes(result)) == (MOVES, set())


@pytest.mark.parametrize(("rent", "status"), [("-160.00", "verified"), (" -30.00", "mismatch")])
def test_a_closing_balance_of_nil_is_checked(rent, status):
    result = read(march(TABLE.replace(" -30.00", rent)).replace("130.00", "NIL"))
    assert (result.data.accounts[0].closing_balance, result.verification.status) == ("0.00", status)


def test_an_early_row_that_the_balance_needs_accuses_nobody():
    assert codes(read(march(SIDES + CARD).replace("130.00", "85.00"))) == {"reading_doubtful"}


def test_early_rows_that_cancel_stop_the_proof():
    result = read(march(SIDES + CARD + "9 Feb 2024     Hotel refund          45.00\n"))
    assert (codes(result), [reason for reason, _ in left_out(result)]) == ({"line_unread"}, ["unexplained"] * 2)


def test_a_row_that_is_worded_like_the_closing_balance_accuses_nobody():
    assert read(march(TABLE.replace("Rent               ", "Closing balance fee"))).verification.status != "mismatch"


OTHER = """
Deposits
14 Mar    Wages     80.00

Withdrawals
2 Mar     Shop      20.00

Other
20 Mar    Rent      30.00
"""


def test_the_sums_prove_the_direction_of_a_whole_section_but_not_of_its_rows():
    result = read(march(OTHER))
    assert (sorted(rows(result)), codes(result)) == (MOVES, set())
    mixed = OTHER + "21 Mar    Fee       10.00\n22 Mar    Refund    10.00\n"
    assert codes(read(march(mixed))) == {"direction_unproven"}


def test_unknown_ends_over_unknown_columns_could_be_either_way_round():
    ends = "Balans terfynol    130.00\nBalans agoriadol   100.00\n"
    table = """
        Dyddiad       Disgrifiad    Derbyniadau    Taliadau
        2024-03-02    Siop                            20.00
        2024-03-14    Cyflog              80.00
        2024-03-20    Rhent                           30.00
    """
    assert codes(read(HEAD + ends + dedent(table))) == {"direction_unproven"}
