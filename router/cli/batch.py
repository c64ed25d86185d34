"""Sends documents to a service, enough at once to fill its pool, and stores each result as it comes."""

import asyncio
import hashlib
import io
import json
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiohttp

from extraction.errors import ExtractionError
from extraction.exports.formats import Format, export
from router.cli.connection import fetch_status
from router.cli.documents import Document

# Beside the results: for each, what it was made from and what a rerun needs of it. Deleting it only costs time.
_RECORDS = ".slotwise"
_FEWEST_AT_ONCE = 4


class Refused(Exception):
    """The service's reason for not extracting a document."""


@dataclass(frozen=True)
class Outcome:
    document: Document
    result: dict[str, Any] | None = None
    error: str | None = None
    skipped: bool = False

    @property
    def status(self) -> str:
        return "failed" if self.result is None else str(self.result["verification"]["status"])

    @property
    def remark(self) -> str:
        problems = self.result["verification"]["problems"] if self.result else []
        return self.error or " ".join(problem["message"] for problem in problems[:2])


@dataclass(frozen=True)
class Batch:
    session: aiohttp.ClientSession
    fields: Mapping[str, str]
    password: str | None
    form: Format
    force: bool
    # The folder of results, in which documents that are done already are skipped.
    folder: Path | None

    async def run(self, documents: Sequence[Document], on_outcome: Callable[[Outcome], None]) -> None:
        slots = sum(replica["slots"]["total"] for replica in (await fetch_status(self.session))["replicas"])
        unsent = iter(documents)

        async def send_in_turn() -> None:
            for document in unsent:
                on_outcome(await self._outcome(document))

        # Twice the slots, so that some documents are being read while the others are with the model.
        await asyncio.gather(*(send_in_turn() for _ in range(max(_FEWEST_AT_ONCE, 2 * slots))))

    async def _outcome(self, document: Document) -> Outcome:
        try:
            content = await asyncio.to_thread(document.path.read_bytes)
            digest = hashlib.sha256(json.dumps(self.fields).encode() + content).hexdigest()
            if result := self._earlier_result(document, digest):
                return Outcome(document, result, skipped=True)
            body = await self._extract(content)
            result = json.loads(body)
            if document.target:
                write_whole(document.target, render(body, self.form, force=self.force))
                del result["sources"]  # Stored, and too large to keep for hundreds of files.
            if record := self._record(document):
                write_whole(record, json.dumps({"digest": digest, "result": result}).encode())
            return Outcome(document, result)
        except (Refused, ExtractionError, aiohttp.ClientError, OSError) as error:
            return Outcome(document, error=str(error))

    async def _extract(self, content: bytes) -> bytes:
        while True:
            form = aiohttp.FormData({**self.fields, "password": self.password or ""})
            form.add_field("file", io.BytesIO(content), filename="document")
            async with self.session.post("v1/extract", data=form) as response:
                if response.ok:
                    return await response.read()
                if response.status != 429:
                    raise Refused((await response.json())["error"]["message"])
            await asyncio.sleep(float(response.headers.get("Retry-After", 1)))

    def _record(self, document: Document) -> Path | None:
        if self.folder is None or document.target is None:
            return None
        return self.folder / _RECORDS / hashlib.sha256(bytes(document.target.relative_to(self.folder))).hexdigest()

    def _earlier_result(self, document: Document, digest: str) -> dict[str, Any] | None:
        if (record := self._record(document)) and document.target and document.target.exists():
            with suppress(OSError, ValueError, KeyError):
                stored = json.loads(record.read_bytes())
                # A result that was made without the model that it wanted is worth another try.
                codes = [problem["code"] for problem in stored["result"]["verification"]["problems"]]
                if stored["digest"] == digest and "model_unavailable" not in codes:
                    return dict(stored["result"])
        return None


def render(result: bytes, form: Format, *, force: bool) -> bytes:
    if form == "json":
        return json.dumps(json.loads(result), indent=2, ensure_ascii=False).encode() + b"\n"
    return export(result, form, force=force)


def write_whole(path: Path, content: bytes) -> None:
    """An interrupted run leaves the old file or the new, never half of one."""
    if path.exists() and not path.is_file():  # a device or a pipe
        path.write_bytes(content)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{os.getpid()}.unfinished")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
