import csv
import datetime
import hashlib
import io
import json
from decimal import Decimal

import openpyxl
import pytest
from ofxtools.Parser import OFXTree

from extraction.errors import ExtractionError
from extraction.exports import formats
from extraction.exports.flask_service import flask_json
from extraction.exports.options import ExportOptions
from extraction.exports.spreadsheets import to_xlsx

COFFEE = {"date": "2024-03-02", "description": "Café <Lune> & fils", "amount": "3.50", "direction": "debit"}
HOSTILE = {
    "date": "2024-03-05",
    "value_date": "2024-03-06",
    "description": '=HYPERLINK("x")\x07',
    "reference": "0012",
    "counterparty": "@sum",
    "amount": "1000.00",
    "direction": "credit",
    "balance": "-7.00",
}


def result(rows=(COFFEE, COFFEE, HOSTILE), status="verified", start=None, **account):
    account = {"number": "12 34", "holder": "H", "currency": "EUR", "closing_balance": "-7.00"} | account
    problems = [{"code": "c", "message": "Off by 1.", "path": "/accounts/0/transactions/2/balance"}]
    verification = {"status": status, "problems": problems if status == "mismatch" else []}
    return json.dumps(
        {"data": {"period_start": start, "accounts": [account | {"transactions": rows}]}, "verification": verification}
    ).encode()


def export(body, form, **options):
    return formats.export(body, ExportOptions(format=form, **options))


def export_posted(body, form):
    return formats.export_posted(body, ExportOptions(format=form))


def parsed_ofx(*args, force=False, **options):
    tree = OFXTree()
    tree.parse(io.BytesIO(export(result(*args, **options), "ofx", force=force)))
    return tree.convert().statements[0]


def test_csv_has_a_byte_order_mark_the_status_and_no_formula():
    content = export(result(status="mismatch"), "csv")
    first, _, last = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert content.startswith(b"\xef\xbb\xbfdate,")
    assert (first["description"], first["verification"], first["problem"]) == (COFFEE["description"], "mismatch", "")
    assert (last["description"][:3], last["counterparty"]) == ("'=H", "'@sum")
    assert (last["amount"], last["balance"], last["problem"]) == ("1000.00", "-7.00", "Off by 1.")


def test_xlsx_has_real_dates_and_numbers_and_text_stays_text():
    workbook = openpyxl.load_workbook(io.BytesIO(export(result(), "xlsx")))
    heading, *_, last = workbook["Transactions"].rows
    cells = {title.value: cell for title, cell in zip(heading, last, strict=True)}
    assert cells["date"].value == datetime.datetime(2024, 3, 5)
    assert (cells["amount"].value, cells["amount"].number_format, cells["reference"].value) == (
        1000,
        "#,##0.00",
        "0012",
    )
    assert (cells["description"].data_type, cells["description"].value[:10]) == ("s", "=HYPERLINK")
    assert workbook["Summary"]["B1"].value == "verified"


def test_ofx_parses_with_signed_amounts():
    statement = parsed_ofx()
    assert [row.trnamt for row in statement.transactions] == [Decimal("-3.50"), Decimal("-3.50"), Decimal(1000)]
    assert statement.transactions[0].memo == COFFEE["description"]
    assert (statement.account.acctid, statement.balance.balamt) == ("1234", Decimal(-7))


def test_ofx_ids_tell_identical_rows_apart_and_survive_an_overlapping_statement():
    ids = [row.fitid for row in parsed_ofx().transactions]
    assert len(set(ids)) == 3
    assert parsed_ofx([HOSTILE | {"description": "read otherwise"}]).transactions[0].fitid == ids[2]
    assert ids[0] == hashlib.sha256(b"1234|2024-03-02|-3.5|1").hexdigest()[:32]


def test_ofx_ids_differ_for_a_row_posted_late_and_between_unnumbered_accounts():
    variants = [{}, {"start": "2024-03-03"}, {"number": None}, {"number": None, "holder": "Other"}]
    assert len({parsed_ofx([COFFEE], **variant).transactions[0].fitid for variant in variants}) == 4


