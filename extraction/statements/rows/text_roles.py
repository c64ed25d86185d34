"""Says what each text of a table is, by its lane and the heading that it stands under."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice

from extraction.statements.headings import Heading
from extraction.statements.kinds import DATES, MONEY
from extraction.statements.line import FLUSH
from extraction.statements.rows.lanes import SAMPLE, Lanes, letters
from extraction.statements.rows.row import Row
from extraction.statements.rows.texts import Text, texts_of
from extraction.statements.tables.column_roles import Layout

_MAX_CODE_LETTERS = 4
# The furthest that a cell lies from its centred heading, and how closely text begins with a heading.
_CENTRED_REACH, _AT_HEADING = 4.5, 0.33
# The description's column is the wide one, so text that lies under no heading is most likely in it. Its heading counts
# as this much nearer where they overlap, and as no further than this from text on its right, or on its left.
_DESCRIPTION_PULL, _RIGHT_OF_DESCRIPTION, _LEFT_OF_DESCRIPTION = 3.3, 0.9, 1.3
# Letters of a text beyond these do not count, so that a few long notes in a margin do not outweigh the rows.
_ENOUGH_LETTERS = 24
# With no heading for descriptions, they are in each column that has this share of the wording of the fullest.
_AS_WORDY = 0.5
# So many rows show whether a column begins at an edge.
_EDGE_ROWS = 12


def placed_texts(rows: Sequence[Row], layout: Layout) -> dict[Row, list[Text]]:
    """The texts of the rows of one layout, each with its lane, heading and role."""
    headings = [heading for heading in layout.headings if heading.role not in DATES | MONEY]
    edges = [*(heading.left for heading in headings), *layout.reaches] if len(headings) > 1 else []
    edges = [edge for edge in edges if not _is_crossed(edge, rows[:_EDGE_ROWS])]
    texts = {row: texts_of(row, edges) for row in rows}
    lanes = Lanes.of(layout, texts)
    over: dict[int, list[Heading]] = defaultdict(list)
    for heading in headings:
        lane = lanes.at(heading.left, heading.right)
        # "Details" may stand over the dates, for all that follows them.
        over[lane + (lane % 2 and heading.role == "description")].append(heading)
    for row, own in texts.items():
        for text in own:
            text.lane = lanes.holding(text, layout)
        in_order = _in_order([text for text in own if text.line is row.line and text.lane in over], headings)
        for text in own:
            if text in in_order:
                text.heading, text.role = in_order[text], in_order[text].role
            elif text.lane in over:
                text.heading = _nearest(text, over[text.lane], layout.reaches)
                text.role = "other" if _is_code_before(text, text.heading, layout.reaches) else text.heading.role
    _find_descriptions(texts)
    return texts


def _is_crossed(edge: float, rows: Sequence[Row]) -> bool:
    """Whether words run over `edge` in most rows. No column begins there: it is the edge of a centred heading."""
    places = ((row.line.cells, edge + row.layout.shifts.get(row.line.page, 0)) for row in rows)
    crossing = (
        any(
            word.left + FLUSH * cell.height < at < word.right
            for cell in cells
            if at < cell.right
            for word in cell.words
        )
        for cells, at in places
    )
    return 2 * sum(crossing) > len(rows)


def _find_descriptions(texts: Mapping[Row, Sequence[Text]]) -> None:
    """Takes the columns with the most varied wording for descriptions, unless a heading names one that has some."""
    sample = [text for own in islice(texts.values(), SAMPLE) for text in own]
    if any(text.role == "description" and letters(text) for text in sample):
        return
    wording: Counter[tuple[int, Heading | None]] = Counter()
    for text in {(text.lane, text.heading, text.cell.text): text for text in sample if not text.role}.values():
        wording[text.lane, text.heading] += min(letters(text), _ENOUGH_LETTERS)
    # The lane that most rows use is the table's own, however few different things it says.
    used = Counter(text.lane for text in sample if not text.role and letters(text))
    busiest = max(used.values(), default=0)
    wording = Counter({place: n for place, n in wording.items() if used[place[0]] >= _AS_WORDY * busiest})
    most = max(wording.values(), default=0)
    chosen = {place for place, count in wording.items() if count >= _AS_WORDY * most}
    for own in texts.values():
        for text in own:
            if not text.role and (text.lane, text.heading) in chosen:
                text.role = "description"


def _in_order(texts: Sequence[Text], headings: Sequence[Heading]) -> dict[Text, Heading]:
    """Each text's heading, if there is one text for each. Centred headings may miss their text."""
    if len(texts) != len(headings) or len(texts) < 2:
        return {}
    pairs = dict(zip(texts, headings, strict=True))
    apart = all(text.left > before.right for text, before in zip(texts[1:], headings, strict=False))
    near = all(text.cell.overlap(h.left, h.right) >= -_CENTRED_REACH * h.height for text, h in pairs.items())
    return pairs if apart and near else {}


def _nearest(text: Text, headings: Sequence[Heading], reaches: Mapping[int, float]) -> Heading:
    """The heading that `text` stands under, or nearest to."""
    if len(headings) == 1:
        return headings[0]
    # A short text stops before a centred heading begins, so it goes where the rest of its column does.
    ends_cell = any(text.cell.words[-1] is cell.words[-1] for cell in text.line.cells)
    left, right = text.left, max(text.right, reaches.get(round(text.left), 0) if ends_cell else 0)
    height = headings[0].height

    def closeness(heading: Heading) -> float:
        shared = (min(right, heading.right) - max(left, heading.left)) / height
        if abs(heading.left - left) < _AT_HEADING * height:
            return math.inf
        if heading.role != "description":
            return shared
        furthest = _RIGHT_OF_DESCRIPTION if left > heading.left else _LEFT_OF_DESCRIPTION
        return shared + _DESCRIPTION_PULL if shared > 0 else max(shared, -furthest)

    return max(headings, key=closeness)


def _is_code_before(text: Text, heading: Heading, reaches: Mapping[int, float]) -> bool:
    """Whether `text` is a short code in a column of its own, before descriptions that are flush with their heading."""
    words = text.cell.words
    short = len(words) == 1 and len(words[0].text) <= _MAX_CODE_LETTERS
    before = short and max(text.right, reaches.get(round(text.left), 0)) < heading.left
    return before and heading.role == "description" and round(heading.left) in reaches
