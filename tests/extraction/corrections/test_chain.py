import pytest

from tests.extraction.corrections.posting import account, bare, problems, row, rows, status


def chain():
    return bare([row("-20", "80", 2), row("80", "160", 14), row("-25", "135", 20), row("-5", "130", 21)])


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("edit", "difference"), [({"amount": "70"}, "10"), ({"direction": "debit"}, "160"), ({"balance": "161"}, "1")]
)
def test_one_wrong_value_is_one_problem_at_its_row_in_either_order(step, edit, difference):
    result = chain()
    account(result)["transactions"] = rows(result)[::step]
    assert status(result) == "reconciled"
    at = 1 if step == 1 else 2
    rows(result)[at] |= edit
    assert problems(result) == [("balance_mismatch", f"/transactions/{at}", difference)]


def test_two_wrong_rows_are_two_problems_and_moved_rows_are_noticed():
    result = chain()
    rows(result)[0]["amount"], rows(result)[2]["amount"] = "21", "27"
    assert [each[1:] for each in problems(result)] == [("/transactions/0", "1"), ("/transactions/2", "2")]
    result = chain()
    rows(result).insert(1, rows(result).pop(2))
    assert problems(result)[0] == ("balance_mismatch", "/transactions/1", "80")


def test_with_few_balances_the_problem_is_at_the_next_one():
    assert problems(bare([row("-21"), row("80", "160"), row("-30")])) == [("balance_mismatch", "/transactions/1", "1")]
    assert problems(bare([row("-20"), row("80", "160"), row("-31")])) == [("closing_mismatch", "/closing_balance", "1")]


def test_a_card_owes_more_after_a_debit():
    assert status(bare([row("-50"), row("20")], kind="card")) == "reconciled"
    assert status(bare([row("-50"), row("20")])) == "mismatch"


def test_a_missing_end_direction_or_date_and_a_signed_amount_prove_nothing():
    assert problems(bare([row("30", "130")], closing=None)) == [("not_anchored", "", None)]
    assert problems(bare([row("30") | {"direction": None}]))[0][:2] == (
        "direction_unproven",
        "/transactions/0/direction",
    )
    assert problems(bare([row("30") | {"date": None}])) == [("date_missing", "/transactions/0/date", None)]
    assert problems(bare([row("-1") | {"amount": "-30"}])) == [("amount_negative", "/transactions/0/amount", None)]
    assert status(bare([row("30"), row("0.00") | {"direction": None}])) == "reconciled"


def test_rows_after_one_without_a_direction_are_still_checked():
    result = bare([row("-20", "80") | {"direction": None}, row("51", "130", 11)])
    assert [each[0] for each in problems(result)] == ["balance_mismatch", "direction_unproven"]


def test_long_amounts_are_not_rounded():
    big = "1" + "0" * 90
    assert problems(bare([row("0.01")], big, big)) == [("closing_mismatch", "/closing_balance", "-0.01")]
