"""Which cases to run again, and how often, before anything is decided."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evalbot.result import ComparisonContext
from evalbot.suite.case import Case
from evalbot.verdict import broad, memory, noise
from evalbot.verdict.cases import CasePair, CaseResult, distinct_errors
from evalbot.verdict.errors import ErrorCounts, count_errors, with_earlier_writes

Wanted = list[tuple[Case, int]]

_NEARBY = 3
"""The most extra trials of a case near the edit."""
_MAX_FAULTS = 3
"""A case that keeps timing out is not worth twenty more waits."""


@dataclass(frozen=True)
class TrialAllowance:
    """What one side can still be asked."""

    runs: bool
    checks: bool
    """It can at least be asked whether it still shows what its baseline holds."""
    harmless: bool
    max_trials: int
    tried: frozenset[str]
    """The requests that it has run in this very job."""

    def is_safe(self, pair: CasePair) -> bool:
        return self.runs and pair.is_repeatable(self.harmless)

    def allows(self, pair: CasePair, result: CaseResult, done: int) -> int:
        healthy = result.evaluated and len(result.errors) < _MAX_FAULTS
        return max(0, self.max_trials - done) if self.is_safe(pair) and healthy else 0


def trials_wanted(
    pairs: Sequence[CasePair],
    context: ComparisonContext,
    for_head: TrialAllowance,
    for_base: TrialAllowance,
    calls: int,
) -> tuple[Wanted, Wanted]:
    """The next trials for each side, within `calls`. Critical errors are served first."""
    pairs = with_earlier_writes(pairs, context.earlier)
    accepted = {key for each in context.acceptances for key in each.keys}
    suspects = (each for each in count_errors(pairs, context.earlier) if each.key not in accepted)
    needs = [
        *(_for_error(each, for_head, for_base) for each in suspects),
        *_for_moves(pairs, for_head, for_base),
    ]
    wanted: tuple[dict[str, tuple[Case, int]], ...] = {}, {}
    for case, *counts in needs:
        for side, count in zip(wanted, counts, strict=True):
            already = side.get(case.request, (case, 0))[1]
            more = min(count - already, calls // case.most_turns)
            if more > 0:
                side[case.request] = case, already + more
                calls -= more * case.most_turns
    return list(wanted[0].values()), list(wanted[1].values())


def round_wanted(
    pairs: Sequence[CasePair], for_head: TrialAllowance, for_base: TrialAllowance, calls: int
) -> tuple[Wanted, Wanted]:
    """One more trial of every case that may have one, on each side, within `calls`."""
    wanted: tuple[Wanted, Wanted] = [], []
    for pair in {pair.case.request: pair for pair in pairs if pair.base.evaluated}.values():
        sides = [
            side
            for side, allowance, result in zip(
                wanted, (for_head, for_base), (pair.head, pair.base), strict=True
            )
            if allowance.allows(pair, result, len(result.trials))
        ]
        done = sum(trial.trace.whole_round for trial in pair.head.trials)
        cost = len(sides) * pair.case.most_turns
        if sides and sides[0] is wanted[0] and done < broad.ROUNDS and cost <= calls:
            calls -= cost
            for side in sides:
                side.append((pair.case, 1))
    return wanted


def nearby_wanted(pairs: Sequence[CasePair], allowance: TrialAllowance, calls: int) -> Wanted:
    """`calls` are shared out among the cases near the edit. Trials at hand count as paid."""
    extra = {pair: 0 for pair in pairs if allowance.is_safe(pair)}
    for pair in [*extra] * _NEARBY:
        if pair.case.most_turns <= calls:
            extra[pair] += 1
            calls -= pair.case.most_turns
    wanted = []
    for pair, count in extra.items():
        done = len(pair.head.trials)
        more = min(len(pair.head.planned) + count - done, allowance.allows(pair, pair.head, done))
        if more > 0 and not distinct_errors(pair.head.trials):
            wanted.append((pair.case, more))
    return wanted


def repeats_wanted(pairs: Sequence[CasePair], allowance: TrialAllowance, calls: int) -> Wanted:
    """On main's own run: enough trials to know whether an error is steady, or really mended."""
    wanted = []
    for pair in pairs:
        done = len(pair.head.trials)
        more = min(noise.STEADY - done, allowance.allows(pair, pair.head, done))
        if not distinct_errors(pair.head.trials):
            # One at a time, so that a write which comes back is made once.
            more = min(more, memory.was_steady(pair.recent))
        if 0 < (cost := more * pair.case.most_turns) <= calls:
            wanted.append((pair.case, more))
            calls -= cost
    return wanted


def _for_error(
    counts: ErrorCounts, for_head: TrialAllowance, for_base: TrialAllowance
) -> tuple[Case, int, int]:
    pair = counts.pair
    left_head = for_head.allows(pair, pair.head, counts.head.of)
    # Main's stored trials leave room for fresh ones: only those can show a drift.
    stored = min(counts.base.of - counts.base_fresh.of, for_base.max_trials - noise.STEP)
    left_base = for_base.allows(pair, pair.base, counts.base_fresh.of + max(0, stored))
    more_head, more_base = noise.trials_for_error(counts.head, counts.base)
    if not left_base and not counts.base.seen and noise.is_steady(counts.head):
        more_head = 0  # nothing more can be learnt from this side alone
    if noise.clearly_worse(counts.head, counts.base):
        more_base = noise.STEP - counts.base_fresh.of
    elif _must_show_afresh(counts, for_head, for_base):
        # Where only the head acted, this is main's first chance to, and no repeat.
        first = (
            for_base.checks
            and pair.case.repeat
            and (for_base.harmless or not pair.base_had_side_effects)
        )
        more_base, left_base = max(more_base, 1), max(left_base, first)
    elif for_base.checks and not for_base.runs and counts.contradicted:
        # One lucky trial must not make an error new.
        more_base = left_base = (
            pair.is_repeatable(for_base.harmless) and counts.base.of < noise.STEADY
        )
    return pair.case, min(more_head, left_head), min(more_base, left_base)


def _must_show_afresh(
    counts: ErrorCounts, for_head: TrialAllowance, for_base: TrialAllowance
) -> bool:
    """What main showed on every trial of an earlier job may have been an outage."""
    request = counts.pair.case.request
    unproven = request in for_head.tried or not counts.base_fresh.of
    return (
        bool(counts.head.seen)
        and counts.base.rate == 1
        and unproven
        and request not in for_base.tried
    )


def _for_moves(
    pairs: Sequence[CasePair], for_head: TrialAllowance, for_base: TrialAllowance
) -> Iterator[tuple[Case, int, int]]:
    for pair in pairs:
        if pair.under_base_suite or not pair.looks_moved:
            continue
        head, base = pair.head.failures(), pair.base.failures()
        left_head = for_head.allows(pair, pair.head, head.of)
        left_base = for_base.allows(pair, pair.base, base.of)
        if pair.base.resolved:
            more_head, more_base = noise.trials_for_move(head, base)
        else:
            more_base, more_head = noise.trials_for_move(base, head)
        if not left_base and more_base:
            more_head = min(noise.STEP, noise.STEADY - head.of)
        yield pair.case, min(more_head, left_head), min(more_base, left_base)
