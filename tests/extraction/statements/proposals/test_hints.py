"""What a request's hints do, what is said of those that do nothing, and what none of them can prove."""

import pytest

from extraction.hints import Hints
from extraction.options import Options
from extraction.result import Extraction
from extraction.statements.pipeline import extract_statement
from tests.extraction.statements.typed import MOVES, codes, column, document, left_out, march, read, rows

PLAIN = march("""
    Date      Details      Paid out    Paid in    Balance
    2 Mar     Grocer          20.00                 80.00
    14 Mar    Wages                      80.00     160.00
    20 Mar    Rent            30.00                130.00
""")
UNKNOWN_SIDES = """
    Dyddiad       Disgrifiad    Derbyniadau    Taliadau
    2024-03-02    Siop                            20.00
    2024-03-14    Cyflog              80.00
    2024-03-15    Ad-daliad            5.00
"""
SECTIONS = march("""
    Derbyniadau
    14 Mar    Cyflog     80.00

    Taliadau
    2 Mar     Siop       20.00
    20 Mar    Rhent      30.00
""")
SIGNED = """
    Date          Details       Amount
    2024-03-02    Grocer       -$20.00
    2024-03-14    Wages         $80.00
    2024-03-20    Rent         -$30.00
"""


def listed(*pairs, key="text"):
    return [{key: text, "role": role} for text, role in pairs]


def status(result):
    return result.verification.status


def notes(result):
    return [problem.message for problem in result.verification.problems if problem.code.startswith("hint_")]


def test_a_result_describes_its_reading():
    headings = ("Date", "date"), ("Details", "description"), ("Paid out", "debit"), ("Paid in", "credit")
    assert read(PLAIN).model_dump(mode="json")["hints"] == {
        "columns": listed(*headings, ("Balance", "balance"), key="heading"),
        "kind": "bank",
    }


@pytest.mark.parametrize("name", [{"heading": "taliadau"}, {"position": 4}])
@pytest.mark.parametrize(("role", "signs"), [("debit", "-++"), ("credit", "+--")])
def test_a_column_is_named_by_its_heading_or_its_position(name, role, signs):
    result = read(UNKNOWN_SIDES, hints={"columns": [name | {"role": role}]})
    assert "".join(row[6] for row in rows(result)) == signs
    assert "direction_unproven" in codes(result)


def test_a_results_hints_read_next_months_statement_with_no_model():
    hints = read(UNKNOWN_SIDES, hints={"columns": listed(("Taliadau", "debit"), key="heading")}).hints
    april = extract_statement(document(UNKNOWN_SIDES.replace("-03-", "-04-")), Options(hints=hints))
    assert isinstance(april, Extraction)
    assert (rows(april), notes(april)) == (["04-02 -20.00", "04-14 +80.00", "04-15 +5.00"], [])


def test_titles_that_the_sums_bear_out_are_proven():
    assert status(read(SECTIONS)) == "unverified"
    result = read(SECTIONS, hints={"sections": listed(("Derbyniadau", "credit"), ("Taliadau", "debit"))})
    assert (sorted(rows(result)), status(result)) == (MOVES, "verified")


def test_titles_the_wrong_way_round_prove_nothing():
    result = read(SECTIONS, hints={"sections": listed(("Derbyniadau", "debit"), ("Taliadau", "credit"))})
    assert (status(result), len(notes(result))) == ("unverified", 2)


def test_two_sections_of_one_sum_could_be_either_way_round():
    even = SECTIONS.replace("80.00", "50.00").replace("130.00", "100.00")
    result = read(even, hints={"sections": listed(("Derbyniadau", "credit"), ("Taliadau", "debit"))})
    assert codes(result) == {"direction_unproven"}


def test_a_fee_column_with_no_running_balance():
    table = march("""
        Date      Details     Amount    Ffi
        2 Mar     Grocer      -19.00    1.00
        14 Mar    Wages        80.00    0.00
        20 Mar    Rent        -30.00    0.00
    """)
    assert status(read(table)) == "unverified"
    result = read(table, hints={"columns": listed(("Ffi", "fee"), key="heading")})
    assert (rows(result)[:2], status(result)) == (["03-02 -19.00", "03-02 -1.00"], "verified")


