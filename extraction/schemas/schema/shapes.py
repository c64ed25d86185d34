"""A checked schema as a tree of what there is to find, with its references and unions worked out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from extraction.schemas.schema.accept import Schema, refusal
from extraction.schemas.schema.alternatives import CONDITIONAL, Alternatives, TooManyPartsError, combine, items_of
from extraction.schemas.schema.drafts import upgrade
from extraction.schemas.schema.keywords import BOUNDS, TEXTS
from extraction.schemas.schema.patterns import searcher

# With every `$ref` written out, which can multiply a small schema.
MAX_PARTS = 5000
MAX_NESTING = 16
# How many levels of a recursive definition are read, if the schema then has no more than so many parts.
MAX_REPEATS, _MAX_UNROLLED_PARTS = 3, 1000
# The parts, repeats and nesting to read a schema with, tried in turn until the parts suffice.
_ATTEMPTS = (
    *((_MAX_UNROLLED_PARTS, repeats, MAX_NESTING) for repeats in range(MAX_REPEATS, 1, -1)),
    *((MAX_PARTS, 1, nesting) for nesting in (MAX_NESTING, 8, 6, 5, 4, 3, 2, 1)),
)
_OF_A_LEAF = BOUNDS | TEXTS | {"type", "pattern", "minLength", "maxLength", "multipleOf"}

Kind = Literal["text", "number", "integer", "decimal", "date", "time", "date-time", "choice", "free"]


@dataclass(frozen=True, eq=False)
class Leaf:
    """One value. A `choice` is from the schema's `enum`, a `free` one is written by the model, the rest are printed."""

    kind: Kind
    schema: Schema
    # Of its field. They may ask for a form, such as YYYY-MM-DD.
    name: str = ""
    description: str = ""


@dataclass(frozen=True, eq=False)
class Record:
    """An object with fixed keys, or a tuple."""

    fields: tuple["Field", ...]
    # A tuple: the result is an array of the fields' values.
    positional: bool = False
    # Those for which no value can be found: they are only null, or impossible, or lie below the depth that is read.
    unasked: tuple["Field", ...] = ()
    # The equations of its `x-check`.
    checks: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Many:
    """An array, a set or a mapping: any number of items of one shape."""

    item: "Shape"
    # A mapping: each item is a record of a `key` and a `value`, and the result is an object.
    keyed: bool = False
    # A set: of equal items the first is kept, since no call knows what the others found.
    unique: bool = False
    # Of an item, such as the docstring of its pydantic model.
    description: str = ""
    may_be_empty: bool = True


@dataclass(frozen=True, eq=False)
class Either:
    """A union of shapes."""

    options: tuple["Shape", ...]


Shape = Leaf | Record | Many | Either

_NOTHING = Leaf("choice", {"enum": []})
# Stands for what lies below the depth that is read.
CUT = Leaf("choice", {"enum": [], "description": "not read"})


@dataclass(frozen=True, eq=False)
class Field:
    """A named member of a record, or the whole result."""

    name: str
    shape: Shape
    description: str = ""
    required: bool = True
    nullable: bool = False


def shape_of(schema: Schema, *, grounded: bool = True) -> Field:
    """The whole result, as a field named by the schema's title."""
    root = upgrade(schema).schema
    for limits in _ATTEMPTS:
        with suppress(TooManyPartsError, RecursionError):
            return _Reader(root, *limits).field(root.get("title", ""), {"$ref": "#"}, grounded, ())
    raise refusal(
        f"The top of the schema combines too many `allOf`, `anyOf` and `$ref`, or has over {MAX_PARTS:,} parts. "
        "Send only the alternatives and fields that you need."
    )


def is_cut(shape: Shape) -> bool:
    """Whether some of `shape` lies below the depth that is read."""
    match shape:
        case Leaf():
            return shape.schema == CUT.schema
        case Record(fields, unasked=unasked):
            return any(is_cut(field.shape) for field in (*fields, *unasked))
        case Many(item):
            return is_cut(item)
        case Either(options):
            return any(map(is_cut, options))


