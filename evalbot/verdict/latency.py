"""How long replies take, and whether one version is slower than another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from statistics import median

from evalbot.result import Note, note
from evalbot.suite.config import Gate
from evalbot.verdict.broad import is_higher
from evalbot.verdict.cases import CasePair, CaseResult

LEAST_SECONDS = 0.2
"""A busy machine adds this much to every reply, and no user would notice."""


@dataclass(frozen=True)
class Latency:
    median: float
    p95: float

    @classmethod
    def of(cls, results: Iterable[CaseResult]) -> "Latency | None":
        times = sorted(each for result in results for each in timings(result))
        return cls(median(times), times[ceil(0.95 * len(times)) - 1]) if times else None


def timings(result: CaseResult) -> list[float]:
    """Seconds for one reply, in each trial that was timed beside the other side's."""
    traces = (trial.trace for trial in result.trials)
    fresh = (each for each in traces if not (each.reused or each.timed_apart))
    return [each.seconds / len(each.turns) for each in fresh if each.seconds and each.turns]


def latency_growth(gate: Gate, pairs: Sequence[CasePair]) -> Iterator[Note]:
    """`gate.max_latency_growth` if that rule is broken, or a remark if it cannot be told."""
    if (most := gate.max_latency_growth) is None:
        return
    both = ((timings(pair.head), timings(pair.base)) for pair in pairs)
    timed = [(head, base) for head, base in both if head and base]
    if not timed:
        yield note("note.latency_unknown")
        return
    # Each case weighs the same on both sides, however often it was run to confirm an error.
    now, before = (median(median(each[side]) for each in timed) for side in (0, 1))
    if now > before * (1 + most) and now - before >= LEAST_SECONDS:
        clear = is_higher([(head, [each * (1 + most) for each in base]) for head, base in timed])
        key = "gate.max_latency_growth" if clear else "note.latency_unsure"
        yield note(key, growth=round(100 * (now / before - 1)), most=round(100 * most))
