"""One row for each case, with or without main: what the page, the sheet and JUnit are made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from evalbot.language.masking import mask
from evalbot.messages import Translator
from evalbot.report.errors import error_text
from evalbot.report.mistakes import ComparedMistake, mistakes_among, mistakes_in
from evalbot.report.view import Subject, View, kind_name
from evalbot.suite.case import Case
from evalbot.suite.expect import CRITERIA
from evalbot.verdict.cases import CaseResult, Trial
from evalbot.verdict.comparison import Comparison, Move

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

    def shown(self, result: CaseResult) -> Trial | None:
        """The trial of one side that a reader sees first."""
        return result.typical(self.errors[0].identity if self.errors else None)

    def hide(self, text: str) -> str:
        return mask(text, self.hidden) if self.hidden and text else text


@dataclass(frozen=True)
class Grid:
    """Holdout cases have no row."""

    view: View
    rows: list[Row]
    criteria: list[str]
    compared: bool

    @classmethod
    def of(cls, subject: Subject) -> "Grid":
        view = View.of(subject)
        if comparison := view.comparison:
            rows = _compared_rows(view, comparison)
        else:
            rows = [_single_row(each, view.say) for each in view.summary.outcomes.values()]
        sides = [side for row in rows for side in (row.head, row.base) if side]
        used = {name: None for side in sides for name in side.grades}
        criteria = [name for name in dict.fromkeys([*CRITERIA, *used]) if name in used]
        return cls(view, rows, criteria, bool(comparison and comparison.has_base))

    def words(self) -> Callable[[str], str]:
        """The page's fixed words, each translated once."""
        return cache(lambda word: self.view.say(f"page.{word}"))


def standing(result: CaseResult) -> CaseStatus:
    if not result.evaluated:
        return "not_evaluated"
    if result.resolved is None:
        return "not_graded" if result.not_graded else "uncounted"
    return "resolved" if result.resolved else "failed"


def reasons(row: Row) -> list[str]:
    """Why a case is not resolved, masked."""
    result = row.head
    failures = [grade.reason for grade in result.grades.values() if not grade.passed]
    faults = [] if result.evaluated else [trace.error or "" for trace in result.errors]
    told = [error.text for error in row.critical]
    others = dict.fromkeys(map(row.hide, [*failures, *faults]))
    return told + [each for each in others if not any(each in text for text in told)]


def _single_row(result: CaseResult, say: Translator) -> Row:
    leaked = (value for trial in result.trials for value in trial.grading.leaked)
    hidden = tuple(dict.fromkeys([*result.case.private, *leaked]))
    errors = []
    for mistake in mistakes_in([result]):
        error, name = mistake.error, kind_name(say, mistake.error)
        text = name + say("comment.because", why=mask(" ".join(mistake.reasons), hidden))
        errors.append(Error(error.kind, name, text, "seen", True, error.identity))
    return Row(result, None, None, errors, hidden)


def _compared_rows(view: View, comparison: Comparison) -> list[Row]:
    pairs = dict(comparison.pairs)
    for finding in comparison.findings:
        pairs.setdefault(finding.case.id, finding.pair)  # a removed case whose error is masked
    in_base = {case.id: case.private for case in view.base.suite.cases} if view.base else {}
    rows = []
    for case_id, pair in pairs.items():
        hidden = tuple(dict.fromkeys([*view.values_to_hide(pair), *in_base.get(case_id, ())]))
        mistakes = mistakes_among(view.findings.get(case_id, ()))
        errors = [_error(each, hidden, view.say) for each in mistakes]
        base = pair.base if comparison.has_base else None
        rows.append(Row(pair.head, base, comparison.moves.get(case_id), errors, hidden))
    return rows


def _error(mistake: ComparedMistake, hidden: Sequence[str], say: Translator) -> Error:
    finding, error, text = mistake.finding, mistake.error, mask(error_text(mistake, say), hidden)
    present = finding.head.seen > 0
    return Error(error.kind, kind_name(say, error), text, finding.status, present, error.identity)
