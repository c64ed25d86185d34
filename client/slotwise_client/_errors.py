"""The one error that the client raises of its own."""

from typing import Any

from slotwise_client._results import Result


class SlotwiseError(Exception):
    """`code` is the service's, or one of the client's own, such as `unreachable` or `invalid_data`."""

    def __init__(
        self,
        code: str,
        message: str,
        status: int | None = None,
        request_id: str | None = None,
        result: Result[Any] | None = None,
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.status = status
        """The HTTP status, if the service refused a request."""
        self.request_id = request_id
        self.result = result
        """For `invalid_data`: what was read, with `data` as plain JSON values."""

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"
