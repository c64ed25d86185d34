import io
import re

import openpyxl
import pytest

from extraction.errors import ExtractionError
from tests.extraction.ledger.months import statement, written

RESULTS = {
    "jan": statement("01-05 -10 Rent", "01-20 -3 Tea", "01-31 -4 Bus", opening=100),
    "feb": statement("01-20 -3 Tea", "01-31 -4 Bus", "02-09 50 Pay", opening=90, number=None),
    "savings": statement("01-31 1 Interest", opening=7, number="777"),
}


def test_a_bank_csv_holds_one_account_with_each_row_once():
    with pytest.raises(ExtractionError, match="1 for 1234 5678; 2 for 777"):
        written(RESULTS, format="bank-csv")
    lines = written(RESULTS, format="bank-csv", account=1, date_format="yyyy-mm-dd").decode().split()
    assert lines[1:] == ["2024-01-05,Rent,-10", "2024-01-20,Tea,-3", "2024-01-31,Bus,-4", "2024-02-09,Pay,50"]


def test_ofx_has_each_account_once_with_its_last_balance():
    text = written(RESULTS, format="ofx").decode()
    assert re.findall(r"<(?:ACCTID|BALAMT)>(\w+)", text) == ["12345678", "133", "777", "8"]
    assert text.count("<STMTTRN>") == 5


def test_a_journal_opens_each_account_once_and_its_balances_hold():
    text = written(RESULTS, format="journal").decode()
    assert text.startswith("; feb shares 2 rows with jan, counted once.\n")
    assert (text.count("Opening balance"), text.count("Tea")) == (2, 1)
    assert "= 133" in text and "unexplained" not in text and "printed-balance" not in text


def test_a_file_that_does_not_add_up_is_named_and_is_booked_only_by_force():
    results = RESULTS | {"savings": statement("01-31 1 Interest", opening=7, number="777", closing_balance="9")}
    with pytest.raises(ExtractionError, match="savings does not add up"):
        written(results, format="ofx")
    assert written(results, format="ofx", force=True).count(b"<STMTTRN>") == 5
    assert written(results, format="ofx", account=1).count(b"<STMTTRN>") == 4
    files = openpyxl.load_workbook(io.BytesIO(written(results, format="xlsx")))["Files"].values
    assert [row[1] for row in files] == ["status", "reconciled", "reconciled", "mismatch"]
