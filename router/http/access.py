"""Who may call: the holder of a key or, where there are no keys, anything but a web page from elsewhere."""

import ipaddress

from aiohttp import web
from aiohttp.typedefs import Handler

from router.errors import RequestError
from router.http.context import CALLER, SERVICE

_PUBLIC_ROUTES = ("/health", "/ready", "/", "/static/{name}")


def is_public(method: str, route: str) -> bool:
    """Whether anyone may call this. The page is public, but not the completion that is posted to the same path."""
    return method.upper() in ("GET", "HEAD") and route in _PUBLIC_ROUTES


def bearer_key(request: web.Request) -> str:
    """The key that was sent, or an empty string."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    service = request.app[SERVICE]
    resource = request.match_info.route.resource
    if resource and is_public(request.method, resource.canonical):
        return await handler(request)
    if service.keys:
        name = service.keys.name_of(key) if (key := bearer_key(request)) else None
        if name is None:
            raise RequestError("unauthorized", "Send a valid key as `Authorization: Bearer KEY`.")
        request[CALLER] = name
    else:
        _refuse_foreign_pages(request, any_host=service.settings.server.allow_anonymous)
        request[CALLER] = ""
    return await handler(request)


def _refuse_foreign_pages(request: web.Request, *, any_host: bool) -> None:
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2].lower() != request.host.lower():
        raise RequestError("forbidden_origin", "A page from another origin may not call a service that has no keys.")
    # A site can point its own name at 127.0.0.1, and its page is then of the same origin.
    if not any_host and not _is_address_or_localhost(request.host):
        message = "Without keys, the service answers only as localhost. Set `api_keys_file` or `allow_anonymous`."
        raise RequestError("forbidden_origin", message)


def _is_address_or_localhost(host: str) -> bool:
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name.lower().rpartition(".")[2] == "localhost"
    return True
