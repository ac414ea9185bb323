"""How much detail a report can afford."""

from collections.abc import Sequence
from dataclasses import dataclass

from evalbot.messages import Say
from evalbot.report.document import Span


@dataclass(frozen=True)
class Room:
    explained: int
    """Errors shown in full, above the fold."""
    quoted: int
    """Characters of each reply; 0 quotes none."""
    listed: int
    """Lines of any one list."""

    def first(self, lines: Sequence[Sequence[Span]], say: Say) -> list[Sequence[Span]]:
        more = len(lines) - self.listed
        return [*lines[: self.listed], *([[say("comment.more", n=more)]] if more > 0 else [])]


ROOMS = (Room(5, 1500, 200), Room(5, 600, 50), Room(5, 300, 15), Room(3, 0, 5), Room(1, 0, 0))
"""From the most detailed to the least. Verdict and counts stand in all of them."""
