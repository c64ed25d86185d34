"""Decides which of the reader's problems still stand. Sums alone cannot lift a doubt about the document.

Each doubt stays until the edit that answers it has been made. One with a code that is not known here always stays.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from extraction.corrections.edits import ROW_PATH, Edits
from extraction.result import MISMATCHES, AuditProblem, Findings, Problem, Statement, Transaction

# What the reader says of a figure that disagrees with the rows.
_DISAGREEMENTS = MISMATCHES | {"reading_doubtful", "total_unexplained"}
# The reasons in `left_out` that each of these problems stands for.
_LINES = {
    "line_unread": ("unexplained", "unreadable"),
    "table_left_out": ("other_table",),
    "hint_unproven": ("hinted",),
}


@dataclass(frozen=True)
class Doubts:
    statement: Statement
    as_read: Findings
    edits: Edits
    # Whether every account's rows now agree with both its ends or both its totals, and no figure contradicts them.
    adds_up: bool

    def standing(self) -> Iterator[AuditProblem]:
        """The problems that no edit has answered, each pointing at the place where its row is now."""
        for problem in self.as_read.problems:
            row = ROW_PATH.match(problem.path)
            now = self.edits.row_now(row[0]) if row else None
            if row and not now and problem.code.startswith("date_"):
                continue
            if not self._is_answered(problem, self._rows.get(now or "")):
                path = f"{now}{problem.path[row.end() :]}" if row and now else "" if row else problem.path
                yield AuditProblem(code=problem.code, message=problem.message, path=path)

    @cached_property
    def blames_the_reading(self) -> bool:
        """Whether the reader would not accuse the statement, and none of its figures has been changed since."""
        weak = any(
            problem.code == "reading_doubtful" or problem.path.endswith("/direction")
            for problem in self.as_read.problems
        )
        accused = any(problem.code in MISMATCHES for problem in self.as_read.problems)
        return weak and not accused and not self.edits.changed("/amount", "balance")

    def _is_answered(self, problem: Problem, row: Transaction | None) -> bool:
        edits, code = self.edits, problem.code
        if code in _DISAGREEMENTS:
            return self._is_checked_again(problem)
        if code == "hint_unproven":
            return self._is_borne_out(problem)
        if code in ("date_missing", "date_assumed", "date_out_of_order"):
            return edits.has_sources and bool(row and row.date and not edits.prints_date(problem.path, row.date))
        corrected = self._mended and bool(edits.new_amounts)
        answers = {
            "date_outside_period": edits.period_changed or not (row and str(row.date) in problem.message),
            "not_anchored": edits.has_new_end(problem.path) or (self._mended and self._has_failed_figure),
            "balances_conflict": edits.has_new_end(problem.path) or self._mended,
            "direction_unproven": self._mended and row is not None,
            "line_unread": corrected or "line_unread" in self._taken,
            "table_left_out": corrected or "table_left_out" in self._taken,
            "text_hidden": corrected,
            "page_unread": corrected,
            "page_missing": corrected and edits.rows_gained > 0,
            "rows_repeated": edits.rows_gained < 0,
            "rows_doubtful": edits.rows_gained < 0,
        }
        return answers.get(code, False)

    def _is_borne_out(self, problem: Problem) -> bool:
        """Whether a hint's word is no longer needed. A balance that it gave is like one that was typed into `data`."""
        if problem.path.endswith("_balance"):
            return True
        return problem.path == "/accounts" and problem.code in self._taken

    def _is_checked_again(self, problem: Problem) -> bool:
        """Whether the figure that disagreed is in `data` or in `figures`. A printed count of rows is in neither."""
        if problem.path.endswith("_balance") or ROW_PATH.match(problem.path):
            # Without `figures`, a break between ends that agree may be at a balance carried forward, which is lost.
            lost = self.adds_up and not self.as_read.figures and "closing_balance" in self.as_read.checks
            return not (lost and self.edits.as_printed("/amount", "balance"))
        counted = problem.code == "total_unexplained" and self.edits.rows_gained > 0
        return self._has_failed_figure or (counted and bool(self.as_read.figures))

    @cached_property
    def _has_failed_figure(self) -> bool:
        return any(not figure.holds and figure.kind in ("total", "daily_balance") for figure in self.as_read.figures)

    @cached_property
    def _mended(self) -> bool:
        """Whether sums that failed when the statement was read now hold, which is evidence for the edits."""
        failed = any(problem.code in _DISAGREEMENTS for problem in self.as_read.problems)
        return self.adds_up and (failed or any(not each.holds for each in self.as_read.figures))

    @cached_property
    def _taken(self) -> set[str]:
        return {code for code, reasons in _LINES.items() if self.edits.takes_lines(reasons)}

    @cached_property
    def _rows(self) -> dict[str, Transaction]:
        return {
            f"/accounts/{number}/transactions/{at}": row
            for number, account in enumerate(self.statement.accounts)
            for at, row in enumerate(account.transactions)
        }
