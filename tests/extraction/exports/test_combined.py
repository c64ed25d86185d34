import json

from extraction.exports.combined import combine, resumed
from extraction.exports.ledger import CheckedStatement


def month(number, opening, closing, account="12 34", description="Rent"):
    row = {"date": f"2024-0{number}-05", "description": description, "amount": "10.00", "direction": "credit"}
    figures = {"number": account, "opening_balance": opening, "closing_balance": closing, "transactions": [row]}
    return CheckedStatement(data={"accounts": [figures]}, verification={"status": "verified"})


def test_months_go_in_order_and_each_row_names_its_file():
    combined = combine({"feb": month(2, "10.0", "20"), "other": month(3, "5", "15", "99"), "jan": month(1, "0", "10")})
    ledger = json.loads(combined.write("json"))
    assert [(row["source"], row["amount"]) for row in ledger["rows"]] == [(n, "10.00") for n in ("jan", "feb", "other")]
    assert ledger["warnings"] == []


def test_two_accounts_with_the_same_rows_both_count():
    assert len(combine({"mine": month(1, "0", "10"), "yours": month(1, "0", "10", "56")}).rows) == 2


def test_a_statement_given_twice_counts_once_and_a_missing_month_is_named():
    rescan = month(1, "0", "10", account=None, description="Reut")
    combined = combine({"jan": month(1, "0", "10"), "scan": rescan, "mar": month(3, "20", "30")})
    assert [row[0] for row in combined.rows] == ["jan", "mar"]
    assert combined.warnings == [
        "scan is the same statement as jan, so it is left out.",
        "jan closes at 10 but mar opens at 20: there is a gap or an overlap.",
    ]


def test_a_stored_result_keeps_its_status_unless_its_sums_contradict_it():
    statuses = [resumed(month(1, "0", closing).model_dump()).verification.status for closing in ("10", "11")]
    assert statuses == ["verified", "mismatch"]
