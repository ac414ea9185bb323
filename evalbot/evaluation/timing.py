"""For `gate.max_latency_growth`: only timings that were taken in one job are compared."""

from collections.abc import Sequence

from evalbot.evaluation.run import VersionRun
from evalbot.suite.case import Case
from evalbot.suite.config import Gate
from evalbot.verdict.cases import CasePair
from evalbot.verdict.latency import timings

_MOST_TIMED = 20


def set_apart(cases: Sequence[Case], head: VersionRun, main: VersionRun) -> None:
    """Before any trial: marks the traces that an earlier job left on one side only."""
    for request in (case.request for case in cases):
        sides = [
            run
            for run in (head, main)
            if any(not (each.reused or each.timed_apart) for each in run.traces.get(request, ()))
        ]
        if len(sides) == 1:
            traces = sides[0].traces[request]
            traces[:] = (each.model_copy(update={"timed_apart": True}) for each in traces)


def time_main(pairs: Sequence[CasePair], main: VersionRun, gate: Gate) -> None:
    """Main's stored replies are of another day, so a few cases that may be repeated run again."""
    safe = filter(main.allowance(gate).is_safe, pairs)
    timed = {each.case.request: each for each in safe if timings(each.head)}
    chosen = list(timed.values())[:_MOST_TIMED]
    main.add([(each.case, 1) for each in chosen if not timings(each.base)])
