"""Running suspect cases again, on both sides, until the evidence decides."""

from collections.abc import Callable

from evalbot.evaluation.run import VersionRun
from evalbot.result import ComparisonContext, Note, note
from evalbot.verdict.cases import CasePair
from evalbot.verdict.confirm import trials_wanted
from evalbot.verdict.gate import stricter


def confirm(
    head: VersionRun,
    main: VersionRun,
    current_pairs: Callable[[], list[CasePair]],
    context: ComparisonContext,
) -> list[Note]:
    """Returns a note if `gate.max_calls` ran out first."""
    gate = stricter(head.blank.suite.config.gate, main.blank.suite.config.gate)
    # One fault on main's side would make a known error pass for new.
    gaps = (each for each in current_pairs() if each.head.evaluated and not each.base.evaluated)
    safe = filter(main.allowance(gate).is_safe, gaps)
    main.fill({each.case.request: each.case for each in safe}.values())
    calls = gate.max_calls
    while not (head.stopped or main.interrupted):
        pairs, allowances = current_pairs(), (head.allowance(gate), main.allowance(gate))
        for_head, for_main = trials_wanted(pairs, context, *allowances, calls)
        if not (for_head or for_main):
            unmet = any(trials_wanted(pairs, context, *allowances, calls=10**9))
            return [note("note.max_calls", n=gate.max_calls)] if unmet else []
        calls -= sum(count * len(case.input) for case, count in for_head + for_main)
        head.add(for_head)
        if not head.interrupted:
            main.add(for_main)
    return []
