"""The targets of a schema, which the model is asked for one at a time: each single value, and each list."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from extraction.schemas.schema.accept import pointer
from extraction.schemas.schema.shapes import Field, Leaf, Many, Record, Shape
from extraction.schemas.text.candidates import takes_any_text
from extraction.schemas.text.conversions.layouts import without_layout
from extraction.schemas.text.labels import Wording, wording_of
from extraction.schemas.text.vocabulary import KIND_OF_FIELD, NameKind

FieldPath = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Target:
    """A single value or a list that has calls of its own."""

    # Names of fields, from the top of the result or from an item of `parent`.
    path: FieldPath
    name: str
    description: str
    # Of the value, or of an item of the list.
    shape: Shape
    is_list: bool = False
    parent: "Target | None" = None

    @cached_property
    def wording(self) -> Wording:
        return wording_of(self.name, without_layout(self.description))

    @cached_property
    def name_kind(self) -> NameKind | None:
        """The kind of name that a text of this name holds: `seller_name` holds one, and `seller_id` does not."""
        is_text = isinstance(self.shape, Leaf) and takes_any_text(self.shape)
        words = [word for word in self.wording.name if word not in ("name", "names")]
        return KIND_OF_FIELD.get(words[-1]) if is_text and words else None

    @property
    def pointer(self) -> str:
        """The JSON pointer of this target in the result, or of the outermost list that holds it."""
        return self.parent.pointer if self.parent else reduce(pointer, self.path, "")


def targets_of(root: Field) -> list[Target]:
    """Every target of the schema. A list comes before the lists within its items."""
    return list(_targets(root, (), ""))


def _targets(field: Field, path: FieldPath, about: str) -> Iterator[Target]:
    """The targets within `field`. `about` is the description of the record that holds it."""
    name = ".".join(path) or field.name or "result"
    description = f"{field.description} ({about})" if field.description and about else field.description or about
    match field.shape:
        case Record(fields):
            for child in fields:
                yield from _targets(child, (*path, child.name), field.description if path else "")
        case Many(item):
            yield from _lists(Target(path, name, description, item, is_list=True))
        case shape:
            yield Target(path, name, description, shape)


def _lists(target: Target) -> Iterator[Target]:
    """The list `target`, then each list of records within its items as a target of its own.

    One outer record can so span any number of chunks.
    """
    item = target.shape
    if not isinstance(item, Record):
        yield target
        return
    inner = {f: f.shape.item for f in item.fields if isinstance(f.shape, Many) and isinstance(f.shape.item, Record)}
    own = tuple(field for field in item.fields if field not in inner)
    if not own:
        yield target
        return
    yield (outer := replace(target, shape=replace(item, fields=own)))
    for field, record in inner.items():
        name = f"{target.name}.{field.name}"
        yield from _lists(Target((field.name,), name, field.description, record, is_list=True, parent=outer))
