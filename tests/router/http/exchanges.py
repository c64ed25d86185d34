"""Both ends of an upload, for the tests of several routes."""

import io

import aiohttp


def form(content, **fields):
    data = aiohttp.FormData(fields, default_to_multipart=True)
    if content is not None:
        data.add_field("file", io.BytesIO(content), filename="any.name")
    return data


async def refusal(response):
    error = (await response.json())["error"]
    assert error["request_id"] == response.headers["X-Request-Id"]
    return response.status, error["code"]
