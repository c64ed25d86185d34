"""Reading a page, or a strip of one, from its picture. OpenCV is loaded only once there is print to read."""

from collections.abc import Callable, Sequence
from types import ModuleType

from PIL import Image, ImageOps

from extraction.reading import raster
from extraction.reading.document import Page, Word
from extraction.reading.ocr import networks
from extraction.reading.ocr.reasons import NOT_INSTALLED
from extraction.reading.ocr.sighting import OcrError
from extraction.reading.placement import Size

# Shares of the page. Less ink than a few words is dust, and less than a line of pale print is the grain of the paper.
BLANK_INK, PALE_INK = 0.00005, 0.0003


def read_scan(image: Image.Image, number: int, size: Size, layer: Sequence[Word] = ()) -> Page:
    """Reads the greyscale picture of a page that is shown at `size` points.

    `layer` is someone else's reading of it, placed on the page as shown. It is taken where the picture bears it out.
    """
    white = raster.whiten(image.reduce(max(1, min(image.size) // 1000)))
    if is_pale := raster.ink_share(white) < BLANK_INK:
        white, image = raster.darken(white), ImageOps.autocontrast(raster.whiten(image))
    if (ink := raster.ink_share(white)) < (PALE_INK if is_pale else BLANK_INK):
        return Page(number, *size, ())
    return _read(number, size, lambda scan: scan.read_page(image, number, size, layer, ink=ink, is_pale=is_pale))


def read_cutting(image: Image.Image, number: int, size: Size) -> Page:
    """Reads an upright strip of a page, which may hold logos and photographs: what does not read well is left out."""
    return _read(number, size, lambda scan: scan.read_strip(image, number, size))


def _read(number: int, size: Size, read: Callable[[ModuleType], Page]) -> Page:
    """What `read` makes of the page with the module `scan`, or why OCR could not run."""
    if not networks.is_installed():
        return Page(number, *size, (), unread=NOT_INSTALLED)
    import cv2

    from extraction.reading.ocr import scan

    try:
        return read(scan)
    except OcrError as error:
        return Page(number, *size, (), unread=str(error))
    except cv2.error as error:
        if "memory" in str(error) or "alloc" in str(error):
            raise MemoryError from error
        raise
