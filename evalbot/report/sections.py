"""A report's named sections, in the method's order: critical errors, each criterion, resolution."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from evalbot.language.masking import mask
from evalbot.messages import Translator
from evalbot.report.document import (
    Block,
    Bold,
    Delta,
    DetailLevel,
    Folded,
    Heading,
    Items,
    Link,
    Paragraph,
    Quote,
    Rate,
    Span,
    Table,
    Verbatim,
)
from evalbot.report.errors import critical_errors, errors_of_run
from evalbot.report.mistakes import mistakes_among
from evalbot.report.reading import reading, reading_alone
from evalbot.report.steps import what_to_do
from evalbot.report.view import (
    ReportContext,
    Subject,
    View,
    case_name,
    criterion_name,
    kind_name,
    listed,
    note_text,
    rates,
    suite_name,
    violation_line,
)
from evalbot.result import Note, Result
from evalbot.suite.judge import HelperModel
from evalbot.targets.reply import total
from evalbot.text import cut
from evalbot.trace import Usage
from evalbot.values import Count
from evalbot.verdict.cases import CasePair, CaseResult
from evalbot.verdict.comparison import Comparison
from evalbot.verdict.summary import HALVES, RunSummary, Summary

_MOST_TOOLS = 12
_MOST_VIOLATIONS = 10
_ICONS = {"pass": "✅", "blocked": "❌", "incomplete": "⚠️"}
_OPEN = 6
"""Lines of a list that show without a click."""


class Sections(NamedTuple):
    """Teams' templates use these names."""

    headline: list[Heading]
    reading: list[Block]
    critical_errors: list[Block]
    criteria: list[Block]
    cases: list[Block]
    notes: list[Block]
    costs: list[Block]
    footer: list[Block]


def sections_of(subject: Subject, context: ReportContext, level: DetailLevel) -> Sections:
    if isinstance(subject, RunSummary):
        return _of_run(View.of(subject), subject, level)
    return _of_comparison(View.of(subject), subject.comparison, context, level)


def _of_comparison(
    view: View, comparison: Comparison, context: ReportContext, level: DetailLevel
) -> Sections:
    say, head, base = view.say, comparison.head, comparison.base if comparison.has_base else None
    columns = [*(["main"] if base else []), say(f"comment.column_{context.subject}")]
    title = suite_name(say, view.head.suite.config.name) + _title(comparison, context, say)
    why: list[Block] = [Quote(reading(comparison, say)), *_obstacles(view.notes, say)]
    remarks = [each for each in view.notes if not _is_told_elsewhere(each, comparison)]
    if comparison.uncompared:  # why main did not answer is then the first thing to know
        why += [Paragraph(["⚠️ ", note_text(say, each)]) for each in remarks if _is_on_main(each)]
        remarks = [each for each in remarks if not _is_on_main(each)]
    # An outdated reply is shown among the critical errors, with its conversation.
    broken = [each for each in comparison.violations if each.note.key != "gate.outdated"]
    why += [Paragraph(violation_line(say, each)) for each in broken[:_MOST_VIOLATIONS]]
    errors = list(critical_errors(view, comparison, level))
    unjudged, next_step = (
        _unjudged_cases(head, say, level),
        what_to_do(view, comparison, context, level),
    )
    # The cause of the verdict comes first, then what to do about it.
    if comparison.verdict == "incomplete":
        why += [*unjudged, *next_step]
    else:
        errors += [*next_step, *unjudged]
    lines = [[note_text(say, each)] for each in comparison.changes]
    changes = level.folded("comment.changes", lines, say)
    return Sections(
        headline=[Heading(f"{_ICONS[comparison.verdict]} {title}", level=2)],
        reading=why,
        critical_errors=[*errors, *_lint(view.notes, say, level)],
        criteria=[*_criteria_table(head, base, _by_chance(comparison), columns, say)],
        cases=[*_moved_cases(view, comparison, level)],
        notes=[*changes, *_remarks(remarks, say, level), *_advice(head, say, level)],
        costs=[*_costs(view, [base, head] if base else [head], columns, say)],
        footer=[Paragraph(_footer(view.base if base else None, context, say))],
    )


