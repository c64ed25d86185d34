"""A PNG or JPEG as a document of one page, and several as the pages of one."""

import math
import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from extraction.errors import ExtractionError
from extraction.reading.document import Document
from extraction.reading.ocr.page import read_scan
from extraction.reading.placement import Size
from extraction.reading.raster import MAX_PIXELS, bounded_scale

# A picture has no trustworthy size on paper, so its longer side is taken to be that of A4.
LONG_SIDE_POINTS = 842
MAX_DECODED_PIXELS = 40_000_000
# That side at 300 dpi, which is the most that a PDF's page is read at.
MAX_BOUND_SIDE = 3508


def read_photo(path: Path) -> Document:
    image = _open(path, "L")
    return Document((read_scan(image, 1, _page_size(image)),))


def bind_photos(photos: Sequence[Path], pdf: Path) -> None:
    """Writes a PDF with a page for each photo, as a viewer shows it. The same photos give the same bytes."""
    for at, path in enumerate(photos):
        image = _open(path, "RGB")
        image.thumbnail((MAX_BOUND_SIDE, MAX_BOUND_SIDE))
        dpi = 72 * max(image.size) / LONG_SIDE_POINTS
        image.save(pdf, "PDF", append=at > 0, resolution=dpi, quality=95, title=None, creationDate=None, modDate=None)


def render_photo(path: Path, number: int, scale: float) -> Image.Image:
    if number != 1:
        raise IndexError(f"A picture has no page {number}.")
    image = _open(path, "RGB")
    width, height = size = _page_size(image)
    scale = bounded_scale(size, scale)
    return image.resize((math.ceil(width * scale), math.ceil(height * scale)), Image.Resampling.LANCZOS)


def _page_size(image: Image.Image) -> Size:
    return LONG_SIDE_POINTS * image.width / max(image.size), LONG_SIDE_POINTS * image.height / max(image.size)


def _open(path: Path, mode: str) -> Image.Image:
    """The picture as a viewer shows it: turned as the camera noted, on white."""
    too_large = ExtractionError("document_too_large", "The picture has too many pixels. Scale it to 40 megapixels.")
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(path, formats=("PNG", "JPEG")) as image,
        ):
            # A large JPEG can be decoded at a fraction of its size.
            shrink = min(1, math.sqrt(MAX_PIXELS / 2 / (image.width * image.height)))
            image.draft(mode, (math.ceil(image.width * shrink), math.ceil(image.height * shrink)))
            if image.width * image.height > MAX_DECODED_PIXELS:
                raise too_large
            ImageOps.exif_transpose(image, in_place=True)
            return _opaque(image, mode)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError) as error:
        raise ExtractionError("unreadable_document", "The picture is damaged or incomplete.") from error


def _opaque(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white rather than scale it.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)).convert(mode)
    if not image.has_transparency_data:
        return image.convert(mode)
    paper, layer = Image.new(mode, image.size, "white"), image.convert("RGBA")
    paper.paste(layer, mask=layer)
    return paper
