"""The few steps that every format is turned into, and the object that a format reads."""

import re
from dataclasses import dataclass
from functools import lru_cache

from evalbot.clients.data import as_text, usage_of
from evalbot.trace import Usage
from evalbot.values import Json

WAITS = "The call waits for approval."
_SHOWN = 200


@dataclass(frozen=True)
class Asked:
    text: str
    name: str | None = None


@dataclass(frozen=True)
class Said:
    text: str


@dataclass(frozen=True)
class Concluded:
    """A run's output. It is the answer if the run did not end with a message."""

    text: str


@dataclass(frozen=True)
class Thought:
    text: str


@dataclass(frozen=True)
class Called:
    id: Json
    tool: str
    args: Json
    hand_off: bool = False
    """From one of the bot's agents to another."""


@dataclass(frozen=True)
class Returned:
    id: Json
    result: Json
    error: Json = None
    """The format's own flag or message."""
    tool: Json = None


@dataclass(frozen=True)
class Refused:
    pass


@dataclass(frozen=True)
class Truncated:
    pass


@dataclass(frozen=True)
class Spent:
    usage: Usage | None


@dataclass(frozen=True)
class Unread:
    """It might be an action, unless `copy_of` is the id or the tool of a call that was read."""

    value: Json
    copy_of: Json = None


@dataclass(frozen=True)
class Failed(Unread):
    """The format says that the turn failed, and `value` why."""


@dataclass(frozen=True)
class Paused:
    """This call, or with no id every call, waits for approval unless it has a result."""

    id: Json = None


@dataclass(frozen=True)
class Inside:
    """More to read: messages, or with a `role` the parts of one."""

    value: Json
    role: str | None = None
    name: str | None = None


Step = (
    Asked
    | Said
    | Concluded
    | Thought
    | Called
    | Returned
    | Paused
    | Refused
    | Truncated
    | Spent
    | Unread
    | Inside
)
Steps = list[Step]


class Node(dict[str, Json]):
    """An object, with keys in snake_case. A format takes out what it reads: the rest is checked."""

    def __init__(self, value: dict[str, Json]) -> None:
        super().__init__((_snake(key), item) for key, item in value.items() if item is not None)

    def take(self, *keys: str) -> Json:
        """The first of these keys that is there."""
        return next((self.pop(key) for key in keys if key in self), None)

    def usage(self, key: str = "usage") -> Spent:
        return Spent(usage_of(self.take(key)))

    def ending(self, key: str) -> Steps:
        reason = _snake(str(self.take(key))).replace("-", "_")
        if reason in ("length", "max_tokens", "max_output_tokens", "model_context_window_exceeded"):
            return [Truncated()]
        blocked = "refusal|content_filter|guardrail|safety|recitation|prohibited|blocklist|spii"
        return [Refused()] if re.match(blocked, reason) else []


def start_of(value: Json) -> str:
    """Cut between words, since half a secret can no longer be found and hidden."""
    text = as_text(value)
    return text if len(text) <= _SHOWN else re.sub(r"\S*\Z", "", text[:_SHOWN]) + "…"


def listed(value: Json) -> list[Json]:
    return value if isinstance(value, list) else [] if value is None else [value]


@lru_cache(maxsize=1024)
def _snake(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key).lower()
