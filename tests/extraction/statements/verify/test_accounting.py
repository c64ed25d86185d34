"""Every amount is a transaction, a checked figure or left out for a reason, and a doubt stops the proof."""

from dataclasses import replace

import pytest

from extraction.options import Options
from extraction.reading.document import Document
from extraction.statements.pipeline import extract_statement
from tests.extraction.statements.typed import MOVES, codes, document, left_out, march, read, rows

RUNNING = """
Date      Description      Money out    Money in    Balance
2 Mar     Grocer               20.00                  80.00
{}
14 Mar    Wages                            80.00     160.00
20 Mar    Rent                 30.00                 130.00
"""
PLAIN = """
Date      Description      Money out    Money in
2 Mar     Grocer               20.00
{}
14 Mar    Wages                            80.00
20 Mar    Rent                 30.00
"""


def among(table, *lines):
    return read(march(table.replace("{}\n", "".join(f"{line}\n" for line in lines))))


def below(table, text):
    return read(march(table.replace("{}\n", "") + text))


def test_undated_lines_that_cancel_stop_the_proof():
    result = among(RUNNING, "          Card fee              5.00", "          Fee refund                        5.00")
    assert codes(result) == {"rows_doubtful"}
    assert rows(result)[1:3] == ["03-02 -5.00", "03-02 +5.00"]


@pytest.mark.parametrize(
    "spoilt", ["107 70", "107.7O", "1O7.70", "107,7.0", "7 5.40", "SO.OO", "####", "XX.XX", "TBC", ""]
)
def test_a_pair_of_amounts_that_cannot_be_read_stops_the_proof(spoilt):
    result = among(PLAIN, f"5 Mar     Books            {spoilt:>9}", f"6 Mar     Transfer         {spoilt:>21}")
    assert "line_unread" in codes(result)
    assert [reason for reason, _ in left_out(result)] == ["unreadable"] * 2


def test_a_balance_that_cannot_be_read_stops_the_proof():
    result = below(RUNNING.replace("160.00", "16O.00"), "")
    assert (codes(result), left_out(result)) == ({"line_unread"}, [("unreadable", "16O.00")])


def test_a_line_with_an_amount_on_both_sides_is_no_total_unless_it_adds_up():
    assert codes(among(PLAIN, "          Fee, waived           5.00        5.00")) == {"line_unread"}
    assert codes(below(PLAIN, "          Cyfanswm             50.00       80.00")) == set()


def test_an_amount_in_another_currency_is_left_out_as_that():
    result = among(RUNNING, "          Abroad           USD 25.10")
    assert (codes(result), left_out(result)) == (set(), [("other_currency", "Abroad USD 25.10")])


def test_one_note_under_the_rows_is_no_row_only_if_both_totals_hold():
    note, totals = "          Charges accrued       5.00\n", "\nTotal debits   50.00\nTotal credits   80.00"
    assert codes(below(RUNNING, note)) == {"line_unread"}
    result = below(RUNNING, note + "\n" * 4 + totals)
    assert (codes(result), left_out(result)) == (set(), [("below_rows", "Charges accrued 5.00")])


def test_lines_that_cancel_are_doubted_even_after_a_gap():
    pair = "\n" * 4 + "          Hotel                 5.00\n          Refund                            5.00"
    assert codes(below(RUNNING, pair)) == {"line_unread"}


def test_a_label_does_not_excuse_an_amount_that_stands_where_a_rows_would():
    pair = "          Overdraft limit fee   5.00", "          Overdraft limit fee               5.00"
    assert codes(among(RUNNING, *pair)) == {"line_unread"}
    assert codes(below(RUNNING, "\n".join(pair))) == {"line_unread"}


@pytest.mark.parametrize(("lead", "amount"), [("5 Mar", "7540"), ("", "USD 75.40"), ("Pending", "75.40")])
def test_odd_rows_that_cancel_are_not_proven(lead, amount):
    result = among(PLAIN, f"{lead:10}Hotel            {amount:>9}", f"{lead:10}Refund           {amount:>21}")
    assert result.verification.status == "unverified"


def test_a_balance_carried_forward_under_an_unknown_label_is_checked():
    first = march(PLAIN[: PLAIN.index("{}")])
    second = PLAIN.replace("2 Mar     Grocer               20.00\n{}", "          Dygwyd ymlaen                    {}")
    assert codes(read(first, second.format("80.00"))) == set()
    assert codes(read(first, second.format("81.00"))) == {"line_unread"}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["9 Mar 2024    Interest accrued    3.12"], set()),
        (["9 Mar 2024    Cheque paid in     12.00", "9 Mar 2024    Cheque returned    12.00"], {"line_unread"}),
        ([f"{day} Mar 2024    Savings    {day}.00" for day in (11, 12, 13)], {"line_unread"}),
        ([f"{day} Jun 2024    Instalment    9.00" for day in (11, 12, 13)], set()),
        ([f"R6.3.{day}    Savings    {day}.00" for day in (11, 12, 13)], {"line_unread"}),
    ],
)
def test_dated_amounts_outside_the_table_stop_the_proof_if_they_cancel_or_make_a_table_of_the_period(lines, expected):
    result = read("\n".join(lines) + "\n" + march(PLAIN.format("")))
    assert (codes(result), len(result.left_out)) == (expected, len(lines))


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Closing balance   100.00", "balances_conflict"),
        ("Opening balance   130.00", "balances_conflict"),
        ("Closing balance   130.00 DR", "balances_conflict"),
        ("Balance on 15 March 2024   170.00", "balances_conflict"),
        ("Closing balance   13O.00", "line_unread"),
        ("Total receipts   80.00\nTotal payments   55.00", "total_unexplained"),
        ("Deposits   85.00\nWithdrawals   55.00", "total_unexplained"),
        ("Deposits   75.00\nWithdrawals   45.00", "total_unexplained"),
        ("Sum of credits   50.00\nSum of debits   80.00", "total_unexplained"),
        ("Number of transactions: 5", "total_unexplained"),
    ],
)
def test_any_other_figure_that_contradicts_the_rows_stops_the_proof(line, code):
    assert codes(below(RUNNING, "\n" * 4 + line)) == {code}


