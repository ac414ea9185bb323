"""A prompt and its completion, whatever the API."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from evalbot.clients.data import as_text
from evalbot.trace import Call, Usage
from evalbot.values import Json

Message = dict[str, Json]
Ending = Literal["done", "tools", "truncated", "refused", "paused"]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    schema: Json


@dataclass(frozen=True)
class Prompt:
    system: str
    """The same for every case, so that the vendor can cache it."""
    messages: Sequence[Message]
    """`{"role", "content"}`, or what `Model.follow_up` gave."""
    context: str = ""
    """More system text, for this case alone."""
    tools: Sequence[Tool] = ()
    schema: Json = None
    """A JSON Schema for the answer. Some servers ignore it, so validate what comes back."""


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    args: Json
    """An object, or the model's own text if that was not one."""


@dataclass(frozen=True)
class Completion:
    text: str
    ending: Ending
    calls: tuple[ToolCall, ...] = ()
    usage: Usage | None = None
    reasoning: str = ""
    unread: Sequence[Json] = ()
    """The parts that are neither text, reasoning nor one of `calls`."""
    echo: Sequence[Message] = ()
    """All of it, as the API wants it back."""


class Api(ABC):
    cue: str | None = None
    """A pattern. If another way of asking is rejected in these words, this one may work."""

    @abstractmethod
    def endpoint(self, base: str, key: str) -> tuple[str, dict[str, str]]:
        """The URL and the headers."""

    @abstractmethod
    def body(self, prompt: Prompt) -> dict[str, Json]:
        """With the team's `options`. A key whose value is `None` is not sent."""

    @abstractmethod
    def read(self, answer: Json) -> Completion: ...

    @abstractmethod
    def results(self, calls: Iterable[tuple[ToolCall, Call]]) -> list[Message]:
        """The messages that answer a completion's calls."""


def merged(body: dict[str, Json], options: dict[str, Json]) -> dict[str, Json]:
    """Key by key. A mapping with a `type` stays whole: its other keys depend on that type."""
    result = dict(body)
    for key, value in options.items():
        joins = isinstance(value, dict) and "type" not in value and isinstance(body.get(key), dict)
        result[key] = merged(body[key], value) if joins else value
    return result


def result_text(call: Call) -> str:
    return as_text({"error": call.error} if call.error else call.result)


def paragraphs(*texts: str | None) -> str:
    return "\n\n".join(text.strip() for text in texts if text and not text.isspace())
