"""Each field of the header is right or null."""

from textwrap import dedent

import pytest

from tests.extraction.statements.typed import read

TABLE = """

Date          Description         Amount    Balance
2024-03-02    Grocer              -20.00      80.00
2024-03-14    Wages                80.00     160.00
2024-03-20    Rent                -30.00     130.00

"""


def header(above, below="", table=TABLE):
    result = read(dedent(above) + table + dedent(below))
    fields = result.data.model_dump(mode="json")
    return fields | fields["accounts"][0]


@pytest.mark.parametrize(
    ("above", "holder"),
    [
        ("Account Name   : Ada Quill\nAddress        : 4 Mill Road", "Ada Quill"),
        ("Branch Name: Upper Thornton\nCustomer Name: Zoltan Okwu", "Zoltan Okwu"),
        ("Name: Zoltan Okwu Account No: 55120987", "Zoltan Okwu"),
        ("Prepared for        Account number\nZoltan Okwu         55120987", "Zoltan Okwu"),
        ("ZOLTAN OKWU\nFLAT 9 LOTUS TOWERS\nTEMPLE HILL NORTH\nPUNE 411001", "ZOLTAN OKWU"),
        ("Herrn\nJost van Aal\nAm Teich 3\n12345 Kleinau", "Jost van Aal"),
        ("Elm Bank\n1 High Street\nLeeds LS1 4AB\n\n\nOkwu Tiles Ltd\n4 Mill Road\nYork YO1 7HH", "Okwu Tiles Ltd"),
        ("Premier Gold\nZoltan Okwu\n4 Mill Road", "Zoltan Okwu"),
        ("Zoltan Okwu, 4 Mill Road, York YO1 7HH", "Zoltan Okwu"),
        ("ZOLTAN OKWU AND\nIDA OKWU\n4 MILL RD\nTULSA OK 74101", "ZOLTAN OKWU AND IDA OKWU"),
        ("Statement for Ms Z Okwu, account 55120987", "Ms Z Okwu"),
        ("OKWU TILES\nJoint Holder: -\n4 MILL RD", "OKWU TILES"),
        ("Dear Maria Okwu,", "Maria Okwu"),
        ("户名：林小川", "林小川"),
        ("Your adviser: Mr John Vale", None),
        ("Everyday Saver\nUpper Thornton", None),
        ("Account name: Everyday Saver\n\n\nMs Ida Okwu\n4 Mill Road", "Ms Ida Okwu"),
        ("Mr and Mrs\nZoltan Okwu\n4 Mill Road", "Zoltan Okwu"),
        ("Gent.ma Sig.ra\nIDA OKWU\nVia Roma 4", "IDA OKWU"),
        ("The Directors\nOkwu Tiles Ltd\n4 Mill Road", "Okwu Tiles Ltd"),
        ("Statement\n\n\nMS.IDA OKWU", "MS.IDA OKWU"),
        ("Name:- Zoltan Okwu (Primary)", "Zoltan Okwu"),
        ("Account holder: Total 24 Tiles (UK) Ltd", "Total 24 Tiles (UK) Ltd"),
        ("Elm Bank\n\n\nTom Fairbank\n4 Mill Road", "Tom Fairbank"),
        ("Zoltan Okwu\n4 Mill Road\n\n\nYour contact:\nMr John Smith", "Zoltan Okwu"),
        ("Your relationship manager is\nMr John Smith\n12 Quay Street", None),
        ("Ms Ida Varga\nBranch Manager", None),
        ("Elm Bank\nHarbour House\n12 Quay Street", None),
        ("Account holder\nAddress\nBranch", None),
        ("Zoltan Okwu            Ida Varga\n4 Mill Road            9 Pond Lane", None),
        ("Customer Relations\nPO Box 4410\nTulsa OK 74101", None),
    ],
)
def test_the_holder(above, holder):
    assert header(above)["holder"] == holder


@pytest.mark.parametrize(
    ("above", "below", "bank"),
    [
        ("Bank name: Quillon", "", "Quillon"),
        ("Landsparkasse Kleinau", "", "Landsparkasse Kleinau"),
        ("Your Elm Bank statement", "", "Elm Bank"),
        ("Elm Bank Gold Saver", "", "Elm Bank"),
        ("Address   : ELM BANK LTD, LOTUS TOWERS", "", "ELM BANK LTD"),
        ("Statement", "Bank of Elm plc is regulated by the Central Bank of Ireland.", "Bank of Elm plc"),
        ("Statement", "© 2024 Elm Valley Credit Union. All rights reserved.", "Elm Valley Credit Union"),
        ("Quillon", "Visit www.quillon.com", "Quillon"),
        ("青松银行账户明细", "", "青松银行"),
        ("Bank Statement\nInternet Banking", "The Bank may change these terms.", None),
        ("Bank Reference: 4411\nBank Giro Credit", "", None),
        ("Zoltan Okwu\n4 Mill Road\nHalifax\nHX1 4AB", "", None),
        ("Zoltan Okwu\n4 Mill Road\nBurbank CA 91501", "", None),
        ("4 West Bank Road", "", None),
        ("Statement", "Beneficiary bank: Elm Bank", None),
        ("Statement", "Cash is free at Elm Bank and at Oak Bank.", None),
    ],
)
def test_the_bank(above, below, bank):
    assert header(above, below)["bank"] == bank