def test_a_total_of_zero_above_the_rows_is_checked():
    assert codes(read("Total money in   0.00\n" + march(PLAIN.format("")))) == {"total_unexplained"}


@pytest.mark.parametrize(
    ("label", "out", "expected"),
    [
        ("Total", "80.00", {"total_unexplained"}),
        ("Total March 2024", "55.00", {"line_unread"}),
        ("Total fees 2024", "55.00", set()),
    ],
)
def test_a_total_is_of_its_own_column_unless_it_is_a_years(label, out, expected):
    assert codes(below(PLAIN, f"          {label:21}{out}")) == expected


def test_a_table_with_dates_in_an_unknown_form_stops_the_proof():
    other = """

Date         Details     Debit    Credit
Q06.03.05    Books        9.00
Q06.03.07    Refund                 9.00"""
    assert codes(below(PLAIN, other)) == {"line_unread"}


@pytest.mark.parametrize("title", ["Daily balances", "CLOSING BALANCE", "Sut oedd pethau"])
@pytest.mark.parametrize("heading", ["Amount", "Balance"])
def test_daily_balances_are_checked_under_any_title(title, heading):
    table = f"\n{title}\nDate     {heading}\n2 Mar      80.00\n14 Mar    {{}}\n20 Mar    130.00"
    right, wrong = (below(PLAIN, table.format(balance)) for balance in ("160.00", "165.00"))
    assert (codes(right), "daily_balances" in right.verification.checks) == (set(), True)
    assert "daily_balances" not in wrong.verification.checks
    assert wrong.verification.status != "verified"


def test_points_are_left_out_as_points():
    result = below(PLAIN, "\nYour reward points\nPrevious balance   12,480\nClosing balance    12,582")
    assert (rows(result), codes(result)) == (MOVES, set())
    assert left_out(result) == [("points", "Previous balance 12,480"), ("points", "Closing balance 12,582")]


@pytest.mark.parametrize(
    ("money_in", "money_out", "expected"),
    [("80.00", "50.00", set()), ("85.00", "50.00", {"total_unexplained"}), ("85.00", "55.00", {"total_unexplained"})],
)
def test_a_summarys_totals_are_checked_whatever_their_labels(money_in, money_out, expected):
    summary = f"Opening balance   100.00\nDerbyniadau        {money_in}\nTaliadau           {money_out}\n"
    result = read("1 March 2024 to 31 March 2024\n" + summary + "Closing balance   130.00\n" + PLAIN.format(""))
    assert codes(result) == expected
    assert ("totals" in result.verification.checks) == (not expected)


def test_a_wrong_total_under_the_rows_stops_the_proof():
    result = below(PLAIN, "          Total                55.00       80.00")
    assert codes(result) == {"total_unexplained"}
    totals = [(figure.source.text, figure.holds) for figure in result.verification.figures if figure.kind == "total"]
    assert totals == [("55.00", False), ("80.00", True)]


def test_rows_that_look_like_something_else_and_cancel_are_not_proven_to_be_rows():
    after = """\
          Closing balance                 130.00
31 Mar    Counter service       5.00
31 Mar    Rebate                            5.00"""
    assert codes(below(PLAIN, after)) == {"rows_doubtful"}


def test_a_hidden_amount_stops_the_proof_only_among_the_rows():
    page = document(march(PLAIN.format("5 Mar     Books                 7.00")) + "\n" * 9 + "Code   1.23").pages[0]

    def hiding(*texts):
        shown = [line for line in page.lines if line[-1].text not in ("7.00", "1.23")]
        hidden = tuple(line[-1] for line in page.lines if line[-1].text in texts)
        return extract_statement(Document((replace(page, lines=tuple(shown), hidden=hidden),)), Options())

    assert (codes(hiding("1.23")), left_out(hiding("1.23"))) == (set(), [("hidden", "1.23")])
    assert (codes(hiding("7.00")), left_out(hiding("7.00"))) == ({"text_hidden"}, [("hidden_in_table", "7.00")])


@pytest.mark.parametrize(("charges", "status"), [("50.00", "verified"), ("60.00", "unverified")])
@pytest.mark.parametrize("paid", [0, 80])
def test_a_summary_is_checked_beside_another_box_and_with_a_total_of_zero(paid, charges, status):
    result = read(
        f"""
    Credit card statement, 1 March 2024 to 31 March 2024
    Previous balance       100.00        Cash limit        500.00
    Payments and credits    {paid:02}.00        Minimum payment    35.00
    New charges             {charges}        Credit limit      900.00
    New balance            {150 - paid:3}.00

    Date      Description      Amount
    2 Mar     Grocer            20.00
    {"14 Mar    Payment          -80.00" * bool(paid)}
    20 Mar    Garage            30.00
    """.replace("00.00        Minimum", " 0.00        Minimum")
    )
    assert result.verification.status == status


def test_an_undated_row_with_a_long_narration_is_no_total_for_beginning_with_that_word():
    result = read(
        march("""
        Date      Description                                                   Amount
        2 Mar     Grocer                                                        -20.00
        14 Mar    Rent                                                          -30.00
                  TOTAL FITNESS PAYROLL DIR DEP INV-2024-311 INES CARVALLO REF   80.00
        """)
    )
    assert (len(rows(result)), result.verification.status) == (3, "verified")
