"""Ctrl-C and a cancelled job stop every open runner, so that finished traces can be saved."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class _Handler:
    """Stands in front of the previous handler, which may be another runner's."""

    def __init__(self, stop: Callable[[], None], previous: object) -> None:
        self._stop = stop
        self._previous = previous
        self._called = False

    def __call__(self, number: int, frame: object) -> None:
        self._stop()
        if isinstance(self._previous, _Handler):
            self._previous(number, frame)
        elif self._called and number == signal.SIGINT:  # the person insists
            raise KeyboardInterrupt
        self._called = True


@contextmanager
def on_interrupt(stop: Callable[[], None]) -> Iterator[None]:
    may_listen = threading.current_thread() is threading.main_thread()
    previous = {number: signal.getsignal(number) for number in _SIGNALS if may_listen}
    if previous.get(signal.SIGHUP) == signal.SIG_IGN:  # under nohup
        del previous[signal.SIGHUP]
    for number, handler in previous.items():
        signal.signal(number, _Handler(stop, handler))
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
