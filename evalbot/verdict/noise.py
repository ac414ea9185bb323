"""When counts are evidence, and when they are chance.

`benchmarks/gate.py` measures what these thresholds cost and what they catch.
"""

from math import comb

from evalbot.values import Count

BLOCK_LEVEL = 0.001
"""For a block. Strict, because a suite gives noise many cases and many looks."""

MOVE_LEVEL = 0.01
"""For calling a case gained or lost."""

STEADY = 4
"""So many trials that all agree make an error steady."""

STEP = 2
"""Trials between two looks at the counts."""


def chance(more: Count, less: Count) -> float:
    """Fisher's exact test, one-sided: how often chance alone makes `more` lead by this much."""
    seen, of = more.seen + less.seen, more.of + less.of
    as_extreme = range(more.seen, min(seen, more.of) + 1)
    return sum(comb(more.of, k) * comb(less.of, seen - k) for k in as_extreme) / comb(of, seen)


def is_steady(count: Count) -> bool:
    return count.seen == count.of >= STEADY


def clearly_worse(head: Count, base: Count) -> bool:
    return chance(head, base) <= BLOCK_LEVEL


def really_moved(more: Count, less: Count) -> bool:
    """Either nothing ever varied, or the gap is too wide for chance."""
    never_varied = more.seen == more.of > 0 and less.seen == 0
    return never_varied or chance(more, less) <= MOVE_LEVEL


def trials_for_error(head: Count, base: Count) -> tuple[int, int]:
    """How many more trials, here and on main, before the next look at a critical error."""
    if not head.seen or clearly_worse(head, base):
        return 0, 0
    if not base.seen:
        return STEP, STEP
    if base.rate >= head.rate:
        # One unlucky trial of main must not excuse an error that now shows every time.
        return 0, max(0, STEADY - base.of) if head.rate == 1 else 0
    if head.of < min(base.of, STEADY):
        return STEP, 0
    return (0, 0) if _too_close(head, base) else (STEP, STEP)


def trials_for_move(more: Count, less: Count) -> tuple[int, int]:
    """The same for a case that looks lost or gained. `more` is the side where it fails."""
    if chance(more, less) <= MOVE_LEVEL or more.rate - less.rate < 0.7:
        return 0, 0
    return STEP * (more.of <= less.of), STEP * (less.of <= more.of)


def _too_close(head: Count, base: Count) -> bool:
    """The gap would not block even if it held over many more trials."""
    if head.rate == 1:
        return head.of >= 2 * STEADY and base.rate > 0.6
    return head.rate - base.rate < 0.4
