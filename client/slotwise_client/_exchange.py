"""A request with its retries and errors. It is written without I/O, so that both clients run the same code."""

import email.utils
import os
import random
import re
import time
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from slotwise_client._errors import SlotwiseError
from slotwise_client._options import Model
from slotwise_client._results import Failure

DEFAULT_URL = "http://127.0.0.1:8080"
# A long document may take any time; the service ends a request that makes no progress.
DEFAULT_TIMEOUT = httpx.Timeout(None, connect=10)
_SHORTEST_PAUSE_S = 0.1

T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    method: str
    url: str
    # For httpx's `request`. They may hold a key or a password.
    arguments: dict[str, Any] = field(repr=False)


@dataclass(frozen=True)
class Done(Generic[T]):
    value: T


# Yields a request, and is sent its outcome; or yields the seconds to sleep.
Operation = Generator[Request | float, Any, T]
Outcome = httpx.Response | httpx.RequestError | None


def advance(operation: Operation[T], outcome: Outcome) -> Request | float | Done[T]:
    """What the operation wants next, or its value."""
    try:
        return operation.send(outcome)
    except StopIteration as stop:
        return Done(stop.value)


class _Refusal(BaseModel):
    error: Failure


class Service:
    def __init__(self, url: str | None, api_key: str | None, retry_s: float) -> None:
        self.url = (url or os.environ.get("SLOTWISE_URL") or DEFAULT_URL).rstrip("/")
        if not re.match(r"https?://[^/]", self.url, re.IGNORECASE):
            raise ValueError(f"{self.url!r} is not a URL such as {DEFAULT_URL}")
        key = (os.environ.get("SLOTWISE_API_KEY", "") if api_key is None else api_key).strip()
        # Otherwise the error of the HTTP library would quote it.
        if not (key.isascii() and key.isprintable()):
            raise ValueError("the API key has a character that a header cannot hold")
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        self.retry_s = retry_s

    def call(self, method: str, path: str, *, deadline: float | None = None, **arguments: Any) -> Operation[bytes]:
        """The body of a successful answer. A 429 or 503 is tried again for `retry_s`, or until `deadline`."""
        headers = self._headers | arguments.pop("headers", {})
        request = Request(method, self.url + path, arguments | {"headers": headers})
        while True:
            outcome: httpx.Response | httpx.RequestError = yield request
            if isinstance(outcome, httpx.RequestError):
                is_slow = isinstance(outcome, httpx.TimeoutException) and not isinstance(outcome, httpx.ConnectTimeout)
                message = f"No answer from {httpx.URL(self.url).netloc.decode()}: {outcome!r}"
                raise SlotwiseError("timeout" if is_slow else "unreachable", message) from outcome
            if outcome.is_success:
                return outcome.content
            # From the first refusal, which may itself have come after a long wait in the queue.
            deadline = deadline or time.monotonic() + self.retry_s
            if outcome.status_code not in (429, 503) or time.monotonic() + (pause := _pause(outcome)) > deadline:
                raise _error(outcome)
            # Clients that were refused together should not return together.
            yield pause * random.uniform(1, 1.25)


def parse(kind: type[Model], body: bytes) -> Model:
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        raise SlotwiseError("bad_response", f"The answer is not slotwise's. {faults(error)}") from None


def faults(error: ValidationError) -> str:
    """The first faults with their places, but not their values, which are a document's text."""
    return " ".join(f"/{'/'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in error.errors()[:5])


def _pause(response: httpx.Response) -> float:
    """The seconds that `Retry-After` asks for, as a number or a date. Without either, 1."""
    asked, seconds = response.headers.get("Retry-After", ""), 1.0
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", asked):
        seconds = float(asked)
    else:
        with suppress(ValueError):
            seconds = email.utils.parsedate_to_datetime(asked).timestamp() - time.time()
    return max(seconds, _SHORTEST_PAUSE_S)


def _error(response: httpx.Response) -> SlotwiseError:
    try:
        failure = _Refusal.model_validate_json(response.content).error
    except ValidationError:
        message = f"The answer is HTTP {response.status_code} and not slotwise's. Check the URL, and any proxy."
        failure = Failure(code="bad_response", message=message)
    return SlotwiseError(failure.code, failure.message, response.status_code, failure.request_id)
