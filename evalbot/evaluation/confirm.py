"""Running suspect cases again, on both sides, until the evidence decides."""

from evalbot.evaluation.grades import Marking
from evalbot.evaluation.run import Side
from evalbot.result import ComparisonContext, Note, note
from evalbot.suite.config import Gate
from evalbot.verdict.confirm import trials_wanted
from evalbot.verdict.pairs import CasePair


def fill_gaps(main: Side, pairs: list[CasePair], gate: Gate) -> None:
    """One fault on main's side would make a known error pass for new."""
    room = main.room(gate)
    gaps = (each for each in pairs if each.head.evaluated and not each.base.evaluated)
    cases = {each.case.request: each.case for each in gaps if room.is_safe(each)}
    main.complete(cases.values())


def confirm(
    head: Side, main: Side, marking: Marking, circumstances: ComparisonContext, gate: Gate
) -> list[Note]:
    calls = gate.max_calls
    while not (head.stopped or main.interrupted):
        pairs, rooms = marking.pairs(), (head.room(gate), main.room(gate))
        here, there = trials_wanted(pairs, circumstances, *rooms, calls)
        if not (here or there):
            unmet = any(trials_wanted(pairs, circumstances, *rooms, calls=10**9))
            return [note("note.max_calls", n=gate.max_calls)] if unmet else []
        calls -= sum(count * len(case.input) for case, count in here + there)
        head.run_again(here)
        if not head.interrupted:
            main.run_again(there)
    return []
