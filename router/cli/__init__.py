"""The `slotwise` command. Data goes to standard output, and everything else to standard error.

A command imports the service only once it runs, so that `--help` and the commands that call a server start quickly.
"""

import sys

import typer

from router.cli import doctor, explain, extract, install, plan, replica, serve, status
from router.cli.evaluation.command import evaluate
from router.errors import SetupError

app = typer.Typer(
    help="On-prem document extraction on a pool of llama.cpp replicas.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    serve.serve,
    extract.extract,
    explain.explain,
    status.status,
    replica.replica,
    plan.plan,
    doctor.doctor,
    install.install,
):
    app.command()(command)
app.command("eval")(evaluate)


def main() -> None:
    try:
        app(prog_name="slotwise")
    except SetupError as error:
        sys.exit(f"slotwise: {error}")
