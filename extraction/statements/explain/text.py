"""Writes out what each stage found and why. All that comes from the document passes through `_Writer.show`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import median

from extraction.mask import mask, mask_figures, printable
from extraction.statements.line import Line, text_of
from extraction.statements.months import Month
from extraction.statements.reconcile.books import Books, Trial
from extraction.statements.reconcile.penalties import cost
from extraction.statements.rows.row import Row
from extraction.statements.stages import Stages, StatementStages
from extraction.statements.tables.column_roles import Candidate, Layout
from extraction.statements.tables.columns import Column
from extraction.statements.tables.sections import Table
from extraction.statements.verify.amounts import Checked
from extraction.statements.verify.verdict import Verdict

# How many ways to take the columns are listed, and how many hypotheses.
_MAX_CANDIDATES, _MAX_TRIALS = 3, 8
_TAG_WIDTH = 16
_DIRECTIONS = {-1: "row, out", 1: "row, in", 0: "row, ?"}


def explain(stages: Stages, verdict: Verdict, *, masked: bool) -> Iterator[str]:
    """The lines of the explanation. If `masked`, they hold none of the document's letters and digits."""
    writer = _Writer(stages, verdict, mask if masked else printable, mask_figures if masked else printable)
    yield from _section("Pages", writer.pages())
    for number, statement in enumerate(stages.statements, 1):
        name = f"Statement {number}"
        yield from _section(name, writer.statement(statement))
        yield from _section(f"{name}: lines", writer.lines(statement))
        yield from _section(f"{name}: tables and columns", writer.tables(statement))
        for month in (month for month in verdict.months if month.statement is statement):
            yield from _section(f"{name}: account {month.path}", writer.account(month))
    yield from _section("Checked figures", writer.figures())
    yield from _section("Left out", writer.left_out())
    yield from _section(f"Verdict: {verdict.status}", writer.problems())


def _section(title: str, lines: Iterator[str]) -> Iterator[str]:
    yield title
    yield from [f"  {line}" for line in lines] or ["  None."]
    yield ""


