"""A few trials of a version that exists only for them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from evalbot.errors import BadInput
from evalbot.evaluation.grades import GradeCache
from evalbot.evaluation.run import VersionRun, blank_result
from evalbot.grading.context import GradingContext
from evalbot.running.budget import Spending
from evalbot.running.runner import Connect, Wanted
from evalbot.running.simulation import Simulation
from evalbot.verdict.cases import CaseResult
from evalbot.version import Version

TryCases = Callable[[Wanted, GradingContext], list[CaseResult]]
"""Runs so many more trials of each case, and grades those alone in that context."""


class Stopped(Exception):
    """The budget is spent, or the person interrupted."""


@dataclass(frozen=True)
class Laboratory:
    """What all the versions of one experiment share."""

    connect: Connect
    simulation: Simulation
    spending: Spending
    cache: GradeCache

    @contextmanager
    def trying(self, version: Version) -> Iterator[TryCases]:
        """A version that cannot start gives results with no trial. Raises `Stopped`."""
        run = VersionRun(version, blank_result(version, None))
        run.simulation = self.simulation

        def try_cases(wanted: Wanted, context: GradingContext) -> list[CaseResult]:
            run.traces = {}
            try:
                run.add(wanted)
            except BadInput:
                run.traces = {}
            if why := run.stopped if run.interrupted else self.spending.exhausted:
                raise Stopped(why)

            def graded() -> list[CaseResult]:
                traces = ((case, run.traces.get(case.request, ())) for case, _ in wanted)
                return [self.cache.case_result(context, *each) for each in traces]

            self.cache.ask(graded(), run, lambda: run.interrupted)
            return graded()

        with run.connected(self.connect, self.spending):
            yield try_cases
