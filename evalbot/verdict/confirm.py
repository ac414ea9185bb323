"""Which cases to run again, and how often, before anything is decided."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalbot.result import ComparisonContext
from evalbot.suite.case import Case
from evalbot.values import Count
from evalbot.verdict import noise
from evalbot.verdict.cases import CaseResult, distinct_errors
from evalbot.verdict.errors import ErrorCounts, count_errors, with_earlier_writes
from evalbot.verdict.pairs import CasePair

Wanted = list[tuple[Case, int]]

_MAX_FAULTS = 3
"""A case that keeps timing out is not worth twenty more waits."""


@dataclass(frozen=True)
class TrialAllowance:
    """What one side can still be asked."""

    runs: bool
    harmless: bool
    max_trials: int

    def is_safe(self, pair: CasePair) -> bool:
        return self.runs and pair.is_repeatable(self.harmless)

    def allows(self, pair: CasePair, outcome: CaseResult, done: int) -> int:
        healthy = outcome.evaluated and len(outcome.errors) < _MAX_FAULTS
        return max(0, self.max_trials - done) if self.is_safe(pair) and healthy else 0


def trials_wanted(
    pairs: Sequence[CasePair],
    circumstances: ComparisonContext,
    here: TrialAllowance,
    main: TrialAllowance,
    calls: int,
) -> tuple[Wanted, Wanted]:
    """The next trials for each side, within `calls`. Critical errors are served first."""
    pairs = with_earlier_writes(pairs, circumstances.earlier)
    accepted = {key for each in circumstances.acceptances for key in each.keys}
    suspects = (
        each for each in count_errors(pairs, circumstances.earlier) if each.key not in accepted
    )
    needs = [*(_for_error(each, here, main) for each in suspects), *_for_moves(pairs, here, main)]
    wanted: tuple[dict[str, tuple[Case, int]], ...] = {}, {}
    for case, *counts in needs:
        for side, count in zip(wanted, counts, strict=True):
            already = side.get(case.request, (case, 0))[1]
            more = min(count - already, calls // len(case.input))
            if more > 0:
                side[case.request] = case, already + more
                calls -= more * len(case.input)
    return list(wanted[0].values()), list(wanted[1].values())


def repeats_wanted(pairs: Sequence[CasePair], room: TrialAllowance, calls: int) -> Wanted:
    """On main's own run: enough trials of each critical error to know whether it is steady."""
    wanted = []
    for pair in pairs:
        done = len(pair.head.trials)
        more = min(noise.STEADY - done, room.allows(pair, pair.head, done))
        cost = more * len(pair.case.input)
        if 0 < cost <= calls and distinct_errors(pair.head.trials):
            wanted.append((pair.case, more))
            calls -= cost
    return wanted


def failures(outcome: CaseResult, criterion: str | None = None) -> Count:
    """In how many trials the case, or one of its criteria, failed."""
    gradings = [trial.grading for trial in outcome.trials]
    if criterion is None:
        return Count(seen=sum(not each.resolved for each in gradings), of=len(gradings))
    results = [each.grades[criterion].passed for each in gradings if criterion in each.grades]
    return Count(seen=results.count(False), of=len(results) - results.count(None))


def looks_moved(pair: CasePair) -> bool:
    return {pair.head.resolved, pair.base.resolved} == {True, False}


def _for_error(
    tally: ErrorCounts, here: TrialAllowance, main: TrialAllowance
) -> tuple[Case, int, int]:
    pair = tally.pair
    room_here = here.allows(pair, pair.head, tally.head.of)
    # Main's stored trials leave room for fresh ones: only those can show a drift.
    stored = min(tally.base.of - tally.base_fresh.of, main.max_trials - noise.STEP)
    room_main = main.allows(pair, pair.base, tally.base_fresh.of + max(0, stored))
    more_here, more_main = noise.trials_for_error(tally.head, tally.base)
    if not room_main and not tally.base.seen and noise.is_steady(tally.head):
        more_here = 0  # nothing more can be learnt from this side alone
    if noise.clearly_worse(tally.head, tally.base):
        more_main = noise.STEP - tally.base_fresh.of
    return pair.case, min(more_here, room_here), min(more_main, room_main)


def _for_moves(
    pairs: Sequence[CasePair], here: TrialAllowance, main: TrialAllowance
) -> Iterator[tuple[Case, int, int]]:
    for pair in pairs:
        if pair.under_base_suite or not looks_moved(pair):
            continue
        head, base = failures(pair.head), failures(pair.base)
        room_here = here.allows(pair, pair.head, head.of)
        room_main = main.allows(pair, pair.base, base.of)
        if pair.base.resolved:
            more_here, more_main = noise.trials_for_move(head, base)
        else:
            more_main, more_here = noise.trials_for_move(base, head)
        if not room_main and more_main:
            more_here = min(noise.STEP, noise.STEADY - head.of)
        yield pair.case, min(more_here, room_here), min(more_main, room_main)
