"""What the measurements share: the host, the processes to start, and the form of a finding."""

import asyncio
import tempfile
import time
from contextlib import aclosing, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import aiohttp

from replica.protocol import Launch
from router.pool.client import ReplicaClient
from router.pool.places import pinned_environment
from router.system.processes import kill, python_command, spawn
from tests.harness import RouterProcess

CONTEXT = 2048


@dataclass(frozen=True)
class Rig:
    model: Path
    threads: int
    # The UUID of the card that every contender uses in turn, if there is one.
    gpu: str | None
    rounds: int
    llama_server: Path | None
    slot_counts: tuple[int, ...] = (1, 4, 8, 16, 32)
    # A log, its schema and the expected result.
    log_files: list[Path] | None = None

    def replica(self, name="r", **settings):
        placed = {"gpus": [self.gpu]} if self.gpu else {}
        return {"name": name, "model": str(self.model), "threads": self.threads, "context": CONTEXT} | placed | settings

    @asynccontextmanager
    async def bare_replica(self, command=None, **settings):
        """A replica with no router before it."""
        given = {"name": "r", "model_path": str(self.model), "context": CONTEXT, "threads": self.threads}
        launch = Launch(**given | {"gpus": int(bool(self.gpu)), "child": True} | settings)
        environment = pinned_environment([self.gpu] if self.gpu else [])
        with tempfile.NamedTemporaryFile() as log:
            process = await spawn(command or python_command("replica"), environment, stderr=log.fileno())
            try:
                process.stdin.write(launch.model_dump_json().encode() + b"\n")
                address = (await process.stdout.readline()).decode().strip()
                assert address, last_lines(log)
                async with aclosing(ReplicaClient(address)) as client:
                    yield client
            finally:
                await kill(process)


def last_lines(log):
    return Path(log.name).read_text(errors="replace")[-1000:]


@dataclass(frozen=True)
class Finding:
    work: str
    value: float
    unit: str
    target: float
    detail: str
    lower_is_better: bool = False
    # Speed counts only with answers that are no worse than the peer's.
    as_right: bool = True

    @property
    def met(self):
        return self.margin >= 1 and self.as_right

    @property
    def margin(self):
        """1 is on target, and more is better."""
        return self.target / max(self.value, 1e-9) if self.lower_is_better else self.value / self.target

    @property
    def figure(self):
        return f"{float(f'{self.value:.3g}'):,g}{self.unit}"

    def row(self):
        target = f"{'≤' if self.lower_is_better else '≥'} {self.target:g}{self.unit}"
        verdict = "" if self.met else " (missed)" if self.as_right else " (missed: less accurate)"
        return f"| {self.work} | {target} | **{self.figure}**{verdict} | {self.detail} |"


@dataclass(frozen=True)
class Run:
    seconds: float
    share_right: float
    tokens: int


@contextmanager
def router_over(replicas, **tables):
    with tempfile.TemporaryDirectory() as folder, RouterProcess(Path(folder), replicas, **tables) as router:
        if reasons := [replica["reason"] for replica in router.status()["replicas"] if replica["state"] != "ready"]:
            raise ChildProcessError(reasons[0])
        yield router


async def chat_run(url, statements, at_once):
    """The same chat requests to any server with OpenAI's API."""
    turns = asyncio.Semaphore(at_once)

    async def ask(session, statement):
        messages, schema = statement.chat()
        form = {"type": "json_schema", "json_schema": {"name": "statement", "schema": schema}}
        request = {"messages": messages, "response_format": form, "temperature": 0, "max_tokens": 1000}
        async with turns, session.post("/v1/chat/completions", json=request) as response:
            body = await response.json()
        return statement.score(body["choices"][0]["message"]["content"]), body["usage"]["completion_tokens"]

    async with aiohttp.ClientSession(url, timeout=aiohttp.ClientTimeout(3600), raise_for_status=True) as session:
        started = time.perf_counter()
        scores, tokens = zip(*await asyncio.gather(*(ask(session, s) for s in statements)), strict=True)
    return Run(time.perf_counter() - started, fmean(scores), sum(tokens))
