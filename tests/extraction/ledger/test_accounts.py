import pytest

from tests.extraction.ledger.months import accounts, findings, ledger, statement


def month(number, opening=None, **fields):
    return statement(f"0{number}-05 10 Rent", f"0{number}-25 -1 Fee", opening=opening, **fields)


def numbered(number, opening, account, **fields):
    result = month(number, opening, **fields)
    result["data"]["accounts"][0]["number"] = account
    return result


@pytest.mark.parametrize("number", ["12-345678", "****5678", "xxxx 5678", "12••••78", "GB29 NWBK 6016 1312 3456 78"])
def test_one_account_under_each_spelling_of_its_number(number):
    assert accounts(ledger(feb=numbered(2, 9, number), jan=month(1, 0))) == [["jan", "feb"]]


@pytest.mark.parametrize("other", [{"account": "99995678"}, {"account": "1234 5678", "currency": "EUR"}])
def test_two_accounts_with_the_same_rows_both_count(other):
    combined = ledger(mine=month(1, 0, currency="GBP"), yours=numbered(1, 0, **other))
    assert (accounts(combined), len(combined["rows"]), findings(combined)) == ([["mine"], ["yours"]], 4, [])


def test_a_download_without_a_number_joins_the_account_whose_balance_it_continues():
    combined = ledger(
        mar=numbered(3, 118, None), feb=numbered(2, 109, None), jan=month(1, 100), other=numbered(1, 5, "777")
    )
    assert (accounts(combined), findings(combined)) == ([["jan", "feb", "mar"], ["other"]], [])
    assert {row["account"] for row in combined["rows"] if row["source"] == "mar"} == {"1234 5678"}


def test_an_account_that_is_assumed_or_unknown_is_reported():
    assert findings(ledger(jan=month(1, 100), feb=numbered(2, None, None))) == [("account_assumed", "feb")]
    combined = ledger(jan=month(1, 100), other=numbered(1, 5, "777"), feb=numbered(2, None, None))
    assert (len(combined["accounts"]), findings(combined)) == (3, [("account_unknown", "feb")])


@pytest.mark.parametrize("detail", ["bank", "holder", "currency"])
def test_a_guess_never_gives_an_account_its_bank_holder_or_currency(detail):
    def named(result):
        (result["data"] if detail == "bank" else result["data"]["accounts"][0])[detail] = "EUR"
        return result

    combined = ledger(jan=month(1, 100), feb=named(numbered(2, None, None)))
    assert [account[detail] for account in combined["accounts"]] == [None, "EUR"]
    assert findings(combined) == [("account_unknown", "feb")]
    assert accounts(ledger(jan=named(month(1, 100)), feb=named(numbered(2, None, None)))) == [["jan", "feb"]]
    assert accounts(ledger(jan=month(1, 100), feb=named(numbered(2, 109, None)))) == [["jan", "feb"]]


def test_accounts_without_numbers_are_told_apart_by_their_balances():
    results = {f"{at}{start}": numbered(at, start + 9 * at, None) for at in (1, 2) for start in (100, 500)}
    assert accounts(ledger(**results)) == [["1100", "2100"], ["1500", "2500"]]


def test_accounts_that_one_statement_prints_under_one_number_stay_apart():
    def both(number, *openings):
        return {"data": {"accounts": [month(number, opening)["data"]["accounts"][0] for opening in openings]}}

    combined = ledger(jan=both(1, 100, 500), feb=both(2, 109, 509))
    assert (accounts(combined), len(combined["rows"]), findings(combined)) == ([["jan", "feb"]] * 2, 8, [])


def test_a_file_of_several_months_is_one_account():
    months = [month(at, 91 + 9 * at)["data"]["accounts"][0] for at in (1, 2, 3)]
    quarter = {"data": {"period_start": "2024-01-01", "period_end": "2024-03-31", "accounts": months}}
    combined = ledger(quarter=quarter, feb=month(2, 109, period="02-01 02-29"))
    assert (len(combined["accounts"]), len(combined["rows"])) == (1, 6)
    assert [code for code, *_ in findings(combined)] == ["duplicate"]
