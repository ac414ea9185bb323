"""The edit that was under test: what changed in the prompts and the knowledge base."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from evalbot.grading.masking import mask
from evalbot.report.document import cut
from evalbot.suite.suite import Suite

_LONGEST = 200_000
"""Characters of one run of changed lines."""


@dataclass(frozen=True)
class Piece:
    """Some lines that stayed, or else what replaced what."""

    line: int
    same: str = ""
    old: str | None = None
    new: str | None = None


@dataclass(frozen=True)
class Edit:
    path: str
    hunks: list[list[Piece]]
    removed: int
    added: int


def edits(before: Suite, after: Suite, leaked: Iterable[str]) -> Iterator[Edit]:
    """A prompt may well hold what a case marks as private, such as a discount code."""
    private = (value for case in (*before.cases, *after.cases) for value in case.private)
    hidden = {*private, *leaked}
    old, new = before.prompts | before.knowledge, after.prompts | after.knowledge
    for path in new | old:
        if old.get(path) != new.get(path):
            was, now = (mask(side.get(path, ""), hidden).splitlines() for side in (old, new))
            yield _edit(path, was, now)


def _edit(path: str, old: list[str], new: list[str]) -> Edit:
    def text(lines: list[str]) -> str | None:
        return cut("\n".join(lines), _LONGEST) if lines else None

    hunks, removed, added = [], 0, 0
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(2):
        pieces = []
        for change, a, b, c, d in group:
            if change == "equal":
                pieces.append(Piece(c + 1, same=text(new[c:d]) or ""))
            else:
                pieces.append(Piece(c + 1, old=text(old[a:b]), new=text(new[c:d])))
                removed, added = removed + b - a, added + d - c
        hunks.append(pieces)
    return Edit(path, hunks, removed, added)
