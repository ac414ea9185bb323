"""Many cases, each a little worse: a test over the whole suite, stratified by case.

It is the Cochran-Mantel-Haenszel test, on the trials that were not chosen for having failed.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import copysign, sqrt
from statistics import median

from evalbot.grading.grades import Grading
from evalbot.values import Count
from evalbot.verdict import noise
from evalbot.verdict.cases import CasePair, CaseResult, Trial

ROUNDS = 4
"""The most further rounds."""
# In standard deviations. The last two match `noise.MOVE_LEVEL` and `noise.BLOCK_LEVEL`.
_SUSPICIOUS, _BORNE_OUT, _MOVED, _BLOCKS = 0.85, 1.65, 2.33, 3.1
_LEAST_EXCESS = 1.75
"""Three cases that flipped the same way give 1.5, and are left to their own trials."""

Failed = Callable[[Grading], bool | None]


@dataclass(frozen=True)
class Shift:
    """The trials that fail on one measure, on each side."""

    head: Count
    base: Count
    score: float
    """How far the head is worse than chance would make it, in standard deviations."""
    rounds_score: float | None
    """The same on the further rounds alone, if main had any."""

    @property
    def is_noise(self) -> bool:
        """A first look is easily suspicious. Further rounds must then show more."""
        return abs(self.score) < (_SUSPICIOUS if self.rounds_score is None else _BORNE_OUT)

    @property
    def is_suspect(self) -> bool:
        return self.score > 0 and not self.is_noise

    def is_worse(self, level: float = _MOVED) -> bool:
        """A baseline may date from before a drift, so main's fresh rounds must bear it out."""
        return self.score >= level and (
            self.rounds_score is None or self.rounds_score >= _BORNE_OUT
        )

    @property
    def is_better(self) -> bool:
        return self.score <= -_MOVED


@dataclass(frozen=True)
class BroadTest:
    critical: Shift
    rates: dict[str, Shift]
    """For each criterion, and `resolution`."""

    @property
    def critical_rose(self) -> bool:
        return self.critical.is_worse(_BLOCKS)

    @property
    def critical_in_doubt(self) -> bool:
        return self.critical.is_suspect and not self.critical_rose

    def wants_a_round(self, *, stored_base: bool) -> bool:
        """With a `stored_base` that can be run, nothing is clear before one fresh round."""
        levels = [(self.critical, _BLOCKS), *((each, _MOVED) for each in self.rates.values())]
        return any(
            shift.is_suspect
            and (not shift.is_worse(level) or (stored_base and shift.rounds_score is None))
            for shift, level in levels
        )


def broad_test(pairs: Sequence[CasePair], settled: Collection[str] = ()) -> BroadTest:
    """Cases that are `settled`, or have clearly moved, speak for themselves and are left out."""
    rest = [pair for pair in pairs if pair.case.id not in settled]
    current = {pair.case.id: pair for pair in rest if not pair.under_base_suite}
    as_on_main = current | {pair.case.id: pair for pair in rest if pair.under_base_suite}
    suites = [current] if as_on_main == current else [current, as_on_main]
    critical = (_shift(each.values(), lambda grading: bool(grading.critical)) for each in suites)
    shown = [pair for pair in current.values() if not (pair.case.holdout or _has_moved(pair))]
    names = dict.fromkeys(name for pair in shown for name in pair.head.grades)
    rates = {name: _shift(shown, _fails(name)) for name in names}
    rates["resolution"] = _shift(shown, lambda grading: not grading.resolved)
    return BroadTest(max(critical, key=lambda each: each.score), rates)


def differing_rates(sides: Sequence[tuple[CaseResult, CaseResult]]) -> set[str]:
    """Of `critical`, the criteria and `resolution`: those that differ by more than chance."""
    measures: dict[str, Failed] = {name: _fails(name) for one, _ in sides for name in one.grades}
    measures["critical"] = lambda grading: bool(grading.critical)
    measures["resolution"] = lambda grading: not grading.resolved
    scores = {
        name: _score([[_outcomes(each.planned, failed) for each in case] for case in sides], 0.5)
        for name, failed in measures.items()
    }
    return {name for name, score in scores.items() if abs(score) >= _MOVED}


def is_higher(cases: Sequence[tuple[list[float], list[float]]]) -> bool:
    """Whether the first side's values exceed the second's by more than chance.

    It is Mood's median test, case by case, and then over all cases: that needs fewer of them,
    but is blind where the cases differ more than the sides do.
    """
    cases = [(head, base) for head, base in cases if head and base]
    if not cases:
        return False
    pooled = ([median(case[side]) for case in cases] for side in (0, 1))
    more, less = (Count(seen=sum(each), of=len(each)) for each in _above_median(*pooled))
    score = _score((_above_median(*case) for case in cases), 0.5)
    return score >= _MOVED or noise.chance(more, less) <= noise.MOVE_LEVEL


def _above_median(*sides: list[float]) -> list[list[bool]]:
    middle = median(value for side in sides for value in side)
    return [[value > middle for value in side] for side in sides]


def _outcomes(trials: Iterable[Trial], failed: Failed) -> list[bool]:
    return [outcome for each in trials if (outcome := failed(each.grading)) is not None]


def _has_moved(pair: CasePair) -> bool:
    if not pair.looks_moved:
        return False
    head, base = pair.head.failures(), pair.base.failures()
    return min(noise.chance(head, base), noise.chance(base, head)) <= noise.MOVE_LEVEL


def _fails(criterion: str) -> Failed:
    def failed(grading: Grading) -> bool | None:
        grade = grading.grades.get(criterion)
        return None if grade is None or grade.passed is None else not grade.passed

    return failed


def _shift(pairs: Iterable[CasePair], failed: Failed) -> Shift:
    outcomes = partial(_outcomes, failed=failed)
    strata, rounds = [], []
    for pair in pairs:
        head, base = outcomes(_rounds(pair.head)), outcomes(_rounds(pair.base))
        if head and base:
            rounds.append((head, base))
        head, base = outcomes(pair.head.planned) + head, outcomes(pair.base.planned) + base
        if head and base:
            strata.append((head, base))
    totals = (
        Count(
            seen=sum(sum(each[side]) for each in strata), of=sum(len(each[side]) for each in strata)
        )
        for side in (0, 1)
    )
    score = _score(strata, _LEAST_EXCESS)
    return Shift(next(totals), next(totals), score, _score(rounds, 0.5) if rounds else None)


def _rounds(result: CaseResult) -> Iterable[Trial]:
    return (trial for trial in result.trials if trial.trace.whole_round)


def _score(strata: Iterable[Sequence[list[bool]]], least: float) -> float:
    excess = variance = 0.0
    for head, base in filter(all, strata):
        failures, trials = sum(head) + sum(base), len(head) + len(base)
        share = failures / trials
        excess += sum(head) - len(head) * share
        variance += len(head) * len(base) * share * (1 - share) / (trials - 1)
    # Half a trial is taken off, as counts are whole numbers.
    return (excess - copysign(0.5, excess)) / sqrt(variance) if abs(excess) > least else 0
