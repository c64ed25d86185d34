"""Tables that stand side by side."""

from tests.extraction.statements.typed import MOVES, assert_proven, codes, column, left_out, march, read, rows


def test_newspaper_columns_with_headers_and_wrapped_lines_at_different_heights():
    result = read(
        march("""
        Deposits                                  Withdrawals
        Date     Description      Amount          Date     Description      Amount
        14 Mar   Wages             80.00          9 Mar    Baker              5.00
                 Mill Ltd                         20 Mar   Rent              30.00
                                                           Flat four
        Withdrawals
        Date     Description      Amount          Scheduled payments
        2 Mar    Grocer            10.00          Date     Description      Amount
                 High Street                      28 Mar   Gym                9.00
        5 Mar    Books              5.00
        """)
    )
    assert (rows(result), codes(result)) == (
        ["03-14 +80.00", "03-02 -10.00", "03-05 -5.00", "03-09 -5.00", "03-20 -30.00"],
        set(),
    )
    assert column(result, "description") == ["Wages Mill Ltd", "Grocer High Street", "Books", "Baker", "Rent Flat four"]
    assert left_out(result) == [("not_booked", "28 Mar Gym 9.00")]


def test_a_running_balance_goes_on_in_the_right_column():
    assert_proven("""
        Date     Details   Amount   Balance      Date     Details   Amount   Balance
        2 Mar    Grocer    -20.00     80.00      20 Mar   Rent      -30.00    130.00
        14 Mar   Wages      80.00    160.00
    """)


def test_the_right_column_may_begin_above_the_left_one():
    assert_proven("""
        Your card is ready                   Date     Details   Amount
                                             20 Mar   Rent      -30.00
        Date     Details   Amount
        2 Mar    Grocer    -20.00
        14 Mar   Wages      80.00
    """)


def test_the_right_column_needs_no_header():
    result = read(
        march("""
        Date     Details   Amount        9 Mar    Baker      -5.00
        2 Mar    Grocer    -10.00                 Rolls
        5 Mar    Books      -5.00        14 Mar   Wages      80.00
                                         20 Mar   Rent      -30.00
        """)
    )
    assert (column(result, "description"), codes(result)) == (
        ["Grocer", "Books", "Baker Rolls", "Wages", "Rent"],
        set(),
    )


def test_columns_go_on_overleaf_without_headers():
    first = march("""
        Date     Details   Amount        Date     Details   Amount
        2 Mar    Grocer    -10.00        5 Mar    Books      -5.00
        Page 1 of 2
    """)
    second = """
        9 Mar    Baker      -5.00        20 Mar   Rent      -30.00
        14 Mar   Wages      80.00
        Page 2 of 2
    """
    result = read(first, second)
    assert (column(result, "description"), codes(result)) == (["Grocer", "Books", "Baker", "Wages", "Rent"], set())


def test_each_band_of_panels_keeps_its_own_title():
    result = read(
        march("""
        Checks
        Number   Date     Amount     Number   Date     Amount     Number   Date     Amount
        101      Mar 2     20.00     103      Mar 9      5.00     104      Mar 20    20.00
        102      Mar 5      5.00

        Deposits
        Date     Amount              Date     Amount
        Mar 14    50.00              Mar 15    30.00
        """)
    )
    debits = ["03-02 -20.00", "03-05 -5.00", "03-09 -5.00", "03-20 -20.00"]
    assert (rows(result), codes(result)) == ([*debits, "03-14 +50.00", "03-15 +30.00"], set())


def test_a_narrow_table_below_the_panels_comes_after_them():
    result = read(
        march("""
        Checks
        Date     Number   Amount     Date     Number   Amount
        Mar 2    101       20.00     Mar 20   102       30.00
        Total checks                                    50.00

        Deposits
        Date     Amount
        Mar 14    80.00
        """)
    )
    assert (rows(result), codes(result)) == ([MOVES[0], MOVES[2], MOVES[1]], set())


def test_a_right_panel_may_be_empty():
    result = read(
        march("""
        Checks
        Date     Number   Amount     Date     Number   Amount
        Mar 2    101       50.00

        Deposits
        Date     Description                           Amount
        Mar 14   Wages                                  80.00
        """)
    )
    assert (rows(result), codes(result)) == (["03-02 -50.00", "03-14 +80.00"], set())


def test_a_second_date_between_the_amount_and_the_balance_makes_no_second_table():
    assert_proven("""
        Date     Details   Amount     Value date   Balance
        2 Mar    Grocer    -20.00     3 Mar          80.00
        14 Mar   Wages      80.00     15 Mar        160.00
        20 Mar   Rent      -30.00     21 Mar        130.00
    """)


def test_a_row_lost_from_one_column_stops_the_proof():
    result = read(
        march("""
        Date     Details   Amount        Date     Details   Amount
        2 Mar    Grocer    -20.00        14 Mar   Wages      80.00
        """)
    )
    assert result.verification.status == "mismatch"


def test_the_headings_of_two_panels_may_be_only_a_space_apart():
    result = read(
        march("""
        Number   Date      Amount Number   Date      Amount
        101      Mar 2     -20.00 103      Mar 20    -30.00
        102      Mar 14     80.00
        """)
    )
    assert (rows(result), codes(result)) == (MOVES, set())


def test_the_two_tables_may_have_different_columns_and_their_own_totals():
    result = read(
        march("""
        Checks                          Deposits
        Date     Number   Amount        Date     Description    Amount
        Mar 2    101       20.00        Mar 14   Mill Ltd        80.00
        Mar 20   102       30.00        Total                    80.00
        Total              50.00
        """)
    )
    assert (rows(result), codes(result)) == ([MOVES[0], MOVES[2], MOVES[1]], set())
