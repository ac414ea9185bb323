"""The `target` section: how a bot is reached. Its `${VAR}`s stay as written until it is called."""

from typing import Annotated, Literal

from pydantic import Field

from evalbot.suite.fields import Phrase, Text
from evalbot.values import Json, Value


class BaseTarget(Value):
    sandbox: bool = False
    """The bot's writes have no consequences, so any case may run again."""

    @property
    def harmless(self) -> bool:
        """Whether a case that wrote something may run again."""
        return self.sandbox

    @property
    def shares_environment(self) -> bool:
        """Whether trials would see each other's writes, so must never overlap."""
        return False

    @property
    def runs_main(self) -> bool:
        """Whether main's version can be reached from a pull request."""
        return True

    @property
    def unverified(self) -> bool:
        """Whether the bot is remote, with no check of the version that it serves."""
        return False

    def named_files(self) -> list[str]:
        """Paths or globs, beside the configuration, that may be files of the bot."""
        return []


class CommandTarget(BaseTarget):
    type: Literal["command"]
    run: Phrase


class PythonTarget(BaseTarget):
    type: Literal["python"]
    call: Phrase


class HttpTarget(BaseTarget):
    type: Literal["http"]
    url: Phrase
    main_url: Phrase | None = None
    headers: dict[str, Text] = Field(default_factory=dict)
    body: Json = None
    reply: dict[str, Phrase] | None = None


class RecordedTarget(BaseTarget):
    type: Literal["recorded"]
    path: Phrase


Target = Annotated[
    CommandTarget | PythonTarget | HttpTarget | RecordedTarget, Field(discriminator="type")
]
