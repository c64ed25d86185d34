import copy

from tests.harness import EXAMPLES, ROOT
from tests.router.http.exchanges import refusal

STATEMENT = (EXAMPLES / "statement.pdf").read_bytes()
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


async def test_the_page_and_only_its_files_are_served_under_a_strict_policy(start_http):
    _, client = await start_http(wait=False)
    files = {f"/static/{file.name}": file.suffix for file in (ROOT / "router/page").iterdir()}
    for path, suffix in {"/": ".html", **files}.items():
        async with client.get(path) as response:
            policy = response.headers["Content-Security-Policy"]
            assert (response.status, response.content_type) == (200, MEDIA_TYPES[suffix]), path
            assert "default-src 'none'" in policy and "require-trusted-types-for" in policy and "unsafe" not in policy
    for path in ("/static/missing.js", "/static/..%2Fsettings.py"):
        assert await refusal(await client.get(path)) == (404, "not_found")


async def test_an_export_is_what_extraction_gives_but_with_an_audited_status_or_a_refusal(start_http):
    _, client = await start_http(wait=False)
    result = await (await client.post("/v1/extract", data=STATEMENT)).json()
    direct = await (await client.post("/v1/extract?format=csv", data=STATEMENT)).read()
    exported = await client.post("/v1/export?format=csv", json=result)
    assert (exported.content_type, await exported.read()) == (
        "text/csv",
        direct.replace(b",verified,", b",reconciled,"),
    )
    assert b",verified," in direct

    query = "format=bank-csv&date_format=yyyy-mm-dd"
    for answer in (
        await client.post(f"/v1/extract?{query}", data=STATEMENT),
        await client.post(f"/v1/export?{query}", json=result),
    ):
        assert answer.content_disposition.filename == "statement.csv"
        assert "2025-03-03,Standing order Quayside Lettings,-925.00" in await answer.text()

    mismatch = copy.deepcopy(result)
    mismatch["data"]["accounts"][0]["transactions"][0]["amount"] = "1.00"
    assert "<OFX>" in await (await client.post("/v1/export?format=ofx&force=true", json=mismatch)).text()
    for query, body, expected in [
        ("format=ofx", {"json": mismatch}, (422, "export_refused")),
        ("format=csv", {"json": result | {"data": {"total": 3}}}, (422, "export_refused")),
        ("format=xlsx", {"data": b"{"}, (422, "export_refused")),
        ("format=csv", {"data": b""}, (422, "export_refused")),
        ("format=csv&date_format=yyyy-mm-dd", {"json": result}, (400, "bad_request")),
        ("format=bank-csv&date_format=%25Y", {"json": result}, (400, "bad_request")),
        ("format=pdf", {"json": result}, (400, "bad_request")),
    ]:
        assert await refusal(await client.post(f"/v1/export?{query}", **body)) == expected, query
