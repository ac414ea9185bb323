"""95% intervals, which stay honest on twenty replies and at perfect agreement."""

from collections.abc import Sequence
from math import sqrt

from evalbot.grading.vote import Ratio

_Z = 1.96

Interval = tuple[float, float]


def wilson(ratio: Ratio) -> Interval:
    if not ratio.of:
        return 0, 1
    centre = ratio.count + _Z**2 / 2
    margin = _Z * sqrt(ratio.count * (1 - ratio.value) + _Z**2 / 4)
    return max((centre - margin) / (ratio.of + _Z**2), 0), min(
        (centre + margin) / (ratio.of + _Z**2), 1
    )


def agreement(pairs: Sequence[tuple[bool, bool]]) -> Ratio:
    return Ratio(sum(a == b for a, b in pairs), len(pairs))


def kappa_interval(pairs: Sequence[tuple[bool, bool]]) -> Interval:
    """Wilson's interval of the agreement, on kappa's scale.

    The usual standard error is zero where every answer agrees, however few there are.
    """
    if len({answer for pair in pairs for answer in pair}) < 2:
        return -1, 1
    first, second = (sum(side) / len(pairs) for side in zip(*pairs, strict=True))
    by_chance = first * second + (1 - first) * (1 - second)
    low, high = ((bound - by_chance) / (1 - by_chance) for bound in wilson(agreement(pairs)))
    return max(low, -1), high
