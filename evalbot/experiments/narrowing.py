"""Which parts of an edit bring an error: Bayesian halving, then a check of its answer."""

import random
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import accumulate, combinations

from evalbot.values import Count
from evalbot.verdict import noise

Parts = frozenset[int]
Play = Callable[[Parts, int], Count]
"""Runs the case so many times with only those parts. A version that cannot start counts none."""

_PAIRS = 0.2
"""The chance, before any trial, that two parts only fail together."""
_MOST_PAIRED = 128
_SURE = {0: 0.9, 1: 0.9, 2: 0.99}
"""By the number of parts. The check would not notice a needless second one."""
_MOST_CHECKS = 16
"""Trials of each of the two versions that check an answer."""


@dataclass(frozen=True)
class Cause:
    parts: Parts
    with_them: Count
    without: Count


@dataclass
class Narrowing:
    """It goes on until it knows, or until `play` raises."""

    parts: Parts
    head: Count
    base: Count
    play: Play
    _seen: dict[Parts, Count] = field(default_factory=dict)
    _chance: random.Random = field(default_factory=lambda: random.Random(0))

    def cause(self, likely: Collection[Parts] = ()) -> Cause | None:
        """`likely` are the causes of other errors. `None` if no part or pair explains this one."""
        blamed, alone = Parts(), Count()
        while suspect := self._suspect(self.parts - blamed, likely):
            with_them, without = self._check(suspect, self.parts - blamed - suspect)
            if self._is_gone(with_them, without):
                return Cause(blamed | suspect, alone + with_them, without)
            if not without.of:
                return None
            if self._shows(with_them) and self._shows(without):  # others bring it too
                blamed, alone = blamed | suspect, alone + with_them
            elif without.of >= _MOST_CHECKS:
                return None
        return None

    def _suspect(self, parts: Parts, likely: Collection[Parts]) -> Parts | None:
        while parts:
            odds = self._odds(parts, likely)
            best = max(odds, key=odds.__getitem__)
            if odds[best] >= _SURE[len(best)]:
                return best or None
            if (half := self._half(parts, odds)) is None:
                return best or None
            self._play(half, 1)
        return None

    def _odds(self, parts: Parts, likely: Collection[Parts]) -> dict[Parts, float]:
        """Of each part and each pair being the cause, and of none of them, given the trials."""
        pairs = [*map(Parts, combinations(sorted(parts), 2))] if len(parts) <= _MOST_PAIRED else []
        odds = {Parts([each]): (1 - _PAIRS) / len(parts) for each in sorted(parts)}
        odds |= {each: _PAIRS / len(pairs) for each in pairs}
        odds |= {each: odds[each] + 1 for each in likely if each in odds}
        odds[Parts()] = 0.005
        high, low = self._rates
        for kept, count in self._seen.items():
            if kept <= parts:
                fits, misfits, neither = (
                    rate**count.seen * (1 - rate) ** (count.of - count.seen)
                    for rate in (high, low, (high + low) / 2)
                )
                for each in odds:
                    odds[each] *= neither if not each else fits if each <= kept else misfits
        total = sum(odds.values()) or 1
        return {each: share / total for each, share in odds.items()}

    def _half(self, parts: Parts, odds: dict[Parts, float]) -> Parts | None:
        """The version that is nearest to even odds of holding the cause, among those that start."""
        weight: Counter[int] = Counter()
        for each, share in odds.items():
            weight.update(dict.fromkeys(each, share))
        order = sorted(parts, key=lambda part: (-round(weight[part], 9), part))
        for _ in range(5):
            rank, mass = {part: at for at, part in enumerate(order)}, [0.0] * len(order)
            for each, share in odds.items():
                if each:
                    mass[max(map(rank.__getitem__, each))] += share
            sums = list(accumulate(mass))[:-1]
            if not sums:
                return None
            half = Parts(order[: 1 + min(range(len(sums)), key=lambda at: abs(sums[at] - 0.5))])
            if self._starts(half):
                return half
            self._chance.shuffle(order)
        return None

    def _check(self, suspect: Parts, others: Parts) -> tuple[Count, Count]:
        """On fresh trials: those of the search were chosen to fit."""
        with_them = without = Count()
        step = noise.STEADY
        while without.of < _MOST_CHECKS:
            more = self._play(others, step)
            without += more
            # Some parts cannot start alone, and the whole edit then speaks for them.
            with_them += self._play(suspect, step) if self._starts(suspect) else Count()
            shown = with_them if with_them.of else self.head
            both = self._shows(shown) and self._shows(without)
            if not more.of or both or shown.rate <= without.rate or self._is_gone(shown, without):
                return shown, without
            step = noise.STEP
        return shown, without

    def _is_gone(self, with_them: Count, without: Count) -> bool:
        rare = without.rate <= self.base.rate + 0.25 and noise.chance(without, self.base) > 0.1
        like_main = without.of >= noise.STEADY and rare
        return like_main and noise.chance(with_them, without) <= 1.5 * noise.MOVE_LEVEL

    def _shows(self, count: Count) -> bool:
        return (
            count.rate >= 0.75 * self.head.rate
            and noise.chance(count, self.base) <= noise.MOVE_LEVEL
        )

    def _starts(self, kept: Parts) -> bool:
        return kept not in self._seen or self._seen[kept].of > 0

    def _play(self, kept: Parts, trials: int) -> Count:
        count = self.play(kept, trials)
        self._seen[kept] = self._seen.get(kept, Count()) + count
        return count

    @property
    def _rates(self) -> tuple[float, float]:
        """With the cause and without it. No count proves that a rate is 0 or 1."""
        high, low = ((each.seen + 0.5) / (each.of + 1) for each in (self.head, self.base))
        return min(high, 0.88), max(low, 0.06)
