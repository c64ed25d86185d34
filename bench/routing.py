"""The router's own cost, and how well it fills a mixed pool. Simulations: the replicas are stand-ins."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from statistics import median, quantiles

from bench.rig import Finding, router_over
from replica.protocol import Call, Message
from tests.standins.router import REPLICA_COMMAND

SLOTS = 4
CALL_S = 0.25
# Four replicas of each speed; the slowest takes three times as long as the fastest.
PACES = [1, 1.5, 2, 3] * 4
CAPACITY = sum(SLOTS / (CALL_S * pace) for pace in PACES)
# Round-robin gives the slowest replicas a sixteenth each, and they can carry 53% of the pool's capacity that way.
# Above that its queues grow without end, so the latencies are compared just below.
LOAD = 0.5
SECONDS = 8


def chat(session, orders):
    async def ask():
        async with session.post("/v1/chat/completions", json={"messages": [{"role": "user", "content": orders}]}) as r:
            assert r.status == 200
            await r.read()

    return ask


def direct(client, orders):
    return lambda: client.call(Call(messages=[Message(role="user", content=orders)]), "bench")


async def timed(ask):
    started = time.perf_counter()
    await ask()
    return time.perf_counter() - started


async def added_latency(rig):
    with router_over([{"name": "a"}]) as router:
        socket = str(router.folder / "direct.sock")
        async with router.session() as session, rig.bare_replica(REPLICA_COMMAND, slots=1, socket=socket) as client:
            pairs = [(await timed(chat(session, "x")), await timed(direct(client, "x"))) for _ in range(1000)]
    through, without = (1000 * median(times) for times in zip(*pairs, strict=True))
    detail = f"{through:.2f} ms through it, {without:.2f} ms straight to a stand-in; medians of 1,000"
    yield Finding("Latency that the router adds", through - without, " ms", 2, detail, lower_is_better=True)


async def saturated_rate(ask):
    """Answers a second, with twice as many clients as slots, once the pool is full."""
    start, answered = time.perf_counter() + 1, []

    async def client():
        while time.perf_counter() < start + SECONDS:
            await ask()
            answered.append(time.perf_counter())

    await asyncio.gather(*(client() for _ in range(2 * SLOTS * len(PACES))))
    return sum(start <= moment < start + SECONDS for moment in answered) / SECONDS


async def p95_under_load(asks, seed):
    """Poisson arrivals, handed to `asks` in turn."""
    chance, requests, due = random.Random(seed), [], time.perf_counter()
    for number in range(int(LOAD * CAPACITY * SECONDS)):
        due += chance.expovariate(LOAD * CAPACITY)
        await asyncio.sleep(due - time.perf_counter())
        requests.append(asyncio.create_task(timed(asks[number % len(asks)])))
    return quantiles(await asyncio.gather(*requests), n=20)[-1]


def queued(ask):
    slots = asyncio.Semaphore(SLOTS)

    async def ask_in_turn():
        async with slots:
            await ask()

    return ask_in_turn


async def mixed_pool(rig):
    names, orders, rounds = [f"slow{pace}-{n}" for n, pace in enumerate(PACES)], f"sleep={CALL_S}", range(rig.rounds)
    with router_over([{"name": name, "slots": SLOTS} for name in names]) as router:
        async with router.session() as session:
            rate = median([await saturated_rate(chat(session, orders)) for _ in rounds])
            ours = median([await p95_under_load([chat(session, orders)], seed) for seed in rounds])
    async with AsyncExitStack() as stack:
        replicas = [rig.bare_replica(REPLICA_COMMAND, name=name, slots=SLOTS) for name in names]
        asks = [queued(direct(await stack.enter_async_context(replica), orders)) for replica in replicas]
        theirs = median([await p95_under_load(asks, seed) for seed in rounds])
    detail = f"{rate:.0f} of {CAPACITY:.0f} calls a second"
    yield Finding("16 stand-ins of mixed speeds: capacity used (simulation)", 100 * rate / CAPACITY, "%", 95, detail)
    detail = f"{ours:.2f} s against {theirs:.2f} s, at {LOAD:.0%} load, which round-robin makes 94% on the slowest"
    yield Finding("The same: p95 latency over round-robin's", ours / theirs, "×", 1, detail, lower_is_better=True)
