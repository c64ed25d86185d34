"""The service as a process: it listens, serves until told to stop, and drains."""

import asyncio
import signal
from contextlib import suppress

import structlog
from aiohttp import web

from router.errors import SetupError
from router.http.app import make_runner
from router.models.references import STARTER, STARTER_NOTICE
from router.service import open_service
from router.settings import Settings

log = structlog.get_logger()


async def serve(settings: Settings, replica_command: list[str] | None = None) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with open_service(settings, replica_command) as service:
        runner = make_runner(service)
        await runner.setup()
        try:
            site = web.TCPSite(runner, settings.server.host, settings.server.port)
            try:
                await site.start()
            except OSError as error:
                raise SetupError(f"cannot listen on {site.name}: {error.strerror}") from error
            log.info("listening", url=site.name)
            if STARTER in service.fleet.models:
                log.warning(STARTER_NOTICE)
            service.fleet.start()
            await service.workers.warm_up()
            await stop.wait()
            service.draining = True
            await site.stop()
            with suppress(TimeoutError):
                async with asyncio.timeout(60):
                    await service.admission.emptied()
        finally:
            await runner.cleanup()
