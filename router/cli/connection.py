"""A command's way to a service: one that runs at a URL, or its own."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Annotated, Any

import aiohttp
import typer
from yarl import URL

from router.errors import SetupError

Key = Annotated[str | None, typer.Option(envvar="SLOTWISE_API_KEY", help="An API key of the service.")]

_DAY_S = 86_400
DEFAULT_URL = "http://127.0.0.1:8080"
# A long document may take any time; the service ends a request that makes no progress.
_TIMEOUT = aiohttp.ClientTimeout(total=None, sock_connect=10)


@asynccontextmanager
async def connect(url: str, key: str | None) -> AsyncIterator[aiohttp.ClientSession]:
    if not _is_url(url):
        raise SetupError(f"`{url}` is not a URL such as {DEFAULT_URL}")
    try:
        connector = aiohttp.TCPConnector(limit=0)
        headers = {"Authorization": f"Bearer {key.strip()}"} if key else None
        base = url.rstrip("/") + "/"
        async with aiohttp.ClientSession(base, connector=connector, timeout=_TIMEOUT, headers=headers) as session:
            yield session
    except aiohttp.ClientError as error:
        raise SetupError(f"no slotwise service answers at {url}: {error}") from error


def _is_url(url: str) -> bool:
    try:
        return URL(url).scheme in ("http", "https") and bool(URL(url).host)
    except ValueError:
        return False


@asynccontextmanager
async def own_service(model: str | None) -> AsyncIterator[aiohttp.ClientSession]:
    """The whole service on a private socket. Its replicas start only if a document needs a model."""
    from aiohttp import web

    from router.http.app import make_runner
    from router.planning.effective_settings import Configuration
    from router.service.wiring import open_service
    from router.settings import StatementSettings

    async with AsyncExitStack() as stack:
        # Even with a GPU, words alone are no reason to load a model, unless `--words` asks for it.
        by_rules = {"statements": StatementSettings(words="rules")}
        settings = Configuration(model=model, fit=False).load().model_copy(update=by_rules)
        service = await stack.enter_async_context(open_service(settings))
        # The model may have to be downloaded first. If it cannot be loaded, its replica fails and says why.
        service.dispatcher.timeout_s = _DAY_S
        runner = make_runner(service)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        socket = str(service.scratch / "service.sock")
        await web.UnixSite(runner, socket).start()
        connector = aiohttp.UnixConnector(socket, limit=0)
        async with aiohttp.ClientSession("http://localhost/", connector=connector, timeout=_TIMEOUT) as session:
            yield session


async def fetch_status(session: aiohttp.ClientSession) -> Any:
    async with session.get("status") as response:
        body = await response.json()
        if not response.ok:
            raise SetupError(body["error"]["message"])
        return body
