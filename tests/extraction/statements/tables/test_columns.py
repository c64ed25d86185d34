"""Which column, mark or title gives a row its amount, its direction and its text."""

import pytest

from tests.extraction.statements.typed import MOVES, assert_proven, codes, column, march, read, rows

NAMES = ["Grocer", "Wages", "Rent"]


def test_a_column_of_types_far_from_the_amounts():
    assert_proven("""
        Date     Type          Description    Amount
        2 Mar    Withdrawal    Grocer          20.00
        14 Mar   Deposit       Wages           80.00
        20 Mar   Withdrawal    Rent            30.00
    """)


def test_signs_in_brackets():
    assert_proven("""
        Date     Description        Amount
        2 Mar    Grocer          20.00 (-)
        14 Mar   Wages           80.00 (+)
        20 Mar   Rent            30.00 (-)
    """)


def test_a_mark_that_wraps_under_its_amount():
    assert_proven(
        """
        Date     Description    Amount
        2 Mar    Grocer          20.00
        14 Mar   Wages           80.00
                                    CR
        20 Mar   Rent            30.00
        """,
        NAMES,
    )


def test_an_empty_column_of_fees_is_no_column_of_debits():
    assert_proven(
        """
        Date     Description     Fee    Amount
        2 Mar    Grocer         0.00     20.00
        14 Mar   Wages          0.00    +80.00
        20 Mar   Rent           0.00     30.00
        """,
        NAMES,
    )


def test_a_sections_title_may_head_its_descriptions():
    result = read(
        march("""
        Date     Purchases                     Category    Amount
        2 Mar    Grocer                        Food         20.00
        20 Mar   Rent                          Home         30.00

        Date     Deposits                      Category    Amount
        14 Mar   Wages                         Work         80.00
        """)
    )
    assert (sorted(rows(result)), result.verification.status) == (MOVES, "verified")
    assert column(result, "description") == ["Grocer", "Rent", "Wages"]


def test_a_days_total_gives_the_direction_of_the_rows_under_it():
    assert_proven("""
        2 Mar    Total money out    -20.00
                 Grocer              20.00
        14 Mar   Total money in     +80.00
                 Wages               80.00
        20 Mar   Total money out    -30.00
                 Rent                30.00
    """)


def test_rows_typed_like_sentences():
    assert_proven(
        """
        2024-03-02 Grocer on the corner -20.00 80.00
        2024-03-14 Wages 80.00 160.00
        2024-03-20 Rent of the flat by the old harbour -30.00 130.00
        """,
        ["Grocer on the corner", "Wages", "Rent of the flat by the old harbour"],
    )


def test_rows_that_name_their_fields():
    assert_proven(
        """
        Date: 2024-03-02 Details: Grocer Amount: -20.00
        Date: 2024-03-14 Details: Wages Amount: 80.00
        Date: 2024-03-20 Details: Rent Amount: -30.00
        """,
        NAMES,
    )


def test_without_headings_a_code_that_stands_apart_is_the_reference():
    table = """
        2 Mar    4410023    Grocer     -20.00
        14 Mar   4410024    Wages       80.00
        20 Mar   4410025    Rent       -30.00
    """
    assert_proven(table, NAMES)
    assert column(read(march(table)), "reference") == ["4410023", "4410024", "4410025"]


def test_short_text_under_a_centred_heading():
    assert_proven(
        """
        Date     Chq No                   Particulars                    Amount
        2 Mar             Grocer on the corner of the street             -20.00
        14 Mar            Pay                                             80.00
        20 Mar            Rent of the flat by the old harbour            -30.00
        """,
        ["Grocer on the corner of the street", "Pay", "Rent of the flat by the old harbour"],
    )


def test_a_counterparty_named_in_the_narration():
    table = """
        Date     Description             Amount
        2 Mar    Transfer                -20.00
                 To: Corner Grocer
        14 Mar   Wages                    80.00
                 From: Acme Ref: 12
        20 Mar   Rent                    -30.00
    """
    assert column(read(march(table)), "counterparty") == ["Corner Grocer", "Acme", None]


def test_a_full_row_has_a_cell_for_each_centred_heading():
    assert_proven(
        """
        Date           Merchant             Category      Amount
        2 Mar    Grocer              Food                 -20.00
        14 Mar   Wages               Work                  80.00
        20 Mar   Rent                Home                 -30.00
        """,
        NAMES,
    )


