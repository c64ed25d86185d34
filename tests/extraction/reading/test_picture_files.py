"""TIFF, WebP and HEIC files."""

import io
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from extraction.errors import ExtractionError
from extraction.reading.files import read_document, render_page
from extraction.reading.photo import bind_photos
from extraction.reading.picture_files import decode_frame, page_frames
from tests.extraction.reading.drawing import ROWS, encoded, picture, saved, texts

PAGE = picture().convert("L")
BILEVEL = PAGE.convert("1", dither=Image.Dither.NONE)
SIDEWAYS = PAGE.transpose(Image.Transpose.ROTATE_90)
# `SIDEWAYS`, with the note that turns it upright. The decoder that is installed cannot write one.
HEIC = (Path(__file__).parent / "table_turned.heic").read_bytes()
TURN = Image.Exif()
TURN[ExifTags.Base.Orientation] = 6


def tiff(first, *others, **options):
    return encoded(first, "TIFF", save_all=True, append_images=others, **options)


def deep(bits):
    return Image.fromarray(np.asarray(PAGE).astype(np.uint16) << (bits - 8))


def ink_on_nothing():
    return Image.merge("RGBA", [*Image.new("RGB", PAGE.size).split(), ImageOps.invert(PAGE)])


FORMS = {
    "group 4": lambda: tiff(BILEVEL, compression="group4"),
    "fax": lambda: tiff(PAGE.resize((PAGE.width, PAGE.height // 2)), dpi=(200, 100)),
    "turned fax": lambda: tiff(SIDEWAYS.resize((PAGE.height // 2, PAGE.width)), dpi=(100, 200), tiffinfo={274: 6}),
    "16 bits": lambda: tiff(deep(16)),
    "12 bits in 16": lambda: tiff(deep(12)),
    "floats": lambda: tiff(Image.fromarray(np.asarray(PAGE, np.float32) / 255)),
    "CMYK": lambda: tiff(PAGE.convert("CMYK"), compression="tiff_lzw"),
    "BigTIFF": lambda: tiff(PAGE, big_tiff=True),
    "clear TIFF": lambda: tiff(ink_on_nothing()),
    "turned TIFF": lambda: tiff(SIDEWAYS, exif=TURN),
    "turned and packed TIFF": lambda: tiff(SIDEWAYS, tiffinfo={274: 6}, compression="tiff_lzw"),
    "clear WebP": lambda: encoded(ink_on_nothing(), "WEBP", method=0),
    "turned WebP": lambda: encoded(SIDEWAYS, "WEBP", exif=TURN, method=0),
    "turned HEIC": lambda: HEIC,
}


@pytest.mark.parametrize("form", FORMS)
def test_a_picture_is_decoded_as_a_viewer_shows_it(tmp_path, form):
    shown = decode_frame(saved(tmp_path, FORMS[form]()), 0, "L")
    assert shown.size == PAGE.size
    assert np.abs(np.asarray(shown.reduce(6), int) - np.asarray(PAGE.reduce(6))).max() < 48


def test_each_page_of_a_tiff_is_read_and_shown(tmp_path):
    path = saved(tmp_path, tiff(Image.new("1", (200, 400), 1), BILEVEL, compression="group4"))
    document = read_document(path)
    assert (texts(document, 1), texts(document, 2)) == ([], ROWS)
    sizes = [Image.open(io.BytesIO(render_page(path, number, scale=1))).size for number in (1, 2)]
    assert sizes == [(421, 842), (842, 562)]
    with pytest.raises(IndexError):
        render_page(path, 3)


def test_a_thumbnail_and_the_frames_of_an_animation_are_no_pages(tmp_path):
    thumbnail = PAGE.reduce(8)
    thumbnail.encoderinfo = {"tiffinfo": {ExifTags.Base.NewSubfileType: 1}}
    assert page_frames(saved(tmp_path, tiff(PAGE, thumbnail, PAGE)), 9) == [0, 2]
    animation = encoded(thumbnail, "WEBP", save_all=True, append_images=[ImageOps.invert(thumbnail)])
    assert page_frames(saved(tmp_path, animation), 9) == [0]


def test_pictures_of_any_formats_are_bound_with_all_their_pages(tmp_path):
    (paths := [tmp_path / "a", tmp_path / "b"])[0].write_bytes(tiff(BILEVEL, SIDEWAYS))
    paths[1].write_bytes(HEIC)
    bind_photos(paths, pdf := tmp_path / "bound")
    shown = [Image.open(io.BytesIO(render_page(pdf, number, scale=0.2))) for number in (1, 2, 3)]
    assert [page.width > page.height for page in shown] == [True, False, True]


@pytest.mark.parametrize("compression", ["raw", "group4"])
def test_a_tiff_that_is_cut_short_anywhere_is_refused(tmp_path, compression):
    content = tiff(*[BILEVEL.crop((0, 100, 160, 140))] * 3, compression=compression)
    # The last bytes are padding.
    for length in range(4, len(content) - 16, 7):
        with pytest.raises(ExtractionError, match="damaged"):
            page_frames(saved(tmp_path, content[:length]), 9)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        pytest.param(lambda: HEIC[:-500], "unreadable_document", id="cut HEIC"),
        pytest.param(lambda: HEIC[:40], "unreadable_document", id="head of a HEIC"),
        pytest.param(lambda: FORMS["turned WebP"]()[:-500], "unreadable_document", id="cut WebP"),
        pytest.param(lambda: encoded(Image.new("L", (99, 99), 255), "WEBP"), "empty_document", id="blank WebP"),
        pytest.param(lambda: tiff(*[Image.new("1", (9, 9))] * 4), "too_many_pages", id="many pages"),
        pytest.param(
            lambda: tiff(Image.new("1", (9, 9)), Image.new("1", (7000, 7000)), compression="group4"),
            "document_too_large",
            id="huge second page",
        ),
    ],
)
def test_a_picture_that_cannot_be_read_says_why(tmp_path, content, code):
    with pytest.raises(ExtractionError) as raised:
        read_document(saved(tmp_path, content()), max_pages=3)
    assert raised.value.code == code
