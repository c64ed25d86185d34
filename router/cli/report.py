"""How a run of `slotwise extract` went, on standard error."""

from collections import Counter
from collections.abc import Mapping, Sequence

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn
from rich.table import Table
from rich.text import Text

from router.cli.batch import Outcome

_COLOURS = {"verified": "green", "unverified": "yellow", "mismatch": "red", "failed": "red"}

console = Console(stderr=True)


def warn(text: str) -> None:
    console.print(Text(text, "yellow"), soft_wrap=True)


def progress_bars() -> Progress:
    """A display of progress that shows only in a terminal, and is gone at the end."""
    columns = SpinnerColumn(), "Extracting", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    return Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal)


def report_passed_over(reasons: Mapping[str, str]) -> None:
    """A line for each reason, with the names of the files that it holds for."""
    for reason in dict.fromkeys(reasons.values()):
        warn(f"Not read, {reason}: {', '.join(name for name in reasons if reasons[name] == reason)}")


def report(outcomes: Sequence[Outcome]) -> None:
    def status(outcome: Outcome) -> Text:
        return Text(outcome.status, _COLOURS[outcome.status])

    for notice in {outcome.result.get("notice") for outcome in outcomes if outcome.result} - {None}:
        warn(str(notice))
    if len(outcomes) == 1:
        (only,) = outcomes
        console.print(
            Text.assemble(f"{only.document.name}: ", status(only), f". {only.remark}".rstrip()), soft_wrap=True
        )
        return
    table = Table("file", "status", "why", box=box.SIMPLE_HEAD)
    table.columns[0].overflow = "fold"
    # What needs a look comes last, where the eye is.
    for outcome in sorted(outcomes, key=lambda outcome: list(_COLOURS).index(outcome.status)):
        table.add_row(Text(outcome.document.name), status(outcome), Text(outcome.remark))
    counts, skipped = Counter(outcome.status for outcome in outcomes), sum(outcome.skipped for outcome in outcomes)
    totals = ", ".join(f"{counts[name]} {name}" for name in _COLOURS)
    console.print(table, totals + (f"; {skipped} skipped as done already" if skipped else ""), highlight=False)
