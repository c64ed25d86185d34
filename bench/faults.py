"""A seeded fault run: replicas are killed, frozen and reloaded while clients wait or walk away.

A simulation: the router is real and the replicas are stand-ins. Exits with 1 if anything is lost or leaked.
"""

import argparse
import asyncio
import os
import random
import signal
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from tests.harness import RouterProcess, echo_request, eventually

CLIENTS = 24
LEAVING_SHARE = 0.1


def replicas(context):
    return [{"name": f"r{n}", "slots": 4, "stall_s": 2, "context": context if n == 0 else 4096} for n in range(4)]


async def client(session, plans, tally):
    for number, seconds, patience in plans:
        try:
            async with asyncio.timeout(patience):
                response = await session.post("/v1/extract", json=echo_request(f"sleep={seconds:.3f} echo={number}"))
                body = await response.json()
        except TimeoutError:
            tally["left" if patience < 1 else "LOST: no answer"] += 1
        else:
            tally["answered" if body.get("data") == {"echo": str(number)} else f"LOST: {body}"] += 1


async def saboteur(router, chance, tally):
    while True:
        await asyncio.sleep(chance.uniform(0.5, 2))
        fault, index = chance.choice(["killed", "killed", "frozen", "reloaded"]), chance.randrange(4)
        if fault == "reloaded":
            router.configure(replicas(context=4097 + tally[fault]))
            router.process.send_signal(signal.SIGHUP)
            tally[fault] += 1
        elif pids := [r["pid"] for r in (await asyncio.to_thread(router.status))["replicas"] if r["pid"]]:
            with suppress(ProcessLookupError):
                os.kill(pids[index % len(pids)], signal.SIGKILL if fault == "killed" else signal.SIGSTOP)
                tally[fault] += 1


def holdings(router):
    """What the router holds when idle, less what comes on demand and is bounded: readers and kept connections."""
    children = router.children()
    replicas = [child for child in children if "router.workers" not in child.cmdline()]
    # Each has a listening socket, and at most a connection for each slot and one for health checks.
    kept = sum(min(5, sum(bool(c.laddr) for c in child.net_connections("unix")) - 1) for child in replicas)
    descriptors = psutil.Process(router.process.pid).num_fds() - 2 * (len(children) - len(replicas)) - kept
    return {"replica processes": len(replicas), "descriptors": descriptors, **router.status()["slots"]}


async def settle(router):
    """Wait out frozen replicas and reloads."""
    await asyncio.sleep(8)
    await eventually(lambda: router.status()["status"] == "ok")


async def run(router, requests, seed):
    chance, tally = random.Random(seed), Counter()
    plans = iter(
        [
            (number, chance.uniform(0.05, 0.4), chance.uniform(0, 0.3) if chance.random() < LEAVING_SHARE else 120)
            for number in range(requests)
        ]
    )
    await settle(router)
    before = holdings(router)
    faults = asyncio.create_task(saboteur(router, chance, tally))
    async with router.session() as session:
        await asyncio.gather(*(client(session, plans, tally) for _ in range(CLIENTS)))
    faults.cancel()
    await settle(router)
    after = holdings(router)
    tally["calls replayed"] = len(router.logged("call replayed"))
    print(f"{requests} requests, seed {seed} (simulation): {dict(tally)}\nbefore: {before}\nafter:  {after}")
    return before == after and not any(outcome.startswith("LOST") for outcome in tally)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, RouterProcess(Path(folder), replicas(4096)) as router:
        held = asyncio.run(run(router, arguments.requests, arguments.seed))
    sys.exit(0 if held else "Something was lost or leaked.")


if __name__ == "__main__":
    main()
