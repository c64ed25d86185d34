"""Asks the model about what the rules leave open."""

from extraction.options import Options
from extraction.result import Extraction
from extraction.statements.proposals.reading import Reading
from extraction.steps import Step


def ask_about_parties(reading: Reading, options: Options, result: Extraction) -> Step:
    return result
