from datetime import date

import pytest

from extraction.values.dates import parse_date


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-02",
        "02.03.24",
        "2 Mar 2024",
        "02-MAR-24",
        "02Mar24",
        "March 2, 2024",
        "2nd March 2024",
        "Saturday, 2 March 2024",
        "2. März 2024",
        "2 de marzo de 2024",
        "2 mrt. 2024",
        "2 марта 2024",
        "2024年3月2日",
        "20240302",
        "R06.03.02",
        "R6/3/2",
        "令和6年3月2日",
        "令和６年３月２日",
        "113/03/02",
        "民國113年3月2日",
        "113年03月02日",
        "2 มี.ค. 67",
        "2 มี.ค. 24",
        "2 มีนาคม พ.ศ. 2567",
        "ngày 2 tháng 3 năm 2024",
        "2 thg 3, 2024",
        "٢٠٢٤/٠٣/٠٢",
    ],
)
def test_reads_dates_in_many_forms(text):
    assert parse_date(text).resolve("dmy") == date(2024, 3, 2)


@pytest.mark.parametrize(
    "text", ["31/02/2024", "13/13", "2 Shops 2024", "1.5", "March 2024", "12:30", "H32.03.02", "R06.03", "999/03/02"]
)
def test_refuses_what_is_no_date(text):
    assert parse_date(text) is None


def test_keeps_every_order_that_makes_a_date():
    assert parse_date("01/02/2024").orders == ("dmy", "mdy")
    assert parse_date("13/02/2024").orders == ("dmy",)


def test_a_missing_year_is_the_nearest():
    new_year = date(2024, 1, 3)
    assert parse_date("Dec 28").resolve("mdy", new_year) == date(2023, 12, 28)
    assert parse_date("Dec 28").resolve("mdy") is None


def test_a_range_of_days_is_no_date():
    assert parse_date("March 1-31,") is None


def test_the_first_year_of_an_era_and_the_last_of_the_one_before():
    assert parse_date("令和元年5月1日").resolve("ymd") == date(2019, 5, 1)
    assert parse_date("平成31年4月30日").resolve("ymd") == date(2019, 4, 30)


def test_a_year_of_the_buddhist_era():
    assert str(parse_date("02/03/2567").resolve("dmy")) == "2024-03-02"
