"""The report of a review, in the method's order: critical errors, each criterion, resolution."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalbot.messages import Translator
from evalbot.report.cases import advice, failed_cases, moved_cases, unjudged_cases
from evalbot.report.document import (
    DETAIL_LEVELS,
    Block,
    Bold,
    DetailLevel,
    Folded,
    Heading,
    Items,
    Link,
    Paragraph,
    Quote,
    Span,
)
from evalbot.report.errors import critical_errors
from evalbot.report.figures import costs, criteria_table
from evalbot.report.markdown import markdown
from evalbot.report.reading import reading, reading_alone
from evalbot.report.words import case_name, kind_name, note_text
from evalbot.result import Note, Result
from evalbot.text import cut
from evalbot.verdict.comparison import ComparedRuns, Comparison
from evalbot.verdict.notes import caveats
from evalbot.verdict.summary import RunSummary


@dataclass(frozen=True)
class ReportContext:
    """Where a report is shown, and so what its reader can do next."""

    subject: str = "change"
    """`pull_request`, `change` or `drift`."""
    base_ref: str = "main"
    config: str = "evalbot.yml"
    results_url: str | None = None
    accept_label: str | None = None


def comment(review: ComparedRuns, place: ReportContext, limit: int = 60_000) -> str:
    """Markdown of at most `limit` bytes, for which detail is dropped."""
    for room in DETAIL_LEVELS:
        text = markdown(review_blocks(review, place, room))
        if len(text.encode()) <= limit:
            break
    return text


def blocks_of(
    subject: ComparedRuns | RunSummary, context: ReportContext, level: DetailLevel
) -> list[Block]:
    if isinstance(subject, RunSummary):
        return list(result_blocks(subject))
    return list(review_blocks(subject, context, level))


def review_blocks(review: ComparedRuns, place: ReportContext, room: DetailLevel) -> Iterator[Block]:
    comparison = review.comparison
    say = Translator(review.head.suite.config.language)
    base = comparison.base if comparison.has_base else None
    sides = [base, comparison.head] if base else [comparison.head]
    columns = [*(["main"] if base else []), say(f"comment.column_{place.subject}")]
    yield Heading(f"{icon(comparison)} {_name(review.head)}{headline(review, place, say)}", level=2)
    yield Quote(reading(comparison, say))
    yield from _obstacles(comparison.notes, say)
    for violation in comparison.violations:
        by = violation.accepted and say(
            "comment.accepted_by", by=violation.accepted.by, date=violation.accepted.date
        )
        yield Paragraph(["✔️ " if by else "⛔ ", note_text(say, violation.note), f" {by or ''}"])
    unjudged = unjudged_cases(comparison.head, say, room)
    errors = critical_errors(review, say, room)
    cause, rest = (unjudged, errors) if comparison.verdict == "incomplete" else (errors, unjudged)
    yield from (*cause, *_next_step(comparison, place, say), *rest)
    yield from criteria_table(comparison.head, base, comparison.noisy, columns, say)
    yield from moved_cases(review, say, room)
    if comparison.changes:
        lines = room.first([[note_text(say, each)] for each in comparison.changes], say)
        yield Folded(say("comment.changes", n=len(comparison.changes)), [Items(lines)])
    yield from _remarks(comparison.notes, say, room)
    yield from advice(comparison.head, say, room)
    yield from costs(review.head, sides, columns, say)
    yield Paragraph(_footer(review, place, say))


def result_blocks(alone: RunSummary) -> Iterator[Block]:
    """The same for one version alone."""
    result, outcomes, summary = alone.result, alone.outcomes, alone.summary
    say, room = Translator(result.suite.config.language), DETAIL_LEVELS[0]
    notes = [*result.circumstances.notes, *caveats(result, outcomes)]
    evaluated = sum(each.evaluated for each in outcomes)
    title = say("comment.title_run", n=evaluated, of=len(outcomes))
    yield Heading(f"{_name(result)}{title}", level=2)
    yield Quote(reading_alone(alone, say))
    yield from _obstacles(notes, say)
    if summary.critical.seen:
        yield Heading(
            say("comment.critical_alone", n=summary.critical.seen, of=summary.critical.of)
        )
        lines = [
            [
                *case_name(each.case),
                say("comment.kind", kind=kind_name(say, error)),
                f" {cut(error.reason, 500)}",
            ]
            for each in summary.outcomes.values()
            for error in each.critical
        ]
        yield Items(room.first(lines, say))
    yield from unjudged_cases(summary, say, room)
    columns = [say("comment.column_run")]
    yield from criteria_table(summary, None, set(), columns, say)
    yield from failed_cases(summary, say, room)
    yield from _remarks(notes, say, room)
    yield from advice(summary, say, room)
    yield from costs(result, [summary], columns, say)


def icon(comparison: Comparison) -> str:
    return {"pass": "✅", "blocked": "❌", "incomplete": "⚠️"}[comparison.verdict]


def headline(review: ComparedRuns, place: ReportContext, say: Translator) -> str:
    comparison = review.comparison
    subject = say(f"comment.subject_{place.subject}")
    everything = [*comparison.findings, *comparison.held_out]
    if comparison.verdict == "incomplete":
        return say("comment.title_incomplete", subject=subject)
    if comparison.verdict == "pass":
        if accepted := sum(bool(each.accepted) for each in everything):
            return say("comment.title_accepted", n=accepted)
        new = comparison.new_critical
        return say("comment.title_warned", n=new) if new else say("comment.title_pass")
    blocking = [each.status for each in everything if each.blocks]
    count = len(blocking) or len(comparison.blocking_keys)
    what = "rule" if not blocking else "error" if "known" in blocking else "new_error"
    cause = say(f"comment.cause_{what}", n=count)
    if place.subject == "drift":
        return say("comment.title_drift", cause=cause)
    key = (
        "comment.title_would_block" if comparison.gate.mode == "report" else "comment.title_blocked"
    )
    return say(key, cause=cause, n=count, subject=subject)


def _name(result: Result) -> str:
    config = result.suite.config
    name = f"evalbot ({config.name})" if config.name else "evalbot"
    return Translator(config.language)("comment.name", name=name)


def _obstacles(notes: Sequence[Note], say: Translator) -> Iterator[Block]:
    for note in [each for each in notes if each.effect][:10]:
        yield Paragraph(["⚠️ ", note_text(say, note)])


def _remarks(notes: Sequence[Note], say: Translator, room: DetailLevel) -> Iterator[Block]:
    if lines := [[note_text(say, each)] for each in notes if not each.effect]:
        yield Heading(say("comment.notes"))
        yield Items(room.first(lines, say))


def _next_step(comparison: Comparison, place: ReportContext, say: Translator) -> Iterator[Block]:
    if comparison.verdict == "pass":
        return
    if comparison.verdict == "incomplete":
        steps = [say("comment.next_incomplete")]
    else:
        steps = [say("comment.next_drift" if place.subject == "drift" else "comment.next_blocked")]
        if any(each.blocks for each in comparison.errors("masked")):
            steps.append(say("comment.next_masked"))
        if place.accept_label and comparison.gate.mode == "block":
            steps.append(say("comment.next_accept", label=place.accept_label))
    if comparison.gate.mode == "report":
        steps.append(say("comment.next_report"))
    yield Paragraph([Bold(say("comment.next")), " ", " ".join(steps)])


def _footer(review: ComparedRuns, place: ReportContext, say: Translator) -> list[Span]:
    base, spans = review.base, list[Span]()
    if base and review.comparison.has_base:
        stored = any(trace.reused for traces in base.traces.values() for trace in traces)
        at = say("comment.at", commit=base.commit[:7]) if base.commit else ""
        key = "comment.baseline_stored" if stored else "comment.baseline_run"
        spans.append(say(key, branch=base.branch or "main", at=at, date=base.date))
    else:
        spans.append(say("comment.baseline_none"))
    if place.results_url:
        spans += [" · ", Link(say("comment.download"), place.results_url)]
    # After a drift, `check` would compare the bot with itself.
    verb = ["run"] if place.subject == "drift" else ["check", "--base", place.base_ref]
    command = ["evalbot", *verb]
    command += [] if place.config == "evalbot.yml" else ["-c", place.config]
    return [*spans, " · ", say("comment.reproduce", command=shlex.join(command))]


Place = ReportContext  # its name in 1.0
