"""What a check says."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """A failure keeps the service from working as configured. With a warning it works, but less well."""

    verdict: Literal["ok", "warn", "fail"]
    subject: str
    text: str
    remedy: str = ""
