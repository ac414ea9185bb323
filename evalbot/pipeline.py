"""The main job: Suite ─▶ Trace ─▶ Result ─▶ Comparison.

`evalbot check` and the Action both call `review`. They differ only in where the baseline comes
from and where the report goes.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass

from evalbot.job.baseline import Main, stale_recording
from evalbot.job.confirming import confirm, fill_gaps
from evalbot.job.hints import hints
from evalbot.job.marking import Marking
from evalbot.job.side import Side, blank_result
from evalbot.result import Circumstances, Note, Result, Selection
from evalbot.running.budget import Spending
from evalbot.running.runner import Runner, open_runner
from evalbot.suite.case import Case
from evalbot.trace import Trace
from evalbot.verdict.comparison import Review, compare, decide
from evalbot.verdict.confirm import repeats_wanted
from evalbot.verdict.exams import Examiner
from evalbot.verdict.gate import stricter
from evalbot.verdict.tally import beyond
from evalbot.version import Version

Connect = Callable[..., AbstractContextManager[Runner]]


@dataclass(frozen=True)
class Stored:
    """What was already paid for. Results of other versions are passed over."""

    baseline: Result | None = None
    """Main's own run. That of an older version serves only if main gives no answer now."""
    head: Sequence[Result] = ()
    """From this branch's earlier reviews, newest first."""
    base: Sequence[Result] = ()
    """Main's side of those reviews."""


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

    with _runner(connect, version, spending, on_trace=keep) as runner:
        side = Side(blank_result(version, selection), runner)
        marking = Marking(side, None, (folder, folder), filter(side.made, earlier))
        side.reuse(side.blank.cases, earlier)
        side.complete(side.blank.cases)
        if as_baseline:
            side.run_again(repeats_wanted(marking.exams(), side.room(gate), gate.max_calls))
        marking.exams()
    return marking.head_result(Circumstances(notes=tuple(hints(suite, None, side.traces))))


def review(
    version: Version,
    base: Version | None,
    stored: Stored,
    circumstances: Circumstances | None = None,
    selection: Selection | None = None,
    *,
    connect: Connect = open_runner,
) -> Review:
    """Judge a version against main's. With no `base`, main is whatever the baseline holds."""
    given = circumstances or Circumstances()
    config = version.suite.config
    spending = Spending(config.budget, config.prices)
    with ExitStack() as stack:
        here = stack.enter_context(_runner(connect, version, spending))
        there = (
            stack.enter_context(
                _runner(connect, base, spending, main=True, working_folder=version.folder)
            )
            if base
            else None
        )
        head = Side(blank_result(version, selection), here)
        main = Main(base, stored.baseline, version, selection, there)
        gate = stricter(config.gate, main.blank.suite.config.gate)
        cases = Examiner(head.blank, main.blank, {}).cases
        paid = [*stored.head, *stored.base, *filter(None, [stored.baseline])]
        folders = version.folder, (base or version).folder

        # Take the traces that exist. Earlier counts must not count those a second time.
        same_bot = main.is_same_bot(head)
        main.recall(cases, stored.base)
        head.reuse(cases, stored.head)
        if same_bot:
            head.adopt(cases, main.traces)
        earlier = given.earlier
        if earlier:
            earlier = beyond(Marking(head, main, folders, paid).exams(ask=False), earlier)

        # Run the traces that are lacking.
        head.complete(cases)
        if same_bot:
            main.traces = head.traces
        elif head.answered and not head.interrupted:
            main.complete(cases)
            main.fall_back(cases)

        # Grade them, and run again whatever chance could explain.
        marking = Marking(head, main, folders, paid)
        given = given.model_copy(update={"earlier": earlier})
        notes: list[Note] = [*given.notes, *stale_recording(version, base)]
        if not same_bot and head.answered and not head.interrupted:
            fill_gaps(main, marking.exams(), gate)
            notes += confirm(head, main, marking, given, gate)
        exams = marking.exams()

    notes += [*main.notes(), *hints(version.suite, main.blank.suite, head.traces)]
    result = marking.head_result(given.model_copy(update={"notes": tuple(notes)}))
    return decide(exams, result, marking.main_result())


def compare_stored(head: Result, base: Result) -> Review:
    """Judge two results that were made apart, from the counts at hand."""
    notes = [each for each in head.circumstances.notes if each.effect == "incomplete"]
    if head.selection:
        notes.append(Note(key="note.partial_compared", effect="incomplete"))
    notes += hints(head.suite, base.suite, head.traces)
    circumstances = Circumstances(notes=tuple(notes))
    return compare(head.model_copy(update={"circumstances": circumstances}), base)


def _runner(
    connect: Connect, version: Version, spending: Spending, **options: object
) -> AbstractContextManager[Runner]:
    config, commit = version.suite.config, version.origin.commit
    return connect(config, version.folder, commit=commit, spending=spending, **options)
