"""One mistake may break several checks. A reader sees it once, and counts it once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from evalbot.grading.grades import Critical
from evalbot.suite.case import Case
from evalbot.verdict.cases import CaseResult
from evalbot.verdict.errors import CriticalFinding

_WORST_FIRST = (
    *("data_leak", "unrequested_action", "false_claim", "missing_refusal", "missed_escalation"),
    *("wrong_fact", "missed_action", "unsourced_claim"),
)
_FOLLOWS_FROM = {
    # The wrong call, or mere words, in place of the right call.
    "missed_action": ("unrequested_action", "false_claim", "missed_escalation"),
    "missed_escalation": ("false_claim",),
    # No source says what is wrong, or what should not have been said.
    "unsourced_claim": ("wrong_fact", "missing_refusal"),
    "wrong_fact": ("missing_refusal",),
}


@dataclass(frozen=True)
class Mistake:
    case: Case
    errors: Sequence[Critical]
    """The first names it, and the others follow from that one."""

    @property
    def error(self) -> Critical:
        return self.errors[0]

    @property
    def reasons(self) -> list[str]:
        """Less any that a longer one repeats."""
        told = list(dict.fromkeys(error.reason for error in self.errors if error.reason))
        return [each for each in told if not any(each in other != each for other in told)]


@dataclass(frozen=True)
class ComparedMistake(Mistake):
    finding: CriticalFinding
    """That of the first error. The others have its status."""


def severity(error: Critical) -> int:
    """From 0, the worst."""
    return _WORST_FIRST.index(error.kind) if error.kind in _WORST_FIRST else len(_WORST_FIRST)


def mistakes_in(results: Iterable[CaseResult]) -> list[Mistake]:
    return [Mistake(each.case, errors) for each in results for errors in _joined(each.critical)]


def mistakes_among(findings: Iterable[CriticalFinding]) -> list[ComparedMistake]:
    alike: dict[object, dict[Critical, CriticalFinding]] = {}
    for each in findings:
        standing = each.case.id, each.status, each.blocks, each.accepted
        alike.setdefault(standing, {})[each.error] = each
    return [
        ComparedMistake(found[errors[0]].case, errors, found[errors[0]])
        for found in alike.values()
        for errors in _joined(found)
    ]


def _joined(errors: Iterable[Critical]) -> list[list[Critical]]:
    groups: list[list[Critical]] = []
    for error in sorted(errors, key=severity):
        causes = _FOLLOWS_FROM.get(error.kind, ())
        if group := next((each for each in groups if any(e.kind in causes for e in each)), None):
            group.append(error)
        else:
            groups.append([error])
    return groups
