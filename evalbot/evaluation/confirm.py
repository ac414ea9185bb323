"""Extra trials: near the edit, of suspect cases, and of the whole suite."""

import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache
from itertools import chain

from evalbot.evaluation.run import VersionRun
from evalbot.language.edits import changed_lines
from evalbot.result import ComparisonContext, Note, note
from evalbot.suite.case import Case
from evalbot.suite.config import Gate
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
from evalbot.verdict.broad import broad_test
from evalbot.verdict.cases import CasePair
from evalbot.verdict.confirm import (
    Wanted,
    nearby_wanted,
    repeats_wanted,
    round_wanted,
    trials_wanted,
)
from evalbot.verdict.errors import count_errors, findings, settled_cases, with_earlier_writes
from evalbot.verdict.gate import stricter

CurrentPairs = Callable[[], list[CasePair]]

_NEARBY_SHARE = 5
"""Cases near the edit share a fifth of the suite's cost."""


def confirm(
    head: VersionRun, main: VersionRun, current_pairs: CurrentPairs, context: ComparisonContext
) -> list[Note]:
    """Returns a note if `gate.max_calls` ran out first."""
    gate = stricter(head.blank.suite.config.gate, main.blank.suite.config.gate)
    pairs = with_earlier_writes(current_pairs(), context.earlier)
    # One fault on main's side would make a known error pass for new.
    gaps = (each for each in pairs if each.head.observed and not each.base.evaluated)
    safe = filter(main.allowance(gate).is_safe, gaps)
    main.fill({each.case.request: each.case for each in safe}.values())

    planned = head.blank.suite.config.trials * _cost((case, 1) for case in head.blank.cases)
    near = _near_the_edit(pairs, head.blank.suite, main.blank.suite)
    nearby = nearby_wanted(
        near, head.allowance(gate), min(planned // _NEARBY_SHARE, gate.max_calls)
    )
    head.add(nearby)

    calls = gate.max_calls - _cost(nearby)
    while not (head.stopped or main.interrupted):
        pairs = with_earlier_writes(current_pairs(), context.earlier)
        for_head, for_main, whole_round = _next_trials(pairs, head, main, context, gate, calls)
        if not (for_head or for_main):
            unmet = any(_next_trials(pairs, head, main, context, gate, calls=10**9)[:2])
            return [note("note.max_calls", n=gate.max_calls)] if unmet else []
        calls -= _cost(for_head + for_main)
        head.add(for_head, whole_round=whole_round)
        if not head.interrupted:
            main.add(for_main, whole_round=whole_round)
    return []


def settle_baseline(run: VersionRun, current_pairs: CurrentPairs) -> None:
    """Main's own run learns which of its errors are steady, and which are mended."""
    gate = run.blank.suite.config.gate
    calls = gate.max_calls
    while wanted := repeats_wanted(current_pairs(), run.allowance(gate), calls):
        calls -= _cost(wanted)
        run.add(wanted)


def _next_trials(
    pairs: Sequence[CasePair],
    head: VersionRun,
    main: VersionRun,
    context: ComparisonContext,
    gate: Gate,
    calls: int,
) -> tuple[Wanted, Wanted, bool]:
    """Single cases come first. They leave half of `gate.max_calls` to a suite that is suspect."""
    allowances = head.allowance(gate), main.allowance(gate)
    share = max(0, calls - gate.max_calls // 2)
    if any(wanted := trials_wanted(pairs, context, *allowances, share)):
        return *wanted, False
    found = findings(count_errors(pairs, context.earlier), gate, context, allowances[0].harmless)
    stored = allowances[1].runs and any(t.trace.reused for each in pairs for t in each.base.planned)
    repeatable = list(filter(allowances[0].is_safe, pairs))  # a round tells nothing of the others
    suspect = broad_test(repeatable, settled_cases(found)).wants_a_round(stored_base=stored)
    if suspect and any(wanted := round_wanted(pairs, *allowances, calls)):
        return *wanted, True
    return *trials_wanted(pairs, context, *allowances, calls), False


def _near_the_edit(pairs: Sequence[CasePair], head: Suite, base: Suite) -> list[CasePair]:
    """Critical cases that cite a changed section, or use a tool that the changed lines name."""
    old, new = base.prompts | base.knowledge, head.prompts | head.knowledge
    edited = [(old.get(path, ""), new.get(path, "")) for path in old | new]
    changes = chain.from_iterable(
        group for a, b in edited if a != b for group in changed_lines(a, b)
    )
    lines = "\n".join(line for each in changes for line in (*each.old, *each.new))
    if not lines:
        return []
    words = set(re.findall(r"\w(?:[\w.-]*\w)?", lines)) | set(re.findall(r"\w+", lines))
    before, after = Knowledge(base.knowledge), Knowledge(head.knowledge)

    @cache
    def is_changed(source: str) -> bool:
        return before.text(source) != after.text(source)

    @cache
    def is_named(tool: str) -> bool:
        return tool in words or ("*" in tool and any(fnmatchcase(word, tool) for word in words))

    return [
        pair
        for pair in pairs
        if pair.case.critical and not pair.under_base_suite
        if any(map(is_changed, _sources(pair))) or any(map(is_named, _tools(pair)))
    ]


def _sources(pair: CasePair) -> Iterable[str]:
    for evidence in (each.evidence for each in pair.case.expectations):
        if evidence and evidence.sources is not True:
            yield from chain.from_iterable(evidence.sources)
    for trial in (*pair.head.planned, *pair.base.planned):
        yield from (source for turn in trial.trace.turns for source in turn.reply.sources or ())


def _tools(pair: CasePair) -> Iterable[str]:
    for action in pair.case.actions:
        yield from (*action.forbidden, *action.tools)
    for trial in (*pair.head.planned, *pair.base.planned):
        yield from (call.tool for call in trial.trace.calls or ())


def _cost(wanted: Iterable[tuple[Case, int]]) -> int:
    return sum(count * case.most_turns for case, count in wanted)
