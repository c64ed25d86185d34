"""One number that holds an account in each of two currencies."""

import pytest

from tests.extraction.statements.typed import codes, read


@pytest.mark.parametrize("title", ["{}", "Currency: {}"])
@pytest.mark.parametrize("opening", [0, 5])
def test_each_currency_is_an_account_even_if_it_opens_as_the_other_closes(title, opening):
    result = read(f"""
        Current account
        Account number 12345678
        Period: 1 March 2024 to 31 March 2024

        {title.format("EUR")}
        Date      Details      Paid out    Paid in    Balance
        1 Mar     Opening balance                       20.00
        2 Mar     Grocer          20.00                  0.00
        31 Mar    Closing balance                        0.00

        {title.format("USD")}
        Date      Details      Paid out    Paid in    Balance
        1 Mar     Opening balance                        {opening}.00
        14 Mar    Wages                      80.00      8{opening}.00
        31 Mar    Closing balance                       8{opening}.00
    """)
    found = [(each.number, each.currency, each.closing_balance) for each in result.data.accounts]
    assert (found, codes(result)) == ([("12345678", "EUR", "0.00"), ("12345678", "USD", f"8{opening}.00")], set())