BONUS = march("""
    Date      Details          Amount
    2 Mar     Grocer           -20.00
              Bonws 1            0.20
    2 Mar     Wages             80.00
    20 Mar    Rent             -30.00
              Bonws 2            0.30
""")


def test_a_form_of_line_is_left_out():
    assert status(read(BONUS)) == "unverified"
    result = read(BONUS, hints={"lines": listed(("bonws", "leave"))})
    assert (status(result), [reason for reason, _ in left_out(result)]) == ("verified", ["hinted"] * 2)


def test_lines_that_could_cancel_are_not_proven_away():
    result = read(BONUS + "              Bonws 3           -0.20\n", hints={"lines": listed(("Bonws", "leave"))})
    assert (len(rows(result)), codes(result)) == (3, {"hint_unproven"})


def test_a_row_that_breaks_the_sums_is_not_proven_away():
    spoilt = march(SIGNED + "    2024-03-21    Cinema        -$9.00\n    2024-03-22    Kiosk         -$0.00\n")
    result = read(spoilt, hints={"lines": listed(("Cinema", "leave"))})
    assert (len(rows(result)), codes(result)) == (4, {"hint_unproven"})


@pytest.mark.parametrize(
    "hints",
    [
        {"columns": listed(("Balance", "other"), key="heading")},
        {"labels": listed(("Closing balance", "other"))},
    ],
)
def test_a_figure_that_fails_cannot_be_hinted_away(hints):
    for spoilt in (PLAIN.replace("160.00", "161.00"), PLAIN.replace("balance   130.00", "balance   131.00")):
        assert status(read(spoilt, hints=hints)) != "verified"


@pytest.mark.parametrize(
    ("hints", "named"),
    [
        ({"lines": listed(("Wages", "leave"))}, '"Wages" (leave)'),
        ({"columns": listed(("Paid in", "debit"), key="heading")}, '"Paid in" (debit)'),
        ({"kind": "card"}, "kind=card"),
        ({"year": 2023}, "year=2023"),
        ({"opening_balance": 99}, "opening_balance=99"),
    ],
)
def test_a_contradicted_hint_is_reported_and_changes_nothing(hints, named):
    result = read(PLAIN, hints=hints)
    assert (result.data, status(result), codes(result)) == (read(PLAIN).data, "verified", {"hint_contradicted"})
    assert named in notes(result)[0]


def test_a_wrong_hint_does_not_take_the_right_ones_with_it():
    hints = {"sections": listed(("Derbyniadau", "credit"), ("Taliadau", "debit")), "lines": listed(("Siop", "leave"))}
    result = read(SECTIONS, hints=hints)
    assert (status(result), len(notes(result))) == ("verified", 1)


@pytest.mark.parametrize(
    "hints",
    [
        {"columns": listed(("Nowhere", "debit"), key="heading")},
        {"columns": [{"position": 9, "role": "debit"}]},
        {"labels": listed(("Nowhere", "opening"))},
        {"sections": listed(("Nowhere", "leave"))},
        {"lines": listed(("Nowhere", "take"))},
    ],
)
def test_a_hint_that_matches_nothing_is_named_and_kept_for_next_month(hints):
    result = read(PLAIN, hints=hints)
    assert (status(result), codes(result)) == ("verified", {"hint_unmatched"})
    assert "Nowhere" in notes(result)[0] or "position 9" in notes(result)[0]
    ((field, (hint,)),) = hints.items()
    assert hint in result.hints.model_dump()[field]


def test_a_currency_settles_a_bare_dollar_and_has_no_source():
    result = read(march(SIGNED), hints={"currency": "usd", "number": "12-345"})
    account = result.data.accounts[0]
    assert (account.currency, account.number, status(result), codes(result)) == ("USD", "12-345", "verified", set())
    assert not {"/accounts/0/currency", "/accounts/0/number"} & result.sources.keys()


@pytest.mark.parametrize(("sign", "currency", "kept"), [("$", "EUR", None), ("£", "USD", "GBP")])
def test_a_currency_that_the_amounts_rule_out_is_not_used(sign, currency, kept):
    result = read(march(SIGNED.replace("$", sign)), hints={"currency": currency})
    assert (result.data.accounts[0].currency, codes(result)) == (kept, {"hint_contradicted"})


