"""Asks which way money goes, where nothing printed says so: for a kind of account, and for each form of narration."""

from collections import Counter
from collections.abc import Iterator

from extraction.hints import MAX_TEXT, LineHint
from extraction.statements.ask import topics
from extraction.statements.ask.question import Question
from extraction.statements.ask.rows import is_settled
from extraction.statements.hints import Hint
from extraction.statements.proposals.reading import Reading
from extraction.statements.proposals.trials import Proposal
from extraction.statements.rows.row import Row

# Before the model is asked: how many times likelier the rules' answer is, and money out than money in.
_RULES_ODDS, _SPENDING_ODDS = 2, 3
# The kind of account is shown by so many short cells of the first lines, and a form of narration by so many words.
_TITLE_LINES, _MAX_TITLES, _MAX_TITLE_WORDS, _FORM_WORDS = 25, 10, 6, 2


def about_kind(reading: Reading) -> Iterator[Question]:
    """Whether the statement is a card's, if signs and balances are all that gives the directions."""
    if not reading.has("direction_unproven") or len(reading.accounts) != 1 or reading.hints.kind:
        return
    ((statement, books),) = reading.stages.accounts()
    if statement.kinds or not any(flow.evidence in ("sign", "balance") for flow in books.hypothesis.flows.values()):
        return
    cells = (cell for line in statement.geometry.prose[:_TITLE_LINES] for cell in line.texts)
    titles = [c.text for c in cells if len(c.words) <= _MAX_TITLE_WORDS and not any(map(str.isdigit, c.text))]
    present, other = ("card", "bank") if books.card else ("bank", "card")
    answers = {present: Proposal(None, _RULES_ODDS), other: Proposal(Hint("kind", other), 1, is_beyond_sums=True)}
    if titles:
        yield Question(topics.KIND, f"Titles: {'; '.join(titles[:_MAX_TITLES])}", dict(sorted(answers.items())))


def about_narrations(reading: Reading, most: int) -> Iterator[Question]:
    """About each form of narration among the rows whose direction is open, the most frequent first."""
    signs = {
        row: flow.sign
        for books in reading.accounts
        for row, flow in books.hypothesis.flows.items()
        if row.side == "amount" and row.number.value and not row.line.hint and not is_settled(flow, books)
    }
    forms = {row: _form(row, _FORM_WORDS) for row in signs}
    if len({*forms.values()}) > most:
        forms = {row: _form(row, 1) for row in signs}
    guesses: dict[str, set[int]] = {form: set() for form in forms.values()}
    for row, form in forms.items():
        guesses[form].add(signs[row])
    for form, _ in Counter(form for form in forms.values() if 0 < len(form) <= MAX_TEXT).most_common(most):
        answers = {
            "expense": Proposal(Hint("lines", LineHint(text=form, role="debit")), _SPENDING_ODDS, is_beyond_sums=True),
            "income": Proposal(Hint("lines", LineHint(text=form, role="credit")), 1, is_beyond_sums=True),
        }
        if guesses[form] in ({-1}, {1}):
            answers["expense" if -1 in guesses[form] else "income"] = Proposal(None, _SPENDING_ODDS * _RULES_ODDS)
        yield Question(topics.DIRECTION, f"Narration: {form}", answers, is_open=guesses[form] == {0})


def _form(row: Row, size: int) -> str:
    """The first words beside the row's amount that hold no digit."""
    words = (word.text for cell in row.line.texts for word in cell.words)
    return " ".join([word for word in words if any(map(str.isalpha, word)) and not any(map(str.isdigit, word))][:size])
