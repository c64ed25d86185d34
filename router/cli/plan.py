"""`slotwise plan`."""

from typing import Annotated

import typer


def plan(
    model: Annotated[
        str | None, typer.Option(help="A GGUF path, hf:OWNER/REPO/FILE.gguf or starter.", show_default="Qwen3-4B")
    ] = None,
) -> None:
    """Print a config with the replicas and slots that fit this host."""
    from router.configuration import locate
    from router.models.catalogue import fetch_shape
    from router.models.host import survey_host
    from router.models.planning import Planner
    from router.models.proposal import write_proposal
    from router.models.references import RECOMMENDED

    reference = locate(model or RECOMMENDED)
    planner = Planner(reference, fetch_shape(reference), survey_host())
    typer.echo(write_proposal(planner, planner.plan()), nl=False)
