from decimal import Decimal

import pytest

from extraction.values.numbers import NumberStyle, number_style, parse_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,234.56", "1234.56"),
        ("1.234,56", "1234.56"),
        ("1 234,56", "1234.56"),
        ("1’234.56", "1234.56"),
        ("1,23,456.78", "123456.78"),
        ("1.234.567", "1234567"),
        ("1,234", "1234"),
        (".50", "0.50"),
        ("12,-", "12"),
        ("−65,41 €", "-65.41"),
        ("89,76-", "-89.76"),
        ("($12.00)", "-12.00"),
        ("R$ -3,10", "-3.10"),
        ("- £5.00", "-5.00"),
    ],
)
def test_reads_any_grouping_and_sign(text, value):
    assert parse_number(text).value == Decimal(value)


@pytest.mark.parametrize("text", ["", "-", "1,23,4.56", "12.03.2024", "(12.00", "-12.00-", "3.5%", "A12.00", "1.2,3"])
def test_refuses_what_is_no_whole_number(text):
    assert parse_number(text) is None


def test_marks_and_currencies_are_kept_apart_from_the_value():
    number = parse_number("SGD 46.51Dr")
    assert (number.value, number.mark, number.currency) == (Decimal("46.51"), "debit", "SGD")


def test_the_documents_decimal_mark_settles_a_lone_separator():
    assert (parse_number("1.234", ",").value, parse_number("1.234", ".").value) == (1234, Decimal("1.234"))


def test_days_and_months_do_not_outvote_amounts():
    assert number_style(["02.10", "03.10", "04.10", "19,25"]) == NumberStyle(",")


@pytest.mark.parametrize("text", ["192.168.100.200", "172.160.100.1", "3.142"])
def test_an_address_or_a_lone_constant_is_no_evidence_of_a_decimal_comma(text):
    assert number_style([text, text]) == NumberStyle()


def test_several_points_before_three_digits_are():
    assert number_style(["3.142", "12.500"]).decimal == ","


@pytest.mark.parametrize(
    ("text", "value"),
    [("<20.00>", "-20.00"), ("△1,200", "-1200"), ("-N20.00", "-20.00"), ("20,00 руб.", "20.00")],
)
def test_regional_signs_and_currencies(text, value):
    assert str(parse_number(text).value) == value


def test_a_letter_before_a_whole_number_is_no_currency():
    assert parse_number("N123456") is None
