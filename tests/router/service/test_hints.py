import json

import pytest

from extraction.hints import Hints
from router.errors import RequestError
from router.service.hints import parse_hints

RESULT = {"data": {}, "verification": {"status": "verified"}, "hints": {"currency": "USD"}}


@pytest.mark.parametrize("given", [{"currency": "usd"}, RESULT, {"verification": "verified", "result": RESULT}])
def test_hints_come_alone_or_in_a_result_or_a_job(given):
    assert parse_hints(given) == parse_hints(json.dumps(given)) == Hints(currency="USD")


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ('{"year": 2024,}', "not valid JSON: trailing comma at line 1"),
        ("[]", "`hints`: Input should be an object"),
        ({"colums": []}, "`hints.colums`: unknown; the nearest known key is `columns`"),
        ({"columns": {"Paid": "debit"}}, "`hints.columns`: Input should be a valid array"),
        ({"columns": [{"role": "debit"}]}, "`hints.columns.0`: a column has either a heading or a position"),
        ({"lines": [{"text": "Fee", "role": "skip"}]}, "`hints.lines.0.role`: Input should be 'debit'"),
        (RESULT | {"hints": None}, "a result that has none"),
        ({"verification": None, "result": None}, "a result that has none"),
    ],
)
def test_a_fault_is_told_with_its_place(given, told):
    with pytest.raises(RequestError) as raised:
        parse_hints(given)
    assert raised.value.status == 400 and told in raised.value.message
