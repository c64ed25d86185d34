"""Annotations and form fields are read as a viewer shows them."""

import pytest

from extraction.reading.doubts import VIEWERS_DIFFER
from tests.extraction.reading.drawing import ROWS, handwritten, hidden, stream, texts

pytestmark = pytest.mark.usefixtures("without_ocr")

ON_AMOUNT, IN_MARGIN = "/Rect [236 785 290 798]", "/Rect [400 400 454 413]"
CORRECTION = stream("1 g 0 0 54 13 re f 0 g BT /F1 10 Tf 4 3 Td (-386.09) Tj ET", "/BBox [0 0 54 13]")
CORRECTED = [*ROWS[:2], "18/03/2024 Water rates -386.09"]
FIELD = "/Subtype /Widget /FT /Tx /T (amount) /V (-386.09) /DA (/Helv 10 Tf 0 g) /MK << /BG [1 1 1] >>"
FIELDS = "/AcroForm << /Fields [5 0 R] >>"
QUADS = "/QuadPoints [236 798 290 798 236 785 290 785]"


@pytest.mark.parametrize("kind", ["/Subtype /FreeText", "/Subtype /Stamp", FIELD])
@pytest.mark.parametrize("catalog", ["", FIELDS])
def test_a_covering_text_replaces_the_covered_one(read, kind, catalog):
    document = read(handwritten("", f"{kind} {ON_AMOUNT} /AP << /N 6 0 R >>", CORRECTION, catalog))
    assert (texts(document), hidden(document), document.pages[0].unread) == (CORRECTED, "-86.09", None)
    assert (document.pages[0].width, document.pages[0].height) == (595, 842)


def test_a_field_without_an_appearance_shows_its_value(read):
    assert texts(read(handwritten("", f"{FIELD} {ON_AMOUNT}", catalog=FIELDS))) == CORRECTED


@pytest.mark.parametrize(
    "kind",
    [
        "/Square /IC [0 0 0]",
        "/Square /IC [1 1 1] /C [1 1 1]",
        "/Ink /C [0 0 0] /BS << /W 13 >> /InkList [[236 791 290 791]]",
        f"/Highlight /C [0 0 0] {QUADS}",
    ],
)
def test_an_opaque_annotation_hides_the_amount_under_it(read, kind):
    assert hidden(read(handwritten("", f"/Subtype {kind} {ON_AMOUNT}"))) == "-86.09"


@pytest.mark.parametrize(
    "annotation",
    [
        f"/Highlight /C [1 1 0] {QUADS} {ON_AMOUNT}",
        f"/Underline /C [1 0 0] {QUADS} {ON_AMOUNT}",
        f"/Square /C [1 0 0] {ON_AMOUNT}",
        f"/Link {ON_AMOUNT}",
        f"/Text /Contents (Was this 68.09?) {IN_MARGIN}",
        f"/Stamp /Name /Approved {IN_MARGIN}",
        f"/FreeText /F 2 /AP << /N 6 0 R >> {ON_AMOUNT}",
        f"/FreeText /F 32 /AP << /N 6 0 R >> {ON_AMOUNT}",
    ],
)
def test_a_harmless_or_unseen_annotation_changes_nothing(read, annotation):
    document = read(handwritten("", f"/Subtype {annotation}", CORRECTION))
    assert (texts(document), hidden(document), document.pages[0].unread) == (ROWS, "", None)


@pytest.mark.parametrize(
    "annotation", [f"/Subtype /Redact {ON_AMOUNT}", f"{FIELD} {IN_MARGIN}", f"/Subtype /Square /OC 7 0 R {ON_AMOUNT}"]
)
def test_a_figure_in_or_under_an_annotation_on_which_viewers_differ_leaves_the_page_unread(read, annotation):
    assert read(handwritten("", annotation)).pages[0].unread == VIEWERS_DIFFER
