"""The text that Word shows of a DOCX file, with tracked changes accepted."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.opc.package import OpcPackage
from docx.opc.part import Part, XmlPart
from docx.oxml.ns import nsmap, qn
from docx.oxml.parser import parse_xml

from extraction.errors import ExtractionError
from extraction.reading.flow import Cell, Flow

MAX_XML_MB, MAX_UNPACKED_MB = 50, 200
# Parsed, a tag takes about 150 bytes of memory.
MAX_TAGS = 3_000_000
DAMAGED = "The Word file is damaged or incomplete. Save it again as a Word Document (.docx)."

# An element of lxml's.
Element = Any

_W = f"{{{nsmap['w']}}}"
_CHARACTERS = {qn("w:tab"): "\t", qn("w:ptab"): "\t", qn("w:noBreakHyphen"): "-"}
# A drawing comes a second time as a fallback for older programs.
_NO_TEXT = {
    *(_W + name for name in ("del", "moveFrom", "pPr", "rPr", "sdtPr", "sectPr", "rt")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}
_OFF = ("0", "false", "off")


def word_text(path: Path) -> str:
    """Each different header once, the body, the footnotes and endnotes, and each different footer once."""
    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(archive)
        with path.open("rb") as file:
            main = OpcPackage.open(file).main_document_part
        hidden = _hidden_styles(_related(main, RELATIONSHIP_TYPE.STYLES))
        notes = [*_related(main, RELATIONSHIP_TYPE.FOOTNOTES), *_related(main, RELATIONSHIP_TYPE.ENDNOTES)]
        roots = [
            *_related(main, RELATIONSHIP_TYPE.HEADER),
            _root(main),
            *notes,
            *_related(main, RELATIONSHIP_TYPE.FOOTER),
        ]
        texts = ["\n".join(_lines(root, hidden)) for root in roots]
    except (
        OpcError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        KeyError,
        ValueError,
        SyntaxError,
        AttributeError,
        NotImplementedError,
    ) as error:
        raise ExtractionError("unreadable_document", DAMAGED) from error
    if not any(texts) and list(_root(main).iter(qn("w:drawing"), qn("w:pict"), qn("w:altChunk"))):
        raise ExtractionError("empty_document", "The Word file holds only pictures or other files. Save it as a PDF.")
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuses by the sizes that the archive states. No part is unpacked beyond its own."""
    parts = archive.infolist()
    if any(part.flag_bits & 1 for part in parts):
        raise ExtractionError("unreadable_document", "The Word file is encrypted. Save a copy without a password.")
    xml = [part for part in parts if part.filename.endswith((".xml", ".rels"))]
    for some, limit, what in ((xml, MAX_XML_MB, "text and markup"), (parts, MAX_UNPACKED_MB, "content")):
        if sum(part.file_size for part in some) > limit << 20:
            raise ExtractionError(
                "document_too_large", f"The Word file unpacks to over {limit} MB of {what}. Split it."
            )
    if sum(archive.read(part).count(b"<") for part in xml) > MAX_TAGS:
        raise ExtractionError("document_too_large", f"The Word file has over {MAX_TAGS:,} tags. Split it.")


def _root(part: Part) -> Element:
    return part.element if isinstance(part, XmlPart) else parse_xml(part.blob)


def _related(main: Part, kind: str) -> list[Element]:
    return [_root(link.target_part) for link in main.rels.values() if link.reltype == kind and not link.is_external]


def _value(element: Element, path: str, default: str | None = None) -> str | None:
    """The value of the property at `path`: None if it is absent, and `default` if it is there without one."""
    found = element.find(path, nsmap)
    return None if found is None else found.get(qn("w:val"), default)


def _hidden_styles(sheets: list[Element]) -> set[str | None]:
    """The ids of the styles that hide their text, themselves or through the style that they are based on."""
    styles = {style.get(qn("w:styleId")): style for sheet in sheets for style in sheet.iter(qn("w:style"))}
    own = {name: _value(style, "w:rPr/w:vanish", "1") for name, style in styles.items()}
    bases = {name: _value(style, "w:basedOn") for name, style in styles.items() if own[name] is None}
    hidden = {name for name, value in own.items() if value and value not in _OFF}
    while heirs := {name for name, base in bases.items() if base in hidden} - hidden:
        hidden |= heirs
    return hidden


def _lines(element: Element, hidden: set[str | None]) -> list[str]:
    _write(flow := Flow(), element, hidden)
    return flow.finish()


def _write(flow: Flow, parent: Element, hidden: set[str | None]) -> None:
    for element in parent:
        if element.tag in _NO_TEXT or (element.tag == _W + "r" and _is_hidden(element, hidden)):
            continue
        if element.tag == _W + "t":
            flow.write((element.text or "").replace("\n", " "))
        elif element.tag in _CHARACTERS:
            flow.write(_CHARACTERS[element.tag])
        elif element.tag in (_W + "br", _W + "cr"):
            flow.break_line()
        elif element.tag == _W + "tbl":
            flow.end_paragraph()
            for row in _rows(element, hidden):
                flow.add_row(row)
            flow.end_paragraph()
        elif element.tag == _W + "txbxContent":
            flow.end_paragraph()
            _write(flow, element, hidden)
        else:
            _write_run_or_paragraph(flow, element, hidden)


def _write_run_or_paragraph(flow: Flow, element: Element, hidden: set[str | None]) -> None:
    # A raised 1 after 100 does not make 1001.
    is_raised = flow.last_character.isdigit() and _value(element, "w:rPr/w:vertAlign") in ("superscript", "subscript")
    if is_raised and element.findtext("w:t", "", nsmap)[:1].isdigit():
        flow.write(" ")
    _write(flow, element, hidden)
    if element.tag == _W + "p" and element.find("w:pPr/w:rPr/w:del", nsmap) is None:
        flow.break_line()


def _is_hidden(run: Element, hidden: set[str | None]) -> bool:
    if (own := _value(run, "w:rPr/w:vanish", "1")) is not None:
        return own not in _OFF
    if not hidden:
        return False
    paragraph = next(run.iterancestors(_W + "p"), run)
    return bool(hidden & {_value(run, "w:rPr/w:rStyle"), _value(paragraph, "w:pPr/w:pStyle")})


def _rows(table: Element, hidden: set[str | None]) -> Iterator[list[Cell]]:
    """A cell that is merged with the one above is still there, and empty."""
    for row in _within(table, _W + "tr"):
        if row.find("w:trPr/w:del", nsmap) is None:
            skipped = int(_value(row, "w:trPr/w:gridBefore") or 0)
            cells = [
                Cell(_lines(cell, hidden), max(1, int(_value(cell, "w:tcPr/w:gridSpan") or 1)))
                for cell in _within(row, _W + "tc")
            ]
            yield [Cell([], skipped), *cells] if skipped > 0 else cells


def _within(parent: Element, tag: str) -> Iterator[Element]:
    """The children with `tag`, also those that a content control wraps."""
    for child in parent:
        if child.tag == tag:
            yield child
        elif child.tag in (_W + "sdt", _W + "sdtContent", _W + "customXml"):
            yield from _within(child, tag)
