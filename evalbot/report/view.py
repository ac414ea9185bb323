"""What every report starts from: one view of a run or a comparison, and the names of things."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from evalbot.grading.grades import Critical
from evalbot.messages import Translator
from evalbot.report.document import CaseName, Span
from evalbot.result import Acceptance, Note, Result
from evalbot.suite.case import Case
from evalbot.text import cut
from evalbot.values import Count
from evalbot.verdict.cases import CasePair
from evalbot.verdict.comparison import ComparedRuns, Comparison
from evalbot.verdict.errors import CriticalFinding
from evalbot.verdict.gate import GateViolation
from evalbot.verdict.summary import Figures, RunSummary, Summary

Subject = ComparedRuns | RunSummary

ACCEPT_LABEL = "evalbot:accept"


@dataclass(frozen=True)
class ReportContext:
    """Where a report is shown, and so what its reader can do next."""

    subject: str = "change"
    """`pull_request`, `change` or `drift`."""
    base_ref: str = "main"
    config: str = "evalbot.yml"
    results_url: str | None = None
    accept_label: str = ACCEPT_LABEL


@dataclass(frozen=True)
class View:
    head: Result
    base: Result | None
    summary: Summary
    comparison: Comparison | None
    """`None` for a single run."""
    notes: Sequence[Note]
    say: Translator

    @classmethod
    def of(cls, subject: Subject) -> "View":
        if isinstance(subject, RunSummary):
            head = subject.result
            notes = [*head.circumstances.notes, *subject.caveats]
            say = head.suite.config.translator
            return cls(head, None, subject.summary, None, notes, say)
        comparison, say = subject.comparison, subject.head.suite.config.translator
        return cls(subject.head, subject.base, comparison.head, comparison, comparison.notes, say)

    @cached_property
    def findings(self) -> dict[str, list[CriticalFinding]]:
        """By case id."""
        found: dict[str, list[CriticalFinding]] = {}
        for finding in self.comparison.findings if self.comparison else ():
            found.setdefault(finding.case.id, []).append(finding)
        return found

    def values_to_hide(self, pair: CasePair) -> list[str]:
        """What is private or leaked in this case, under either suite."""
        pairs = dict.fromkeys([pair, *(each.pair for each in self.findings.get(pair.case.id, ()))])
        private = (value for each in pairs for value in each.case.private)
        trials = (trial for each in pairs for trial in (*each.head.observed, *each.base.observed))
        leaked = (value for trial in trials for value in trial.grading.leaked)
        return list(dict.fromkeys([*private, *leaked]))


def rates(figures: Figures) -> dict[str, Count]:
    return figures.criteria | {"resolution": figures.resolution}


def criterion_name(say: Translator, criterion: str) -> str:
    return capitalised(say.name("criterion", criterion))


def kind_name(say: Translator, error: Critical) -> str:
    """Any other failure that a case lists as critical is named after its criterion."""
    criterion = say.name("criterion", failed_criterion(error))
    return say.name("kind", error.kind, say("comment.critical_failure", criterion=criterion))


def failed_criterion(error: Critical) -> str:
    """The history keeps an error's kind alone, which `critical_kind` made from the criterion."""
    return error.criterion or error.kind.removeprefix("criteria.")


def accepted_by(say: Translator, acceptance: Acceptance | None) -> str:
    if not acceptance:
        return ""
    return f" {say('comment.accepted_by', by=acceptance.by, date=acceptance.date)}"


def suite_name(say: Translator, suite: str | None) -> str:
    return say("comment.name", name=f"evalbot ({suite})" if suite else "evalbot")


def case_name(case: Case) -> list[Span]:
    name = CaseName(cut(case.label, 100), case.id)
    return [name, f" (`{cut(case.id, 80)}`)"] if case.title else [name]


def violation_line(say: Translator, violation: GateViolation) -> list[Span]:
    by = accepted_by(say, violation.accepted)
    return ["✔️ " if by else "⛔ ", note_text(say, violation.note), by]


def note_text(say: Translator, note: Note) -> str:
    values = {
        key: cut(each, 400) if isinstance(each, str) else each for key, each in note.values.items()
    }
    if isinstance(criterion := values.get("criterion"), str):
        values["criterion"] = say.name("criterion", criterion)
    try:
        return say(note.key, **values)
    except (LookupError, TypeError, ValueError):
        # A stored result may hold a note that this release no longer knows.
        return " ".join([note.key, *map(str, values.values())])


def listed(say: Translator, items: Sequence[str]) -> str:
    *others, last = items
    return say("reading.and", first=", ".join(others), last=last) if others else last


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