def leaves(shape: Shape) -> Iterator[Leaf]:
    """Every leaf within `shape`, in the schema's order."""
    match shape:
        case Leaf():
            yield shape
        case Record(fields):
            for field in fields:
                yield from leaves(field.shape)
        case Many(item):
            yield from leaves(item)
        case Either(options):
            for option in options:
                yield from leaves(option)


def _is_empty(shape: Shape) -> bool:
    """Whether no value can be found for `shape`."""
    return all(leaf.schema.get("enum") == [] for leaf in leaves(shape))


# The references followed on the way to a node, level by level.
Trail = tuple[frozenset[str], ...]


class _Reader:
    """Turns an upgraded schema into shapes, down to `nesting` levels and `repeats` of a recursive definition."""

    def __init__(self, root: Schema, allowance: int, repeats: int, nesting: int) -> None:
        self._alternatives = Alternatives(root, allowance)
        self._repeats = repeats
        self._nesting = nesting

    def field(self, name: str, schema: Schema | bool, grounded: bool, trail: Trail) -> Field:
        """The field that `schema` describes. It is nullable if one of its alternatives is null."""
        options = self._alternatives.of(schema)
        present = [(option, followed) for option, followed in options if option["type"] != "null"]
        description = next((option["description"] for option, _ in options if "description" in option), "")
        shapes = [self._shape(option, grounded, (*trail, followed)) for option, followed in present]
        of_items = [
            f"Each item: {shape.description}" for shape in shapes if isinstance(shape, Many) and shape.description
        ]
        description = "; ".join(filter(None, [description, *of_items]))
        shape = _described(union_of(shapes), name, description)
        return Field(name, shape, description, nullable=len(present) < len(options))

    def _is_too_deep(self, trail: Trail) -> bool:
        repeats = (sum(name in level for level in trail) for name in trail[-1] if self._alternatives.recurs(name))
        return len(trail) > self._nesting or max(repeats, default=0) > self._repeats

    def _shape(self, schema: Schema, grounded: bool, trail: Trail) -> Shape:
        """The shape of one alternative."""
        grounded = grounded and schema.get("x-grounded", True)
        limits = {key: value for key, value in schema.items() if key in _OF_A_LEAF or key.startswith("x-")}
        if schema.get("x-check") and not schema.get("properties"):
            raise refusal(f"The `x-check` {schema['x-check'][0]!r} must be on an object, beside its `properties`.")
        match schema["type"]:
            case "choice":
                return _choice([value for value in schema["enum"] if value is not None])
            case "boolean":
                return _choice([True, False])
            case "object" | "array" if self._is_too_deep(trail):
                return Many(CUT) if schema["type"] == "array" else CUT
            case "object":
                return self._object(schema, grounded, trail)
            case "array":
                return self._array(schema, grounded, trail)
            case _ if not grounded:
                return Leaf("free", limits)
            case "string":
                return Leaf(form if (form := schema.get("format")) in ("date", "time", "date-time") else "text", limits)
            case _:
                return Leaf(schema["type"], limits)

    def _array(self, schema: Schema, grounded: bool, trail: Trail) -> Shape:
        """A positional `Record` for a tuple, or else a `Many`."""
        members, others = items_of(schema)
        if members:
            return Record(tuple(self.field(str(at), item, grounded, trail) for at, item in enumerate(members)), True)
        item = self.field("", schema.get("contains", True) if others is True else others, grounded, trail)
        unique, may_be_empty = schema.get("uniqueItems", False), not schema.get("minItems")
        return Many(item.shape, unique=unique, description=item.description, may_be_empty=may_be_empty)

    def _object(self, schema: Schema, grounded: bool, trail: Trail) -> Shape:
        """A `Record` for an object with named properties, or a keyed `Many` for one whose keys are open."""
        others: Any = schema.get("additionalProperties", schema.get("unevaluatedProperties", True))
        patterned = schema.get("patternProperties", {})
        required = schema.get("required", [])
        properties = dict(schema.get("properties", {}))
        conditional = {} if schema.get("additionalProperties") is False else self._conditional_properties(schema)
        for name in required:
            by_pattern = (child for pattern, child in patterned.items() if searcher(pattern)(name))
            properties.setdefault(name, conditional.get(name, next(by_pattern, others)))
        if properties or conditional or (others is False and not patterned):
            own = [self.field(name, child, grounded, trail) for name, child in properties.items()]
            more = [
                self.field(name, child, grounded, trail)
                for name, child in conditional.items()
                if name not in properties
            ]
            return record_of(
                [replace(field, required=field.name in required) for field in own]
                + [replace(field, required=False, nullable=False) for field in more],
                tuple(schema.get("x-check", ())),
            )
        keys = combine(schema.get("propertyNames", {}), {"type": ["string"]})
        if patterned:
            # How pydantic writes a dict whose keys have a pattern.
            keys["anyOf"] = [{"pattern": pattern} for pattern in patterned]
            others = {"anyOf": list(patterned.values())}
        key, value = self.field("key", keys, grounded, trail), self.field("value", others, grounded, trail)
        return Many(entry_of(key, value), keyed=True, may_be_empty=not schema.get("minProperties"))

    def _conditional_properties(self, schema: Schema) -> Schema:
        """The properties that an object has only under some condition, each as a union of its definitions."""
        found: Schema = {}
        for part in schema.get(CONDITIONAL, ()):
            for option, _ in self._alternatives.of(part):
                for name, child in option.get("properties", {}).items():
                    found.setdefault(name, {"anyOf": []})["anyOf"].append(child)
        return found


