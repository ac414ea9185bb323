"""Grading each trace once, and paying a judge or a function once for each judgement."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from evalbot.evaluation.run import VersionRun
from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.grading.grades import Grading, Judgement
from evalbot.result import Result
from evalbot.running.budget import Spending
from evalbot.suite.case import Case
from evalbot.trace import Trace
from evalbot.verdict.cases import CaseResult


class GradeCache:
    """Contexts come with no judgement: the cache adds those that it holds."""

    def __init__(self, judgements: dict[str, Judgement]) -> None:
        self.judgements = judgements
        self._informed: dict[GradingContext, GradingContext] = {}
        # Cases and traces cannot be hashed. Holding them keeps their ids from going to others.
        self._done: dict[tuple[GradingContext, int, int], tuple[Grading, Case, Trace]] = {}

    @classmethod
    def after(cls, earlier: Iterable[Result]) -> "GradeCache":
        """With the judgements that those runs got. What failed there is asked again."""
        judgements = (item for result in earlier for item in result.opinions.items())
        return cls({key: each for key, each in judgements if not each.failed})

    def grading(self, context: GradingContext, case: Case, trace: Trace) -> Grading | None:
        if trace.error is not None and not trace.turns:
            return None
        key = context, id(case), id(trace)
        if key not in self._done:
            if context not in self._informed:
                self._informed[context] = replace(context, opinions=self.judgements)
            self._done[key] = grade(case, trace, self._informed[context]), case, trace
        return self._done[key][0]

    def case_result(
        self, context: GradingContext, case: Case, traces: Sequence[Trace]
    ) -> CaseResult:
        gradings = [self.grading(context, case, each) for each in traces]
        return CaseResult.of(case, traces, gradings, context.config.tools)

    def ask(
        self,
        results: Iterable[CaseResult],
        run: VersionRun,
        interrupted: Callable[[], bool],
        spending: Spending | None = None,
    ) -> bool:
        """Get what those results lack from that version's judge and functions. True if any came."""
        trials = (trial for result in results for trial in result.trials)
        pending = (request for trial in trials for request in trial.grading.pending)
        requests = {each.key: each for each in pending if each.key not in self.judgements}
        if not requests:
            return False
        from evalbot.judge.answerers import ask_all

        suite, version = run.blank.suite, run.version
        asked, spending = list(requests.values()), spending or run.spending
        new = ask_all(asked, suite, version.folder, version.environ, interrupted, spending)
        self.judgements = self.judgements | new
        self._informed = {}
        self._done = {key: each for key, each in self._done.items() if not each[0].pending}
        return bool(new)


def grade_run(
    run: VersionRun, under: Callable[[Case], tuple[GradingContext, Case]], cache: GradeCache
) -> Result:
    """The run as a result to store. It asks nobody."""
    result = run.result()
    grades = {
        case.id: tuple(
            _settled(cache.grading(*under(case), trace)) for trace in result.traces[case.request]
        )
        for case in result.cases
        if case.request in result.traces
    }
    return result.model_copy(update={"grades": grades, "opinions": cache.judgements})


def _settled(grading: Grading | None) -> Grading | None:
    return replace(grading, pending=()) if grading and grading.pending else grading
