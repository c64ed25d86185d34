"""`slotwise extract`."""

import asyncio
import json
import logging
import sys
from pathlib import Path
from typing import Annotated

import aiohttp
import typer
from rich.console import Console

from extraction.exports.formats import Format
from extraction.options import Strategy
from router.cli.connection import connect, own_service
from router.errors import SetupError
from router.logs import configure_logs


def extract(
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)],
    schema: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="A JSON Schema file.")] = None,
    strategy: Annotated[Strategy, typer.Option(help="How a statement is read.")] = "auto",
    password: Annotated[str | None, typer.Option(envvar="SLOTWISE_PASSWORD")] = None,
    form: Annotated[Format, typer.Option("--format")] = "json",
    output: Annotated[Path | None, typer.Option("--output", "-o")] = None,
    url: Annotated[str | None, typer.Option(help="A running service.")] = None,
    model: str | None = None,
) -> None:
    """Turn documents into JSON."""
    configure_logs(logging.ERROR)
    fields = {
        "schema": schema.read_bytes() if schema else None,
        "strategy": strategy,
        "password": password,
        "format": form,
    }
    asyncio.run(_extract(files, fields | {"model": url and model}, url, model, output))


async def _extract(
    files: list[Path], fields: dict[str, str | bytes | None], url: str | None, model: str | None, output: Path | None
) -> None:
    async with connect(url, None) if url else own_service(model) as session:
        for file in files:
            form = aiohttp.FormData({name: value for name, value in fields.items() if value})
            with file.open("rb") as content, Console(stderr=True).status(f"Extracting {file.name}"):
                form.add_field("file", content)
                response = await session.post("v1/extract", data=form)
                body = await response.read()
            if not response.ok:
                raise SetupError(f"{file}: {json.loads(body)['error']['message']}")
            if fields["format"] == "json":
                body = json.dumps(json.loads(body), indent=2, ensure_ascii=False).encode() + b"\n"
            (output.write_bytes if output else sys.stdout.buffer.write)(body)