def _by_chance(comparison: Comparison) -> dict[str, str]:
    """The message that goes with each change that may be no change."""
    noisy = dict.fromkeys(comparison.noisy, "comment.noise")
    return noisy | dict.fromkeys(comparison.unsettled, "comment.unsettled")


def _of_run(view: View, run: RunSummary, level: DetailLevel) -> Sections:
    say, summary, columns = view.say, view.summary, [view.say("comment.column_run")]
    evaluated = sum(each.evaluated for each in run.outcomes)
    title = say("comment.title_run", n=evaluated, of=len(run.outcomes))
    return Sections(
        headline=[Heading(suite_name(say, view.head.suite.config.name) + title, level=2)],
        reading=[Quote(reading_alone(run, say)), *_obstacles(view.notes, say)],
        critical_errors=[
            *errors_of_run(summary, say, level),
            *_unjudged_cases(summary, say, level),
        ],
        criteria=[*_criteria_table(summary, None, {}, columns, say)],
        cases=[*_failed_cases(summary, say, level)],
        notes=[*_remarks(view.notes, say, level), *_advice(summary, say, level)],
        costs=[*_costs(view, [summary], columns, say)],
        footer=[],
    )


def _title(comparison: Comparison, context: ReportContext, say: Translator) -> str:
    subject = say(f"comment.subject_{context.subject}")
    everything = [*comparison.findings, *comparison.held_out]
    if comparison.verdict == "incomplete":
        return say("comment.title_incomplete", subject=subject)
    if comparison.verdict == "pass":
        if accepted := mistakes_among(each for each in everything if each.accepted):
            return say("comment.title_accepted", n=len(accepted))
        new = len(mistakes_among(each for each in everything if each.is_new))
        return say("comment.title_warned", n=new) if new else say("comment.title_pass")
    what, count = _cause(comparison)
    cause = say(f"comment.cause_{what}", n=count)
    if context.subject == "drift":
        return say("comment.title_drift", cause=cause)
    key = (
        "comment.title_would_block" if comparison.gate.mode == "report" else "comment.title_blocked"
    )
    return say(key, cause=cause, n=count, subject=subject)


def _cause(comparison: Comparison) -> tuple[str, int]:
    """Of a block: its name, and how many there are."""
    everything = (*comparison.findings, *comparison.held_out)
    blocking = [each.finding for each in mistakes_among(e for e in everything if e.blocks)]
    broken = [each for each in comparison.violations if not each.accepted]
    if any(each.is_broad for each in broken):
        return "broad", 1
    if not blocking:
        outdated = all(each.note.key.startswith("gate.outdated") for each in broken)
        return "outdated_reply" if outdated else "rule", len(broken)
    if all(each.revision and each.revision.only_the_case_is_behind for each in blocking):
        return "outdated_case", len(blocking)
    known = comparison.uncompared or any(each.status == "known" for each in blocking)
    return "error" if known else "new_error", len(blocking)


def _is_told_elsewhere(note: Note, comparison: Comparison) -> bool:
    if note.key in ("lint.edit_changed", "lint.edit_gone", "lint.edit_maybe"):
        pair = comparison.pairs.get(str(note.values.get("case")))
        return bool(pair and pair.lags)
    return note.key in ("lint.in_comment_fault", "lint.in_comment_advice")


def _is_on_main(note: Note) -> bool:
    return not note.effect and note.key.partition(".")[2].startswith(("main_", "base_", "no_base"))


def _obstacles(notes: Sequence[Note], say: Translator) -> Iterator[Block]:
    for note in [each for each in notes if each.effect][:10]:
        yield Paragraph(["⚠️ ", note_text(say, note)])


