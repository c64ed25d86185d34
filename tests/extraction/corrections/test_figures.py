from tests.extraction.corrections.posting import (
    ENDS,
    HEAD,
    TABLE,
    account,
    extracted,
    problems,
    row,
    rows,
    sent,
    status,
)

TOTALS = "Total debits   50.00\nTotal credits   80.00\n"


def test_totals_alone_prove_an_account_and_notice_each_edit():
    result = extracted(HEAD + TOTALS + TABLE)
    assert (result["verification"]["status"], status(result)) == ("verified", "reconciled")
    rows(result).reverse()
    assert status(result) == "reconciled"
    rows(result)[0]["amount"] = "33.00"
    assert problems(result) == [("total_mismatch", "", "-3.00")]
    rows(result)[0] |= {"amount": "30.00", "direction": "credit"}
    assert problems(result) == [("total_mismatch", "", "30.00")]


def test_a_lone_balance_beside_totals_cannot_be_changed_unnoticed_but_may_come_from_a_hint():
    result = extracted(HEAD + TOTALS + TABLE)
    account(result)["opening_balance"] = "7.00"
    assert problems(result) == [("not_anchored", "/opening_balance", None)]
    assert status(result | {"hints": {"opening_balance": "7.00"}}) == "reconciled"


def test_rows_that_cancel_are_noticed_by_the_totals():
    result = extracted(HEAD + ENDS + TOTALS + TABLE)
    rows(result)[1:1] = [row("-7.00"), row("7.00")]
    assert problems(result) == [("total_unexplained", "", "-7.00")]
    assert "totals" not in sent(result)["verification"]["checks"]


def test_a_misread_total_can_be_corrected_where_the_balances_hold():
    answer = sent(extracted(HEAD + ENDS + TOTALS.replace("50.00", "55.00") + TABLE))
    [misread] = [each for each in answer["verification"]["as_read"]["figures"] if not each["holds"]]
    for text, expected in [("55.00", "unverified"), ("51.00", "unverified"), ("50.00", "reconciled")]:
        misread["source"]["text"] = text
        assert status(answer) == expected


def test_a_wrong_printed_total_stays_until_the_rows_or_its_text_are_corrected():
    result = extracted(HEAD + TOTALS.replace("50.00", "55.00") + TABLE)
    assert (result["verification"]["status"], status(result)) == ("mismatch", "mismatch")
    assert problems(result)[0] == ("total_mismatch", "", "5.00")
    answer = sent(result)
    answer["verification"]["as_read"]["figures"][0]["source"]["text"] = "50.00"
    assert status(answer) == "reconciled"
    rows(result).append(row("-5.00"))
    assert status(result) == "reconciled"
    assert all(figure["holds"] for figure in sent(result)["verification"]["figures"])


def test_a_wrong_total_beside_balances_that_hold_stays():
    result = extracted(HEAD + ENDS + TOTALS.replace("50.00", "55.00") + TABLE)
    assert problems(result) == [("total_unexplained", "", "5.00")]


def test_a_total_that_cannot_be_checked_again_stays():
    result = extracted(HEAD + TOTALS.replace("50.00", "55.00") + TABLE)
    del result["verification"]["figures"]
    assert status(result) == "mismatch"
