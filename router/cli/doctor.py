"""`slotwise doctor`."""

from pathlib import Path
from typing import Annotated

import typer

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}


def doctor(config: Annotated[Path | None, typer.Option(help="A settings file.")] = None) -> None:
    """Check this host, and say how to mend what is wrong. Run it as the service's user."""
    from router.doctor.examination import examine

    failed = False
    for finding in examine(config):
        verdict = typer.style(f"{finding.verdict:<4}", fg=_COLOURS[finding.verdict])
        typer.echo(f"{verdict}  {finding.subject:<11}  {finding.text}")
        if finding.remedy:
            typer.echo(f"{'':19}-> {finding.remedy}")
        failed |= finding.verdict == "fail"
    raise typer.Exit(int(failed))
