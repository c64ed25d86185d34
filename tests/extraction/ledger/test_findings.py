import pytest

from tests.extraction.ledger.months import findings, ledger, statement

JANUARY = statement("01-05 10 Pay", opening=100, period="01-01 01-31")


def test_a_missing_month_is_named_with_its_days_and_the_difference():
    combined = ledger(mar=statement("03-05 10 Pay", opening=125, period="03-01 03-31"), jan=JANUARY)
    gap, broken = combined["accounts"][0]["findings"]
    assert (gap["start"], gap["end"], broken["difference"]) == ("2024-02-01", "2024-02-29", "15")
    assert combined["warnings"] == [
        "No statement covers 2024-02-01 to 2024-02-29, between jan and mar.",
        "jan closes at 110 but mar opens at 125: a difference of 15.",
    ]


@pytest.mark.parametrize(
    ("later", "codes"),
    [
        (statement("02-05 1 Pay", opening=110, period="02-01 02-29"), []),
        (statement("02-05 1 Pay", opening=111, period="02-01 02-29"), ["break"]),
        (statement("02-05 1 Pay", period="02-04 02-29"), []),
        (statement("02-25 1 Pay", period="02-15 02-29"), ["gap"]),
        (statement("03-05 1 Pay", opening=110, period="03-01 03-31"), ["gap"]),
        (statement("03-05 1 Pay", opening=110), []),
        (statement("03-05 1 Pay"), ["gap"]),
        (statement(opening=110, period="02-01 02-29"), []),
    ],
)
def test_what_follows_january(later, codes):
    assert [code for code, *_ in findings(ledger(jan=JANUARY, later=later))] == codes


def test_a_short_statement_within_a_long_one_makes_no_break_with_the_next():
    long = statement("01-05 10 Pay", "01-20 5 Tip", opening=100, period="01-01 01-31")
    week = statement("01-05 10 Pay", opening=100, period="01-01 01-07")
    combined = ledger(week=week, long=long, feb=statement("02-05 1 Pay", opening=115, period="02-01 02-29"))
    assert combined["warnings"] == ["Every row of week is also in long, so it is left out."]
