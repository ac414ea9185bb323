"""The main job: Suite ─▶ Trace ─▶ Result ─▶ Comparison.

`evalbot check` and the Action both call `review`. They differ only in where the baseline comes
from and where the report goes.
"""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from evalbot.archive.store import Journal
from evalbot.evaluation.baseline import (
    BaselinePlan,
    adopt_baseline,
    fill_main,
    main_notes,
    memory_of,
    next_memory,
    plan_baseline,
    stale_recording,
)
from evalbot.evaluation.confirm import confirm, settle_baseline
from evalbot.evaluation.grades import GradeCache, grade_run
from evalbot.evaluation.notes import lint_notes, suite_notes
from evalbot.evaluation.pairing import Pairing, judge_pairs, pair_cases, plan_pairs, regrade
from evalbot.evaluation.run import VersionRun, blank_result
from evalbot.evaluation.simulation import own_simulation, shared_simulation, simulation_notes
from evalbot.evaluation.timing import set_apart, time_main
from evalbot.experiments.blame import with_blame
from evalbot.experiments.trying import Laboratory
from evalbot.result import ComparisonContext, Note, Result, Selection
from evalbot.running.budget import Spending
from evalbot.running.runner import Connect, OnTrace, Runner
from evalbot.suite.case import Case
from evalbot.verdict.comparison import ComparedRuns, decide
from evalbot.verdict.errors import beyond
from evalbot.verdict.gate import stricter
from evalbot.version import Version

__all__ = ["PriorResults", "Stored", "compare_stored", "evaluate", "review"]


@dataclass(frozen=True)
class PriorResults:
    """What was already paid for. Results of other versions are passed over."""

    baseline: Result | None = None
    """Main's own run. That of an older version serves only if main gives no answer now."""
    head: Sequence[Result] = ()
    """From this branch's earlier runs, newest first."""
    base: Sequence[Result] = ()
    """Main's side of those runs."""


Stored = PriorResults  # its name in 1.0


def evaluate(
    version: Version,
    selection: Selection | None = None,
    earlier: Sequence[Result] = (),
    *,
    as_baseline: bool = False,
    previous: Result | None = None,
    on_trace: OnTrace | None = None,
    journal: Journal | None = None,
    connect: Connect = Runner,
) -> Result:
    """Run and grade one version.

    A baseline also learns which of its errors are steady, and carries on the memory of the
    `previous` one: by default, the newest of `earlier`.
    """
    config, blank = version.suite.config, blank_result(version, selection)
    if as_baseline and (
        previous := previous or max(earlier, key=lambda each: each.date, default=None)
    ):
        blank = blank.model_copy(update={"recent": memory_of(previous)})
    run = VersionRun(version, blank)
    run.simulation = own_simulation(version)
    run.simulation.remember(each.traces for each in earlier)
    pairing = plan_pairs(run.blank, None)
    cache = GradeCache.after(filter(run.blank.same_version, earlier))

    run.reuse(pairing.cases, earlier)
    reused = {key: sum(each.error is None for each in traces) for key, traces in run.traces.items()}
    run.listeners += filter(None, [on_trace, journal.start(run.result()) if journal else None])
    # Traces are graded while the bot works on other cases, rather than after the last one.
    run.listeners.append(partial(cache.grading, pairing.under_head.head))
    with run.connected(connect, Spending(config.budget, config.prices)):
        run.fill(pairing.cases)
        current_pairs = partial(judge_pairs, pairing, run, None, cache)
        if as_baseline:
            settle_baseline(run, current_pairs)
        pairs = current_pairs()

    recent = next_memory(pairs, reused) if as_baseline else {}
    result = grade_run(run, pairing.as_on_head, cache).model_copy(update={"recent": recent})
    return result.with_context(
        ComparisonContext().noting(suite_notes(run.blank.suite, None, run.traces))
    )


