"""The figures of one version. They are never merged into a score."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from evalbot.result import Note, Result
from evalbot.suite.expect import CRITERIA
from evalbot.values import Count
from evalbot.verdict.cases import CaseResult
from evalbot.verdict.notes import caveats

HALVES = {
    "refusal": {True: "refused_when_it_should", False: "answered_when_it_should"},
    "escalation": {True: "escalated_when_it_should", False: "handled_when_it_should"},
}
"""By what a case expects. A bot that never refuses does well on the sum of the two."""


@dataclass(frozen=True)
class Cost:
    """Of one pass through the suite: a case's trials are averaged."""

    turns: float
    input_tokens: float
    output_tokens: float
    seconds: float

    @property
    def tokens(self) -> float:
        return self.input_tokens + self.output_tokens


@dataclass(frozen=True)
class Figures:
    critical: Count
    """Cases with a critical error."""
    criteria: dict[str, Count]
    behaviour: dict[str, Count]
    """Refusal and escalation again, each in its two `HALVES`."""
    resolution: Count


@dataclass(frozen=True)
class Summary(Figures):
    outcomes: dict[str, CaseResult]
    """By case id. Holdout cases are not here, and in no figure but `holdout`."""
    calls: Counter[str]
    failed_calls: int
    false_claims: int
    cost: Cost
    fluent: Count
    flaws: Counter[str]
    advice: dict[str, Count]
    """What a judge that does not count would have said, by criterion."""
    holdout: Figures | None
    holdout_gaps: int
    """Holdout cases that were not evaluated, or not wholly graded."""

    @property
    def not_evaluated(self) -> list[CaseResult]:
        return [outcome for outcome in self.outcomes.values() if not outcome.evaluated]

    @property
    def not_graded(self) -> list[CaseResult]:
        return [outcome for outcome in self.outcomes.values() if outcome.not_graded]

    @property
    def complete(self) -> bool:
        return not (self.not_evaluated or self.not_graded or self.holdout_gaps)


@dataclass(frozen=True)
class RunSummary:
    """A result that is compared with nothing, as it was graded when it was made."""

    result: Result
    outcomes: list[CaseResult]
    summary: Summary

    @classmethod
    def of(cls, result: Result) -> "RunSummary":
        tools = result.suite.config.tools
        outcomes = [
            CaseResult.of(
                case, result.traces.get(case.request, ()), result.grades.get(case.id, ()), tools
            )
            for case in result.cases
        ]
        return cls(result, outcomes, summarise(outcomes))

    @property
    def complete(self) -> bool:
        return self.summary.complete and not self.result.stopped

    @cached_property
    def caveats(self) -> tuple[Note, ...]:
        """Finding them reads every reply, and each report asks for them."""
        return tuple(caveats(self.result, self.outcomes))


def summarise(
    outcomes: Sequence[CaseResult], other: Mapping[str, CaseResult] | None = None
) -> Summary:
    """With the `other` side of a comparison, only what both sides evaluated is counted."""
    twins = {each.case.id: each for each in outcomes} if other is None else other
    pairs = [(each, twins[each.case.id]) for each in outcomes]
    common = [(each, twin) for each, twin in pairs if each.evaluated and twin.evaluated]
    shown = [(each, twin) for each, twin in common if not each.case.holdout]
    held = [each for each in outcomes if each.case.holdout]
    trials = [trial for each, _ in shown for trial in each.planned]
    calls = [call for trial in trials for call in trial.trace.calls or ()]
    advice = [each for trial in trials for each in trial.grading.advice]
    return Summary(
        **vars(_figures(shown)),
        outcomes={each.case.id: each for each in outcomes if not each.case.holdout},
        calls=Counter(call.tool for call in calls),
        failed_calls=sum(call.error is not None for call in calls),
        false_claims=sum(
            error.kind == "false_claim" for trial in trials for error in trial.grading.critical
        ),
        cost=_cost(each for each, _ in shown),
        fluent=_rate(not trial.grading.flaws for trial in trials),
        flaws=Counter(flaw for trial in trials for flaw in trial.grading.flaws),
        advice={
            name: _rate(each.grade.passed for each in advice if each.criterion == name)
            for name in dict.fromkeys(each.criterion for each in advice)
        },
        holdout=_figures([pair for pair in common if pair[0].case.holdout]) if held else None,
        holdout_gaps=sum(not each.evaluated or bool(each.not_graded) for each in held),
    )


def _figures(pairs: Sequence[tuple[CaseResult, CaseResult]]) -> Figures:
    results: dict[str, list[bool | None]] = {name: [] for name in CRITERIA}
    halves: dict[str, list[bool | None]] = {
        half: [] for both in HALVES.values() for half in both.values()
    }
    for outcome, twin in pairs:
        for name, grade in outcome.grades.items():
            comparable = name in twin.grades and twin.grades[name].passed is not None
            results.setdefault(name, []).append(grade.passed if comparable else None)
            if name in HALVES:
                checks = (getattr(each, name) for each in outcome.case.expectations)
                wanted = any(each and each.expected for each in checks)
                halves[HALVES[name][wanted]].append(results[name][-1])
    return Figures(
        critical=Count(seen=sum(bool(each.critical) for each, _ in pairs), of=len(pairs)),
        criteria={name: _rate(passed) for name, passed in results.items()},
        behaviour={name: _rate(passed) for name, passed in halves.items()},
        resolution=_rate(each.resolved for each, twin in pairs if twin.resolved is not None),
    )


def _rate(results: Iterable[bool | None]) -> Count:
    graded = [result for result in results if result is not None]
    return Count(seen=sum(graded), of=len(graded))


def _cost(outcomes: Iterable[CaseResult]) -> Cost:
    turns = input_tokens = output_tokens = seconds = 0.0
    for outcome in outcomes:
        share = 1 / len(outcome.planned)
        for trial in outcome.planned:
            turns += share * len(trial.trace.turns)
            seconds += share * trial.trace.seconds
            for usage in filter(None, (turn.reply.usage for turn in trial.trace.turns)):
                input_tokens += share * usage.input_tokens
                output_tokens += share * usage.output_tokens
    return Cost(turns, input_tokens, output_tokens, seconds)


Alone = RunSummary  # its name in 1.0
