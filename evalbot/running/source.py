"""Where a runner's traces come from: a live bot, or a recording."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from evalbot.suite.case import Case
from evalbot.trace import Trace

Wanted = Sequence[tuple[Case, int]]
Keep = Callable[[Case, Trace], None]


class Source(ABC):
    @abstractmethod
    def produce(self, wanted: Wanted, keep: Keep) -> None:
        """Raises `CannotEvaluate` to give up."""

    def interrupt(self) -> None:  # noqa: B027
        """Called from a signal handler."""

    def close(self) -> None:  # noqa: B027
        """Leaves nothing running."""
