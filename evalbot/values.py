"""What every typed value of evalbot is built on."""

import hashlib
import json
from typing import Any

from pydantic import BaseModel, ConfigDict

Json = Any
"""Whatever JSON can hold. Its shape belongs to the team's bot."""


class Value(BaseModel):
    """Immutable, and strict about unknown keys. Built on first use, to keep start-up short."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        validate_by_name=True,
        serialize_by_alias=True,
    )


class Count(Value):
    """So many out of so many: trials that showed an error, cases that passed."""

    seen: int = 0
    of: int = 0

    def __add__(self, other: "Count") -> "Count":
        return Count(seen=self.seen + other.seen, of=self.of + other.of)

    def __str__(self) -> str:
        return f"{self.seen}/{self.of}"

    @property
    def passed(self) -> int:
        """`seen`, where it is passes that are counted."""
        return self.seen

    @property
    def rate(self) -> float:
        return self.seen / self.of if self.of else 0


def digest(*parts: Json) -> str:
    """A short name for some JSON, the same on every machine."""
    text = json.dumps(parts, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:20]
