import json

from extraction.hints import Hints
from tests.harness import EXAMPLES, echo_request
from tests.router.http.exchanges import form, refusal
from tests.router.http.test_jobs import reaches

HINTS = {"columns": [{"heading": "Débit", "role": "debit"}, {"position": 1, "role": "date"}], "opening_balance": 0}
STATEMENT = (EXAMPLES / "statement.pdf").read_bytes()


def hints_read_with(service, monkeypatch):
    seen, extract = [], service.extractor.extract

    async def noted(path, options, ticket):
        seen.append(options.hints)
        return await extract(path, options, ticket)

    monkeypatch.setattr(service.extractor, "extract", noted)
    return seen


async def test_hints_reach_the_reader_from_a_form_a_query_a_json_body_and_a_stored_job(start_http, monkeypatch):
    service, client = await start_http(jobs_on=True)
    seen, text = hints_read_with(service, monkeypatch), json.dumps(HINTS)
    await client.post("/v1/extract", data=form(b"x", hints=text))
    await client.post("/v1/extract", data=b"x", params={"hints": text})
    await client.post("/v1/extract", json={"text": "x", "hints": HINTS})
    job = await client.post("/v1/jobs", data=form(STATEMENT, hints=text, strategy="layout"))
    await reaches(client, await job.json(), "done")
    assert seen == [Hints(**HINTS)] * 4


async def test_an_idempotency_key_holds_for_the_same_hints_however_they_are_written(start_http):
    _, client = await start_http(jobs_on=True)
    statuses = []
    for hints in ('{"year": 2024, "currency": "usd"}', '{"currency":"USD","year":2024}', '{"year": 2024}', ""):
        response = await client.post("/v1/jobs", data=form(b"x", hints=hints), headers={"Idempotency-Key": "k"})
        statuses.append(response.status)
    assert statuses == [202, 202, 409, 409]


async def test_bad_hints_and_hints_with_a_schema_are_refused(start_http):
    _, client = await start_http(jobs_on=True, wait=False)
    for route in ("/v1/extract", "/v1/jobs"):
        for body, told in [
            ({"text": "x", "hints": {"year": 24}}, "`hints.year`"),
            (echo_request("x") | {"hints": HINTS}, "`hints` are for statements"),
        ]:
            response = await client.post(route, json=body)
            assert await refusal(response) == (400, "bad_request") and told in await response.text()
