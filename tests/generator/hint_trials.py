"""Tries wrong hints and wrong answers on one case, and says what went wrong."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random

from extraction.errors import ExtractionError
from extraction.hints import Hints
from extraction.reading.files import read_document
from extraction.result import Extraction
from extraction.statements.pipeline import extract_statement
from tests.generator.ignorance import ALL, forgetting
from tests.generator.spoilers import Case
from tests.generator.wrong_hints import WrongHints, answered_at_random

# A statement that the rules prove leaves hints nothing to get wrong, so they mostly meet one with some words unknown.
_FORGOTTEN = [(), ("headings",), ("labels", "bare_labels"), ("sections",), ("headings", "labels", "sections"), ALL]


def hint_faults(case: Case, folder: Path, random: Random, draws: int) -> Iterator[str]:
    """Each false proof that the rules alone do not make, and each result that its own hints do not reproduce."""
    (path := folder / "statement.pdf").write_bytes(case.pdf)
    try:
        document = read_document(path, password=case.options.password)
    except ExtractionError:
        return

    def read(**options) -> Extraction | None:
        with suppress(ExtractionError):
            return answered_at_random(extract_statement(document, case.options.model_copy(update=options)), random)

    true = known.hints if (known := read()) else Hints()
    with forgetting(*(forgotten := random.choice(_FORGOTTEN))):
        if (plain := read()) and case.fault(plain) == "false proof":
            return
        wrong = WrongHints(document, true)
        requests = [{}, {"strategy": "auto"}, {"hints": true}, *({"hints": wrong.draw(random)} for _ in range(draws))]
        for at, options in enumerate(requests):
            if not (result := read(**options)):
                continue
            sent = f"forgetting {forgotten}, with {options['hints'].model_dump() if 'hints' in options else options}"
            if case.fault(result) == "false proof":
                yield f"false proof {sent}: {result.hints.model_dump()}"
            if at < 4 and _gist(read(hints=Hints.model_validate_json(result.hints.model_dump_json()))) != _gist(result):
                yield f"not reproduced {sent}: {result.hints.model_dump()}"


def _gist(result: Extraction | None) -> object:
    return result and (result.data, result.verification.status)