@pytest.mark.parametrize(
    ("above", "number"),
    [
        ("1450 N ELM BLVD        Account Number: 5512098733", "5512098733"),
        ("Account Number:5512098733", "5512098733"),
        ("Account Number    5512098733(INR) - IDA OKWU", "5512098733"),
        ("Sort code 11-22-33 Account no. 55120987", "55120987"),
        ("Sort code     Account number\n11-22-33      55120987", "55120987"),
        ("Sort code Account number\n11-22-33 55120987", "55120987"),
        ("Customer No: 99887766\nKonto 55120987", "55120987"),
        ("Statement of Account No :55120987 for March", "55120987"),
        ("GB82 WEST 1234 5698 7654 32", "GB82 WEST 1234 5698 7654 32"),
        ("GB82WEST12345698765432", "GB82WEST12345698765432"),
        ("GB83WEST12345698765432", None),
        ("Card No: 4111 XXXX XXXX 1111", "4111 XXXX XXXX 1111"),
        ("ESTRATTO CONTO N. 3/2024", None),
        ("Questions about your account\n1-800-555-0142", None),
        ("Account opened 12/03/2019", None),
        ("Invoice No. 20240331", None),
    ],
)
def test_the_number(above, number):
    assert header(above)["number"] == number


@pytest.mark.parametrize(
    ("above", "below", "currency"),
    [
        ("Currency: Singapore Dollar", "", "SGD"),
        ("Amounts in £", "", "GBP"),
        ("Compte courant en euros", "", "EUR"),
        ("Foreign exchange rate USD\nCurrency: NOK", "", "NOK"),
        ("Statement", "Deposits are protected up to a limit of 100,000 EUR for each depositor by law.", None),
        ("Ida R Okwu", "", None),
        ("RON SMITH", "", None),
        ("TRY OUR APP", "", None),
        ("CURRENCY TRY", "", "TRY"),
        ("Deposits are protected up to EUR 100,000", "", None),
    ],
)
def test_the_currency(above, below, currency):
    assert header(above, below)["currency"] == currency


@pytest.mark.parametrize(
    ("above", "start", "end"),
    [
        ("From    2024-03-01\nTo      2024-03-31", "2024-03-01", "2024-03-31"),
        ("Mar 1, 2024\nthrough\nMar 31, 2024", "2024-03-01", "2024-03-31"),
        ("Statement starts 1 March 2024\nStatement ends 29 March 2024", "2024-03-01", "2024-03-29"),
        ("起始日期：20240301    结束日期：20240331", "2024-03-01", "2024-03-31"),
        ("Statement for March 2024", "2024-03-01", "2024-03-31"),
        ("Closing date 28 March 2024", None, "2024-03-28"),
        ("From          To\n2024-03-01    2024-03-31", "2024-03-01", "2024-03-31"),
        ("Interest period 1 Jan 2024 to 31 Mar 2024\nPeriod 1 Mar 2024 to 30 Mar 2024", "2024-03-01", "2024-03-30"),
        ("Offer valid 1 January 2024 to 30 June 2024", None, None),
        ("Statement for the tax year 6 April 2023 to 5 April 2024", "2023-04-06", "2024-04-05"),
        ("Printed 2 April 2024", None, None),
        ("Statement for May 2024", None, None),
    ],
)
def test_the_period(above, start, end):
    fields = header(above)
    assert (fields["period_start"], fields["period_end"]) == (start, end)


def test_dated_balances_give_the_period():
    fields = header("Opening balance on 1 March 2024    100.00\nClosing balance on 28 March 2024    130.00")
    assert (fields["period_start"], fields["period_end"]) == ("2024-03-01", "2024-03-28")


def test_a_box_with_an_amount_and_a_date_is_part_of_the_header():
    fields = header("""
        Cardholder Name     Account Number     Credit Line     Payment Due Date
        Zoltan Okwu         5512 0987 33       8,000.00        2024-04-27

        Opening balance    100.00
        Closing balance    130.00""")
    assert (fields["holder"], fields["number"], len(fields["transactions"])) == ("Zoltan Okwu", "5512 0987 33", 3)


def test_a_value_that_shares_a_word_with_its_label_is_its_own_source():
    assert read("Account Number:5512098733" + TABLE).sources["/accounts/0/number"].text == "5512098733"
