import json

import pytest

from extraction.errors import ExtractionError
from tests.harness import echo_request
from tests.router.http.exchanges import form, refusal
from tests.router.http.test_jobs import reaches

NAMES = tuple(f"Kind {number}" for number in range(40))


def options_read_with(service, monkeypatch):
    """The options of each request. None is read, so no worker has to start."""
    seen = []

    async def noted(path, options, *rest, **named):
        seen.append(options)
        raise ExtractionError("not_a_statement", "Not read.")

    monkeypatch.setattr(service.reading, "read", noted)
    return seen


async def test_categories_come_in_every_form_and_bad_ones_are_refused(start_http, monkeypatch):
    service, client = await start_http(wait=False, jobs_on=True)
    seen, repeated = options_read_with(service, monkeypatch), form(b"x")
    for name in NAMES:
        repeated.add_field("categories", name)
    await client.post("/v1/extract", data=repeated)
    await client.post("/v1/extract", data=form(b"x", categories=",".join(NAMES)))
    await client.post("/v1/extract", data=b"x", params=[("categories", name) for name in NAMES])
    await client.post("/v1/extract", json={"text": "x", "categories": NAMES})
    job = await (await client.post("/v1/jobs", data=form(b"x", categories=json.dumps(NAMES)))).json()
    await reaches(client, job, "failed")
    assert [options.categories for options in seen] == [NAMES] * 5
    for body, told in [
        ({"text": "x", "categories": "a,A"}, "`categories`: names 1 and 2"),
        ({"text": "x", "words": "all"}, "`words`"),
        (echo_request("x") | {"categories": ["a"]}, "`categories` are for statements"),
    ]:
        response = await client.post("/v1/extract", json=body)
        assert await refusal(response) == (400, "bad_request") and told in await response.text()


async def test_the_default_of_words_yields_to_the_request_and_to_layout(start_http, monkeypatch):
    service, client = await start_http(wait=False, statements={"words": "model"})
    seen = options_read_with(service, monkeypatch)
    for fields in ({}, {"words": "rules"}, {"strategy": "layout"}, {"strategy": "layout", "words": "model"}):
        await client.post("/v1/extract", data=form(b"x", **fields))
    assert [options.words == "model" for options in seen] == [True, False, False, True]


@pytest.mark.parametrize(
    ("replica", "setting", "words"),
    [
        ({}, {}, "rules"),
        ({"gpus": [0]}, {}, "model"),
        ({"gpus": [0]}, {"words": "rules"}, "rules"),
        ({"gpus": [0], "gpu_layers": 9}, {}, "rules"),
        ({"gpus": [0], "model": "starter"}, {}, "rules"),
    ],
)
async def test_words_default_to_the_model_only_for_a_capable_one_on_a_gpu(start_http, replica, setting, words):
    _, client = await start_http(replica, wait=False, statements=setting)
    assert list((await (await client.get("/status")).json())["words"].values()) == [words]
