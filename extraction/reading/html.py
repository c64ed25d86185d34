"""The text or the rows that a browser shows of an HTML file. No script runs, and nothing is fetched."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from extraction.errors import ExtractionError
from extraction.reading.css import Style, Styles, is_zero
from extraction.reading.flow import Cell, Flow, RowFlow
from extraction.reading.text import decode

# End tags do not count. An element with its text takes about 800 bytes of memory.
MAX_TAGS = 1_000_000
# The parser's time grows with the square of the depth.
MAX_DEPTH = 5000

_NO_TEXT = {
    *("head", "title", "script", "style", "template", "svg", "canvas", "iframe", "noframes", "noembed"),
    *("audio", "video", "datalist", "rp", "xml"),
}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "table", "blockquote", "pre", "hr", "ul", "ol", "dl"}
_BLOCKS = {
    *("div", "li", "dt", "dd", "address", "caption", "center", "form", "fieldset", "legend", "figure", "figcaption"),
    *("article", "aside", "details", "summary", "dialog", "footer", "header", "main", "nav", "section"),
}
_DISPLAY = (
    dict.fromkeys(_PARAGRAPHS | _BLOCKS, "block")
    | dict.fromkeys(("button", "input", "select", "textarea"), "inline-block")
    | {"tr": "table-row"}
)
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)[^<>]*?(/?)>")
# These have no end tag, or the next of their kind ends them.
_NOT_NESTING = {
    "br",
    "hr",
    "img",
    "input",
    "meta",
    "link",
    "col",
    "wbr",
    "p",
    "li",
    "dt",
    "dd",
    "tr",
    "td",
    "th",
    "option",
}
_TOO_DEEP = "The HTML is nested too deeply."
_SPACES = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")


class _Inherited(NamedTuple):
    is_invisible: bool = False
    has_no_size: bool = False
    keeps_spaces: bool = False
    # Whether the parent sets each of its children apart, as a grid does.
    is_item: bool = False


# A node to write, or what to do once the children of one are written.
_Task = tuple[LexborNode, _Inherited] | Callable[[], None]


class Rows(NamedTuple):
    # The text of each row's cells, by column. A line outside the tables is a row of one cell.
    shown: list[dict[int, str]]
    # The cells of each row that is hidden whole.
    hidden: list[list[str]]


def html_text(content: bytes | str) -> str:
    """The text, with the cells of its tables in columns."""
    return "\n".join(_lines(*_parse(content), Flow()))


def html_rows(markup: str) -> Rows:
    """The same as a spreadsheet has it. A table within a cell goes on below that cell's row."""
    root, inherited, styles = _parse(markup)
    _lines(root, inherited, styles, flow := RowFlow())
    return Rows(flow.rows, [[cell.text().strip() for cell in row.iter()] for row in _hidden_rows(root, styles)])


def _parse(content: bytes | str) -> tuple[LexborNode, _Inherited, Styles]:
    """The root, and its styles. Bytes are decoded like any text, unless they are no UTF-8 and declare an encoding."""
    markup = content if isinstance(content, str) else decode(content)
    if (tags := markup.count("<") - markup.count("</")) > MAX_TAGS:
        raise ExtractionError("document_too_large", f"The HTML has over {MAX_TAGS:,} tags. Split it.")
    if _is_too_deep(markup):
        raise ExtractionError("document_too_large", _TOO_DEEP)
    is_declared = isinstance(content, bytes) and _declares_other_encoding(content)
    tree = LexborHTMLParser(content if is_declared else markup, encoding=True)
    assert tree.root, "The parser makes a root for any text."
    return tree.root, _Inherited(), Styles(tree, tags)


def _hidden_rows(root: LexborNode, styles: Styles) -> Iterator[LexborNode]:
    """The rows of tables that are hidden, or within what is."""
    nodes = [root]
    while nodes:
        style = styles.of(node := nodes.pop())
        if _is_hidden(node, style) or style.get("visibility") in ("hidden", "collapse"):
            yield from node.css("tr")
        elif node.tag != "tr" or node.css_first("table"):
            nodes += node.iter()


