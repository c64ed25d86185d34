"""An answer as server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from router.errors import as_request_error
from router.http.context import ErrorShape

# A reader that takes nothing for this long is dropped, so that it does not keep a slot.
STALLED_READER_S = 30.0


class EventStream:
    """Nothing is sent before the first event, so until then an error has its HTTP status."""

    def __init__(self, request: web.Request) -> None:
        self._request = request
        self._writing = asyncio.Lock()
        self.response = web.StreamResponse(
            headers={"Content-Type": "text/event-stream", "Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
        )

    @asynccontextmanager
    async def ending_on_error(self, shape: ErrorShape) -> AsyncIterator[None]:
        """Makes the last event of an error that comes after the first one."""
        try:
            yield
        except Exception as raised:
            if not self.response.prepared or (error := as_request_error(raised)) is None:
                raise
            await self.send(shape(error))

    async def send(self, data: dict[str, object] | str) -> None:
        """Sends an event, which is named after the `type` of its data if that has one."""
        name = f"event: {data['type']}\n" if isinstance(data, dict) and "type" in data else ""
        text = data if isinstance(data, str) else json.dumps(data)
        try:
            async with self._writing, asyncio.timeout(STALLED_READER_S):
                await self.response.prepare(self._request)
                await self.response.write(f"{name}data: {text}\n\n".encode())
        except TimeoutError:
            if self._request.transport:
                self._request.transport.abort()
            raise ConnectionResetError("the client stopped reading") from None
