"""Which of a row's words are its description."""

import pytest

from tests.extraction.statements.typed import MARCH, assert_proven, column, read

PLAIN = ["Corner Grocer", "Acme wages", "Rent"]


def test_codes_in_a_column_with_no_heading():
    assert_proven(
        """
        Date           Details        Amount
        2 Mar    VIS   Grocer         -20.00
        14 Mar   BGC   Wages           80.00
        20 Mar   SO    Rent           -30.00
        """,
        ["Grocer", "Wages", "Rent"],
    )


def test_a_number_that_runs_up_to_the_description():
    assert_proven(
        """
        Date    Check  Description    Amount
        2 Mar     1041 Grocer         -20.00
        14 Mar    1042 Wages           80.00
        20 Mar    1043 Rent           -30.00
        """,
        ["Grocer", "Wages", "Rent"],
    )


def test_a_line_that_opens_with_a_time_and_a_word_that_holds_a_date_stay_as_printed():
    assert_proven(
        """
        Date     Description            Amount
        2 Mar    Cash                   -20.00
                 09:08UHR Kassel
        14 Mar   Wages                   80.00
                 2024-03-13T07:36:51
        20 Mar   Rent                   -30.00
        """,
        ["Cash 09:08UHR Kassel", "Wages 2024-03-13T07:36:51", "Rent"],
    )


def test_without_headings_a_foreign_amount_and_its_currency_stand_apart():
    assert_proven(
        """
        2 Mar    Grocer               18,25    -20.00
                 Paris         Swiss francs
        14 Mar   Wages                          80.00
        20 Mar   Rent                          -30.00
        """,
        ["Grocer Paris", "Wages", "Rent"],
    )


def test_columns_that_wrap_are_read_one_after_the_other():
    assert_proven(
        """
        Date     Transaction      Details               Amount
        2 Mar    Card             Corner Grocer         -20.00
                 payment          High Street
        14 Mar   Transfer         Acme Ltd               80.00
                 received         March wages
        20 Mar   Standing order   Rent                  -30.00
        """,
        ["Card payment Corner Grocer High Street", "Transfer received Acme Ltd March wages", "Standing order Rent"],
    )


def test_so_are_columns_without_headings():
    assert_proven(
        """
        2 Mar    Card             Corner Grocer         -20.00
                 payment          High Street
        14 Mar   Transfer         Acme Ltd               80.00
                 received         March wages
        20 Mar   Standing order   Rent                  -30.00
        """,
        ["Card payment Corner Grocer High Street", "Transfer received Acme Ltd March wages", "Standing order Rent"],
    )


def test_of_unknown_headings_the_column_with_the_wording_is_taken():
    assert_proven(
        """
        Date     Zork              Blip      Amount
        2 Mar    Corner Grocer     Web       -20.00
        14 Mar   Acme Ltd wages    Web        80.00
        20 Mar   Rent flat 2       Branch    -30.00
        """,
        ["Corner Grocer", "Acme Ltd wages", "Rent flat 2"],
    )


def test_one_heading_for_type_and_details():
    assert_proven(
        """
        Date     Transaction type and details    Amount
        2 Mar    Corner Grocer                   -20.00
        14 Mar   Acme wages                       80.00
        20 Mar   Rent                            -30.00
        """,
        PLAIN,
    )


def test_serial_numbers_times_and_branch_codes_stay_out():
    assert_proven(
        """
        No  Date            Details                    Amount
        1   2 Mar 10:15     Corner Grocer     0412     -20.00
        2   14 Mar 11:00    Acme wages        0412      80.00
        3   20 Mar 09:01    Rent              0977     -30.00
        """,
        PLAIN,
    )


def test_authorisation_codes_stay_out():
    assert_proven(
        """
        Date     Details                    Amount
        2 Mar    884213  Corner Grocer      -20.00
        14 Mar   120934  Acme wages          80.00
        20 Mar   A7F3K2  Rent               -30.00
        """,
        PLAIN,
    )


def test_numbers_under_the_dates_stay_out():
    assert_proven(
        """
        Date           Details           Amount
        02/03/2024     Corner Grocer     -20.00
        5512009
        14/03/2024     Acme wages         80.00
        5512417
        20/03/2024     Rent              -30.00
        """,
        PLAIN,
    )


def test_a_value_date_beside_the_wording_stays_out():
    assert_proven(
        """
        Date     Details                                   Amount
        2 Mar    Corner Grocer      (Val. 03-03-2024)      -20.00
        14 Mar   Acme wages                                 80.00
        20 Mar   Rent                                      -30.00
        """,
        PLAIN,
    )


def test_a_status_stays_out():
    assert_proven(
        """
        2 Mar    Corner Grocer     Completed    -20.00
        14 Mar   Acme wages        Completed     80.00
        20 Mar   Rent              Completed    -30.00
        """,
        PLAIN,
    )


def test_notes_in_both_margins_stay_out():
    assert_proven(
        """
                         Details          Date      Amount
        Your shopping    Corner Grocer    2 Mar     -20.00
                         Acme wages       14 Mar     80.00    This is money that came in
                         Rent             20 Mar    -30.00
        """,
        PLAIN,
    )