def _declares_other_encoding(content: bytes) -> bool:
    """A file that was saved again as UTF-8 often keeps its old declaration."""
    is_utf8 = content.decode(errors="ignore").encode() == content
    return not is_utf8 and bool(re.search(rb"(?i)<meta[^>]+charset\W+(?!utf)\w", content[:1024]))


def _is_too_deep(markup: str) -> bool:
    """Whether more than `MAX_DEPTH` elements are open at once, by a rough count before parsing."""
    stack: list[str] = []
    is_open: Counter[str] = Counter()
    for tag in _TAG.finditer(markup):
        name = tag[2].lower()
        if is_open[name] and (tag[1] or name in _NOT_NESTING):
            while (closed := stack.pop()) != name:
                is_open[closed] -= 1
            is_open[name] -= 1
        if not tag[1] and not tag[3]:
            stack.append(name)
            is_open[name] += 1
        if len(stack) > MAX_DEPTH:
            return True
    return False


def _lines(root: LexborNode, inherited: _Inherited, styles: Styles, flow: Flow) -> list[str]:
    """Tags that are never closed make a tree deep, so only the cells of a row are written by recursion."""
    tasks: list[_Task] = [(root, inherited)]
    while tasks:
        if callable(task := tasks.pop()):
            task()
        elif task[0].is_text_node:
            _write(flow, task[0].text_content or "", task[1])
        elif task[0].is_element_node:
            tasks += reversed(list(_enter(flow, *task, styles)))
    return flow.finish()


def _write(flow: Flow, text: str, inherited: _Inherited) -> None:
    if inherited.is_invisible or inherited.has_no_size:
        return
    if not inherited.keeps_spaces:
        text = _SPACES.sub(" ", text)
        flow.write(text.lstrip(" ") if flow.last_character in " " else text)
        return
    for at, line in enumerate(text.split("\n")):
        if at:
            flow.break_line()
        flow.write(line.expandtabs())


def _enter(flow: Flow, node: LexborNode, outer: _Inherited, styles: Styles) -> Iterator[_Task]:
    """Writes what comes before the element's content, and yields what is left to do."""
    if _is_hidden(node, style := styles.of(node)):
        return
    tag, display = node.tag or "", _display(node, style)
    inherited = _inherit(outer, node, style, display)
    if display == "table-row":
        yield from _row(flow, node, inherited, styles)
        return
    if tag == "br":
        flow.break_line()
        return
    set_apart = _separator(flow, tag, "block" if outer.is_item else display)
    set_apart()
    # 100<sup>1</sup> is not 1001.
    if tag in ("sup", "sub") and flow.last_character.isdigit() and node.text()[:1].isdigit():
        flow.write(" ")
    if tag in ("input", "select"):
        _write(flow, _field_value(node), inherited)
    else:
        yield from _children(flow, node, inherited, styles)
    yield set_apart


def _row(flow: Flow, node: LexborNode, inherited: _Inherited, styles: Styles) -> Iterator[_Task]:
    """Adds a row. In a spreadsheet, a cell that only frames further rows stays empty, and its content is yielded."""
    cells, frames = [], []
    is_sheet = isinstance(flow, RowFlow)
    has_table = is_sheet and node.css_first("table")
    children = [child for child in node.iter(include_text=True) if _is_cell(child, styles)]
    for child in children:
        # Beside other cells, a table of one row only lays out its cell's text.
        cell = (
            None if has_table and _rows_with_columns(child) > (len(children) > 1) else _cell(child, inherited, styles)
        )
        if cell is None or (is_sheet and node.tag != "tr" and len(cell.lines) > 1):
            frames.append(child)
            cell = Cell([], _count(child, "colspan")) if child.is_element_node else Cell([])
        cells.append(cell)
    flow.add_row(cells)
    yield from ((frame, inherited._replace(is_item=True)) for frame in frames)


