"""`GET /v1/caller`."""

import asyncio
import hashlib

from aiohttp import web
from pydantic import BaseModel, Field

from router.http.access import bearer_key
from router.http.context import CALLER

routes = web.RouteTableDef()


class Caller(BaseModel):
    name: str | None = Field(description="The name of the key that was sent. Null where the service has no keys.")
    fingerprint: str | None = Field(description="The same for one key, and different for any other.")


@routes.get("/v1/caller")
async def caller(request: web.Request) -> web.Response:
    name = request[CALLER] or None
    fingerprint = await asyncio.to_thread(_fingerprint, bearer_key(request)) if name else None
    answer = Caller(name=name, fingerprint=fingerprint)
    return web.json_response(text=answer.model_dump_json(), headers={"Cache-Control": "no-store"})


def _fingerprint(key: str) -> str:
    """A digest that is slow to compute, because browsers keep it on disk and a key may be short enough to guess."""
    return hashlib.pbkdf2_hmac("sha256", key.encode(errors="replace"), b"slotwise caller", 100_000, 16).hex()
