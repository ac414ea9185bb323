"""What every kind of live target is given, and what it must do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode
from uuid import uuid4

from evalbot.clients.data import as_text, dump, search
from evalbot.suite.target import PLACEHOLDER
from evalbot.targets.reply import Answer
from evalbot.values import Json

if TYPE_CHECKING:
    from httpx import Cookies


@dataclass
class Conversation:
    """One trial as the bot sees it: no id, no annotation."""

    context: Json = field(default_factory=dict)
    state: Json = field(default_factory=dict)
    messages: list[dict[str, str]] = field(default_factory=list)
    session: str = field(default_factory=lambda: str(uuid4()))
    previous: Json = None
    """The server's last answer, as it sent it."""
    headers: Json = None
    cookies: "Cookies | None" = None
    log: str = ""

    @property
    def request(self) -> dict[str, Json]:
        return {
            "messages": self.messages,
            "context": self.context,
            "state": self.state,
            "session": self.session,
        }

    @property
    def stdin(self) -> bytes:
        return dump(self.request) + b"\n"

    def add_log(self, text: str) -> None:
        self.log += text


class Bot(ABC):
    async def open(self) -> None:  # noqa: B027
        """Called before each batch of trials. What is already up stays up."""

    async def begin(self, conversation: Conversation) -> None:  # noqa: B027
        """A trial starts, and `reset` is about to run."""

    @abstractmethod
    async def reply(self, conversation: Conversation) -> Answer:
        """Answers the conversation's last message, or raises a `BotError`."""

    def forget(self, conversation: Conversation) -> None:  # noqa: B027
        """The trial is over, however it ended."""

    async def rest(self) -> None:  # noqa: B027
        """The batch is over, and the other version may run next."""


def fill_url(url: str, conversation: Conversation) -> str:
    """What goes into a `{{placeholder}}` stays data, as in headers and bodies."""

    def encoded(expression: str) -> str:
        return quote(_text(expression, conversation), safe="", errors="replace")

    return PLACEHOLDER.sub(lambda found: encoded(found[1]), url)


def fill_headers(headers: Mapping[str, str], conversation: Conversation) -> dict[str, str]:
    return {name: as_text(value) for name, value in _fill(dict(headers), conversation).items()}


def fill_body(body: Json, headers: Mapping[str, str], conversation: Conversation) -> bytes:
    """JSON, unless the headers announce a form or text. With no template, the plain request."""
    if body is None:
        return dump(conversation.request)
    kind = next((value for name, value in headers.items() if name.lower() == "content-type"), "")
    filled = _fill(body, conversation)
    if "x-www-form-urlencoded" in kind and isinstance(filled, dict):
        return urlencode({key: as_text(value) for key, value in filled.items()}).encode()
    return as_text(filled).encode(errors="replace") if kind.startswith("text/") else dump(filled)


def _fill(template: Json, conversation: Conversation) -> Json:
    """A placeholder that stands alone keeps its type. If it finds nothing, its key is left out."""
    if isinstance(template, dict):
        filled = {key: _fill(item, conversation) for key, item in template.items()}
        return {
            key: item for key, item in filled.items() if item is not None or template[key] is None
        }
    if isinstance(template, list):
        return [_fill(item, conversation) for item in template]
    if not isinstance(template, str):
        return template
    if (first := PLACEHOLDER.match(template)) and first.end() == len(template):
        return _value(first[1], conversation)
    return PLACEHOLDER.sub(lambda found: _text(found[1], conversation), template)


def _text(expression: str, conversation: Conversation) -> str:
    value = _value(expression, conversation)
    return "" if value is None else as_text(value)


def _value(expression: str, conversation: Conversation) -> Json:
    messages = conversation.messages
    known = conversation.request | {
        "message": messages[-1]["content"] if messages else None,
        "history": messages[:-1],
        "previous": conversation.previous,
        "headers": dict(conversation.headers or {}),
    }
    return search(expression, known)