def test_a_footer_that_runs_across_the_amounts_stays_out():
    assert_proven(
        """
        Date     Details                    Amount
        2 Mar    Corner Grocer              -20.00
        14 Mar   Acme wages                  80.00
        20 Mar   Rent                       -30.00
                 Please tell us within thirty days of any errors in this statement.
        """,
        PLAIN,
    )


def test_a_closing_line_stays_out():
    assert_proven(
        """
        Date     Details                    Amount
        2 Mar    Corner Grocer              -20.00
        14 Mar   Acme wages                  80.00
        20 Mar   Rent                       -30.00
                 *** No more entries ***
        """,
        PLAIN,
    )


def test_numbers_that_share_their_place_with_words_stay_in():
    assert_proven(
        """
        Date     Details                                Amount
        2 Mar    Corner Grocer     800-555-0100   CA    -20.00
        14 Mar   Acme wages        800-555-0199   NY     80.00
        20 Mar   Rent              Springfield    IL    -30.00
        """,
        ["Corner Grocer 800-555-0100 CA", "Acme wages 800-555-0199 NY", "Rent Springfield IL"],
    )


def test_a_line_that_begins_like_a_title_stays_in():
    assert_proven(
        """
        Date     Details           Amount
        2 Mar    School            -20.00
                 FEES-551200981
        14 Mar   Acme wages         80.00
        20 Mar   Rent              -30.00
        """,
        ["School FEES-551200981", "Acme wages", "Rent"],
    )


def test_with_no_column_of_descriptions_a_worded_reference_describes():
    assert_proven(
        """
        Date     Type              Reference        Amount
        2 Mar    Card payment      Corner Grocer    -20.00
        14 Mar   Transfer in       Acme wages        80.00
        20 Mar   Standing order    Rent             -30.00
        """,
        PLAIN,
    )


def test_a_blank_description_gives_way_to_the_type():
    assert_proven(
        """
        Date     Type             Details          Amount
        2 Mar    Cash withdrawal                   -20.00
        14 Mar   Transfer         Acme wages        80.00
        20 Mar   Service charge                    -30.00
        """,
        ["Cash withdrawal", "Acme wages", "Service charge"],
    )


HEADINGS = "Date     Details           Amount\n"


@pytest.mark.parametrize("headings", [HEADINGS, ""])
def test_a_narration_that_ends_on_the_next_page_is_joined(headings):
    first = HEADINGS + "2 Mar    Corner Grocer     -20.00\n14 Mar   Acme               80.00\n"
    result = read(MARCH + first, headings + "         wages\n20 Mar   Rent              -30.00\n")
    assert column(result, "description") == PLAIN


def test_the_last_narration_may_end_overleaf_above_the_closing_balance():
    rows = "2 Mar    Corner Grocer     -20.00\n14 Mar   Acme wages         80.00\n20 Mar   Rent              -30.00\n"
    result = read(MARCH + HEADINGS + rows, "         for April\nClosing balance            130.00\n")
    assert column(result, "description")[-1] == "Rent for April"


def test_a_time_that_opens_every_description_stays_out():
    assert_proven(
        """
        Details                  Date      Amount
        10:15 Corner Grocer      2 Mar     -20.00
        11:00 Acme wages         14 Mar     80.00
        09:01 Rent               20 Mar    -30.00
        """,
        PLAIN,
    )


def test_a_narration_goes_on_beside_a_labelled_value_date():
    assert_proven(
        """
        Date                        Details          Amount
        2 March 2024                Corner           -20.00
        Value date: 3 Mar 2024      Grocer
        14 March 2024               Acme              80.00
        Value date: 15 Mar 2024     wages
        20 March 2024               Rent             -30.00
        Value date: 20 Mar 2024
        """,
        PLAIN,
    )


def test_a_word_that_begins_under_a_centred_heading_cuts_no_narration():
    assert_proven(
        """
        Date     Chq No            Particulars          Amount
        2 Mar             Old Mill Grocer               -20.00
        14 Mar            Acme Tooling wages             80.00
        20 Mar            Landlord/rent                 -30.00
        """,
        ["Old Mill Grocer", "Acme Tooling wages", "Landlord/rent"],
    )


def test_a_transactions_reference_is_no_description_beside_one():
    table = """
        Date     Description         Transaction Reference     Amount
        2 Mar    Corner Grocer       QX441                     -20.00
        14 Mar   Acme wages          TR8                        80.00
        20 Mar   Rent                                          -30.00
        """
    assert_proven(table, PLAIN)


def test_a_range_of_dates_within_a_narration_is_whole():
    table = """
        Date     Time     Details               Amount
        2 Mar    10:15    Corner Grocer         -20.00
        14 Mar   11:00    Acme wages             80.00
        20 Mar   09:01    Rent 01/03 - 31/03    -30.00
        """
    assert_proven(table, ["Corner Grocer", "Acme wages", "Rent 01/03 - 31/03"])


def test_a_narration_goes_on_beside_a_weekday_that_is_wider_than_the_date():
    table = """
        Date         Details     Amount
        2 Mar        Corner      -20.00
        Saturday     Grocer
        14 Mar       Acme         80.00
        Thursday     wages
        20 Mar       Rent        -30.00
        """
    assert_proven(table, PLAIN)
