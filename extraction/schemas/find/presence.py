"""Asks whether an excerpt states a value at all. A small model that is asked for the value gives one regardless."""

import math
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from extraction.schemas.ask import prompts
from extraction.schemas.ask.calls import CallInputs
from extraction.schemas.ask.targets import Target
from extraction.schemas.find.chunks import DID_NOT_FIT
from extraction.schemas.schema.shapes import Leaf
from extraction.schemas.text.candidates import Excerpt, Value
from extraction.schemas.text.converted import Form, form_of
from extraction.schemas.text.labels import GOOD_LABEL, is_own_date, labelled, marked_values, terms, wording_of
from extraction.schemas.text.names import names_in
from extraction.schemas.text.passages import share_in_sentence
from extraction.schemas.text.printout import Printout
from extraction.schemas.text.vocabulary import WORDS
from extraction.steps import Answer, Asking, Questions, replies
from replica.protocol import Call, Failure, Reply

# Questions with known answers. They show whether the model can tell, and how far it leans to yes.
_CONTROL = "Document:\nHarbour Books\n12 Quay Street\nOrder 5120 of 3 May 2024\nAtlas 18.00\nTotal 18.00"
_STATED, _UNSTATED = ("the total", "the name of the seller"), ("the bank account number", "the delivery date")
_YES_OR_NO = ("Yes", "No")

# All in log-odds. An answer counts for no more than the first, and the controls' differ by at least the second.
_SUREST, _LEAST_GAP = 6.0, 1.0
# In place of the answer of a model that cannot tell.
_UNASKED = 1.0
# A value is printed with the field's label, or there is a name of the field's kind.
_LABELLED, _NAMED = 3.0, 1.0
# The excerpt has none of the words that set the field apart, such as "due" in "due date".
_UNMENTIONED = -0.7
# In characters: the top of a document.
_TOP = 300
# Small models answer timidly, so the sum is stretched.
_SHARPNESS = 1.5


class Presence(NamedTuple):
    probability: float
    # Whether the model passed the controls.
    is_trusted: bool


def ask_presence(inputs: CallInputs, excerpt: Excerpt, targets: Sequence[Target]) -> Asking[list[Presence]]:
    """For each target, how likely the excerpt is to state it."""
    document = prompts.document(excerpt)
    asked = [prompts.about(_CONTROL, prompts.presence_question(subject)) for subject in (*_STATED, *_UNSTATED)]
    asked += [
        prompts.about(document, prompts.presence_question(prompts.subject(target)), inputs.background)
        for target in targets
    ]
    calls = [Call(messages=messages, choices=_YES_OR_NO) for messages in asked]
    return Questions(calls, partial(_weighed, [_evidence(excerpt, target) for target in targets]))


def _weighed(evidence: Sequence[float], answers: Sequence[Answer]) -> list[Presence]:
    if any(isinstance(answer, Failure) and answer.code in DID_NOT_FIT for answer in answers):
        # The question for the value will not fit either, and is then asked in smaller parts.
        return [Presence(1, is_trusted=True)] * len(evidence)
    odds = [_log_odds(reply) for reply in replies(answers)]
    controls = len(_STATED) + len(_UNSTATED)
    stated, unstated = fmean(odds[: len(_STATED)]), fmean(odds[len(_STATED) : controls])
    is_trusted = stated - unstated >= _LEAST_GAP
    said = [answer - (stated + unstated) / 2 if is_trusted else _UNASKED for answer in odds[controls:]]
    sums = (answer + seen for answer, seen in zip(said, evidence, strict=True))
    return [Presence(1 / (1 + math.exp(-_SHARPNESS * total)), is_trusted) for total in sums]


def _log_odds(reply: Reply) -> float:
    yes, no = (max(probability, math.exp(-_SUREST)) for probability in reply.probabilities)
    return math.log(yes / no)


def _evidence(excerpt: Excerpt, target: Target) -> float:
    """What the print alone says of whether the value is there, in log-odds."""
    printout, wording, leaf = excerpt.printout, target.wording, target.shape
    if not isinstance(leaf, Leaf):
        return 0
    values = marked_values(excerpt, leaf, wording)
    form = form_of(leaf) or Form()
    # Any date answers to the plain name "date", and any currency's sign to a field for its code.
    if wording.name == (form.layout.kind if form.layout else leaf.kind,) or form.is_currency_code:
        return _LABELLED
    if any(labelled(printout, each, wording).match >= GOOD_LABEL for each in values):
        return _LABELLED
    if leaf.kind == "date" and is_own_date(wording) and any(_dates_document(printout, each) for each in values):
        return _LABELLED
    names = names_in(printout, excerpt.rows, target.name_kind) if target.name_kind else []
    # In running text a value has no label, but its sentence has some of the field's words.
    in_prose = names if leaf.kind == "text" and not form.layout else values
    shares = (share_in_sentence(printout, each.start, wording) for each in in_prose)
    share = max((share for share in shares if share is not None), default=None)
    if share is not None or target.name_kind:
        return _NAMED * bool(names) + _LABELLED * math.sqrt(share or 0)
    printed = {term for index in excerpt.rows for term in terms(printout.line(index))}
    return _UNMENTIONED * (bool(wording.name[:-1]) and printed.isdisjoint(wording.name[:-1]))


def _dates_document(printout: Printout, value: Value) -> bool:
    """Whether a date stands where a document gives its own: at the top, or after no more than "Date:"."""
    label = terms(labelled(printout, value, wording_of("date", "")).label)
    return value.start < _TOP or (bool(label) and WORDS["own_date"].issuperset(label))