def _rows_with_columns(node: LexborNode) -> int:
    return sum(len(list(row.iter())) > 1 for row in node.css("tr")) if node.is_element_node else 0


def _children(flow: Flow, node: LexborNode, inherited: _Inherited, styles: Styles) -> Iterator[_Task]:
    is_numbered = node.tag == "ol" and node.attributes.get("type") in (None, "1")
    number = _count(node, "start") - 1 if is_numbered else 0
    for child in node.iter(include_text=True):
        if is_numbered and child.tag == "li" and not _is_hidden(child, styles.of(child)):
            number = _count(child, "value", number + 1)
            yield partial(flow.start_item, f"{number}. ")
        yield child, inherited


def _separator(flow: Flow, tag: str, display: str) -> Callable[[], None]:
    """What sets an element apart from the text before and after it."""
    if display in ("inline", "contents"):
        return lambda: None
    if display.startswith(("inline-", "table-cell")):
        return partial(_write, flow, " ", _Inherited())
    return flow.end_paragraph if tag in _PARAGRAPHS else flow.end_line


def _display(node: LexborNode, style: Style) -> str:
    """The element's `display`. A flex box that runs across is a table's row, and a float is an inline block."""
    display = style.get("display") or _DISPLAY.get(node.tag or "", "inline")
    if display == "flex" and not style.get("flex-direction", "").startswith("column"):
        return "table-row"
    return "inline-block" if display == "inline" and style.get("float", "none") != "none" else display


def _takes_no_room(node: LexborNode, style: Style) -> bool:
    is_closed = "hidden" in node.attributes or (node.tag == "dialog" and "open" not in node.attributes)
    return node.tag in _NO_TEXT or style.get("display", "none" if is_closed else "") == "none"


def _is_hidden(node: LexborNode, style: Style) -> bool:
    is_flat = style.get("overflow") == "hidden" and (is_zero(style.get("height")) or is_zero(style.get("max-height")))
    return is_flat or is_zero(style.get("opacity")) or _takes_no_room(node, style)


def _inherit(outer: _Inherited, node: LexborNode, style: Style, display: str) -> _Inherited:
    is_invisible, has_no_size, keeps_spaces, _ = outer
    if visibility := style.get("visibility"):
        is_invisible = {"visible": False, "hidden": True, "collapse": True}.get(visibility, is_invisible)
    if size := style.get("font-size") or style.get("font") or node.attributes.get("size"):
        has_no_size = is_zero(size) and "size" not in node.attributes
    if spaces := style.get("white-space", "pre" if node.tag in ("pre", "textarea") else ""):
        keeps_spaces = spaces.startswith(("pre", "break-spaces"))
    return _Inherited(is_invisible, has_no_size, keeps_spaces, display.endswith(("flex", "grid")))


def _is_cell(node: LexborNode, styles: Styles) -> bool:
    """Whether a child of a row takes a place in it."""
    if node.is_text_node:
        return not node.is_empty_text_node
    return node.is_element_node and not _takes_no_room(node, styles.of(node))


def _cell(node: LexborNode, inherited: _Inherited, styles: Styles) -> Cell:
    try:
        lines = _lines(node, inherited, styles, Flow())
    except RecursionError as error:
        raise ExtractionError("document_too_large", _TOO_DEEP) from error
    return Cell(lines, _count(node, "colspan"), _count(node, "rowspan")) if node.is_element_node else Cell(lines)


def _count(node: LexborNode, attribute: str, default: int = 1) -> int:
    digits = re.match(r"\s*0*([1-9][0-9]{0,8})", node.attributes.get(attribute) or "")
    return int(digits[1]) if digits else default


def _field_value(node: LexborNode) -> str:
    """What a form's field shows."""
    if node.tag == "select":
        option = node.css_first("option[selected]") or node.css_first("option")
        return option.text() if option else ""
    kind = (node.attributes.get("type") or "").lower()
    if kind in ("checkbox", "radio"):
        return "☒" if "checked" in node.attributes else "☐"
    return "" if kind in ("hidden", "password", "image", "file") else node.attributes.get("value") or ""
