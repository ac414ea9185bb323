"""Running suspect cases again, on both sides, until the evidence decides."""

from evalbot.job.marking import Marking
from evalbot.job.side import Side
from evalbot.result import Circumstances, Note, note
from evalbot.suite.config import Gate
from evalbot.verdict.confirm import trials_wanted
from evalbot.verdict.exams import Exam


def fill_gaps(main: Side, exams: list[Exam], gate: Gate) -> None:
    """One fault on main's side would make a known error pass for new."""
    room = main.room(gate)
    gaps = (each for each in exams if each.head.evaluated and not each.base.evaluated)
    cases = {each.case.request: each.case for each in gaps if room.is_safe(each)}
    main.complete(cases.values())


def confirm(
    head: Side, main: Side, marking: Marking, circumstances: Circumstances, gate: Gate
) -> list[Note]:
    calls = gate.max_calls
    while not (head.stopped or main.interrupted):
        exams, rooms = marking.exams(), (head.room(gate), main.room(gate))
        here, there = trials_wanted(exams, circumstances, *rooms, calls)
        if not (here or there):
            unmet = any(trials_wanted(exams, circumstances, *rooms, calls=10**9))
            return [note("note.max_calls", n=gate.max_calls)] if unmet else []
        calls -= sum(count * len(case.input) for case, count in here + there)
        head.run_again(here)
        if not head.interrupted:
            main.run_again(there)
    return []
