"""The same cases, put to both versions under the same annotations.

Whoever edits the prompt can edit the suite. So wherever the pull request changed a case or a
grading rule, both versions also sit main's own form of that case.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from evalbot import keys
from evalbot.evaluation.updates import follow_knowledge
from evalbot.grading.context import GradingContext
from evalbot.grading.grades import Judgement
from evalbot.messages import Translator
from evalbot.result import Result, Selection
from evalbot.suite.case import Case
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite
from evalbot.trace import Trace
from evalbot.verdict.cases import CaseResult, Marker, Trial

Traces = Mapping[str, Sequence[Trace]]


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

    @property
    def case(self) -> Case:
        return self.head.case

    def is_repeatable(self, harmless: bool) -> bool:
        """`harmless` is the target's: whether its writes have no consequences."""
        return self.case.repeat and (harmless or not self.had_side_effects)

    @cached_property
    def names(self) -> tuple[str, str]:
        """Under which earlier trials are remembered, for the pull request and for main."""
        case = self.case.request, keys.annotations(self.case)
        head, base = self.versions
        return keys.trials("head", head, *case), keys.trials("base", base, *case)


class Examiner:
    def __init__(
        self, head: Result, base: Result | None, opinions: Mapping[str, Judgement]
    ) -> None:
        ours, mains = head.suite, (base or head).suite
        say = Translator(ours.config.language)
        after, before = Knowledge(ours.knowledge), Knowledge(mains.knowledge)
        self.head = Marker(GradingContext(ours, after, say, opinions))
        self.base = Marker(GradingContext(ours, before, say, opinions))
        self._head_formerly = Marker(GradingContext(mains, after, say, opinions))
        self.base_formerly = Marker(GradingContext(mains, before, say, opinions))
        self._tools = ours.config.tools, mains.config.tools
        self._bot_changed = base is not None and base.fingerprint != head.fingerprint
        self._versions = {
            former: (
                keys.graded_version(head.fingerprint, rules),
                keys.graded_version(base and base.fingerprint, rules),
            )
            for former, rules in (
                (False, keys.grading_rules(ours)),
                (True, keys.grading_rules(mains)),
            )
        }
        self._on_main = {case.id: case for case in mains.cases}
        self._cases = head.cases
        self._former = self._former_cases(head, mains, before, after)

    @property
    def cases(self) -> list[Case]:
        """One case for each request that both versions must answer."""
        cases = {case.request: case for case in self._cases}
        return [*cases.values(), *(old for old, _ in self._former if old.request not in cases)]

    def pairs(self, head: Traces, base: Traces) -> list[CasePair]:
        current = [self._current(case, head, base) for case in self._cases]
        former = [
            self._exam(
                self._head_formerly.outcome(followed, head.get(old.request, ())),
                self.base_formerly.outcome(old, base.get(old.request, ())),
                former=True,
            )
            for old, followed in self._former
        ]
        return current + former

    def _current(self, case: Case, head: Traces, base: Traces) -> CasePair:
        on_main = self.base.outcome(case, base.get(case.request, ()))
        old = self._on_main.get(case.id)
        if self._bot_changed and old and old.expectations != case.expectations:
            own = self.base_formerly.outcome(old, base.get(old.request, ()))
            on_main = _excused(on_main, own)
        return self._exam(
            self.head.outcome(case, head.get(case.request, ())), on_main, former=False
        )

    def _exam(self, head: CaseResult, base: CaseResult, *, former: bool) -> CasePair:
        acted = any(self.acted(head.case, trial.trace) for trial in (*head.trials, *base.trials))
        unsure = bool(head.errors or base.errors) and _expects_consequences(head.case)
        return CasePair(head, base, former, self._versions[former], acted or unsure)

    def acted(self, case: Case, trace: Trace) -> bool:
        """A hand-over counts too: it opens a real ticket, or rings a real person."""
        if any(turn.reply.escalated for turn in trace.turns):
            return True
        if trace.calls is None:
            changed = trace.state is not None and trace.state != (trace.state_before or case.state)
            return changed or _expects_consequences(case)
        return any(tools.role(call.tool) != "read" for call in trace.calls for tools in self._tools)

    def _former_cases(
        self, head: Result, mains: Suite, before: Knowledge, after: Knowledge
    ) -> list[tuple[Case, Case]]:
        """Main's cases that could grade differently: as they stand, and as they may be updated."""
        kept = {case.id for case in head.suite.cases}
        removed = (case for case in mains.cases if case.id not in kept)
        former = [(old, old) for old in (head.selection or Selection()).pick(removed)]
        same_rules = self._versions[False] == self._versions[True]
        for new in self._cases:
            old = self._on_main.get(new.id)
            if old and not (same_rules and _graded_alike(old, new)):
                former.append((old, follow_knowledge(old, new, before, after)))
        return former


def _excused(on_main: CaseResult, own: CaseResult) -> CaseResult:
    """Main has no error for missing a new expectation, as long as it met the one that it had.

    Otherwise a new price that the bot has not learnt would pass as an old fault.
    """
    old, new = own.case, on_main.case
    changed = {name for name in old.criteria if _checks(old, name) != _checks(new, name)}

    def excuse(trial: Trial) -> Trial:
        # Where the question changed too, main's other trials must speak for this one.
        own_trials = [each for each in own.trials if each.trace is trial.trace] or own.trials
        failed = {
            name
            for each in own_trials
            for name, grade in each.grading.grades.items()
            if grade.passed is False
        }
        kept = (each for each in trial.grading.critical if each.criterion not in changed - failed)
        return Trial(trial.trace, replace(trial.grading, critical=tuple(kept)))

    return replace(on_main, trials=tuple(map(excuse, on_main.trials)))


def _checks(case: Case, criterion: str) -> list[object]:
    return [expect.checks.get(criterion) for expect in case.expectations]


def _expects_consequences(case: Case) -> bool:
    return any(
        (expect.action and (expect.action.calls or expect.action.state))
        or (expect.escalation and expect.escalation.expected)
        for expect in case.expectations
    )


def _graded_alike(old: Case, new: Case) -> bool:
    names = (
        "request",
        "holdout",
        *keys.ANNOTATIONS,
    )  # a holdout case leaves the rates, and their floors
    return all(getattr(old, key) == getattr(new, key) for key in names)
