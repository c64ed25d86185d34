"""The client for asyncio and Trio."""

from typing import Any, Self, Unpack, overload

import anyio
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


class AsyncClient:
    """`Client` with methods to await. Tasks may share one."""

    def __init__(
        self,
        url: str | None = None,
        *,
        api_key: str | None = None,
        retry_s: float = 120,
        http: httpx.AsyncClient | None = None,
    ) -> None:
        self._service = Service(url, api_key, retry_s)
        self._http = http or httpx.AsyncClient(timeout=DEFAULT_TIMEOUT)
        self._owns_http = http is None

    @overload
    async def extract(
        self, document: Document, schema: None = None, **options: Unpack[Options]
    ) -> Result[Statement]: ...
    @overload
    async def extract(self, document: Document, schema: type[Model], **options: Unpack[Options]) -> Result[Model]: ...
    @overload
    async def extract(self, document: Document, schema: JsonSchema, **options: Unpack[Options]) -> Result[Any]: ...
    async def extract(self, document: Document, schema: Schema = None, **options: Unpack[Options]) -> Result[Any]:
        return await self._run(operations.extract(self._service, document, schema, options))

    @overload
    async def extract_zip(
        self, file: File, schema: None = None, **options: Unpack[Options]
    ) -> dict[str, Result[Statement] | SlotwiseError]: ...
    @overload
    async def extract_zip(
        self, file: File, schema: type[Model], **options: Unpack[Options]
    ) -> dict[str, Result[Model] | SlotwiseError]: ...
    @overload
    async def extract_zip(
        self, file: File, schema: JsonSchema, **options: Unpack[Options]
    ) -> dict[str, Result[Any] | SlotwiseError]: ...
    async def extract_zip(
        self, file: File, schema: Schema = None, **options: Unpack[Options]
    ) -> dict[str, Result[Any] | SlotwiseError]:
        return await self._run(operations.extract_zip(self._service, file, schema, options))

    async def combine(self, results: Statements) -> Ledger:
        return await self._run(operations.combine(self._service, results))

    async def verify(self, result: Result[Statement]) -> Result[Statement]:
        return await self._run(operations.verify(self._service, result))

    async def export(self, source: Exportable, format: Format, **options: Unpack[ExportOptions]) -> bytes:
        return await self._run(operations.export(self._service, source, format, options))

    async def submit(
        self,
        document: Document,
        schema: Schema = None,
        *,
        idempotency_key: str | None = None,
        **options: Unpack[Options],
    ) -> Job:
        return await self._run(operations.submit(self._service, document, schema, idempotency_key, options))

    async def submit_zip(
        self, file: File, schema: Schema = None, *, idempotency_key: str | None = None, **options: Unpack[Options]
    ) -> list[Job]:
        return await self._run(operations.submit_zip(self._service, file, schema, idempotency_key, options))

    @overload
    async def wait(self, job: Job | str, schema: None = None, *, timeout: float | None = None) -> Result[Statement]: ...
    @overload
    async def wait(self, job: Job | str, schema: type[Model], *, timeout: float | None = None) -> Result[Model]: ...
    @overload
    async def wait(self, job: Job | str, schema: JsonSchema, *, timeout: float | None = None) -> Result[Any]: ...
    async def wait(self, job: Job | str, schema: Schema = None, *, timeout: float | None = None) -> Result[Any]:
        return await self._run(operations.wait(self._service, job, schema, timeout))

    async def job(self, job: Job | str) -> Job:
        return await self._run(operations.job(self._service, job))

    async def jobs(self, state: str | None = None) -> list[Job]:
        return await self._run(operations.jobs(self._service, state))

    async def delete(self, job: Job | str) -> None:
        await self._run(operations.delete(self._service, job))

    async def aclose(self) -> None:
        if self._owns_http:
            await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def _run(self, operation: Operation[T]) -> T:
        outcome: Outcome = None
        # In a thread, since an operation reads files and parses long results.
        while not isinstance(step := await anyio.to_thread.run_sync(advance, operation, outcome), Done):
            try:
                if isinstance(step, Request):
                    outcome = await self._http.request(step.method, step.url, **step.arguments)
                else:
                    await anyio.sleep(step)
            except httpx.RequestError as error:
                outcome = error
        return step.value