def review(
    version: Version,
    base: Version | None,
    stored: PriorResults,
    circumstances: ComparisonContext | None = None,
    selection: Selection | None = None,
    *,
    journal: Journal | None = None,
    connect: Connect = Runner,
) -> ComparedRuns:
    """Judge a version against main's. With no `base`, main is whatever the baseline holds."""
    config, context = version.suite.config, circumstances or ComparisonContext()
    head = VersionRun(version, blank_result(version, selection))
    plan = plan_baseline(head, base, stored.baseline)
    main = VersionRun(base or version, plan.blank, doubted=plan.other_job)
    head.simulation = main.simulation = simulation = shared_simulation(version, plan)
    pairing = plan_pairs(head.blank, main.blank)
    cases = pairing.requests
    paid_for = [*stored.head, *stored.base, *filter(None, [stored.baseline])]
    cache = GradeCache.after(paid_for)

    # Take the traces that exist.
    _reuse(head, main, cases, stored, plan)
    simulation.remember([main.traces, head.traces, *(each.traces for each in paid_for)])
    gate = stricter(config.gate, main.blank.suite.config.gate)
    timed = gate.max_latency_growth is not None and not plan.same_bot
    set_apart(cases if timed else (), head, main)
    context = _counted_once(context, pairing, head, main, cache)
    if journal:
        head.listeners.append(journal.start(head.result()))
        main.listeners.append(journal.start(main.result(), base=True))

    # Run those that are lacking, then again whatever chance could explain. One budget covers both.
    spending = Spending(config.budget, config.prices)
    with ExitStack() as stack:
        stack.enter_context(head.connected(connect, spending))
        if plan.runs_main or plan.other_job:
            stack.enter_context(main.connected(connect, spending, main=True))
        head.fill(cases)
        main, remarks = fill_main(plan, main, head, cases)
        if main.blank is not plan.blank:  # an older baseline, with knowledge of its own
            pairing = plan_pairs(head.blank, main.blank)
        current_pairs = partial(judge_pairs, pairing, head, main, cache)
        context = context.noting(stale_recording(version, base))
        if head.conclusive and not plan.same_bot:
            if timed and plan.runs_main:
                time_main(current_pairs(), main, gate)
            context = context.noting(confirm(head, main, current_pairs, context))
        pairs = current_pairs()

    # Decide, from the pairs and the notes.
    cut_short = head.stopped if head.interrupted else spending.exhausted
    context = context.model_copy(update={"cut_short": cut_short})
    context = context.noting(main_notes(plan, main, remarks) if head.conclusive else ())
    context = context.noting(suite_notes(head.blank.suite, main.blank.suite, head.traces))
    context = context.noting(lint_notes(head.blank, main.blank))
    context = context.noting(simulation_notes(version, simulation))
    result = grade_run(head, pairing.as_on_head, cache).with_context(context)
    judged = decide(pairs, result, grade_run(main, pairing.as_on_main, cache))

    # Say which part of the edit brings each new error.
    laboratory = Laboratory(connect, simulation, spending, cache)
    return with_blame(
        judged, version, base if plan.runs_main else None, stored.head, pairing, laboratory
    )


def compare_stored(head: Result, base: Result) -> ComparedRuns:
    """Judge two results that were made apart, from the counts at hand."""
    notes = [each for each in head.circumstances.notes if each.effect == "incomplete"]
    if head.selection:
        notes.append(Note(key="note.partial_compared", effect="incomplete"))
    notes += [*suite_notes(head.suite, base.suite, head.traces), *lint_notes(head, base)]
    return regrade(head.with_context(ComparisonContext().noting(notes)), base)


def _reuse(
    head: VersionRun,
    main: VersionRun,
    cases: Sequence[Case],
    stored: PriorResults,
    plan: BaselinePlan,
) -> None:
    """The first source wins. Earlier runs come first, as they hold their extra trials too."""
    main.reuse(cases, stored.base)
    if plan.stored:
        adopt_baseline(main, cases, plan.stored)
    head.reuse(cases, stored.head)
    if plan.same_bot:
        head.adopt(cases, main.traces)


def _counted_once(
    context: ComparisonContext,
    pairing: Pairing,
    head: VersionRun,
    main: VersionRun,
    cache: GradeCache,
) -> ComparisonContext:
    """The counts that earlier runs left, less the trials that were just reused."""
    if not context.earlier:
        return context
    if head.blank.suite.config.target.replayed:
        # A recording is read again, and its lines are the very trials that were counted.
        return context.model_copy(update={"earlier": {}})
    at_hand = pair_cases(pairing, head.traces, main.traces, cache)
    return context.model_copy(update={"earlier": beyond(at_hand, context.earlier)})
