"""The checks that a bill's fields imply by their names. They allow for what the schema does not ask for."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache, cached_property, lru_cache, partial
from itertools import product

from extraction.schemas.answers.parse import Tree, values_in
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.schema.accept import pointer
from extraction.schemas.schema.shapes import Field, Many, Record
from extraction.schemas.sums.adjustments import TOLERANCE, Adjustments, Figure, figures_in
from extraction.schemas.sums.check import CENT, FAILS, STRONG, WEAK, Check, Numbers, Outcome, Slot, slot_at
from extraction.schemas.sums.equations import is_number
from extraction.schemas.text.billing import label_of, sense_of, sense_of_field

# A bill's other figures are looked for so many rows around its values, and in no more rows than this.
_AROUND, _MOST_ROWS = 25, 300
# An item's are looked for in so many further rows, and so many of them are tried.
_BELOW_ITEM, _MOST_ITEM_FIGURES = 1, 10
# A price may be for so many units, or in cents.
_PRICE_UNITS = (1, 10, 100, 1000)

# By what they are: `quantity`, `price`, `amount`, `net`, `tax`, `total` and the like.
Parts = Mapping[str, Slot]


def implied_checks(inputs: CallInputs, record: Record, tree: Tree, at: str, partial_lists: set[str]) -> Iterator[Check]:
    """The checks on the object `tree`. A list in `partial_lists` holds only some of the document's items."""
    parts = _parts(record, tree, at)
    amount = parts.get("amount") or parts.get("net") or parts.get("total")
    if amount and "quantity" in parts and "price" in parts:
        slots = [parts["quantity"], parts["price"], amount]
        text = "{} * {} = {}".format(*(slot.key for slot in slots))
        yield Check(text, at, slots, partial(_line_outcome, inputs, slots))
        return
    lists = {
        field: items
        for field in record.fields
        if isinstance(tree, dict) and pointer(at, field.name) not in partial_lists
        if (items := _amounts(field, tree.get(field.name), pointer(at, field.name)))
    }
    lines = [slot for items in lists.values() for slot in items]
    net, total = parts.get("net"), parts.get("total")
    bill = _Bill(inputs, tree, lines, list(parts.values()))
    if lines and (end := net or total):
        summed = " + ".join(f"sum({field.name}.{items[0].key})" for field, items in lists.items())
        yield Check(f"{summed} = {end.key}", at, [*lines, end], partial(bill.lines_to, end, end is total))
    if net and total:
        tax = parts.get("tax")
        slots = [net, *([tax] if tax else []), total]
        text = f"{' + '.join(str(slot.key) for slot in slots[:-1])} = {total.key}"
        yield Check(text, at, slots, partial(bill.net_to_total, net, tax, total))


@lru_cache(maxsize=1024)
def _part_of(field: Field) -> str | None:
    """What a numeric field is in a bill. One whose name has an unknown word, as `total_weight` has, is nothing."""
    sense, named = sense_of_field(field.name, field.description), sense_of(field.name)
    if not is_number(field.shape) or (named.role and not named.is_whole) or not sense.is_whole:
        return None
    if sense.role != "amount":
        return sense.role
    return "net" if sense.basis == "net" else "total" if sense.words & {"total", "gross"} else "amount"


def _parts(record: Record, tree: Tree, at: str) -> dict[str, Slot]:
    """The first value of each part in the object, or in an object within it that has only such, such as `totals`."""
    parts: dict[str, Slot] = {}
    for field in record.fields if isinstance(tree, dict) else ():
        assert isinstance(tree, dict)
        here = pointer(at, field.name)
        if isinstance(field.shape, Record) and any(_part_of(inner) == "total" for inner in field.shape.fields):
            parts = _parts(field.shape, tree.get(field.name), here) | parts
        elif (part := _part_of(field)) and (slot := slot_at(tree, field.name, here)):
            parts.setdefault(part, slot)
    return parts


def _amounts(field: Field, items: Tree, at: str) -> list[Slot]:
    """The amount of each item, if `field` is a list of things that are billed, and not of taxes or payments."""
    if not (isinstance(field.shape, Many) and isinstance(field.shape.item, Record) and isinstance(items, list)):
        return []
    own = {_part_of(inner): inner.name for inner in reversed(field.shape.item.fields)}
    roles = {sense_of_field(inner.name, inner.description).role for inner in field.shape.item.fields}
    label = label_of(field.name)
    if not roles & {"description", "item", "code", "quantity"} or (label and label.kind != "charge"):
        return []
    parts = ("amount", "net", "total", *(() if "quantity" in own else ("price",)))
    name = next((own[part] for part in parts if part in own), None)
    slots = (slot_at(item, name, pointer(pointer(at, index), name)) for index, item in enumerate(items) if name)
    return list(filter(None, slots))


