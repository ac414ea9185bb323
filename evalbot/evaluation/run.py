"""One version's traces, and the way to get those that it lacks."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from evalbot.evaluation.effects import has_acted
from evalbot.grading.hiding import Hider
from evalbot.resources import __version__
from evalbot.result import FORMAT, Result, Selection
from evalbot.running.budget import Spending
from evalbot.running.runner import Connect, OnTrace, Runner, Wanted
from evalbot.running.simulation import Simulation
from evalbot.suite.case import Case, without_id
from evalbot.suite.config import Gate
from evalbot.trace import Trace
from evalbot.verdict.confirm import TrialAllowance
from evalbot.version import Version


def blank_result(version: Version, selection: Selection | None) -> Result:
    """A result that says which version it is of, and holds no trace yet."""
    return Result(
        **dict(version.origin),
        format=FORMAT,
        tool_version=__version__,
        date=datetime.datetime.now(datetime.UTC).replace(microsecond=0),
        fingerprint=version.fingerprint,
        settings=version.settings,
        suite=Hider(version.suite, version.environ).to_grade(),
        selection=selection,
        traces={},
    )


class VersionRun:
    """The only thing that changes during a job. It knows nothing of any other version."""

    def __init__(self, version: Version, blank: Result, *, doubted: bool = False) -> None:
        """Unless it is `connected`, it has only the traces that it adopts."""
        self.version = version
        self.blank = blank
        self.traces: dict[str, list[Trace]] = {}
        """By `Case.request`."""
        self.listeners: list[OnTrace] = []
        """Told of each new trace as soon as it ends."""
        self.spending: Spending | None = None
        """Once it is connected."""
        self.simulation: Simulation | None = None
        """If set, it plays the customers, and no other simulator's conversation is adopted."""
        self._config = blank.suite.config
        self._runner: Runner | None = None
        self._marks: dict[str, bool] = {}
        self._doubted = doubted
        self._tried: set[str] = set()

    @contextmanager
    def connected(
        self, connect: Connect, spending: Spending, *, main: bool = False
    ) -> Iterator[None]:
        """The bot starts only once a trial needs it."""
        version, self.spending = self.version, spending
        with connect(
            version.suite.config,
            version.folder,
            main=main,
            commit=version.origin.commit,
            working_folder=version.working_folder,
            environ=version.environ,
            knowledge=version.suite.knowledge,
            spending=spending,
            on_trace=self._announce,
            hider=Hider(version.suite, version.environ),
            held=self.traces,
            simulation=self.simulation,
        ) as self._runner:
            yield

    @property
    def stopped(self) -> str | None:
        return self._runner.stopped if self._runner else None

    @property
    def interrupted(self) -> bool:
        return self._runner is not None and self._runner.interrupted

    @property
    def answered(self) -> bool:
        return any(trace.error is None for traces in self.traces.values() for trace in traces)

    @property
    def conclusive(self) -> bool:
        """Whether there is anything to compare, and time to do it."""
        return self.answered and not self.interrupted

    @property
    def fault(self) -> str | None:
        """Why it gave up, or else the bot's first error."""
        traces = (trace for each in self.traces.values() for trace in each)
        errors = (trace.error for trace in traces if not trace.simulator_failed)
        return self.stopped or next(filter(None, errors), None)

    def allowance(self, gate: Gate) -> TrialAllowance:
        target = self._config.target
        runs = self._runner is not None and not self.stopped and not target.replayed
        return TrialAllowance(
            runs and not self._doubted,
            runs,
            target.harmless,
            gate.max_trials,
            frozenset(self._tried),
        )

    def reuse(self, cases: Sequence[Case], earlier: Iterable[Result]) -> None:
        """Adopt what this very version has answered before. A recording is simply read again."""
        if self.blank.selection and not self.blank.selection.shard:
            cases = (*cases, *self.blank.suite.cases)  # or the next whole run would pay again
        for result in earlier:
            if self.blank.same_version(result) and not self._config.target.replayed:
                self.adopt(cases, result.traces)

    def adopt(self, cases: Sequence[Case], stored: Mapping[str, Sequence[Trace]]) -> None:
        """Take the stored answers to the cases that have none yet. Errors will run again."""
        known = {case.request for case in (*cases, *self.blank.suite.cases)}
        renamed = {without_id(request): request for request in stored if request not in known}
        for request in (case.request for case in cases if case.request not in self.traces):
            source = request if request in stored else renamed.pop(without_id(request), "")
            if answers := list(filter(self._is_usable, stored.get(source, ()))):
                self.traces[request] = answers

    def fill(self, cases: Iterable[Case]) -> None:
        """Run the planned trials that have no answer yet."""
        lacking = []
        for case in cases:
            traces = self.traces.get(case.request, [])
            planned = sum(trace.error is None and not trace.extra for trace in traces)
            missing = (self._config.trials if case.repeat else 1) - planned
            if missing > 0 and not (self._config.target.replayed and traces):
                lacking.append((case, missing))
        for request, traces in self._run(lacking).items():
            answers = [trace for trace in self.traces.get(request, ()) if trace.is_evidence]
            self.traces[request] = answers + traces

    def add(self, wanted: Wanted, *, whole_round: bool = False) -> None:
        """Run trials beyond the planned ones. With no sandbox, a case stops at its first write."""
        harmless, tools = self._config.target.harmless, [self._config.tools]
        while wanted:
            batch = wanted if harmless else [(case, 1) for case, _ in wanted]
            done = self._run(batch, extra=True, whole_round=whole_round, doubted=self._doubted)
            for request, traces in done.items():
                self.traces[request] = [*self.traces.get(request, ()), *map(self._marked, traces)]
            wanted = [
                (case, count - 1)
                for case, count in wanted
                if count > 1 and not harmless and case.request in done
                if not has_acted(case, done[case.request][-1], tools)
            ]

    def result(self) -> Result:
        """What it holds now, not yet graded."""
        traces = {request: tuple(each) for request, each in sorted(self.traces.items())}
        suite = Hider(self.blank.suite, self.version.environ).to_store()
        return self.blank.model_copy(
            update={"suite": suite, "traces": traces, "stopped": self.stopped}
        )

    def _is_usable(self, trace: Trace) -> bool:
        return trace.is_evidence and (not self.simulation or self.simulation.made(trace))

    def _run(self, wanted: Wanted, **marks: bool) -> dict[str, list[Trace]]:
        self._marks = marks
        self._tried.update(case.request for case, _ in wanted)
        return self._runner.run(wanted) if self._runner and wanted else {}

    def _announce(self, case: Case, trace: Trace) -> None:
        for listener in self.listeners:
            listener(case, self._marked(trace))

    def _marked(self, trace: Trace) -> Trace:
        return trace.model_copy(update=self._marks) if self._marks else trace
