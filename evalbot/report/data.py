"""What `--format json` prints. Scripts depend on these keys."""

import json
from dataclasses import asdict

from evalbot.report.blame import places_of
from evalbot.report.reading import reading
from evalbot.report.view import Subject, View, note_text
from evalbot.result import Result
from evalbot.values import Count, Json
from evalbot.verdict.cases import CaseResult
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.errors import CriticalFinding
from evalbot.verdict.summary import Figures, RunSummary, Summary


def as_text(data: Json) -> str:
    # A CI runner obeys `##[` anywhere in its log, and JSON can spell it another way.
    return json.dumps(data, indent=2).replace("##[", "#\\u0023[")


def as_data(subject: Subject) -> dict[str, Json]:
    if isinstance(subject, RunSummary):
        view = View.of(subject)
        notes = [note_text(view.say, each) for each in view.notes]
        return summary_data(subject.summary, subject.result) | {"notes": notes}
    return comparison_data(subject)


def summary_data(summary: Summary, result: Result | None) -> dict[str, Json]:
    prices = result.suite.config.prices if result else None
    cost = summary.cost
    money = prices and prices.of(cost.input_tokens, cost.output_tokens)
    return {
        **_figures(summary),
        "not_evaluated": [each.case.id for each in summary.not_evaluated],
        "not_graded": {each.case.id: each.not_graded for each in summary.not_graded},
        "cases": {key: case_data(each) for key, each in summary.outcomes.items() if each.evaluated},
        "holdout": summary.holdout and _figures(summary.holdout) | {"gaps": summary.holdout_gaps},
        "calls": {
            "by_tool": summary.calls,
            "failed": summary.failed_calls,
            "false_claims": summary.false_claims,
        },
        "cost": {key: round(value, 3) for key, value in asdict(cost).items()} | {"money": money},
        "fluency": _rate(summary.fluent) | {"flaws": summary.flaws},
        "advisory": {name: _rate(rate) for name, rate in summary.advice.items()},
        "partial": bool(result and result.selection),
        "stopped": result and result.stopped,
    }


def comparison_data(runs: ComparedRuns) -> dict[str, Json]:
    comparison, say = runs.comparison, runs.head.suite.config.translator
    return {
        "verdict": comparison.verdict,
        "reading": reading(comparison, say),
        "base": summary_data(comparison.base, runs.base),
        "head": summary_data(comparison.head, runs.head),
        **{
            move: [pair.case.id for pair in comparison.cases(move)]
            for move in ("gained", "lost", "unstable")
        },
        **{
            f"{status}_critical": [_finding(each, runs.head) for each in comparison.errors(status)]
            for status in ("new", "known", "fixed", "masked")
        },
        "holdout_new_critical": sum(each.is_new for each in comparison.held_out),
        "noise": sorted(comparison.noisy),
        "unsettled": sorted(comparison.unsettled),
        "broad": {
            "rose": comparison.broad.critical_rose,
            "head": _count(comparison.broad.critical.head),
            "base": _count(comparison.broad.critical.base),
        },
        "broken_rules": [note_text(say, each.note) for each in comparison.violations],
        "suite_changes": [note_text(say, each) for each in comparison.changes],
        "notes": [note_text(say, each) for each in comparison.notes],
    }


def _figures(figures: Figures) -> dict[str, Json]:
    return {
        "critical": {"cases": figures.critical.seen, "of": figures.critical.of},
        "criteria": {name: _rate(rate) for name, rate in figures.criteria.items()},
        "behaviour": {name: _rate(rate) for name, rate in figures.behaviour.items()},
        "resolution": _rate(figures.resolution),
    }


def case_data(result: CaseResult) -> dict[str, Json]:
    return {
        "resolved": bool(result.resolved),
        "criteria": {name: grade.passed for name, grade in result.grades.items()},
        "critical": list(dict.fromkeys(error.kind for error in result.critical)),
        "reasons": {name: each.reason for name, each in result.grades.items() if not each.passed},
    }


def _finding(finding: CriticalFinding, head: Result) -> dict[str, Json]:
    return {
        "case": finding.case.id,
        "kind": finding.error.kind,
        "subject": finding.error.subject,
        "reason": finding.error.reason,
        "confirmed": finding.confirmed,
        "head": _count(finding.head),
        "base": _count(finding.base),
        "blocks": finding.blocks,
        "blame": [
            each.model_dump(include={"file", "line", "end_line"})
            for each in places_of(finding, head)
        ],
        "accepted_by": finding.accepted and finding.accepted.by,
    }


def _count(count: Count) -> dict[str, int]:
    return {"seen": count.seen, "of": count.of}


def _rate(count: Count) -> dict[str, int]:
    return {"passed": count.passed, "of": count.of}
