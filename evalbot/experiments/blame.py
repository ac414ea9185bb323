"""The smallest part of an edit that brings each new critical error. It changes no verdict."""

from collections.abc import Sequence
from functools import partial

from pydantic import ValidationError

from evalbot.errors import EvalbotError
from evalbot.evaluation.effects import has_acted
from evalbot.evaluation.pairing import Pairing
from evalbot.experiments.narrowing import Cause, Narrowing, Parts
from evalbot.experiments.parts import SplitEdit
from evalbot.experiments.trying import Laboratory, Stopped
from evalbot.grading.context import GradingContext
from evalbot.result import Blame, Result, Unblamed
from evalbot.running.runner import Wanted
from evalbot.suite.config import Config
from evalbot.values import Count
from evalbot.verdict.cases import CaseResult
from evalbot.verdict.comparison import ComparedRuns
from evalbot.verdict.errors import CriticalFinding
from evalbot.version import Version


class _GaveUp(Exception):
    def __init__(self, why: Unblamed) -> None:
        self.why = why


def with_blame(
    judged: ComparedRuns,
    head: Version,
    base: Version | None,
    earlier: Sequence[Result],
    pairing: Pairing,
    laboratory: Laboratory,
) -> ComparedRuns:
    """`base` is `None` where main's files are not at hand, or would not make main."""
    settings = head.suite.config.blame
    new = (each for each in judged.comparison.findings if each.is_new and each.confirmed)
    found = [each for each in new if not each.revision]  # no line of that edit is at fault
    if not (settings and found and judged.base):
        return judged
    against = judged.base.fingerprint
    blames = {
        key: each
        for result in reversed(earlier)
        if result.same_version(judged.head)
        for key, each in result.blame.items()
        if each.against == against and _still_holds(each, result.suite.config, head.suite.config)
    }
    search = base and _Search(
        SplitEdit.between(head, base), judged, pairing, laboratory, settings.max_calls
    )
    for finding in found:
        if finding.key not in blames and not finding.accepted:
            blame = search.blame(finding) if search else Blame(why_not="no_edit")
            blames[finding.key] = blame.model_copy(update={"against": against})
    kept = {each.key: blames[each.key] for each in found if each.key in blames}
    return ComparedRuns(
        judged.head.model_copy(update={"blame": kept}), judged.base, judged.comparison
    )


def _still_holds(blame: Blame, then: Config, now: Config) -> bool:
    """A search that gave up is made again once the team has changed what stopped it."""
    if blame.why_not in ("max_calls", "not_repeatable"):
        return (then.blame, then.target.harmless) == (now.blame, now.target.harmless)
    return blame.why_not in (None, "unexplained")


class _Search:
    def __init__(
        self,
        edit: SplitEdit,
        judged: ComparedRuns,
        pairing: Pairing,
        laboratory: Laboratory,
        calls: int,
    ) -> None:
        self._edit, self._pairing, self._laboratory, self._calls = edit, pairing, laboratory, calls
        self._target = edit.head.suite.config.target
        self._gained = judged.comparison.cases("gained")
        self._stopped: Unblamed | None = "stopped" if judged.head.circumstances.cut_short else None
        self._gains: dict[Parts, dict[str, bool]] = {}
        """For each cause found so far."""

    def blame(self, finding: CriticalFinding) -> Blame:
        try:
            cause = self._cause(finding)
        except _GaveUp as reason:
            return Blame(why_not=reason.why)
        if cause.parts not in self._gains:
            self._gains[cause.parts] = self._gains_without(cause.parts)
        return Blame(
            places=tuple(self._edit.parts[index] for index in sorted(cause.parts)),
            with_them=cause.with_them,
            without=cause.without,
            gains=self._gains[cause.parts],
        )

    def _cause(self, finding: CriticalFinding) -> Cause:
        parts = Parts(range(len(self._edit.parts)))
        if self._target.remote or self._target.replayed:
            raise _GaveUp("not_local")
        if not parts:
            raise _GaveUp("no_edit")
        if len(parts) == 1 and self._edit.is_whole and finding.base.of:
            return Cause(parts, finding.head, finding.base)
        if not finding.pair.is_repeatable(self._edit.is_harmless):
            raise _GaveUp("not_repeatable")
        narrowing = Narrowing(parts, finding.head, finding.base, partial(self._play, finding))
        if cause := narrowing.cause(likely=self._gains):
            return cause
        raise _GaveUp("unexplained")

    def _play(self, finding: CriticalFinding, kept: Parts, trials: int) -> Count:
        rubric = (
            self._pairing.under_base if finding.pair.under_base_suite else self._pairing.under_head
        )
        (result,) = self._try(kept, [(finding.case, trials)], rubric.head)
        told = [
            each
            for each in result.observed
            if each.trace.error is None or each.shows(finding.error.identity)
        ]
        return Count(seen=sum(each.shows(finding.error.identity) for each in told), of=len(told))

    def _gains_without(self, parts: Parts) -> dict[str, bool]:
        """Whether each gained case is still resolved. One that could not be tried is left out."""
        rest = Parts(range(len(self._edit.parts))) - parts
        if not rest:  # that is main
            return {each.case.id: False for each in self._gained}
        wanted = [
            (each.case, 1) for each in self._gained if each.is_repeatable(self._edit.is_harmless)
        ]
        try:
            results = self._try(rest, wanted, self._pairing.under_head.head) if wanted else []
        except _GaveUp:
            return {}
        return {each.case.id: each.trials[0].grading.resolved for each in results if each.trials}

    def _try(self, kept: Parts, wanted: Wanted, context: GradingContext) -> list[CaseResult]:
        cost = sum(count * case.most_turns for case, count in wanted)
        if self._stopped or cost > self._calls:
            raise _GaveUp(self._stopped or "max_calls")
        self._calls -= cost
        try:
            with self._edit.keeping(kept) as version, self._laboratory.trying(version) as try_cases:
                results = try_cases(wanted, context)
        except Stopped:
            self._stopped = "stopped"
            raise _GaveUp("stopped") from None
        except (EvalbotError, ValidationError, OSError):  # these parts make no version
            return [CaseResult(case) for case, _ in wanted]
        # A mix of two versions may write, though neither did.
        traces = ((each.case, trace) for each in results for trace in each.traces)
        if not self._edit.is_harmless and any(
            has_acted(*each, [context.config.tools]) for each in traces
        ):
            self._stopped = "not_repeatable"
        return results
