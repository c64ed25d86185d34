"""Pages of text and boxes, measured in points from the top left. Text that overlaps or leaves the page is refused."""

from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen import canvas as pdfgen

PAPERS = {"a4": (595, 842), "letter": (612, 792), "landscape": (842, 595)}
# Regular and bold.
FAMILIES = {
    "sans": ("Helvetica", "Helvetica-Bold"),
    "serif": ("Times-Roman", "Times-Bold"),
    "mono": ("Courier", "Courier-Bold"),
    "vera": ("Vera", "VeraBd"),
    "chinese": ("STSong-Light",) * 2,
    "japanese": ("HeiseiKakuGo-W5",) * 2,
    "korean": ("HYGothic-Medium",) * 2,
}


@cache
def load(name: str) -> str:
    """The font's name, once reportlab knows it."""
    if name.startswith("Vera"):
        pdfmetrics.registerFont(TTFont(name, f"{name}.ttf"))
    elif name not in pdfmetrics.standardFonts:
        pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name


@dataclass(frozen=True)
class Pen:
    family: str
    size: float
    bold: bool = False
    colour: str = "#000000"

    @property
    def font(self) -> str:
        return load(FAMILIES[self.family][self.bold])

    def width(self, text: str) -> float:
        return pdfmetrics.stringWidth(text, self.font, self.size)

    def can_write(self, text: str) -> bool:
        """Whether the font has every letter. The CID fonts are taken on trust."""
        if self.family == "vera":
            return all(ord(letter) in pdfmetrics.getFont(self.font).face.charToGlyph for letter in text)
        return self.font not in pdfmetrics.standardFonts or len(text.encode("cp1252", "ignore")) == len(text)

    def wrap(self, text: str, width: float) -> list[str]:
        """The text's lines, broken at a space where there is one."""
        lines = []
        while self.width(text) > width:
            fits = next(end for end in range(1, len(text) + 1) if self.width(text[: end + 1]) > width)
            cut = space if (space := text.rfind(" ", 0, fits + 1)) > fits / 3 else fits
            lines.append(text[:cut])
            text = text[cut:].lstrip()
        return [*lines, text]


@dataclass(frozen=True)
class Text:
    x: float
    top: float
    words: str
    pen: Pen
    # In degrees, anticlockwise.
    angle: float = 0

    @property
    def right(self) -> float:
        return self.x + self.pen.width(self.words)

    def overlaps(self, other: "Text") -> bool:
        level = self.top < other.top + other.pen.size and other.top < self.top + self.pen.size
        return level and self.x < other.right + 1 and other.x < self.right + 1


@dataclass
class Page:
    texts: list[Text] = field(default_factory=list)
    # Each is x, top, width, height and a fill; without a fill it is an outline.
    boxes: list[tuple[float, float, float, float, str | None]] = field(default_factory=list)
    # Texts that are drawn last and may lie over others.
    stamps: list[Text] = field(default_factory=list)


class Canvas:
    def __init__(self, paper: str) -> None:
        self.width, self.height = PAPERS[paper]
        self.pages = [Page()]
        self.page = self.pages[0]

    @property
    def words(self) -> str:
        return " ".join(text.words for page in self.pages for text in page.texts + page.stamps)

    def turn(self) -> None:
        self.page = Page()
        self.pages.append(self.page)

    def text(self, x: float, top: float, width: float, words: str, pen: Pen, align: str = "l") -> None:
        """Sets one line at the left, centre or right (`l`, `c`, `r`) of `width`."""
        if words:
            indent = (width - pen.width(words)) * "lcr".index(align) / 2
            self.page.texts.append(Text(x + indent, top, words, pen))

    def box(self, x: float, top: float, width: float, height: float, fill: str | None = None) -> None:
        """Draws a rectangle, or a rule when one side is 0."""
        self.page.boxes.append((x, top, width, height, fill))

    def check(self, page: Page) -> None:
        for text in page.texts:
            assert 0 < text.x < text.right < self.width, f"off the page: {text}"
            assert text.top + text.pen.size < self.height, f"below the page: {text}"
            assert text.pen.can_write(text.words), f"a letter is not in the font: {text}"
        for one, other in combinations(page.texts, 2):
            assert not one.overlaps(other), f"{one.words!r} overlaps {other.words!r}"

    def stamp(self, pdf: pdfgen.Canvas, text: Text) -> None:
        """Draws a text at its angle. Very large type lets what is under it show through."""
        pdf.saveState()
        pdf.translate(text.x, self.height - text.top - 0.8 * text.pen.size)
        pdf.rotate(text.angle)
        pdf.setFont(text.pen.font, text.pen.size)
        pdf.setFillColor(text.pen.colour, alpha=0.18 if text.pen.size > 20 else 1)
        pdf.drawString(0, 0, text.words)
        pdf.restoreState()

    def save(self, path: Path) -> None:
        pdf = pdfgen.Canvas(str(path), (self.width, self.height), invariant=True)
        for page in self.pages:
            self.check(page)
            pdf.setLineWidth(0.4)
            pdf.setStrokeGray(0.4)
            for x, top, width, height, fill in page.boxes:
                y = self.height - top
                if width and height:
                    pdf.setFillColor(fill or "#000000")
                    pdf.rect(x, y - height, width, height, stroke=not fill, fill=bool(fill))
                else:
                    pdf.line(x, y, x + width, y - height)
            for text in page.texts:
                pdf.setFont(text.pen.font, text.pen.size)
                pdf.setFillColor(text.pen.colour)
                pdf.drawString(text.x, self.height - text.top - 0.8 * text.pen.size, text.words)
            for stamp in page.stamps:
                self.stamp(pdf, stamp)
            pdf.showPage()
        pdf.save()
