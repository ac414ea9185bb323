"""Whether a reply cites sources that exist."""

from evalbot.grading.explain import Explain
from evalbot.grading.grades import Grade
from evalbot.grading.rules import Rules
from evalbot.suite.case import Case
from evalbot.suite.expect import Evidence
from evalbot.trace import Exchange, Trace


def grade_evidence(
    checks: Evidence,
    case: Case,
    trace: Trace,
    earlier: tuple[Exchange, ...],
    rules: Rules,
    explain: Explain,
) -> Grade | None:
    if not checks.sources:
        return None
    cited = [s for t in trace.turns for s in t.reply.sources or () if rules.knowledge.has(s)]
    if not cited:
        return explain.failed("evidence.none")
    for wanted in () if checks.sources is True else checks.sources:
        if not any(each.startswith(source) for source in wanted for each in cited):
            expected, got = explain.names(wanted, "or"), explain.names(cited)
            return explain.failed("evidence.other", expected=expected, got=got)
    return explain.passed("evidence.cites", sources=explain.names(cited))