def test_evenly_spaced_narration_above_and_below_its_amount():
    assert_proven(
        """
        Date     Description    Amount
                 Card
        2 Mar                   -20.00
                 Grocer
                 Transfer
        14 Mar                   80.00
                 Wages
                 Order
        20 Mar                  -30.00
                 Rent
        """,
        ["Card Grocer", "Transfer Wages", "Order Rent"],
    )


@pytest.mark.parametrize("types", [("W", "D", "W"), ("Payment", "Deposit", "Purchase")])
def test_a_column_of_types_in_other_words(types):
    assert_proven(f"""
        Date      Description    Type         Amount
        2 Mar     Grocer         {types[0]:9}     20.00
        14 Mar    Mill Ltd       {types[1]:9}     80.00
        20 Mar    Lodgings       {types[2]:9}     30.00
    """)


def test_rows_padded_with_spaces_so_that_nothing_lines_up():
    assert_proven("""
        Date      Description      Debit     Credit     Balance
        2 Mar     Grocer     20.00      80.00
        14 Mar    Wages of the Mill at Fernhill        80.00      160.00
        20 Mar    Rent for a month      30.00     130.00
    """)


def test_words_that_stand_for_an_empty_cell_are_no_narration():
    table = """
        Date      Description      Debit     Credit
        2 Mar     Grocer           20.00        nan
        14 Mar    Wages              nan      80.00
        20 Mar    Rent             30.00        N/A
    """
    assert_proven(table, ["Grocer", "Wages", "Rent"])


def test_a_sign_that_the_font_lacks_does_not_hide_an_amount():
    assert_proven("""
        Date      Description     Amount
        2 Mar     Grocer         -■20.00
        14 Mar    Wages           ■80.00
        20 Mar    Rent           -■30.00
    """)


def test_rows_that_take_a_line_for_each_field():
    fields = [("2 Mar", "Grocer", "-20.00"), ("14 Mar", "Wages", "80.00"), ("20 Mar", "Rent", "-30.00")]
    records = "".join("Date: {}\nDetails: {}\nAmount: {}\n\n".format(*row) for row in fields)
    assert_proven(records, ["Grocer", "Wages", "Rent"])


def test_evenly_spaced_rows_that_end_on_their_amounts():
    table = """
        Description      Amount    Date
        Card 4410
        Grocer           -20.00    2 Mar
        Transfer
        Wages             80.00    14 Mar
        Order 7
        Rent             -30.00    20 Mar
    """
    assert_proven(table, ["Card 4410 Grocer", "Transfer Wages", "Order 7 Rent"])


def test_bulleted_rows_under_one_word_titles():
    result = read(
        march("Withdrawals:\n- 2 Mar  Grocer   20.00\n- 20 Mar Rent     30.00\nDeposits:\n- 14 Mar Wages    80.00")
    )
    assert (sorted(rows(result)), result.verification.status) == (MOVES, "verified")


def test_on_a_card_a_plus_in_its_own_column_is_a_purchase():
    result = read("""
        Credit card statement
        Date          Description          Amount
        2024-03-02    Grocer         +      20.00
        2024-03-14    Transfer       -      80.00
        2024-03-20    Rent           +      30.00
    """)
    assert rows(result) == MOVES


def test_a_balance_before_each_row_is_not_its_balance():
    assert_proven("""
        Date      Description    Amount    Previous balance    New balance
        2 Mar     Grocer         -20.00              100.00          80.00
        14 Mar    Wages           80.00               80.00         160.00
        20 Mar    Rent           -30.00              160.00         130.00
    """)


def test_each_days_balance_on_a_line_of_its_own_is_its_last_rows():
    result = read(
        march("""
        Date      Description     Amount    Balance
        2 Mar     Grocer          -20.00
                  Tagessaldo                  80.00
        14 Mar    Wages            80.00
                  Tagessaldo                 160.00
        20 Mar    Rent            -30.00
                  Tagessaldo                 130.00
    """)
    )
    assert column(result, "balance") == ["80.00", "160.00", "130.00"]


