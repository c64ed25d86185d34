"""Explains a table that holds a list: its columns, and the field that each is taken for."""

from collections.abc import Iterator

from extraction.schemas.explain.quoting import Quoter, counted, indented, shortened
from extraction.schemas.find.tables.cells import ItemField
from extraction.schemas.find.tables.contents import Content
from extraction.schemas.find.tables.match import Pairing

_MOST_RIVALS, _MOST_LINES = 3, 6


def explain_table(quoter: Quoter, pairing: Pairing) -> Iterator[str]:
    table = pairing.table
    doubt = "" if pairing.holds_list else " It holds the list only if the model finds more of the fields in it."
    yield f"A table of {counted(len(table.starts), 'row')}, the first on {quoter.where(table.starts[0])}.{doubt}"
    yield from indented(_column(quoter, at, content) for at, content in enumerate(pairing.contents, 1))
    yield "Fields, with the score of each column by its heading, cells and sums:"
    yield from indented(_field(pairing, field) for field in pairing.fields)
    for title, starts in (
        ("Left out, as no items:", table.left_out),
        ("Lines that do not fit the columns:", table.unread),
    ):
        if starts:
            yield title
            yield from indented(shortened(map(quoter.line_at, starts), len(starts), _MOST_LINES))


def _column(quoter: Quoter, number: int, content: Content) -> str:
    facts = [
        quoter.quote(content.column.heading) if content.column.heading else "no heading",
        content.role and f"looks like {content.role}",
        "borne out by the sums" * content.is_proven,
        "on lines of its own" * content.column.is_note,
        f"such as {quoter.quote(content.texts[0])}" if content.texts else "empty",
    ]
    return f"Column {number}: {', '.join(filter(None, facts))}"


def _field(pairing: Pairing, field: ItemField) -> str:
    def scored(content: Content) -> str:
        return f"column {pairing.contents.index(content) + 1} ({pairing.scores[field, content]:.2f})"

    own = pairing.columns.get(field)
    others = [content for other, content in pairing.scores if other is field and content is not own]
    rivals = sorted(others, key=lambda content: -pairing.scores[field, content])[:_MOST_RIVALS]
    taken = scored(own) if own else "no column, so the model judges it" if field.is_judged else "no column"
    return f"{field.name}: {taken}" + (f"; less likely {', '.join(map(scored, rivals))}" if rivals else "")
