"""The service as a real process, for tests and benchmarks."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import aiohttp
import psutil

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
SLOTWISE = [sys.executable, "-m", "router"]
ECHO_SCHEMA = {"type": "object", "properties": {"echo": {"type": "string"}}, "required": ["echo"]}
PATIENCE_S = 120
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return result


async def eventually(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def echo_request(orders):
    """A body for `/v1/extract` that makes one call, which a stand-in replica obeys."""
    return {"text": orders, "schema": ECHO_SCHEMA, "grounded": False}


def stand_in_model(folder, name="tiny"):
    path = folder / f"{name}.gguf"
    path.write_bytes(b"GGUF")
    return str(path)


def to_toml(settings):
    def table(header, values):
        return "\n".join([header, *(f"{key} = {json.dumps(value)}" for key, value in values.items())])

    tables = [table(f"[{name}]", values) for name, values in settings.items() if name != "replicas"]
    return "\n\n".join(tables + [table("[[replicas]]", replica) for replica in settings["replicas"]]) + "\n"


class RouterProcess:
    """A context manager. Replicas that name no model are stand-ins."""

    def __init__(self, folder, replicas, *, environment=None, wrapper=(), key=None, **tables):
        self.folder = folder
        self.config = folder / "slotwise.toml"
        self.headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._log = folder / "router.log"
        self._environment = os.environ | (environment or {})
        real = [*SLOTWISE, "serve", "--config"] if "model" in replicas[0] else None
        self._command = [*wrapper, *(real or [sys.executable, "-m", "tests.standins.router"]), str(self.config)]
        self.configure(replicas, **tables)

    def configure(self, replicas, server=None, **tables):
        server = {"port": 0, "state_dir": "state"} | (server or {})
        replicas = [{"model": stand_in_model(self.folder)} | replica for replica in replicas]
        self.config.write_text(to_toml({"server": server, **tables, "replicas": replicas}))

    def __enter__(self):
        try:
            self.start()
            self.wait_listening()
            wait_until(lambda: all(replica["state"] != "starting" for replica in self.status()["replicas"]))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(self._command, stderr=log, cwd=ROOT, env=self._environment)

    def wait_listening(self):
        wait_until(lambda: self.logged("listening") or self.process.poll() is not None)
        assert self.logged("listening"), self.log_text
        self.url = self.logged("listening")[0]["url"]

    @property
    def log_text(self):
        return self._log.read_text()

    def logged(self, event):
        lines = [json.loads(line) for line in self.log_text.split("\n")[:-1] if line.startswith("{")]
        return [line for line in lines if line["event"] == event]

    def status(self):

        with OPENER.open(urllib.request.Request(f"{self.url}/status", headers=self.headers), timeout=30) as response:
            return json.load(response)

    def session(self):
        return aiohttp.ClientSession(self.url, headers=self.headers, connector=aiohttp.TCPConnector(limit=0))

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)
