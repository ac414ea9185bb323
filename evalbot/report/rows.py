"""One row for each case, with or without main: what the page, the sheet and JUnit are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from evalbot.language.masking import mask
from evalbot.messages import Translator
from evalbot.report.errors import error_line, values_to_hide
from evalbot.report.words import kind_name
from evalbot.result import Result
from evalbot.suite.case import Case
from evalbot.suite.expect import CRITERIA
from evalbot.verdict.cases import CaseResult, Trial
from evalbot.verdict.comparison import ComparedRuns, Move
from evalbot.verdict.findings import CriticalFinding
from evalbot.verdict.summary import RunSummary, Summary

CaseStatus = Literal["resolved", "failed", "not_evaluated", "not_graded", "uncounted"]


@dataclass(frozen=True, slots=True)
class Error:
    """A critical error, in words."""

    kind: str
    name: str
    text: str
    status: str
    """A finding's status, or `seen` where nothing is compared."""
    present: bool
    """This version shows it."""
    identity: tuple[str, str]


@dataclass(frozen=True, slots=True)
class Row:
    head: CaseResult
    base: CaseResult | None
    move: Move | None
    errors: Sequence[Error]
    hidden: Sequence[str]

    @property
    def case(self) -> Case:
        return self.head.case

    @property
    def critical(self) -> list[Error]:
        return [error for error in self.errors if error.present]

    @property
    def standing(self) -> CaseStatus:
        """An error that only a later trial or main's suite shows still fails the case."""
        return "failed" if self.critical else standing(self.head)

    def shown(self, outcome: CaseResult) -> Trial | None:
        """The trial of one side that a reader sees first."""
        return outcome.typical(self.errors[0].identity if self.errors else None)

    def hide(self, text: str) -> str:
        return mask(text, self.hidden) if self.hidden and text else text


@dataclass(frozen=True)
class Grid:
    """Holdout cases have no row."""

    result: Result
    summary: Summary
    rows: list[Row]
    criteria: list[str]
    compared: bool
    say: Translator

    @classmethod
    def of(cls, subject: ComparedRuns | RunSummary) -> "Grid":
        result = subject.result if isinstance(subject, RunSummary) else subject.head
        say = Translator(result.suite.config.language)
        if isinstance(subject, RunSummary):
            summary, compared = subject.summary, False
            rows = [_row_alone(each, say) for each in summary.outcomes.values()]
        else:
            summary, compared = subject.comparison.head, subject.comparison.has_base
            rows = _compared_rows(subject, say)
        sides = [side for row in rows for side in (row.head, row.base) if side]
        used = {name: None for side in sides for name in side.grades}
        criteria = [name for name in dict.fromkeys([*CRITERIA, *used]) if name in used]
        return cls(result, summary, rows, criteria, compared, say)

    def words(self) -> Callable[[str], str]:
        """The page's fixed words, each translated once."""
        return cache(lambda word: self.say(f"page.{word}"))


def standing(outcome: CaseResult) -> CaseStatus:
    if not outcome.evaluated:
        return "not_evaluated"
    if outcome.resolved is None:
        return "not_graded" if outcome.not_graded else "uncounted"
    return "resolved" if outcome.resolved else "failed"


def reasons(row: Row) -> list[str]:
    """Why a case is not resolved, masked."""
    outcome = row.head
    failures = [grade.reason for grade in outcome.grades.values() if not grade.passed]
    faults = [] if outcome.evaluated else [trace.error or "" for trace in outcome.errors]
    told = [error.text for error in row.critical]
    others = dict.fromkeys(map(row.hide, [*failures, *faults]))
    return told + [each for each in others if not any(each in text for text in told)]


def _row_alone(outcome: CaseResult, say: Translator) -> Row:
    leaked = (value for trial in outcome.trials for value in trial.grading.leaked)
    hidden = (*outcome.case.private, *leaked)
    errors = []
    for error in outcome.critical:
        name = kind_name(say, error)
        text = f"{name}{say('comment.because', why=mask(error.reason, hidden))}"
        errors.append(Error(error.kind, name, text, "seen", True, error.identity))
    return Row(outcome, None, None, errors, hidden)


def _compared_rows(review: ComparedRuns, say: Translator) -> list[Row]:
    comparison = review.comparison
    pairs = dict(comparison.pairs)
    found: dict[str, list[CriticalFinding]] = {}
    for finding in comparison.findings:
        found.setdefault(finding.case.id, []).append(finding)
        pairs.setdefault(finding.case.id, finding.pair)  # a removed case whose error is masked
    on_main = {case.id: case.private for case in review.base.suite.cases} if review.base else {}
    rows = []
    for case_id, pair in pairs.items():
        findings = found.get(case_id, ())
        leaks = any(each.error.kind == "data_leak" for each in findings)
        own = values_to_hide(pair, review) if leaks else pair.case.private
        hidden = tuple(dict.fromkeys([*own, *on_main.get(case_id, ())]))
        errors = [_error(each, hidden, say) for each in findings]
        base = pair.base if comparison.has_base else None
        rows.append(Row(pair.head, base, comparison.moves.get(case_id), errors, hidden))
    return rows


def _error(finding: CriticalFinding, hidden: Sequence[str], say: Translator) -> Error:
    *_, sentences = error_line(finding, say)  # the comment's own line, less the case's name
    error = finding.error
    text = mask(str(sentences).lstrip(" :\u00a0\u202f"), hidden)
    present = finding.head.seen > 0
    return Error(error.kind, kind_name(say, error), text, finding.status, present, error.identity)
