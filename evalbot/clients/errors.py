"""The ways in which one trial goes wrong. What ends a whole run is a `CannotEvaluate`.

BotError             the bot gave no usable answer, and may have acted
├── TimedOut
├── BotCrashed       it crashed or broke off: it may do better after a reset
└── Unavailable      probably not this case's doing, such as a rejected key
    └── Retryable    the bot did not take the request, so sending it again repeats nothing
        └── Throttled

A message may be long and hold secrets. Scrub it first and `shorten` it after: a secret
that was cut in two can no longer be found.
"""

from typing import Self

from evalbot.messages import say
from evalbot.trace import Call, Usage


class BotError(Exception):
    def __init__(self, message: str, usage: Usage | None = None) -> None:
        super().__init__(message)
        self.usage = usage
        """Tokens that were spent in vain."""
        self.calls: tuple[Call, ...] = ()
        """What the bot is known to have done in the turn that failed."""
        self.received = b""
        """What it had sent by then, which may tell of calls."""

    def after(self, received: bytes | bytearray) -> Self:
        self.received = bytes(received)
        return self


class BotCrashed(BotError):
    pass


class Unavailable(BotError):
    pass


class Retryable(Unavailable):
    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait
        """The seconds that the server asked for."""


class Throttled(Retryable):
    pass


class TimedOut(BotError):
    """Not a `BotCrashed`: a bot that is still at work could act after the reset."""

    def __init__(self, seconds: float) -> None:
        super().__init__(say("bot.timed_out", seconds=seconds))
