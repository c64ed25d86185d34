"""What scanners and cameras make of a page."""

import io
from collections.abc import Callable
from contextlib import closing
from random import Random

import cv2
import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

DPI = 200


def flatbed(page: Image.Image, random: Random) -> Image.Image:
    """150 dpi, askew and grainy."""
    page = page.rotate(random.uniform(-3, 3), Image.Resampling.BICUBIC, fillcolor=255)
    return _grainy(_at(150, page.filter(ImageFilter.GaussianBlur(0.7))), random)


def coarse(page: Image.Image, random: Random) -> Image.Image:
    """As small as a picture on a web page."""
    return _at(random.randint(80, 100), page)


def fax(page: Image.Image, random: Random) -> Image.Image:
    """Black and white, with specks."""
    page = page.rotate(random.uniform(-1.5, 1.5), Image.Resampling.BICUBIC, fillcolor=255)
    levels = np.asarray(_grainy(page.filter(ImageFilter.GaussianBlur(0.6)), random, 18))
    specks = np.random.default_rng(random.getrandbits(32)).random(levels.shape) < 0.0003
    return Image.fromarray(np.where((levels < 160) | specks, 0, 255).astype(np.uint8))


def watermarked(page: Image.Image, random: Random) -> Image.Image:
    """120 dpi, with SAMPLE across the rows."""
    mark = Image.new("L", page.size, 255)
    font, level = ImageFont.load_default(page.width // random.randint(5, 8)), random.randint(150, 210)
    ImageDraw.Draw(mark).text((page.width / 2, page.height * 0.42), "SAMPLE", level, font, "mm", stroke_width=4)
    return _at(120, ImageChops.multiply(page, mark.rotate(random.choice([0, 30, 45]), fillcolor=255)))


def photo(page: Image.Image, random: Random) -> Image.Image:
    """A slightly bent sheet on a dark desk, seen at an angle and unevenly lit."""
    width, height = page.size
    y, x = np.indices((height, width), np.float32)
    bend = random.uniform(-0.004, 0.004) * height * np.sin(np.pi * x / width) * (0.5 + y / height)
    bent = cv2.remap(np.asarray(page), x, (y + bend).astype(np.float32), cv2.INTER_CUBIC, borderValue=255)
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    seen = corners + [[width * (0.08 + random.uniform(-0.05, 0.05)) for _ in "xy"] for _ in corners]
    view = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    levels = cv2.warpPerspective(bent, view, (round(1.16 * width), round(height + 0.16 * width)), borderValue=70)
    light = np.linspace(random.uniform(0.5, 0.9), random.uniform(0.7, 0.95), levels.shape[1])
    lit = Image.fromarray((20 + levels * light).clip(0, 255).astype(np.uint8))
    return _grainy(_at(160, lit.filter(ImageFilter.GaussianBlur(0.9))), random)


WAYS: dict[str, Callable[[Image.Image, Random], Image.Image]] = {
    way.__name__: way for way in (flatbed, coarse, fax, watermarked, photo)
}


def rescan(pdf: bytes, way: str, seed: int, password: str | None = None) -> bytes:
    """The PDF with each page as a JPEG, made in one of `WAYS`."""
    file, random = io.BytesIO(), Random(seed)
    canvas = Canvas(file, invariant=True)
    with closing(pdfium.PdfDocument(pdf, password)) as document:
        for page in document:
            picture, jpeg = WAYS[way](page.render(scale=DPI / 72).to_pil().convert("L"), random), io.BytesIO()
            picture.save(jpeg, "JPEG", quality=70)
            size = page.get_width(), page.get_width() * picture.height / picture.width
            canvas.setPageSize(size)
            canvas.drawImage(ImageReader(jpeg), 0, 0, *size)
            canvas.showPage()
    canvas.save()
    return file.getvalue()


def _at(dpi: int, page: Image.Image) -> Image.Image:
    return page.resize((page.width * dpi // DPI, page.height * dpi // DPI), Image.Resampling.LANCZOS)


def _grainy(page: Image.Image, random: Random, grain: float = 6) -> Image.Image:
    noise = np.random.default_rng(random.getrandbits(32)).normal(0, grain, (page.height, page.width))
    return Image.fromarray((np.asarray(page) + noise).clip(0, 255).astype(np.uint8))
