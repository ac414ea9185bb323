"""The lines that differ between two versions of a text."""

from difflib import Match, SequenceMatcher
from typing import NamedTuple


class Change(NamedTuple):
    line: int
    """Where it starts in the new text, from 1."""
    old: list[str]
    new: list[str]
    """The same as `old` for the lines around a change."""


class _Matcher(SequenceMatcher[str]):
    """Splits a long file near its middle: difflib reads all of it again after each match."""

    def find_longest_match(
        self, alo: int = 0, ahi: int | None = None, blo: int = 0, bhi: int | None = None
    ) -> Match:
        longest = super().find_longest_match
        if ahi and bhi and ahi - alo > 100:
            old, new, slack = (alo + ahi) // 2, (blo + bhi) // 2, abs(ahi - alo - bhi + blo) + 50
            match = longest(old - 50, old + 50, max(blo, new - slack), min(bhi, new + slack))
            if match.size:
                return match
        return longest(alo, ahi, blo, bhi)


def changed_lines(old: str, new: str, around: int = 0) -> list[list[Change]]:
    """Each group of nearby changes, with so many unchanged lines around them."""
    was, now = old.splitlines(), new.splitlines()
    return [
        [Change(c + 1, was[a:b], now[c:d]) for _, a, b, c, d in group if a < b or c < d]
        for group in _Matcher(None, was, now).get_grouped_opcodes(around)
    ]
