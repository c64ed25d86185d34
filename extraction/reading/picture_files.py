"""Decoding PNG, JPEG, TIFF, WebP and HEIC files into their pages, as a viewer shows them."""

import math
import re
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import TiffImageFile

from extraction.errors import ExtractionError
from extraction.reading.raster import MAX_PIXELS

MAX_DECODED_PIXELS = 40_000_000
DAMAGED = "The picture is damaged or incomplete."
_TOO_LARGE = "The picture has too many pixels. Scale it to 40 megapixels."

# By Pillow's name for the format.
_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "TIFF": rb"II[*+]\x00|MM\x00[*+]",
    "WEBP": rb"RIFF....WEBP",
    "HEIF": rb"\x00...ftyp(hei[cxms]|hev[cxms]|m[is]f1)",
}
# The bits of a TIFF's NewSubfileType that mark a thumbnail and a mask.
_NO_PAGE = 0b101


def picture_format(head: bytes) -> str | None:
    """The format of a file that begins with `head`, if it is a picture."""
    return next((name for name, signature in _SIGNATURES.items() if re.match(signature, head, re.DOTALL)), None)


def page_frames(path: Path, max_pages: int) -> list[int]:
    """The index of each frame that is a page. Only a TIFF and a HEIC have several; other frames are an animation's."""
    frames: list[int] = []
    with _open(path) as image:
        for frame in count() if image.format in ("TIFF", "HEIF") else [0]:
            try:
                image.seek(frame)
            except EOFError:
                break
            if isinstance(image, TiffImageFile):
                _check_whole(image, path.stat().st_size)
            if not frame or not (
                isinstance(image, TiffImageFile) and image.tag_v2.get(Tag.NewSubfileType, 0) & _NO_PAGE
            ):
                frames.append(frame)
            # Each page may have a thumbnail and a mask.
            if len(frames) > max_pages or frame > 3 * max_pages:
                raise ExtractionError("too_many_pages", f"The picture has more pages than the limit of {max_pages}.")
    return frames


def pixel_size(path: Path) -> tuple[int, int]:
    with _open(path) as image:
        return image.size


def decode_frame(path: Path, frame: int, mode: str) -> Image.Image:
    """The frame as a viewer shows it: turned as the camera noted, with square pixels, on white."""
    with _open(path) as image:
        image.seek(frame)
        # A large JPEG can be decoded at a fraction of its size.
        shrink = min(1, math.sqrt(MAX_PIXELS / 2 / (image.width * image.height)))
        image.draft(mode, (math.ceil(image.width * shrink), math.ceil(image.height * shrink)))
        if image.width * image.height > MAX_DECODED_PIXELS:
            raise ExtractionError("document_too_large", _TOO_LARGE)
        stretch = _pixel_aspect(image) if isinstance(image, TiffImageFile) else 1
        ImageOps.exif_transpose(image, in_place=True)
        return _squared(_opaque(image, mode), stretch)


@contextmanager
def _open(path: Path) -> Iterator[Image.Image]:
    with path.open("rb") as file:
        name = picture_format(file.read(16))
    if name == "HEIF":
        import pi_heif

        pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=1)
    try:
        with warnings.catch_warnings(action="ignore"):
            if name == "TIFF":
                # Where the list of pages is cut off, Pillow only warns, and the lost pages would not be missed.
                warnings.filterwarnings("error", "Corrupt EXIF|Truncated File|Possibly corrupt")
            # Given a path, Pillow maps an uncompressed TIFF into memory, and scrambles one that lies on its side.
            with path.open("rb") as file, Image.open(file, formats=[name] if name else []) as image:
                yield image
    except Image.DecompressionBombError as error:
        raise ExtractionError("document_too_large", _TOO_LARGE) from error
    except (
        OSError,
        EOFError,
        SyntaxError,
        ValueError,
        TypeError,
        KeyError,
        RuntimeError,
        UserWarning,
        struct.error,
    ) as error:
        raise ExtractionError("unreadable_document", DAMAGED) from error


def _check_whole(frame: TiffImageFile, file_size: int) -> None:
    """Raises `ExtractionError` if some of the frame's data lies beyond the end of the file."""
    for starts, lengths in ((Tag.StripOffsets, Tag.StripByteCounts), (Tag.TileOffsets, Tag.TileByteCounts)):
        blocks = zip(frame.tag_v2.get(starts, ()), frame.tag_v2.get(lengths, ()), strict=False)
        if any(start + length > file_size for start, length in blocks):
            raise ExtractionError("unreadable_document", DAMAGED)


def _pixel_aspect(frame: TiffImageFile) -> float:
    """How many times taller than wide a pixel is shown. A fax has 204 dots to the inch across and 98 down."""
    across, down = (float(frame.tag_v2.get(tag, 0)) for tag in (Tag.XResolution, Tag.YResolution))
    if not (across > 0 and down > 0 and 1 / 4 <= across / down <= 4):
        return 1
    is_sideways = frame.tag_v2.get(Tag.Orientation, 1) > 4
    return down / across if is_sideways else across / down


def _squared(image: Image.Image, aspect: float) -> Image.Image:
    if aspect == 1:
        return image
    width, height = image.width * max(1, 1 / aspect), image.height * max(1, aspect)
    shrink = min(1, math.sqrt(MAX_PIXELS / (width * height)))
    return image.resize((math.ceil(width * shrink), math.ceil(height * shrink)), Image.Resampling.BILINEAR)


def _opaque(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        return _eight_bits(image).convert(mode)
    if not image.has_transparency_data:
        return image.convert(mode)
    paper, layer = Image.new(mode, image.size, "white"), image.convert("RGBA")
    paper.paste(layer, mask=layer)
    return paper


def _eight_bits(image: Image.Image) -> Image.Image:
    """Deep grey, which Pillow would clip, scaled by its highest level: scanners put 12 or 14 bits into 16."""
    levels = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0)
    levels *= 255 / (levels.max() or 1)
    grey = Image.fromarray(levels.clip(0, 255, out=levels).round(out=levels).astype(np.uint8))
    is_zero_white = isinstance(image, TiffImageFile) and image.tag_v2.get(Tag.PhotometricInterpretation) == 0
    return ImageOps.invert(grey) if is_zero_white else grey
