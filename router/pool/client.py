"""The router's end of the replica protocol."""

from collections.abc import Awaitable, Callable

import aiohttp

from replica.protocol import EVENT, REQUEST_ID_HEADER, Call, CallError, Delta, Failure, Info, Reply
from router.errors import SetupError

OnDelta = Callable[[Delta], Awaitable[None]]

# A reply is one line, so a line may be as long as a slot's whole output.
_MAX_LINE_BYTES = 2**24


class ReplicaLost(Exception):
    """The replica did not answer. `taken` says whether it had begun the call, which may then be what killed it."""

    def __init__(self, cause: str, *, taken: bool = False) -> None:
        super().__init__(cause)
        self.taken = taken


class ReplicaClient:
    def __init__(self, address: str, token: str | None = None) -> None:
        """`address` is an HTTP URL, or `unix:` and the path of a socket."""
        socket = address.removeprefix("unix:") if address.startswith("unix:") else None
        self._url = "http://replica" if socket else address.rstrip("/")
        self._session = aiohttp.ClientSession(
            # The slot books bound the connections, and the supervisor tells a long call from a hung one.
            connector=aiohttp.UnixConnector(socket, limit=0) if socket else aiohttp.TCPConnector(limit=0),
            timeout=aiohttp.ClientTimeout(total=None, sock_connect=10),
            headers={"Authorization": f"Bearer {token}"} if token else None,
        )
        self._open_calls: set[aiohttp.ClientResponse] = set()

    async def aclose(self) -> None:
        """Calls in flight end with `ReplicaLost`."""
        for response in list(self._open_calls):
            response.close()
        await self._session.close()

    async def info(self, timeout_s: float) -> Info:
        try:
            async with self._session.get(f"{self._url}/info", timeout=aiohttp.ClientTimeout(timeout_s)) as response:
                if response.status == 401:
                    raise SetupError("the replica refused the token. Both ends need the same `token_file`")
                response.raise_for_status()
                return Info.model_validate_json(await response.read())
        except TimeoutError as error:
            raise ReplicaLost(f"no answer for {timeout_s:g} s") from error
        except (aiohttp.ClientError, ValueError) as error:
            raise ReplicaLost(str(error)) from error

    async def call(self, call: Call, request_id: str, on_delta: OnDelta | None = None) -> Reply:
        body = call.model_dump_json(exclude_defaults=True)
        headers = {REQUEST_ID_HEADER: request_id, "Content-Type": "application/json"}
        if self._session.closed:
            raise ReplicaLost("it has been stopped")
        try:
            response = await self._session.post(f"{self._url}/call", data=body.encode(), headers=headers)
        except aiohttp.ClientError as error:
            raise ReplicaLost(str(error)) from error
        self._open_calls.add(response)
        try:
            async with response:
                return await _read_events(response, on_delta)
        finally:
            self._open_calls.remove(response)


async def _read_events(response: aiohttp.ClientResponse, on_delta: OnDelta | None) -> Reply:
    if response.status in (400, 413):
        raise CallError.of("bad_messages", f"The replica refused the call with status {response.status}.")
    if response.status != 200:
        raise ReplicaLost(f"it answered with status {response.status}", taken=True)
    while True:
        try:
            event = EVENT.validate_json(await response.content.readline(max_line_length=_MAX_LINE_BYTES))
            if not isinstance(event, Delta):
                # The body ends once the replica has freed the slot. Reading on also keeps the connection for reuse.
                await response.read()
        except (aiohttp.ClientError, ValueError) as error:
            raise ReplicaLost("the connection broke during a call", taken=True) from error
        if isinstance(event, Failure):
            raise CallError(event)
        if isinstance(event, Reply):
            return event
        if on_delta:
            await on_delta(event)
