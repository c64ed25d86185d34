"""Sends documents to a service, enough at once to fill its pool, and stores each result as it comes."""

import asyncio
import hashlib
import io
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import aiohttp

from extraction.errors import ExtractionError
from extraction.exports.formats import export
from extraction.exports.options import ExportOptions
from extraction.result import MODEL_NOTES, Verification
from router.cli.connection import fetch_status
from router.cli.documents import InputFile
from router.cli.photos import are_pages, as_pages
from router.cli.results import Records, write_whole

_FEWEST_AT_ONCE = 4


class Refused(Exception):
    """The service's reason for not extracting a document."""


@dataclass(frozen=True)
class Outcome:
    document: InputFile
    result: dict[str, Any] | None = None
    error: str | None = None
    skipped: bool = False

    @property
    def status(self) -> str:
        return "failed" if self.result is None else str(self.result["verification"]["status"])

    @property
    def remark(self) -> str:
        """The error, or the first problems and whatever the model left undone."""
        problems = self.result["verification"]["problems"] if self.result else []
        shown = (problem for at, problem in enumerate(problems) if at < 2 or problem["code"] in MODEL_NOTES)
        return self.error or " ".join(problem["message"] for problem in shown)


@dataclass(frozen=True)
class Batch:
    fields: Mapping[str, str]
    password: str | None
    wanted: ExportOptions
    # With these, documents that are done already are skipped.
    records: Records | None
    # Called with the content of each result that has no file to go to.
    emit: Callable[[InputFile, bytes], None] | None
    # By the digest of its request: the result of a trial that need not be made again.
    _tried: dict[str, bytes] = field(default_factory=dict)

    async def grouped(self, session: aiohttp.ClientSession, photos: Sequence[InputFile]) -> Sequence[InputFile]:
        """The photos as one document if they prove to be its pages, and otherwise as they are."""
        strategy = self.fields.get("strategy")
        defaults = (await fetch_status(session)).get("words", {}).values() if strategy != "layout" else ()
        words = self.fields.get("words", "model" if "model" in defaults else "rules")
        needs_no_more = words == "rules" and "categories" not in self.fields

        async def check(document: InputFile) -> Verification | None:
            try:
                contents = await asyncio.to_thread(_contents, document)
                body = await self._extract(session, contents, strategy="layout", words="", categories="")
            except (Refused, OSError):
                return None
            verification = Verification(**json.loads(body)["verification"])
            if needs_no_more and (strategy == "layout" or (strategy == "auto" and verification.status == "verified")):
                self._tried[_digest(b"", contents)] = body
            return verification

        return [as_pages(photos)] if await are_pages(photos, check) else photos

    async def run(
        self, session: aiohttp.ClientSession, documents: Sequence[InputFile], note: Callable[[Outcome], None]
    ) -> None:
        replicas = (await fetch_status(session))["replicas"]
        recipe = json.dumps([self.fields, replicas[0]["model"] if replicas else None]).encode()
        if self.wanted.format == "bank-csv":  # Its file has the name of a csv's, and depends on its options.
            recipe += self.wanted.model_dump_json(exclude={"force"}).encode()
        unsent = iter(documents)

        async def send_in_turn() -> None:
            for document in unsent:
                note(await self._outcome(session, document, recipe))

        # Twice the slots, so that some documents are being read while the others are with the model.
        at_once = max(_FEWEST_AT_ONCE, 2 * sum(replica["slots"]["total"] for replica in replicas))
        await asyncio.gather(*(send_in_turn() for _ in range(at_once)))

    async def _outcome(self, session: aiohttp.ClientSession, document: InputFile, recipe: bytes) -> Outcome:
        if document.error:
            return Outcome(document, error=document.error)
        target, records = document.target, self.records
        try:
            contents = await asyncio.to_thread(_contents, document)
            digest = _digest(recipe, contents)
            if records and (not target or target.exists()):
                result = records.earlier_result(target or records.place_for(document.source), digest)
                if result:
                    return Outcome(document, result, skipped=True)
            body = self._tried.get(_digest(b"", contents)) or await self._extract(session, contents)
            result = json.loads(body)
            if "sources" not in result:
                raise Refused("A ZIP must be given as a file, not through a pipe.")
            del result["sources"]  # Too large to keep for hundreds of files.
            if target:
                write_whole(target, render(body, self.wanted))
            elif self.emit:
                self.emit(document, body)
            if records:
                records.write(target or records.place_for(document.source), document.source, digest, result)
            return Outcome(document, result)
        except (Refused, ExtractionError, aiohttp.ClientError, OSError) as error:
            return Outcome(document, error=str(error))

    async def _extract(self, session: aiohttp.ClientSession, contents: Sequence[bytes], **fields: str) -> bytes:
        while True:
            form = aiohttp.FormData({**self.fields, **fields, "password": self.password or ""})
            for content in contents:
                form.add_field("file", io.BytesIO(content), filename="document")
            async with session.post("v1/extract", data=form) as response:
                if response.ok:
                    return await response.read()
                if response.status != 429:
                    raise Refused((await response.json())["error"]["message"])
            await asyncio.sleep(float(response.headers.get("Retry-After", 1)))


def _contents(document: InputFile) -> list[bytes]:
    return [path.read_bytes() for path in (document.path, *document.more_pages)]


def _digest(recipe: bytes, contents: Sequence[bytes]) -> str:
    return hashlib.sha256(b"".join([recipe, *contents])).hexdigest()


def render(result: bytes, wanted: ExportOptions) -> bytes:
    if wanted.format == "json":
        return json.dumps(json.loads(result), indent=2, ensure_ascii=False).encode() + b"\n"
    return export(result, wanted)
