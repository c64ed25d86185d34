"""Statements that count years in an era, or print other digits."""

import pytest

from tests.extraction.statements.typed import codes, column, read


def statement(head: str, form: str) -> str:
    return f"""
{head}
Opening balance   100.00
Closing balance   160.00

Date\tDetails\tAmount\tBalance
{form.format(2)}\tGrocer\t-20.00\t 80.00
{form.format(14)}\tWages\t 80.00\t160.00
"""


@pytest.mark.parametrize(
    ("head", "form"),
    [
        ("期間 令和6年3月1日～令和6年3月31日", "R06.03.{:02}"),
        ("期間 令和 6年 3月 1日 ～ 令和 6年 3月31日", "06-03-{:02}"),
        ("令和6年3月分", "06.03.{:02}"),
        ("期間 民國113年3月1日 至 民國113年3月31日", "113/03/{:02}"),
        ("期間 113/03/01~113/03/31", "03/{:02}"),
        ("1 มี.ค. 2567 ถึง 31 มี.ค. 2567", "{:02}/03/67"),
        ("Period 01/03/2567 - 31/03/2567", "{:02}/03/67"),
        ("", "{} มี.ค. 67"),
        ("Từ ngày 1 tháng 3 năm 2024 đến ngày 31 tháng 3 năm 2024", "{:02}/03"),
        ("", "ngày {} tháng 3 năm 2024"),
    ],
)
def test_dates_in_an_era_are_gregorian_in_the_result(head, form):
    result = read(statement(head, form))
    assert ([str(day) for day in column(result, "date")], codes(result)) == (["2024-03-02", "2024-03-14"], set())


def test_a_gregorian_year_in_a_thai_statement_stays():
    result = read(statement("ธนาคาร 1 March 2024 to 31 March 2024", "{:02}/03/24"))
    assert [str(day) for day in column(result, "date")] == ["2024-03-02", "2024-03-14"]


@pytest.mark.parametrize("digits", ["０１２３４５６７８９．", "٠١٢٣٤٥٦٧٨٩٫"])
def test_digits_of_another_script(digits):
    result = read(statement("", "2024/03/{:02}").translate(str.maketrans("0123456789.", digits)))
    assert (column(result, "amount"), codes(result)) == (["20.00", "80.00"], set())
    assert str(column(result, "date")[0]) == "2024-03-02"
