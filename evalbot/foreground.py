"""What only an entry point may do around a run: catch signals, raise limits, draw progress."""

import resource
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Unpack

from evalbot.messages import say
from evalbot.running.runner import Runner, RunnerOptions
from evalbot.suite.config import Config

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@contextmanager
def in_foreground(
    config: Config, folder: Path, /, **options: Unpack[RunnerOptions]
) -> Iterator[Runner]:
    """Ctrl-C and a cancelled job stop every open runner, so that finished traces can be saved."""
    _allow_open_files(config.concurrency * 8 + 64)
    runner = Runner(config, folder, progress=_progress_bar, **options)
    with _on_interrupt(runner.interrupt), runner:
        yield runner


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
def _on_interrupt(stop: Callable[[], None]) -> Iterator[None]:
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


def _allow_open_files(count: int) -> None:
    """macOS starts at 256, and each trial in flight holds a socket or three pipes."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < count:
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard)
            )


@contextmanager
def _progress_bar(title: str, total: int) -> Iterator[Callable[[bool], None]]:
    if not sys.stderr.isatty():
        yield lambda failed: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = ("{task.description}", bars.BarColumn(), bars.MofNCompleteColumn())
    times = (bars.TimeElapsedColumn(), "[red]{task.fields[errors]}")
    with bars.Progress(*columns, *times, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=total, errors="")
        errors = 0

        def advance(failed: bool) -> None:
            nonlocal errors
            errors += failed
            bar.update(
                task, advance=1, errors=say("running.unanswered", n=errors) if errors else ""
            )

        yield advance
