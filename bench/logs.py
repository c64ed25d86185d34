"""A log of 2,000 lines into a schema: against `llama-server`, which writes every item out."""

import asyncio
import json
import sys
import time
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import aiohttp
import psutil

from bench import llama_server, log_forms
from bench.rig import Finding, router_over

LINES = 2000
SLOTS = 4
# Lines to a request. Each is tried on enough lines to fill the slots.
CHUNKS = (1, 4, 8)
FEWEST_TRIED, TRIED_LINES, TIMED_LINES = 16, SLOTS * max(CHUNKS), 64
# So many of the log's last lines are shown to the peer with their right answers. slotwise gets no examples.
EXAMPLES = 3
# Of two trials whose F1 is this close, the faster is the better.
NOISE = 0.02
# The longest answer that the peer may write, in tokens for each character of its lines.
TOKENS_PER_CHARACTER = 2


class Trial(NamedTuple):
    seconds_a_line: float
    f1: float
    # On a machine that does other work, this is the steadier figure.
    cpu_seconds_a_line: float


def _cpu_seconds():
    """Of all the processes that the benchmark has started, which are the contender's."""
    seconds = 0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            times = child.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds


async def against_llama_server(rig):
    log = log_forms.given(*rig.log_files) if rig.log_files else log_forms.made_up("compact", LINES)
    lines = log.text.splitlines()
    if len(lines) != len(log.items) or len(lines) < TRIED_LINES + TIMED_LINES + EXAMPLES + SLOTS:
        raise ValueError("the log needs one expected item for each line, and enough lines for the peer's trials")
    ours, tokens = await _ours(rig, log)
    settings, chunk = await _best_way(rig, log)
    with llama_server.serving(rig, SLOTS, settings) as url:
        await _warm(url, log)
        theirs = await _theirs(url, log, range(TRIED_LINES, TRIED_LINES + TIMED_LINES), chunk)
    seconds, scaled = (trial.seconds_a_line * len(lines) for trial in (ours, theirs))
    cpu, cpu_scaled = (trial.cpu_seconds_a_line * len(lines) for trial in (ours, theirs))
    detail = (
        f"{seconds:.3g} s and {tokens:,} computed tokens against {scaled:,.0f} s, scaled up from {TIMED_LINES} "
        f"lines; CPU time {cpu:.3g} s against {cpu_scaled:,.0f} s; F1 {ours.f1:.3f} against {theirs.f1:.3f}; "
        f"{chunk} to a request, `{' '.join(settings)}`; one run"
    )
    work = f"A log of {len(lines):,} lines, against `llama-server`"
    yield Finding(work, scaled / seconds, "×", 25, detail, as_right=ours.f1 >= theirs.f1)


async def _ours(rig, log):
    """The whole file, through a service that has seen no log yet. Also returns the tokens computed."""
    with router_over([rig.replica(slots=SLOTS)]) as router:
        async with router.session() as session:
            started, used = time.perf_counter(), _cpu_seconds()
            request = {"data": log.text.encode(), "params": {"schema": json.dumps(log.schema)}}
            response = await session.post("/v1/extract", **request, timeout=aiohttp.ClientTimeout(3600))
            response.raise_for_status()
            result = await response.json()
            seconds, used = time.perf_counter() - started, _cpu_seconds() - used
    usage = result["usage"]
    tokens = usage["prompt_tokens"] - usage["cached_tokens"] + usage["completion_tokens"]
    return Trial(seconds / len(log.items), log.f1(result["data"][log.name]), used / len(log.items)), tokens


async def _best_way(rig, log):
    """The peer's best lines to a request in the first setting that starts, and then its best settings for those."""
    trials = {}
    for settings in llama_server.SETTINGS:
        try:
            with llama_server.serving(rig, SLOTS, settings) as url:
                await _warm(url, log)
                for chunk in [_best(trials)[1]] if trials else CHUNKS:
                    part = range(max(SLOTS * chunk, FEWEST_TRIED))
                    trials[tuple(settings), chunk] = trial = await _theirs(url, log, part, chunk)
                    print(f"  llama-server {' '.join(settings)}, {chunk} to a request: {trial}", file=sys.stderr)
        except ChildProcessError as error:
            print(f"  llama-server {' '.join(settings)} does not start: {error}", file=sys.stderr)
    if not trials:
        raise ChildProcessError("the peer does not start")
    return _best(trials)


def _best(trials):
    """The fastest of the most accurate."""
    best = max(trial.f1 for trial in trials.values())
    return min((way for way in trials if trials[way].f1 >= best - NOISE), key=lambda way: trials[way].seconds_a_line)


async def _warm(url, log):
    """Gets the shared prompt into each slot's cache, untimed."""
    last = len(log.items) - EXAMPLES
    await _theirs(url, log, range(last - SLOTS, last), 1)


async def _theirs(url, log, part, chunk):
    """The peer on `part` of the lines. Its schema fixes the number of items, so it cannot skip a line or stop early."""
    lines, turns = log.text.splitlines(), asyncio.Semaphore(SLOTS)
    item = log.schema["properties"][log.name]["items"]
    item = item | {"required": list(item["properties"]), "additionalProperties": False}
    task = f"Give a JSON array with one object for each line of the log. Copy values exactly.\n{json.dumps(item)}"
    examples = [
        {"role": "system", "content": task},
        {"role": "user", "content": "\n".join(lines[-EXAMPLES:])},
        {"role": "assistant", "content": json.dumps(log.items[-EXAMPLES:])},
    ]

    async def ask(session, own):
        schema, text = {"type": "array", "items": item, "minItems": len(own), "maxItems": len(own)}, "\n".join(own)
        request = {
            "messages": [*examples, {"role": "user", "content": text}],
            "response_format": {"type": "json_schema", "json_schema": {"name": "items", "schema": schema}},
            "temperature": 0,
            "max_tokens": TOKENS_PER_CHARACTER * len(text),
        }
        async with turns, session.post("/v1/chat/completions", json=request) as response:
            body = await response.json()
        try:
            return json.loads(body["choices"][0]["message"]["content"])
        except ValueError:  # It was cut off.
            return [{}] * len(own)

    async with aiohttp.ClientSession(url, timeout=aiohttp.ClientTimeout(3600), raise_for_status=True) as session:
        started, used = time.perf_counter(), _cpu_seconds()
        answers = await asyncio.gather(*(ask(session, lines[at : at + chunk]) for at in part[::chunk]))
    seconds, used = time.perf_counter() - started, _cpu_seconds() - used
    wanted = replace(log, items=log.items[part.start : part.stop])
    return Trial(seconds / len(part), wanted.f1([item for answer in answers for item in answer]), used / len(part))
