import io
import json
from unittest.mock import AsyncMock

import aiohttp
import pytest

from router.http.flask_service import keep_copy
from router.service.extractor import Result
from tests.extraction.corrections.posting import bare, row
from tests.harness import EXAMPLES
from tests.router.http.exchanges import form

ROUTE = "/bank_pdf_to_json"


async def test_a_statement_comes_back_and_is_kept(start_http, tmp_path):
    _, client = await start_http(wait=False, server={"output_dir": "out"})
    form = aiohttp.FormData([("text", "ignored"), ("tag", "a"), ("tag", "b")], quote_fields=False)
    form.add_field("other", io.BytesIO(bytes(100)))
    form.add_field("file", io.BytesIO((EXAMPLES / "statement.pdf").read_bytes()), filename="März;a;b.pdf")
    response = await client.post(ROUTE, data=form)
    body = await response.json()
    assert response.headers["X-Verification-Status"] == "verified"
    assert body["Data"][0]["transactionAccountName"] == "Maya Lindqvist"
    assert body["Data"][-1]["Current Balance"] == body["Data"][-1]["Closing Balance"]
    assert json.loads((tmp_path / "out/März_a_b_bank.json").read_text()) == body


async def test_errors_are_those_of_the_flask_service(start_http):
    _, client = await start_http(wait=False)

    def part(disposition):
        body = f"--x\r\nContent-Disposition: form-data; {disposition}\r\n\r\n\r\n--x--\r\n"
        return {"data": body, "headers": {"Content-Type": "multipart/form-data; boundary=x"}}

    for request, message in [
        ({}, "No file part"),
        (part('name="other"'), "No file part"),
        (part('name="file"; filename=""'), "No selected file"),
    ]:
        response = await client.post(ROUTE, **request)
        assert (response.status, await response.json()) == (400, {"error": message})


@pytest.mark.parametrize(
    ("filename", "name"),
    [
        ("../../etc/passwd", "passwd"),
        ("C:\\Users\\x\\März 1.pdf", "März_1"),
        ("..", "statement"),
        ("-rf\0.pdf", "rf_"),
        ("語" * 300, "語" * 50),
    ],
)
def test_a_copy_stays_in_its_folder_and_overwrites_nothing(tmp_path, filename, name):
    keep_copy(b"1", tmp_path, filename)
    keep_copy(b"2", tmp_path, filename)
    kept = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert kept == {f"{name}_bank.json": "1", f"{name}-2_bank.json": "2"}


@pytest.mark.parametrize(("setting", "remark"), [({}, None), ({"flask_remark": "payer"}, "Flat 2")])
async def test_the_words_of_a_row_fill_its_keys(start_http, monkeypatch, setting, remark):
    service, client = await start_http(wait=False, statements=setting)
    words = {"counterparty": "A Lee", "reference": "R1", "remark": "Flat 2"}
    result = bare([row("-5") | words]) | {"verification": {"status": "verified"}}
    monkeypatch.setattr(service.extractor, "extract", AsyncMock(return_value=Result(json.dumps(result), "verified")))
    (record,) = (await (await client.post(ROUTE, data=form(b"x"))).json())["Data"]
    assert (record["To"], record["Cheque Ref No."], record["Remark"]) == ("A Lee", "R1", remark)