def _remarks(notes: Sequence[Note], say: Translator, level: DetailLevel) -> Iterator[Block]:
    if lines := [[note_text(say, each)] for each in notes if not each.effect]:
        yield Heading(say("comment.notes"))
        yield level.items(lines, say)


def _lint(notes: Sequence[Note], say: Translator, level: DetailLevel) -> Iterator[Block]:
    def lines(key: str) -> list[list[Span]]:
        return [[note_text(say, each)] for each in notes if each.key == key]

    if faults := lines("lint.in_comment_fault"):
        yield Heading(say("comment.faults", n=len(faults)))
        yield from _long_list(faults, say, level)
    yield from level.folded("comment.advice_on_cases", lines("lint.in_comment_advice"), say)


def _footer(base: Result | None, context: ReportContext, say: Translator) -> list[Span]:
    spans: list[Span] = []
    if base:
        stored = any(trace.reused for traces in base.traces.values() for trace in traces)
        at = say("comment.at", commit=base.commit[:7]) if base.commit else ""
        key = "comment.baseline_stored" if stored else "comment.baseline_run"
        spans.append(say(key, branch=base.branch or "main", at=at, date=base.date))
    else:
        spans.append(say("comment.baseline_none"))
    if context.results_url:
        spans += [" · ", Link(say("comment.download"), context.results_url)]
    # After a drift, `check` would compare the bot with itself.
    verb = ["run"] if context.subject == "drift" else ["check", "--base", context.base_ref]
    command = ["evalbot", *verb]
    command += [] if context.config == "evalbot.yml" else ["-c", context.config]
    return [*spans, " · ", say("comment.reproduce", command=shlex.join(command))]


def _moved_cases(view: View, comparison: Comparison, level: DetailLevel) -> Iterator[Block]:
    say = view.say
    if not comparison.moves:
        return
    gained, lost = comparison.cases("gained"), comparison.cases("lost")
    yield Heading(say("comment.cases", gained=len(gained), lost=len(lost)))
    lines = [_move(pair, view) for pair in lost + gained]
    yield from _long_list(lines, say, level)
    lines = [[*case_name(pair.case), _flips(pair, say)] for pair in comparison.cases("unstable")]
    yield from level.folded("comment.unstable", lines, say)


def _failed_cases(summary: Summary, say: Translator, level: DetailLevel) -> Iterator[Block]:
    """For a result that is compared with nothing. Critical errors have their own list."""
    failed = [
        each for each in summary.outcomes.values() if each.resolved is False and not each.critical
    ]
    if failed:
        yield Heading(say("comment.failed", n=len(failed)))
        lines = [[*case_name(each.case), _criteria(each, each.failed, say)] for each in failed]
        yield from _long_list(lines, say, level)


def _unjudged_cases(summary: Summary, say: Translator, level: DetailLevel) -> Iterator[Block]:
    if unanswered := summary.not_evaluated:
        yield Heading(say("comment.not_evaluated", n=len(unanswered)))
        by_error: dict[str, list[CaseResult]] = {}
        for result in unanswered:
            error = result.errors[0].error if result.errors else None
            by_error.setdefault(mask(error or "", result.case.private), []).append(result)
        lines = [_same_error(error, each, say) for error, each in by_error.items()]
        yield from _long_list(lines, say, level)
        logs = (mask(one.log, each.case.private) for each in unanswered for one in each.errors)
        if level.quoted and (log := next(filter(str.strip, logs), None)):
            yield Folded(say("comment.log"), [Verbatim(log.strip()[-level.quoted :])])
    if ungraded := summary.not_graded:
        yield Heading(say("comment.not_graded", n=len(ungraded)))
        lines = [
            [*case_name(each.case), _criteria(each, each.not_graded, say)] for each in ungraded
        ]
        yield from _long_list(lines, say, level)
    if summary.holdout_gaps:
        yield Paragraph([say("comment.holdout_gaps", n=summary.holdout_gaps)])