def test_ofx_of_a_card_owes_a_negative_balance():
    assert parsed_ofx(kind="card", closing_balance="20.00").balance.balamt == Decimal(-20)


def test_ofx_parses_without_any_header_field():
    assert parsed_ofx(number=None, currency=None, closing_balance=None).balance.dtasof.year == 1970


def test_ofx_is_refused_for_a_mismatch_unless_forced_and_always_for_an_undated_row():
    with pytest.raises(ExtractionError, match="force"):
        parsed_ofx(status="mismatch")
    assert len(parsed_ofx(status="mismatch", force=True).transactions) == 3
    with pytest.raises(ExtractionError, match="row 2 has none"):
        parsed_ofx([COFFEE, COFFEE | {"date": None}], force=True)


def test_the_flask_shape_has_exactly_its_keys():
    assert json.loads(flask_json(result(status="mismatch"), "problem"))["Data"][2] == {
        "Transaction Amount": 1000,
        "Current Balance": -7,
        "Narration": HOSTILE["description"],
        "Transaction Type": "Credit",
        "Cheque Ref No.": "0012",
        "transactionAccountName": "H",
        "Remark": "Off by 1.",
        "Value Date": "2024-03-06",
        "Closing Balance": -7,
        "Transaction Date": "2024-03-05",
        "Suggested": None,
        "Select": None,
        "To": "@sum",
    }


def test_a_workbook_is_made_without_a_file_that_a_killed_reader_could_leave_behind(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "no such folder"))
    assert to_xlsx({"Rows": [["description"], ["private"]]}).startswith(b"PK")


@pytest.mark.parametrize("claim", ["verified", "reconciled", "mismatch"])
@pytest.mark.parametrize(("opening", "status"), [("-3.50", "reconciled"), ("0", "mismatch"), (None, "unverified")])
def test_a_posted_result_has_the_status_of_its_sums_whatever_it_claims(claim, opening, status):
    posted = json.loads(result([COFFEE], opening_balance=opening)) | {"verification": {"status": claim}}
    body = json.dumps(posted).encode()
    assert f",{status},".encode() in export_posted(body, "csv")
    assert openpyxl.load_workbook(io.BytesIO(export_posted(body, "xlsx")))["Summary"]["B1"].value == status
    assert json.loads(export_posted(body, "json"))["verification"]["status"] == status


def test_a_posted_result_of_a_schema_comes_back_as_json():
    body = b'{"data": {"total": 3}, "verification": {"status": "unverified"}}'
    assert export_posted(body, "json") == body


def test_remark_and_category_follow_the_other_columns_and_stay_text():
    rows = [COFFEE | {"remark": "Table 4", "category": "=Food"}, COFFEE | {"description": "x" * 300, "category": "A"}]
    heading, first, _ = csv.reader(io.StringIO(export(result(rows), "csv").decode("utf-8-sig")))
    assert (heading[11:], first[12:]) == (["problem", "remark", "category"], ["Table 4", "'=Food"])
    short, long = (row.memo for row in parsed_ofx(rows).banktranlist)
    assert (short, long) == ("Café <Lune> & fils Table 4 [=Food]", "x" * 251 + " [A]")


@pytest.mark.parametrize(("setting", "remarks"), [("problem", [None, "Off by 1."]), ("payer", ["Table 4", None])])
def test_the_flask_remark_is_a_problem_or_the_payers_and_never_a_note(setting, remarks):
    body = json.loads(result([COFFEE | {"remark": "Table 4"}, COFFEE, HOSTILE], "mismatch"))
    note = {"code": "model_unavailable", "message": "No model.", "path": "/accounts/0/transactions/0"}
    body["verification"]["problems"].append(note)
    assert [row["Remark"] for row in json.loads(flask_json(json.dumps(body), setting))["Data"][::2]] == remarks
