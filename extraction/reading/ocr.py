"""Reading a page from its picture, whichever way up it lies."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean, median

from PIL import Image

from extraction.reading import raster, tesseract
from extraction.reading.document import Page, Word
from extraction.reading.glyphs import ASCENT
from extraction.reading.lines import group_lines
from extraction.reading.placement import Placement, Size
from extraction.reading.rereading import MAX_LEAN_DEGREES, reread_figures
from extraction.reading.tesseract import Sighting

HOW_TO_INSTALL = "Install Tesseract: `sudo apt install tesseract-ocr`, or `brew install tesseract` on macOS."
NOT_INSTALLED = f"The page can only be read by OCR. {HOW_TO_INSTALL}"
ILLEGIBLE = "The picture of the page is not legible. Scan it flat, at 200 dpi or more."

# Shares of the page. Less ink than a few words is dust; more than a logo should have yielded some text.
BLANK_INK, LOGO_INK = 0.00005, 0.01
# Tesseract's mean confidence is about 90 for clean print, and below 50 for print that is upside down.
UPRIGHT_CONFIDENCE, LEGIBLE_CONFIDENCE = 70, 55


@dataclass(frozen=True)
class _Attempt:
    degrees: float
    # In pixels of the original picture.
    level_size: Size
    # What Tesseract saw.
    picture: Image.Image
    sightings: list[Sighting]

    @property
    def confidence(self) -> float:
        """The mean over characters, so that specks taken for punctuation count for little."""
        if not self.sightings:
            return 0
        return fmean([word.confidence for word in self.sightings], [len(word.text) for word in self.sightings])


def read_scan(image: Image.Image, number: int, size: Size) -> Page:
    """Reads the greyscale picture of a page that is shown at `size` points."""
    image = raster.whiten(image)
    ink = raster.ink_share(image)
    if ink < BLANK_INK:
        return Page(number, *size, ())
    if not tesseract.is_installed():
        return Page(number, *size, (), unread=NOT_INSTALLED)
    try:
        attempt = _best_attempt(image)
        is_sure = attempt.confidence >= LEGIBLE_CONFIDENCE
        sightings = reread_figures(attempt.picture, attempt.sightings) if is_sure else attempt.sightings
    except tesseract.TesseractError as error:
        return Page(number, *size, (), unread=str(error))

    points = size[0] / image.width
    level_size = attempt.level_size[0] * points, attempt.level_size[1] * points
    words = [_word(sighting, level_size[0] / attempt.picture.width, number) for sighting in sightings]
    is_legible = is_sure or (len(words) < 5 and ink < LOGO_INK)
    placement = Placement(attempt.degrees, level_size, size) if attempt.degrees else None
    return Page(number, *level_size, group_lines(words), "ocr", None if is_legible else ILLEGIBLE, placement)


def _best_attempt(image: Image.Image) -> _Attempt:
    attempts = []
    for degrees in _likely_turns(image):
        attempts.append(_attempt(image, degrees))
        if attempts[-1].confidence >= UPRIGHT_CONFIDENCE:
            break
    best = max(attempts, key=lambda attempt: attempt.confidence)
    # The edges of a table or of the paper can outweigh the text in the search for skew.
    lean = median(word.lean for word in best.sightings) if best.sightings else 0
    return _attempt(image, best.degrees + lean) if abs(lean) > MAX_LEAN_DEGREES else best


def _attempt(image: Image.Image, degrees: float) -> _Attempt:
    level = raster.straighten(image, degrees)
    picture = raster.text_only(level)
    return _Attempt(
        degrees, level.size, picture, [word for word in tesseract.recognise(picture) if not _is_speck(word)]
    )


def _likely_turns(image: Image.Image) -> Iterator[float]:
    """The four ways the page may lie. Rows of ink tell upright from sideways, but only reading tells up from down."""
    skew, sharpness = raster.find_skew(image)
    sideways_skew, sideways_sharpness = raster.find_skew(raster.straighten(image, 90))
    upright, sideways = (skew, skew + 180), (sideways_skew + 90, sideways_skew + 270)
    yield from (*sideways, *upright) if sideways_sharpness > 1.5 * sharpness else (*upright, *sideways)


def _is_speck(sighting: Sighting) -> bool:
    """Dust and the remains of rules. A doubtful dash stays, since it may be a minus sign."""
    return not sighting.text.strip("|_") or (sighting.confidence < 60 and not sighting.text.strip(".,:;'`‘’“”\"°~"))


def _word(sighting: Sighting, points: float, page: int) -> Word:
    top = sighting.baseline - ASCENT * sighting.size
    box = sighting.left, top, sighting.right, top + sighting.size
    left, top, right, bottom = (round(edge * points, 2) for edge in box)
    return Word(sighting.text, left, top, right, bottom, page)
