"""What someone other than the rules proposes about a document."""

from dataclasses import dataclass

from extraction.hints import DateOrder


@dataclass(frozen=True, slots=True)
class Hints:
    """Each stage takes the hints that concern it as a proposal. The same checks judge the result."""

    date_order: DateOrder | None = None
