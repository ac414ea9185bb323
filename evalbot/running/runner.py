"""Gives the traces that one version of the bot still lacks, from a live bot or a recording."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NotRequired, Protocol, Self, TypedDict, Unpack

from evalbot.clients.checkout import Checkout
from evalbot.errors import BadInput, CannotEvaluate
from evalbot.grading.hiding import Hider
from evalbot.messages import say
from evalbot.running.budget import Spending
from evalbot.running.simulation import Simulation, Traces
from evalbot.secrets import is_words
from evalbot.suite.case import Case
from evalbot.suite.config import Config
from evalbot.suite.suite import Suite
from evalbot.suite.target import RecordedTarget
from evalbot.text import shorten
from evalbot.trace import Trace
from evalbot.variables import expand

_LOG_LENGTH = 2000

Wanted = Sequence[tuple[Case, int]]
"""So many trials of each case."""
OnTrace = Callable[[Case, Trace], object]
Progress = Callable[[str, int], AbstractContextManager[Callable[[bool], None]]]
"""From a title and a total, a function to call after each trial with whether the bot failed."""


class RunnerOptions(TypedDict):
    main: bool
    commit: str | None
    working_folder: Path | None
    environ: Mapping[str, str]
    knowledge: Mapping[str, str]
    spending: Spending
    on_trace: OnTrace | None
    hider: Hider
    held: NotRequired[Traces]
    simulation: NotRequired[Simulation | None]


class Connect(Protocol):
    """How the pipeline reaches a version: `Runner`, an entry point's own, or a simulation."""

    def __call__(
        self, config: Config, folder: Path, /, **options: Unpack[RunnerOptions]
    ) -> AbstractContextManager["Runner"]: ...


class Source:
    """Where a runner's traces come from."""

    def produce(self, wanted: Wanted, keep: OnTrace) -> None:
        """Raises `CannotEvaluate` to give up."""
        raise NotImplementedError

    def interrupt(self) -> None:
        """Called from a signal handler, or from another thread."""

    def close(self) -> None:
        """Leaves nothing running."""


class Runner:
    """Reaches the bot at the first trial that is wanted, and keeps it up until its own exit."""

    def __init__(
        self,
        config: Config,
        folder: Path,
        *,
        environ: Mapping[str, str],
        knowledge: Mapping[str, str],
        spending: Spending,
        main: bool = False,
        commit: str | None = None,
        working_folder: Path | None = None,
        on_trace: OnTrace | None = None,
        hider: Hider | None = None,
        held: Traces | None = None,
        simulation: Simulation | None = None,
        progress: Progress = lambda title, total: nullcontext(lambda failed: None),
    ) -> None:
        """`held` has the version's traces so far. By default its own simulator serves it."""
        self.stopped: str | None = None
        """Why it gave up. It then runs nothing more."""
        self.interrupted = False
        self._checkout = Checkout(
            folder.absolute(), environ, main, commit, working_folder, knowledge
        )
        self._config = config
        self._spending = spending
        self._on_trace = on_trace
        self._progress = progress
        self._hider = hider or Hider(Suite(config=config, cases=()), environ)
        self._held = held or {}
        self._simulation = simulation or Simulation(config, self._checkout)
        self._source: Source | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._source:
            self._source.close()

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
            self.stopped = self.stopped or shorten(self._hider.scrubber.clean(str(reason)), 900)
        return {case.request: traces[case.request] for case, _ in wanted if case.request in traces}

    def interrupt(self) -> None:
        self.interrupted = True
        self.stopped = say("running.interrupted")
        if self._source:
            self._source.interrupt()

    def _open(self) -> Source:
        if isinstance(self._config.target, RecordedTarget):
            path = expand(self._config.target.path, self._checkout.environ)
            return _Replay(path, self._checkout, self._config.encoding)
        from evalbot.running.live import Live
        from evalbot.running.simulator import Actor

        clean = self._hider.scrubber.sparing(is_words).clean
        actor = Actor(self._simulation, self._spending, self._held, clean)
        return Live(self._config, self._checkout, actor, self._spending, self._progress)

    def _presentable(self, case: Case, trace: Trace) -> Trace:
        """Scrubbed first and cut after: half a secret could not be found."""
        trace = self._hider.trace(case, trace)
        if not (trace.error or trace.log):
            return trace
        error = trace.error and shorten(trace.error)
        return trace.model_copy(update={"error": error, "log": trace.log[-_LOG_LENGTH:]})


class _Replay(Source):
    def __init__(self, path: str, checkout: Checkout, encoding: str | None) -> None:
        from evalbot.targets.recorded import Recording

        self._recording = Recording(path, checkout, encoding)

    def produce(self, wanted: Wanted, keep: OnTrace) -> None:
        """A case's lines are its trials, however many are asked for."""
        for case, _ in wanted:
            for trace in self._recording.traces(case):
                keep(case, trace)
