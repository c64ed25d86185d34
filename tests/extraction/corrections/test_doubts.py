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
from tests.extraction.statements.typed import read

RENT = "20 Mar 2024   Rent                  30.00\n"


def doubted(code, path="", table=TABLE, message="As the reader says."):
    result = extracted(HEAD + ENDS + table)
    result["verification"]["problems"].append({"code": code, "message": message, "path": path})
    return result


def test_a_lost_page_goes_when_its_rows_are_added_and_not_when_the_closing_balance_is_bent():
    result = doubted("page_missing", table=TABLE.replace(RENT, ""))
    assert problems(result) == [("closing_mismatch", "/closing_balance", "-30.00"), ("page_missing", "", None)]
    account(result)["closing_balance"] = "160.00"
    assert problems(result) == [("page_missing", "", None)]
    account(result)["closing_balance"] = "130.00"
    rows(result).append(row("-30.00"))
    answer = sent(result)
    assert answer["verification"]["status"] == "reconciled"
    rows(answer).pop()
    assert [each[0] for each in problems(answer)] == ["closing_mismatch", "page_missing"]


def test_breaking_and_mending_the_sums_lifts_no_doubt_but_a_person_can_dismiss_it():
    result = doubted("page_missing")
    rows(result)[0]["amount"] = "21.00"
    answer = sent(result)
    rows(answer).append(row("1.00"))
    assert problems(answer) == [("page_missing", "", None)]
    answer["verification"]["as_read"]["problems"] = []
    assert status(answer) == "reconciled"


def test_an_unknown_code_stays():
    assert problems(doubted("from_a_later_release")) == [("from_a_later_release", "", None)]


def test_a_second_opening_balance_stays_a_conflict():
    result = extracted(HEAD + ENDS + TABLE + "\nOpening balance   111.00\n")
    assert [each[0] for each in problems(result)] == ["balances_conflict"]


def test_a_doubt_follows_its_row_and_goes_with_a_new_date_or_with_the_row():
    result = doubted("date_assumed", "/accounts/0/transactions/2/date")
    rows(result).reverse()
    assert problems(result) == [("date_assumed", "/transactions/0/date", None)]
    rows(result)[0]["date"] = "2024-03-21"
    assert status(result) == "reconciled"
    del rows(result)[0]
    assert [each[0] for each in problems(result)] == ["closing_mismatch"]


def test_a_date_outside_the_period_goes_with_the_date_or_the_period():
    result = extracted(HEAD + ENDS + TABLE.replace("20 Mar", "20 May"))
    assert problems(result) == [("date_outside_period", "/transactions/2/date", None)]
    assert status(result | {"data": result["data"] | {"period_end": "2024-05-31"}}) == "reconciled"
    rows(result)[2]["date"] = "2024-03-20"
    assert status(result) == "reconciled"
    rows(result)[0]["date"] = "2023-03-02"
    assert problems(result) == [("date_outside_period", "/transactions/0/date", None)]


def test_a_date_outside_its_own_month_stays_though_joined_months_span_it():
    result = doubted("date_outside_period", "/accounts/0/transactions/0/date", message="2024-03-02 is outside.")
    assert status(result) == "unverified"


def test_lines_that_were_left_out_go_when_each_is_taken():
    result = doubted("line_unread", "/accounts/0")
    lines = ["Fee 7.00", "Fee returned 7.00"]
    result["left_out"] = [{"reason": "unexplained", "source": {"text": text}} for text in lines]
    rows(result).append(row("-7.00"))
    assert [each[0] for each in problems(result)] == ["closing_mismatch", "line_unread"]
    rows(result).append(row("7.00"))
    assert status(result) == "reconciled"


def test_a_doubtful_reading_accuses_nobody_until_it_is_edited():
    result = extracted(HEAD + ENDS + TABLE.replace("30.00", "38.00"))
    result["verification"]["problems"][0]["code"] = "reading_doubtful"
    assert problems(result) == [("reading_doubtful", "/closing_balance", "8.00")]
    rows(result)[2]["amount"] = "36.00"
    assert problems(result) == [("closing_mismatch", "/closing_balance", "6.00")]
    rows(result)[2]["amount"] = "30.00"
    assert status(result) == "reconciled"


def test_directions_and_ends_that_were_not_read_can_be_given():
    table = "\nDate   Description   Amount\n" + "".join(f"0{n} Mar 2024   Item   10.00\n" for n in range(1, 6))
    result = extracted(HEAD + ENDS + table)
    assert problems(result) == [("direction_unproven", "/transactions/0/direction", None)], "guesses that add up"
    result["verification"]["figures"][-1]["holds"] = False
    for each in rows(result):
        each["direction"] = None
    assert len(problems(result)) == 5
    for each, direction in zip(rows(result), ["debit"] + ["credit"] * 4, strict=True):
        each["direction"] = direction
    assert problems(result) == []
    result = extracted(HEAD + TABLE)
    assert problems(result) == [("not_anchored", "", None)]
    account(result).update(opening_balance="0", closing_balance="30")
    assert status(result) == "reconciled"


def hinted(text, **hints):
    return read(text, hints=hints).model_dump(mode="json")


def test_a_note_on_a_hint_is_no_doubt():
    result = hinted(HEAD + ENDS + TABLE, year=2020, labels=[{"text": "Nowhere", "role": "total"}])
    assert {each[0] for each in problems(result)} == {"hint_contradicted", "hint_unmatched"}
    assert status(result) == "reconciled"


def test_balances_from_hints_are_checked_like_typed_ones():
    result = hinted(HEAD + TABLE, opening_balance="100", closing_balance="130")
    assert (result["verification"]["status"], status(result)) == ("unverified", "reconciled")
    account(result)["closing_balance"] = "131"
    assert problems(result) == [("closing_mismatch", "/closing_balance", "1.00")]


def test_a_row_that_only_a_hint_left_out_is_a_doubt_until_it_is_taken():
    cinema = "21 Mar 2024   Cinema                 9.00\n"
    result = hinted(HEAD + ENDS + TABLE + cinema, lines=[{"text": "Cinema", "role": "leave"}])
    assert problems(result) == [("hint_unproven", "/accounts", None)]
    rows(result).append(row("-9.00"))
    assert problems(result) == [("closing_mismatch", "/closing_balance", "9.00")]


def test_a_given_balance_does_not_take_the_other_doubts_of_hints_with_it():
    table = TABLE.replace("Money out     Money in", "   Amount").replace("             80.00", "80.00")
    result = hinted(HEAD + table, opening_balance="100", closing_balance="230", kind="card")
    assert ("hint_unproven", "", None) in problems(result)