def test_a_balance_on_a_dated_line_after_each_row():
    result = read("""
        período de visualização: 01/03/2024 até 31/03/2024
        data         lançamentos                 valor (R$)    saldo (R$)
        29/02/2024   SALDO ANTERIOR                                100,00
        02/03/2024   Grocer                          -20,00
        02/03/2024   SALDO TOTAL DISPONÍVEL DIA                     80,00
        14/03/2024   Mill Ltd                         80,00
        14/03/2024   SALDO TOTAL DISPONÍVEL DIA                    160,00
        20/03/2024   Landlord                        -30,00
        20/03/2024   SALDO TOTAL DISPONÍVEL DIA                    130,00
        31/03/2024   SALDO FINAL                                   130,00
    """)
    assert (rows(result), codes(result)) == (MOVES, set())


def test_marks_outweigh_two_columns_without_headings():
    result = read("""
        Kontoauszug Nr. 3/2024
        erstellt am 28.03.2024
        Bu-Tag   Wert     Vorgang
                          alter Kontostand vom 29.02.2024        100,00 H
        02.03.   02.03.   Grocer                        20,00 S
        14.03.   14.03.   Mill Ltd                                80,00 H
        20.03.   20.03.   Landlord                      30,00 S
                          neuer Kontostand vom 28.03.2024        130,00 H
    """)
    assert (rows(result), codes(result)) == (MOVES, set())


def test_a_summary_under_the_rows_adds_no_column():
    result = read("""
        PERIODE : MARET 2024
        TANGGAL   KETERANGAN        CBG          MUTASI         SALDO
        01/03     SALDO AWAL                                   100.00
        02/03     Grocer                       20.00 DB         80.00
        14/03     Mill Ltd          0998       80.00           160.00
        20/03     Landlord                     30.00 DB        130.00

                  SALDO AWAL  :   100.00
                  MUTASI CR   :    80.00     1
                  MUTASI DB   :    50.00     2
                  SALDO AKHIR :   130.00
    """)
    assert (rows(result), codes(result)) == (MOVES, set())


def test_an_amount_that_wraps_after_its_minus():
    assert_proven(
        """
        Date     Description    Amount    Balance
        Mar 2    Grocer              -      80.00
                                 20.00
        Mar 14   Mill Ltd        80.00     160.00
        Mar 20   Landlord            -     130.00
                                 30.00
        """,
        ["Grocer", "Mill Ltd", "Landlord"],
    )


def test_bars_that_touch_their_cells():
    assert_proven(
        """
        |Date      |Description|Amount|Balance|
        |2024-03-02|Grocer     |-20.00|  80.00|
        |2024-03-14|Mill Ltd   | 80.00| 160.00|
        |2024-03-20|Landlord   |-30.00| 130.00|
        """,
        ["Grocer", "Mill Ltd", "Landlord"],
    )


def test_deposits_and_withdrawals_side_by_side():
    result = read(
        march("""
        Deposits                              Withdrawals
        Date     Description    Amount        Date     Description    Amount
        Mar 14   Mill Ltd        80.00        Mar 2    Grocer          20.00
                 Wages                        Mar 20   Landlord        30.00
    """)
    )
    assert (sorted(rows(result)), codes(result)) == (MOVES, set())


@pytest.mark.parametrize("blank_after", [1, 2])
def test_a_row_that_is_out_of_line_with_the_others_is_kept(blank_after):
    table = [
        "Date\tDescription\tAmount\tBalance",
        "2024-03-02\tGrocer\t-10.00\t90.00",
        "2024-03-05\tBaker\t-5.00\t85.00",
        "2024-03-09\tBooks from the shop in the High Street\t-5.00\t80.00",
        "2024-03-14\tWages\t80.00\t160.00",
        "2024-03-20\tRent\t-10.00\t150.00",
        "2024-03-21\tWater\t-20.00\t130.00",
    ]
    table.insert(blank_after + 1, "")
    result = read(march("\n".join(table)))
    assert (len(rows(result)), codes(result)) == (6, set())


def test_a_lone_amount_that_is_out_of_line_is_kept_under_one_heading_for_amounts():
    assert_proven("""
        Date     Description                   Amount
        2 Mar    Grocer    -20.00
        14 Mar   Wages                          80.00
        20 Mar   Rent                          -30.00
    """)
