import pytest

from router.errors import SetupError
from router.models import references


def test_every_part_of_a_split_model_is_downloaded(tmp_path, monkeypatch):
    def download(repository, file):
        (path := tmp_path / file).write_bytes(b"GGUF")
        return path

    monkeypatch.setattr(references, "download", download)
    assert references.fetch_model("hf:a/b/m-00001-of-00002.gguf").name == "m-00001-of-00002.gguf"
    assert (tmp_path / "m-00002-of-00002.gguf").exists()


def test_what_is_no_model_is_named(tmp_path):
    (page := tmp_path / "model.gguf").write_text("<html>")
    for reference, complaint in [(str(page), "not a GGUF"), ("hf:a/b", "OWNER/REPO"), ("/no.gguf", "cannot read")]:
        with pytest.raises(SetupError, match=complaint):
            references.fetch_model(reference)
