"""A suite's own health, with no call to the bot."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass

from evalbot.grading.context import GradingContext
from evalbot.lint import diagnostics, probes
from evalbot.lint.coverage import Coverage, measure
from evalbot.lint.diagnostics import Diagnostic, advice
from evalbot.messages import Translator
from evalbot.suite.knowledge import Knowledge
from evalbot.suite.suite import Suite


@dataclass(frozen=True)
class Health:
    cases: int
    coverage: Coverage
    diagnostics: list[Diagnostic]
    """In the order of the files."""

    @property
    def faults(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.fault]

    @property
    def advice(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if not diagnostic.fault]


def examine(suite: Suite, today: datetime.date, say: Translator) -> Health:
    coverage = measure(suite, Knowledge(suite.knowledge))
    return Health(len(suite.cases), coverage, diagnose(suite, today, say))


def diagnose(
    suite: Suite, today: datetime.date, say: Translator, only: Collection[str] | None = None
) -> list[Diagnostic]:
    """`only` names the cases to look at."""
    knowledge = Knowledge(suite.knowledge)
    context = GradingContext(suite, knowledge, say)
    found = [
        *diagnostics.between(suite.cases),
        *diagnostics.pasted(suite.cases, suite.prompts),
        *(advice("draft", draft) for draft in suite.drafts),
    ]
    found = [each for each in found if only is None or each.case.id in only]
    for case in (each for each in suite.cases if only is None or each.id in only):
        found += [
            *diagnostics.against_sources(case, knowledge),
            *diagnostics.against_rules(case, suite.config),
            *diagnostics.against_calendar(case, suite.config, today),
            *diagnostics.within(case, suite.config),
            *diagnostics.of_answers(case, suite.config),
            *diagnostics.of_cells(case),
            *probes.sort_examples(case, context),
            *probes.try_non_answers(case, context),
            *probes.try_wrong_figures(case, context),
        ]
    return sorted(found, key=lambda diagnostic: (diagnostic.case.file, diagnostic.case.line or 0))
