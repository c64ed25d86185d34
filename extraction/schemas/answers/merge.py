"""Merges the answers of all chunks into one tree: lists in document order, and each single value's best answer."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence

from extraction.result import Problem
from extraction.schemas.answers.findings import Findings
from extraction.schemas.answers.parse import ParsedAnswer, Tree, values_in
from extraction.schemas.answers.skipped_lines import find_skipped_lines
from extraction.schemas.ask.targets import FieldPath, Target
from extraction.schemas.schema.shapes import leaves
from extraction.schemas.text.candidates import to_json
from extraction.schemas.text.printout import Place, Printout

# A rival value is a real conflict if its label matches at least this well, as a share of the winner's match.
_RIVAL_SHARE = 0.8
# How many rivals a message names.
_NAMED_RIVALS = 5


def merge(printout: Printout, findings: Mapping[Target, Findings]) -> tuple[Tree, list[Problem]]:
    """The tree of the whole result, and its problems: conflicting values, skipped lines and orphaned items.

    `findings` has every target, with each list before the lists within its items.
    """
    root: Tree = None
    problems: list[Problem] = []
    items: dict[Target, list[ParsedAnswer]] = {}
    for target, found in findings.items():
        problems += found.problems
        ordered = sorted(found.answers, key=lambda answer: answer.position)
        if not target.is_list:
            best, *rivals = _best_and_rivals(ordered) or [ParsedAnswer(None, 0, 0)]
            root = _with_branch(root, target.path, best.tree)
            problems += [_conflict(target, best, rivals)] if rivals else []
            continue
        items[target] = _without_repeats(ordered)
        problems += [] if found.is_accounted else find_skipped_lines(printout, target, items[target])
        if target.parent is None:
            root = _with_branch(root, target.path, [item.tree for item in items[target]])
        elif items[target.parent]:
            _nest(items[target], items[target.parent], target.path[0])
        elif items[target]:
            message = (
                f"{len(items[target])} items of {target.name} were left out: nothing was found that they belong to."
            )
            problems.append(Problem(code="orphaned_items", message=message, path=target.pointer))
    return root, problems


def _content(answer: ParsedAnswer) -> str:
    """The answer's values as JSON, without their places."""
    values = [value.data for value in values_in(answer.tree)]
    return to_json(values[0] if len(values) == 1 else values)


def _best_and_rivals(answers: Sequence[ParsedAnswer]) -> list[ParsedAnswer]:
    """The best answer, then the different ones whose labels match nearly as well.

    They are ranked by label, then by the number of chunks that agree, then by position.
    """
    agreeing: dict[str, list[ParsedAnswer]] = defaultdict(list)
    for answer in answers:
        agreeing[_content(answer).casefold()].append(answer)
    tally = [(max(group, key=lambda answer: answer.support), len(group)) for group in agreeing.values()]
    ranked = [answer for answer, _ in sorted(tally, key=lambda entry: (-entry[0].support, -entry[1]))]
    return [answer for answer in ranked if answer.support >= _RIVAL_SHARE * ranked[0].support]


def _conflict(target: Target, best: ParsedAnswer, rivals: Sequence[ParsedAnswer]) -> Problem:
    """The problem to report when chunks gave different answers for a single value."""
    if all(leaf.kind == "free" for leaf in leaves(target.shape)):
        message = "This was written from one part of the document. Other parts gave other answers."
        return Problem(code="partial_value", message=message, path=target.pointer)
    named, unnamed = rivals[:_NAMED_RIVALS], rivals[_NAMED_RIVALS:]
    others = ", ".join(map(_content, named)) + (f" and {len(unnamed)} more" if unnamed else "")
    message = f"Parts of the document disagree: {_content(best)} was chosen over {others}."
    return Problem(code="conflicting_values", message=message, path=target.pointer)


def _without_repeats(items: Sequence[ParsedAnswer]) -> list[ParsedAnswer]:
    """`items` without those that the model gave twice. One that the document prints twice is kept twice."""
    kept: list[ParsedAnswer] = []
    seen: dict[str, set[tuple[Place, ...]]] = defaultdict(set)
    for item in items:
        places = tuple(value.place for value in values_in(item.tree))
        earlier = seen[_content(item)]
        # With nothing of its own row to show, an item is a copy unless it holds a judgement, which may be of that row.
        is_repeat = places in earlier if item.support else bool(earlier) and all(places)
        if not is_repeat and not (kept and _is_tail(item, kept[-1])):
            kept.append(item)
            earlier.add(places)
    return kept


def _is_tail(item: ParsedAnswer, earlier: ParsedAnswer) -> bool:
    """Whether `item` is only the end of `earlier`, as the next chunk may see it."""
    values, known = list(values_in(item.tree)), list(values_in(earlier.tree))
    return bool(item.support) and len(values) < len(known) and all(value in known for value in values)


def _nest(items: Sequence[ParsedAnswer], parents: Sequence[ParsedAnswer], name: str) -> None:
    """Puts each item into the list `name` of the last parent that starts before it, or else of the first parent."""
    groups: list[list[Tree]] = [[] for _ in parents]
    for item in items:
        after = bisect_right(parents, item.position, key=lambda parent: parent.position)
        groups[max(after - 1, 0)].append(item.tree)
    for parent, group in zip(parents, groups, strict=True):
        assert isinstance(parent.tree, dict)
        parent.tree[name] = group


def _with_branch(tree: Tree, path: FieldPath, branch: Tree) -> Tree:
    """A copy of `tree` with `branch` at `path`."""
    if not path:
        return branch
    fields = tree if isinstance(tree, dict) else {}
    return fields | {path[0]: _with_branch(fields.get(path[0]), path[1:], branch)}
