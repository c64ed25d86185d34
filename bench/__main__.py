"""Measure slotwise beside its peers, on one model, with the same threads and inputs. Prints Markdown tables, and writes
them to the report."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from bench import chat, llama_server, logs, routing, slots, statements, steps
from bench.results import Results
from bench.rig import Rig
from router.host.survey import survey_host
from router.models.references import STARTER, fetch_model
from router.planning.effective_settings import locate
from tests import report

MEASUREMENTS = {
    "statements": statements.measure,
    "chat": chat.against_llama_server,
    "log": logs.against_llama_server,
    "steps": steps.steps_per_token,
    "own-time": steps.own_time,
    "router": routing.added_latency,
    "replicas": chat.two_replicas_against_one,
    "pool": routing.mixed_pool,
    "slots": slots.measure,
}
# What says something of a card, the most telling first, in case the time runs out.
ON_GPU = ["slots", "own-time", "steps", "chat", "statements"]
GPU_MINUTES = 9


def plot(findings, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 0.4 * len(findings) + 1), layout="constrained")
    axes = figure.subplots()
    colours = ["#2f7d5b" if finding.met else "#b4452f" for finding in findings]
    bars = axes.barh([f.work.replace("`", "") for f in findings], [f.margin for f in findings], color=colours)
    axes.bar_label(bars, [finding.figure for finding in findings], padding=4)
    axes.axvline(1, color="black", linewidth=1)
    axes.invert_yaxis()
    axes.set(xlabel="How many times better than its target (the line)", xlim=(0, 1.15 * axes.get_xlim()[1]))
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def prefetch(peer):
    fetch_model(STARTER)
    with tempfile.TemporaryDirectory() as folder:  # It is made from the starter's original files.
        steps.write_wide_starter(Path(folder) / "wide.gguf")
    print("The checks and the benchmark can now run offline" + ("." if peer else ", without llama-server."))


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=STARTER)
    parser.add_argument("--llama-server", type=Path, help="a native build; without this, one is built and cached")
    parser.add_argument("--no-peer", action="store_true", help="leave llama-server out")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=MEASUREMENTS, help="the parts to run, in this order")
    parser.add_argument("--slots", nargs="+", type=int, default=Rig.slot_counts, help="the rows of `slots`")
    files = ("TEXT", "SCHEMA", "EXPECTED")
    parser.add_argument("--log", nargs=3, type=Path, metavar=files, help="for `log`, in place of a generated one")
    parser.add_argument("--minutes", type=float, help=f"when to stop; {GPU_MINUTES} with a GPU, else 0, for never")
    parser.add_argument("--prefetch", action="store_true", help="only fetch and build what a run needs")
    parser.add_argument("--plot", type=Path, help="a PNG or SVG file to write")
    return parser.parse_args()


def main():
    arguments, host, description = parse_arguments(), survey_host(), report.describe_host()
    card = max(host.cards, key=lambda card: card.free_mib, default=None)
    os.environ["CUDA_VISIBLE_DEVICES"] = card.uuid if card else ""  # for what runs in this process
    names = arguments.only or (ON_GPU if card else list(MEASUREMENTS))
    wants_peer = {"chat", "log", "slots"} & set(names) and not arguments.no_peer
    peer = (arguments.llama_server or llama_server.build()) if wants_peer else None
    model = fetch_model(locate(arguments.model))
    if arguments.prefetch:
        prefetch(peer)
        return
    rig = Rig(model, host.cores, card and card.uuid, arguments.rounds, peer, tuple(arguments.slots), arguments.log)
    hardware = f"{report.processor()}, {rig.threads} threads, {card.product if card else 'no GPU'}"
    results = Results(f"{rig.model.name} on {hardware}; medians of {rig.rounds}")
    minutes = GPU_MINUTES * bool(card) if arguments.minutes is None else arguments.minutes
    try:
        results.collect({name: MEASUREMENTS[name](rig) for name in names}, minutes)
    finally:
        print(f"\nThe report is in {report.write('Benchmark', results.lines, description)}", file=sys.stderr)
    if arguments.plot:
        plot(results.findings, arguments.plot)
    sys.exit(results.failed)


if __name__ == "__main__":
    main()
