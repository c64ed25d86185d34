"""The styles that decide whether and where an HTML element's text is shown. Only the file's own sheets count."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from extraction.errors import ExtractionError

Style = dict[str, str]
# Whether it is important, the selector's specificity, the property and its value.
_Declaration = tuple[bool, tuple[int, ...], str, str]

# Each selector is tried on each element.
MAX_TRIALS = 200_000_000
MAX_SHEET_CHARACTERS = 4_000_000
_PROPERTIES = {
    *("display", "flex-direction", "float", "white-space"),
    *("visibility", "opacity", "font-size", "font", "height", "max-height", "overflow"),
}
_INLINE = (1, 0, 0, 0)
# The page is taken to be shown on a wide screen.
_OTHER_MEDIA = re.compile(r"max-|prefers-|\bnot\b|^(?!.*\b(screen|all)\b).*\b(print|speech)\b", re.IGNORECASE)


class Styles:
    def __init__(self, tree: LexborHTMLParser, elements: int) -> None:
        sheets = [sheet for sheet in tree.css("style") if not _OTHER_MEDIA.search(sheet.attributes.get("media") or "")]
        texts = [sheet.text() for sheet in sheets]
        too_large = ExtractionError("document_too_large", "The HTML has too many styles. Print it to a PDF.")
        if sum(map(len, texts)) > MAX_SHEET_CHARACTERS:
            raise too_large
        rules = [rule for text in texts for rule in _rules(tinycss2.parse_stylesheet(text))]
        if len(rules) * elements > MAX_TRIALS:
            raise too_large
        self._declared: dict[int, list[_Declaration]] = defaultdict(list)
        self._inline: dict[str, list[_Declaration]] = {"": []}
        for selector, declarations in rules:
            try:
                nodes = tree.css(selector)
            except SelectolaxError:
                continue  # A browser too passes over a selector that it does not know.
            for node in nodes:
                self._declared[node.mem_id] += declarations

    def of(self, node: LexborNode) -> Style:
        """The element's own style, without what it inherits."""
        if (text := node.attributes.get("style") or "") not in self._inline:
            self._inline[text] = _declarations(text, _INLINE)
        declared = sorted([*self._declared.get(node.mem_id, ()), *self._inline[text]], key=lambda each: each[:2])
        # A page that hides all of itself is shown by its script, once it has loaded or knows that it is in no frame.
        ignored = ("display", "visibility", "opacity") if declared and node.tag in ("html", "body") else ()
        return {name: value for _, _, name, value in declared if name not in ignored}


def is_zero(length: str | None) -> bool:
    return bool(length and re.match(r"(0+\.?0*|\.0+)([a-z]*|%)($|[ /])", length))


def _rules(sheet: Sequence[Any]) -> Iterator[tuple[str, list[_Declaration]]]:
    """Each selector that sets any of the properties, with what it sets."""
    for rule in sheet:
        if rule.type == "qualified-rule":
            commas = [at for at, token in enumerate(rule.prelude) if token == ","]
            for start, end in zip([-1, *commas], [*commas, None], strict=True):
                selector = rule.prelude[start + 1 : end]
                if declarations := _declarations(rule.content, _specificity(selector)):
                    yield tinycss2.serialize(selector).strip(), declarations
        elif rule.type == "at-rule" and _applies(rule):
            yield from _rules(tinycss2.parse_rule_list(rule.content or []))


def _applies(group: Any) -> bool:
    return group.lower_at_keyword in ("media", "layer") and not _OTHER_MEDIA.search(tinycss2.serialize(group.prelude))


def _specificity(selector: Sequence[Any]) -> tuple[int, ...]:
    ids = sum(token.type == "hash" for token in selector)
    classes = sum(token in (".", ":") or token.type == "[] block" for token in selector)
    return 0, ids, classes, sum(token.type in ("ident", "[] block") for token in selector)


def _declarations(block: str | Sequence[Any], specificity: tuple[int, ...]) -> list[_Declaration]:
    return [
        (each.important, specificity, each.lower_name, tinycss2.serialize(each.value).strip().lower())
        for each in tinycss2.parse_blocks_contents(block)
        if each.type == "declaration" and each.lower_name in _PROPERTIES
    ]
