from router.system.keys import load_keys
from tests.harness import EXAMPLES
from tests.router.http.exchanges import refusal


async def test_a_result_is_reconciled_until_a_row_is_wrong(start_http):
    _, client = await start_http(wait=False)
    result = await (await client.post("/v1/extract", data=(EXAMPLES / "statement.pdf").read_bytes())).json()
    response = await client.post("/v1/verify", json=result)
    answer = await response.json()
    assert response.headers["X-Verification-Status"] == answer["verification"]["status"] == "reconciled"
    assert answer == result | {"verification": answer["verification"]}

    answer["data"]["accounts"][0]["transactions"][1]["amount"] = "60.18"
    (problem,) = (await (await client.post("/v1/verify", json=answer)).json())["verification"]["problems"]
    assert (problem["path"], problem["difference"]) == ("/accounts/0/transactions/1", "-4.00")


async def test_bad_requests_are_refused_and_leave_nothing_behind(start_http, tmp_path):
    (tmp_path / "keys.txt").write_text("books secret")
    service, client = await start_http(wait=False, limits={"max_upload_mb": 0.01}, server={"api_keys_file": "keys.txt"})
    service.keys = load_keys(service.settings.server)
    assert await refusal(await client.post("/v1/verify", json={})) == (401, "unauthorized")
    for request, expected in [
        ({"data": b""}, (400, "bad_result")),
        ({"json": {"data": {"total": 3}}}, (422, "not_a_statement")),
        ({"json": {}, "params": {"format": "csv"}}, (400, "bad_request")),
        ({"json": {"data": "x" * 20_000}}, (413, "upload_too_large")),
    ]:
        response = await client.post("/v1/verify", headers={"Authorization": "Bearer secret"}, **request)
        assert await refusal(response) == expected
    assert {path.suffix or path.name for path in service.scratch.iterdir()} <= {"lock", ".sock"}
