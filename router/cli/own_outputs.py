"""Whether slotwise wrote a file, so that a folder run does not read its own results as statements."""

import os
import re
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from extraction.exports.ledger import COLUMNS
from router.cli.results import RECORDS, Records

# Every release has begun its tables with these, and a spreadsheet program may have saved them with other separators.
_HEADING = re.compile(rb"[^a-z]{0,5}(source\W+)?" + rb"\W+".join(name.encode() for name in COLUMNS[:7]))
_HEAD_BYTES = 4096


def is_own_output(name: str, path: Path) -> bool:
    """Whether a record names it, standard output goes to it, or it starts with the heading of a result's table."""
    path = Path(os.path.realpath(path))
    if name == RECORDS or any(Records(folder).has(path) for folder in path.parents):
        return True
    with suppress(OSError, ValueError):
        if os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno())):
            return True
    with suppress(OSError, BadZipFile, KeyError, ValueError, RuntimeError, EOFError, zlib.error):
        return path.is_file() and bool(_HEADING.match(_first_words(name, path)))
    return False


def _first_words(name: str, path: Path) -> bytes:
    if name.lower().endswith(".xlsx"):
        with ZipFile(path) as workbook, workbook.open("xl/sharedStrings.xml") as strings:
            return b" ".join(re.findall(rb"<t[^>]*>([^<]*)", strings.read(_HEAD_BYTES)))
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)
