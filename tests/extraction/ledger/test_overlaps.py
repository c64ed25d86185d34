import random
from datetime import date, timedelta

import pytest

from tests.extraction.ledger.months import findings, ledger, rows, statement

JANUARY = statement("01-05 -10 Rent", "01-20 -3 Coffee", "01-20 -3 Coffee", "01-31 -3 Coffee", opening=100)


def test_shared_rows_count_once_and_equal_payments_stay():
    later = statement("01-20 -3 Coffee", "01-20 -3 Coffee", "01-31 -3 Coffee", "02-02 -3 Coffee", opening=90)
    combined = ledger(b=later, a=JANUARY)
    assert rows(combined) == ["a Rent", "a Coffee", "a Coffee", "a Coffee", "b Coffee"]
    assert findings(combined) == [("overlap", "a", "b")]
    assert [each["shared_rows"] for each in combined["accounts"][0]["statements"]] == [[], [0, 1, 2]]


@pytest.mark.parametrize(("opening", "count", "found"), [(81, 7, []), (84, 6, [("overlap", "a", "b")])])
def test_on_the_day_where_two_statements_touch_the_balances_decide(opening, count, found):
    combined = ledger(a=JANUARY, b=statement("01-31 -3 Coffee", "01-31 -3 Coffee", "02-02 -1 Bus", opening=opening))
    assert (len(combined["rows"]), findings(combined)) == (count, found)


def test_without_balances_the_words_decide_on_that_day():
    first = statement("01-05 -10 Rent", "01-31 -3 Coffee")
    assert rows(ledger(a=first, b=statement("01-31 -3 Bus", "02-02 -1 Tea")))[2:] == ["b Bus", "b Tea"]
    assert rows(ledger(a=first, b=statement("01-31 -3 Bus", "01-31 -3 COFFEE", "02-02 -1 Tea")))[2:] == [
        "b Bus",
        "b Tea",
    ]


@pytest.mark.parametrize("periods", [("01-01 01-31", "02-01 02-29"), (None, None)])
def test_a_row_that_was_posted_late_is_not_its_twin_of_the_month_before(periods):
    first = statement("01-29 -3 Bus", "01-31 -5 Tea", opening=100, period=periods[0])
    combined = ledger(a=first, b=statement("01-29 -3 Bus", "02-10 -1 Tea", opening=92, period=periods[1]))
    assert (len(combined["rows"]), findings(combined)) == (4, [])


def test_a_copy_is_left_out_even_if_its_rows_cancel_out():
    day = statement("01-05 50 In", "01-05 -50 Out", opening=100)
    combined = ledger(a=day, b=day)
    assert rows(combined) == ["a In", "a Out"]
    assert combined["warnings"] == ["b is the same statement as a, so it is left out."]


def test_the_same_rows_at_other_balances_are_no_copy():
    combined = ledger(a=statement("01-05 -10 Fee", opening=100), b=statement("01-05 -10 Fee", opening=500))
    assert (rows(combined), findings(combined)) == (["a Fee", "b Fee"], [("break", "a", "b")])


def test_of_two_copies_the_proved_one_is_kept():
    scan = statement("01-05 -10 Reut", "01-20 -3 Coffee", "01-20 -3 Coffee", "01-31 -3 Coffee")
    assert {row["source"] for row in ledger(scan=scan, pdf=JANUARY)["rows"]} == {"pdf"}


def test_a_download_newest_first_with_other_words_and_booking_dates_adds_nothing():
    printed = statement("01-05 -10 Rent", "01-12 -3 Tea", "01-20 -4 Bus", opening=100, period="01-01 01-31")
    download = statement("01-29 -9 New", "01-22 -4 TFL", "01-13 -3 CAFE", "01-05 -10 SO 1", period="01-01 01-31")
    combined = ledger(a=printed, b=download)
    assert rows(combined) == ["a Rent", "a Tea", "a Bus", "b New"]
    assert findings(combined) == [("overlap", "a", "b"), ("conflict", "a", "b")]
    assert [bool(row["problem"]) for row in combined["rows"]] == [False, False, False, True]


def test_a_row_that_is_alike_by_chance_is_kept_when_the_rest_disagree():
    other = statement("01-05 -10 Rent", "01-09 -1 A", "01-11 -2 B", "01-31 -4 C")
    combined = ledger(a=JANUARY, b=other)
    assert (len(combined["rows"]), findings(combined)) == (8, [("conflict", "a", "b")])


@pytest.mark.parametrize("seed", range(40))
def test_downloads_of_any_days_add_up_to_the_account(seed):
    dice = random.Random(seed)
    days = sorted(date(2024, 1, 1) + timedelta(dice.randrange(60)) for _ in range(80))
    amounts = [dice.choice([-3, -3, -3, -10, 25]) for _ in days]
    cuts = [0, *sorted(dice.sample(range(1, 60), 4)), 60]
    number, has_balances, has_periods = dice.choice(["1234", None]), dice.random() < 0.7, dice.random() < 0.5
    downloads = {}
    for at in dice.sample(range(5), 5):
        first = date(2024, 1, 1) + timedelta(max(0, cuts[at] - dice.choice([0, 1, 9, 30])))
        last = date(2024, 1, 1) + timedelta(cuts[at + 1] - 1)
        within = [f"{day:%m-%d} {each} Shop" for day, each in zip(days, amounts, strict=True) if first <= day <= last]
        opening = 1000 + sum(each for day, each in zip(days, amounts, strict=True) if day < first)
        downloads[f"f{at}"] = statement(
            *within,
            opening=opening if has_balances else None,
            period=f"{first:%m-%d} {last:%m-%d}" if has_periods or not within else None,
            number=number,
        )
    combined = ledger(**downloads)
    found = sorted(
        (row["date"], int(row["amount"]) * (-1) ** (row["direction"] == "debit")) for row in combined["rows"]
    )
    assert found == sorted(zip(map(str, days), amounts, strict=True))
    assert {code for code, *_ in findings(combined)} <= {"overlap", "duplicate"}
