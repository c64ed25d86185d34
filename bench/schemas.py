"""How many real JSON Schemas are accepted, and whether each then gets through an extraction honestly.

    python -m bench.schemas FOLDER...

Every `.json` file that looks like a schema is one case. A file of the JSON Schema Test Suite gives a case for each of
its schemas, and its examples are checked too. No model runs: a stand-in walks at random through each call's grammar.
"""

import argparse
import json
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import jsonschema
import numpy as np
from llguidance import LLMatcher, LLTokenizer
from referencing import Registry

from extraction.errors import ExtractionError
from extraction.options import Options
from extraction.reading.text import read_text
from extraction.result import Extraction
from extraction.schemas.pipeline import check_request, extract_schema
from extraction.schemas.schema.accept import Schema
from extraction.schemas.schema.drafts import upgrade
from extraction.schemas.schema.validation import violations
from extraction.schemas.text.chunks import estimate_tokens
from extraction.steps import Answer, Questions
from replica.protocol import Call, CallError, Failure, Reply

TEXT = "Order A7 of 3 May 2024\nAnn Lee, ann@example.com, 12.50"
CONTEXT = 4096

_BYTES = LLTokenizer("byte")
# The stand-in closes what it has opened as soon as it may, this often, so that its answers end.
_CLOSING, _CLOSERS = 0.7, b'"]},'
_LONGEST_ANSWER = 20_000
_SUITE_DRAFTS = {
    "draft3": jsonschema.Draft3Validator,
    "draft4": jsonschema.Draft4Validator,
    "draft6": jsonschema.Draft6Validator,
    "draft7": jsonschema.Draft7Validator,
    "draft2019-09": jsonschema.Draft201909Validator,
}


def random_answer(call: Call, chance: random.Random) -> Answer:
    """Any answer that the call allows. It fails as a replica would if the prompt is too long or the grammar bad."""
    if (size := sum(estimate_tokens(message.content) for message in call.messages)) > CONTEXT:
        return Failure(code="prompt_too_long", message="The prompt is too long.", prompt_tokens=size, context=CONTEXT)
    if call.choices:
        weights = [chance.random() for _ in call.choices]
        likeliest = call.choices[weights.index(max(weights))]
        return Reply(text=likeliest, probabilities=tuple(weight / sum(weights) for weight in weights))
    assert call.constraint
    compile_ = LLMatcher.grammar_from_json_schema if call.constraint.kind == "schema" else LLMatcher.grammar_from_lark
    matcher = LLMatcher(_BYTES, compile_(call.constraint.text), log_level=0)
    if matcher.is_error():
        return Failure(code="bad_constraint", message=matcher.get_error()[:200])
    text = bytearray()
    while not matcher.is_accepting():
        allowed = np.flatnonzero(np.frombuffer(matcher.compute_logit_bias(), np.uint8)[:256]).tolist()
        if not allowed or len(text) > _LONGEST_ANSWER:
            return Failure(code="unfinished_output", message="The stand-in found no end.")
        closers = [byte for byte in _CLOSERS if byte in allowed] if chance.random() < _CLOSING else []
        text.append(chance.choice(closers or [byte for byte in allowed if 32 < byte < 127] or allowed))
        matcher.consume_token(text[-1])
    return Reply(text=text.decode())


def extract(schema: Schema, *, grounded: bool, seed: int = 0) -> Extraction:
    """The stand-in's result for `TEXT`."""
    options, chance = Options(schema=schema, grounded=grounded), random.Random(seed)
    check_request(options)
    step = extract_schema(read_text(TEXT.encode(), 1), options, CONTEXT)
    while isinstance(step, Questions):
        step = step.resume([random_answer(call, chance) for call in step.calls])
    assert isinstance(step, Extraction)
    return step


def hides_a_violation(schema: Schema, result: Extraction) -> bool:
    """Whether the result is said to fit, though the jsonschema package finds a fault by the schema's own draft."""
    judge = jsonschema.validators.validator_for(schema, jsonschema.Draft202012Validator)
    try:
        fits = judge(schema, registry=Registry()).is_valid(result.data)
    except Exception:  # It cannot read every schema that is accepted.
        return False
    return not fits and result.verification.status != "mismatch"


def _cases(folder: Path) -> Iterator[tuple[Path, Schema, list[Any]]]:
    """Each different schema in the folder, with its file and any examples."""
    seen = set()
    for path in sorted(folder.rglob("*.json")):
        try:
            content = json.loads(text := path.read_text())
        except ValueError:
            continue
        if text in seen:
            continue
        seen.add(text)
        if isinstance(content, dict):
            if "json-schema.org" in str(content.get("$schema")) or content.keys() & {"properties", "$ref", "anyOf"}:
                yield path, content, []
        elif isinstance(content, list):
            draft = next((_SUITE_DRAFTS[part] for part in path.parts if part in _SUITE_DRAFTS), None)
            declared = {"$schema": draft.ID_OF(draft.META_SCHEMA)} if draft else {}
            for group in content:
                if isinstance(group, dict) and isinstance(group.get("schema"), dict) and "tests" in group:
                    yield path, declared | group["schema"], group["tests"]


def _outcomes(schema: Schema, examples: list[Any], longest_s: float) -> Iterator[tuple[str, str]]:
    """What to count for one schema, each with a detail if it is worth showing."""
    start = time.process_time()
    try:
        check_request(options := Options(schema=schema))
    except ExtractionError as error:
        reason = re.search("outside|not in this|not valid|bytes|too many|further references|$", error.message)
        yield f"refused: {reason and reason[0]}", error.message
        return
    yield "accepted", ""
    extract_schema(read_text(TEXT.encode(), 1), options, CONTEXT)
    if (seconds := time.process_time() - start) > longest_s:
        yield f"planned in over {longest_s} s", f"{seconds:.1f} s"
    for example in examples:
        is_right = example["valid"] != bool(violations(example["data"], upgrade(schema).schema))
        yield ("examples judged rightly", "") if is_right else ("examples judged wrongly", example["description"])
    for grounded in (True, False):
        try:
            result = extract(schema, grounded=grounded)
        except (ExtractionError, CallError) as error:
            yield "extractions that failed", f"{grounded=}: {error}"
        else:
            yield ("hidden violations", f"{grounded=}") if hides_a_violation(schema, result) else ("honest results", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--slow", type=float, default=1, help="Seconds of planning that are worth a mention")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        counts: Counter[str] = Counter()
        for path, schema, examples in _cases(folder):
            for outcome, detail in [("schemas", ""), *_outcomes(schema, examples, arguments.slow)]:
                counts[outcome] += 1
                if detail:
                    print(f"  {path.relative_to(folder)}: {outcome}: {detail}", flush=True)
        print(f"{folder}: " + "; ".join(f"{count} {outcome}" for outcome, count in counts.items()), flush=True)


if __name__ == "__main__":
    main()
