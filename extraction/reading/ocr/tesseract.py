"""The `tesseract` program, where it is installed: for scripts that the network lacks, and as a second opinion."""

import io
import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from PIL import Image, ImageOps

from extraction.reading.ocr.recognition import Cutting
from extraction.reading.ocr.sighting import OcrError, Phrase, Sighting

TIMEOUT_S = 120
# In pixels: the font size that Tesseract reads best, and the white around a line.
SIZE, MARGIN = 36, 12


def languages() -> set[str]:
    """The language packs that are installed. None without the program."""
    with suppress(OcrError):
        return set(_run(["--list-langs"]).splitlines()[1:]) if shutil.which("tesseract") else set()
    return set()


def read_lines(cuttings: Sequence[Cutting], language: str) -> list[Phrase]:
    """Reads each cutting as a single line."""
    if not cuttings:
        return []
    first, *others = map(_picture, cuttings)
    first.save(tiff := io.BytesIO(), "TIFF", save_all=True, append_images=others)
    # Tesseract would try a doubtful word again in negative, and sometimes prefers the nonsense that comes of it.
    settings = ["-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"]
    table = _run(["stdin", "stdout", "-l", language, "--psm", "7", "--dpi", "300", *settings], tiff.getvalue())
    phrases: list[Phrase] = [[] for _ in cuttings]
    for at, word in _words(table, cuttings):
        phrases[at].append(word)
    return phrases


def read_figures(cuttings: Sequence[Cutting]) -> list[Phrase]:
    """As `read_lines`, but nothing where Tesseract is missing or fails."""
    with suppress(OcrError):
        return read_lines(cuttings, "eng")
    return [[] for _ in cuttings]


def _picture(cutting: Cutting) -> Image.Image:
    scale, (height, width) = SIZE / cutting.place.size, cutting.pixels.shape
    size = min(30_000, max(1, round(width * scale))), max(1, round(height * scale))
    return ImageOps.expand(Image.fromarray(cutting.pixels).resize(size, Image.Resampling.BICUBIC), MARGIN, fill=255)


def _words(table: str, cuttings: Sequence[Cutting]) -> Iterator[tuple[int, Sighting]]:
    for row in table.splitlines()[1:]:
        _, page, *_, left, _, width, _, confidence, text = row.split("\t")
        # It writes the Greek mu as the sign for micro, and a Thai vowel as its two halves.
        if text := "".join(text.split()).replace("µ", "μ").replace("\u0e4d\u0e32", "\u0e33"):
            cutting = cuttings[at := int(page) - 1]
            pixels = cutting.place.size / SIZE
            start = cutting.left + (int(left) - MARGIN) * pixels
            end = start + int(width) * pixels
            yield at, replace(cutting.place, text=text, left=start, right=end, confidence=float(confidence))


def _run(arguments: list[str], given: bytes = b"") -> str:
    # Documents are read side by side already, and Tesseract's threads spin while they wait for a busy core.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        finished = subprocess.run(
            ["tesseract", *arguments], input=given, capture_output=True, env=environment, timeout=TIMEOUT_S, check=True
        )
    except subprocess.TimeoutExpired as error:
        raise OcrError(f"Tesseract took more than {TIMEOUT_S} seconds.") from error
    except subprocess.CalledProcessError as error:
        complaint = error.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise OcrError(f"Tesseract failed with status {error.returncode}. {complaint}".strip()) from error
    except OSError as error:
        raise OcrError(f"Tesseract did not run properly: {error}.") from error
    return finished.stdout.decode(errors="replace")
