"""Fixtures for the reading tests."""

import pytest

from extraction.reading.files import read_document
from extraction.reading.ocr import networks
from tests.extraction.reading.drawing import saved


@pytest.fixture
def read(tmp_path):
    return lambda content, **options: read_document(saved(tmp_path, content), **options)


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setattr(networks, "is_installed", lambda: False)


@pytest.fixture
def without_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
