"""A stand-in replica process: the real protocol over a real socket, with no model.

A call's last message steers it. `sleep=0.2` takes that long, `crash` kills the process, `refuse` fails the call,
and `flood` streams without end. `abort` logs a cause and drops the connection, but the process lingers, as when it
dumps core. The reply is `{"echo": WORD}`, with the word that follows `echo=`. Of a call's choices, that word or
else the first is nine times as likely as each other one. A replica named `broken…` never loads, one named `fragile…`
aborts at every call, and one named `slow2.5…` takes 2.5 times as long.
"""

import asyncio
import json
import os
import re
import sys
import time

from aiohttp import web

from replica.protocol import Call, Delta, Failure, Info, Launch, Reply, Usage


class StandIn:
    def __init__(self, launch):
        self.launch = launch
        self.pace = float(found[1]) if (found := re.match(r"slow([\d.]+)", launch.name)) else 1
        self.calls = set()

    async def info(self, request):
        if self.launch.token and request.headers.get("Authorization") != f"Bearer {self.launch.token}":
            raise web.HTTPUnauthorized
        info = Info(slots=self.launch.slots, context=self.launch.context, busy=len(self.calls), pid=os.getpid())
        return web.json_response(text=info.model_dump_json())

    async def call(self, request):
        call = Call.model_validate_json(await request.read())
        response = web.StreamResponse()
        await response.prepare(request)

        async def send(event):
            await response.write(event.model_dump_json().encode() + b"\n")

        if call.prompt == "abort" or self.launch.name.startswith("fragile"):
            print(json.dumps({"level": "critical", "event": "stand-in kernel fault"}), file=sys.stderr, flush=True)
            os.close(request.transport.get_extra_info("socket").fileno())
            time.sleep(1)  # noqa: ASYNC251 (the whole process stands still)
            os._exit(9)
        if len(self.calls) >= self.launch.slots:
            await send(Failure(code="replica_full", message="full"))
            return response
        self.calls.add(id(response))
        try:
            await send(await self.answer(call, send))
        except ConnectionError:
            pass
        finally:
            self.calls.remove(id(response))
        return response

    async def answer(self, call, send):
        text = call.messages[-1].content if call.messages else call.prompt
        orders = dict(re.findall(r"\b(sleep|echo)=([\w.-]+)", text))
        reply = json.dumps({"echo": orders.get("echo", "")})
        if call.stream:
            await send(Delta(text=reply[:4]))
        await asyncio.sleep(float(orders.get("sleep", 0)) * self.pace)
        while "flood" in text.split():
            await send(Delta(text="x" * 50_000))
            await asyncio.sleep(0)
        if re.search(r"\bcrash\b", text):
            os._exit(9)
        if re.search(r"\brefuse\b", text):
            return Failure(code="unfinished_output", message="refused")
        if call.stream:
            await send(Delta(text=reply[4:]))
        if call.choices:
            return weigh(call.choices, orders.get("echo"))
        return Reply(text=reply, usage=Usage(prompt_tokens=10, cached_tokens=4, completion_tokens=3))


def weigh(choices, wanted):
    best = wanted if wanted in choices else choices[0]
    probabilities = [(9 if choice == best else 1) / (8 + len(choices)) for choice in choices]
    return Reply(text=best, probabilities=probabilities, usage=Usage(prompt_tokens=10, cached_tokens=4))


async def serve(launch):
    stand_in = StandIn(launch)
    app = web.Application()
    app.add_routes([web.get("/info", stand_in.info), web.post("/call", stand_in.call)])
    runner = web.AppRunner(app, handler_cancellation=True)
    await runner.setup()
    site = web.UnixSite(runner, launch.socket) if launch.socket else web.TCPSite(runner, launch.host, launch.port)
    await site.start()
    print(f"unix:{launch.socket}" if launch.socket else site.name, flush=True)
    await asyncio.Future()


if __name__ == "__main__":
    given = Launch.model_validate_json(sys.stdin.readline())
    if given.name.startswith("broken"):
        sys.exit("out of stand-in memory")
    asyncio.run(serve(given))
