"""A picture file as a document of scanned pages, and several as the pages of one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from extraction.errors import ExtractionError
from extraction.reading.document import Page
from extraction.reading.ocr.page import read_scan
from extraction.reading.page_runs import PageRun, processor_time, take_run
from extraction.reading.picture_files import decode_frame, page_frames
from extraction.reading.placement import Size
from extraction.reading.raster import DrawnPage, bounded_scale

# A picture has no trustworthy size on paper, so its longer side is taken to be that of A4.
LONG_SIDE_POINTS = 842
# That side at 300 dpi, which is the most that a PDF's page is read at.
MAX_BOUND_SIDE = 3508
# Pages are bound in one turn of one reader.
MAX_BOUND_PAGES = 100
# Far beyond any `max_pages`, which does not hold for a preview.
_MAX_SHOWN_PAGES = 10_000


@dataclass(frozen=True)
class PhotoReader:
    """The `PageReader` of a picture file."""

    path: Path
    max_pages: int

    def read(self, numbers: range | None = None, *, seconds: float = math.inf, scans: bool = True) -> PageRun:
        started, frames = processor_time(), page_frames(self.path, self.max_pages)
        wanted = range(1, len(frames) + 1) if numbers is None else numbers
        return take_run((self._page(frames, number) for number in wanted if scans), len(frames), started, seconds)

    def _page(self, frames: list[int], number: int) -> Page:
        try:
            image = decode_frame(self.path, frames[number - 1], "L")
        except ExtractionError as error:
            if len(frames) == 1 or error.code == "document_too_large":
                raise
            return Page(number, 0, 0, (), unread=error.message)
        return read_scan(image, number, _page_size(image))


def bind_photos(photos: Sequence[Path], pdf: Path) -> None:
    """Writes a PDF with the pages of each photo, as a viewer shows them. The same photos give the same bytes."""
    pages = [(path, frame) for path in photos for frame in page_frames(path, MAX_BOUND_PAGES)]
    if len(pages) > MAX_BOUND_PAGES:
        message = f"The pictures have {len(pages)} pages; the limit for several files is {MAX_BOUND_PAGES}."
        raise ExtractionError("too_many_pages", message)
    for at, (path, frame) in enumerate(pages):
        image = decode_frame(path, frame, "RGB")
        image.thumbnail((MAX_BOUND_SIDE, MAX_BOUND_SIDE))
        dpi = 72 * max(image.size) / LONG_SIDE_POINTS
        image.save(pdf, "PDF", append=at > 0, resolution=dpi, quality=95, title=None, creationDate=None, modDate=None)


def render_photo(path: Path, number: int, scale: float) -> DrawnPage:
    frames = page_frames(path, _MAX_SHOWN_PAGES)
    if not 1 <= number <= len(frames):
        raise IndexError(f"The picture has no page {number}.")
    image = decode_frame(path, frames[number - 1], "RGB")
    width, height = size = _page_size(image)
    scale = bounded_scale(size, scale)
    image = image.resize((math.ceil(width * scale), math.ceil(height * scale)), Image.Resampling.LANCZOS)
    return DrawnPage(image, size, len(frames))


def _page_size(image: Image.Image) -> Size:
    return LONG_SIDE_POINTS * image.width / max(image.size), LONG_SIDE_POINTS * image.height / max(image.size)
