"""Whether an amount is simple arithmetic on a few others."""

from collections.abc import Sequence, Set
from decimal import Decimal
from itertools import accumulate

MOST_OPERANDS = 12
"""Enough numbers add up to anything, so only so many may combine."""
_MOST_FACTORS = 4


def follows(
    amount: Decimal,
    operands: Sequence[Decimal],
    counts: Sequence[Decimal],
    percents: Sequence[Decimal],
) -> bool:
    """A sum, difference, multiple or share. Each list has its likeliest numbers first."""
    runs = (accumulate(operands[start:MOST_OPERANDS]) for start in range(MOST_OPERANDS))
    totals = {total for run in runs for total in list(run)[1:]}
    operands, counts = _first(operands, MOST_OPERANDS), _first(counts, _MOST_FACTORS)
    multiples = [(each, each * n) for each in operands for n in counts]
    shares = [(each, each * n / 100) for each in operands for n in _first(percents, _MOST_FACTORS)]
    found = totals | {value for _, value in multiples + shares}
    found |= {Decimal(round(each)) for each in operands if each % 1}
    found |= {each / n for each in operands for n in counts}
    found |= {each + sign * share for each, share in shares for sign in (1, -1)}
    terms = [*zip(operands, operands, strict=True), *multiples]
    found |= {abs(a - b) for a in operands for b in operands}
    if any(abs(amount - each) < Decimal("0.01") for each in found):
        return True
    origins = {value: origin for origin, value in terms}
    return any(origins.get(amount - value, origin) != origin for origin, value in terms)


def is_a_difference(amount: Decimal, numbers: Set[Decimal]) -> bool:
    """Of any two. Only for odd cents, which chance seldom explains and bots seldom invent."""
    cents = amount * 100 % 100
    return bool(cents % 5) and cents != 99 and any(each + amount in numbers for each in numbers)


def _first(numbers: Sequence[Decimal], most: int) -> list[Decimal]:
    return list(dict.fromkeys(filter(None, numbers)))[:most]
