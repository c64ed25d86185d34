import jsonschema

from bench.sheets.forms import fill
from bench.sheets.saving import as_csv, as_xlsx
from tests.router.http.test_jobs import reaches


async def test_a_workbook_is_extracted_checked_again_and_exported_as_the_api_describes(start_http):
    _, client = await start_http(jobs_on=True)
    export = fill("two_columns", count=10)
    components = (await (await client.get("/openapi.json")).json())["components"]
    job = await (await client.post("/v1/jobs", data=as_xlsx(export))).json()
    stored = (await reaches(client, job, "done"))["result"]
    direct = await (await client.post("/v1/extract", data=as_csv(export))).json()
    assert stored["data"] == direct["data"]
    for result, sheet in ((stored, "two_columns"), (direct, None)):
        jsonschema.validate(result, {"$ref": "#/components/schemas/ExtractResult", "components": components})
        source = result["sources"]["/accounts/0/transactions/0/date"]
        assert (source["sheet"], source["row"], source["column"]) == (sheet, 7, 1)
        assert result["verification"]["status"] == "verified"
        assert (await client.post("/v1/verify", json=result)).headers["X-Verification-Status"] == "reconciled"
        exported = await (await client.post("/v1/export", json=result, params={"format": "csv"})).text()
        assert all(str(day) in exported for day, *_ in export.truth)