def _advice(summary: Summary, say: Translator, level: DetailLevel) -> Iterator[Block]:
    """What a judge that does not count objected to, or could not answer."""
    lines: list[list[Span]] = []
    for result in summary.outcomes.values():
        given = (each for trial in result.planned for each in trial.grading.advice)
        if doubt := next((each for each in given if not each.grade.passed), None):
            what = say("comment.kind", kind=say.name("criterion", doubt.criterion))
            lines.append([*case_name(result.case), f"{what} {cut(doubt.grade.reason, 400)}"])
    yield from level.folded("comment.advisory", lines, say)


def _long_list(lines: list[list[Span]], say: Translator, level: DetailLevel) -> Iterator[Block]:
    shown = min(_OPEN, level.listed)
    if lines[:shown]:
        yield Items(lines[:shown])
    yield from level.folded("comment.more_cases", lines[shown:], say)


def _move(pair: CasePair, view: View) -> list[Span]:
    say, gained = view.say, bool(pair.head.resolved)
    worse = pair.base if gained else pair.head
    what = [say.name("criterion", name) for name in worse.failed]
    what = what or [kind_name(say, error) for error in worse.critical]
    reasons = [worse.grades[name].reason for name in worse.failed]
    reasons += [error.reason for error in worse.critical]
    told = [each for each in view.findings.get(pair.case.id, ()) if each.is_new]
    if told and not gained:  # each mistake is shown once
        rest = [each for each in reasons if not any(one.error.reason in each for one in told)]
        reasons = [say("comment.see_above"), *rest]
    reasons = reasons[:1] if gained else list(dict.fromkeys(reasons))
    why = mask(" ".join(reasons), view.values_to_hide(pair))
    key = "comment.gained" if gained else "comment.lost"
    text = say(key, what=listed(say, list(dict.fromkeys(what))), why=cut(why, 400))
    return ["🟢 " if gained else "🔴 ", *case_name(pair.case), text]


def _flips(pair: CasePair, say: Translator) -> str:
    head, base = pair.head.failures(), pair.base.failures()
    return say("comment.flips", seen=head.seen, of=head.of, main_seen=base.seen, main_of=base.of)


def _criteria(result: CaseResult, names: list[str], say: Translator) -> str:
    what = listed(say, [say.name("criterion", name) for name in names])
    why = " ".join(dict.fromkeys(result.grades[name].reason for name in names))
    return f"{say('comment.kind', kind=what)} {cut(why, 400)}"


def _same_error(error: str, results: list[CaseResult], say: Translator) -> list[Span]:
    why = say("comment.because", why=cut(error, 300) or say("comment.not_run"))
    if len(results) == 1:
        return [*case_name(results[0].case), why]
    ids = ", ".join(f"`{cut(each.case.id, 40)}`" for each in results[:10])
    more = f" {say('comment.and_others', n=len(results) - 10)}" if results[10:] else ""
    return [ids + more + why]


def _criteria_table(
    head: Summary,
    base: Summary | None,
    by_chance: Mapping[str, str],
    columns: Sequence[str],
    say: Translator,
) -> Iterator[Block]:
    def row(label: Span, name: str, before: Count, rate: Count) -> list[Span]:
        if not base:
            return [label, Rate(rate)]
        delta = Delta(rate.passed - before.passed)
        change = say(by_chance[name], delta=delta.text) if name in by_chance else delta
        return [label, Rate(before), Rate(rate), change]

    rows, main = [], base or head
    for name, rate in ((name, rate) for name, rate in rates(head).items() if rate.of):
        label = criterion_name(say, name)
        before = rates(main).get(name, Count())
        rows.append(row(Bold(label) if name == "resolution" else label, name, before, rate))
        for half in HALVES.get(name, {}).values():
            was, now = main.behaviour[half], head.behaviour[half]
            if now.of:
                rows.append(
                    row(f"· {say(f'comment.{half}')}", name if was != now else "", was, now)
                )
    if rows:
        yield Table([say("comment.criterion"), *columns, *(["Δ"] if base else [])], rows)
    if head.holdout and head.holdout.critical.of:
        sides = [each.holdout for each in (base, head) if each and each.holdout]
        critical = " → ".join(str(each.critical.seen) for each in sides)
        resolved = " → ".join(str(each.resolution) for each in sides)
        cases = head.holdout.critical.of
        yield Paragraph([say("comment.holdout", n=cases, critical=critical, resolved=resolved)])


