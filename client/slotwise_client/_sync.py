"""The client for code that blocks."""

import time
from typing import Any, Self, Unpack, overload

import httpx

from slotwise_client import _operations as operations
from slotwise_client._errors import SlotwiseError
from slotwise_client._exchange import DEFAULT_TIMEOUT, Done, Operation, Outcome, Request, Service, T, advance
from slotwise_client._options import (
    Document,
    Exportable,
    ExportOptions,
    File,
    Format,
    JsonSchema,
    Model,
    Options,
    Schema,
    Statements,
)
from slotwise_client._results import Job, Ledger, Result, Statement


class Client:
    """A slotwise service. Threads may share one.

    `url` and `api_key` default to `SLOTWISE_URL` and `SLOTWISE_API_KEY`. A call that gets 429 or 503 is tried again
    for `retry_s` seconds. `http` is for your own timeouts, certificates or proxy, and is left open.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        api_key: str | None = None,
        retry_s: float = 120,
        http: httpx.Client | None = None,
    ) -> None:
        self._service = Service(url, api_key, retry_s)
        self._http = http or httpx.Client(timeout=DEFAULT_TIMEOUT)
        self._owns_http = http is None

    @overload
    def extract(self, document: Document, schema: None = None, **options: Unpack[Options]) -> Result[Statement]: ...
    @overload
    def extract(self, document: Document, schema: type[Model], **options: Unpack[Options]) -> Result[Model]: ...
    @overload
    def extract(self, document: Document, schema: JsonSchema, **options: Unpack[Options]) -> Result[Any]: ...
    def extract(self, document: Document, schema: Schema = None, **options: Unpack[Options]) -> Result[Any]:
        """The document as `schema`, or without one as a bank statement."""
        return self._run(operations.extract(self._service, document, schema, options))

    @overload
    def extract_zip(
        self, file: File, schema: None = None, **options: Unpack[Options]
    ) -> dict[str, Result[Statement] | SlotwiseError]: ...
    @overload
    def extract_zip(
        self, file: File, schema: type[Model], **options: Unpack[Options]
    ) -> dict[str, Result[Model] | SlotwiseError]: ...
    @overload
    def extract_zip(
        self, file: File, schema: JsonSchema, **options: Unpack[Options]
    ) -> dict[str, Result[Any] | SlotwiseError]: ...
    def extract_zip(
        self, file: File, schema: Schema = None, **options: Unpack[Options]
    ) -> dict[str, Result[Any] | SlotwiseError]:
        """By name, the result of each file in the ZIP, or the error that it would have raised alone."""
        return self._run(operations.extract_zip(self._service, file, schema, options))

    def combine(self, results: Statements) -> Ledger:
        """The statements as one ledger, with the rows that they share counted once."""
        return self._run(operations.combine(self._service, results))

    def verify(self, result: Result[Statement]) -> Result[Statement]:
        """A copy of the result, whose `data` may have been edited, with a fresh `verification`."""
        return self._run(operations.verify(self._service, result))

    def export(self, source: Exportable, format: Format, **options: Unpack[ExportOptions]) -> bytes:
        """The content of a file: of a statement, which is checked again, of a job, or of statements combined."""
        return self._run(operations.export(self._service, source, format, options))

    def submit(
        self,
        document: Document,
        schema: Schema = None,
        *,
        idempotency_key: str | None = None,
        **options: Unpack[Options],
    ) -> Job:
        """A job that extracts the document in the background."""
        return self._run(operations.submit(self._service, document, schema, idempotency_key, options))

    def submit_zip(
        self, file: File, schema: Schema = None, *, idempotency_key: str | None = None, **options: Unpack[Options]
    ) -> list[Job]:
        """A job for each file in the ZIP."""
        return self._run(operations.submit_zip(self._service, file, schema, idempotency_key, options))

    @overload
    def wait(self, job: Job | str, schema: None = None, *, timeout: float | None = None) -> Result[Statement]: ...
    @overload
    def wait(self, job: Job | str, schema: type[Model], *, timeout: float | None = None) -> Result[Model]: ...
    @overload
    def wait(self, job: Job | str, schema: JsonSchema, *, timeout: float | None = None) -> Result[Any]: ...
    def wait(self, job: Job | str, schema: Schema = None, *, timeout: float | None = None) -> Result[Any]:
        """The job's result, once it has one. `schema` is the one that it was submitted with."""
        return self._run(operations.wait(self._service, job, schema, timeout))

    def job(self, job: Job | str) -> Job:
        """The job as it is now."""
        return self._run(operations.job(self._service, job))

    def jobs(self, state: str | None = None) -> list[Job]:
        """All your jobs, or those in one state, newest first."""
        return self._run(operations.jobs(self._service, state))

    def delete(self, job: Job | str) -> None:
        """Cancels the job if it is unfinished, and erases its document and result."""
        self._run(operations.delete(self._service, job))

    def close(self) -> None:
        if self._owns_http:
            self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self, operation: Operation[T]) -> T:
        outcome: Outcome = None
        while not isinstance(step := advance(operation, outcome), Done):
            try:
                if isinstance(step, Request):
                    outcome = self._http.request(step.method, step.url, **step.arguments)
                else:
                    time.sleep(step)
            except httpx.RequestError as error:
                outcome = error
        return step.value
