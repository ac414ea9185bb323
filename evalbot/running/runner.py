"""Gives the traces that one version of the bot still lacks."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from evalbot.clients.checkout import Checkout
from evalbot.errors import BadInput, CannotEvaluate
from evalbot.running.budget import Spending
from evalbot.running.signals import on_interrupt
from evalbot.running.source import Keep, Source, Wanted
from evalbot.secrets import Scrubber
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.target import RecordedTarget
from evalbot.text import shorten
from evalbot.trace import Trace
from evalbot.variables import expand

_LOG_LENGTH = 2000


class Runner:
    """Reaches the bot at the first trial that is wanted, and keeps it up from then on."""

    def __init__(
        self, config: Config, checkout: Checkout, spending: Spending, on_trace: Keep | None
    ) -> None:
        self.stopped: str | None = None
        """Why it gave up. It then runs nothing more."""
        self.interrupted = False
        self._config = config
        self._checkout = checkout
        self._spending = spending
        self._on_trace = on_trace
        self._scrubber = Scrubber(os.environ, config.target, config.judge)
        self._source: Source | None = None

    def run(self, wanted: Wanted) -> dict[str, list[Trace]]:
        """So many trials of each case, by `Case.request`. If it gives up: those that had ended."""
        wanted = [(case, count) for case, count in wanted if count > 0]
        traces: dict[str, list[Trace]] = {}

        def keep(case: Case, trace: Trace) -> None:
            trace = self._presentable(case, trace)
            traces.setdefault(case.request, []).append(trace)
            if self._on_trace:
                self._on_trace(case, trace)

        try:
            if wanted and not self.stopped:
                self._source = self._source or self._open()
            if wanted and self._source and not self.stopped:
                self._source.produce(wanted, keep)
        except (CannotEvaluate, BadInput) as reason:
            # Main's bad files are not this pull request's fault: it may be mending them.
            if isinstance(reason, BadInput) and not self._checkout.main:
                raise
            self.stopped = self.stopped or shorten(self._scrubber.clean(str(reason)), 900)
        return {case.request: traces[case.request] for case, _ in wanted if case.request in traces}

    def interrupt(self) -> None:
        self.interrupted = True
        self.stopped = "The run was interrupted."
        if self._source:
            self._source.interrupt()

    def close(self) -> None:
        if self._source:
            self._source.close()

    def _open(self) -> Source:
        if isinstance(self._config.target, RecordedTarget):
            from evalbot.running.replay import Replay

            return Replay(expand(self._config.target.path, os.environ), self._checkout)
        from evalbot.running.live import Live

        return Live(self._config, self._checkout, self._spending)

    def _presentable(self, case: Case, trace: Trace) -> Trace:
        """Scrubbed first and cut after: half a secret could not be found."""
        if self._scrubber and self._scrubber.finds(trace.model_dump_json()):
            # The result holds the case anyway, and a hidden `private` value would be no leak.
            scrubber = self._scrubber.sparing(case.model_dump_json())
            trace = Trace.model_validate(scrubber.clean_json(trace.model_dump()))
        if not (trace.error or trace.log):
            return trace
        error = trace.error and shorten(trace.error)
        return trace.model_copy(update={"error": error, "log": trace.log[-_LOG_LENGTH:]})


@contextmanager
def open_runner(
    config: Config,
    folder: Path,
    *,
    main: bool = False,
    commit: str | None = None,
    spending: Spending,
    on_trace: Keep | None = None,
    working_folder: Path | None = None,
) -> Iterator[Runner]:
    """For main, `working_folder` is the working tree's twin of `folder`: by default, this one."""
    checkout = Checkout(
        folder.absolute(), os.environ, main, commit, (working_folder or Path()).absolute()
    )
    runner = Runner(config, checkout, spending, on_trace)
    with on_interrupt(runner.interrupt), closing(runner):
        yield runner
