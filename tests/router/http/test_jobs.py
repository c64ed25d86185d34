import asyncio
import io

import aiohttp

from router.system.keys import load_keys
from tests.generator import generate
from tests.harness import echo_request, eventually, stand_in_model


async def submit(client, orders, **options):
    return await (await client.post("/v1/jobs", json=echo_request(orders), **options)).json()


async def reaches(client, job, state):
    while (seen := await (await client.get(f"/v1/jobs/{job['id']}")).json())["state"] != state:
        assert seen["state"] in ("queued", "running"), seen
        await asyncio.sleep(0.02)
    return seen


async def test_a_locked_statement_is_done_in_every_format_and_its_password_never_stored(
    start_http, tmp_path, monkeypatch
):
    service, client = await start_http(jobs_on=True)
    may_run, extract = asyncio.Event(), service.extractor.extract

    async def held(*arguments):
        await may_run.wait()
        return await extract(*arguments)

    monkeypatch.setattr(service.extractor, "extract", held)
    sample = generate(1, password="open-sesame")

    async def post(password):
        form = aiohttp.FormData({"password": password})
        form.add_field("file", io.BytesIO(sample.pdf), filename="may.pdf")
        return await client.post("/v1/jobs", data=form)

    assert (await (await post("wrong")).json())["error"]["code"] == "wrong_password"
    accepted = await post("open-sesame")
    stored = [path.read_bytes() for path in (tmp_path / "state").rglob("*") if path.is_file()]
    may_run.set()
    assert accepted.status == 202 and not any(b"open-sesame" in content for content in stored)
    job = await reaches(client, await accepted.json(), "done")
    assert (job["filename"], job["verification"], job["result"]["verification"]["status"]) == (
        "may.pdf",
        *["verified"] * 2,
    )
    for form, start in [
        ("csv", b"\xef\xbb\xbfdate"),
        ("xlsx", b"PK"),
        ("ofx", b"<?xml"),
        ("journal", b"; "),
        ("bank-csv&date_format=yyyy-mm-dd&account=1", b"Date,Description,Amount\r\n20"),
    ]:
        assert (await (await client.get(f"/v1/jobs/{job['id']}?format={form}")).read()).startswith(start)


async def test_a_bad_document_fails_its_job_with_the_usual_error(start_http):
    _, client = await start_http(jobs_on=True)
    job = await reaches(client, await (await client.post("/v1/jobs", data=b"A letter.")).json(), "failed")
    assert (job["error"]["code"], job["result"]) == ("not_a_statement", None)
    assert (await client.get(f"/v1/jobs/{job['id']}?format=csv")).status == 409


async def test_a_retry_gets_the_same_job_and_another_request_a_conflict(start_http):
    _, client = await start_http(jobs_on=True)
    key = {"headers": {"Idempotency-Key": "once"}}
    first, second = await asyncio.gather(submit(client, "echo=a", **key), submit(client, "echo=a", **key))
    assert first["id"] == second["id"]
    assert (await submit(client, "echo=b", **key))["error"]["code"] == "idempotency_conflict"


async def test_delete_cancels_and_then_erases(start_http, tmp_path):
    service, client = await start_http(jobs_on=True)
    job, seats = await submit(client, "sleep=600"), service.fleet.supervisors[0].seats
    await eventually(lambda: seats.holders)
    assert (await reaches(client, job, "running"))["progress"] == {"calls_done": 0, "calls_planned": 1}
    assert (await (await client.delete(f"/v1/jobs/{job['id']}")).json())["state"] == "cancelled"
    await eventually(lambda: not seats.holders)
    assert not list((tmp_path / "state/jobs.uploads").iterdir())
    assert [(await client.delete(f"/v1/jobs/{job['id']}")).status for _ in range(2)] == [200, 404]


async def test_listing_is_paged_and_a_job_is_seen_only_by_its_key_name(start_http, tmp_path):
    (tmp_path / "keys.txt").write_text("books one\nbooks two\naudit three")
    service, client = await start_http(jobs_on=True, server={"api_keys_file": "keys.txt"})
    service.keys = load_keys(service.settings.server)
    one, two, three = ({"headers": {"Authorization": f"Bearer {key}"}} for key in ("one", "two", "three"))
    ids = [(await submit(client, "echo=a", **one))["id"] for _ in range(3)]
    first = await (await client.get("/v1/jobs?limit=2", **two)).json()
    last = await (await client.get(f"/v1/jobs?limit=2&cursor={first['next']}", **two)).json()
    assert ([job["id"] for job in first["jobs"] + last["jobs"]], last["next"]) == (ids[::-1], None)
    assert (await (await client.get("/v1/jobs", **three)).json())["jobs"] == []
    assert [(await method(f"/v1/jobs/{ids[0]}", **three)).status for method in (client.get, client.delete)] == [404] * 2


async def test_an_interactive_request_goes_before_a_waiting_job(start_http):
    service, client = await start_http({"slots": 1}, jobs_on=True)
    running = await submit(client, "sleep=600")
    await submit(client, "sleep=600")
    await eventually(lambda: len(service.fleet.books.waiting) == 1)
    interactive = asyncio.create_task(client.post("/v1/extract", json=echo_request("echo=first")))
    await eventually(lambda: len(service.fleet.books.waiting) == 2)
    await client.delete(f"/v1/jobs/{running['id']}")
    assert (await interactive).status == 200


async def test_jobs_for_a_dead_model_do_not_hold_up_the_others(start_http, tmp_path, monkeypatch):
    monkeypatch.setattr("router.pool.supervisor.BACKOFF_S", ())
    dead = {"name": "broken", "model": stand_in_model(tmp_path, "dead"), "slots": 1}
    _, client = await start_http({"slots": 1}, dead, jobs_on=True)
    for _ in range(4):
        stuck = await (await client.post("/v1/jobs", json=echo_request("x") | {"model": "dead"})).json()
    await reaches(client, await submit(client, "echo=a"), "done")
    await reaches(client, stuck, "queued")


async def test_a_cancelled_jobs_key_is_free_again(start_http):
    _, client = await start_http(jobs_on=True)
    key = {"headers": {"Idempotency-Key": "once"}}
    await client.delete(f"/v1/jobs/{(await submit(client, 'sleep=600', **key))['id']}")
    assert (await reaches(client, await submit(client, "echo=b", **key), "done"))["result"]["data"] == {"echo": "b"}
