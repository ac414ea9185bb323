"""What a pull request's comment carries from run to run. "Re-run all" can lose artifacts."""

import base64
import zlib
from datetime import datetime

from pydantic import Field

from evalbot.github.records import Record
from evalbot.result import Acceptance, Verdict
from evalbot.values import Count
from evalbot.verdict.comparison import ComparedRuns

ROOM = 20_000
"""Characters of the comment."""
_LARGEST_UNPACKED = 2**20


class Conclusion(Record):
    """What a job ends with: its status and its outputs."""

    status: int
    verdict: Verdict
    reading: str
    new_critical: int = 0
    artifact_url: str = ""


class Memory(Record):
    config: str | None = None
    head: str = ""
    """The pull request's commit that the comment is about."""
    base: str = ""
    """The branch that it was compared with."""
    conclusion: Conclusion | None = None
    artifact: int | None = None
    """The last result that was uploaded."""
    listed: dict[str, datetime | None] = Field(default_factory=dict)
    """The errors that a label would accept, and since when the comment shows each."""
    acceptance: Acceptance | None = None
    counts: dict[str, Count] = Field(default_factory=dict)
    """The most recent first."""

    def but(self, **changes: object) -> "Memory":
        return self.model_copy(update=changes)

    def after(self, review: ComparedRuns) -> "Memory":
        comparison = review.comparison
        items = (*comparison.findings, *comparison.held_out)
        accepted = [each.key for each in items if each.accepted]
        accepted += [each.key for each in comparison.violations if each.accepted]
        counts = dict(reversed(comparison.to_remember.items()))
        return self.but(
            listed={key: self.listed.get(key) for key in (*comparison.blocking_keys, *accepted)},
            acceptance=next(iter(review.head.circumstances.acceptances), None),
            counts=counts | {key: each for key, each in self.counts.items() if key not in counts},
        )

    def pack(self) -> str:
        """Too much to hold loses old counts, then errors that a label could have accepted."""
        memory = self
        while len(text := _pack(memory)) > ROOM:
            memory = _smaller(memory)
        return text

    @classmethod
    def unpack(cls, text: str, written: datetime) -> "Memory":
        """`written` dates what was newly listed, by GitHub's clock, which also dates labels."""
        try:
            data = zlib.decompressobj().decompress(base64.b64decode(text), _LARGEST_UNPACKED)
            memory = cls.model_validate_json(data)
        except (ValueError, zlib.error):
            return cls()
        listed = {key: since or written for key, since in memory.listed.items()}
        return memory.but(listed=listed)


def _pack(memory: Memory) -> str:
    data = memory.model_dump_json(exclude_defaults=True).encode()
    return base64.b64encode(zlib.compress(data, 9)).decode()


def _smaller(memory: Memory) -> Memory:
    for name in ("counts", "listed"):
        if entries := list(getattr(memory, name).items()):
            return memory.but(**{name: dict(entries[: len(entries) * 3 // 4])})
    return Memory(config=memory.config)