def _line_outcome(inputs: CallInputs, slots: Sequence[Slot], numbers: Numbers) -> Outcome:
    """Quantity times price is the amount; or is so with a discount, a tax or a factor that the item's rows print."""
    quantity, price, amount = (numbers[slot] for slot in slots)
    gross, wanted = abs(quantity * price), abs(amount)
    tolerance = CENT * (1 + abs(quantity) / 2 + (abs(price) / 2 if quantity != quantity.to_integral() else 0))
    if abs(gross - wanted) <= tolerance:
        return Outcome(WEAK if quantity == 1 else STRONG, quantity * price, amount)
    printout = inputs.printout
    starts = [slot.value.start for slot in slots if slot.value.place]
    rows = {min(printout.row_at(start) + down, len(printout.rows) - 1) for start in starts for down in (0, _BELOW_ITEM)}
    printed = [abs(figure.number) for figure in figures_in(printout, inputs.conventions, sorted(rows))]
    others = [Decimal(0), *[each for each in printed if each not in (price, wanted)][:_MOST_ITEM_FIGURES]]
    lowered = [gross / units for units in _PRICE_UNITS] + [gross * other for other in others if other != quantity]
    lowered += [each for off in others for each in (gross - off, gross - quantity * off, gross * (1 - off / 100))]
    raised = (each for base, tax in product(lowered, others) for each in (base + tax, base * (1 + tax / 100)))
    holds = any(abs(each - wanted) <= tolerance for each in (*raised, *(gross / (1 + tax / 100) for tax in others)))
    return Outcome(WEAK if holds else FAILS, quantity * price, amount)


class _Bill:
    def __init__(self, inputs: CallInputs, tree: Tree, lines: Sequence[Slot], singles: Sequence[Slot]) -> None:
        self._inputs, self._tree, self._lines, self._singles = inputs, tree, lines, singles
        self._adjustments = cache(lambda base: Adjustments(self._figures, base))

    @cached_property
    def _figures(self) -> list[Figure]:
        """Those from the bill's first value to a little after its last, outside its items."""
        printout = self._inputs.printout
        rows = [printout.row_at(value.start) for value in values_in(self._tree) if value.place] or [0]
        items = {printout.row_at(slot.value.start) for slot in self._lines if slot.value.place}
        first = min(items) if items else max(min(rows) - _AROUND, 0)
        around = [row for row in range(first, min(max(rows) + _AROUND, len(printout.rows))) if row not in items]
        return list(figures_in(printout, self._inputs.conventions, around[-_MOST_ROWS:]))

    def lines_to(self, end: Slot, is_total: bool, numbers: Numbers) -> Outcome | None:
        """The lines add up to `end`. A total that is just their sum may be a subtotal, so that says less."""
        if len(self._lines) == 1 and end.value.place and self._lines[0].value.place == end.value.place:
            return None
        summed = sum((numbers[slot] for slot in self._lines), Decimal(0))
        kinds = self._adjustments(summed).explain(numbers[end] - summed)
        if kinds is None:
            # The lines may include a tax that `end` does not.
            holds = self._adjustments(numbers[end]).explain(summed - numbers[end]) == {"tax"} and not is_total
            return Outcome(WEAK if holds else FAILS, summed, numbers[end], holds)
        is_strong = "tax" in kinds if is_total else not kinds
        return Outcome(STRONG if is_strong else WEAK, summed, numbers[end], bool(kinds))

    def net_to_total(self, net: Slot, tax: Slot | None, total: Slot, numbers: Numbers) -> Outcome:
        taxed = numbers[net] + (numbers[tax] if tax else 0)
        gap = numbers[total] - taxed
        if abs(gap) <= TOLERANCE:
            return Outcome(STRONG if taxed != numbers[net] else WEAK, taxed, numbers[total])
        adjustments = self._adjustments(numbers[net])
        # A subtotal may include the tax, which is then printed only for information.
        is_tax = tax and any(figure.kind == "tax" and figure.number == numbers[tax] for figure in self._figures)
        gaps = (gap, numbers[total] - numbers[net]) if is_tax else (gap,)
        holds = any(adjustments.explain(each) is not None for each in gaps)
        return Outcome(WEAK if holds else FAILS, taxed, numbers[total], holds)
