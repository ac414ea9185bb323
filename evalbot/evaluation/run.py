"""One side of the job: the traces that a version has, and the way to get those it lacks."""

import datetime
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager

from evalbot import __version__
from evalbot.result import FORMAT, Result, Selection
from evalbot.running.budget import Spending
from evalbot.running.runner import Runner
from evalbot.secrets import Scrubber
from evalbot.suite.case import Case, without_id
from evalbot.suite.config import Gate
from evalbot.suite.suite import Suite
from evalbot.trace import Trace
from evalbot.verdict.confirm import TrialAllowance, Wanted
from evalbot.version import Version

Connect = Callable[..., AbstractContextManager[Runner]]


def runner_for(
    connect: Connect, version: Version, spending: Spending, **options: object
) -> AbstractContextManager[Runner]:
    config, commit = version.suite.config, version.origin.commit
    return connect(config, version.folder, commit=commit, spending=spending, **options)


def blank_result(version: Version, selection: Selection | None) -> Result:
    return Result(
        **dict(version.origin),
        format=FORMAT,
        tool_version=__version__,
        date=datetime.datetime.now(datetime.UTC).replace(microsecond=0),
        fingerprint=version.fingerprint,
        settings=version.settings,
        suite=version.suite,
        selection=selection,
        traces={},
    )


class Side:
    def __init__(self, blank: Result, runner: Runner | None = None) -> None:
        """With no runner, the side has only what it adopts."""
        self.blank = blank
        self.traces: dict[str, list[Trace]] = {}
        self._runner = runner
        self._config = blank.suite.config
        self.recorded = self._config.target.type == "recorded"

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
    def fault(self) -> str | None:
        """Why it gave up, or else its first error."""
        errors = (trace.error for traces in self.traces.values() for trace in traces)
        return self.stopped or next(filter(None, errors), None)

    def room(self, gate: Gate) -> TrialAllowance:
        runs = self._runner is not None and not self.stopped and not self.recorded
        return TrialAllowance(runs, self._config.target.harmless, gate.max_trials)

    def reuse(self, cases: Sequence[Case], earlier: Iterable[Result]) -> None:
        if self.blank.selection and not self.blank.selection.shard:
            cases = (*cases, *self.blank.suite.cases)  # or the next whole run would pay again
        for result in filter(self.made, earlier):
            self.adopt(cases, result.traces)

    def made(self, result: Result) -> bool:
        """Whether those traces came from this very version. A recording is simply read again."""
        return self.blank.same_version(result) and not self.recorded

    def adopt(self, cases: Sequence[Case], stored: Mapping[str, Sequence[Trace]]) -> None:
        """Take the stored answers to the cases that have none yet. Errors are left to run again."""
        known = {case.request for case in (*cases, *self.blank.suite.cases)}
        renamed = {without_id(request): request for request in stored if request not in known}
        for request in (case.request for case in cases if case.request not in self.traces):
            source = request if request in stored else renamed.pop(without_id(request), "")
            if answers := [trace for trace in stored.get(source, ()) if trace.error is None]:
                self.traces[request] = answers

    def complete(self, cases: Iterable[Case]) -> None:
        """Run the planned trials that have no answer yet."""
        lacking = []
        for case in cases:
            traces = self.traces.get(case.request, [])
            planned = sum(trace.error is None and not trace.extra for trace in traces)
            missing = (self._config.trials if case.repeat else 1) - planned
            if missing > 0 and not (self.recorded and traces):
                lacking.append((case, missing))
        for request, traces in self._run(lacking).items():
            answers = [trace for trace in self.traces.get(request, ()) if trace.error is None]
            self.traces[request] = answers + traces

    def run_again(self, wanted: Wanted) -> None:
        """Run trials beyond the planned ones."""
        for request, traces in self._run(wanted).items():
            self.traces[request] += [trace.model_copy(update={"extra": True}) for trace in traces]

    def result(self) -> Result:
        """What this side holds now, not yet graded."""
        traces = {request: tuple(each) for request, each in sorted(self.traces.items())}
        suite = _without_secrets(self.blank.suite)
        return self.blank.model_copy(
            update={"suite": suite, "traces": traces, "stopped": self.stopped}
        )

    def _run(self, wanted: Wanted) -> dict[str, list[Trace]]:
        return self._runner.run(wanted) if self._runner and wanted else {}


def _without_secrets(suite: Suite) -> Suite:
    """Somebody may have written a key in clear, in the configuration or in a prompt."""
    config = suite.config
    scrubber = Scrubber(os.environ, config.target, config.judge)
    if not scrubber:
        return suite
    sections = {
        name: section.model_validate(scrubber.clean_json(section.model_dump(exclude_unset=True)))
        for name, section in (("target", config.target), ("judge", config.judge))
        if section
    }
    texts = {name: scrubber.clean_json(getattr(suite, name)) for name in ("prompts", "knowledge")}
    return suite.model_copy(update={"config": config.model_copy(update=sections), **texts})
