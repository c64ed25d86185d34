"""Seeded, made-up bank statements with their right answers. `python -m tests.generator SEED` writes one to look at."""

from tests.generator.sample import Sample, generate
from tests.generator.style import Style
from tests.generator.tampering import alter_amount, remove_page, remove_row

__all__ = ["Sample", "Style", "alter_amount", "generate", "remove_page", "remove_row"]
