"""The lines that differ between two versions of a text."""

from difflib import SequenceMatcher
from typing import NamedTuple


class Change(NamedTuple):
    line: int
    """Where it starts in the new text, from 1."""
    old: list[str]
    new: list[str]
    """The same as `old` for the lines around a change."""


def changed_lines(old: str, new: str, around: int = 0) -> list[list[Change]]:
    """Each group of nearby changes, with so many unchanged lines around them."""
    was, now = old.splitlines(), new.splitlines()
    return [
        [Change(c + 1, was[a:b], now[c:d]) for _, a, b, c, d in group if a < b or c < d]
        for group in SequenceMatcher(None, was, now).get_grouped_opcodes(around)
    ]
