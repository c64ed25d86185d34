"""The aiohttp application."""

from aiohttp import web

from router.http import (
    caller,
    combine,
    extract,
    flask_service,
    jobs,
    monitoring,
    openai,
    openapi,
    page,
    preview,
    responses,
    tgi,
    unpack,
    verify,
)
from router.http.access import guard
from router.http.context import JOBS, SERVICE
from router.http.envelope import add_headers, envelope
from router.jobs.runner import Jobs
from router.service.wiring import Service

# For the routes that read their body into memory. Documents are spooled, under their own limit.
_MAX_BODY_BYTES = 2 * 2**20


def make_runner(service: Service, job_runner: Jobs | None = None) -> web.AppRunner:
    app = web.Application(middlewares=[envelope, guard], client_max_size=_MAX_BODY_BYTES)
    app[SERVICE] = service
    if job_runner:
        app[JOBS] = job_runner
    app.on_response_prepare.append(add_headers)
    for module in (
        extract,
        verify,
        combine,
        jobs,
        page,
        preview,
        unpack,
        caller,
        flask_service,
        openai,
        responses,
        tgi,
        monitoring,
        openapi,
    ):
        app.add_routes(module.routes)
    # Cancelling the handler of a client that has left is what frees its place in the queue, or its slot.
    return web.AppRunner(app, handler_cancellation=True, access_log=None, shutdown_timeout=5, keepalive_timeout=75)
