"""A statement from PDF to JSON, against what users run today: one `Llama`, one request at a time."""

import time
from statistics import fmean, median

from llama_cpp import Llama

from bench.rig import CONTEXT, Finding, router_over
from bench.work import Statement

ROWS = 12


def with_one_llama(rig, statements):
    options = {"n_threads": rig.threads, "n_threads_batch": rig.threads, "n_gpu_layers": -1 if rig.gpu else 0}
    llama = Llama(str(rig.model), n_ctx=CONTEXT, verbose=False, **options)
    for statement in statements:
        # It gets the table as clean text, for nothing: reading the PDF is counted only against slotwise.
        messages, schema = statement.chat()
        started = time.perf_counter()
        form = {"type": "json_object", "schema": schema}
        answer = llama.create_chat_completion(messages, response_format=form, temperature=0)
        yield time.perf_counter() - started, statement.score(answer["choices"][0]["message"]["content"]), ""
    llama.close()


async def with_slotwise(session, strategy, statement):
    content, started = statement.pdf(), time.perf_counter()
    result = await (await session.post("/v1/extract", data=content, params={"strategy": strategy})).json()
    seconds = time.perf_counter() - started
    return seconds, statement.share_right(result["data"]["accounts"][0]["transactions"]), result["usage"]


async def measure(rig):
    # The first statement warms each contender up, and is not counted.
    statements = [Statement.made_up(seed, ROWS) for seed in range(1, rig.rounds + 2)]
    peer_s, peer_right, _ = zip(*list(with_one_llama(rig, statements))[1:], strict=True)
    with router_over([rig.replica(slots=8)]) as router:
        async with router.session() as session:
            for strategy, target in (("auto", 200), ("model", 5)):
                runs = [await with_slotwise(session, strategy, statement) for statement in statements]
                seconds, right, usages = zip(*runs[1:], strict=True)
                detail = (
                    f"{median(seconds):.3g} s against {median(peer_s):.3g} s; fields right {fmean(right):.0%} against "
                    f"{fmean(peer_right):.0%}; {median(usage['model_calls'] for usage in usages):g} model calls"
                )
                work = f"A statement, `{strategy}`, against one `Llama`"
                yield Finding(
                    work,
                    median(peer_s) / median(seconds),
                    "×",
                    target,
                    detail,
                    as_right=fmean(right) >= fmean(peer_right),
                )
