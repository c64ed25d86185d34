"""Lets one test drive either client."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

from slotwise_client import AsyncClient


class InThreads:
    def __init__(self, client):
        self._client = client

    def __getattr__(self, name):
        return partial(asyncio.to_thread, getattr(self._client, name))


@asynccontextmanager
async def opened(kind, *arguments, **options):
    """A client of this class, with methods to await."""
    if kind is AsyncClient:
        async with kind(*arguments, **options) as client:
            yield client
    else:
        with kind(*arguments, **options) as client:
            yield InThreads(client)
