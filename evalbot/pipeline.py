"""The main job: Suite ─▶ Trace ─▶ Result ─▶ Comparison.

`evalbot check` and the Action both call `review`. They differ only in where the baseline comes
from and where the report goes.
"""

from collections.abc import Callable, Sequence

from evalbot.evaluation.baseline import stale_recording
from evalbot.evaluation.grades import Marking
from evalbot.evaluation.notes import hints
from evalbot.evaluation.run import Connect, Side, blank_result, runner_for
from evalbot.evaluation.sides import PriorResults, open_sides
from evalbot.result import ComparisonContext, Note, Result, Selection
from evalbot.running.budget import Spending
from evalbot.running.runner import open_runner
from evalbot.suite.case import Case
from evalbot.trace import Trace
from evalbot.verdict.comparison import ComparedRuns, decide, regrade
from evalbot.verdict.confirm import repeats_wanted
from evalbot.version import Version

__all__ = ["PriorResults", "Stored", "compare_stored", "evaluate", "review"]


def evaluate(
    version: Version,
    selection: Selection | None = None,
    earlier: Sequence[Result] = (),
    *,
    as_baseline: bool = False,
    on_trace: Callable[[Case, Trace], None] | None = None,
    connect: Connect = open_runner,
) -> Result:
    """Run and grade one version. A baseline also learns which of its errors are steady."""
    suite, folder = version.suite, version.folder
    gate, spending = suite.config.gate, Spending(suite.config.budget, suite.config.prices)

    def keep(case: Case, trace: Trace) -> None:
        if on_trace:
            on_trace(case, trace)
        marking.grade_early(case, trace)

    with runner_for(connect, version, spending, on_trace=keep) as runner:
        side = Side(blank_result(version, selection), runner)
        marking = Marking(side, None, (folder, folder), filter(side.made, earlier))
        side.reuse(side.blank.cases, earlier)
        side.complete(side.blank.cases)
        if as_baseline:
            side.run_again(repeats_wanted(marking.pairs(), side.room(gate), gate.max_calls))
        marking.pairs()
    return marking.head_result(ComparisonContext(notes=tuple(hints(suite, None, side.traces))))


def review(
    version: Version,
    base: Version | None,
    stored: PriorResults,
    circumstances: ComparisonContext | None = None,
    selection: Selection | None = None,
    *,
    connect: Connect = open_runner,
) -> ComparedRuns:
    """Judge a version against main's. With no `base`, main is whatever the baseline holds."""
    given = circumstances or ComparisonContext()
    with open_sides(version, base, stored, selection, connect) as sides:
        # Suite ─▶ Trace: take the traces that exist, and run those that are lacking.
        sides.recall()
        given = sides.without_recalled(given)
        sides.complete()

        # Trace ─▶ Result: grade them, and run again whatever chance could explain.
        marking = sides.marking()
        shortfall = sides.confirm(marking, given)
        pairs = marking.pairs()

    notes = (*given.notes, *stale_recording(version, base), *shortfall, *sides.notes())
    result = marking.head_result(given.model_copy(update={"notes": notes}))

    # Result ─▶ Comparison
    return decide(pairs, result, marking.main_result())


def compare_stored(head: Result, base: Result) -> ComparedRuns:
    """Judge two results that were made apart, from the counts at hand."""
    notes = [each for each in head.circumstances.notes if each.effect == "incomplete"]
    if head.selection:
        notes.append(Note(key="note.partial_compared", effect="incomplete"))
    notes += hints(head.suite, base.suite, head.traces)
    circumstances = ComparisonContext(notes=tuple(notes))
    return regrade(head.model_copy(update={"circumstances": circumstances}), base)


Stored = PriorResults  # its name in 1.0
