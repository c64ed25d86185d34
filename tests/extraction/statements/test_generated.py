"""Seeded statements in every style: a sound one is proven, and a spoilt one never is."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.reading.files import read_document
from extraction.statements.pipeline import extract_statement
from tests.generator import alter_amount, generate, remove_page, remove_row


@pytest.fixture
def extract(tmp_path):
    def run(sample):
        path = tmp_path / "statement.pdf"
        path.write_bytes(sample.pdf)
        return extract_statement(read_document(path, password=sample.password), Options(strategy="layout"))

    return run


@pytest.mark.parametrize("seed", range(60))
def test_a_sound_statement_is_read_exactly_and_verified(extract, seed):
    sample = generate(seed)
    result = extract(sample)
    assert sample.is_read_exactly(result.data)
    assert result.verification.status == "verified"


@pytest.mark.parametrize("spoil", [alter_amount, remove_row, remove_page])
@pytest.mark.parametrize("seed", range(100, 120))
def test_a_spoilt_statement_is_never_verified(extract, spoil, seed):
    assert extract(spoil(generate(seed), seed)).verification.status != "verified"


@pytest.mark.parametrize("seed", range(200, 220))
def test_jumbled_words_are_read_or_refused_but_never_crash(tmp_path, seed):
    sample, random = generate(seed), Random(seed)
    path = tmp_path / "statement.pdf"
    path.write_bytes(sample.pdf)
    document = read_document(path, password=sample.password)
    for rate in (0.02, 0.2, 0.6):
        pages = tuple(_jumbled(page, random, rate) for page in document.pages)
        with suppress(ExtractionError):
            extract_statement(replace(document, pages=pages), Options(strategy="auto"))


def _jumbled(page, random, rate):
    """With words dropped, doubled and swapped."""
    texts = [word.text for line in page.lines for word in line] + ["$", "CR", "-"]

    def spoil(word):
        return random.choice([[], [word, word], [word._replace(text=random.choice(texts))]])

    lines = (
        [new for word in line for new in (spoil(word) if random.random() < rate else [word])] for line in page.lines
    )
    return replace(page, lines=tuple(tuple(line) for line in lines if line))