def _described(shape: Shape, name: str, description: str) -> Shape:
    """`shape` with its field's name and description on each leaf that is that field's value, or an item of it."""
    match shape:
        case Leaf(kind) if kind != "choice":
            return replace(shape, name=name, description=description)
        case Many(item):
            return replace(shape, item=_described(item, name, description))
        case Either(options):
            return Either(tuple(_described(option, name, description) for option in options))
    return shape


def _choice(values: list[Any]) -> Leaf:
    return Leaf("choice", {"enum": values}) if values else _NOTHING


def entry_of(key: Field, value: Field) -> Record:
    """An entry of a mapping. No key is looked for if no value can be found."""
    return Record((replace(key, shape=_NOTHING) if _is_empty(value.shape) else key, value))


def record_of(fields: list[Field], checks: tuple[str, ...] = ()) -> Record:
    """An object of these fields, with those for which no value can be found set aside."""
    asked = tuple(field for field in fields if not _is_empty(field.shape))
    return Record(asked, unasked=tuple(field for field in fields if _is_empty(field.shape)), checks=checks)


def _may_spell_number(text: Schema) -> bool:
    """Whether the string schema could be pydantic's for a Decimal: no length or format, and "0" fits its pattern."""
    return not text.keys() & {"minLength", "maxLength", "format"} and bool(searcher(text.get("pattern", ""))("0"))


def union_of(shapes: list[Shape]) -> Shape:
    """One shape that stands for any of `shapes`."""
    choices = [shape for shape in shapes if isinstance(shape, Leaf) and shape.kind == "choice" and not _is_empty(shape)]
    if len(choices) > 1:
        # How a list of values is written when each has a title.
        values = {repr(value): value for choice in choices for value in choice.schema["enum"]}
        shapes = [_choice(list(values.values())), *(shape for shape in shapes if shape not in choices)]
    match [shape for shape in shapes if not _is_empty(shape)]:
        case []:
            return next(filter(is_cut, shapes), shapes[0] if shapes else _NOTHING)
        case [only]:
            return only
        case [Leaf("number", bounds), Leaf("text", text)] if _may_spell_number(text):
            # How pydantic writes a Decimal.
            return Leaf("decimal", bounds)
        case possible:
            return Either(tuple(possible))
