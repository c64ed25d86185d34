"""A real Ray cluster on one machine. Its GPUs are declared and reported by the stand-in NVML; the CPU computes."""

import asyncio
import os
import secrets
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.harness import RouterProcess, eventually, gone, wait_until

pytestmark = pytest.mark.cluster

ADDRESS = "127.0.0.1:6379"
OFFLINE = {"RAY_USAGE_STATS_ENABLED": "0"}
REQUEST = {"text": "The parcel is red.", "schema": {"enum": ["red", "green"]}, "grounded": False}


def kill_node(node):
    """As a power cut would: every process at once, with no goodbye."""
    if node.poll() is None:
        for process in [psutil.Process(node.pid), *psutil.Process(node.pid).children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        node.wait()


@contextmanager
def ray_node(log, environment, *arguments):
    sizes = ["--num-cpus=2", "--object-store-memory=100000000", "--disable-usage-stats", "--block"]
    with log.open("w") as output:
        command = [Path(sys.executable).with_name("ray"), "start", *arguments, *sizes]
        node = subprocess.Popen(command, env=os.environ | environment, stdout=output, stderr=output)
    try:
        wait_until(lambda: "Ray runtime started" in log.read_text() or node.poll() is not None)
        assert node.poll() is None, log.read_text()
        yield node
    finally:
        kill_node(node)


async def test_a_node_dies_under_load_and_another_joins(tmp_path, nvml, starter):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this through `make test-cluster`"
    common = {"model": str(starter), "copies": 1, "gpu_layers": 0, "slots": 2, "context": 512}
    replicas = [common | {"name": "pair", "gpus_each": 2}, common | {"name": "single", "gpus_each": 1}]
    with ExitStack() as stack:
        # Ray's socket paths do not fit under pytest's long folder names.
        environment = nvml | OFFLINE | {"RAY_TMPDIR": stack.enter_context(tempfile.TemporaryDirectory())}
        environment |= {"PYTHONUNBUFFERED": "1", "RAY_AUTH_TOKEN": secrets.token_hex()}

        def join(name, *arguments):
            return stack.enter_context(ray_node(tmp_path / f"{name}.log", environment, *arguments))

        # The second node joins once the single replica is on the head, so that it has room for the pair.
        join("head", "--head", "--include-dashboard=false", "--num-gpus=1")
        router = RouterProcess(tmp_path, replicas, environment=environment, cluster={"address": ADDRESS})
        router.start()
        stack.push(router)
        router.wait_listening()
        wait_until(lambda: router.status()["status"] == "degraded")
        doomed = join("second", f"--address={ADDRESS}", "--num-gpus=2")
        wait_until(lambda: all(replica["host_gpus"] for replica in router.status()["replicas"]))
        pair, single = router.status()["replicas"]
        assert (sorted(pair["gpus"]), single["gpus"]) == (["GPU-aaaa", "GPU-bbbb"], ["GPU-aaaa"])
        assert (pair["host"], pair["host_gpus"][0]["name"]) == (socket.gethostname(), "Stand-in 3070")

        statuses, running = [], True

        async def client(session):
            while running:
                async with session.post("/v1/extract", json=REQUEST) as response:
                    statuses.append(response.status)

        async with router.session() as session:
            clients = asyncio.gather(*(client(session) for _ in range(6)))
            await eventually(lambda: len(statuses) > 10)
            kill_node(doomed)
            await eventually(lambda: router.status()["slots"]["total"] == 2)
            await asyncio.to_thread(join, "third", f"--address={ADDRESS}", "--num-gpus=2")
            await eventually(lambda: router.status()["slots"]["total"] == 4)
            before = router.status()["replicas"][0]["completed"]
            await eventually(lambda: router.status()["replicas"][0]["completed"] > before)
            running = False
            await clients
        assert set(statuses) == {200} and router.logged("call replayed")

        pids = [replica["pid"] for replica in router.status()["replicas"]]
        router.process.kill()
        wait_until(lambda: all(map(gone, pids)))
