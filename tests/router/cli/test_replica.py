import subprocess

import aiohttp

from tests.harness import SLOTWISE, RouterProcess, eventually, free_port


async def test_a_router_reaches_a_real_replica_by_url_and_others_need_its_token(tmp_path, starter):
    (tmp_path / "token").write_text("s3cret\n")
    url = f"http://127.0.0.1:{free_port()}"
    entry = {"name": "far", "model": "starter", "url": url, "token_file": "token", "slots": 1, "threads": 1}
    router = RouterProcess(tmp_path, [entry])
    with subprocess.Popen([*SLOTWISE, "replica", "--config", router.config, "far"]) as replica:  # noqa: ASYNC220
        try:
            with router:
                async with router.session() as session, aiohttp.ClientSession() as stranger:
                    request = {"text": "Yes.", "schema": {"type": "boolean"}, "grounded": False}
                    assert (await session.post("/v1/extract", json=request)).status == 200
                    assert (await stranger.get(f"{url}/info")).status == 401
                assert router.status()["replicas"][0]["pid"] == replica.pid
                replica.kill()
                await eventually(lambda: router.status()["status"] == "unavailable")
        finally:
            replica.kill()
