"""Seeded statements in every style are sent back as they are, and with one edit each."""

import copy
import json
from decimal import Decimal
from random import Random

import pytest

from extraction.corrections.verdict import verify
from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.reading.files import read_document
from extraction.statements.pipeline import extract_statement
from tests.extraction.corrections.posting import bare, problems, row, rows, sent, status
from tests.generator import alter_amount, generate, remove_page, remove_row
from tests.harness import ROOT


@pytest.fixture
def extract(tmp_path):
    def run(sample):
        (path := tmp_path / "statement.pdf").write_bytes(sample.pdf)
        document = read_document(path, password=sample.password)
        return extract_statement(document, Options(strategy="layout")).model_dump(mode="json")

    return run


def edited(result, field, random):
    """A copy with one value of `field` changed, or one row removed or doubled. None if it has no such value."""
    data = copy.deepcopy(result["data"])
    account = random.choice(data["accounts"])
    moving = [each for each in account["transactions"] if Decimal(each["amount"])]
    holders = [each for each in ([account] if field in account else moving) if each.get(field, True)]
    if not holders:
        return None
    holder = random.choice(holders)
    if field == "removed":
        account["transactions"].remove(holder)
    elif field == "doubled":
        account["transactions"].insert(account["transactions"].index(holder), holder)
    elif field == "direction":
        holder[field] = "debit" if holder[field] == "credit" else "credit"
    else:
        holder[field] = str(Decimal(holder[field]) + Decimal(random.choice(["0.01", "1", "900"])))
    return result | {"data": data}


@pytest.mark.parametrize("seed", range(30))
def test_what_was_verified_is_reconciled_and_any_one_edit_is_one_mismatch(extract, seed):
    result, random = extract(generate(seed)), Random(seed)
    answer = sent(result)
    assert (result["verification"]["status"], answer["verification"]["status"]) == ("verified", "reconciled")
    assert status(result | {"sources": {}}) == "reconciled"
    for field in ("amount", "direction", "balance", "opening_balance", "closing_balance", "removed", "doubled"):
        if changed := edited(result, field, random):
            again = sent(changed)
            assert (again["verification"]["status"], len(again["verification"]["problems"])) == ("mismatch", 1), field
            assert sent(again | {"data": result["data"]}) == answer, field


@pytest.mark.parametrize("spoil", [alter_amount, remove_row, remove_page])
@pytest.mark.parametrize("seed", range(100, 106))
def test_a_spoilt_statement_keeps_its_status_however_often_it_is_sent(extract, spoil, seed):
    result = extract(spoil(generate(seed), seed))
    answer = sent(result)
    assert answer["verification"]["status"] == result["verification"]["status"]
    assert sent(answer) == answer


def test_a_result_of_format_1_is_checked():
    result = json.loads((ROOT / "tests/router/format_1/results/statement.json").read_bytes())
    assert status(result) == "reconciled"
    rows(result)[1]["amount"] = "60.18"
    assert problems(result) == [("balance_mismatch", "/transactions/1", "-4.00")]


def test_every_other_field_passes_through():
    result = bare([row("30") | {"note": "é"}]) | {"hints": {"columns": [{"a": 1.5}]}, "sources": 7, "mine": 10**30}
    answer = sent(result | {"verification": {"status": "whatever"}})
    assert answer.pop("verification")["status"] == "reconciled"
    assert answer == result


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        (b"{", "bad_result", "not valid JSON"),
        ([], "bad_result", "`data`"),
        ({"data": {"total": 3}}, "not_a_statement", "schema"),
        ({"data": {"accounts": [{"iban": "x"}]}}, "not_a_statement", "schema"),
        (bare([row("1") | {"amount": 1.5}]), "bad_result", "/0/amount`: Money is a decimal string"),
        (bare([row("1") | {"date": "2024-02-30"}]), "bad_result", "/transactions/0/date"),
        (bare([row("9" * 5000)]), "bad_result", "/transactions/0/amount` has over 100 digits"),
    ],
)
def test_a_body_that_is_no_statements_result_is_told_why(body, code, cause):
    with pytest.raises(ExtractionError) as raised:
        verify(body if isinstance(body, bytes) else json.dumps(body).encode())
    assert (raised.value.code, cause in raised.value.message) == (code, True)
