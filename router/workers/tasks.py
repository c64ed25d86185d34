"""Extraction's steps as a worker runs them. What is large comes back as bytes that the router never parses."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from extraction.options import Options
from extraction.pipeline import extract
from extraction.result import Status
from extraction.steps import Answer, Questions, Step


@dataclass(frozen=True)
class Asked:
    calls: list[str]  # each a `Call` as JSON
    state: bytes


@dataclass(frozen=True)
class Finished:
    extraction: bytes  # an `Extraction` as JSON
    status: Status


def begin(path: Path, options: Options, max_pages: int, context: int) -> Asked | Finished:
    return _pack(extract(path, options, max_pages=max_pages, context=context))


def resume(state: bytes, answers: Sequence[Answer]) -> Asked | Finished:
    return _pack(pickle.loads(state)(answers))


def _pack(step: Step) -> Asked | Finished:
    if isinstance(step, Questions):
        return Asked([call.model_dump_json(exclude_defaults=True) for call in step.calls], pickle.dumps(step.resume))
    return Finished(step.model_dump_json().encode(), step.verification.status)
