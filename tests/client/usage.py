"""The types that a user of the client sees. mypy checks this file; nothing runs it."""

from decimal import Decimal
from pathlib import Path
from typing import Any, assert_type

from pydantic import BaseModel

from slotwise_client import AsyncClient, Client, Result, Statement


class Invoice(BaseModel):
    total: Decimal


def blocking(client: Client) -> None:
    assert_type(client.extract("a.pdf", schema=Invoice).data, Invoice)
    assert_type(client.extract([Path("1.jpg"), b""], schema={"type": "object"}), Result[Any])
    assert_type(client.extract("a.pdf", categories=["Rent"]).data.accounts[0].transactions[0].amount, Decimal)
    assert_type(client.wait(client.submit("a.pdf", Invoice), Invoice).data, Invoice)
    assert_type(client.combine(client.extract_zip("a.zip")).rows[0].amount, Decimal)
    client.extract("a.pdf", pasword="misspelt")  # type: ignore[call-overload]
    client.verify(client.extract("a.pdf", Invoice))  # type: ignore[arg-type]


async def awaiting(client: AsyncClient) -> None:
    assert_type((await client.extract("a.pdf", schema=Invoice)).data, Invoice)
    assert_type(await client.verify(await client.wait("id")), Result[Statement])
