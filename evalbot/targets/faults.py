"""The ways in which one trial goes wrong. What ends a whole run is a `CannotEvaluate`.

Fault               the bot gave no usable answer, and may have acted
├── TimedOut
├── Mishap          it crashed or broke off: it may do better after a reset
└── Outage          probably not this case's doing, such as a rejected key
    └── Unserved    the bot did not take the request, so sending it again repeats nothing
        └── Throttled

A message may be long and hold secrets. Scrub it first and `shorten` it after: a secret
that was cut in two can no longer be found.
"""

from evalbot.trace import Usage


class Fault(Exception):
    def __init__(self, message: str, usage: Usage | None = None) -> None:
        super().__init__(message)
        self.usage = usage
        """Tokens that were spent in vain."""


class Mishap(Fault):
    pass


class Outage(Fault):
    pass


class Unserved(Outage):
    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait
        """The seconds that the server asked for."""


class Throttled(Unserved):
    pass


class TimedOut(Fault):
    """Not a `Mishap`: a bot that is still at work could act after the reset."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"No reply within {seconds:g} s. If more is needed, raise `timeout`.")


def shorten(message: str, length: int = 600) -> str:
    """On one line, without its middle if need be: a traceback's cause is at its end."""
    line = " ".join(message.encode(errors="replace").decode().split())
    return line if len(line) <= length else f"{line[: length // 2]} … {line[-length // 2 :]}"
