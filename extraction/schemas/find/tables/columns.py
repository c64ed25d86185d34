"""Has the model say which column is which field, where headings, cells and sums leave that open."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from extraction.schemas.find.tables.cells import ItemField
from extraction.schemas.find.tables.contents import Content
from extraction.schemas.find.tables.match import TAKEN, Pairing
from extraction.schemas.find.tables.questions import COLUMNS, Verdicts, column_names, column_query
from extraction.steps import Asking, then

# A column with this score needs no question, if no other comes this near it.
_SURE, _NEAR = 0.6, 0.03
# The model chooses among so many columns at most.
_MOST_OPTIONS = 12
# A model that is sure and wrong must not rule the right answer out.
_LEAST_PROBABILITY = 0.08


def with_model(pairing: Pairing, instructions: str | None) -> Asking[Pairing]:
    """`pairing`, with the scores of its open fields weighed by the model's answers."""
    open_ = {field: options for field in pairing.fields if (options := _options(pairing, field))}
    shown = [content for content in pairing.contents if any(content in options for options in open_.values())]
    names = column_names(shown)
    queries = [column_query(field, names, options) for field, options in open_.items()]
    return then(COLUMNS.ask(queries, instructions), partial(_weighed, pairing, open_))


def _options(pairing: Pairing, field: ItemField) -> list[Content]:
    """The columns that may hold `field`; none if that is settled."""
    settled = {each for other, each in pairing.columns.items() if pairing.scores[other, each] >= _SURE}
    own = pairing.columns.get(field)
    scores = {each: score for each in pairing.contents if (score := pairing.scores.get((field, each)))}
    options = [each for each in scores if each is own or (each not in settled and each.column.heading)]
    if own in settled and own:
        # Between a bill's net and gross amounts the model knows no more than the field's wording says.
        options = [each for each in options if scores[each] > scores[own] - _NEAR and not each.sense.basis]
        return options if len(options) > 1 else []
    return sorted(options, key=scores.__getitem__, reverse=True)[:_MOST_OPTIONS]


def _weighed(pairing: Pairing, open_: Mapping[ItemField, Sequence[Content]], verdicts: Verdicts) -> Pairing:
    """The pairing in which each score is the prior of the model's answer."""
    scores = dict(pairing.scores)
    for (field, options), probabilities in zip(open_.items(), verdicts.probabilities, strict=True):
        priors = [scores[field, content] for content in options]
        best = max(priors)
        if verdicts.is_credible:
            # That no column holds a field is less likely if the schema requires it.
            absent = (1 - best) * (best if field.is_needed else 1 - best)
            weights = [
                prior * max(p, _LEAST_PROBABILITY) for prior, p in zip([*priors, absent], probabilities, strict=True)
            ]
            priors = [weight / sum(weights) for weight in weights[:-1]]
        elif sum(prior > best - _NEAR for prior in priors) > 1:
            priors = [min(prior, TAKEN) for prior in priors]
        scores |= {(field, content): prior for content, prior in zip(options, priors, strict=True)}
    return replace(pairing, scores=scores)
