import math
import pickle

import pytest

from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.pipeline import LONG_TEXT_BYTES, begin, extract
from extraction.reading.document import Page
from extraction.steps import PagesLeft, Postponed
from tests.extraction.reading.drawing import encoded, layers, pasted, pdf_bytes, picture, saved, scan, table
from tests.generator import generate

LIMITS = {"max_pages": 1000, "context": 4096}


@pytest.mark.parametrize("seed", range(3))
def test_a_statement_reads_the_same_in_one_step_and_page_by_page_from_the_back(tmp_path, seed):
    sample = generate(seed, rows=70, password="sesame")
    path, options = saved(tmp_path, sample.pdf), Options(strategy="layout", password="sesame")
    whole = extract(path, options, **LIMITS)
    assert begin(path, options, seconds=math.inf, **LIMITS) == whole

    left = begin(path, options, seconds=0, **LIMITS)
    assert len(left.first.pages) == 1 and "sesame" not in repr(left.reader)
    reader = pickle.dumps(left.reader)
    rest = [pickle.loads(reader).read(range(n, n + 1)).pages[0] for n in range(left.first.page_count, 1, -1)]
    assert left.resume([*left.first.pages, *reversed(rest)]) == whole


def test_the_first_step_stops_before_a_scanned_page(tmp_path):
    left = begin(saved(tmp_path, pdf_bytes(table, scan, table)), Options(), seconds=math.inf, **LIMITS)
    assert isinstance(left, PagesLeft) and (len(left.first.pages), left.first.page_count) == (1, 3)


def test_pages_that_are_all_blank_are_an_empty_document(tmp_path):
    left = begin(saved(tmp_path, pdf_bytes(scan)), Options(), seconds=math.inf, **LIMITS)
    with pytest.raises(ExtractionError, match="empty"):
        left.resume([Page(1, 300, 200, ())])


def test_a_long_text_is_postponed(tmp_path):
    assert isinstance(begin(saved(tmp_path, b"a " * LONG_TEXT_BYTES), Options(), seconds=math.inf, **LIMITS), Postponed)


def test_the_pages_of_a_picture_are_left_for_the_readers_to_share(tmp_path):
    content = encoded(picture(), "TIFF", save_all=True, append_images=[picture()] * 2)
    left = begin(saved(tmp_path, content), Options(), seconds=math.inf, **LIMITS)
    assert isinstance(left, PagesLeft) and (len(left.first.pages), left.first.page_count) == (0, 3)


def test_a_picture_on_every_page_is_read_once_though_the_reader_is_handed_on(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "extraction.reading.pictures.read_cutting", lambda _, number, size: seen.append(number) or Page(1, *size, ())
    )
    page = layers(table, pasted(table, (0, 112, 300, 128)))
    left = begin(saved(tmp_path, pdf_bytes(page, page)), Options(), seconds=0, **LIMITS)
    pickle.loads(pickle.dumps(left.reader)).read(range(2, 3))
    assert seen == [1]
