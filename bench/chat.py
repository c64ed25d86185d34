"""Chat requests with a schema and a shared prompt: against `llama-server`, and two replicas against one."""

import sys
from statistics import fmean, median

from bench import llama_server
from bench.rig import Finding, chat_run, router_over
from bench.work import Statement

AT_ONCE = 8
ROWS = 3


def batch(number, size=2 * AT_ONCE):
    """No statement comes twice, so only the shared prompt can be in a cache."""
    return [Statement.made_up(1000 * (number + 1) + index, ROWS) for index in range(size)]


async def warm_runs(url, numbers, at_once=AT_ONCE):
    await chat_run(url, batch(0, at_once), at_once)
    return [await chat_run(url, batch(number), at_once) for number in numbers]


def summary(runs):
    seconds, tokens = median(run.seconds for run in runs), median(run.tokens for run in runs)
    return f"{seconds:.3g} s for {tokens:g} tokens, fields right {fmean(run.share_right for run in runs):.0%}"


def speedup(runs, peer_runs):
    return median(run.seconds for run in peer_runs) / median(run.seconds for run in runs)


async def against_llama_server(rig):
    trials = {}
    for settings in llama_server.SETTINGS:
        with llama_server.serving(rig, AT_ONCE, settings) as url:
            trials[tuple(settings)] = (await warm_runs(url, [99]))[0].seconds
        print(f"  llama-server {' '.join(settings)}: {trials[tuple(settings)]:.3g} s", file=sys.stderr)
    best, rounds = min(trials, key=trials.get), range(1, rig.rounds + 1)
    with llama_server.serving(rig, AT_ONCE, best) as url:
        theirs = await warm_runs(url, rounds)
    with router_over([rig.replica(slots=AT_ONCE)]) as router:
        ours = await warm_runs(router.url, rounds)
    detail = f"{summary(ours)}; against {summary(theirs)}, with `{' '.join(best)}`"
    yield Finding("Chat with a schema, 8 at once, against `llama-server`", speedup(ours, theirs), "×", 1.3, detail)


async def two_replicas_against_one(rig):
    runs = []
    for names in ("a", "ab"):
        with router_over([rig.replica(name, slots=4, threads=1, gpus=[]) for name in names]) as router:
            runs.append(await warm_runs(router.url, range(1, rig.rounds + 1)))
    one, two = runs
    detail = f"{summary(two)}; against {summary(one)}"
    yield Finding("Two one-thread CPU replicas against one", speedup(two, one), "×", 1.8, detail)
