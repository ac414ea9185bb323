"""A team's regular expressions, run so that none can hang."""

from functools import lru_cache
from typing import TYPE_CHECKING

from evalbot.suite.syntax import pattern_fault

if TYPE_CHECKING:
    import regex

SECONDS = 1.0


class Undecided(Exception):
    """The pattern is `invalid`, or too `slow` on this text."""


def search(pattern: str, text: str) -> str | None:
    """The first match. The pattern is taken literally: case and accents count."""
    try:
        found = _compiled(pattern).search(text, timeout=SECONDS)
    except (TimeoutError, MemoryError):
        raise Undecided("slow") from None
    return found[0] if found else None


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> "regex.Pattern[str]":
    import regex  # unlike `re`, it has a time-out

    if pattern_fault(pattern):  # those of a schema were not checked when it was read
        raise Undecided("invalid")
    return regex.compile(pattern)
