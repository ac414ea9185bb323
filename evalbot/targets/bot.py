"""What every kind of live target is given, and what it must do."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from uuid import uuid4

from evalbot.clients.data import dump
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
