"""A suite's own health, with no call to the bot."""

import datetime
from dataclasses import dataclass

from evalbot.grading.rules import Rules
from evalbot.messages import Say
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.lint import conflicts, grid, stale
from evalbot.suite.lint.coverage import Coverage, measure
from evalbot.suite.lint.findings import Finding, advice
from evalbot.suite.suite import Suite


@dataclass(frozen=True)
class Health:
    cases: int
    coverage: Coverage
    findings: list[Finding]
    """In the order of the files."""

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.fault]

    @property
    def advice(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.fault]


def examine(suite: Suite, today: datetime.date, read: grid.ReadReply, say: Say) -> Health:
    knowledge = Knowledge(suite.knowledge)
    rules = Rules(suite, knowledge, say)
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
            *grid.sort_examples(case, rules, read),
            *grid.try_non_answers(case, rules),
            *grid.try_wrong_figures(case, rules),
        ]
    findings.sort(key=lambda finding: (finding.case.file, finding.case.line or 0))
    return Health(len(suite.cases), measure(suite, knowledge), findings)
