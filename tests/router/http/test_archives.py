import asyncio
import json

from aiohttp import MultipartReader

from tests.harness import EXAMPLES, PATIENCE_S
from tests.router.http.exchanges import form, refusal
from tests.zips import zipped

STATEMENT = (EXAMPLES / "statement.pdf").read_bytes()
ZIP = zipped({"2025/März.pdf": STATEMENT, "broken.pdf": b"%PDF-1.4", "cut.zip": b"PK\x03\x04", "__MACOSX/._a": b""})


async def test_a_zip_gives_a_result_or_an_error_for_each_file_and_that_gives_a_ledger(start_http):
    service, client = await start_http(wait=False)
    answer = await (await client.post("/v1/extract", data=form(ZIP))).json()
    good, *bad = answer["results"]
    assert (good["name"], good["result"]["verification"]["status"]) == ("2025/März.pdf", "verified")
    assert [(each["name"], each["error"]["code"]) for each in bad] == [
        ("broken.pdf", "unreadable_document"),
        ("cut.zip", "unreadable_document"),
    ]
    assert answer["ignored"] == ["__MACOSX"]
    ledger = await (await client.post("/v1/combine", json=answer)).json()
    assert (len(ledger["rows"]), [each["proved"] for each in ledger["files"]]) == (10, [True, False, False])
    for sent, expected in [
        (form(ZIP, format="csv"), (400, "bad_request")),
        (form(ZIP, schema='{"type": "nothing"}'), (400, "bad_schema")),
        (form(zipped({})), (422, "empty_document")),
    ]:
        assert await refusal(await client.post("/v1/extract", data=sent)) == expected
    assert {path.suffix or path.name for path in service.scratch.iterdir()} <= {"lock", ".sock"}


async def test_a_zip_becomes_a_job_for_each_file_once(start_http):
    _, client = await start_http(wait=False, jobs_on=True, jobs={"max_pending": 2})

    async def send(content, key):
        return await client.post("/v1/jobs", data=form(content), headers={"Idempotency-Key": key})

    assert await refusal(await send(zipped(dict.fromkeys("abc", STATEMENT)), "0")) == (413, "document_too_large")
    first, retry = [(await (await send(ZIP, "1")).json())["jobs"] for _ in range(2)]
    assert [job["id"] for job in first] == [job["id"] for job in retry]
    assert (first[2]["filename"], first[2]["state"], first[2]["error"]["code"]) == (
        "cut.zip",
        "failed",
        "unreadable_document",
    )
    assert await refusal(await send(STATEMENT, "1")) == (409, "idempotency_conflict")
    async with asyncio.timeout(PATIENCE_S):
        while not (done := (await (await client.get("/v1/jobs?state=done")).json())["jobs"]):
            await asyncio.sleep(0.02)
    assert [(job["filename"], job["verification"]) for job in done] == [("2025/März.pdf", "verified")]
    assert len((await (await client.get("/v1/jobs")).json())["jobs"]) == 3


async def test_a_zip_is_unpacked_into_a_form_and_a_document_is_not(start_http):
    _, client = await start_http(wait=False)
    reader = MultipartReader.from_response(await client.post("/v1/unpack", data=form(ZIP)))
    parts = {part.name: await part.read() async for part in reader}
    listing = json.loads(parts.pop("listing"))
    assert [(each["name"], each["error"] and each["error"]["code"]) for each in listing["files"]] == [
        ("2025/März.pdf", None),
        ("broken.pdf", None),
        ("cut.zip", "unreadable_document"),
    ]
    assert (listing["ignored"], parts) == (["__MACOSX"], {"0": STATEMENT, "1": b"%PDF-1.4"})
    for document in (STATEMENT, zipped({"xl/workbook.xml": b""})):
        assert (await client.post("/v1/unpack", data=form(document))).status == 204
    quiet = await client.post("/v1/unpack", data=form(zipped({})), headers={"Prefer": "status-in-header"})
    assert (quiet.headers["X-Status"], await refusal(quiet)) == ("422", (200, "empty_document"))