def _costs(
    view: View, sides: Sequence[Summary], columns: Sequence[str], say: Translator
) -> Iterator[Block]:
    if not sides[-1].fluent.of:
        return
    rows: list[list[Span]] = [
        [label, *values] for label, values in _measures(view.head, sides, say)
    ]
    yield Folded(say("comment.costs"), [Table(["", *columns], rows), *_helpers_costs(view)])


def _measures(
    result: Result, sides: Sequence[Summary], say: Translator
) -> Iterator[tuple[str, Sequence[Span]]]:
    tools = sum((each.calls for each in sides[1:]), sides[0].calls)
    yield say("comment.calls"), [str(each.calls.total()) for each in sides]
    for tool, _ in tools.most_common(_MOST_TOOLS):
        yield f"· {say.tool(cut(tool, 60))}", [str(each.calls[tool]) for each in sides]
    if any(each.failed_calls for each in sides):
        yield say("comment.failed_calls"), [str(each.failed_calls) for each in sides]
    yield say("comment.false_claims"), [str(each.false_claims) for each in sides]
    yield say("comment.turns"), [say.number(each.cost.turns) for each in sides]
    if any(each.cost.tokens for each in sides):
        yield say("comment.tokens"), [say.number(each.cost.tokens) for each in sides]
        if prices := result.suite.config.prices:
            money = (prices.of(each.cost.input_tokens, each.cost.output_tokens) for each in sides)
            label = say("comment.money", currency=prices.currency)
            yield label, [say.number(each, 4) for each in money]
    if any(each.cost.seconds for each in sides):
        yield say("comment.seconds"), [say.number(each.cost.seconds, 1) for each in sides]
    yield say("comment.fluent"), [Rate(each.fluent) for each in sides]
    for flaw in dict.fromkeys(flaw for each in sides for flaw in each.flaws):
        yield f"· {say(f'comment.flaw_{flaw}')}", [str(each.flaws[flaw]) for each in sides]
    for name in sides[-1].advice:
        if any(each.advice.get(name, Count()).of for each in sides):
            label = say("comment.advice", criterion=criterion_name(say, name))
            yield label, [Rate(each.advice.get(name, Count())) for each in sides]


def _helpers_costs(view: View) -> Iterator[Block]:
    config, results = view.head.suite.config, [each for each in (view.base, view.head) if each]
    usages = [each.usage for each in view.head.opinions.values()]
    yield from _helper_cost("comment.judge_cost", config.judge, usages, view.say)
    traces = (trace for result in results for each in result.traces.values() for trace in each)
    # A message that served both sides was paid for once.
    said = {
        (each.key, each.text): each.usage
        for trace in traces
        if trace.simulated
        for each in trace.simulated.said
    }
    simulator = results[0].suite.config.simulator or config.simulator
    yield from _helper_cost("comment.simulator_cost", simulator, list(said.values()), view.say)


def _helper_cost(
    key: str, model: HelperModel | None, usages: Sequence[Usage | None], say: Translator
) -> Iterator[Block]:
    if spent := total(usages):
        tokens = spent.input_tokens, spent.output_tokens
        prices = model.prices if model else None
        money = f", {say.number(prices.of(*tokens), 4)} {prices.currency}" if prices else ""
        answers = sum(each is not None for each in usages)
        yield Paragraph([say(key, n=answers, tokens=say.number(sum(tokens)), money=money)])