def test_given_balances_are_checked_and_prove_nothing():
    result = read(SIGNED, hints={"opening_balance": "100", "closing_balance": "130.00"})
    assert (result.data.accounts[0].opening_balance, status(result)) == ("100", "unverified")
    assert "closing_balance" in result.verification.checks
    assert "/accounts/0/opening_balance" not in result.sources
    assert "hint_contradicted" in codes(read(SIGNED, hints={"opening_balance": "100", "closing_balance": "131"}))


def test_a_year_dates_the_rows_and_proves_nothing():
    result = read(PLAIN.replace("Period: 1 March 2024 to 31 March 2024", ""), hints={"year": 2021})
    assert ({day.year for day in column(result, "date")}, codes(result)) == ({2021}, {"year_guessed"})


@pytest.mark.parametrize(("order", "first"), [("dmy", "03-02"), ("mdy", "02-03")])
def test_an_order_of_dates_is_followed_and_proves_nothing(order, first):
    table = SIGNED.replace("2024-03-02", "02/03/2024").replace("2024-03-14", "04/03/2024")
    result = read(table.replace("2024-03-20", "05/03/2024"), hints=Hints(date_order=order))
    assert (rows(result)[0][:5], "date_order_ambiguous" in codes(result)) == (first, True)


def test_a_first_row_is_not_proven_to_be_the_opening_balance():
    opened = """
        Period: 1 March 2024 to 31 March 2024
        Closing balance   130.00
        Page 1 of 1

        Date      Details     Paid out   Paid in
        1 Mar     Dechrau                 100.00
        2 Mar     Grocer         20.00
        14 Mar    Wages                    80.00
        20 Mar    Rent           30.00
    """
    result = read(opened, hints={"labels": listed(("Dechrau", "opening"))})
    assert (rows(result), result.data.accounts[0].opening_balance) == (MOVES, "100.00")
    assert "hint_unproven" in codes(result)


@pytest.mark.parametrize("pair", [("Details", "date"), ("Details", "debit"), ("Date", "other"), ("Date", "amount")])
def test_a_role_that_the_column_cannot_have_is_reported_and_not_repeated(pair):
    result, plain = read(PLAIN, hints={"columns": listed(pair, key="heading")}), read(PLAIN)
    assert (result.data, result.hints, codes(result)) == (plain.data, plain.hints, {"hint_contradicted"})


def test_last_months_positions_do_not_spoil_a_table_with_a_new_column():
    table = "".join(f"{line}\n" for line in PLAIN.splitlines() if "Details" not in line)
    result = read(table.replace("Mar    ", "Mar    AB12    "), hints=read(table).hints)
    assert (rows(result), status(result), codes(result)) == (MOVES, "verified", {"hint_contradicted"})


def test_a_year_is_that_of_the_last_row():
    winter = SIGNED.replace("2024-03-02", "2 Nov     ").replace("2024-03-14", "14 Nov    ")
    result = read(winter.replace("2024-03-20", "20 Feb    "), hints={"year": 2023})
    assert [day.year for day in column(result, "date")] == [2022, 2022, 2023]


def test_the_totals_of_money_out_and_in_are_not_proven_to_be_the_ends():
    head = "    Current account\n    Cyfanswm allan    50.00\n    Cyfanswm mewn     80.00\n"
    labels = listed(("Cyfanswm allan", "opening"), ("Cyfanswm mewn", "closing"))
    assert codes(read(head + SIGNED, hints={"labels": labels})) == {"hint_unproven"}


@pytest.mark.parametrize(
    ("summary", "is_proven"),
    [
        ("Hen falans    100.00\n    Balans newydd    130.00", True),
        ("Balans newydd    130.00\n    Hen falans    100.00", False),
    ],
)
def test_hinted_ends_in_the_wrong_order_may_be_a_cards(summary, is_proven):
    labels = listed(("Hen falans", "opening"), ("Balans newydd", "closing"))
    result = read(f"    {summary}\n{SIGNED}", hints={"labels": labels})
    assert ("Only a hint says which of two balances is the earlier." not in notes(result)) == is_proven
