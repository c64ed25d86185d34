import random
import struct
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

import pytest

from extraction.errors import ExtractionError
from extraction.reading.archives import MAX_FILES, is_archive, unpack
from tests.zips import StoredName, locked, with_field, zipped


@pytest.fixture
def opened(tmp_path):
    """Each file's content or error code by its name, and the litter."""

    def open_zip(content, password=None):
        (path := tmp_path / "upload").write_bytes(content)
        archive = unpack(path, Path(mkdtemp(dir=tmp_path)), max_bytes=10_000, max_file_bytes=2000, password=password)
        found = {each.name: getattr(each.content, "code", None) or each.path().read_bytes() for each in archive.members}
        return found, archive.litter

    return open_zip


def test_names_stay_text_and_lead_only_down(opened, tmp_path):
    names = ["../../up.txt", "/etc/a.txt", "C:\\Users\\b.txt", "x/./\x1b[31m.txt", "..", "same.txt", "same.txt", "dir/"]
    found, _ = opened(zipped([(name, b"1") for name in names]))
    assert list(found) == ["Users/b.txt", "_", "etc/a.txt", "same (2).txt", "same.txt", "up.txt", "x/_[31m.txt"]
    assert {path.name for path in tmp_path.glob("*/*")} == set("1234567")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Relevé août.pdf", "cp850"), ("Выписка.pdf", "cp866"), ("明細書/表.pdf", "cp932"), ("银行对账单.pdf", "gbk")],
)
def test_names_as_windows_writes_them(opened, name, encoding):
    assert list(opened(zipped([(StoredName(name.encode(encoding)), b"1")]))[0]) == [name]


def test_names_as_macos_and_info_zip_write_them_and_the_litter(opened):
    field = struct.pack("<BL", 1, zlib.crc32(b"wyci?g.pdf")) + "wyciąg.pdf".encode()
    entries = [
        StoredName(unicodedata.normalize("NFD", "März.pdf").encode()),
        StoredName(b"wyci?g.pdf", struct.pack("<HH", 0x7075, len(field)) + field),
        *("__MACOSX/._a.pdf", "__MACOSX/x/._b.pdf", "x/.DS_Store", "x/Thumbs.db", "~$book.xlsx"),
    ]
    found, litter = opened(zipped([(entry, b"1") for entry in entries]))
    assert (list(found), litter) == (
        ["März.pdf", "wyciąg.pdf"],
        ["__MACOSX", "x/.DS_Store", "x/Thumbs.db", "~$book.xlsx"],
    )


def test_inner_zips_are_folders_to_a_depth_and_office_files_are_none(opened, tmp_path):
    book = zipped({"[Content_Types].xml": b"", "xl/workbook.xml": b""})
    inner = zipped({"b.txt": b"b", "3.zip": zipped({"c.txt": b"c", "4.zip": zipped({"d.txt": b"d"})})})
    found, _ = opened(zipped({"a.xlsx": book, "2.zip": inner}))
    assert found == {
        "2.zip/3.zip/4.zip": "document_too_large",
        "2.zip/3.zip/c.txt": b"c",
        "2.zip/b.txt": b"b",
        "a.xlsx": book,
    }
    (cut := tmp_path / "cut").write_bytes(book[:80])
    assert not is_archive(cut)


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        (lambda: zipped({}), "empty_document", "no files"),
        (lambda: zipped({"a/": b"", ".DS_Store": b"1"}), "empty_document", "no files"),
        (lambda: zipped({"a.txt": b"1"})[:-30], "unreadable_document", "damaged"),
        (lambda: zipped({f"{at}.txt": b"" for at in range(MAX_FILES + 1)}), "document_too_large", "1,000 files"),
        (lambda: zipped({f"{at}{'x' * 60_000}/": b"" for at in range(40)}), "document_too_large", "1,000 files"),
        (lambda: zipped({"a.txt": bytes(10_001)}), "document_too_large", "unpacks to"),
        (lambda: locked("a.txt", b"1", b"secret"), "password_required", "encrypted"),
        (lambda: with_field(locked("a.txt", b"1", b"secret"), 10, "<H", 99), "unreadable_document", "AES"),
    ],
)
def test_a_zip_is_refused_before_anything_is_unpacked(opened, tmp_path, content, code, words):
    with pytest.raises(ExtractionError, match=words) as refused:
        opened(content())
    assert refused.value.code == code and not list(tmp_path.glob("*/*")) and is_archive(tmp_path / "upload")


def test_a_bad_file_costs_only_itself(opened):
    (link := zipfile.ZipInfo("link.pdf")).external_attr = 0o120777 << 16
    (packed := zipfile.ZipInfo("bzip2.pdf")).compress_type = zipfile.ZIP_BZIP2
    files = [("good.txt", b"1"), (link, b"a"), (packed, b"1"), ("large.txt", bytes(2001)), ("liar.txt", bytes(10**6))]
    assert opened(with_field(zipped(files), 24, "<L", 10))[0] == {
        "bzip2.pdf": "unreadable_document",
        "good.txt": b"1",
        "large.txt": "document_too_large",
        "liar.txt": "unreadable_document",
        "link.pdf": "unsupported_file_type",
    }


def test_inner_zips_share_the_limit_on_size(opened):
    inner = zipped({f"{at}.txt": bytes(2000) for at in range(3)})
    found, _ = opened(zipped({"a.zip": inner, "b.zip": inner}))
    assert (len(found), found["b.zip"]) == (4, "document_too_large")


def test_a_password_opens_the_traditional_encryption(opened):
    content = locked("a.txt", b"words", b"secret")
    assert [opened(content, password)[0]["a.txt"] for password in ("secret", "other")] == [b"words", "wrong_password"]


def test_a_zip_with_any_byte_changed_gives_right_files_or_a_refusal(opened):
    content, dice = zipped({"a.txt": b"words " * 9, "é/b.zip": zipped({"c.txt": b"words " * 9})}), random.Random(0)
    for at in range(len(content)):
        with suppress(ExtractionError):
            found, _ = opened(content[:at] + dice.randbytes(1) + content[at + 1 :])
            assert all(isinstance(each, str) or each == b"words " * 9 for each in found.values())
