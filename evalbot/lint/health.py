"""A suite's own health, with no call to the bot."""

import datetime
from dataclasses import dataclass

from evalbot.grading.context import GradingContext
from evalbot.lint import conflicts, probes, stale
from evalbot.lint.coverage import Coverage, measure
from evalbot.lint.diagnostics import Diagnostic, advice
from evalbot.messages import Translator
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite


@dataclass(frozen=True)
class Health:
    cases: int
    coverage: Coverage
    findings: list[Diagnostic]
    """In the order of the files."""

    @property
    def faults(self) -> list[Diagnostic]:
        return [finding for finding in self.findings if finding.fault]

    @property
    def advice(self) -> list[Diagnostic]:
        return [finding for finding in self.findings if not finding.fault]


def examine(suite: Suite, today: datetime.date, read: probes.ReadReply, say: Translator) -> Health:
    knowledge = Knowledge(suite.knowledge)
    rules = GradingContext(suite, knowledge, say)
    findings = [
        *conflicts.between(suite.cases),
        *conflicts.pasted(suite.cases, suite.prompts),
        *(advice("draft", draft) for draft in suite.drafts),
    ]
    for case in suite.cases:
        findings += [
            *stale.against_sources(case, knowledge),
            *stale.against_rules(case, suite.config),
            *stale.against_calendar(case, suite.config, today),
            *conflicts.within(case, suite.config),
            *probes.sort_examples(case, rules, read),
            *probes.try_non_answers(case, rules),
            *probes.try_wrong_figures(case, rules),
        ]
    findings.sort(key=lambda finding: (finding.case.file, finding.case.line or 0))
    return Health(len(suite.cases), measure(suite, knowledge), findings)
