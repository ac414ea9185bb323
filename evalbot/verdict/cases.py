"""What one case came to over all its trials, on one version and on both."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from evalbot import keys
from evalbot.grading.failures import with_failures
from evalbot.grading.grades import Critical, Grade, Grading
from evalbot.result import Recent
from evalbot.suite.case import Case
from evalbot.suite.config import Tools
from evalbot.trace import Trace
from evalbot.values import Count


@dataclass(frozen=True, slots=True)
class Trial:
    """A trace and its grading."""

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
    broken: tuple[Trial, ...] = ()
    """Those of them in which a guard saw a critical error first."""

    @classmethod
    def of(
        cls, case: Case, traces: Sequence[Trace], gradings: Iterable[Grading | None], tools: Tools
    ) -> "CaseResult":
        pairs = zip(traces, gradings, strict=False)
        graded = [
            Trial(with_failures(trace, tools), grading) for trace, grading in pairs if grading
        ]
        return cls(
            case,
            tuple(each for each in graded if each.trace.error is None),
            tuple(trace for trace in traces if trace.error is not None),
            tuple(
                each for each in graded if each.trace.error is not None and each.grading.critical
            ),
        )

    @cached_property
    def planned(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.trace.extra]

    @property
    def traces(self) -> tuple[Trace, ...]:
        return *(trial.trace for trial in self.trials), *self.errors

    @property
    def observed(self) -> tuple[Trial, ...]:
        """Every trial that tells of critical errors."""
        return self.trials + self.broken

    @property
    def evaluated(self) -> bool:
        return bool(self.planned)

    @cached_property
    def grades(self) -> dict[str, Grade]:
        each = [trial.grading.grades for trial in self.planned]
        names = dict.fromkeys(name for grades in each for name in grades)
        return {name: _majority([one[name] for one in each if name in one]) for name in names}

    @property
    def failed(self) -> list[str]:
        return [name for name, each in self.grades.items() if each.passed is False]

    @property
    def not_graded(self) -> list[str]:
        return [name for name, each in self.grades.items() if each.passed is None]

    @cached_property
    def critical(self) -> list[Critical]:
        """The critical errors of the planned trials."""
        broken = (trial for trial in self.broken if not trial.trace.extra)
        return list(distinct_errors((*self.planned, *broken)).values())

    @cached_property
    def resolved(self) -> bool | None:
        """`None` where it cannot be told."""
        results = [each.passed for each in self.grades.values()]
        if self.critical or False in results:
            return False
        return True if results and all(results) else None

    def failures(self, criterion: str | None = None) -> Count:
        """In how many trials the case, or one of its criteria, failed."""
        gradings = [trial.grading for trial in self.trials]
        if criterion is None:
            return Count(seen=sum(not each.resolved for each in gradings), of=len(gradings))
        results = [each.grades[criterion].passed for each in gradings if criterion in each.grades]
        return Count(seen=results.count(False), of=len(results) - results.count(None))

    def typical(self, identity: tuple[str, str] | None = None) -> Trial | None:
        """The trial to show a reader: one with that error, or else one like the outcome."""
        showing = [trial for trial in self.observed if identity and trial.shows(identity)]
        alike = [trial for trial in self.planned if trial.grading.resolved == self.resolved]
        return next(iter(showing or alike or self.trials), None)


def distinct_errors(trials: Iterable[Trial]) -> dict[tuple[str, str], Critical]:
    errors: dict[tuple[str, str], Critical] = {}
    for trial in trials:
        for error in trial.grading.critical:
            errors.setdefault(error.identity, error)
    return errors


def _majority(grades: list[Grade]) -> Grade:
    """A pass needs a strict majority. Where ungraded trials could tip it, nothing is said."""
    if len(grades) == 1:
        return grades[0]
    results = [each.passed for each in grades]
    half = len(grades) / 2
    passed = True if results.count(True) > half else False if results.count(False) >= half else None
    return grades[results.index(passed)]


@dataclass(frozen=True)
class Replacement:
    was: str
    now: str
    still_said: bool
    """The bot gives the old fact, and not the new one."""


@dataclass(frozen=True)
class Revision:
    """The facts of a case that the change replaced in the knowledge base, and who followed."""

    replacements: tuple[Replacement, ...]
    """Those that the bot still says come first."""
    case_follows: bool
    bot_follows: bool
    still_forbidden: tuple[str, ...]
    """What the case forbids, though it is now true."""

    @property
    def first(self) -> Replacement:
        return self.replacements[0]

    @property
    def bot(self) -> Literal["follows", "behind", "neither"]:
        return "follows" if self.bot_follows else "behind" if self.first.still_said else "neither"

    @property
    def only_the_case_is_behind(self) -> bool:
        return self.bot == "follows" and not self.case_follows


@dataclass(frozen=True, eq=False)
class CasePair:
    head: CaseResult
    base: CaseResult
    under_base_suite: bool
    """Under main's suite, rather than the pull request's."""
    versions: tuple[str, str]
    """For the pull request, then main: a digest of the version and of the grading rules."""
    had_side_effects: bool
    """Running this case may have consequences in the bot's tools."""
    base_had_side_effects: bool
    """Main's own trials had some."""
    recent: Recent | None = None
    """What main has shown of this case lately."""
    revision: Revision | None = None

    @property
    def case(self) -> Case:
        return self.head.case

    @property
    def looks_moved(self) -> bool:
        return {self.head.resolved, self.base.resolved} == {True, False}

    @property
    def lags(self) -> bool:
        """The case, the bot or both still have a fact that the knowledge base has replaced."""
        revision = self.revision
        return revision is not None and (not revision.case_follows or revision.bot == "behind")

    def is_repeatable(self, harmless: bool) -> bool:
        """`harmless` is the target's: whether its writes have no consequences."""
        return self.case.repeat and (harmless or not self.had_side_effects)

    @cached_property
    def names(self) -> tuple[str, str]:
        """Under which earlier trials are remembered, for the pull request and for main."""
        # Another simulator is another customer, whose trials do not add up with the former's.
        played = {each.simulated.setup for each in self.head.traces if each.simulated}
        case = " ".join((self.case.request, *sorted(played))), keys.annotations(self.case)
        head, base = self.versions
        return keys.trials("head", head, *case), keys.trials("base", base, *case)
