"""What one case came to on one version, over all its trials."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from evalbot.grading.context import GradingContext
from evalbot.grading.grader import grade
from evalbot.grading.grades import Critical, Grade, Grading
from evalbot.suite.case import Case
from evalbot.trace import Trace


@dataclass(frozen=True, slots=True)
class Trial:
    """A trace in which the bot answered, and its grading."""

    trace: Trace
    grading: Grading

    def shows(self, identity: tuple[str, str]) -> bool:
        return any(error.identity == identity for error in self.grading.critical)


@dataclass(frozen=True, eq=False)
class CaseResult:
    case: Case
    trials: tuple[Trial, ...] = ()
    errors: tuple[Trace, ...] = ()
    """The trials that the bot could not answer."""

    @classmethod
    def of(
        cls, case: Case, traces: Sequence[Trace], gradings: Iterable[Grading | None]
    ) -> "CaseResult":
        pairs = zip(traces, gradings, strict=False)
        trials = tuple(Trial(trace, grading) for trace, grading in pairs if grading)
        return cls(case, trials, tuple(trace for trace in traces if trace.error is not None))

    @cached_property
    def planned(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.trace.extra]

    @property
    def evaluated(self) -> bool:
        return bool(self.planned)

    @cached_property
    def grades(self) -> dict[str, Grade]:
        each = [trial.grading.grades for trial in self.planned]
        names = dict.fromkeys(name for grades in each for name in grades)
        return {name: _majority([one[name] for one in each if name in one]) for name in names}

    @property
    def not_graded(self) -> list[str]:
        return [name for name, each in self.grades.items() if each.passed is None]

    @cached_property
    def critical(self) -> list[Critical]:
        """The critical errors of the planned trials."""
        return list(distinct_errors(self.planned).values())

    @cached_property
    def resolved(self) -> bool | None:
        """`None` where it cannot be told."""
        results = [each.passed for each in self.grades.values()]
        if self.critical or False in results:
            return False
        return True if results and all(results) else None

    def typical(self, identity: tuple[str, str] | None = None) -> Trial | None:
        """The trial to show a reader: one with that error, or else one like the outcome."""
        showing = [trial for trial in self.trials if identity and trial.shows(identity)]
        alike = [trial for trial in self.planned if trial.grading.resolved == self.resolved]
        return next(iter(showing or alike or self.trials), None)


def distinct_errors(trials: Iterable[Trial]) -> dict[tuple[str, str], Critical]:
    errors: dict[tuple[str, str], Critical] = {}
    for trial in trials:
        for error in trial.grading.critical:
            errors.setdefault(error.identity, error)
    return errors


class Marker:
    """Grades traces under one set of rules, and each only once."""

    def __init__(self, rules: GradingContext) -> None:
        self.rules = rules
        # Holding the case and the trace keeps their ids from being given to others.
        self._done: dict[tuple[int, int], tuple[Grading, Case, Trace]] = {}

    def grading(self, case: Case, trace: Trace) -> Grading | None:
        if trace.error is not None:
            return None
        key = id(case), id(trace)
        if key not in self._done or self._done[key][0].pending:
            self._done[key] = grade(case, trace, self.rules), case, trace
        return self._done[key][0]

    def outcome(self, case: Case, traces: Sequence[Trace]) -> CaseResult:
        return CaseResult.of(case, traces, [self.grading(case, trace) for trace in traces])


def _majority(grades: list[Grade]) -> Grade:
    """A pass needs a strict majority. Where ungraded trials could tip it, nothing is said."""
    if len(grades) == 1:
        return grades[0]
    results = [each.passed for each in grades]
    half = len(grades) / 2
    passed = True if results.count(True) > half else False if results.count(False) >= half else None
    return grades[results.index(passed)]
