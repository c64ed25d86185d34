import subprocess
import sys

from router.http.app import make_runner
from router.http.openapi import OPERATIONS
from tests.harness import RouterProcess


async def test_every_route_is_described(start_service):
    routes = make_runner(await start_service(wait=False)).app.router.routes()
    served = {(route.method.lower(), route.resource.canonical) for route in routes if route.method != "HEAD"}
    assert {path for _, path in served - OPERATIONS.keys()} <= {"/", "/static/{name}", "/openapi.json"}
    assert OPERATIONS.keys() <= served


def test_schemathesis_finds_no_server_error_and_no_undescribed_answer(tmp_path):
    checks = "not_a_server_error,response_schema_conformance,content_type_conformance"
    with RouterProcess(tmp_path, [{"name": "a"}]) as router:
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{router.url}/openapi.json", "--checks", checks]
        # `min_free` asks for a 503, so /status is left to its own test.
        options = ["--seed=1", "--max-examples=15", "--phases=fuzzing", "--exclude-path=/status"]
        run = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert len(router.logged("request")) > 50
