"""Whether the photos that a command is given are documents of their own, or the pages of one."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from extraction.errors import ExtractionError
from extraction.reading.files import file_type
from extraction.result import Verification
from router.cli.documents import InputFile

# What a request has room for, beside its fields.
MAX_PHOTOS = 20


def are_photos(documents: Sequence[InputFile]) -> bool:
    """Whether there are several, and each is a picture."""
    with suppress(OSError, ExtractionError):
        return len(documents) > 1 and all(file_type(document.path) == "picture" for document in documents)
    return False


def as_pages(photos: Sequence[InputFile]) -> InputFile:
    """One document, under the name of its first page."""
    return replace(photos[0], more_pages=tuple(photo.path for photo in photos[1:]))


async def are_pages(photos: Sequence[InputFile], check: Callable[[InputFile], Awaitable[Verification | None]]) -> bool:
    """Whether the first photo is no whole statement, and the others make it one. `check` gives None for a failure."""
    alone = await check(photos[0])
    if alone and alone.status == "verified":
        return False
    if (together := await check(as_pages(photos))) is None:
        return False
    return together.status == "verified" or (alone is not None and _lacks_pages(alone) and not _lacks_pages(together))


def _lacks_pages(verification: Verification) -> bool:
    return any(problem.code in ("page_missing", "not_anchored") for problem in verification.problems)
