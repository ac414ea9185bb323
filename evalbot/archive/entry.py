"""What the archive knows of a run without opening its conversations."""

import datetime
from typing import Literal

from pydantic import ConfigDict, Field

from evalbot import keys
from evalbot.language.masking import mask
from evalbot.messages import Language
from evalbot.result import Result, Verdict
from evalbot.text import excerpt
from evalbot.values import Count, Value
from evalbot.verdict.summary import RunSummary

RunKind = Literal["push", "local", "drift", "review"]


class RunMetadata(Value):
    """Enough to choose a run before fetching it."""

    model_config = ConfigDict(extra="ignore")  # a later release may write more on the branch

    name: str
    date: datetime.datetime
    kind: RunKind
    commit: str | None = None
    uncommitted: bool = False
    """It evaluated edits that the commit does not hold."""
    branch: str | None = None
    pull_request: int | None = None
    job: str | None = None
    """The workflow run and its attempt, by which two copies of a result are known as one."""


class Entry(RunMetadata):
    """Grades and figures. It quotes no conversation, and names no holdout case."""

    commit_title: str | None = None
    suite: str | None = None
    language: Language = "en"
    names: dict[str, str] = Field(default_factory=dict)
    """The display names of its criteria."""
    verdict: Verdict
    partial: bool = False
    """Only some of the cases were asked for."""
    complete: bool
    fingerprint: str
    annotations: str
    """A digest of the cases and the grading rules."""
    critical: Count
    rates: dict[str, Count]
    """Cases passed, for each criterion that applies and then `resolution`."""
    cases: dict[str, str] = Field(default_factory=dict)
    """A digest of each case, by id."""
    titles: dict[str, str] | None = None
    """Of the cases that have one, masked."""
    failing: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The failed criteria of each case that is not resolved."""
    errors: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The kinds of each case's critical errors."""
    unjudged: tuple[str, ...] = ()


def kind_of(result: Result) -> RunKind:
    if result.event in ("schedule", "workflow_dispatch"):
        return "drift"
    if result.verdict is not None or result.pull_request is not None:
        return "review"
    return "push" if result.event == "push" else "local"


def entry_of(result: Result, name: str, job: str | None = None) -> Entry:
    run, suite = RunSummary.of(result), result.suite
    summary, outcomes = run.summary, run.summary.outcomes
    cases = {
        case.id: keys.history_case(case.request, keys.annotations(case)) for case in suite.cases
    }
    rates = summary.criteria | {"resolution": summary.resolution}
    private = tuple({value for case in suite.cases for value in case.private})
    # A title may quote a conversation, which `traces: false` keeps off the branch.
    named = [each for each in suite.cases if not each.holdout and suite.config.archive.traces]
    return Entry(
        name=name,
        date=result.date,
        kind=kind_of(result),
        commit=result.commit,
        commit_title=result.commit_title and mask(result.commit_title, private),
        uncommitted=result.uncommitted,
        branch=result.branch,
        pull_request=result.pull_request,
        job=job,
        suite=suite.config.name,
        language=suite.config.language,
        names={key: each for key, each in suite.config.names.items() if key in rates},
        verdict=result.verdict or ("pass" if run.complete else "incomplete"),
        partial=result.selection is not None,
        complete=run.complete,
        fingerprint=result.fingerprint,
        annotations=keys.history_suite(
            cases, keys.grading_rules(suite), [each.id for each in suite.cases if each.holdout]
        ),
        critical=summary.critical,
        rates={key: each for key, each in rates.items() if each.of},
        cases={case.id: cases[case.id] for case in suite.cases if not case.holdout},
        titles={each.id: excerpt(mask(each.title, private), 100) for each in named if each.title},
        failing={
            key: tuple(name for name, grade in each.grades.items() if grade.passed is False)
            for key, each in outcomes.items()
            if each.resolved is False
        },
        errors={
            key: tuple(dict.fromkeys(error.kind for error in each.critical))
            for key, each in outcomes.items()
            if each.critical
        },
        unjudged=tuple(key for key, each in outcomes.items() if each.resolved is None),
    )
