"""Seeded statements in every style: a sound one is proven, and a spoilt one never is."""

import pytest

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