@dataclass(frozen=True)
class _Writer:
    stages: Stages
    verdict: Verdict
    # For the document's own text, and for our messages that quote its figures.
    show: Callable[[str], str]
    say: Callable[[str], str]

    def pages(self) -> Iterator[str]:
        for page in self.stages.document.pages:
            facts = [
                f"{len(page.lines)} lines by {'OCR' if page.origin == 'ocr' else 'text'}" if page.lines else "no text"
            ]
            if printed := self.stages.page_numbers.get(page.number):
                facts.append(f"numbered {printed.number}" + (f" of {printed.total}" if printed.total else ""))
            if page.sheet and page.sheet.name:
                facts.append(f"the sheet {self.show(page.sheet.name)}")
            if page.hidden:
                facts.append(f"{len(page.hidden)} words that cannot be seen")
            if original := self.stages.copies.get(page.number):
                facts.append(f"a copy of page {original}, and left out")
            if page.unread:
                facts.append(f"not read in full: {self.say(page.unread)}")
            yield f"Page {page.number}: {'; '.join(facts)}"

    def statement(self, statement: StatementStages) -> Iterator[str]:
        geometry, calendar = statement.geometry, statement.calendar
        yield f"Pages: {_ranges([page.number for page in geometry.pages])}"
        yield f"Decimal mark: {geometry.style.decimal or 'none is printed'}"
        doubt = ", though another fits as well" if calendar.ambiguous else ""
        yield f"Order of dates: {calendar.order}{doubt}"
        if calendar.start and calendar.end:
            yield f"Period: {self.show(str(calendar.start.value))} to {self.show(str(calendar.end.value))}"
        else:
            yield "Period: none is printed" + (", and the year is a guess" if calendar.year_guessed else "")
        yield f"Holder: {self.show(statement.holder.value) if statement.holder else 'not found'}"
        yield f"Kind, by its titles and labels: {', '.join(sorted(statement.kinds)) or 'not named'}"

    def lines(self, statement: StatementStages) -> Iterator[str]:
        """Each line where it stands on its page, behind what it was taken for."""
        tags = self._tags(statement)
        for page, group in groupby(statement.geometry.lines, lambda line: line.page):
            lines = list(group)
            words = [word for line in lines for cell in line.cells for word in cell.words]
            letter = median((word.right - word.left) / len(word.text) for word in words) or 1
            margin = min(line.left for line in lines)
            yield f"Page {page}"
            for line in lines:
                yield f"{tags.get(line.index, ''):<{_TAG_WIDTH}}|{self._laid_out(line, margin, letter)}"

    def _laid_out(self, line: Line, margin: float, letter: float) -> str:
        text = ""
        for cell in line.cells:
            start = round((cell.left - margin) / letter)
            text = (text + " ").ljust(0 if cell.joined_left else start + 1) + self.show(text_of(cell.words))
        return text

    def _tags(self, statement: StatementStages) -> dict[int, str]:
        geometry = statement.geometry
        in_tables = {line.index for table in geometry.tables for line in table.lines}
        tags = {line.index: "header or title" for line in geometry.lines if line.index not in in_tables}
        for books in statement.accounts:
            tags |= {line.index: "  narration" for row in books.noted.values() for line in row.lines}
        index_of = {word: line.index for line in geometry.lines for cell in line.cells for word in cell.words}
        # Of the amounts on one line, a doubt matters most, and then a checked figure.
        for amount in sorted(self.verdict.amounts, key=lambda each: (each.is_doubt, isinstance(each.ruling, Checked))):
            if amount.words[0] in index_of:
                ruling = amount.ruling
                tags[index_of[amount.words[0]]] = ruling.kind if isinstance(ruling, Checked) else ruling
        for books in statement.accounts:
            tags |= {row.line.index: _DIRECTIONS[flow.sign] for row, flow in books.hypothesis.flows.items()}
        return tags

    def tables(self, statement: StatementStages) -> Iterator[str]:
        geometry = statement.geometry
        rows = Counter(row.layout for row in geometry.rows)
        sharing: dict[Layout, list[Table]] = defaultdict(list)
        for table in geometry.tables:
            sharing[geometry.layouts[table]].append(table)
        for layout, tables in sharing.items():
            if not layout.headings and not rows[layout]:
                continue
            titles = sorted({table.section.kind for table in tables if table.section.kind})
            pages = _ranges([table.lines[0].page for table in tables])
            yield f"Table on page {pages}: {rows[layout]} possible rows" + (
                f", titled as {', '.join(titles)}" if titles else ""
            )
            yield from (f"  {line}" for line in self._layout(layout))

    def _layout(self, layout: Layout) -> Iterator[str]:
        named = (f'"{self.show(heading.text)}" = {heading.role or "unknown"}' for heading in layout.headings)
        yield f"Headings: {', '.join(named) or 'none that the vocabulary knows'}"
        for column in layout.dates:
            why = "under its heading" if column.role else "where dates line up"
            yield f"Column {_span(column)}: {column.role or 'date'}, {why}; {len(column.cells)} cells"
        if not layout.dates:
            yield "No column of dates was found, so the table has no rows."
        if not layout.candidates:
            return
        best = layout.candidates[0]
        for column, found in zip(layout.movements, best.movements, strict=True):
            why = "under its heading" if column.role == found.role else "by its place, with no such heading"
            yield f"Column {_span(column)}: {column.role}, {why}; {len(column.cells)} cells"
        if layout.balance:
            why = f"{best.balances_held} follow from the one before"
            yield f"Column {_span(layout.balance)}: balance; {len(layout.balance.cells)} cells, of which {why}"
        for at, candidate in enumerate(layout.candidates[:_MAX_CANDIDATES]):
            yield f"{'Rejected' if at else 'Chosen'}: {_candidate(candidate)}"

    def account(self, month: Month) -> Iterator[str]:
        books = month.books
        number, found = books.ledger.number, books.audit
        yield f"Number: {self.show(number.value) if number else 'not found'}"
        if month.continues:
            yield "It opens as the statement before it closes, and is joined to that."
        for name, end in (("Opening", found.opening), ("Closing", found.closing)):
            how = end and ("found by the sums" if end.implied else f"a figure of the kind {end.kind}")
            yield f"{name} balance: " + (
                f"{self.show(end.cell.text)} on page {end.line.page}, {how}" if end else "not found"
            )
        evidence = Counter(flow.evidence for flow in books.hypothesis.flows.values())
        yield "Directions rest on: " + (", ".join(f"{kind} ({n} rows)" for kind, n in evidence.items()) or "no rows")
        yield from self._trials(books)
        for fault in found.breaks:
            yield f"A balance does not follow{self._at(fault.row)}"

    def _at(self, row: Row | None) -> str:
        return f" on page {row.line.page}, at: {self.show(row.line.text)}" if row else " before the first row"

    def _trials(self, books: Books) -> Iterator[str]:
        chosen = books.trials[books.chosen]
        others = sorted((trial for trial in books.trials if trial is not chosen), key=lambda t: t.merit, reverse=True)
        yield f"Hypotheses tried: {len(books.trials)}"
        for trial in [chosen, *others][:_MAX_TRIALS]:
            order, kind = "newest" if trial.newest_first else "oldest", "owed" if trial.owed else "held"
            yield f"  {_outcome(trial, chosen)}: {trial.rows_taken} rows, {order} first, balances {kind}"
            yield f"    Figures: {trial.agreements} for, {trial.faults} against. Penalty: {cost(trial.penalties):g}"
            yield from (f"    {p.weight * times:+.2f} {p.reason}" for p, times in trial.penalties.items() if times)
        if not others:
            yield "  It fits every figure and nothing about it is unusual, so the search ended there."

    def figures(self) -> Iterator[str]:
        for amount in self.verdict.amounts:
            if isinstance(ruling := amount.ruling, Checked):
                outcome = "holds" if ruling.holds else "FAILS"
                yield f"Page {amount.page}: {ruling.kind} {outcome}: {self.show(text_of(amount.words))}"

    def left_out(self) -> Iterator[str]:
        for amount in self.verdict.amounts:
            if not isinstance(amount.ruling, Checked):
                stops = ", which stops the proof" if amount.is_doubt else ""
                yield f"Page {amount.page}: {amount.ruling}{stops}: {self.show(text_of(amount.words))}"

    def problems(self) -> Iterator[str]:
        if not self.verdict.months:
            yield "not_a_statement: No table of transactions and no balances were found."
        yield f"Checks that held: {', '.join(self.verdict.checks) or 'none'}"
        for problem in self.verdict.problems:
            yield f"{problem.code}{problem.path and f' at {problem.path}'}: {self.say(problem.message)}"


def _outcome(trial: Trial, chosen: Trial) -> str:
    """What decided between a trial and the chosen one."""
    if trial is chosen:
        return "Chosen"
    if not trial.eligible:
        return "Rejected, since its choice of rows does not mend the sums"
    if trial.merit[0] < chosen.merit[0]:
        return "Rejected by the figures"
    return "Rejected by its penalty" if trial.merit < chosen.merit else "As good, but tried later"


def _candidate(candidate: Candidate) -> str:
    amounts = " and ".join(map(_span, candidate.movements))
    balance = f"balances {_span(candidate.balance)}" if candidate.balance else "no balances"
    evidence = f"{candidate.headings_agreeing} headings agree, {candidate.balances_held} balances follow"
    return f"amounts {amounts}, {balance}: {evidence}, merit {candidate.merit:.1f}"


def _span(column: Column) -> str:
    return f"at {column.left:.0f}-{column.right:.0f} pt"


def _ranges(numbers: Sequence[int]) -> str:
    """As in "1-3, 5"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(sorted({*numbers})), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
