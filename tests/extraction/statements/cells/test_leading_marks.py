"""A Dr or Cr between an amount and a balance."""

import pytest

from tests.extraction.statements.typed import MOVES, codes, column, read, rows

OVERDRAWN = """
Opening balance   DR 9,000.00
Closing balance   DR 8,970.00

"""


@pytest.mark.parametrize("gap", [" ", "    "])
def test_a_mark_that_stands_beside_both_signs_is_the_balances(gap):
    result = read(f"""{OVERDRAWN}
Date          Details     Amount{gap}    Balance
2024-03-02    Grocer      -20.00{gap}DR 9,020.00
2024-03-14    Wages        80.00{gap}DR 8,940.00
2024-03-20    Rent        -30.00{gap}DR 8,970.00
""")
    assert (rows(result), codes(result)) == (MOVES, set())
    assert column(result, "balance") == ["-9020.00", "-8940.00", "-8970.00"]


def test_a_mark_under_which_balances_rise_and_fall_is_theirs():
    result = read(f"""{OVERDRAWN}
Date          Details     Debit   Credit       Balance
2024-03-02    Grocer      20.00            DR 9,020.00
2024-03-14    Wages                80.00   DR 8,940.00
2024-03-20    Rent        30.00            DR 8,970.00
""")
    assert (rows(result), codes(result)) == (MOVES, set())


def test_the_one_overdrawn_balance_keeps_its_mark():
    result = read("""
        Opening balance   10.00
        Closing balance   70.00

        Date          Details     Amount      Balance
        2024-03-02    Grocer      -20.00     DR 10.00
        2024-03-14    Wages        80.00        70.00
    """)
    assert (column(result, "balance"), codes(result)) == (["-10.00", "70.00"], set())


def test_a_column_of_marks_close_to_the_balances_is_still_the_amounts():
    result = read("""
        Opening balance   100.00
        Closing balance   130.00

        Date          Details     Amount        Balance
        2024-03-02    Grocer       20.00     DR 80.00
        2024-03-14    Wages        80.00     CR 160.00
        2024-03-20    Rent         30.00     DR 130.00
    """)
    assert (rows(result), column(result, "balance"), codes(result)) == (MOVES, ["80.00", "160.00", "130.00"], set())
