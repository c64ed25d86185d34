"""Explains a single value: the candidates that the model chooses among, and what it is asked."""

from collections.abc import Iterator, Sequence

from extraction.schemas.ask import prompts
from extraction.schemas.ask.targets import Target
from extraction.schemas.explain.quoting import Quoter, counted, indented, shortened
from extraction.schemas.schema.shapes import Leaf, leaves
from extraction.schemas.text.candidates import Excerpt, Value, to_json
from extraction.schemas.text.labels import Labelled, all_labelled, marked_values
from extraction.schemas.text.names import names_in

_MOST_CANDIDATES = 6
# Any text is a candidate, so only those are listed whose label matches this well.
_FAINTEST_MATCH = 0.2


def is_written(target: Target) -> bool:
    """Whether the model writes some of the value in its own words, and so reads the whole document for it."""
    return any(leaf.kind == "free" for leaf in leaves(target.shape))


def explain_value(quoter: Quoter, excerpt: Excerpt, target: Target) -> Iterator[str]:
    """The candidates that `excerpt` offers for `target`, and the questions about it."""
    question, *advice = prompts.value_question(excerpt, target).splitlines()
    if is_written(target):
        yield "The model reads the whole document, and writes this in its own words."
        yield f"Question: {question}"
        return
    if all(excerpt.candidates(leaf) == {} for leaf in leaves(target.shape)):
        yield "Nothing in the lines that are shown fits its type, format and bounds, so the model is not asked there."
        return
    for leaf in leaves(target.shape):
        yield from _candidates(quoter, excerpt, target, leaf)
    yield f"Question: {prompts.presence_question(prompts.subject(target))}"
    yield f"If so: {question}"
    if not quoter.masked:
        yield from indented(advice)


def _candidates(quoter: Quoter, excerpt: Excerpt, target: Target, leaf: Leaf) -> Iterator[str]:
    if leaf.kind == "choice":
        yield f"Candidates: the schema's {counted(len(leaf.schema['enum']), 'option')}, which need not be printed."
        return
    printout, wording = excerpt.printout, target.wording
    best: dict[str, Labelled] = {}
    options = all_labelled(printout, marked_values(excerpt, leaf, wording), wording)
    for option in sorted(options, key=lambda option: (-option.match, option.value.start)):
        best.setdefault(to_json(option.value.data), option)
    if excerpt.candidates(leaf) is None:
        best = {key: option for key, option in best.items() if option.match >= _FAINTEST_MATCH}
        yield "Candidates: any run of words." + " These have a label like the field's:" * bool(best)
    else:
        yield f"Candidates: {len(best)} of the kind {leaf.kind}."
    yield from indented(shortened((_labelled(quoter, each) for each in best.values()), len(best), _MOST_CANDIDATES))
    yield from list_names(quoter, excerpt.rows, target)


def list_names(quoter: Quoter, rows: Sequence[int], target: Target) -> Iterator[str]:
    """The names that these rows print of the kind that `target` holds, each once."""
    names: dict[str, Value] = {}
    for name in names_in(quoter.printout, rows, target.name_kind) if target.name_kind else ():
        names.setdefault(name.data, name)
    if names:
        yield f"Names of the kind {target.name_kind}:"
        yield from indented(shortened((_placed(quoter, name) for name in names.values()), len(names), _MOST_CANDIDATES))


def _labelled(quoter: Quoter, option: Labelled) -> str:
    label = f"label {quoter.quote(option.label)}, match {option.match:.2f}" if option.label else "no label"
    return f"{_placed(quoter, option.value)}: {label}"


def _placed(quoter: Quoter, value: Value) -> str:
    """The value as it would be returned, how it is printed if that differs, and where."""
    data = quoter.quote(value.data) if isinstance(value.data, str) else quoter.show(to_json(value.data))
    printed = quoter.quote(" ".join(quoter.printout.text[start:end] for start, end in value.place))
    converted = f", printed {printed}" if printed.strip('"') != data.strip('"') else ""
    return f"{data}{converted} on {quoter.where(value.start)}" + (f" ({value.doubt})" if value.doubt else "")
