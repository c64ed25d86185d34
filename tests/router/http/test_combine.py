from tests.extraction.ledger.months import body
from tests.harness import EXAMPLES
from tests.router.http.exchanges import refusal


async def test_results_are_audited_and_become_one_ledger(start_http):
    _, client = await start_http(wait=False)
    result = await (await client.post("/v1/extract", data=(EXAMPLES / "statement.pdf").read_bytes())).json()
    sent = body(first=result, again=result)
    sent["results"].append({"name": "locked.pdf", "error": {"message": "It needs a password."}})
    ledger = await (await client.post("/v1/combine", json=sent)).json()
    assert len(ledger["rows"]) == 10 and ledger["accounts"][0]["findings"][0]["code"] == "duplicate"
    assert [(each["status"], each["proved"]) for each in ledger["files"]] == [("reconciled", True)] * 2 + [
        ("failed", False)
    ]
    response = await client.post("/v1/combine?format=csv&account=1", json=sent)
    assert "ledger.csv" in response.headers["Content-Disposition"] and len((await response.text()).splitlines()) == 11

    result["data"]["accounts"][0]["transactions"][1]["amount"] = "60.18"
    (edited,) = (await (await client.post("/v1/combine", json=body(edited=result))).json())["files"]
    assert (edited["status"], edited["proved"]) == ("mismatch", False)
    for query, given, expected in [
        ("format=ofx", body(a=result), (422, "export_refused")),
        ("account=2", body(a=result), (422, "export_refused")),
        ("", {"results": body(a=result)["results"] * 2}, (400, "bad_result")),
        ("", {"results": [{"name": "a"}]}, (400, "bad_result")),
        ("", [result], (400, "bad_result")),
        ("", body(a={"data": {"total": 3}}), (422, "not_a_statement")),
    ]:
        assert await refusal(await client.post(f"/v1/combine?{query}", json=given)) == expected
